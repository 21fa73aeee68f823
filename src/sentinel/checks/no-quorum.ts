import { findQuorumProblem } from '../model/quorum.ts';
import { shardCheck, THE_SHARD } from './check.ts';

export const noQuorum = shardCheck({
  name: 'shard-at-risk',
  title: 'No quorum',
  reasons: {
    'no-quorum': {
      severity: 'warning',
      when: 'Too few sentinels could take part in a failover.',
      alert: {
        name: 'SentinelNoQuorum',
        for: '5m',
        summary: `${THE_SHARD} has too few sentinels to fail over`,
        description: 'No automatic failover can happen.',
      },
    },
  },
  find({ name, listings, roster }) {
    const problem = findQuorumProblem(listings, roster);
    if (problem === 'unknown') return { problems: [], unchecked: 'all' };
    if (!problem) return { problems: [] };
    const { kind, cause, remedy, step, culprits } = problem;
    const message = `A failover of ${name} ${cause}; ${remedy}.`;
    const page = { note: `The cause: ${kind}; ${remedy}.` };
    return {
      problems: [
        {
          reason: 'no-quorum',
          message,
          page,
          cases: [step],
          values: { CULPRIT: culprits, VALUE: String(Math.floor(listings.length / 2) + 1) },
        },
      ],
    };
  },
});
