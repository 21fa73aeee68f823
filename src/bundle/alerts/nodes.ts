import type { Reason } from '../../workspaces/findings.ts';
import { scaleDownMismatches, scaleDownMismatchInfo } from '../../workspaces/metrics.ts';
import type { Alerts, Name } from './alert.ts';
import { perFinding } from './workspaces.ts';

const mismatch = { total: scaleDownMismatches, info: scaleDownMismatchInfo };

const node = (name: Name<'node' | 'workspace_cluster'>): string =>
  `Node ${name('node')} in ${name('workspace_cluster')}`;

export const nodeAlerts = {
  NodeScaleDownUnprotected: (context) =>
    perFinding(context, {
      ...mismatch,
      reason: 'unprotected' satisfies Reason<'node-scale-down'>,
      summary: (name) => `${node(name)} holds workspaces and may be scaled down`,
      description: () =>
        'If the autoscaler removes it, work that has not been backed up is lost. "driftwatch fix scale-down --apply" protects it.',
    }),

  NodeScaleDownPinned: (context) =>
    perFinding(context, {
      ...mismatch,
      reason: 'pinned' satisfies Reason<'node-scale-down'>,
      summary: (name) => `${node(name)} holds no workspace and cannot be scaled down`,
      description: () => 'It costs money until its scale-down annotation is removed.',
    }),
} satisfies Alerts;
