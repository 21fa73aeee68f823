/** Expressions that have a series whenever a domain's faults could be going unseen. */
import { findings, sourceUp } from '../../metrics/exporter.ts';
import { sentinelFindings } from '../../sentinel/findings.ts';
import { reachableSentinels, serverInfo, shardAtRisk } from '../../sentinel/metrics.ts';
import { discovered, poolJudged } from '../../twemproxy/metrics.ts';
import { type CheckName, REASONS } from '../../workspaces/findings.ts';
import { omittedSeries } from '../../workspaces/metrics.ts';
import { type Filter, like, type Source, type Vector } from '../promql.ts';

type Clusters = Filter<'workspace_cluster'>;

/** Clusters that lack a verdict for some reason of the checks. Every watched cluster has the series `omittedSeries`. */
export function unjudgedClusters(from: Source, checks: readonly CheckName[], clusters: Clusters = {}): Vector<string> {
  const reasons = checks.flatMap((check) => Object.keys(REASONS[check])).length;
  const judged = from
    .select(findings, { check: like(checks.join('|')) })
    .max('check', 'reason', 'target')
    .aggregate('count', ['target'])
    .is('==', reasons)
    .relabel('workspace_cluster', 'target');
  return from.select(omittedSeries, clusters).unless(judged.on('workspace_cluster'));
}

/** With every source up, a reason without a verdict is one that is off, as where only some namespaces are watched. */
export function workspaceDoubt(from: Source, checks: readonly CheckName[], clusters: Clusters = {}): Vector<string> {
  const sources = from.select(sourceUp, { source: like('kubernetes|platform') });
  return unjudgedClusters(from, checks, clusters).and(sources.is('==', 0).on());
}

/** 1 for a shard that is at risk, 0 for one that is known not to be, and nothing for the rest. */
export function shardRisk(from: Source, shards: Filter<'redis_group' | 'shard'> = {}): Vector<'redis_group' | 'shard'> {
  const reasons = from.select(shardAtRisk, shards).max('redis_group', 'shard', 'reason');
  const worst = reasons.max('redis_group', 'shard');
  const fullyJudged = reasons.aggregate('count', ['redis_group', 'shard']).is('==', sentinelFindings.length);
  return worst.is('>', 0).or(worst.and(fullyJudged));
}

export function unreachableGroups(from: Source, groups: Filter<'redis_group'> = {}): Vector<'redis_group'> {
  return from.select(reachableSentinels, groups).max('redis_group').is('==', 0);
}

export function sentinelDoubt(from: Source, shards: Filter<'redis_group' | 'shard'> = {}): Vector<string> {
  const unjudged = from.select(serverInfo, shards).unless(shardRisk(from, shards).on('redis_group', 'shard'));
  return unreachableGroups(from, shards).or(unjudged);
}

export function twemproxyDoubt(from: Source, pools: Filter<'proxy' | 'pool'> = {}): Vector<string> {
  const unjudged = from.select(poolJudged, pools).max('proxy', 'pool', 'proxy_pod').is('==', 0);
  return from.select(discovered, pools).max('proxy').is('==', 0).or(unjudged);
}
