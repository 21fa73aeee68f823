/**
 * Each check has a pair: a total, which is 0 when all is well and absent while an input is unknown, and an `_info`
 * series per finding, whose labels are the total's and the culprit's.
 */
import { counter, gauge, type Metric } from '../metrics/declare.ts';

const PLATFORM = ['workspace_cluster', 'platform'] as const;
const TOTAL = [...PLATFORM, 'reason'] as const;
const WORKSPACE = [...TOTAL, 'workspace_namespace', 'workspace_id'] as const;
const NODE = ['workspace_cluster', 'node'] as const;

export const workspaces = gauge(
  'driftwatch_workspaces',
  'Workspaces by phase: starting, running, stopping, stopped, failed, deleting or unknown. Where a database or API serves several clusters, those that have an object in this one.',
  [...PLATFORM, 'phase'],
);
export const workspaceStarts = counter(
  'driftwatch_workspace_starts_total',
  'Workspace pods created. Those that the first list already holds are not counted.',
  PLATFORM,
);

export const orphanedWorkspaces = gauge(
  'driftwatch_orphaned_workspaces',
  'Workspaces that the platform has no record of (untracked), or that run although it says they are stopped (stopped). Absent while the truth is unknown.',
  TOTAL,
);
export const orphanedWorkspaceInfo = gauge('driftwatch_orphaned_workspace_info', '1 per orphan.', WORKSPACE);
export const orphanedCpu = gauge('driftwatch_orphaned_cpu_cores', 'CPU that the live pods of orphans request.', TOTAL);
export const orphanedMemory = gauge(
  'driftwatch_orphaned_memory_bytes',
  'Memory that the live pods of orphans request.',
  TOTAL,
);
export const orphanedStorage = gauge(
  'driftwatch_orphaned_storage_bytes',
  'Size of the volume claims of orphans. 0 for the reason stopped, since a stopped workspace is meant to keep its volume.',
  TOTAL,
);

export const nodeScaleDownDisabled = gauge(
  'driftwatch_node_scale_down_disabled',
  'Whether the node is annotated so that Cluster Autoscaler or Karpenter leaves it alone (1) or not (0).',
  NODE,
);
export const nodeWorkspaces = gauge(
  'driftwatch_node_workspaces',
  'Workspaces on the node, of the platforms that have protectNodes.',
  NODE,
);
export const scaleDownMismatches = gauge(
  'driftwatch_scale_down_mismatches',
  'Nodes that hold workspaces and may be scaled down (unprotected), or hold none and may not (pinned).',
  ['workspace_cluster', 'reason'],
);
export const scaleDownMismatchInfo = gauge('driftwatch_scale_down_mismatch_info', '1 per unprotected or pinned node.', [
  'workspace_cluster',
  'reason',
  'node',
]);

export const backupProblems = gauge(
  'driftwatch_backup_problems',
  'Workspaces whose backup failed, lost its node or is slow. Gitpod only.',
  TOTAL,
);
export const backupProblemInfo = gauge(
  'driftwatch_backup_problem_info',
  '1 per workspace whose backup failed, lost its node or is slow.',
  WORKSPACE,
);

export const postStartProblems = gauge(
  'driftwatch_post_start_problems',
  'Workspaces whose latest start has a postStart hook that failed or hangs.',
  TOTAL,
);
export const postStartProblemInfo = gauge(
  'driftwatch_post_start_problem_info',
  '1 per workspace whose latest start has a postStart hook that failed or hangs.',
  WORKSPACE,
);
export const postStartFailures = counter(
  'driftwatch_post_start_failures_total',
  'Failed postStart hooks, once per pod and container, as timeout, killed, failed or unknown. Those that the first list already holds are not counted.',
  TOTAL,
);

export const stuckTerminatingPods = gauge(
  'driftwatch_stuck_terminating_pods',
  'Workspace pods that are still there long after their termination grace period ran out.',
  TOTAL,
);
export const stuckTerminatingPodInfo = gauge(
  'driftwatch_stuck_terminating_pod_info',
  '1 per workspace pod that is stuck in Terminating.',
  [...WORKSPACE, 'workspace_pod'],
);

export const blockedCleanups = gauge(
  'driftwatch_blocked_cleanups',
  'Deleted workspaces whose storage cleanup has failed or does not finish. DevWorkspace and Che 7 only.',
  TOTAL,
);
export const blockedCleanupInfo = gauge(
  'driftwatch_blocked_cleanup_info',
  '1 per blocked cleanup. expected_node is where a running pod holds the volume, if one does.',
  WORKSPACE,
  ['expected_node'],
);

export const omittedSeries = gauge(
  'driftwatch_workspace_series_omitted',
  'Findings that have no _info series because workspaces.maxSeries was reached. The totals still count them.',
  ['workspace_cluster', 'check'],
);

export const workspaceMetrics: readonly Metric[] = [
  workspaces,
  workspaceStarts,
  orphanedWorkspaces,
  orphanedWorkspaceInfo,
  orphanedCpu,
  orphanedMemory,
  orphanedStorage,
  nodeScaleDownDisabled,
  nodeWorkspaces,
  scaleDownMismatches,
  scaleDownMismatchInfo,
  backupProblems,
  backupProblemInfo,
  postStartProblems,
  postStartProblemInfo,
  postStartFailures,
  stuckTerminatingPods,
  stuckTerminatingPodInfo,
  blockedCleanups,
  blockedCleanupInfo,
  omittedSeries,
];
