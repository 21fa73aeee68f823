import { cleanupBlocked } from './cleanup-blocked.ts';
import { nodeScaleDown } from './node-scale-down.ts';
import { orphanedStorage } from './orphaned-storage.ts';
import { orphanedWorkspace } from './orphaned-workspace.ts';
import { postStart } from './post-start.ts';
import { scheduledBackup } from './scheduled-backup.ts';
import { stuckTerminating } from './stuck-terminating.ts';
import { stuckWorkspace } from './stuck-workspace.ts';
import { volumeAtRisk } from './volume-at-risk.ts';
import { workspaceBackup } from './workspace-backup.ts';

export const PLATFORM_CHECKS = [
  orphanedWorkspace,
  workspaceBackup,
  postStart,
  stuckTerminating,
  cleanupBlocked,
  stuckWorkspace,
  volumeAtRisk,
  scheduledBackup,
  orphanedStorage,
];

export const CLUSTER_CHECKS = [nodeScaleDown];

export const WORKSPACE_CHECKS = [...PLATFORM_CHECKS, ...CLUSTER_CHECKS];
