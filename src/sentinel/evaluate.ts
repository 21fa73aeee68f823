import { CheckRun } from '../core/check-run.ts';
import type { Moment } from '../core/clock.ts';
import { compareText } from '../core/grouping.ts';
import type { Policy } from '../core/policy.ts';
import { failed, LOADING, ready } from '../core/reading.ts';
import type { Checked } from '../core/target.ts';
import type { Aim } from '../core/topic.ts';
import type { Series } from '../metrics/series.ts';
import { SENTINEL_CHECKS, SHARD_CHECKS } from './checks/index.ts';
import { shardMissing } from './checks/shard-missing.ts';
import { failedLogins, reachableSentinels } from './metrics.ts';
import { aimAt } from './model/aim.ts';
import { agreeOnShard, type Shard } from './model/consensus.ts';
import { addLastFailover, addListing, addSentinel, addShard } from './model/gauges.ts';
import type { GroupView } from './model/group-view.ts';
import type { History } from './model/history.ts';
import type { GroupLabels } from './model/labels.ts';
import { listingsByShard, mostAnswer, type Roster } from './model/snapshot.ts';
import type { SentinelConfig } from './schema.ts';

export interface GroupState {
  readonly config: Pick<SentinelConfig, 'name' | 'expect' | 'maxLag' | 'perSentinelSeries'>;
  readonly roster: Roster;
  /** The sentinels that were tried and do not answer. */
  readonly down: readonly string[];
  /** How many of them failed to log in. */
  readonly loginFailures: number;
  /** Those whose pods are not ready. They show as down even if they answer. */
  readonly unready?: ReadonlySet<string>;
  /** Whether every sentinel has been tried once. */
  readonly settled: boolean;
  readonly history: Pick<History, 'shards'>;
  readonly reach?: Aim['reach'];
  /** Given for a discovered group. */
  readonly masterLabels?: readonly string[] | undefined;
  /** The gauges of the last evaluation. */
  readonly earlier?: Series | undefined;
  /** Tells the other groups of these shards, and gives them back with what is `contested`. */
  readonly claim?: (shards: readonly Shard[]) => readonly Shard[];
}

export interface GroupEvaluation extends Checked {
  readonly view: GroupView;
  readonly aim: Aim;
}

const PODS_UNKNOWN: ReadonlySet<string> = new Set(['pods']);

/** Builds the view, the findings and every gauge of a group from the latest snapshots. */
export function evaluateGroup(
  {
    config,
    roster,
    down,
    unready,
    loginFailures,
    settled,
    history,
    reach,
    masterLabels,
    earlier,
    claim = (own) => own,
  }: GroupState,
  labels: GroupLabels,
  moment: Moment,
  policy: Policy = {},
): GroupEvaluation {
  const checks = new CheckRun(config.name, moment.now, policy, { earlier });
  const { gauges } = checks;
  const unknown = (view: GroupView, aim: Aim): GroupEvaluation => {
    checks.skip(SENTINEL_CHECKS);
    return { ...checks.result(SENTINEL_CHECKS), view, aim };
  };
  const output = { series: gauges, labels };
  const listed = listingsByShard(roster);
  labels.sweep();
  for (const sentinel of down) addSentinel(output, sentinel, undefined);
  for (const [sentinel, snapshot] of roster.answering) addSentinel(output, sentinel, snapshot, !unready?.has(sentinel));
  if (config.perSentinelSeries) listed.forEach((listings) => listings.forEach((one) => addListing(output, one)));
  for (const [shard, { failovers }] of history.shards)
    if (failovers.last) addLastFailover(output, shard, failovers.last);
  if (settled) {
    gauges.add(reachableSentinels, labels.group, roster.answering.size);
    gauges.add(failedLogins, labels.group, loginFailures);
  }
  // The first sentinel to answer does not speak for the group, but the last need not be waited for.
  if (!settled && !mostAnswer(roster)) return unknown(LOADING, aimAt(roster, [], reach));

  const shards = claim([...listed].map(([name, listings]) => agreeOnShard(name, listings, config.maxLag)));
  const names = [...listed.keys()].sort(compareText);
  const aim = aimAt(roster, shards, reach);
  shards.forEach((shard) => {
    const past = history.shards.get(shard.name);
    addShard(output, shard, past?.failovers);
    const failoverAges = past?.failovers.unplannedTimes.map((time) => moment.monotonic - time) ?? [];
    const input = {
      group: config.name,
      shards: names,
      roster,
      pods: roster.pods,
      masterLabels,
      unknown: masterLabels && !roster.pods ? PODS_UNKNOWN : undefined,
      expect: config.expect,
      keyLoss: past?.restarts.loss,
      failoverAges,
      policy,
      now: moment.now,
      // Last, since Node.js 20 is several times slower with an object that begins with a spread and then grows.
      ...shard,
    };
    checks.run(SHARD_CHECKS, input, { subject: labels.shards.of(shard.name).own, aim });
  });

  // A minority that lists fewer shards than were known, such as one sentinel that restarted empty, proves nothing.
  const isWhole =
    mostAnswer(roster) || (listed.size > 0 && [...history.shards.keys()].every((shard) => listed.has(shard)));
  if (!isWhole) return unknown(failed('too few sentinels answer'), aim);
  checkExpectedShards(checks, config, labels, shards, settled && mostAnswer(roster), aim);
  const views = shards.map(({ name, servers }) => ({ name, servers })).sort((a, b) => compareText(a.name, b.name));
  return { ...checks.result(SENTINEL_CHECKS), view: ready(views), aim };
}

/** `canMiss` is whether enough sentinels have answered to call a shard missing. */
function checkExpectedShards(
  checks: CheckRun,
  { name: group, expect }: GroupState['config'],
  labels: GroupLabels,
  shards: readonly Shard[],
  canMiss: boolean,
  aim: Aim,
): void {
  const monitored = new Set(shards.map(({ name }) => name));
  const names = new Set([...monitored, ...(expect.shards ?? [])]);
  for (const name of names.size > 0 ? names : [undefined]) {
    const isMonitored = name !== undefined && monitored.has(name);
    const subject = name === undefined ? labels.group : labels.shards.of(name).own;
    if (isMonitored || canMiss) checks.run([shardMissing], { name, group, isMonitored }, { subject, aim });
    else checks.skip([shardMissing], 'unknown', name);
  }
}
