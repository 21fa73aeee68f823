import { formatAddress } from '../../core/address.ts';
import type { AlertDeclaration } from '../../core/alert.ts';
import { formatAge } from '../../core/duration.ts';
import type { Server } from '../model/consensus.ts';
import type { Degradation } from '../model/group-view.ts';
import { lacksInfoCache, shardCheck, THE_SHARD } from './check.ts';

const alert: AlertDeclaration = {
  name: 'SentinelReplicaDegraded',
  for: '10m',
  summary: `${THE_SHARD} has a replica that is out of sync ({reason})`,
  description: '{redis_server} answers, but serves old data or that of another server.',
};

const ADVICE: Readonly<Record<Degradation, string>> = {
  'never-synced': 'Unless a first sync is running, read its log and check its masterauth.',
  'link-down': 'Read its log, and check its masterauth and the network.',
  lagging: 'Check its link to the master, and that it has enough CPU.',
  'wrong-master': 'Sentinel should move it after failover-timeout; if not, point it at the master yourself.',
};

function describe(reason: Degradation, { link, lag, follows }: Server, master: Server): string {
  const followed = follows ? formatAddress(follows) : 'its master';
  if (reason === 'never-synced') return 'has never synced, so promoting it would lose the data';
  if (reason === 'wrong-master') return `follows ${followed}, not the master ${master.name}`;
  if (reason === 'link-down') return `has had no link to ${followed} for ${formatAge(link?.linkDownAge ?? 0)}`;
  return `is ${lag?.bytes} bytes and ${formatAge(lag?.time ?? 0)} behind the master ${master.name}, which is past maxLag`;
}

export const replicaDegraded = shardCheck({
  name: 'replica-degraded',
  title: 'Degraded replicas',
  subject: ['redis_server'],
  reasons: {
    'never-synced': {
      severity: 'warning',
      when: 'A live replica has not synced with its master since it started.',
      alert: {
        name: 'SentinelReplicaUnsynced',
        for: '15m',
        summary: `${THE_SHARD} has a replica that has never synced`,
        description:
          'A failover could promote {redis_server}, and the other servers would then copy its empty or old data.',
      },
    },
    'link-down': {
      severity: 'warning',
      when: "A live replica's link to a live master has been down for 10 times `down-after-milliseconds`.",
      alert,
    },
    lagging: { severity: 'warning', when: 'A live replica is further behind than `maxLag`.', alert },
    'wrong-master': { severity: 'warning', when: 'A live replica follows another server than the master.', alert },
  },
  find({ name, master, replicas, listings, contested }) {
    const problems = replicas.flatMap((replica) => {
      const reason = replica.degraded;
      if (!reason || contested?.has(replica.runId)) return [];
      const message = `The replica ${replica.name} of ${name} ${describe(reason, replica, master)}. ${ADVICE[reason]}`;
      return { reason, subject: { redis_server: replica.name }, message, page: { note: ADVICE[reason] } };
    });
    return { problems, unchecked: lacksInfoCache({ master, listings }) ? ['lagging'] : [] };
  },
});
