import { formatAge } from '../../../core/duration.ts';
import type { Log } from '../../../core/log.ts';
import { requireMemory } from '../../../core/memory.ts';
import type { Obtain } from '../../../core/target.ts';
import type { Query, ResourceKind, Watch } from '../../../kubernetes/cluster.ts';
import { EVENTS, NODES, PERSISTENT_VOLUMES, resourceName } from '../../../kubernetes/kinds.ts';
import { openCluster } from '../../../kubernetes/open.ts';
import type { ClusterConfig } from '../../../kubernetes/schema.ts';
import { openWorkspaces } from '../../index.ts';
import { type Doubts, doubtsAbout } from '../../model/doubts.ts';
import { findOrphans } from '../../model/orphans.ts';
import type { CheckContext, PlatformSnapshot } from '../../model/snapshot.ts';
import type { WorkspaceObject } from '../../model/workspace-object.ts';
import { platformFor } from '../../platforms/catalogue.ts';
import type { Platform } from '../../platforms/platform.ts';
import { platformsOf, type WorkspacesConfig } from '../../schema.ts';
import { queriesOf } from '../../source/queries.ts';
import type { ClusterWorkspaces } from '../../target.ts';
import { destinationOf, Executor } from '../executor.ts';
import { without } from '../narrow.ts';
import { surveyedKinds, withOptionalKinds } from '../rights.ts';
import { type Destination, PLAN_LESS } from '../step.ts';
import { type Neighbour, projectNeighbour } from './neighbours.ts';
import { type OrphanOptions, planOrphans, selectOrphans, type WorkspacePlan } from './plan.ts';
import { SourceError } from './recheck.ts';

/** Past this many namespaces, one list of the whole cluster is quicker. */
const MOST_NAMESPACES = 20;
/** What the plan's indexes take. */
const BYTES_PER_NEIGHBOUR = 400;
const NOTABLE_SKEW_MS = 60_000;

export interface PlatformPlan {
  readonly platform: Platform;
  readonly doubts: Doubts;
  readonly workspaces: readonly WorkspacePlan[];
}

export interface SitePlan {
  readonly context: CheckContext;
  /** Undefined for a dump, which is never written to. */
  readonly executor: Executor | undefined;
  readonly platforms: readonly PlatformPlan[];
  readonly notes: readonly string[];
}

/** One cluster, as `fix orphans` sees it. */
export class Site {
  readonly #target: ClusterWorkspaces;
  readonly #config: ClusterConfig;
  readonly #options: OrphanOptions;
  readonly #executor: Executor | undefined;
  /** By platform. A dump is read once, so all that is wanted of it must be asked for beforehand. */
  readonly #dumped = new Map<string, readonly Watch<Neighbour>[]>();
  /** The objects that only a fix reads. */
  readonly #optional: readonly { platform: string; kind: ResourceKind; watch: Watch<WorkspaceObject> }[];

  constructor(
    target: ClusterWorkspaces,
    platforms: readonly Platform[],
    options: OrphanOptions,
    config: ClusterConfig,
    audit: Log,
  ) {
    const executor = config.file === undefined ? new Executor(config, audit) : undefined;
    this.#config = config;
    this.#target = target;
    this.#options = options;
    this.#executor = executor;
    for (const platform of executor ? [] : platforms) {
      const watches = this.#queries(withOptionalKinds(platform)).map((query) => target.cluster.watch(query, () => {}));
      this.#dumped.set(platform.name, watches);
    }
    this.#optional = platforms.flatMap((platform) =>
      queriesOf({ ...platform, kinds: platform.optionalKinds ?? [] }).others.map((query) => ({
        platform: platform.name,
        kind: query.kind,
        watch: target.cluster.watch({ ...query, optional: true }, () => {}),
      })),
    );
  }

  get name(): string {
    return this.#config.name;
  }

  destination(): Promise<Destination> {
    return destinationOf(this.#config, this.#executor);
  }

  /** It throws a `SourceError` if the API server's time or the orphans' namespaces cannot be read. */
  async plan(signal: AbortSignal): Promise<SitePlan> {
    const fail = (error: unknown): never => {
      throw new SourceError('kubernetes', this.name, error);
    };
    const now = (await this.#executor?.now().catch(fail)) ?? Date.now();
    const skew = Date.now() - now;
    const seen = this.#target.snapshot();
    const cluster = { ...seen, platforms: seen.platforms.map((snapshot) => this.#withOptionalObjects(snapshot)) };
    const context = { cluster, now, grace: this.#target.grace };
    const platforms: PlatformPlan[] = [];
    for (const snapshot of context.cluster.platforms.filter(({ complete }) => complete)) {
      const { platform } = snapshot;
      const { orphans } = findOrphans(snapshot, context);
      const doubts = doubtsAbout(orphans, snapshot, cluster);
      const objects = selectOrphans(orphans, this.#options).flatMap((orphan) => orphan.objects);
      const namespaces = [...new Set(objects.map(({ namespace }) => namespace))];
      const neighbours = await this.#survey(platform, namespaces, signal).catch(fail);
      requireMemory(PLAN_LESS, neighbours.length * BYTES_PER_NEIGHBOUR);
      const workspaces = planOrphans(snapshot, context, { neighbours, doubts }, this.#options);
      platforms.push({ platform, doubts, workspaces });
    }
    const notes = this.#unreadKinds(platforms.flatMap(({ workspaces }) => workspaces));
    if (Math.abs(skew) > NOTABLE_SKEW_MS) {
      notes.push(
        `this machine's clock is ${formatAge(Math.abs(skew))} ${skew > 0 ? 'ahead of' : 'behind'} the API server's, which is the one that counts`,
      );
    }
    return {
      context,
      executor: this.#executor,
      platforms,
      notes: notes.map((note) => `cluster ${cluster.name}: ${note}`),
    };
  }

  /** Whether a note is about a kind that only a fix reads. The plan says what its lack means, where it matters. */
  isOwnNote(note: string): boolean {
    return this.#optional.some(({ kind }) => note.includes(resourceName(kind)));
  }

  close(): void {
    this.#executor?.close();
  }

  #withOptionalObjects(snapshot: PlatformSnapshot): PlatformSnapshot {
    const { platform } = snapshot;
    // A pod that only its workload ties to the workspace goes with that.
    const objects = snapshot.objects.filter((list) => list !== snapshot.loosePods);
    const readable = this.#optional.filter((each) => each.platform === platform.name && each.watch.listing().value);
    return {
      ...snapshot,
      platform: { ...platform, kinds: [...platform.kinds, ...readable.map(({ kind }) => kind)] },
      objects: [...objects, ...readable.map(({ watch }) => watch.listing().value ?? [])],
    };
  }

  /** A kind that a live cluster does not serve has no objects, and needs no note. */
  #unreadKinds(plans: readonly WorkspacePlan[]): string[] {
    return this.#optional.flatMap(({ platform, kind, watch }) => {
      const listing = watch.listing();
      const matters = plans.some((plan) => plan.platform.name === platform && plan.reason === 'untracked');
      if (listing.state !== 'absent' || !matters) return [];
      const cause = this.#executor ? listing.forbidden : `the dump holds no ${resourceName(kind)}`;
      return cause === undefined
        ? []
        : `${cause}; an orphan's ${kind.kind} is not in the plan, and can create its other objects again`;
    });
  }

  #queries(platform: Platform): Query<Neighbour>[] {
    return surveyedKinds(platform, this.#options.deleteVolumes).map((kind) => ({
      kind,
      project: (object, identity) => projectNeighbour(platform, object, identity),
    }));
  }

  async #survey(platform: Platform, namespaces: readonly string[], signal: AbortSignal): Promise<Neighbour[]> {
    const executor = this.#executor;
    if (!executor) {
      const listings = (this.#dumped.get(platform.name) ?? []).map((watch) => watch.listing());
      return listings.flatMap((listing) => listing.value ?? []);
    }
    const isWide = namespaces.length > MOST_NAMESPACES && this.#target.cluster.namespaces === undefined;
    const lists: Neighbour[][] = [];
    for (const namespace of isWide ? [undefined] : namespaces) {
      const listing = this.#queries(platform).map((query) => executor.listIfServed({ ...query, namespace }, signal));
      lists.push(...(await Promise.all(listing)));
    }
    return lists.flat();
  }
}

/** Opens these clusters of the configuration, with their platforms' databases and APIs. */
export function openSites(
  config: WorkspacesConfig,
  clusters: readonly ClusterConfig[],
  options: OrphanOptions,
  audit: Log,
  obtain: Obtain,
): Site[] {
  const platforms = platformsOf(config, 'fix').map(platformFor);
  const opened = clusters.map((cluster) => without(openCluster(cluster, obtain), [NODES, EVENTS, PERSISTENT_VOLUMES]));
  return openWorkspaces(config, opened, obtain, 'fix').flatMap((target) => {
    const settings = clusters.find(({ name }) => name === target.cluster.name);
    return settings ? new Site(target, platforms, options, settings, audit) : [];
  });
}

export function workspacesOf({ platforms }: SitePlan): WorkspacePlan[] {
  return platforms.flatMap(({ workspaces }) => workspaces);
}
