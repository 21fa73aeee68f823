import { formatDuration, parseDuration } from '../../core/duration.ts';
import { shardCheck, THE_SHARD } from './check.ts';

const ALERT = 'SentinelShardFlapping';
const FAILOVERS = 3;
const WINDOW = '30m';

/** The alert counts by Sentinel's epochs, so that it survives a restart of driftwatch, which the finding does not. */
export const flapping = shardCheck({
  name: 'shard-at-risk',
  title: 'Flapping',
  reasons: {
    flapping: {
      severity: 'critical',
      when: `A shard failed over ${FAILOVERS} times in ${WINDOW}. Planned failovers do not count.`,
      alert: {
        name: ALERT,
        for: '0s',
        window: WINDOW,
        threshold: {
          value: FAILOVERS,
          min: 2,
          whole: true,
          meaning: 'Unplanned failovers of one shard within the window.',
        },
        summary: `${THE_SHARD} keeps failing over`,
        description: ({ threshold }) =>
          `It has had ${threshold} or more unplanned failovers in a short time. Each drops connections and can lose writes.`,
      },
    },
  },
  find({ name, failoverAges, policy, now }) {
    const { threshold = FAILOVERS, window = parseDuration(WINDOW) } = policy.alerts?.[ALERT] ?? {};
    const remaining = window - (failoverAges[threshold - 1] ?? Infinity);
    if (remaining <= 0) return { problems: [] };
    const message = `${name} has failed over ${threshold} or more times in ${formatDuration(window)}, unplanned; find out why its masters stop answering.`;
    return { problems: [{ reason: 'flapping', message }], nextRun: now + remaining };
  },
});
