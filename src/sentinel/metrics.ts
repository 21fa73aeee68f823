import { type Metric, metricList } from '../metrics/declare.ts';

const { gauge, counter, declared } = metricList();
export const sentinelMetrics = declared;

/** The suffixes of Sentinel's `-failover-abort-` channels. Only Valkey has the last. */
export const ABORT_REASONS = ['no-good-slave', 'not-elected', 'slave-timeout', 'master-timeout'] as const;
export const REPLICA_KINDS = ['writable', 'read-only', 'down', 'unannounced', 'unknown'] as const;

const GROUP = ['redis_group'] as const;
export const SHARD = ['redis_group', 'shard'] as const;
export const SHARD_VIEW = ['redis_group', 'sentinel', 'shard'] as const;
const SENTINEL = ['redis_group', 'sentinel'] as const;
export const SERVER_VIEW = [...SHARD_VIEW, 'redis_server', 'role'] as const;

function gaugeWith<L extends string>(labels: readonly L[]): (name: string, help: string) => Metric<L, never> {
  return (name, help) => gauge(`driftwatch_sentinel_${name}`, help, labels);
}

const ofShard = gaugeWith(SHARD);
const ofServer = gaugeWith([...SHARD, 'redis_server'] as const);
const ofSentinel = gaugeWith(SENTINEL);
const ofShardView = gaugeWith(SHARD_VIEW);
const ofServerView = gaugeWith(SERVER_VIEW);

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
export const masterRestarts = counter(
  'driftwatch_sentinel_master_restarts_total',
  'Times that the master came back as a new process, with no failover.',
  SHARD,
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
  'Times that the sentinel learned that a quorum marks the master as down.',
  SHARD_VIEW,
);
export const peerSdowns = counter(
  'driftwatch_sentinel_peer_sdown_total',
  'Times that the sentinel marked another sentinel of the shard as down.',
  SHARD_VIEW,
);
export const peerSdownsCleared = counter(
  'driftwatch_sentinel_peer_sdown_cleared_total',
  'Times that the sentinel found another sentinel of the shard back after an outage.',
  SHARD_VIEW,
);

// The latest failover that this process saw. These too outlive an outage of the sentinels.
export const lastFailoverInfo = gauge(
  'driftwatch_sentinel_last_failover_info',
  'Always 1, with the old and the new master of the latest failover seen.',
  [...SHARD, 'from', 'to'],
);
export const lastFailoverTimestamp = ofShard(
  'last_failover_timestamp_seconds',
  'When the latest failover was seen, in seconds since the epoch.',
);
export const lastFailoverDuration = ofShard(
  'last_failover_duration_seconds',
  'Time from the master being found down, or a manual failover being begun, to the promotion. Absent if the start was not seen.',
);
export const lastFailoverPlanned = ofShard(
  'last_failover_planned',
  'Whether the latest failover was planned: asked for while the master was well, or after its pod was deleted.',
);

// The group's view: what most reachable sentinels say.
export const reachableSentinels = gauge(
  'driftwatch_sentinel_reachable_sentinels',
  'Sentinels of the group that answer. At 0, nothing is known of its shards.',
  GROUP,
);
export const failedLogins = gauge(
  'driftwatch_sentinel_login_failed_sentinels',
  'Sentinels of the group that driftwatch cannot log in to, because of its password, rights or certificates. They may be up.',
  GROUP,
);
export const configEpoch = ofShard(
  'config_epoch',
  'The highest configuration epoch of the shard. It rises at each failover, so it shows one that happened during a restart of the exporter. Absent until most sentinels have answered.',
);
export const unplannedEpoch = ofShard(
  'unplanned_config_epoch',
  'The same, but it stays as it is at a failover that is known to be planned.',
);
export const failoverInProgress = ofShard(
  'failover_in_progress',
  'Whether any sentinel is running a failover of the shard.',
);
export const serverInfo = gauge(
  'driftwatch_sentinel_server_info',
  'Always 1, for each server of the shard, with the role that most sentinels give it.',
  [...SHARD, 'redis_server', 'role'],
);
export const serverState = gauge(
  'driftwatch_sentinel_server_state_info',
  'Always 1, for each server of the shard, with its state: up, down, refusing (it runs, and answers Sentinel with errors), wrong-role (it reports the other role), or a reason of replica-degraded.',
  [...SHARD, 'redis_server', 'state'],
);
export const replicaLagBytes = gauge(
  'driftwatch_sentinel_replica_lag_bytes',
  'What the master has written and the replica has not confirmed. Absent while either is down, and until the replica has synced.',
  [...SHARD, 'redis_server'],
);
export const replicaLagTime = gauge(
  'driftwatch_sentinel_replica_lag_seconds',
  'Time since the replica last confirmed what it has, or since it lost its link. Absent while it or the master is down, and until it has synced.',
  [...SHARD, 'redis_server'],
);

// What a live server says of itself, from the copy of its INFO that Sentinel keeps.
export const usedMemory = ofServer('server_memory_used_bytes', 'Memory of the server that counts towards maxmemory.');
export const maxMemory = ofServer(
  'server_memory_max_bytes',
  'The setting maxmemory of the server. Absent if it has none.',
);
export const serverClients = ofServer('server_clients', 'Connections of the server, with those of its replicas.');
export const maxClients = ofServer('server_clients_max', 'The setting maxclients of the server.');
export const lastSave = ofServer(
  'server_last_save_timestamp_seconds',
  'When the server last saved a snapshot, or else started.',
);
export const saveFailed = ofServer(
  'server_save_failed',
  'Whether the last snapshot, or the last write to the append-only file, failed.',
);
export const readOnlyErrors = counter(
  'driftwatch_sentinel_server_readonly_errors_total',
  'Writes that the server has refused as a replica, since it started.',
  [...SHARD, 'redis_server'],
);

export const replicas = gauge(
  'driftwatch_sentinel_replicas',
  'Replicas by kind, each in one: writable, read-only, down, unannounced (hidden by replica-announced no) or unknown (no INFO yet). One that says it is a master is in none.',
  [...SHARD, 'kind'],
);
export const promotableReplicas = ofShard('promotable_replicas', 'Replicas that Sentinel would agree to promote now.');
export const unsyncedReplicas = ofShard(
  'unsynced_replicas',
  'Promotable replicas that have not synced with the master since they started. Promoting one can lose all data.',
);

// One sentinel.
export const sentinelUp = ofSentinel(
  'up',
  'Whether the sentinel answers. A name that stands for several sentinels has a series for each.',
);
export const sentinelInfo = gauge(
  'driftwatch_sentinel_info',
  'Always 1, with the version of Redis or Valkey that the sentinel runs.',
  [...SENTINEL, 'version'],
);
export const subscribed = ofSentinel(
  'subscribed',
  'Whether driftwatch is subscribed to the events of the sentinel. At 0, its aborts, odowns and lost peers are not counted.',
);
export const uptime = ofSentinel('uptime_seconds', 'How long the sentinel has run.');
export const connectedClients = ofSentinel('connected_clients', 'Client connections of the sentinel.');
export const monitoredShards = ofSentinel('monitored_shards', 'Shards that the sentinel monitors.');
export const tilt = ofSentinel('tilt', 'Whether the sentinel is in TILT mode, in which it watches but does not act.');
export const runningScripts = ofSentinel(
  'running_scripts',
  'Notification and reconfiguration scripts that the sentinel is running.',
);
export const queuedScripts = ofSentinel('queued_scripts', 'Scripts in the queue of the sentinel.');
export const simulatedFailures = ofSentinel(
  'simulate_failure_flags',
  'The flags set by SENTINEL SIMULATE-FAILURE; 0 outside a drill.',
);

// One sentinel's view of a shard.
export const quorum = ofShardView('quorum', 'Sentinels that must agree that the master is down.');
export const knownSentinels = ofShardView(
  'known_sentinels',
  'Sentinels that this one knows for the shard, itself and dead ones included. A failover needs the votes of most of them.',
);
export const usableSentinels = ofShardView(
  'usable_sentinels',
  'Known sentinels that this one does not mark as down, itself included.',
);
export const quorumReachable = ofShardView(
  'quorum_reachable',
  'Whether the usable sentinels make both the quorum and a majority, as SENTINEL CKQUORUM tells.',
);
export const knownReplicas = ofShardView(
  'known_replicas',
  'Replicas that the sentinel knows, dead and unannounced ones included.',
);
export const objectivelyDown = ofShardView(
  'objectively_down',
  'Whether the sentinel knows that a quorum marks the master as down (o_down).',
);
export const downAfter = ofShardView('down_after_seconds', 'The setting down-after-milliseconds of the shard.');
export const failoverTimeout = ofShardView('failover_timeout_seconds', 'The setting failover-timeout of the shard.');
export const parallelSyncs = ofShardView('parallel_syncs', 'The setting parallel-syncs of the shard.');

// One sentinel's view of a server. `role` is the role that this sentinel gives it.
export const lastOkPingReply = ofServerView(
  'last_ok_ping_reply_seconds',
  'Time since the server last gave the sentinel a valid reply to PING.',
);
export const roleReported = ofServerView(
  'role_reported_seconds',
  'Time since the role that the server reports last changed.',
);
export const pendingCommands = ofServerView(
  'link_pending_commands',
  'Commands that the sentinel has sent to the server and has no reply to.',
);
export const subjectivelyDown = ofServerView(
  'subjectively_down',
  'Whether the sentinel marks the server as down (s_down).',
);
export const disconnected = ofServerView('disconnected', 'Whether the sentinel lacks a connection to the server.');
export const reportsMaster = ofServerView(
  'reports_master',
  'Whether the server itself says that it is a master (1) or a replica (0). Absent while it is down or has sent no INFO.',
);
export const readOnly = ofServerView(
  'read_only',
  'Whether the server is a replica that refuses writes. Absent while it is down or has sent no INFO.',
);
export const masterLinkUp = ofServerView(
  'master_link_up',
  'Whether the link of the replica to its master is up. Absent while the replica is down or has sent no INFO.',
);
export const masterLinkDown = ofServerView(
  'master_link_down_seconds',
  'How long the link of the replica to its master has been down; 0 while it is up. Absent if it never was up, and while the replica is down or has sent no INFO.',
);
export const replicationOffset = ofServerView(
  'replication_offset_bytes',
  'The replication offset of the replica. Absent while it is down or has sent no INFO.',
);
export const replicaPriority = ofServerView(
  'replica_priority',
  'The replica-priority of the replica. The lowest is promoted first, and 0 never. Absent while it is down or has sent no INFO.',
);
