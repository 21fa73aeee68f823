import { countLiveSentinels } from '../model/quorum.ts';
import { shardCheck, THE_SHARD } from './check.ts';

export const unexpectedSentinels = shardCheck({
  name: 'shard-at-risk',
  title: 'Unexpected sentinels',
  reasons: {
    'unexpected-sentinels': {
      severity: 'warning',
      when: 'More or fewer sentinels than `expect.sentinels` are alive.',
      alert: {
        name: 'SentinelUnexpectedSentinels',
        for: '10m',
        summary: `${THE_SHARD} has more or fewer live sentinels than expected`,
        description: 'With fewer, the quorum is at risk. With more, another installation may have joined this one.',
      },
    },
  },
  find({ name, listings, roster, expect: { sentinels: expected } }) {
    if (expected === undefined) return { problems: [] };
    const live = countLiveSentinels(listings, roster);
    if (live === undefined) return { problems: [], unchecked: 'all' };
    if (live === expected) return { problems: [] };
    const remedy =
      live < expected
        ? 'start the missing ones, or run SENTINEL MONITOR on them'
        : 'look for unknown addresses in SENTINEL SENTINELS, because another installation may have joined this one';
    const message = `Live sentinels of ${name}: ${live}, where expect.sentinels is ${expected}; ${remedy}.`;
    return {
      problems: [{ reason: 'unexpected-sentinels', message, cases: [live < expected ? 'too-few' : 'too-many'] }],
    };
  },
});
