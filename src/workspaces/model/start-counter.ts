import { changesBetween } from '../../core/changes.ts';
import type { Moment } from '../../core/clock.ts';
import { earliest } from '../../core/grouping.ts';
import type { Counters } from '../../metrics/counters.ts';
import type { Labels } from '../../metrics/declare.ts';
import { postStartFailures, startDuration, workspaceStarts } from '../metrics.ts';
import { HOOK_FAILURES, type HookCause } from './hook-message.ts';
import { hookFailures } from './hooks.ts';
import { type Pod, podId } from './pod.ts';
import type { Records } from './record.ts';
import type { ClusterSnapshot, PlatformSnapshot } from './snapshot.ts';

/** The event comes first and gives no cause. A counter cannot be corrected, so the failure waits for one. */
const CAUSE_WAIT_MS = 5000;
/** The kubelet posts it only after it has ended the container, and started the pod's other containers. */
const RESTART_WAIT_MS = 15_000;

const DURATION_BOUNDS = [5, 10, 20, 30, 60, 120, 180, 300, 600, 1200];

interface Failure {
  reason: HookCause['reason'];
  readonly seen: number;
  /** How long after that it is counted with no cause. */
  wait: number;
  /** Only the workspace's record has told of it so far. */
  unclaimed: boolean;
}

interface SeenPod {
  /** It has been seen before it first ran, and has not been ready yet. */
  isStarting: boolean;
  /** By container. */
  failures: Map<string, Failure> | undefined;
}

/** Counts one platform's starts and failed hooks, each once, however many reports there are and in whatever order. */
export class StartCounter {
  readonly #pods = new Map<string, SeenPod>();
  /** By workspace: a failure of its latest start. It outlives the pod, since the record tells of it later. */
  readonly #ofStart = new Map<string, Failure>();
  readonly #uncounted = new Set<Failure>();
  #failedRecords = new Set<string>();
  /** The inputs whose first list has been seen. What that list held is history. */
  readonly #listed = new Set<'pods' | 'events' | 'records'>();
  /** Undefined while the pods are unknown, so that an outage frees them. */
  #lastPods: readonly Pod[] | undefined;

  /** Gives the time at which a failure that waits for its cause must be counted without one. */
  count(
    { platform, pods, records }: PlatformSnapshot,
    cluster: ClusterSnapshot,
    moment: Moment,
    counters: Counters,
  ): number | undefined {
    const labels: Labels<'workspace_cluster' | 'platform'> = {
      workspace_cluster: cluster.name,
      platform: platform.name,
    };
    counters.ensure(workspaceStarts, labels);
    counters.observe(startDuration, labels, DURATION_BOUNDS, []);
    for (const reason of HOOK_FAILURES) counters.ensure(postStartFailures, { ...labels, reason });

    if (pods) {
      const firstPods = this.#isFirst('pods');
      const { started, durations } = this.#notePods(pods, firstPods);
      if (!firstPods) counters.add(workspaceStarts, labels, started);
      if (durations.length > 0) counters.observe(startDuration, labels, DURATION_BOUNDS, durations);
      const firstEvents = !cluster.unknown.has('podEvents') && this.#isFirst('events');
      this.#notePodFailures(pods, cluster, moment.monotonic, firstPods || firstEvents);
    } else {
      this.#lastPods = undefined;
    }
    if (!platform.features.includes('hook-status')) this.#ofStart.clear();
    else if (pods && records) this.#noteRecordFailures(records, moment.monotonic, this.#isFirst('records'));

    for (const failure of this.#uncounted) {
      if (failure.reason === 'unknown' && moment.monotonic < failure.seen + failure.wait) continue;
      counters.add(postStartFailures, { ...labels, reason: failure.reason });
      this.#uncounted.delete(failure);
    }
    return earliest([...this.#uncounted].map(({ seen, wait }) => moment.now + seen + wait - moment.monotonic));
  }

  #isFirst(input: 'pods' | 'events' | 'records'): boolean {
    const isFirst = !this.#listed.has(input);
    this.#listed.add(input);
    return isFirst;
  }

  /** Gives the number of new pods, and the seconds that each start took which has just ended well. */
  #notePods(pods: readonly Pod[], isFirst: boolean): { started: number; durations: number[] } {
    const { removed, added } = changesBetween(this.#lastPods ?? [], pods);
    const gone = new Set(this.#lastPods ? removed.map(podId) : this.#pods.keys());
    this.#lastPods = pods;
    let started = 0;
    const durations: number[] = [];
    for (const pod of added.filter(({ role }) => role === 'workspace')) {
      gone.delete(podId(pod));
      let seen = this.#pods.get(podId(pod));
      if (!seen) {
        this.#pods.set(podId(pod), (seen = { failures: undefined, isStarting: !isFirst || pod.phase === 'pending' }));
        this.#ofStart.delete(pod.key);
        started++;
      }
      if (!seen.isStarting || pod.readySince === undefined) continue;
      seen.isStarting = false;
      durations.push(Math.max(0, pod.readySince - (pod.created ?? pod.readySince)) / 1000);
    }
    for (const id of gone) this.#pods.delete(id);
    return { started, durations };
  }

  #notePodFailures(pods: readonly Pod[], cluster: ClusterSnapshot, now: number, isHistory: boolean): void {
    const events = cluster.podEvents?.hooks;
    for (const pod of pods) {
      if (pod.unready.length === 0 && !events?.mayTellOf(pod)) continue;
      const seen = this.#pods.get(podId(pod));
      if (!seen) continue;
      for (const { container, reason } of hookFailures(pod, cluster)) {
        seen.failures ??= new Map();
        const name = container ?? pod.unready[0]?.name ?? '';
        const told = this.#ofStart.get(pod.key);
        let failure = seen.failures.get(name);
        if (!failure) {
          failure = told?.unclaimed ? told : this.#open(now, isHistory);
          failure.unclaimed = false;
          seen.failures.set(name, failure);
          this.#ofStart.set(pod.key, failure);
        }
        if (failure.reason === 'unknown') failure.reason = reason;
        const isPosted = !pod.unready.some((unready) => unready.name === name && unready.error === undefined);
        failure.wait = isPosted ? CAUSE_WAIT_MS : pod.gracePeriod + RESTART_WAIT_MS;
      }
    }
  }

  #noteRecordFailures({ byKey }: Records, now: number, isHistory: boolean): void {
    const failed = new Set<string>();
    for (const { key, hookFailure } of byKey.values()) {
      if (!hookFailure) continue;
      failed.add(key);
      if (this.#failedRecords.has(key)) continue;
      const failure = this.#ofStart.get(key) ?? this.#open(now, isHistory);
      this.#ofStart.set(key, failure);
      if (failure.reason === 'unknown') failure.reason = hookFailure.reason;
    }
    for (const key of this.#ofStart.keys()) {
      if (!byKey.has(key) || (this.#failedRecords.has(key) && !failed.has(key))) this.#ofStart.delete(key);
    }
    this.#failedRecords = failed;
  }

  #open(now: number, isHistory: boolean): Failure {
    const failure: Failure = { reason: 'unknown', seen: now, wait: CAUSE_WAIT_MS, unclaimed: true };
    if (!isHistory) this.#uncounted.add(failure);
    return failure;
  }
}
