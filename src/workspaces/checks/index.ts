import { brokenWorkspace } from './broken-workspace.ts';
import { cleanupBlocked } from './cleanup-blocked.ts';
import { failedStart } from './failed-start.ts';
import { nodeScaleDown } from './node-scale-down.ts';
import { orphanedStorage } from './orphaned-storage.ts';
import { orphanedWorkspace } from './orphaned-workspace.ts';
import { overdueWorkspace } from './overdue-workspace.ts';
import { postStart } from './post-start.ts';
import { scheduledBackup } from './scheduled-backup.ts';
import { stuckTerminating } from './stuck-terminating.ts';
import { stuckWorkspace } from './stuck-workspace.ts';
import { volumeAtRisk } from './volume-at-risk.ts';
import { workspaceBackup } from './workspace-backup.ts';
import { workspaceOutage } from './workspace-outage.ts';

export const PLATFORM_CHECKS = [
  orphanedWorkspace,
  workspaceBackup,
  postStart,
  stuckTerminating,
  cleanupBlocked,
  stuckWorkspace,
  failedStart,
  brokenWorkspace,
  overdueWorkspace,
  volumeAtRisk,
  scheduledBackup,
  orphanedStorage,
];

export const CLUSTER_CHECKS = [workspaceOutage, nodeScaleDown];

/** Those that the dashboard of workspaces shows. */
export const BOARD_CHECKS = [workspaceOutage, ...PLATFORM_CHECKS];

export const WORKSPACE_CHECKS = [...PLATFORM_CHECKS, ...CLUSTER_CHECKS];
