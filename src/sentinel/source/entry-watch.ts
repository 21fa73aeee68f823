import { concat } from '../../core/grouping.ts';
import { failed, LOADING, type Reading, ready } from '../../core/reading.ts';
import type { Cluster, Listing, Query, Watch } from '../../kubernetes/cluster.ts';
import { DEPLOYMENTS, PODS, STATEFUL_SETS } from '../../kubernetes/kinds.ts';
import { type NamespaceEntry, namespaceQuery, type NamespaceValues } from '../../kubernetes/namespaces.ts';
import { parseLabelSelector } from '../../kubernetes/selector.ts';
import { type DiscoveryConfig, masterLabelsOf } from '../discovery-schema.ts';
import type { SentinelPod, Workload } from '../model/discovered.ts';
import { Pods, type RedisPod } from '../model/pods.ts';
import { redisPod, sentinelPod, workloadOf } from './pods.ts';

/** Past this many namespaces with a group, a watch of each is too costly, and only pods with a role label are read. */
const MOST_NAMESPACES = 32;

interface Found {
  readonly sentinel: SentinelPod | undefined;
  readonly pod: RedisPod;
}

/** Undefined if any is not to be had. */
function together<T>(listings: readonly Listing<T>[]): Reading<readonly T[]> | undefined {
  if (listings.some(({ state }) => state === 'loading')) return LOADING;
  const error = listings.find(({ state }) => state === 'failed')?.error;
  if (error !== undefined) return failed(error);
  return listings.some((one) => 'forbidden' in one && one.forbidden)
    ? undefined
    : ready(concat(listings.map(({ value = [] }) => value)));
}

const listingsOf = <T>(watches: Iterable<Watch<T>>): Listing<T>[] => [...watches].map((watch) => watch.listing());

/** Follows what one entry of `sentinelDiscovery` reads. It asks for no pod outside the entry's namespaces. */
export class EntryWatch {
  readonly entry: DiscoveryConfig;
  readonly #watch: <T>(query: Query<T>) => Watch<T>;
  readonly #roleKeys: readonly string[];
  readonly #found: readonly Watch<Found>[];
  readonly #workloads: readonly Watch<Workload>[];
  readonly #namespaces: Watch<NamespaceEntry> | undefined;
  /** The servers' pods need not match the selector. By namespace and label selector. */
  readonly #neighbours = new Map<string, Watch<RedisPod>>();

  constructor(entry: DiscoveryConfig, cluster: Cluster, changed: () => void) {
    this.entry = entry;
    this.#watch = (query) => cluster.watch(query, changed);
    this.#roleKeys = masterLabelsOf(entry).map((label) => label.split('=')[0] ?? '');
    const scopes = entry.namespaces ?? [undefined];
    const selector = parseLabelSelector(entry.selector);
    this.#found = scopes.map((namespace) =>
      this.#watch({
        kind: PODS,
        namespace,
        labelSelector: entry.selector,
        project: (pod, identity) => ({
          sentinel: sentinelPod(pod, identity, entry),
          pod: redisPod(pod, identity, this.#roleKeys),
        }),
      }),
    );
    this.#workloads = scopes.flatMap((namespace) =>
      [STATEFUL_SETS, DEPLOYMENTS].map((kind) =>
        this.#watch({
          kind,
          namespace,
          optional: true,
          project: (raw, identity) => workloadOf(raw, identity, entry, selector),
        }),
      ),
    );
    const keys = Object.values(entry.namespaceLabels);
    this.#namespaces = keys.length > 0 ? this.#watch(namespaceQuery(keys)) : undefined;
  }

  get isLoading(): boolean {
    const watches = [...this.#found, ...this.#workloads, ...this.#neighbours.values(), this.#namespaces];
    return watches.some((watch) => watch?.listing().state === 'loading');
  }

  sentinels(): Reading<readonly SentinelPod[]> {
    const found = together(listingsOf(this.#found)) ?? LOADING;
    return found.state === 'ready' ? ready(found.value.flatMap(({ sentinel }) => sentinel ?? [])) : found;
  }

  /** Undefined without the right to list them. */
  workloads(): Reading<readonly Workload[]> | undefined {
    return together(listingsOf(this.#workloads));
  }

  /** Undefined while they cannot be read. */
  namespaces(): NamespaceValues | undefined {
    const entries = this.#namespaces?.listing().value;
    return entries && new Map(entries);
  }

  /** Undefined while some cannot be listed. */
  around(): Pods | undefined {
    const [found, neighbours] = [
      together(listingsOf(this.#found))?.value,
      together(listingsOf(this.#neighbours.values()))?.value,
    ];
    return found && neighbours && new Pods([...neighbours, ...found.map(({ pod }) => pod)]);
  }

  /** Follows the other pods of the namespaces that have a sentinel. */
  followNeighbours(): void {
    const sentinels = this.sentinels().value;
    if (!sentinels) return;
    const namespaces = [...new Set(sentinels.map(({ name }) => name.split('/')[0]))];
    const selections =
      namespaces.length <= MOST_NAMESPACES
        ? namespaces.map((namespace) => ({ namespace }))
        : (this.entry.namespaces ?? [undefined]).flatMap((namespace) =>
            this.#roleKeys.map((labelSelector) => ({ namespace, labelSelector })),
          );
    const wanted = new Map(selections.map((selection) => [Object.values(selection).join(' '), selection]));
    for (const [key, watch] of this.#neighbours) if (!wanted.has(key) && this.#neighbours.delete(key)) watch.close();
    for (const [key, selection] of wanted) {
      if (this.#neighbours.has(key)) continue;
      this.#neighbours.set(
        key,
        this.#watch({ kind: PODS, ...selection, project: (pod, identity) => redisPod(pod, identity, this.#roleKeys) }),
      );
    }
  }

  close(): void {
    for (const watch of [...this.#found, ...this.#workloads, ...this.#neighbours.values(), this.#namespaces])
      watch?.close();
  }
}
