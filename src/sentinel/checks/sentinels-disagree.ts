import { isSameServer } from '../model/consensus.ts';
import { shardCheck, THE_SHARD } from './check.ts';

export const sentinelsDisagree = shardCheck({
  name: 'shard-at-risk',
  title: 'Sentinels disagree',
  reasons: {
    'sentinels-disagree': {
      severity: 'critical',
      when: 'Sentinels name different masters, outside a failover.',
      alert: {
        name: 'SentinelsDisagree',
        for: '2m',
        summary: `${THE_SHARD} has sentinels that name different masters`,
        description: 'Clients may be writing to two masters, and the writes to one of them will be discarded.',
      },
    },
  },
  find({ name, master, listings, failingOver }) {
    if (failingOver) return { problems: [] };
    const dissent = listings.filter((one) => !isSameServer(one.master, master));
    if (dissent.length === 0) return { problems: [] };
    const words = dissent.map((one) => `${one.sentinel} names ${one.master.name}`).join(', ');
    const message = `The sentinels disagree on the master of ${name} (${words}, the rest ${master.name}); find out why they cannot reach each other, because clients may write to both.`;
    const values = {
      CULPRIT: dissent.map(({ sentinel }) => sentinel),
      LOSER: [...new Set(dissent.map((one) => one.master.name))],
    };
    // Sentinels that can talk settle on the highest epoch, whatever most of them say now.
    const isBehind = dissent.every((one) =>
      listings.some((other) => isSameServer(other.master, master) && other.master.epoch >= one.master.epoch),
    );
    const isOutvoted = isBehind && dissent.length * 2 < listings.length;
    const page = { note: `${words}, the rest ${master.name}.` };
    return {
      problems: [{ reason: 'sentinels-disagree', message, page, values, cases: isOutvoted ? ['outvoted'] : [] }],
    };
  },
});
