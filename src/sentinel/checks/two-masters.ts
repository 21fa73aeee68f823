import { nameSome } from '../../core/wording.ts';
import { shardCheck, THE_SHARD } from './check.ts';

export const twoMasters = shardCheck({
  name: 'shard-at-risk',
  title: 'Two masters',
  reasons: {
    'two-masters': {
      severity: 'critical',
      when: 'A listed replica says that it is a master, beside the real one.',
      alert: {
        name: 'SentinelTwoMasters',
        // The old master of a planned failover is demoted within 20 s, or 50 s if the sentinels go into TILT.
        for: '2m',
        summary: `${THE_SHARD} has two masters`,
        description: 'Whatever clients write to the second master will be lost.',
      },
    },
  },
  find({ name, master, replicas, contested }) {
    const others = replicas
      .filter(({ reportedRole, runId }) => reportedRole === 'master' && !contested?.has(runId))
      .map((one) => one.name);
    // Until the master has given its run id, such a replica may be the master itself under another address.
    if (master.reportedRole !== 'master' || others.length === 0) return { problems: [] };
    const message = `The master of ${name} is ${master.name}, but ${nameSome(others)} also ${others.length > 1 ? 'report' : 'reports'} the role master, and writes there will be lost; unless Sentinel demotes it within 20 s, save its data and make it a replica.`;
    const page = { note: `Sentinel has not demoted ${nameSome(others)}.` };
    return { problems: [{ reason: 'two-masters', message, page, values: { SECOND: others } }] };
  },
});
