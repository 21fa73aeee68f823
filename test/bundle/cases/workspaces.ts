import { postStart } from '../../../src/workspaces/checks/post-start.ts';
import * as workspaces from '../../../src/workspaces/metrics.ts';
import { sample, type World } from '../simulation.ts';
import { CLUSTER } from '../worlds.ts';
import type { Case } from './case.ts';
import { outagesOf, showing } from './findings.ts';

const PLATFORM = { ...CLUSTER, platform: 'gitpod' };

/** Of ten starts a minute, `failures` fail, in the workspaces that `ids` gives. */
export function starts(failures: number, ids: (tick: number) => number[]): World {
  const problem = (id: number) => ({ reason: 'timeout', subject: { workspace_id: `ws-${id}` }, message: '' });
  return (tick) => [
    sample(workspaces.workspaceStarts, PLATFORM, 10),
    sample(workspaces.postStartFailures, { ...PLATFORM, reason: 'timeout' }, failures),
    ...showing(postStart, { problems: ids(tick).map(problem) }),
  ];
}
export const manyWorkspaces = (tick: number) => [1, 2, 3].map((id) => id + 3 * Math.floor(tick / 20));

export const workspacesCases: Record<string, Case> = {
  WorkspacePostStartFailing: {
    culprit: PLATFORM,
    fault: starts(9, manyWorkspaces),
    healthy: starts(0, () => []),
    harmless: ['one developer who retries a broken hook', [[15, starts(9, () => [0])]]],
    outages: outagesOf(postStart).outages,
    removals: { 'the cluster': [] },
  },
};
