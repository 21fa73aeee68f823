import type { AlertDeclaration } from '../../core/alert.ts';
import { noted } from '../../core/check.ts';
import { earliest } from '../../core/grouping.ts';
import { asCause } from '../model/starts/failures.ts';
import { workspaceSubject } from '../model/workspace-object.ts';
import { keysOf, platformCheck, THE_WORKSPACE, WORKSPACE } from './check.ts';
import { postStart } from './post-start.ts';
import { stuckTerminating } from './stuck-terminating.ts';
import { workspaceBackup } from './workspace-backup.ts';
import { workspaceOutage } from './workspace-outage.ts';

const alert: AlertDeclaration = {
  name: 'WorkspaceBroken',
  for: '5m',
  summary: `Workspace ${THE_WORKSPACE} is broken ({reason})`,
};
const severity = 'warning';

export const brokenWorkspace = platformCheck({
  name: 'broken-workspace',
  title: 'Broken workspaces',
  needs: ['records', 'pods'],
  uses: ['nodes'],
  subject: WORKSPACE,
  // Each of these says the same, and more.
  after: [workspaceBackup, postStart, stuckTerminating],
  explainedBy: [workspaceOutage],
  reasons: {
    'crash-loop': { severity, when: 'A container of a running workspace keeps crashing.', alert },
    'out-of-memory': { severity, when: 'A container keeps being killed for want of memory.', alert },
    evicted: { severity, when: "A running workspace's pod was evicted, and not replaced.", alert },
    'node-unreachable': {
      severity,
      when: "A running workspace's node is not ready, or gone.",
      needs: ['nodes'],
      alert,
    },
    agent: { severity, when: "A Coder workspace's pod runs, but its agent is not connected.", alert },
  },
  find({ platform, breakages }, earlier) {
    const reported = keysOf(earlier, platform);
    const problems = breakages
      .filter(({ pod }) => !reported.has(pod.key))
      .map(({ reason, pod, container, since, due, message }) =>
        noted({
          reason,
          subject: workspaceSubject(pod),
          since,
          due,
          message,
          values: { POD: pod.name, CONTAINER: container, NODE: pod.node },
          causes: reason === 'crash-loop' || reason === 'node-unreachable' ? [asCause(platform.name, pod)] : [],
        }),
      );
    return { problems, nextRun: earliest(breakages.map(({ until }) => until)) };
  },
});
