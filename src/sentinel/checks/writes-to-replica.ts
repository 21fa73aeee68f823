import { noted } from '../../core/check.ts';
import type { Server } from '../model/consensus.ts';
import type { Listings } from '../model/majority.ts';
import { isAlive } from '../model/replica-state.ts';
import type { CachedInfo } from '../model/snapshot.ts';
import { clientsAlert, lacksInfoCache, shardCheck } from './check.ts';

/** Each failover costs a few writes, until the clients have asked Sentinel again. */
const RISES = 3;

/** Each sentinel's copy, where that is current. */
function infosOf({ runId }: Server, listings: Listings): CachedInfo[] {
  const reaching = listings.filter(({ replicas }) => replicas.some((one) => one.runId === runId && isAlive(one)));
  return reaching.flatMap(({ infos }) => infos.get(runId) ?? []);
}

export const writesToReplica = shardCheck({
  name: 'shard-access',
  title: 'Writes to a replica',
  subject: ['redis_server'],
  reasons: {
    'writes-to-replica': {
      severity: 'critical',
      when: `A replica's refused writes have risen in ${RISES} successive INFOs.`,
      alert: clientsAlert,
    },
  },
  find({ name, master, replicas, listings }) {
    const suspects = replicas
      .filter(({ link, info }) => link && info?.readOnlyErrors)
      .map((replica) => ({ replica, infos: infosOf(replica, listings) }));
    const written = suspects.filter(({ infos }) => infos.some(({ readOnlyRises }) => readOnlyRises >= RISES));
    const problems = written.map(({ replica }) =>
      noted({
        reason: 'writes-to-replica' as const,
        subject: { redis_server: replica.name },
        message: `Clients keep writing to the replica ${replica.name} of ${name}, which refuses them; find the client, Service or proxy that points at it, and send it to the master ${master.name}.`,
      }),
    );
    const isTooEarly = suspects.some((one) => !written.includes(one) && one.infos.every(({ isRunOpen }) => isRunOpen));
    return { problems, unchecked: isTooEarly || lacksInfoCache({ master, listings }) ? 'all' : [] };
  },
});
