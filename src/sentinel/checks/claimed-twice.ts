import { noted } from '../../core/check.ts';
import { nameSome } from '../../core/wording.ts';
import { shardCheck, THE_SHARD } from './check.ts';

export const claimedTwice = shardCheck({
  name: 'next-failover',
  title: 'Servers claimed twice',
  subject: ['redis_server'],
  reasons: {
    'claimed-twice': {
      severity: 'critical',
      when: 'One server is listed by shards that have different masters.',
      alert: {
        name: 'SentinelServerClaimedTwice',
        for: '2m',
        summary: `${THE_SHARD} shares the server {redis_server} with another shard`,
      },
    },
  },
  find({ group, name, servers, contested }) {
    const problems = servers.flatMap(({ name: server, runId }) => {
      const claims = contested?.get(runId) ?? [];
      // The first of them speaks for all.
      if (claims[0]?.group !== group || claims[0].shard !== name) return [];
      const shards = nameSome(claims.map((claim) => `${claim.shard} of ${claim.group} (master ${claim.master})`));
      const message = `The server ${server} is listed by ${shards}. They take it from each other, and a failover to it would serve the wrong data; move it to a new address, and run SENTINEL RESET where it does not belong.`;
      return noted({ reason: 'claimed-twice' as const, subject: { redis_server: server }, message });
    });
    return { problems };
  },
});
