import type { AlertDeclaration } from '../../core/alert.ts';
import { noted } from '../../core/check.ts';
import { earliest } from '../../core/grouping.ts';
import { asCause } from '../model/starts/failures.ts';
import { workspaceSubject } from '../model/workspace-object.ts';
import { keysOf, platformCheck, THE_WORKSPACE, WORKSPACE } from './check.ts';
import { postStart } from './post-start.ts';
import { workspaceOutage } from './workspace-outage.ts';

const alert: AlertDeclaration = {
  name: 'WorkspaceStartFailed',
  // Its owner usually tries again at once.
  for: '5m',
  summary: `Workspace ${THE_WORKSPACE} failed to start ({reason})`,
};
const severity = 'info';

export const failedStart = platformCheck({
  name: 'failed-start',
  title: 'Failed starts',
  needs: ['records', 'pods'],
  subject: WORKSPACE,
  after: [postStart],
  explainedBy: [workspaceOutage],
  reasons: {
    volume: { severity, when: 'The platform gave up on a start that waited for a volume.', alert },
    unschedulable: { severity, when: 'It gave up on one that no node fitted.', alert },
    quota: { severity, when: 'It gave up on one that a quota refused.', alert },
    admission: { severity, when: 'It gave up on one that a webhook or policy refused.', alert },
    image: { severity, when: 'It gave up on one whose image could not be pulled.', alert },
    crash: { severity, when: 'It gave up on one whose container kept failing.', alert },
    timeout: { severity, when: 'It gave up on one that took too long, for another cause.', alert },
    unknown: { severity, when: 'It gave up, and nothing tells why.', alert },
  },
  find({ platform, failedStarts, outage }, earlier) {
    const ofHooks = keysOf(earlier, platform);
    const latest = failedStarts.filter(({ workspace, isSuperseded }) => !isSuperseded && !ofHooks.has(workspace.key));
    const problems = latest.map(({ workspace, reason, cause, ended, node }) =>
      noted({
        reason,
        subject: workspaceSubject(workspace),
        since: ended,
        message: `${platform.name} gave up on this workspace's start: ${cause}.`,
        values: { NODE: node },
        causes: [asCause(platform.name, workspace)],
      }),
    );
    return { problems, nextRun: earliest(failedStarts.map(({ ended }) => ended + outage.window)) };
  },
});
