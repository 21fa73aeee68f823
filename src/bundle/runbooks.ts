/** Leads from a finding to its alert, and from an alert to its runbook. */
import { fileURLToPath } from 'node:url';
import type { FindingKind } from '../core/finding.ts';
import { PACKAGE_ROOT } from '../core/version.ts';
import type { AlertName } from './defaults.ts';
import type { BundleConfig } from './schema.ts';

/** Holds `<AlertName>.md` for every alert, in a checkout and in an installed package alike. */
export const RUNBOOKS_FOLDER = fileURLToPath(new URL('alerts/runbooks', PACKAGE_ROOT));

/** By `check/reason`, or by `check` for the rest of its reasons. */
const ALERTS: Readonly<Record<string, AlertName>> = {
  'orphaned-workspace': 'WorkspaceOrphaned',
  'node-scale-down/unprotected': 'NodeScaleDownUnprotected',
  'node-scale-down/pinned': 'NodeScaleDownPinned',
  'workspace-backup': 'WorkspaceBackupFailed',
  'workspace-backup/slow': 'WorkspaceBackupSlow',
  'post-start': 'WorkspacePostStartFailing',
  'post-start/hung': 'WorkspacePostStartHung',
  'stuck-terminating': 'WorkspaceStuckTerminating',
  'cleanup-blocked': 'WorkspaceCleanupBlocked',
  'shard-at-risk/master-down': 'SentinelMasterDown',
  'shard-at-risk/no-promotable-replica': 'SentinelNoPromotableReplica',
  'shard-at-risk/no-quorum': 'SentinelNoQuorum',
  'shard-at-risk/sentinels-disagree': 'SentinelsDisagree',
  'proxy-misrouted/slave-rw-using-master': 'TwemproxySlaveRwUsingMaster',
  'proxy-misrouted/slave-rw-using-read-only': 'TwemproxySlaveRwUsingReadOnly',
  'proxy-misrouted/masters-using-replica': 'TwemproxyMastersUsingReplica',
  'proxy-misrouted/backend-down': 'TwemproxyBackendDown',
  'proxy-misrouted/unknown-backend': 'TwemproxyUnknownBackend',
};

export function alertFor({ check, reason }: FindingKind): string | undefined {
  return ALERTS[`${check}/${reason}`] ?? ALERTS[check];
}

/** Without a base URL it is relative: to the rule files, and to the exporter's status page. */
export function runbookUrl(alertName: string, { runbookBaseUrl }: Pick<BundleConfig, 'runbookBaseUrl'>): string {
  return `${runbookBaseUrl ?? 'runbooks/'}${alertName}.md`;
}
