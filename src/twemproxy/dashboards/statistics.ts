/** The rows of the twemproxy dashboard that come from the proxies' own statistics. */
import * as metrics from '../metrics.ts';
import type { Filter, Source, Vector } from '../../bundle/promql.ts';
import { graph, line, type Panel, type Query } from '../../bundle/dashboards/board.ts';
import { few, standouts } from '../../bundle/dashboards/queries.ts';

export const POOL = ['proxy', 'pool'] as const;
type Pool = (typeof POOL)[number];
type Statistic = metrics.PoolMetric | metrics.ServerMetric;
type PerPod = Vector<Pool | 'server' | 'proxy_pod' | 'track'>;

const { POOL_STATS: pool, SERVER_STATS: server } = metrics;

export function statistics(from: Source, filter: Filter<Pool>): Record<'traffic' | 'errors' | 'tracks', Panel[][]> {
  /** Once for each pod and server, however many driftwatch instances read it. */
  const read = (metric: Statistic): PerPod => {
    const series = from.select<Pool | 'server', 'proxy_pod' | 'track'>(metric, filter);
    const values = metric.type === 'counter' ? series.over('rate', '$__rate_interval') : series;
    return values.max(...metric.labels, ...metric.optionalLabels);
  };
  const perPool = (metric: Statistic, name = ''): Query => line(few(read(metric).sum(...POOL)), POOL, name);
  const perTrack = (metric: Statistic): Vector<'proxy' | 'track'> => read(metric).sum('proxy', 'track');
  const podAverage = (metric: Statistic): Vector<'proxy' | 'track'> =>
    read(metric).sum('proxy', 'track', 'proxy_pod').aggregate('avg', ['proxy', 'track']);
  const shards = from.select(metrics.serverInfo, filter).max(...POOL, 'server', 'shard');
  /** By the Redis shard behind each server, or by the server's name where that is not known. */
  const perShard = (series: PerPod): Vector<Pool | 'shard'> => {
    const servers = series.sum(...POOL, 'server');
    const unplaced = servers.unless(shards.on(...servers.labels)).relabel('shard', 'server');
    return shards
      .each('*', servers.on(...servers.labels))
      .or(unplaced)
      .sum(...POOL, 'shard');
  };
  const serverFailures = read(server.server_err).plus(read(server.server_timedout)).plus(read(server.server_eof));

  return {
    traffic: [
      [
        graph(
          'Requests',
          'Requests sent to the servers, and their responses.',
          'reqps',
          perPool(server.requests, 'requests:'),
          perPool(server.responses, 'responses:'),
        ),
        graph(
          'Requests by shard',
          'The logical shards, added up by the Redis shard behind them, for the ten busiest.',
          'reqps',
          few(perShard(read(server.requests))),
        ),
        graph(
          'Bytes',
          'The size of the requests and responses.',
          'Bps',
          perPool(server.request_bytes, 'requests:'),
          perPool(server.response_bytes, 'responses:'),
        ),
      ],
      [
        graph(
          'Connections',
          'Open connections from clients and to servers.',
          'count',
          perPool(pool.client_connections, 'clients:'),
          perPool(server.server_connections, 'servers:'),
        ),
        graph(
          'Queues',
          'Requests that wait to be sent, or for a response.',
          'count',
          perPool(server.in_queue, 'to send:'),
          perPool(server.out_queue, 'sent:'),
        ),
      ],
    ],
    errors: [
      [
        graph(
          'Failed requests',
          `${pool.forward_error.help} An error from Redis, such as READONLY, is not one.`,
          'reqps',
          perPool(pool.forward_error),
        ),
        graph(
          'Failed requests by pod',
          'Only pods with failures have a line.',
          'reqps',
          ...standouts(read(pool.forward_error).sum('proxy', 'proxy_pod'), 'sum'),
        ),
        graph(
          'Server failures by shard',
          'Errors, timeouts and closed connections. Only shards with failures have a line.',
          'ops',
          ...standouts(perShard(serverFailures), 'sum'),
        ),
      ],
      [
        graph(
          'Server connections lost',
          'By cause, with the ejections that followed.',
          'ops',
          perPool(server.server_err, 'errors:'),
          perPool(server.server_timedout, 'timeouts:'),
          perPool(server.server_eof, 'closed:'),
          perPool(pool.server_ejects, 'ejections:'),
        ),
        graph(
          'Client connections ended',
          'Closed by the client, or by an error.',
          'ops',
          perPool(pool.client_err, 'errors:'),
          perPool(pool.client_eof, 'closed:'),
        ),
      ],
    ],
    tracks: [
      [
        graph('Requests per pod', "The average of each track's pods.", 'reqps', podAverage(server.requests)),
        graph(
          'Share of requests that fail',
          'Failed requests per request sent, in each track.',
          'percentunit',
          perTrack(pool.forward_error).dividedBy(perTrack(server.requests).is('>', 0)),
        ),
        graph('Timeouts per pod', "The average of each track's pods.", 'ops', podAverage(server.server_timedout)),
      ],
    ],
  };
}
