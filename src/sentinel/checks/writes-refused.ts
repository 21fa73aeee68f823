import { earliest } from '../../core/grouping.ts';
import type { Listing, WriteRefusal } from '../model/snapshot.ts';
import { lacksInfoCache, shardCheck, THE_SHARD } from './check.ts';

const CAUSES: Readonly<Record<WriteRefusal['cause'], string>> = {
  loading: 'it is still loading its data; wait, or fail over to a replica that has the data',
  'min-replicas': 'it has fewer good replicas than min-replicas-to-write; bring a replica back',
  'out-of-memory': 'it has reached maxmemory and may not evict keys; raise the limit or delete keys',
};

function lastingRefusal({
  master,
  writeRefusal,
  readAt,
  polledAt,
}: Listing): (WriteRefusal & { start: number | undefined }) | undefined {
  if (!writeRefusal || writeRefusal.duration < master.downAfter) return undefined;
  const { began } = writeRefusal;
  return { ...writeRefusal, start: began === undefined ? undefined : readAt - (polledAt - began) };
}

export const writesRefused = shardCheck({
  name: 'shard-at-risk',
  title: 'Writes refused',
  reasons: {
    'writes-refused': {
      severity: 'critical',
      when: 'The master answers, and has refused writes for `down-after-milliseconds`.',
      alert: {
        name: 'SentinelWritesRefused',
        for: '1m',
        summary: `${THE_SHARD} refuses writes`,
        description: 'Its master answers Sentinel, so no failover will come.',
      },
    },
  },
  find({ name, master, listings }) {
    if (master.down) return { problems: [] };
    if (lacksInfoCache({ master, listings })) return { problems: [], unchecked: 'all' };
    const informed = listings.filter((one) => one.master.name === master.name && one.infos.size > 0);
    const refusals = informed.flatMap((one) => lastingRefusal(one) ?? []);
    const [first] = refusals;
    if (!first || refusals.length * 2 <= informed.length) return { problems: [] };
    const note = CAUSES[first.cause];
    const message = `The master ${master.name} of ${name} answers Sentinel, so no failover will come, but it refuses writes: ${note}.`;
    const since = earliest(refusals.map(({ start }) => start));
    const page = { note: `The cause: ${note}.` };
    return { problems: [{ reason: 'writes-refused', message, page, since, cases: [first.cause] }] };
  },
});
