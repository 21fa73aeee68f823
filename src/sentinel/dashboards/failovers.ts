/** The panels on failovers, which several dashboards show. */
import * as metrics from '../metrics.ts';
import { SHARD } from '../metrics.ts';
import type { Filter, Source, Vector } from '../../bundle/promql.ts';
import { graph, legendOf, type Panel, type Query } from '../../bundle/dashboards/board.ts';
import { called, standouts } from '../../bundle/dashboards/queries.ts';
import { faultCount, faultTable } from '../../bundle/dashboards/verdicts.ts';

type Shard = (typeof SHARD)[number];

const STEP_MS = 30_000;

export function unreachableGroups(from: Source, groups: Filter<'redis_group'> = {}): Vector<'redis_group'> {
  return from.select(metrics.reachableSentinels, groups).max('redis_group').is('==', 0);
}

/** When the latest failover of each shard was first seen, in milliseconds. */
function latestFailovers(from: Source, shards: Filter<Shard>): Vector<Shard | 'from' | 'to'> {
  const seenAt = from
    .select(metrics.lastFailoverTimestamp, shards)
    .max(...SHARD, 'instance')
    .times(1000);
  const failovers = from.select(metrics.lastFailoverInfo, shards).each('*', seenAt.on(...SHARD, 'instance'));
  return failovers.aggregate('min', [...SHARD, 'from', 'to']);
}

/** `groups` narrows it to those that it has series for. */
export function failoverAnnotation(
  from: Source,
  shards: Filter<Shard> = {},
  groups?: Vector<'redis_group'>,
): Query & { name: string } {
  const all = latestFailovers(from, shards);
  const legend = `${legendOf(SHARD)} from {{from}} to {{to}}`;
  return { name: 'Failover', vector: groups ? all.and(groups.on('redis_group')) : all, legend };
}

export function failoverCount(from: Source, shards: Filter<Shard>, link?: string): Panel {
  // Sentinel's epoch counts across restarts of driftwatch. The timestamp covers what came after the last step.
  const epoch = from.select(metrics.configEpoch, shards).max(...SHARD);
  const rises = epoch.times(-1).over('resets', '$__range', undefined, STEP_MS);
  const seenAt = from.select(metrics.lastFailoverTimestamp, shards);
  const last = seenAt.over('last_over_time', '$__range');
  const recent = last.unless(last.is('==', seenAt.offset('$__range'))).max(...SHARD);
  return faultCount(from, {
    title: 'Failovers in this range',
    description: 'Planned ones count too. Two of one shard within 30 seconds may count as one.',
    faults: rises.is('>', 0).or(recent.is('> bool', 0)),
    unknown: unreachableGroups(from, shards),
    severity: 'warning',
    link,
  });
}

export function failoverTable(from: Source, shards: Filter<Shard>): Panel {
  const latest = latestFailovers(from, shards);
  const vector = latest.or(latest.over('max_over_time', '$__range', undefined, STEP_MS));
  return faultTable(
    from,
    {
      title: 'Recent failovers',
      description: 'The last failover of each shard, and the earlier ones of this range, if driftwatch saw them.',
      columns: [
        { label: 'shard', title: 'Shard' },
        { label: 'Value', title: 'When' },
        { label: 'from', title: 'From' },
        { label: 'to', title: 'To' },
        { label: 'redis_group', title: 'Group' },
      ],
      values: [{ vector, title: 'When', unit: 'dateTimeFromNow' }],
      order: [{ field: 'Value', desc: true }],
      height: 6,
    },
    unreachableGroups(from, shards),
  );
}

export function failoverGraph(from: Source, shards: Filter<Shard> = {}): Panel {
  // The counter says whether there was one, and the epoch how many: `increase` would extrapolate.
  const counted = from.select(metrics.failovers, shards).over('increase', '$__rate_interval').is('> bool', 0);
  const changes = called('changes', from.select(metrics.configEpoch, shards), '[$__rate_interval]');
  const failovers = changes
    .times(counted)
    .or(counted)
    .max(...SHARD);
  return graph('Failovers', 'Above 0 around each failover.', 'count', ...standouts(failovers, 'sum'));
}
