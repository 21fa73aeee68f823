/** Recording rules that give the series of 3scale's saas-operator and its older tools, in their units. */
import type { Metric } from '../metrics/declare.ts';
import * as sentinel from '../sentinel/metrics.ts';
import * as twemproxy from './metrics.ts';
import type { RuleFile } from '../bundle/alerts/rules.ts';
import type { RecordingRule } from '../bundle/alerts/records.ts';
import { foreign, type Source, type Vector } from '../bundle/promql.ts';
import type { BundleConfig } from '../bundle/schema.ts';
import { type RuleSources, ruleSources } from '../bundle/scope.ts';

/** The old alerts take `rate(…[1m])`, which needs several samples a minute whatever the global interval. */
const INTERVAL = '15s';
/** No instance that sees an event reports it this much later than another. */
const LAG_MS = 2 * 60_000;
/** A total survives a gap this long, in which no instance is scraped. */
const MEMORY_MS = 10 * 60_000;

const { SHARD, SHARD_VIEW, SERVER_VIEW } = sentinel;

/** The operator's later versions split `redis_server` in two. driftwatch knows no aliases, so both are the address. */
function withHost<L extends string>(vector: Vector<L | 'redis_server'>): Vector<string> {
  return vector.relabel('redis_server_host', 'redis_server').relabel('redis_server_alias', 'redis_server');
}

interface MergeOptions {
  readonly decorate?: (total: Vector<string>) => Vector<string>;
  readonly running?: Vector<string>;
}

/**
 * Merges the instances' counters into one that never falls. Their maximum would fall at a rollout, which `rate()` reads
 * as an event, and the sum of their increases would count an event once per instance. So each instance gets an offset
 * that lines it up with the total when it appears, restarts or has missed events, and the total follows the highest.
 *
 * As one instance takes over from another, the total can stand still for two scrapes. For a total of seconds that would
 * end a page, so wherever `running` has a series, the total gains at least a second at each evaluation.
 */
function mergedCounter(
  { written }: RuleSources,
  record: string,
  instances: Vector<string>,
  { decorate = (total) => total, running }: MergeOptions = {},
): RecordingRule[] {
  const identity = instances.labels.filter((label) => label !== 'instance');
  const helper = `instance:${record}:offset`;
  const total = written.select(foreign(record, identity));
  const offset = written.select(foreign(helper, instances.labels));
  const counter = instances.max(...instances.labels);
  const lastTotal = total.over('last_over_time', MEMORY_MS).max(...identity);
  const lastOffset = offset.over('last_over_time', MEMORY_MS);
  const gapTo = (goal: Vector<string>): Vector<string> => counter.times(-1).each('+', goal.on(...identity));

  const behind = gapTo(total.offset(LAG_MS).max(...identity)).is('>', lastOffset);
  const nextOffset = behind.or(lastOffset.and(counter)).or(gapTo(lastTotal)).or(counter.times(0));
  const least = running
    ? lastTotal
        .plus(1)
        .and(running.on(...identity))
        .or(lastTotal)
    : lastTotal;
  const nextTotal = counter.plus(offset).or(least.and(counter.on(...identity)));
  return [
    { record: helper, expr: nextOffset.text },
    { record, expr: decorate(nextTotal.max(...identity)).text },
  ];
}

function counters(sources: RuleSources): RecordingRule[] {
  const from = sources.scraped;
  const name = (suffix: string): string => `saas_redis_sentinel_${suffix}_count`;
  const aborts = from.select(sentinel.failoverAborts, { reason: 'no-good-slave' }).carrying([...SHARD, 'instance']);
  const seconds = from.select(twemproxy.slaveRwUsingMasterSeconds);
  const running = from.select(twemproxy.slaveRwUsingMaster).is('>', 0);
  return [
    ...mergedCounter(sources, name('switch_master'), from.select(sentinel.failovers)),
    ...mergedCounter(sources, name('failover_abort_no_good_slave'), aborts),
    ...mergedCounter(sources, name('sdown'), from.select(sentinel.sdowns), { decorate: withHost }),
    ...mergedCounter(sources, name('sdown_cleared'), from.select(sentinel.sdownsCleared), { decorate: withHost }),
    ...mergedCounter(sources, name('sdown_sentinel'), from.select(sentinel.peerSdowns)),
    ...mergedCounter(sources, name('sdown_cleared_sentinel'), from.select(sentinel.peerSdownsCleared)),
    ...mergedCounter(sources, 'saas_twemproxy_slave_rw_using_master', seconds, { running }),
  ];
}

/** The operator's `role` is the one that the server reports. Ours is Sentinel's, which stands in for a dead server. */
function withReportedRole<K extends 'redis_group' | 'shard' | 'sentinel' | 'redis_server'>(
  from: Source,
  vector: Vector<K | 'role'>,
  server: readonly K[],
): Vector<K | 'role'> {
  const reportsMaster = from.select(sentinel.reportsMaster).max(...server);
  const reporting = (role: string, flag: number): Vector<K | 'role'> =>
    vector
      .max(...server)
      .and(reportsMaster.is('==', flag).on(...server))
      .carrying<K | 'role'>(vector.labels)
      .relabel('role', 'role', { value: role });
  return reporting('master', 1)
    .or(reporting('slave', 0))
    .or(vector.on(...server));
}

function sentinelGauges(from: Source): RecordingRule[] {
  const perServer = (metric: Metric<(typeof SERVER_VIEW)[number], never>): Vector<(typeof SERVER_VIEW)[number]> =>
    from.select(metric).max(...SERVER_VIEW);
  const masters = from.select(sentinel.subjectivelyDown, { role: 'master' }).max(...SERVER_VIEW);
  const others = from
    .select(sentinel.knownSentinels)
    .max(...SHARD_VIEW)
    .minus(1);
  return Object.entries({
    last_ok_ping_reply: perServer(sentinel.lastOkPingReply).times(1000),
    role_reported_time: perServer(sentinel.roleReported).times(1000),
    master_link_down_time: perServer(sentinel.masterLinkDown).times(1000),
    link_pending_commands: perServer(sentinel.pendingCommands),
    slave_repl_offset: perServer(sentinel.replicationOffset),
    num_other_sentinels: masters.times(0).each('+', others.on(...SHARD_VIEW)),
  }).map(([suffix, vector]) => ({
    record: `saas_redis_sentinel_${suffix}`,
    expr: withHost(withReportedRole(from, vector, [...SHARD_VIEW, 'redis_server'])).text,
  }));
}

function clusterStatus(from: Source): RecordingRule[] {
  const server = [...SHARD, 'redis_server'] as const;
  const servers = withReportedRole(from, from.select(sentinel.serverInfo).max(...server, 'role'), server);
  const refusing = from.select(sentinel.readOnly).is('>', 0);
  const flagged = servers.and(refusing.on(...server)).relabel('read_only', 'role', { value: 'yes' });
  const all = flagged.or(servers.relabel('read_only', 'role', { value: 'no' }).on(...server, 'role'));
  const count = (kind: (typeof sentinel.REPLICA_KINDS)[number]): string =>
    from
      .select(sentinel.replicas, { kind })
      .max(...SHARD)
      .relabel('resource', 'redis_group').text;
  return [
    { record: 'saas_redis_cluster_status_server_info', expr: withHost(all.relabel('resource', 'redis_group')).text },
    { record: 'saas_redis_cluster_status_ro_slave_count', expr: count('read-only') },
    { record: 'saas_redis_cluster_status_rw_slave_count', expr: count('writable') },
  ];
}

function routing(from: Source): RecordingRule[] {
  const usingMaster = from.select(twemproxy.slaveRwUsingMaster);
  const opposite = <L extends string>(flag: Vector<L>): Vector<L> => flag.is('== bool', 0);
  // A proxy that is read from a file has no TwemproxyConfig, and goes by its own name.
  const configs = from
    .select(twemproxy.proxyInfo)
    .relabel('name', 'proxy')
    .relabel('name', 'twemproxy_config', { pattern: '(.+)' })
    .relabel('twemproxy_config', 'name')
    .max('proxy', 'twemproxy_config', 'instance');
  const perConfig = usingMaster.labelledBy(configs.on('proxy', 'instance'), 'twemproxy_config');
  const perSlave = (metric: Metric): Vector<string> =>
    from.select(metric).relabel('slave', 'redis_server').max('proxy', 'shard', 'slave');
  const labels = { boxy_role: 'slave' };
  return [
    {
      record: 'saas_twemproxyconfig_slave_rw_configured',
      expr: opposite(perConfig.max('twemproxy_config', 'shard')).text,
    },
    { record: 'boxy_is_slave', expr: opposite(perSlave(twemproxy.slaveRwUsingMaster)).text, labels },
    { record: 'boxy_read_only_slave', expr: perSlave(twemproxy.slaveRwUsingReadOnly).text, labels },
  ];
}

export function compatFile(config: BundleConfig): RuleFile {
  const sources = ruleSources(config);
  const from = sources.scraped;
  const rules = [...counters(sources), ...sentinelGauges(from), ...clusterStatus(from), ...routing(from)];
  const purpose = "Optional: the saas_* and boxy_* series, for alerts written for 3scale's tools.";
  return { name: 'compat', purpose, group: { name: 'driftwatch-compat', interval: INTERVAL, rules } };
}
