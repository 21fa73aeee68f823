/** What the exporter shows of a cluster, a Sentinel group and a proxy. */
import { sourceUp } from '../../src/metrics/exporter.ts';
import * as sentinel from '../../src/sentinel/metrics.ts';
import { type Sample, sample } from './simulation.ts';

export const CLUSTER = { workspace_cluster: 'east' };
export const cluster = (up = true) => sample(sourceUp, { source: 'kubernetes', target: 'east' }, up);

export const GROUP = { redis_group: 'storage' };
export const SHARD = { ...GROUP, shard: 'shard01' };
export const [A, B] = ['127.0.0.11:6379', '127.0.0.12:6379'];
export const SENTINELS = ['sentinel-0:26379', 'sentinel-1:26379', 'sentinel-2:26379'] as const;

export const reachable = (count = 3) => sample(sentinel.reachableSentinels, GROUP, count);
export const role = (redis_server: string, name: string) =>
  sample(sentinel.serverInfo, { ...SHARD, redis_server, role: name });

/** A shard that is known, with `failovers` at each tick. */
export const shard = (failovers = 0) => [reachable(), sample(sentinel.failovers, SHARD, failovers)];
export const epoch = (rise = 0): Sample => ({ ...sample(sentinel.configEpoch, SHARD, rise), grows: 'world' });
export const unplanned = (rise = 0): Sample => ({ ...sample(sentinel.unplannedEpoch, SHARD, rise), grows: 'world' });
/** `epoch` stands in for its time, which only has to differ from that of the one before. */
export const lastFailover = (from: string, to: string, epoch = 8) => [
  sample(sentinel.lastFailoverInfo, { ...SHARD, from, to }),
  sample(sentinel.lastFailoverTimestamp, SHARD, epoch),
];

const remembered = (one: Sample): Sample => ({ ...one, remembered: true });
export const groupOutage = [reachable(0), remembered(sample(sentinel.failovers, SHARD, 0))];

export const PROXY = { proxy: 'system' };
export const POOL = { ...PROXY, pool: 'reports' };
export const backend = (redis_server: string) => ({ ...POOL, shard: SHARD.shard, redis_server });
