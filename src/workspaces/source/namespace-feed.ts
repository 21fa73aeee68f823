import { isDeepStrictEqual } from 'node:util';
import type { Query } from '../../kubernetes/cluster.ts';
import { type NamespaceEntry, namespaceQuery, type NamespaceValues } from '../../kubernetes/namespaces.ts';
import { type Feed, type Feeds, isUnknown } from './feeds.ts';

/** Follows some labels and annotations of a cluster's namespaces. With no keys it reads nothing. */
export class NamespaceFeed {
  readonly #keys: readonly string[];
  readonly #query: Query<NamespaceEntry>;
  readonly #feed: Feed<NamespaceValues> | undefined;
  #values: NamespaceValues | undefined;

  constructor(keys: readonly string[], feeds: Feeds, replaced: NamespaceFeed | undefined) {
    this.#keys = keys;
    this.#query = replaced && isDeepStrictEqual(replaced.#keys, keys) ? replaced.#query : namespaceQuery(keys);
    this.#feed = keys.length > 0 ? feeds.view(this.#query, (entries) => new Map(entries)) : undefined;
    this.#values = replaced && replaced.#values;
  }

  /** Alerts take labels from these, so the last that were seen stand while the list loads or fails. */
  read(): NamespaceValues | undefined {
    if (!this.#feed || !isUnknown(this.#feed)) this.#values = this.#feed?.read();
    return this.#values;
  }

  /** Whether they are wanted, and not to be had. A role that refuses them has a note of the cluster's. */
  get isMissing(): boolean {
    const listing = this.#feed?.listing();
    return listing?.state === 'off' || (listing?.state === 'absent' && !listing.forbidden);
  }
}
