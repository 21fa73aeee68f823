import { CheckRun } from '../core/check-run.ts';
import type { Moment } from '../core/clock.ts';
import { earliest } from '../core/grouping.ts';
import { OutOfMemoryError } from '../core/memory.ts';
import type { Policy } from '../core/policy.ts';
import { SeriesLimit } from '../core/series-limit.ts';
import type { Evaluation, Lookup, Target, TargetContext } from '../core/target.ts';
import type { Cluster, Query } from '../kubernetes/cluster.ts';
import { CLAIMS } from '../kubernetes/kinds.ts';
import { WORKSPACE_CHECKS } from './checks/index.ts';
import { evaluateCluster, type Recall, type Settings } from './evaluate.ts';
import { blindSpots, isBlind } from './model/blind-spots.ts';
import { indexPodEvents, POD_EVENTS, type PodEvents } from './model/event.ts';
import { type Node, nodeQuery } from './model/node.ts';
import { notesOn, notesOnCoverage } from './model/notes.ts';
import { indexRefusals, REFUSAL_EVENTS, type Refusals } from './model/refusal.ts';
import type { ClusterSnapshot } from './model/snapshot.ts';
import { OTHER_PODS, RELEASED_VOLUMES, type ReleasedVolume } from './model/volume.ts';
import type { Grace, WorkspacesConfig } from './schema.ts';
import { AwaitedPlatforms } from './source/awaited.ts';
import { type Feed, Feeds, isUnknown } from './source/feeds.ts';
import { NamespaceFeed } from './source/namespace-feed.ts';
import { type OpenPlatform, PlatformFeed } from './source/platform-feed.ts';

/** How long after the findings did not fit they are worked out again. */
const REFUSAL_MS = 30_000;

export interface ClusterSettings extends Settings, Omit<WorkspacesConfig, 'clusters' | 'platforms'> {
  /** Whether a platform is on only where its resource or label is found. */
  readonly discover: boolean;
}

/** The workspaces of one cluster, on all of its platforms. */
export class ClusterWorkspaces implements Target {
  readonly cluster: Cluster;
  readonly grace: Grace;
  readonly #settings: ClusterSettings;
  protected readonly context: TargetContext;
  readonly #feeds: Feeds;
  readonly #nodeQuery: Query<Node>;
  readonly #nodes: Feed<ReadonlyMap<string, Node>>;
  readonly #podEvents: Feed<PodEvents>;
  readonly #refusals: Feed<Refusals>;
  readonly #releasedVolumes: Feed<readonly ReleasedVolume[]> | undefined;
  readonly #namespaces: NamespaceFeed;
  readonly #platforms: PlatformFeed[];
  /** The platforms of which nothing is read until the cluster serves their resource. */
  readonly #awaited: AwaitedPlatforms;
  /** By platform: whether it was here when that could last be told. An outage does not change it. */
  readonly #present: Map<string, boolean>;
  readonly #limit: SeriesLimit;
  #refusal: { readonly error: string; readonly until: number } | undefined;

  constructor(
    cluster: Cluster,
    platforms: readonly OpenPlatform[],
    settings: ClusterSettings,
    context: TargetContext,
    previous: ClusterWorkspaces | undefined,
  ) {
    this.cluster = cluster;
    this.grace = settings.grace;
    this.#settings = settings;
    this.context = context;
    this.#feeds = new Feeds(cluster, context.changed);
    const sameNodes = previous && previous.#settings.pinnedNodeSelector === settings.pinnedNodeSelector;
    this.#nodeQuery = sameNodes ? previous.#nodeQuery : nodeQuery(settings.pinnedNodeSelector);
    this.#nodes = this.#feeds.view(this.#nodeQuery, indexNodes);
    this.#podEvents = this.#feeds.view(POD_EVENTS, indexPodEvents);
    this.#refusals = this.#feeds.view(REFUSAL_EVENTS, indexRefusals);
    const hasClaims = platforms.some(({ platform }) => platform.kinds.includes(CLAIMS));
    this.#releasedVolumes = hasClaims ? this.#feeds.items(RELEASED_VOLUMES) : undefined;
    const ownerKeys = settings.ownerNames
      ? platforms.flatMap(({ platform }) => platform.namespaceOwnerLabel ?? [])
      : [];
    const namespaceKeys = [...ownerKeys, ...Object.values(settings.namespaceLabels)];
    this.#namespaces = new NamespaceFeed(namespaceKeys, this.#feeds, previous && previous.#namespaces);
    const replaced = previous ? previous.#platforms : [];
    const isAwaited = ({ platform, isByResourceOnly = false }: OpenPlatform): boolean =>
      isByResourceOnly && cluster.origin === 'live' && !replaced.some((feed) => feed.platform.name === platform.name);
    this.#awaited = new AwaitedPlatforms(platforms.filter(isAwaited), cluster, context.changed);
    this.#platforms = platforms
      .filter((open) => !isAwaited(open))
      .map((open) => new PlatformFeed(open, this.#feeds, replaced));
    this.#limit = new SeriesLimit(settings.maxSeries, previous && previous.#limit);
    this.#present = new Map(previous && previous.#present);
  }

  /** The watches were registered on opening, and run with the cluster. */
  start(): void {}

  stop(): void {
    this.#feeds.close();
    this.#awaited.close();
    for (const feed of this.#platforms) feed.close();
  }

  snapshot(): ClusterSnapshot {
    const { name, origin, namespaces, kubectl } = this.cluster;
    const running = this.#running();
    const platforms = running.map((feed) => feed.snapshot(this.context.once));
    const inputs = {
      nodes: this.#nodes,
      podEvents: this.#podEvents,
      refusals: this.#refusals,
      releasedVolumes: this.#releasedVolumes,
    };
    return {
      name,
      origin,
      kubectl,
      namespaces,
      namespaceValues: this.#namespaces.read(),
      ownerNames: this.#settings.ownerNames,
      nodes: this.#nodes.read(),
      podEvents: this.#podEvents.read(),
      refusals: this.#refusals.read(),
      releasedVolumes: this.#releasedVolumes?.read(),
      unknown: new Set(Object.entries(inputs).flatMap(([input, feed]) => (feed && isUnknown(feed) ? input : []))),
      platforms,
      allPlatformsKnown:
        this.#awaited.areAllAbsent &&
        this.#platforms.every((feed) => running.includes(feed) || feed.isPresent() === false),
    };
  }

  /** Findings that do not fit in memory make the cluster a source that is down. */
  evaluate(moment: Moment, policy?: Policy): Evaluation {
    if (!this.#refusal || moment.monotonic >= this.#refusal.until) {
      try {
        this.#refusal = undefined;
        return this.#evaluate(moment, policy);
      } catch (error) {
        if (!(error instanceof OutOfMemoryError)) throw error;
        for (const feed of this.#platforms) feed.forget();
        this.#refusal = { error: error.message, until: moment.monotonic + REFUSAL_MS };
      }
    }
    const { error, until } = this.#refusal;
    const checks = new CheckRun(this.cluster.name, moment.now);
    return {
      ...checks.result(WORKSPACE_CHECKS, false),
      settled: true,
      sources: [{ source: 'kubernetes', target: this.cluster.name, error }],
      nextRun: moment.now + until - moment.monotonic,
    };
  }

  #evaluate(moment: Moment, policy?: Policy): Evaluation {
    const seen = this.snapshot();
    const running = this.#running();
    const { counters } = this.context;
    counters.retain((labels) => running.some(({ platform }) => platform.name === labels.platform));
    const historiesDue = seen.platforms.map((snapshot, index) =>
      running[index]?.history.update(snapshot, seen, moment, this.context),
    );
    // Again, with what the histories have learned.
    const cluster = this.snapshot();
    const unlisted = running.map((feed) => ({ source: feed.platform.name, ...feed.unlisted() }));
    const checks = new CheckRun(cluster.name, moment.now, policy, { limit: this.#limit });
    const recall: Recall = (snapshot, obstacleOf) => {
      const look = { snapshot, obstacleOf, now: moment.now, window: this.#settings.outage.window };
      const { history } = running.find(({ platform }) => platform === snapshot.platform) ?? {};
      return history?.recallStarts(look, cluster.name, counters) ?? { failed: [], successes: [] };
    };
    const checked = evaluateCluster({ cluster, now: moment.now, grace: this.grace }, this.#settings, recall, checks);
    return {
      ...checked,
      settled:
        this.#feeds.settled &&
        this.#awaited.settled &&
        !running.some((feed) => feed.lacksWatch) &&
        this.#askedForOtherPods(checks.lookups).length === 0 &&
        unlisted.every(({ areAnswered }) => areAnswered),
      sources: running.flatMap((feed) => feed.source() ?? []),
      nextRun: earliest([checked.nextRun, ...historiesDue]),
      lookups: [...checks.lookups, ...unlisted.flatMap(({ source, ids }) => ids.map((name) => ({ source, name })))],
      counts: countsIn(cluster),
      isPartial: cluster.platforms.some(isBlind),
      caveats: blindSpots(cluster),
      notes: [
        ...notesOn(
          cluster,
          running.flatMap((feed) => feed.absentKinds()),
          this.#namespaces.isMissing,
          this.cluster.unread,
        ),
        ...running.flatMap(({ platform }) => notesOnCoverage(this.cluster, platform, checked.findings)),
      ],
    };
  }

  lookUp(lookups: readonly Lookup[]): void {
    for (const open of this.#awaited.takeServed()) this.#platforms.push(new PlatformFeed(open, this.#feeds, []));
    for (const feed of this.#askedForOtherPods(lookups)) feed.watchOtherPods();
    for (const feed of this.#platforms) {
      feed.lookUp(lookups.filter(({ source }) => source === feed.platform.name).map(({ name }) => name));
    }
  }

  /** The platforms for which a check wants a watch that is not open yet. */
  #askedForOtherPods(lookups: readonly Lookup[]): PlatformFeed[] {
    const names = lookups.filter(({ source }) => source === OTHER_PODS).map(({ name }) => name);
    return this.#platforms.filter((feed) => !feed.watchesOtherPods && names.includes(feed.platform.name));
  }

  #running(): PlatformFeed[] {
    return this.#platforms.filter((feed) => {
      const present = this.#settings.discover ? feed.isPresent() : true;
      if (present !== undefined) this.#present.set(feed.platform.name, present);
      return this.#present.get(feed.platform.name);
    });
  }
}

function countsIn({ platforms, nodes }: ClusterSnapshot): Evaluation['counts'] {
  // A hub's users have records too, for their claims.
  const all = platforms.map(({ platform, records }) =>
    platform.membership
      ? [...(records?.byKey.keys() ?? [])].filter((key) => !key.endsWith('/')).length
      : (records?.byKey.size ?? 0),
  );
  const own = all.filter((_, index) => platforms[index]?.platform.resource ?? platforms[index]?.takesUnplaced);
  return { workspaces: own.reduce((sum, count) => sum + count, 0), nodes: nodes?.size ?? 0 };
}

/** Not a closure in the constructor: that would keep `previous` alive, and with it every target before each reload. */
function indexNodes(nodes: readonly Node[]): ReadonlyMap<string, Node> {
  return new Map(nodes.map((node) => [node.name, node]));
}
