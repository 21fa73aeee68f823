import { findingSince } from '../../metrics/exporter.ts';
import { SENTINEL_CHECKS } from '../checks/index.ts';
import * as metrics from '../metrics.ts';
import { SHARD } from '../metrics.ts';
import { type Filter, like, type Source, TIME, type Vector } from '../../bundle/promql.ts';
import { type Board, choice, chosen, graph, line, type Panel, timeline } from '../../bundle/dashboards/board.ts';
import { containerMemory, kubelet } from '../../bundle/dashboards/containers.ts';
import { failoverAnnotation, failoverCount, failoverGraph, failoverTable, unreachableGroups } from './failovers.ts';
import { findingCount, findingsGraph, found, selected, unchecked } from '../../bundle/dashboards/findings.ts';
import { alertRows, findingRows, problemTable } from '../../bundle/dashboards/problems.ts';
import { few, inRange, merged, notableOf, standouts, union } from '../../bundle/dashboards/queries.ts';
import { SENTINEL, sentinelDetails, SERVER } from './details.ts';
import { faultCount } from '../../bundle/dashboards/verdicts.ts';

type Shards = Filter<(typeof SHARD)[number]>;

/** As long as the alerts on events fire by default. */
const RECENT_MS = 600_000;

const filter = { redis_group: chosen('redis_group'), shard: chosen('shard') };
const selection = { checks: SENTINEL_CHECKS, filter: { ...filter, target: filter.redis_group } };

export const SHARD_FINDINGS = {
  title: 'Shard findings',
  description: 'Redis shards that do not work or could not fail over, and replicas that are of no use.',
};

function serversDown(from: Source, shards: Shards, role?: 'slave'): Vector<(typeof SERVER)[number]> {
  const servers = from.select(metrics.serverInfo, { ...shards, role });
  const down = from.select(metrics.serverState, { ...shards, state: like('down|refusing') });
  return down.and(servers.on(...SERVER, 'instance')).max(...SERVER);
}

/** Rows for the problem table: what Sentinel's alerts say that is no finding. */
export function sentinelRows(from: Source, shards: Shards = {}): Vector<string>[] {
  const unreachable = unreachableGroups(from, shards);
  const lockedOut = from.select(metrics.failedLogins, shards).is('>', 0).on('redis_group');
  const seenAt = from.select(metrics.lastFailoverTimestamp, shards).max(...SHARD);
  const recently = TIME.minus(RECENT_MS / 1000);
  const aborts = from.select(metrics.failoverAborts, shards).over('increase', RECENT_MS).is('>', 0);
  const subscribed = from.select(metrics.subscribed, shards).and(from.select(metrics.sentinelUp, shards).is('==', 1));
  const [group, shard] = [{ culprit: 'redis_group' }, { culprit: 'shard', place: 'redis_group' }];
  return [
    alertRows('SentinelGroupUnreachable', unreachable.unless(lockedOut), group),
    alertRows('DriftwatchLoginFailed', unreachable.and(lockedOut), group),
    alertRows('SentinelFailover', seenAt.is('>', recently), { ...shard, isTime: true }),
    alertRows('SentinelFailoverAborted', aborts, shard),
    alertRows('SentinelReplicaDown', serversDown(from, shards, 'slave'), { ...shard, place: 'redis_server' }),
    alertRows('SentinelEventsUnheard', subscribed.max(...SENTINEL).is('==', 0), { ...shard, culprit: 'sentinel' }),
  ];
}

function counts(from: Source): Panel[] {
  const unknown = unreachableGroups(from, filter);
  return [
    findingCount(from, SHARD_FINDINGS, selection),
    failoverCount(from, filter),
    faultCount(from, {
      title: 'Replicas down',
      description: 'Replicas that most sentinels mark as down. Sentinel keeps the old address of a replaced pod too.',
      faults: serversDown(from, filter, 'slave'),
      unknown,
      severity: 'info',
    }),
    faultCount(from, {
      title: 'Sentinels down',
      description: 'Sentinels that answer no driftwatch instance.',
      faults: from
        .select(metrics.sentinelUp, filter)
        .max(...SENTINEL)
        .is('== bool', 0),
      unknown,
      severity: 'warning',
    }),
  ];
}

function timelines(from: Source): Panel[] {
  const epoch = from.select(metrics.configEpoch, filter);
  const changed = union([
    inRange('max', epoch).is('>', inRange('min', epoch)),
    inRange('max', from.select(metrics.serverState, { ...filter, state: 'down' })),
    inRange('max', selected(from, findingSince, selection)),
  ]);
  const shown = notableOf<string>(epoch.max(...SHARD), changed.max(...SHARD)).on(...SHARD);
  const inRole = (role: string): Vector<string> => from.select(metrics.serverInfo, { ...filter, role }).max(...SERVER);
  const roles = union([serversDown(from, filter).times(0), inRole('master').times(2), inRole('slave')]);
  const critical = selected(from, findingSince, selection, { severity: 'critical' }).aggregate('group', SHARD);
  const gaps = unchecked(from, selection).relabel('redis_group', 'target').relabel('shard', 'check_scope');
  const well = inRole('master')
    .max(...SHARD)
    .unless(gaps.on(...SHARD));
  const risk = critical.times(2).or(found(from, selection).aggregate('group', SHARD)).or(well.times(0));
  const which = 'Of ten or more shards, it shows those that failed over or had trouble in this range, or else any ten.';
  return [
    timeline(
      { title: 'Roles', description: `The role that most sentinels give each server. ${which}` },
      line(roles.and(shown), SERVER),
      ['Down', 'red'],
      ['Replica', 'blue'],
      ['Master', 'green'],
    ),
    timeline(
      { title: 'Shards over time', description: `A gap is a time when the shard could not be checked. ${which}` },
      line(risk.carrying<string>(SHARD).and(shown), SHARD),
      ['Well', 'green'],
      ['Warning', 'orange'],
      ['Critical', 'red'],
    ),
  ];
}

function replicas(from: Source): Panel[] {
  const promotable = from.select(metrics.promotableReplicas, filter).max(...SHARD);
  const fewer = promotable.is('==', 0).or(promotable.each('<', promotable.max('redis_group').on('redis_group')));
  const lagSeconds = from.select(metrics.replicaLagTime, filter).max(...SERVER);
  const lagBytes = from.select(metrics.replicaLagBytes, filter).max(...SERVER);
  return [
    graph(
      'Promotable replicas',
      'A shard has a line of its own while it has none, or fewer than others of its group.',
      'count',
      line(merged(promotable).aggregate('min'), [], 'lowest'),
      few(fewer, 'bottomk'),
    ),
    graph(
      'Replica lag in seconds',
      'A replica has a line of its own above 5 seconds.',
      's',
      ...standouts(lagSeconds, 'max', 5),
    ),
    graph(
      'Replica lag in bytes',
      'A replica has a line of its own above 1 MiB.',
      'bytes',
      ...standouts(lagBytes, 'max', 2 ** 20),
    ),
  ];
}

export function sentinelBoard(from: Source): Board {
  const heading = {
    title: 'Shards and sentinels in trouble',
    description: 'The worst come first, and then the newest.',
  };
  const rows = [findingRows(from, selection), ...sentinelRows(from, filter)];
  const containers = { container: chosen('sentinel_container') };

  return {
    title: 'Sentinel',
    description: 'Redis shards as their sentinels see them. Where the sentinels differ, a graph shows the worst value.',
    variables: [
      choice('Group', from.select(metrics.reachableSentinels), 'redis_group'),
      choice('Shard', from.select(metrics.serverInfo, { redis_group: filter.redis_group }), 'shard'),
      { name: 'sentinel_container', label: 'Sentinel container', pattern: '.*sentinel.*' },
      choice('Sentinel namespace', kubelet.select(containerMemory, containers), 'namespace'),
    ],
    annotations: [failoverAnnotation(from, filter)],
    counts: counts(from),
    rows: {
      'What is wrong now': [
        [{ ...problemTable(from, heading, rows, unchecked(from, selection)), height: 7 }],
        [failoverTable(from, filter)],
      ],
      'Over time': [timelines(from), [findingsGraph(from, selection), failoverGraph(from, filter)], replicas(from)],
    },
    details: sentinelDetails(from, filter, containers),
  };
}
