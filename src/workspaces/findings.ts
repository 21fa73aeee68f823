import type { FindingKind, Severity } from '../core/finding.ts';

/** The reasons of each check. `critical` is for work that is lost, or could be at any moment. */
export const REASONS = {
  'orphaned-workspace': { untracked: 'warning', stopped: 'warning' },
  'node-scale-down': { unprotected: 'critical', pinned: 'warning' },
  'workspace-backup': { failed: 'critical', 'node-lost': 'critical', slow: 'warning' },
  'post-start': { timeout: 'info', killed: 'info', failed: 'info', unknown: 'info', hung: 'warning' },
  'stuck-terminating': {
    'node-unreachable': 'warning',
    'post-start': 'warning',
    finalizer: 'warning',
    unknown: 'warning',
  },
  'cleanup-blocked': {
    'job-failed': 'warning',
    'wrong-node': 'warning',
    'node-unavailable': 'warning',
    stuck: 'warning',
  },
} as const satisfies Record<string, Record<string, Severity>>;

export type CheckName = keyof typeof REASONS;
export type Reason<C extends CheckName> = keyof (typeof REASONS)[C] & string;

export const workspaceFindings: readonly FindingKind[] = Object.entries(REASONS).flatMap(([check, reasons]) =>
  Object.entries<Severity>(reasons).map(([reason, severity]) => ({ check, reason, severity })),
);
