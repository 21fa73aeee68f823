/** The workspaces that are on their way somewhere, since when, and what is in the way of those that start. */
import { latest } from '../../../core/grouping.ts';
import { CLAIMS } from '../../../kubernetes/kinds.ts';
import { type Obstacle, obstacleTo, refusedPods } from '../obstacle.ts';
import type { Pod } from '../pod.ts';
import type { CheckContext, PlatformSnapshot } from '../snapshot.ts';
import { type Transition, transitions } from '../transition.ts';
import { volumesOf } from '../volume.ts';
import { changedAt } from '../workspace-object.ts';

export const ASK_THE_PLATFORM = "check that the platform's controller runs, and read its log";

const QUEUED: Obstacle = {
  reason: 'provisioner',
  cause: "no provisioner has taken its build; start one whose tags match the template's",
  mayPass: true,
};
const NO_NEW_POD: Obstacle = { reason: 'starting', cause: `it has no new pod; ${ASK_THE_PLATFORM}`, mayPass: true };

export interface Wait extends Transition {
  /** When it has taken too long. */
  readonly due: number;
  readonly obstacle: Obstacle | undefined;
}

export type ObstacleOf = (pod: Pod) => Obstacle | undefined;

/** For one evaluation. It works each pod out once. */
export function obstaclesIn({ claims, pods, otherPods }: PlatformSnapshot, { cluster }: CheckContext): ObstacleOf {
  const volumes = volumesOf(claims, pods, otherPods);
  const known = new Map<Pod, Obstacle | undefined>();
  return (pod) => {
    if (!known.has(pod)) known.set(pod, obstacleTo(pod, volumes, cluster));
    return known.get(pod);
  };
}

export function waitsIn(snapshot: PlatformSnapshot, context: CheckContext, obstacleOf: ObstacleOf): Wait[] {
  const { records, pods, podsMissing } = snapshot;
  if (!records || !pods || podsMissing) return [];
  return transitions(records, pods, snapshot).map((transition) => ({
    obstacle: whatIsInTheWay(transition, context, obstacleOf),
    ...transition,
    ...clockOf(transition, context),
  }));
}

function clockOf(transition: Transition, { grace }: CheckContext): Pick<Wait, 'since' | 'due'> {
  const { state, pods, objects } = transition;
  const [pod] = pods;
  if (state === 'starting' || state === 'no-pod') {
    // Claims outlive a stop, so their age says nothing of this start.
    const made = latest(objects.filter(({ kind }) => kind !== CLAIMS.kind).map(changedAt));
    const since = latest([transition.since, pod?.created]) ?? made ?? transition.record.created;
    // With no timestamp at all, a start may have been asked for just now.
    return { since, due: since === undefined && state === 'starting' ? Infinity : (since ?? -Infinity) + grace.start };
  }
  const { since } = transition;
  return { since, due: (since ?? -Infinity) + (state === 'failed' ? grace.orphan : grace.stop) };
}

function whatIsInTheWay(
  transition: Transition,
  { cluster }: CheckContext,
  obstacleOf: ObstacleOf,
): Obstacle | undefined {
  const { state, since, record, pods, objects } = transition;
  const [pod] = pods;
  if (record.isQueued) return QUEUED;
  if (state === 'stopping' || state === 'deleting') return undefined;
  if (pod) return state === 'starting' || pod.readySince === undefined ? obstacleOf(pod) : undefined;
  return refusedPods(objects, cluster.refusals, since) ?? (state === 'starting' ? NO_NEW_POD : undefined);
}
