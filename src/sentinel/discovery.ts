import { setImmediate as afterThisTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { descriptorLimit, SPARE_DESCRIPTORS } from '../core/descriptors.ts';
import { Loop } from '../core/loop.ts';
import { MEMORY_LIMIT } from '../core/memory.ts';
import type { Evaluation, Target, TargetContext } from '../core/target.ts';
import type { Cluster } from '../kubernetes/cluster.ts';
import type { DiscoveryConfig } from './discovery-schema.ts';
import { discover, type Discovered, type DiscoveredGroup, forgottenAt } from './model/discovered.ts';
import type { Pods } from './model/pods.ts';
import { fitInto, type Room } from './model/room.ts';
import type { Membership, Members } from './source/pod-endpoints.ts';
import { EntryWatch } from './source/entry-watch.ts';

/** The heap to allow for a sentinel that monitors one shard, with the garbage of its polls. */
const SENTINEL_BYTES = 220_000;

function roomForSentinels(): Room {
  const byMemory = Math.floor(MEMORY_LIMIT.bytes / SENTINEL_BYTES);
  const byDescriptors = descriptorLimit() - SPARE_DESCRIPTORS;
  return byDescriptors < byMemory
    ? { sentinels: byDescriptors, advice: 'raise the limit on file descriptors (ulimit -n)' }
    : { sentinels: byMemory, advice: MEMORY_LIMIT.advice };
}

export interface DiscoveryEntry {
  readonly entry: DiscoveryConfig;
  readonly cluster: Cluster;
}

/** Follows the pods of every entry of `sentinelDiscovery`. Each group that it finds is a target of its own. */
export class SentinelDiscovery implements Target {
  readonly #entries: readonly DiscoveryEntry[];
  readonly #configured: readonly string[];
  readonly #context: TargetContext;
  readonly #loop: Loop;
  readonly #listeners = new Set<() => void>();
  #watches: readonly EntryWatch[] = [];
  #around = new Map<DiscoveryConfig | undefined, Pods | undefined>();
  #discovered: Discovered;
  #settled = false;

  /** `configured` are the names under `sentinel`. */
  constructor(
    entries: readonly DiscoveryEntry[],
    configured: readonly string[],
    context: TargetContext,
    previous: SentinelDiscovery | undefined,
  ) {
    this.#entries = entries;
    this.#configured = configured;
    this.#context = context;
    // Through a reload the groups stay, with their counters, until the pods have been listed again.
    const kept = [...(previous?.groups ?? [])].filter(([name]) => !configured.includes(name));
    const groups = new Map(kept.map(([name, group]) => [name, { ...group, listing: 'loading' as const }]));
    this.#discovered = { groups, sources: [], notes: [], ended: [] };
    this.#loop = new Loop({
      attempt: (signal) => afterThisTurn(undefined, { signal }).then(() => this.#update()),
      onError: (error) => context.log.error({ err: error }, 'sentinelDiscovery failed, which is a bug in driftwatch'),
    });
  }

  get groups(): Discovered['groups'] {
    return this.#discovered.groups;
  }

  /** The pods of a group, which need not have been found. */
  membersOf(name: string): Members {
    return {
      current: (): Membership => this.groups.get(name) ?? { pods: [], listing: this.#settled ? 'ready' : 'loading' },
      around: () => this.#around.get(this.groups.get(name)?.entry),
      kubectl: () => this.#entries.find(({ entry }) => entry === this.groups.get(name)?.entry)?.cluster.kubectl,
      follow: (listener) => {
        this.#listeners.add(listener);
        return () => this.#listeners.delete(listener);
      },
    };
  }

  start(): void {
    const changed = (): void => this.#loop.wake();
    this.#watches = this.#entries.map(({ entry, cluster }) => new EntryWatch(entry, cluster, changed));
    this.#loop.start();
  }

  stop(): void {
    this.#loop.stop();
    for (const watch of this.#watches) watch.close();
  }

  evaluate(): Evaluation {
    const { sources, notes } = this.#discovered;
    const mayMissTargets = this.#watches.some((watch) => watch.sentinels().state !== 'ready');
    return { settled: this.#settled, sources, notes, mayMissTargets };
  }

  /** Gives the time until a group is to be forgotten. */
  #update(): number {
    for (const watch of this.#watches) watch.followNeighbours();
    // An entry that is listed first must not take the groups of an earlier one.
    if (!this.#settled && this.#watches.some(({ isLoading }) => isLoading)) return Infinity;
    const listings = this.#watches.map((watch) => ({
      entry: watch.entry,
      pods: watch.sentinels(),
      workloads: watch.workloads(),
      namespaces: watch.namespaces(),
    }));
    this.#around = new Map(this.#watches.map((watch) => [watch.entry, watch.around()]));
    const [before, now] = [this.groups, performance.now()];
    this.#discovered = fitInto(roomForSentinels(), discover(listings, before, this.#configured, now), before);
    this.#settled = true;

    for (const redis_group of this.#discovered.ended) {
      const message = `The group ${redis_group} has ended: its workload was removed, or wants no pod.`;
      this.#context.log.info({ redis_group }, message);
      this.#context.record({ type: 'group-ended', time: Date.now(), subject: { redis_group }, message });
    }

    const isSame = ([name, { entry, labels }]: readonly [string, DiscoveredGroup]): boolean =>
      before.get(name)?.entry === entry && isDeepStrictEqual(before.get(name)?.labels, labels);
    // First, so that no group dials with the password of an entry that no longer has it.
    if (before.size !== this.groups.size || ![...this.groups].every(isSame)) this.#context.reopen();
    for (const listener of this.#listeners) listener();
    this.#context.changed();
    return Math.min(...[...this.groups.values()].map(forgottenAt)) - now;
  }
}
