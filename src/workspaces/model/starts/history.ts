import { changesBetween } from '../../../core/changes.ts';
import { parseImages } from '../metadata.ts';
import { isPod, type Pod, podId } from '../pod.ts';
import type { WorkspaceRecord } from '../record.ts';
import { type PlatformSnapshot, workspacesIn } from '../snapshot.ts';
import { placeOf } from '../transition.ts';
import type { WorkspaceRef } from '../workspace-object.ts';
import { causeOf, mostTellingCause, reportedFailure, type StartCause } from './report.ts';
import type { ObstacleOf } from './waits.ts';

/** Che and JupyterHub give a start five minutes, of which a little has passed when its pod is made. */
const LEAST_TIMEOUT_MS = 280_000;
/** Enough to tell a platform's few failures from an outage, after everyone has gone home. */
const SUCCESSES_KEPT = 1000;

/** A start that worked. */
export type Success = Pick<Pod, 'namespace' | 'node' | 'created' | 'images' | 'gpus' | 'claims'>;

export interface FailedStart extends StartCause {
  readonly workspace: WorkspaceRef;
  readonly ownerName: string | undefined;
  readonly node: string | undefined;
  /** When it began, or else ended. */
  readonly began: number;
  readonly ended: number;
  /** The platform's record told of it, and not only its pod. */
  readonly isReported: boolean;
  /** Another start has begun since. */
  isSuperseded: boolean;
}

/** The pod of a start that is under way, and what was last in its way. */
interface Attempt {
  readonly pod: Pod;
  readonly seen: StartCause | undefined;
  /** When the pod was found to be on its way out. */
  gone?: number;
}

export interface Look {
  readonly snapshot: PlatformSnapshot;
  readonly obstacleOf: ObstacleOf;
  readonly now: number;
  /** How long a failure is kept. */
  readonly window: number;
}

/** How one platform's latest starts went. A platform that gives up removes the pod, and with it the cause. */
export class StartHistory {
  /** By workspace, as are the next two. */
  readonly #attempts = new Map<string, Attempt>();
  readonly #failed = new Map<string, FailedStart>();
  /** Gitpod deletes a record within seconds of its failure. */
  readonly #fleeting = new Map<string, WorkspaceRecord>();
  #successes: readonly Success[] = [];
  #lastPods: readonly Pod[] = [];
  #hasLooked = false;

  /** Those within the window, of the workspaces that have not run since. */
  get failed(): readonly FailedStart[] {
    return [...this.#failed.values()];
  }

  /** The latest of those whose pods have gone. */
  get successes(): readonly Success[] {
    return this.#successes;
  }

  /** Takes each version of a record that may come and go between two evaluations. */
  notice(record: WorkspaceRecord): void {
    if (record.failure) this.#fleeting.set(record.key, record);
  }

  /** Gives the failures that are new. Those of the first look are history. */
  update(look: Look): readonly FailedStart[] {
    const { records, pods, podsMissing } = look.snapshot;
    if (!pods) this.#lastPods = [];
    if (!records || !pods) return [];
    this.#keepSuccesses(pods);
    const fresh = [...(podsMissing ? [] : this.#followPods(pods, look))];
    for (const all of [records.byKey.values(), this.#fleeting.values()]) {
      for (const record of all) if (record.failure) fresh.push(...this.#takeReport(record, look));
    }
    this.#fleeting.clear();
    this.#forget(look);
    const isFirst = !this.#hasLooked;
    this.#hasLooked = true;
    return isFirst ? [] : fresh;
  }

  #keepSuccesses(pods: readonly Pod[]): void {
    const { removed, added } = changesBetween(this.#lastPods, pods);
    this.#lastPods = pods;
    const stillReady = new Set(added.filter(hasStarted).map(podId));
    const gone = removed.filter((pod) => hasStarted(pod) && pod.mishaps.length === 0 && !stillReady.has(podId(pod)));
    const kept = gone.map(({ namespace, node, created, images, gpus, claims }) => ({
      namespace,
      node,
      created,
      images,
      gpus,
      claims,
    }));
    if (kept.length > 0) this.#successes = this.#successes.concat(kept).slice(-SUCCESSES_KEPT);
  }

  /** Gives the starts that a platform has ended without a word. */
  #followPods(pods: readonly Pod[], { snapshot, obstacleOf, now }: Look): FailedStart[] {
    const isRunning = ({ key }: Pod): boolean => snapshot.records?.byKey.get(key)?.phase === 'running';
    const starting = pods.filter(
      (pod) => pod.readySince === undefined && pod.running && (pod.phase === 'pending' || !isRunning(pod)),
    );
    const live = new Set(starting.map(podId));
    const abandoned: FailedStart[] = [];
    for (const [key, attempt] of this.#attempts) {
      const { pod, seen } = attempt;
      if (live.has(podId(pod)) || attempt.gone !== undefined) continue;
      attempt.gone = now;
      if (runsIn(snapshot, key)) this.#attempts.delete(key);
      if (!snapshot.platform.features.includes('silent-timeouts') || isRunning(pod) || runsIn(snapshot, key)) continue;
      // A user who cancels does so sooner, and a platform ends a start at once only for these.
      const isOver =
        now - (pod.created ?? now) >= LEAST_TIMEOUT_MS || seen?.reason === 'image' || seen?.reason === 'crash';
      const failure = reportedFailure('timeout', now);
      if (!isOver || !failure || this.#failed.get(key)?.isSuperseded === false) continue;
      abandoned.push(this.#fail(pod, pod.ownerName, failure, now, false));
    }
    for (const pod of starting) {
      const last = this.#attempts.get(pod.key);
      const obstacle = obstacleOf(pod);
      const before = last && podId(last.pod) === podId(pod) ? last.seen : undefined;
      // Between two tries of a pull or a container, the kubelet shows no error.
      const seen =
        obstacle && (!obstacle.mayPass || !before || before.reason === 'timeout') ? causeOf(obstacle) : before;
      this.#attempts.set(pod.key, { pod, seen });
      const failed = this.#failed.get(pod.key);
      if (failed && (pod.created ?? 0) > failed.began && !snapshot.records?.byKey.get(pod.key)?.failure)
        failed.isSuperseded = true;
    }
    return abandoned;
  }

  #takeReport(record: WorkspaceRecord, { snapshot, now, window }: Look): FailedStart[] {
    const { key, failure, ownerName, debugging } = record;
    const known = this.#failed.get(key);
    if (!failure || debugging || failure.time + window <= now) return [];
    if (known?.isReported && known.ended === failure.time) return [];
    const workspace = this.#attempts.get(key)?.pod ?? placeOf(record, snapshot);
    if (!workspace) return [];
    const objects = workspacesIn(snapshot).get(key)?.objects ?? [];
    const images = objects.map((object) => parseImages(object.images).get(failure.container ?? ''));
    const cause = { ...failure, culprit: failure.culprit ?? images.find(Boolean) };
    const failed = this.#fail(workspace, ownerName, cause, failure.time, true);
    const wasSeenInItsPod = known && !known.isReported && !known.isSuperseded;
    return wasSeenInItsPod ? [] : [failed];
  }

  #fail(
    { id, home, key }: WorkspaceRef,
    ownerName: string | undefined,
    told: StartCause,
    ended: number,
    isReported: boolean,
  ): FailedStart {
    const { pod, seen } = this.#attempts.get(key) ?? {};
    const failed = {
      ...mostTellingCause(told, seen),
      workspace: { id, home, key },
      ownerName: ownerName ?? pod?.ownerName,
      node: pod?.node,
      began: pod?.created ?? ended,
      ended,
      isReported,
      isSuperseded: false,
    };
    this.#failed.set(key, failed);
    return failed;
  }

  #forget({ snapshot, now, window }: Look): void {
    const { platform, records } = snapshot;
    const isDeleted = (key: string): boolean =>
      platform.resource !== undefined && !platform.features.includes('backups') && !records?.byKey.has(key);
    for (const [key, failed] of this.#failed) {
      const record = records?.byKey.get(key);
      if (failed.isReported && record?.phase === 'starting') failed.isSuperseded = true;
      const hasRunSince = !record?.failure && record?.phase === 'running' && runsIn(snapshot, key);
      if (hasRunSince || isDeleted(key) || failed.ended + window <= now) this.#failed.delete(key);
    }
    for (const [key, { pod, gone = Infinity }] of this.#attempts) {
      const { phase, since = 0 } = records?.byKey.get(key) ?? {};
      const isOfEarlierStart = gone <= now && phase === 'starting' && since > (pod.created ?? 0);
      if (isOfEarlierStart || isDeleted(key) || gone + window <= now) this.#attempts.delete(key);
    }
  }
}

export const hasStarted = (pod: Pod): boolean => pod.readySince !== undefined && pod.role === 'workspace';

function runsIn(snapshot: PlatformSnapshot, key: string): boolean {
  const objects = workspacesIn(snapshot).get(key)?.objects ?? [];
  return objects.some((object) => isPod(object) && object.running && hasStarted(object));
}
