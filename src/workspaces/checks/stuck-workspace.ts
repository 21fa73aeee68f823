import type { AlertDeclaration } from '../../core/alert.ts';
import { noted } from '../../core/check.ts';
import { nameSome } from '../../core/wording.ts';
import { type Obstacle, wordsFor } from '../model/obstacle.ts';
import { asCause } from '../model/starts/failures.ts';
import { ASK_THE_PLATFORM, type Wait } from '../model/starts/waits.ts';
import { workspaceSubject } from '../model/workspace-object.ts';
import { brokenWorkspace } from './broken-workspace.ts';
import { keysOf, otherPodsOf, platformCheck, THE_WORKSPACE, WORKSPACE, type WorkspaceProblem } from './check.ts';
import { cleanupBlocked } from './cleanup-blocked.ts';
import { orphanedWorkspace } from './orphaned-workspace.ts';
import { postStart } from './post-start.ts';
import { stuckTerminating } from './stuck-terminating.ts';
import { workspaceBackup } from './workspace-backup.ts';
import { workspaceOutage } from './workspace-outage.ts';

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

export const stuckWorkspace = platformCheck({
  name: 'stuck-workspace',
  title: 'Stuck workspaces',
  needs: ['records', 'pods'],
  uses: [...CAUSE_INPUTS, 'objects'],
  subject: WORKSPACE,
  // A workspace that one of these reports is not also stuck.
  after: [orphanedWorkspace, workspaceBackup, postStart, stuckTerminating, cleanupBlocked, brokenWorkspace],
  explainedBy: [workspaceOutage],
  reasons: {
    volume: { severity, when: 'A start waits for a volume.', alert },
    unschedulable: { severity, when: 'No node fits the pod of a start.', alert },
    quota: { severity, when: 'A quota refuses the pod of a start.', alert },
    admission: { severity, when: 'A webhook or policy refuses the pod of a start.', alert },
    provisioner: { severity, when: 'No provisioner takes a Coder build.', alert },
    image: { severity, when: 'A start cannot pull an image.', alert },
    starting: { severity, when: 'A start has not finished after `grace.start`, for another cause.', alert },
    stopping: { severity, when: 'A stop has not deleted the pod after `grace.stop`.', alert },
    deleting: { severity, when: 'A deletion has not removed the pod after `grace.stop`.', alert },
    'no-pod': { severity, when: 'The platform says that a workspace runs, but it has no pod.', alert },
    failed: { severity, when: 'A failed or cancelled Coder build has left pods.', alert },
  },
  find(input, earlier) {
    const { platform, waits, otherPods, unknown, now } = input;
    // The reason is the first that fits, and another check may come first, so none is certain without their inputs.
    if (input.podsMissing || CAUSE_INPUTS.some((name) => unknown.has(name))) return { problems: [], unchecked: 'all' };
    if (waits.length === 0) return { problems: [] };
    const reported = keysOf(earlier, platform);
    const open = waits.filter(({ record }) => !reported.has(record.key));
    const lacksHolders = (wait: Wait): boolean => otherPods === undefined && wait.due <= now && mayWaitForClaim(wait);
    const problems = open.flatMap((wait) => {
      const {
        workspace,
        since,
        due,
        obstacle,
        state,
        pods: [pod],
      } = wait;
      const cause = lacksHolders(wait) ? undefined : causeOf(wait);
      const steps = pod && { values: { POD: pod.name, CONTAINER: obstacle?.container }, cases: ['pod'] };
      const causes = state === 'stopping' || state === 'deleting' ? [] : [asCause(platform.name, workspace)];
      return cause ? noted({ subject: workspaceSubject(workspace), since, due, causes, ...steps, ...cause }) : [];
    });
    return { problems, ...(open.some(lacksHolders) && otherPodsOf(platform)) };
  },
});

function mayWaitForClaim({ state, pods: [pod] }: Wait): boolean {
  return state === 'starting' && pod?.phase === 'pending' && pod.claims.length > 0;
}

function causeOf({ state, pods, obstacle }: Wait): Cause | undefined {
  const names = `pod ${nameSome(pods.map(({ name }) => name))}`;
  if (obstacle && (state === 'starting' || obstacle.reason === 'admission' || obstacle.reason === 'provisioner')) {
    const verb = state === 'stopping' || state === 'deleting' ? 'stop' : 'start';
    return { reason: obstacle.reason, ...wordsFor(`This workspace does not ${verb}`, obstacle) };
  }
  switch (state) {
    case 'starting':
      return undefined;
    case 'no-pod': {
      const rest = obstacle ? `: ${obstacle.cause}` : `; ${ASK_THE_PLATFORM}`;
      return { reason: state, message: `The platform says that this workspace runs, but it has no pod${rest}.` };
    }
    case 'stopping':
    case 'deleting': {
      const asked = state === 'stopping' ? 'asked to stop' : 'deleted';
      const message = `This workspace was ${asked}, but ${names} is not being deleted; ${ASK_THE_PLATFORM}.`;
      return { reason: state, message };
    }
    case 'failed': {
      const opening = `This workspace's latest build failed or was cancelled, and left ${names}`;
      if (obstacle) return { reason: state, ...wordsFor(`${opening}, which is not ready`, obstacle) };
      const how = pods[0]?.phase === 'pending' ? 'pending' : 'running';
      return { reason: state, message: `${opening} ${how}; ask its owner to start or stop it again.` };
    }
  }
}
