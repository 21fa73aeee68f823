/**
 * Alerts on what happened to a shard within a window. Each resolves when the event leaves it. PromQL reads a selector
 * each time that it stands, so those with a series for every shard are used sparingly.
 */
import { acceptedFindingInfo, findingSince } from '../../metrics/exporter.ts';
import { THE_SHARD } from '../checks/check.ts';
import * as metrics from '../metrics.ts';
import { foreign, type Match, type Vector } from '../../bundle/promql.ts';
import { type Alert, type AlertContext, held } from '../../bundle/alerts/alert.ts';
import { groupHold } from './hold.ts';

const { SHARD } = metrics;
type Shard = (typeof SHARD)[number];

const PAGE = [...SHARD, 'from', 'to'] as const;

/** The value of a page whose failover was planned. That of any other is 1. */
const PLANNED = 2;
/** How long the last epoch before the window is looked for in the scrapes themselves. */
const JUST_BEFORE_MS = 5 * 60_000;
/** How many times within `forgetAfter` an epoch that stays the same is recorded. */
const CHECKPOINTS = 24;

/** The last epoch before the window, however long an outage came between. A day of scrapes is millions of samples. */
function epochBeforeOutage({ remember, window, forgetAfter }: AlertContext): Vector<Shard> {
  const period = Math.ceil(forgetAfter / CHECKPOINTS);
  const checkpoints = remember('epoch_checkpoint', (earlier, from) => {
    const current = from.select(metrics.configEpoch).max(...SHARD);
    return current.unless(current.is('==', earlier.over('last_over_time', period).max(...SHARD)));
  });
  return checkpoints.over('last_over_time', forgetAfter + period, window).max(...SHARD);
}

/** The epoch is kept by Sentinel, so it tells of a failover that no running exporter saw. */
function failedOver(context: AlertContext, counted: Vector<Shard>): Vector<Shard> {
  const { from, window, forgetAfter } = context;
  const epoch = from.select(metrics.configEpoch);
  const now = epoch.over('last_over_time', window).max(...SHARD);
  const beforeWindow = epoch.over('last_over_time', Math.min(JUST_BEFORE_MS, forgetAfter), window).max(...SHARD);
  const whenFirstSeen = epoch.over('min_over_time', window).aggregate('min', SHARD);
  const risen = now.is('>', beforeWindow.or(epochBeforeOutage(context)).or(whenFirstSeen));
  // The counter is for an epoch that was set back. An instance that was cut off counts late, which is no news.
  // An operator's promotion leaves the epoch as it was, and changes the master.
  const masters = from.select(metrics.serverInfo, { role: 'master' });
  const moved = masters.unless(masters.over('present_over_time', JUST_BEFORE_MS, window).on(...SHARD, 'redis_server'));
  return risen.or(counted.unless(now.is('==', beforeWindow).unless(moved.on(...SHARD))));
}

function currentMaster({ from, window }: AlertContext): Match<Shard | 'to'> {
  const masters = from.select(metrics.serverInfo, { role: 'master' }).relabel('to', 'redis_server');
  // Only an instance that has seen the highest epoch knows the new master.
  const epoch = from.select(metrics.configEpoch);
  const highest = epoch.over('last_over_time', window).max(...SHARD);
  const upToDate = epoch.each('==', highest.on(...SHARD));
  return masters.and(upToDate.on(...SHARD, 'instance')).on(...SHARD, 'to');
}

/** The groups that have been read within the window. */
function groupsRead({ from, window }: AlertContext): Vector<'redis_group'> {
  return from.select(metrics.reachableSentinels).over('present_over_time', window).max('redis_group');
}

function failover(context: AlertContext): Vector<string> {
  const { from, firing, window } = context;
  const counted = from.select(metrics.failovers).over('increase', window).is('>', 0);
  const time = from.select(metrics.lastFailoverTimestamp);
  const isOld = time.is('==', time.over('last_over_time', JUST_BEFORE_MS, window)).on(...SHARD, 'instance');
  const witnessed = from.select(metrics.lastFailoverInfo).unless(isOld);
  const pages = firing(PAGE);
  const ages = pages.over('count_over_time', window);
  // A failover that begins where a page ended is a new one, even if it leads back to a server that a page names.
  const ended = ages.max(...SHARD, 'to').relabel('from', 'to');
  const onward = witnessed.and(ended.on(...SHARD, 'from'));
  // After A to B, B to A and A to B, the first page stands for the third, so the second must not remain the newest.
  const namingMaster = ages.or(onward.times(0).on(...PAGE)).and(currentMaster(context));
  const outdated = ages.each('<', namingMaster.aggregate('min', SHARD).on(...SHARD));
  // The first name that a failover gets is the one that it keeps, whichever instance reports later.
  const names = pages
    .unless(outdated.on(...PAGE))
    .or(onward.on(...PAGE))
    .or(witnessed.on(...SHARD, 'to'))
    .or(currentMaster(context))
    .or(from.select(metrics.configEpoch).on(...SHARD));
  const happened = failedOver(context, counted.max(...SHARD));
  const known = from
    .select(metrics.configEpoch)
    .over('present_over_time', window)
    .max(...SHARD);
  const shards = known.or(time.over('present_over_time', window).max(...SHARD));
  // The value tells the description whether it was planned, since the alert's labels must not change.
  const planned = from.select(metrics.lastFailoverPlanned).is('==', 1).unless(isOld);
  const weights = planned
    .max(...SHARD)
    .times(PLANNED)
    .or(shards);
  const fault = names
    .aggregate('group', PAGE)
    .and(happened.on(...SHARD))
    .each('*', weights.on(...SHARD));
  return held(context, fault, { ...groupHold(from), candidates: groupsRead(context) });
}

export function shardFlapping(context: AlertContext): Vector<string> {
  const { from, window, threshold } = context;
  // The epoch counts across restarts and rollouts, which no instance's counter does. Its fall is no failover.
  // Of instances that differ, the lowest has heard that a failover was planned.
  const unplanned = from.select(metrics.unplannedEpoch).aggregate('min', SHARD);
  const step = Math.min(Math.ceil(window / 20_000), 30) * 1000;
  // Not changes(), which on VictoriaMetrics also counts the first sample of a new series.
  const rises = unplanned.times(-1).over('resets', window, undefined, step).is('>=', threshold);
  // The lowest also rises each time that such an instance goes.
  const epoch = from.select(metrics.configEpoch);
  const growth = epoch.max(...SHARD).minus(epoch.over('min_over_time', 2 * window).aggregate('min', SHARD));
  // An operator's promotions raise no epoch, so only the finding knows of them.
  const found = from
    .select(foreign(findingSince.name, [...SHARD, 'reason']), { reason: 'flapping' })
    .aggregate('group', SHARD);
  const counted = from
    .select(metrics.failovers)
    .over('increase', window)
    .max(...SHARD)
    .is('>=', threshold);
  const fault = rises.and(growth.is('>=', threshold)).or(found.and(counted));
  const accepted = context.from.select(acceptedFindingInfo, { reason: 'flapping' });
  const lately = accepted.over('present_over_time', context.window);
  const hold = { ...groupHold(context.from), candidates: groupsRead(context) };
  return held(context, fault.unless(lately.on(...SHARD)), hold);
}

export const failoverAlerts: readonly Alert[] = [
  {
    name: 'SentinelFailover',
    severity: 'warning',
    for: '0s',
    keepFiringFor: '0s',
    window: '10m',
    when: 'A shard failed over within the window, even while driftwatch was down.',
    summary: `${THE_SHARD} failed over to {to|another server}`,
    description: `The master was {from|replaced while driftwatch was not watching}. {{ if eq $value ${PLANNED}.0 }}It was planned.{{ else }}Nothing shows that it was planned.{{ end }} Writes that had not reached the new master are lost. Check that the shard has a replica left, and that the proxies use the new master.`,
    expr: failover,
  },
  {
    name: 'SentinelFailoverAborted',
    severity: 'warning',
    for: '0s',
    // Sentinel tries again every two failover timeouts, which is six minutes by default.
    window: '10m',
    when: 'A failover was aborted within the window.',
    summary: `${THE_SHARD} had a failover aborted ({reason})`,
    description: 'Sentinel tried to replace the master and gave up. It tries again while the master is down.',
    expr(context) {
      const aborts = context.from.select(metrics.failoverAborts).over('increase', context.window);
      const hold = { ...groupHold(context.from), candidates: groupsRead(context) };
      return held(context, aborts.is('>', 0).max(...SHARD, 'reason'), hold);
    },
  },
];
