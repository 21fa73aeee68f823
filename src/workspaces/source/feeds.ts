import type { Cluster, Listing, Query, ResourceKind, Watch } from '../../kubernetes/cluster.ts';

/** One watch, with a view of its items that is built again only when they change. */
export interface Feed<V> {
  readonly kind: ResourceKind;
  listing(): Listing<unknown>;
  /** Undefined unless the listing is ready. */
  read(): V | undefined;
}

/** The watches of one target, which end together. */
export class Feeds {
  readonly cluster: Cluster;
  readonly #changed: () => void;
  readonly #watches: Watch<unknown>[] = [];

  constructor(cluster: Cluster, changed: () => void) {
    this.cluster = cluster;
    this.#changed = changed;
  }

  /** Whether every watch has been tried once. */
  get settled(): boolean {
    return this.#watches.every((watch) => watch.listing().state !== 'loading');
  }

  items<T>(query: Query<T>): Feed<readonly T[]> {
    return this.view(query, (items) => items);
  }

  view<T, V>(query: Query<T>, build: (items: readonly T[]) => V): Feed<V> {
    const watch = this.cluster.watch(query, () => this.#changed());
    this.#watches.push(watch);
    let cached: { readonly items: readonly T[]; readonly view: V } | undefined;
    return {
      kind: query.kind,
      listing() {
        const listing = watch.listing();
        // Nobody reads a listing that is lost, and its old items would take the memory that the next list needs.
        if (listing.state !== 'ready') cached = undefined;
        return listing;
      },
      read() {
        const items = watch.listing().value;
        if (items !== cached?.items) cached = items && { items, view: build(items) };
        return cached?.view;
      },
    };
  }

  close(): void {
    for (const watch of this.#watches.splice(0)) watch.close();
  }
}

export function isUnknown(feed: Feed<unknown>): boolean {
  const { state } = feed.listing();
  return state === 'loading' || state === 'failed';
}

/** A kind that is not to be had has no objects. */
export function itemsOf<T>(feed: Feed<readonly T[]>): readonly T[] | undefined {
  return isUnknown(feed) ? undefined : (feed.read() ?? []);
}
