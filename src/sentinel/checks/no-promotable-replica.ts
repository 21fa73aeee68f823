import { findPromotionProblem } from '../model/promotion.ts';
import { shardCheck, THE_SHARD } from './check.ts';

export const noPromotableReplica = shardCheck({
  name: 'shard-at-risk',
  title: 'No promotable replica',
  reasons: {
    'no-promotable-replica': {
      severity: 'warning',
      when: 'Sentinel has no replica that it would promote.',
      alert: {
        name: 'SentinelNoPromotableReplica',
        for: '5m',
        summary: `${THE_SHARD} has no replica that Sentinel would promote`,
        description: 'If the master fails now, the shard stays down. Bring a replica back, or add one.',
      },
    },
  },
  find(shard) {
    const problem = findPromotionProblem(shard);
    if (problem === 'unknown') return { problems: [], unchecked: 'all' };
    if (!problem) return { problems: [] };
    const message = `No replica of ${shard.name} can be promoted (${problem.cause}), so a failover would fail; ${shard.replicas.some(({ refusal }) => refusal) ? 'repair' : 'restore'} or add one.`;
    const barred = shard.replicas.find(({ link }) => link?.priority === 0 && !link.neverSynced);
    const steps = barred ? { cases: ['priority'], values: { REPLICA: barred.name } } : { cases: ['none-usable'] };
    return { problems: [{ reason: 'no-promotable-replica', message, ...steps }] };
  },
});
