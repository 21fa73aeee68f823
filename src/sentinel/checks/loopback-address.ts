import { noted } from '../../core/check.ts';
import { nameSome } from '../../core/wording.ts';
import { isLoopback, machineOfSentinel } from '../model/machines.ts';
import { shardCheck, THE_SHARD } from './check.ts';

export const loopbackAddress = shardCheck({
  name: 'shard-access',
  title: 'Loopback addresses',
  reasons: {
    'loopback-address': {
      severity: 'warning',
      when: 'A sentinel that is reached at another address gives the master as 127.0.0.1, ::1 or localhost.',
      alert: { name: 'SentinelLoopbackAddress', for: '5m', summary: `${THE_SHARD} has a master at a loopback address` },
    },
  },
  find({ name, master, listings, roster }) {
    const wrong = listings.filter(
      (one) => isLoopback(one.master.address.host) && !machineOfSentinel(one, roster).hosts.includes('localhost'),
    );
    if (!wrong[0]) return { problems: [] };
    const sentinels = wrong.map(({ sentinel }) => sentinel);
    const message = `The master of ${name} is given as ${wrong[0].master.name} by ${nameSome(sentinels)}, which sends clients and replicas to their own host; monitor it by an address that all can reach.`;
    const right = [master.address, ...master.aliases].find(({ host }) => !isLoopback(host));
    const values = { CULPRIT: sentinels, MASTER_HOST: right?.host };
    return { problems: [noted({ reason: 'loopback-address' as const, message, values })] };
  },
});
