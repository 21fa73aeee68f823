import type { AlertDeclaration } from '../../core/alert.ts';
import { earliest, latest } from '../../core/grouping.ts';
import { nameSome } from '../../core/wording.ts';
import { CLAIMS } from '../../kubernetes/kinds.ts';
import { type Obstacle, obstacleTo, refusedPods, wordsFor } from '../model/obstacle.ts';
import type { Pod } from '../model/pod.ts';
import { type Transition, transitions } from '../model/transition.ts';
import { volumesOf } from '../model/volume.ts';
import { workspaceKey, workspaceSubject } from '../model/workspace-object.ts';
import {
  noted,
  otherPodsOf,
  platformCheck,
  type PlatformInput,
  THE_WORKSPACE,
  WORKSPACE,
  type WorkspaceProblem,
} from './check.ts';
import { cleanupBlocked } from './cleanup-blocked.ts';
import { orphanedWorkspace } from './orphaned-workspace.ts';
import { postStart } from './post-start.ts';
import { stuckTerminating } from './stuck-terminating.ts';
import { workspaceBackup } from './workspace-backup.ts';

type Cause = Pick<
  WorkspaceProblem<Obstacle['reason'] | 'stopping' | 'deleting' | 'no-pod' | 'failed'>,
  'reason' | 'message'
>;

const alert: AlertDeclaration = {
  name: 'WorkspaceStuck',
  for: '5m',
  summary: `Workspace ${THE_WORKSPACE} is stuck ({reason})`,
};
const severity = 'warning';
const CAUSE_INPUTS = ['claims', 'nodes', 'podEvents', 'refusals'] as const;
const ASK_THE_PLATFORM = "check that the platform's controller runs, and read its log";

export const stuckWorkspace = platformCheck({
  name: 'stuck-workspace',
  title: 'Stuck workspaces',
  needs: ['records', 'pods'],
  uses: [...CAUSE_INPUTS, 'objects'],
  subject: WORKSPACE,
  // A workspace that one of these reports is not also stuck.
  after: [orphanedWorkspace, workspaceBackup, postStart, stuckTerminating, cleanupBlocked],
  reasons: {
    volume: { severity, when: 'A start waits for a volume.', alert },
    unschedulable: { severity, when: 'No node fits the pod of a start.', alert },
    quota: { severity, when: 'A quota refuses the pod of a start.', alert },
    image: { severity, when: 'A start cannot pull an image.', alert },
    starting: { severity, when: 'A start has not finished after `grace.start`, for another cause.', alert },
    stopping: { severity, when: 'A stop has not deleted the pod after `grace.stop`.', alert },
    deleting: { severity, when: 'A deletion has not removed the pod after `grace.stop`.', alert },
    'no-pod': { severity, when: 'The platform says that a workspace runs, but it has no pod.', alert },
    failed: { severity, when: 'A failed or cancelled Coder build still runs pods.', alert },
  },
  find(input, earlier) {
    const { platform, records, pods, claims, otherPods, unknown, now } = input;
    // The reason is the first that fits, and another check may come first, so none is certain without their inputs.
    if (input.podsMissing || CAUSE_INPUTS.some((name) => unknown.has(name))) return { problems: [], unchecked: 'all' };
    const underWay = transitions(records, pods, input);
    if (underWay.length === 0) return { problems: [] };
    const explained = new Set(
      earlier.map(({ subject }) =>
        workspaceKey(platform, subject.workspace_namespace ?? '', subject.workspace_id ?? ''),
      ),
    );
    const waits = underWay
      .filter(({ record }) => !explained.has(record.key))
      .map((transition) => ({ transition, ...clockOf(transition, input) }));
    const overdue = waits.filter(({ due }) => due <= now);
    const ready = overdue.filter(({ transition }) => otherPods ?? !mayWaitForClaim(transition));

    const volumes = volumesOf(claims, pods, otherPods);
    const problems = ready.flatMap(({ transition, since }) => {
      const cause = causeOf(transition, (pod) => obstacleTo(pod, volumes, input.cluster), input);
      const [pod] = transition.pods;
      const steps = pod && { values: { POD: pod.name }, cases: ['pod'] };
      return cause ? noted({ subject: workspaceSubject(transition.workspace), since, ...steps, ...cause }) : [];
    });
    const nextRun = earliest(waits.map(({ due }) => due).filter((due) => due > now));
    return { problems, nextRun, ...(ready.length < overdue.length && otherPodsOf(platform)) };
  },
});

function mayWaitForClaim({ state, pods: [pod] }: Transition): boolean {
  return state === 'starting' && pod?.phase === 'pending' && pod.claims.length > 0;
}

function clockOf(transition: Transition, { grace }: PlatformInput): { since: number | undefined; due: number } {
  const { state, pods, objects } = transition;
  const [pod] = pods;
  if (state === 'starting' || state === 'no-pod') {
    // Claims outlive a stop, so their age says nothing of this start.
    const made = latest(objects.filter(({ kind }) => kind !== CLAIMS.kind).map(({ changed }) => changed));
    const since = latest([transition.since, pod?.created]) ?? made ?? transition.record.created;
    // With no timestamp at all, a start may have been asked for just now.
    return { since, due: since === undefined && state === 'starting' ? Infinity : (since ?? -Infinity) + grace.start };
  }
  const { since } = transition;
  return { since, due: (since ?? -Infinity) + (state === 'failed' ? grace.orphan : grace.stop) };
}

function causeOf(
  { state, since, pods, objects }: Transition,
  obstacleOf: (pod: Pod) => Obstacle | undefined,
  { refusals }: PlatformInput,
): Cause | undefined {
  const names = `pod ${nameSome(pods.map(({ name }) => name))}`;
  const refused = pods.length > 0 ? undefined : refusedPods(objects, refusals, since);
  switch (state) {
    case 'starting': {
      const podless: Obstacle = refused ?? { reason: 'starting', cause: `it has no new pod; ${ASK_THE_PLATFORM}` };
      const obstacle = pods[0] ? obstacleOf(pods[0]) : podless;
      return obstacle && { reason: obstacle.reason, ...wordsFor('This workspace does not start', obstacle) };
    }
    case 'no-pod': {
      const rest = refused ? `: ${refused.cause}` : `; ${ASK_THE_PLATFORM}`;
      return { reason: state, message: `The platform says that this workspace runs, but it has no pod${rest}.` };
    }
    case 'stopping':
    case 'deleting': {
      const asked = state === 'stopping' ? 'asked to stop' : 'deleted';
      const message = `This workspace was ${asked}, but ${names} is not being deleted; ${ASK_THE_PLATFORM}.`;
      return { reason: state, message };
    }
    case 'failed': {
      const message = `This workspace's latest build failed or was cancelled, and left ${names} running; ask its owner to start or stop it again.`;
      return { reason: state, message };
    }
  }
}
