/** The collapsed rows of the Sentinel dashboard. */
import type { Metric } from '../../metrics/declare.ts';
import * as metrics from '../metrics.ts';
import { SHARD } from '../metrics.ts';
import { type Filter, type Source, TIME, type Vector } from '../../bundle/promql.ts';
import { chosen, graph, line, type Panel, type Rows, type Unit } from '../../bundle/dashboards/board.ts';
import { containerPanels } from '../../bundle/dashboards/containers.ts';
import { eventsOf, few, merged, standouts } from '../../bundle/dashboards/queries.ts';

export const SERVER = [...SHARD, 'redis_server'] as const;
export const SENTINEL = ['redis_group', 'sentinel'] as const;

export function sentinelDetails(from: Source, filter: Filter<string>, containers: Filter<'container'>): Rows {
  const read = (metric: Metric, by: readonly string[]): Vector<string> => from.select(metric, filter).max(...by);
  /** A series has a line of its own above `floor`. */
  const gauge = (title: string, metric: Metric, unit: Unit, by: readonly string[], floor = 0): Panel =>
    graph(title, metric.help, unit, ...standouts(read(metric, by), 'max', floor));
  const events = (title: string, metric: Metric, by: readonly string[]): Panel =>
    graph(title, metric.help, 'count', ...standouts(eventsOf(from.select(metric, filter)).max(...by), 'sum'));
  function againstLimit(title: string, used: Metric, limit: Metric, unit: Unit): Panel {
    const highest = few(read(used, SERVER));
    const isNear = read(limit, SERVER).and(highest).is('<', read(used, SERVER).times(2));
    return graph(
      title,
      `${used.help} Its limit is drawn once half of that is used.`,
      unit,
      highest,
      line(isNear, SERVER, 'limit:'),
    );
  }
  const usable = from.select(metrics.usableSentinels, filter).aggregate('min', SHARD);
  const known = read(metrics.knownSentinels, SHARD);

  return {
    Events: [
      [
        events('Aborted failovers', metrics.failoverAborts, [...SHARD, 'reason']),
        events('Restarts of a master', metrics.masterRestarts, SHARD),
        gauge('Length of the last failover', metrics.lastFailoverDuration, 's', SHARD),
      ],
      [
        events('Servers marked as down', metrics.sdowns, SERVER),
        events('Masters marked as down by a quorum', metrics.odowns, SHARD),
        events('Sentinels marked as down', metrics.peerSdowns, SENTINEL),
      ],
    ],
    Servers: [
      [
        graph(
          'Replicas by kind',
          metrics.replicas.help,
          'count',
          merged(read(metrics.replicas, [...SHARD, 'kind'])).sum('kind'),
        ),
        gauge('Replicas that never synced', metrics.unsyncedReplicas, 'count', SHARD),
        gauge('Link to the master down', metrics.masterLinkDown, 's', SERVER),
      ],
      [
        gauge('Time since the last good ping', metrics.lastOkPingReply, 's', SERVER, 2),
        gauge('Pending commands', metrics.pendingCommands, 'count', SERVER, 5),
        events('Writes refused by replicas', metrics.readOnlyErrors, SERVER),
      ],
      [
        againstLimit('Memory of the servers', metrics.usedMemory, metrics.maxMemory, 'bytes'),
        againstLimit('Clients of the servers', metrics.serverClients, metrics.maxClients, 'count'),
      ],
      [
        graph(
          'Time since the last save',
          metrics.lastSave.help,
          's',
          few(read(metrics.lastSave, SERVER).times(-1).plus(TIME)),
        ),
        gauge('Failed saves', metrics.saveFailed, 'count', SERVER),
      ],
    ],
    Sentinels: [
      [
        graph(
          'Quorum',
          'A failover needs the usable sentinels to reach the quorum, and to be most of the known ones.',
          'count',
          line(merged(usable).aggregate('min'), [], 'fewest usable'),
          line(merged(known).max(), [], 'most known'),
          line(merged(read(metrics.quorum, SHARD)).max(), [], 'highest quorum'),
          line(few(usable.is('<', known), 'bottomk'), SHARD, 'usable:'),
        ),
        gauge('TILT', metrics.tilt, 'count', SENTINEL),
        graph('Clients', metrics.connectedClients.help, 'count', few(read(metrics.connectedClients, SENTINEL))),
      ],
    ],
    'Sentinel pods': [containerPanels("the sentinels' containers", { ...containers, namespace: chosen('namespace') })],
  };
}
