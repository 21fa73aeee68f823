/** Reads what lies around each workspace of a plan again, just before its writes. */
import { groupBy } from '../../../core/grouping.ts';
import type { ObjectIdentity, Query, RawObject, ResourceKind } from '../../../kubernetes/cluster.ts';
import { describeFailures } from '../../../kubernetes/followers.ts';
import { recordAt } from '../../../kubernetes/raw.ts';
import { matchesLabels, parseLabelSelector } from '../../../kubernetes/selector.ts';
import { objectKey, type WorkspaceObject } from '../../model/workspace-object.ts';
import { type Platform, selectorOf } from '../../platforms/platform.ts';
import { queriesOf } from '../../source/queries.ts';
import type { Executor } from '../executor.ts';
import { surveyedKinds } from '../rights.ts';
import { isChange, type Step } from '../step.ts';
import { type Neighbour, projectNeighbour } from './neighbours.ts';
import { deletesClaim, type WorkspacePlan } from './plan.ts';
import { WatchedKind } from './watched-kind.ts';

/** Up to this many workspaces, their namespace is listed whole for each. Past it, that would take quadratic time. */
const MOST_LISTS = 10;

export interface Found {
  readonly neighbour: Neighbour;
  /** The same object as a part of a workspace, if it is one. */
  readonly object: WorkspaceObject | undefined;
  /** The key of the workspace that it is the record of. */
  readonly recordOf: string | undefined;
}

/** One platform's objects in one cluster. */
export class Survey {
  readonly #platform: Platform;
  readonly #kinds: readonly ResourceKind[];
  readonly #executor: Executor;
  readonly #project: Query<Found>['project'];
  /** The namespaces that are watched. The empty name stands for what lies in none. */
  readonly #crowded: ReadonlySet<string>;
  readonly #watches = new Map<string, WatchedKind<Found>>();
  /** What silences one watch, such as a proxy, is likely to silence all, so none is trusted after that. */
  #hasLagged = false;

  constructor(platform: Platform, plans: readonly WorkspacePlan[], executor: Executor, deleteVolumes: boolean) {
    this.#platform = platform;
    this.#kinds = surveyedKinds(platform, deleteVolumes);
    this.#executor = executor;
    this.#project = projectFound(platform);
    const visits = plans.filter(({ steps }) => steps.some(isChange)).flatMap((plan) => ['', ...namespacesOf(plan)]);
    const counts = groupBy(visits, (namespace) => namespace);
    this.#crowded = new Set(visits.filter((namespace) => (counts.get(namespace)?.length ?? 0) > MOST_LISTS));
  }

  /** The workspace's own objects, and their neighbours if the plan can harm any. */
  async around(plan: WorkspacePlan, signal: AbortSignal): Promise<Found[]> {
    this.#hasLagged ||= (await Promise.all([...this.#watches.values()].map((watch) => watch.catchUp()))).includes(
      false,
    );
    const found: Found[][] = [];
    for (const namespace of namespacesOf(plan)) {
      found.push(...(await Promise.all(this.#kinds.map((kind) => this.#read(kind, namespace, plan, signal)))));
    }
    return found.flat();
  }

  /** The resources that may be the workspace's record. A watch only tells which names to ask for. */
  async records(
    kind: ResourceKind,
    namespace: string | undefined,
    plan: WorkspacePlan,
    signal: AbortSignal,
  ): Promise<RawObject[]> {
    const list = (fieldSelector?: string): Promise<RawObject[]> =>
      this.#executor.list({ kind, namespace, fieldSelector, project: (object) => object }, signal);
    const watched = await this.#watched(kind, namespace, plan, signal);
    if (!watched) return list();
    const names = watched.filter(({ recordOf }) => recordOf === plan.key).map(({ neighbour }) => neighbour.name);
    return (await Promise.all([...new Set([plan.id, ...names])].map((name) => list(`metadata.name=${name}`)))).flat();
  }

  /** To be told of each write that changed its object, or found it changed. */
  expectChange({ kind, object }: Step): void {
    this.#watches.get(`${kind.kind}/${object.namespace}`)?.expectChange(object);
  }

  /** Why some kinds had to be listed whole after all; empty if none. */
  get trouble(): string {
    if (this.#hasLagged) return 'a watch fell behind';
    return describeFailures([...this.#watches.values()].flatMap(({ failure }) => failure ?? []));
  }

  close(): void {
    for (const watch of this.#watches.values()) watch.close();
  }

  async #read(kind: ResourceKind, namespace: string, plan: WorkspacePlan, signal: AbortSignal): Promise<Found[]> {
    const list = (labelSelector?: string): Promise<Found[]> =>
      this.#executor.listIfServed({ kind, namespace, labelSelector, project: this.#project }, signal);
    const ownSelector = selectorOf(this.#platform, plan.id, kind);
    const isSelectable = ownSelector !== selectorOf(this.#platform, undefined, kind);
    // A mark harms no neighbour.
    const destroys = plan.steps.some(({ action }) => action === 'delete' || action === 'scale');
    if (!destroys && isSelectable) return list(ownSelector);

    const own = isSelectable && this.#isWatched(namespace, plan) ? await list(ownSelector) : undefined;
    const watched = await this.#watched(kind, namespace, plan, signal);
    if (!watched) return list(destroys ? undefined : ownSelector);
    if (!own) return watched;
    const listed = new Set(own.map(({ neighbour }) => objectKey(neighbour)));
    const others = watched.filter(({ neighbour }) => !listed.has(objectKey(neighbour)));
    return [...own, ...others.map((found) => ({ ...found, object: undefined }))];
  }

  /** A volume may be the only copy of someone's work, so it is deleted only after a fresh list, and not from a watch. */
  #isWatched(namespace: string | undefined, plan: WorkspacePlan): boolean {
    return !this.#hasLagged && this.#crowded.has(namespace ?? '') && !deletesClaim(plan);
  }

  async #watched(
    kind: ResourceKind,
    namespace: string | undefined,
    plan: WorkspacePlan,
    signal: AbortSignal,
  ): Promise<Found[] | undefined> {
    if (!this.#isWatched(namespace, plan)) return undefined;
    const key = `${kind.kind}/${namespace ?? ''}`;
    const watch =
      this.#watches.get(key) ?? new WatchedKind(this.#executor, { kind, namespace, project: this.#project });
    this.#watches.set(key, watch);
    return watch.current(signal);
  }
}

function namespacesOf({ steps }: WorkspacePlan): Set<string> {
  return new Set(steps.map(({ object }) => object.namespace));
}

function projectFound(platform: Platform): Query<Found>['project'] {
  const { pods, jobs, others, records } = queriesOf(platform);
  const queries: readonly Query<WorkspaceObject>[] = [pods, ...(jobs ? [jobs] : []), ...others];
  const selectors = new Map(queries.map((query) => [query, parseLabelSelector(query.labelSelector ?? '')]));
  return (object: RawObject, identity: ObjectIdentity) => {
    const query = queries.find(({ kind }) => kind.kind === identity.kind);
    const selector = query && selectors.get(query);
    const isLabelled = selector !== undefined && matchesLabels(selector, recordAt(object, 'metadata', 'labels'));
    const own = isLabelled ? query?.project(object, identity) : undefined;
    return {
      neighbour: projectNeighbour(platform, object, identity),
      object: own && { ...own, resourceVersion: identity.resourceVersion },
      recordOf: records?.kind.kind === identity.kind ? records.project(object, identity)?.key : undefined,
    };
  };
}
