import { counter, gauge, type Metric } from '../../metrics/declare.ts';

/** The suffixes of Sentinel's `-failover-abort-` channels. Only Valkey has the last. */
export const ABORT_REASONS = ['no-good-slave', 'not-elected', 'slave-timeout', 'master-timeout'] as const;
export const REPLICA_KINDS = ['writable', 'read-only', 'down', 'unannounced', 'unknown'] as const;

const GROUP = ['redis_group'] as const;
const SHARD = ['redis_group', 'shard'] as const;
const SHARD_VIEW = ['redis_group', 'sentinel', 'shard'] as const;

// Counters. Each outlives an outage of the sentinels, and ends when its subject is known to be gone.
export const failovers = counter(
  'driftwatch_sentinel_failovers_total',
  'Failovers, manual ones included. Each counts once, however many sentinels report it.',
  SHARD,
);
export const failoverAborts = counter(
  'driftwatch_sentinel_failover_aborts_total',
  'Failovers that a sentinel began and gave up. The reason is no-good-slave, not-elected, slave-timeout or master-timeout.',
  [...SHARD, 'reason'],
);
export const sdowns = counter(
  'driftwatch_sentinel_sdown_total',
  'Times that the sentinel found the Redis server down, once per outage. Never counts a sentinel.',
  [...SHARD_VIEW, 'redis_server'],
);
export const sdownsCleared = counter(
  'driftwatch_sentinel_sdown_cleared_total',
  'Times that the sentinel found the Redis server back after an outage.',
  [...SHARD_VIEW, 'redis_server'],
);
export const odowns = counter(
  'driftwatch_sentinel_odown_total',
  'Times that the sentinel learned that a quorum holds the master to be down.',
  SHARD_VIEW,
);
export const peerSdowns = counter(
  'driftwatch_sentinel_peer_sdown_total',
  'Times that the sentinel lost sight of another sentinel of the shard.',
  SHARD_VIEW,
);
export const peerSdownsCleared = counter(
  'driftwatch_sentinel_peer_sdown_cleared_total',
  'Times that the sentinel regained sight of another sentinel of the shard.',
  SHARD_VIEW,
);

// The latest failover that this process saw. These too outlive an outage of the sentinels.
export const lastFailoverInfo = gauge(
  'driftwatch_sentinel_last_failover_info',
  'Always 1, with the old and the new master of the latest failover seen.',
  [...SHARD, 'from', 'to'],
);
export const lastFailoverTimestamp = gauge(
  'driftwatch_sentinel_last_failover_timestamp_seconds',
  'When the latest failover was seen, in seconds since the epoch.',
  SHARD,
);
export const lastFailoverDuration = gauge(
  'driftwatch_sentinel_last_failover_duration_seconds',
  'Time from the master being found down, or a manual failover being begun, to the promotion. Absent if the start was not seen.',
  SHARD,
);

// The group's view: what most reachable sentinels say.
export const reachableSentinels = gauge(
  'driftwatch_sentinel_reachable_sentinels',
  'Sentinels of the group that answer. At 0, nothing is known of its shards.',
  GROUP,
);
export const shardAtRisk = gauge(
  'driftwatch_sentinel_shard_at_risk',
  'Whether the shard is at risk for this reason: master-down, no-promotable-replica, no-quorum or sentinels-disagree. Absent while unknown.',
  [...SHARD, 'reason'],
);
export const configEpoch = gauge(
  'driftwatch_sentinel_config_epoch',
  'The highest configuration epoch of the shard. It rises at each failover, so it shows one that fell in a restart of the exporter. Absent until most sentinels have answered.',
  SHARD,
);
export const failoverInProgress = gauge(
  'driftwatch_sentinel_failover_in_progress',
  'Whether any sentinel is running a failover of the shard.',
  SHARD,
);
export const serverInfo = gauge(
  'driftwatch_sentinel_server_info',
  'Always 1, for each server of the shard, with the role that most sentinels give it.',
  [...SHARD, 'redis_server', 'role'],
);
export const replicas = gauge(
  'driftwatch_sentinel_replicas',
  'Replicas by kind, each in one: writable, read-only, down, unannounced (hidden by replica-announced no) or unknown (no INFO yet).',
  [...SHARD, 'kind'],
);
export const promotableReplicas = gauge(
  'driftwatch_sentinel_promotable_replicas',
  'Replicas that Sentinel would agree to promote now.',
  SHARD,
);
export const unsyncedReplicas = gauge(
  'driftwatch_sentinel_unsynced_replicas',
  'Promotable replicas that have not synced with the master since they started. Promoting one can lose all data.',
  SHARD,
);

export const groupMetrics: readonly Metric[] = [
  failovers,
  failoverAborts,
  sdowns,
  sdownsCleared,
  odowns,
  peerSdowns,
  peerSdownsCleared,
  lastFailoverInfo,
  lastFailoverTimestamp,
  lastFailoverDuration,
  reachableSentinels,
  shardAtRisk,
  configEpoch,
  failoverInProgress,
  serverInfo,
  replicas,
  promotableReplicas,
  unsyncedReplicas,
];
