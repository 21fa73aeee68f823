import { checksOf, type Inputs } from '../../core/check.ts';
import type { Variable } from '../model/aim.ts';
import { SHARD_SCOPE } from './check.ts';

/** A shard that a group should have. With no name, it is any shard at all. */
interface ExpectedShard extends Inputs {
  readonly name: string | undefined;
  readonly group: string;
  readonly isMonitored: boolean;
}

export const shardMissing = checksOf<ExpectedShard, Variable>(SHARD_SCOPE)({
  name: 'shard-at-risk',
  title: 'Shards missing',
  reasons: {
    'shard-missing': {
      severity: 'critical',
      when: 'No sentinel monitors a shard of `expect.shards`, or any shard at all.',
      alert: {
        name: 'SentinelShardMissing',
        for: '2m',
        summary: 'No sentinel of {redis_group} monitors {shard|any shard}',
        description: 'Clients that ask Sentinel find no master, and no failover can happen.',
      },
    },
  },
  find({ name, group, isMonitored }) {
    if (isMonitored) return { problems: [] };
    const message = `No sentinel of ${group} monitors ${name ?? 'any shard'}, so clients that ask them find no master; run SENTINEL MONITOR on each, or remove it from driftwatch's configuration if it was retired.`;
    return { problems: [{ reason: 'shard-missing', message }] };
  },
});
