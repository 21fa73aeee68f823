import { LOSS_SHOWN_MS } from '../model/restarts.ts';
import { lacksInfoCache, shardCheck, THE_SHARD } from './check.ts';

export const restartedEmpty = shardCheck({
  name: 'shard-at-risk',
  title: 'Masters restarted empty',
  reasons: {
    'restarted-empty': {
      severity: 'critical',
      when: 'The master restarted in the last 15 minutes, with no failover and less than half of its keys.',
      alert: {
        name: 'SentinelMasterRestartedEmpty',
        for: '0s',
        summary: `${THE_SHARD} has lost its data in a restart`,
        description:
          'The master restarted too quickly for a failover, and came back without most of its keys. Its replicas copy that.',
      },
    },
  },
  find({ name, master, listings, keyLoss }) {
    if (!keyLoss) return { problems: [], unchecked: lacksInfoCache({ master, listings }) ? 'all' : [] };
    const { server, before, after, at } = keyLoss;
    const message = `The master ${server} of ${name} restarted with no failover and came back with ${after} of its ${before} keys, which its replicas copy; restore the data, and give it persistence.`;
    return { problems: [{ reason: 'restarted-empty', message, since: at, page: { until: at + LOSS_SHOWN_MS } }] };
  },
});
