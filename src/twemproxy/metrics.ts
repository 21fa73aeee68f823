import { type Metric, metricList } from '../metrics/declare.ts';

const { gauge, counter, declared } = metricList();
export const twemproxyMetrics = declared;

export const POD = ['proxy_pod', 'track'] as const;
export const POOL = ['proxy', 'pool'] as const;
export const BACKEND = [...POOL, 'shard', 'redis_server'] as const;
const SERVER = [...POOL, 'server'] as const;

export const proxyInfo = gauge(
  'driftwatch_twemproxy_info',
  'Always 1 for a configured proxy, with its Sentinel group and, in a cluster, its namespace and TwemproxyConfig.',
  ['proxy', 'redis_group'],
  ['proxy_namespace', 'twemproxy_config'],
);
export const podInfo = gauge(
  'driftwatch_twemproxy_pod_info',
  'Always 1 for a running pod that the selector finds. The track is main or canary.',
  ['proxy', 'proxy_namespace', ...POD],
);
export const discovered = gauge(
  'driftwatch_twemproxy_discovered',
  'Whether the pools to check are known (1) or not (0). With the probe, the pods must be known too.',
  ['proxy'],
);
export const poolJudged = gauge(
  'driftwatch_twemproxy_pool_judged',
  'Whether every backend of the pool could be checked (1), or some of its routing series are not exported (0).',
  POOL,
  POD,
);

export const backendInfo = gauge(
  'driftwatch_twemproxy_backend_info',
  'Always 1 for each Redis server that a pool points at. The shard is empty if Sentinel does not know the server.',
  [...BACKEND, 'intent', 'redis_group'],
  POD,
);
export const serverInfo = gauge(
  'driftwatch_twemproxy_server_info',
  "Always 1 for each entry of a pool's server list (a logical shard), with the Redis server behind it.",
  [...BACKEND, 'server'],
  POD,
);
export const slaveRwUsingMaster = gauge(
  'driftwatch_twemproxy_slave_rw_using_master',
  'Whether this backend of a slaves-rw pool is a live master (1) or not (0).',
  BACKEND,
  POD,
);
export const slaveRwUsingReadOnly = gauge(
  'driftwatch_twemproxy_slave_rw_using_read_only',
  'Whether this backend of a slaves-rw pool is a live replica that refuses writes (1) or not (0).',
  BACKEND,
  POD,
);
export const slaveRwUsingMasterSeconds = counter(
  'driftwatch_twemproxy_slave_rw_using_master_seconds_total',
  "Time for which a slaves-rw pool has pointed at the shard's master, in any of the proxy's pods.",
  [...POOL, 'shard'],
);

export const probeUp = gauge(
  'driftwatch_twemproxy_probe_up',
  'Whether the probe reached every server of the pool (1) or not (0). Only with the probe.',
  POOL,
  POD,
);

export const statsUp = gauge(
  'driftwatch_twemproxy_stats_up',
  'Whether the statistics could be read (1) or not (0). Only with a stats address or port.',
  ['proxy'],
  POD,
);
export const buildInfo = gauge(
  'driftwatch_twemproxy_build_info',
  'Always 1, with the version of twemproxy.',
  ['proxy', 'version'],
  POD,
);
export const startTime = gauge(
  'driftwatch_twemproxy_start_time_seconds',
  'When twemproxy started and read its file, in seconds since the epoch.',
  ['proxy'],
  POD,
);
export const connections = gauge(
  'driftwatch_twemproxy_connections',
  'Open connections of every kind: clients, servers and listeners.',
  ['proxy'],
  POD,
);
export const connectionsOpened = counter(
  'driftwatch_twemproxy_connections_opened_total',
  'Connections of every kind that have been opened.',
  ['proxy'],
  POD,
);

type PodLabel = (typeof POD)[number];
export type PoolMetric = Metric<(typeof POOL)[number], PodLabel>;
export type ServerMetric = Metric<(typeof SERVER)[number], PodLabel>;

function statistic<L extends string>(labels: readonly L[], name: string, help: string): Metric<L, PodLabel> {
  return (name.endsWith('_total') ? counter : gauge)(`driftwatch_twemproxy_${name}`, help, labels, POD);
}

/** By the field of twemproxy's statistics that gives the value. */
export const POOL_STATS = {
  client_connections: statistic(POOL, 'client_connections', 'Open client connections.'),
  client_eof: statistic(POOL, 'client_eofs_total', 'Connections that clients closed.'),
  client_err: statistic(POOL, 'client_errors_total', 'Client connections that ended in an error.'),
  server_ejects: statistic(POOL, 'server_ejections_total', 'Times that a server was ejected from the pool.'),
  forward_error: statistic(POOL, 'forward_errors_total', 'Requests that twemproxy answered with an error of its own.'),
  fragments: statistic(POOL, 'fragments_total', 'Requests made by splitting commands with several keys.'),
};

/** By the field of twemproxy's statistics that gives the value. */
export const SERVER_STATS = {
  server_connections: statistic(SERVER, 'server_connections', 'Open connections to the server.'),
  server_eof: statistic(SERVER, 'server_eofs_total', 'Connections that the server closed.'),
  server_err: statistic(SERVER, 'server_errors_total', 'Connections to the server that ended in an error.'),
  server_timedout: statistic(SERVER, 'server_timeouts_total', 'Connections to the server that timed out.'),
  requests: statistic(SERVER, 'server_requests_total', 'Requests sent to the server.'),
  request_bytes: statistic(SERVER, 'server_request_bytes_total', 'Size of the requests sent to the server.'),
  responses: statistic(SERVER, 'server_responses_total', 'Responses from the server, error replies included.'),
  response_bytes: statistic(SERVER, 'server_response_bytes_total', 'Size of the responses from the server.'),
  in_queue: statistic(SERVER, 'server_in_queue_requests', 'Requests that wait to be sent to the server.'),
  in_queue_bytes: statistic(
    SERVER,
    'server_in_queue_bytes',
    'Size of the requests that wait to be sent to the server.',
  ),
  out_queue: statistic(SERVER, 'server_out_queue_requests', "Requests that wait for the server's response."),
  out_queue_bytes: statistic(
    SERVER,
    'server_out_queue_bytes',
    "Size of the requests that wait for the server's response.",
  ),
  server_ejected_at: statistic(
    SERVER,
    'server_last_ejection_timestamp_seconds',
    'When the server was last ejected, in seconds since the epoch; 0 for never.',
  ),
};
