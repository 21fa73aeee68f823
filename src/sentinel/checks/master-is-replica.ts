import { formatAddress } from '../../core/address.ts';
import { masterAt } from '../model/aim.ts';
import { shardCheck, THE_SHARD } from './check.ts';

export const masterIsReplica = shardCheck({
  name: 'shard-at-risk',
  title: 'Masters that are replicas',
  reasons: {
    'master-is-replica': {
      severity: 'critical',
      when: 'The master says that it is a replica.',
      alert: {
        name: 'SentinelMasterIsReplica',
        for: '1m',
        summary: `${THE_SHARD} has a master that is a replica`,
        description: 'Writes to the server that Sentinel names as the master fail or are lost.',
      },
    },
  },
  find({ name, master }) {
    if (master.reportedRole !== 'slave') return { problems: [] };
    const followed = master.follows ? formatAddress(master.follows) : 'another server';
    const message = `The master ${master.name} of ${name} is itself a replica of ${followed}, so writes to it fail or are lost; point the sentinels at the real master or, if that is gone, promote this one.`;
    const steps = master.info?.linkUp
      ? { cases: ['followed-up'], values: masterAt(master.follows) }
      : { cases: ['followed-gone'] };
    return {
      problems: [{ reason: 'master-is-replica', message, page: { note: `It follows ${followed}.` }, ...steps }],
    };
  },
});
