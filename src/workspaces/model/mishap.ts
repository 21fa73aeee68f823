/** What has ended a pod, or a run of one of its containers. */
import type { RawObject } from '../../kubernetes/cluster.ts';
import { numberAt, recordAt, recordsAt, stringAt, timeAt } from '../../kubernetes/raw.ts';
import { compact, conditionOf, trueCondition } from './metadata.ts';

export interface Eviction {
  readonly type: 'eviction';
  readonly time: number | undefined;
  /** What the node was short of, if the kubelet says. */
  readonly resource: string | undefined;
}

export interface Crash {
  readonly type: 'crash' | 'out-of-memory';
  readonly time: number | undefined;
  readonly container: string;
  readonly restarts: number;
  readonly exitCode: number | undefined;
  /** How long that run lasted. */
  readonly ranFor: number;
  /** Of the run after it, while that lasts. */
  readonly runningSince: number | undefined;
}

export type Mishap = Eviction | Crash;

export function mishapsOf(pod: RawObject): readonly Mishap[] {
  const disruption = trueCondition(pod, 'DisruptionTarget');
  if (stringAt(pod, 'status', 'reason') === 'Evicted' || disruption?.reason === 'TerminationByKubelet') {
    const time = (disruption ?? conditionOf(pod, 'Ready'))?.since;
    const [resource] = /ephemeral(?=[- ])|memory|inodes|pids/i.exec(stringAt(pod, 'status', 'message') ?? '') ?? [];
    return [{ type: 'eviction', time, resource: resource?.toLowerCase().replace('ephemeral', 'ephemeral-storage') }];
  }
  const statuses = [
    ...recordsAt(pod, 'status', 'containerStatuses'),
    ...recordsAt(pod, 'status', 'initContainerStatuses'),
  ];
  return compact(statuses.flatMap((status) => crashOf(status) ?? []));
}

function crashOf(status: RawObject): Crash | undefined {
  const current = recordAt(status, 'state', 'terminated');
  const hasEnded = 'exitCode' in current;
  const end = hasEnded ? current : recordAt(status, 'lastState', 'terminated');
  const [restarts, exitCode] = [numberAt(status, 'restartCount') ?? 0, numberAt(end, 'exitCode')];
  // An init container that has ended well is done, however many tries that took.
  if (hasEnded ? exitCode === 0 : restarts === 0) return undefined;
  const time = timeAt(end, 'finishedAt');
  return {
    type: end.reason === 'OOMKilled' ? 'out-of-memory' : 'crash',
    time,
    container: stringAt(status, 'name') ?? '',
    restarts,
    exitCode,
    ranFor: time === undefined ? 0 : time - (timeAt(end, 'startedAt') ?? time),
    runningSince: timeAt(status, 'state', 'running', 'startedAt'),
  };
}
