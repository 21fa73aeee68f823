import { metricList } from '../metrics/declare.ts';

const { gauge, counter, histogram, declared } = metricList();
export const workspaceMetrics = declared;

const PLATFORM = ['workspace_cluster', 'platform'] as const;
const TOTAL = [...PLATFORM, 'reason'] as const;
const WORKSPACE = [...PLATFORM, 'workspace_namespace', 'workspace_id'] as const;
const NODE = ['workspace_cluster', 'node'] as const;

export const workspaces = gauge(
  'driftwatch_workspaces',
  'Workspaces by phase: starting, running, stopping, stopped, failed, deleting or unknown. Where a database or API serves several clusters, those that have an object in this one.',
  [...PLATFORM, 'phase'],
);
export const workspaceStarts = counter(
  'driftwatch_workspace_starts_total',
  'Workspace pods created. Those from before driftwatch started are not counted.',
  PLATFORM,
);

export const startFailures = counter(
  'driftwatch_workspace_start_failures_total',
  'Starts that the platform gave up, by the reasons of failed-start. Those from before driftwatch started are not counted.',
  TOTAL,
);
export const startDuration = histogram(
  'driftwatch_workspace_start_duration_seconds',
  "Time from the creation of a workspace's pod until it is first ready.",
  PLATFORM,
);

export const workspaceInfo = gauge(
  'driftwatch_workspace_info',
  'With perWorkspaceSeries: 1 for each workspace that has a pod.',
  [...WORKSPACE, 'phase'],
  ['workspace_name', 'owner'],
);
export const workspaceStartTime = gauge(
  'driftwatch_workspace_start_time_seconds',
  'With perWorkspaceSeries: since when the workspace has run, in seconds since the epoch.',
  WORKSPACE,
);
export const workspaceLastActivity = gauge(
  'driftwatch_workspace_last_activity_timestamp_seconds',
  'With perWorkspaceSeries: when the workspace was last used, where its platform tells.',
  WORKSPACE,
);

export const workspaceDetails = gauge(
  'driftwatch_workspace_details_info',
  '1 per workspace that the series of a finding names.',
  [...WORKSPACE, 'summary'],
  ['workspace_name', 'owner'],
);
export const workspaceGpus = gauge(
  'driftwatch_workspace_gpus',
  'GPUs that its unfinished pods request. Absent at 0. Like the next three, it is for each workspace with a finding or, with perWorkspaceSeries, a pod.',
  WORKSPACE,
);
export const workspaceCpu = gauge(
  'driftwatch_workspace_cpu_cores',
  'CPU that the unfinished pods of a workspace request.',
  WORKSPACE,
);
export const workspaceMemory = gauge(
  'driftwatch_workspace_memory_bytes',
  'Memory that the unfinished pods of a workspace request.',
  WORKSPACE,
);
export const workspaceStorage = gauge(
  'driftwatch_workspace_storage_bytes',
  'Size of the volume claims of a workspace.',
  WORKSPACE,
);

export const orphanedWorkspaces = gauge(
  'driftwatch_orphaned_workspaces',
  'Workspaces that the platform has no record of (untracked), or that run although it says they are stopped (stopped). Absent while the records are unknown.',
  TOTAL,
);
export const orphanedCpu = gauge('driftwatch_orphaned_cpu_cores', 'CPU that the live pods of orphans request.', TOTAL);
export const orphanedGpus = gauge('driftwatch_orphaned_gpus', 'GPUs that the live pods of orphans request.', TOTAL);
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

export const wasted = gauge(
  'driftwatch_wasted_resources',
  'What the findings of orphaned-workspace, overdue-workspace and orphaned-storage hold, with their routing labels as `label_NAME`. The resource is cpu in cores, gpu, or memory or storage in bytes. Past maxSeries namespaces, the smaller are added up as "(others)". Absent at 0.',
  [...PLATFORM, 'workspace_namespace', 'check', 'resource'],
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

export const postStartFailures = counter(
  'driftwatch_post_start_failures_total',
  'Failed postStart hooks, once per pod and container, as timeout, killed, failed or unknown. Those from before driftwatch started are not counted.',
  TOTAL,
);

export const backupFailures = counter(
  'driftwatch_backup_failures_total',
  'Gitpod workspaces that stopped without a backup, as failed or node-lost. Those from before driftwatch started are not counted.',
  TOTAL,
);

export const omittedSeries = gauge(
  'driftwatch_workspace_series_omitted',
  'Findings that have no series because workspaces.maxSeries was reached. driftwatch_findings still counts them.',
  ['workspace_cluster', 'check'],
);
