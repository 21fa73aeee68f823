import type { CheckRun } from '../core/check-run.ts';
import type { Aim } from '../core/topic.ts';
import type { Labels } from '../metrics/declare.ts';
import type { ShardView } from '../sentinel/model/group-view.ts';
import type { TrafficInput } from './checks/check.ts';
import { BACKEND_CHECKS, POOL_CHECKS, ROUTING_CHECKS, TRAFFIC_CHECKS } from './checks/index.ts';
import * as metrics from './metrics.ts';
import { isDown } from './model/backends.ts';
import { DEFAULT_RETRY_TIMEOUT_MS, type Pools } from './model/pools.ts';
import type { Routing } from './model/routing.ts';

export interface Setting {
  readonly checks: CheckRun;
  readonly aim: Aim;
  readonly redis_group: string;
  /** Whether the configuration says where to read them. */
  readonly hasStatistics: boolean;
  /** Is told whether a pool is misrouted by its file, and gives what `Edits` does. */
  readonly followEdits?: (pool: string, isMisrouted: boolean) => number | undefined;
}

const WHETHER_STALE: ReadonlySet<string> = new Set(['isStale']);

/** Runs the checks on each server that a pool points at, and adds the gauges of its routing. */
export function evaluatePool(routing: Routing, shards: readonly ShardView[], setting: Setting): void {
  const { checks, aim, redis_group, hasStatistics } = setting;
  const { labels, intent, topology, routes = [] } = routing;
  const { proxy, pool, proxy_pod } = labels;
  const pod: Labels = proxy_pod === undefined ? {} : { proxy_pod };
  const { gauges } = checks;
  const foundBefore = checks.count;
  const logicalShardsOn = new Map<string, Set<string>>();
  let isChecked =
    routing.routes !== undefined && routing.isStale !== 'perhaps' && routes.every(([, { kind }]) => kind !== 'unknown');
  if (!isChecked) checks.skip(ROUTING_CHECKS, 'unknown', pool);

  for (const [logicalShard, backend] of routes) {
    if (backend.kind === 'unknown') continue;
    const { name, shard, server } =
      backend.kind === 'monitored'
        ? { ...backend, name: backend.server.name }
        : { ...backend, shard: '', server: undefined };
    const place = { shard, redis_server: name };
    const seen = logicalShardsOn.get(name) ?? new Set();
    if (seen.has(logicalShard)) continue;
    logicalShardsOn.set(name, seen.add(logicalShard));
    gauges.add(metrics.serverInfo, { ...labels, ...place, server: logicalShard }, 1);
    if (seen.size > 1) continue;

    gauges.add(metrics.backendInfo, { ...labels, ...place, intent, redis_group }, 1);
    const meant = shards.find((candidate) => candidate.name === (server ? shard : topology?.get(logicalShard)));
    const input = { routing, name, shard, server, meant };
    if (!checks.run(BACKEND_CHECKS, input, { subject: { proxy, pool, ...place, ...pod }, aim })) isChecked = false;
  }
  gauges.add(metrics.poolJudged, labels, isChecked);
  const unknown = hasStatistics ? WHETHER_STALE : undefined;
  const isByFile = routing.basis === 'file' && !hasStatistics;
  const editedAt = isByFile ? setting.followEdits?.(pool, checks.count > foundBefore) : undefined;
  checks.run(POOL_CHECKS, { ...routing, unknown, editedAt }, { subject: { proxy, pool, ...pod }, aim });
}

/** Runs the checks on the requests of each pool that has statistics. */
export function evaluateTraffic(
  fleet: Pick<TrafficInput, 'proxy' | 'processes' | 'areAllKnown'>,
  pools: Pools | undefined,
  routings: readonly Routing[],
  { checks, aim, hasStatistics }: Setting,
): void {
  const { proxy, processes } = fleet;
  if (processes.length === 0) checks.skip(TRAFFIC_CHECKS, hasStatistics ? 'unknown' : 'off');
  for (const name of new Set(processes.flatMap(({ stats }) => [...stats.pools.keys()]))) {
    const routes = routings.flatMap((routing) => (routing.labels.pool === name && routing.routes) || []);
    const deadServers = routes.filter(([, backend]) => isDown(backend)).map(([server]) => server);
    for (const { failures } of processes) failures.excuse(name, deadServers);
    const pool = pools?.get(name) ?? { name, retryTimeout: DEFAULT_RETRY_TIMEOUT_MS };
    checks.run(TRAFFIC_CHECKS, { ...fleet, pool, deadServers }, { subject: { proxy, pool: name }, aim });
  }
}
