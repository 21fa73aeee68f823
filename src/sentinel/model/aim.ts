/** What the commands of a shard's runbook are given. */
import type { Address } from '../../core/address.ts';
import type { Aim, Values } from '../../core/topic.ts';
import { isSameServer, type Shard } from './consensus.ts';
import type { Roster } from './snapshot.ts';

/** Those that a check can give. `CULPRIT` is a sentinel that is at fault, where `SENTINEL` is one that is not. */
export type Variable =
  | 'SENTINEL'
  | 'CULPRIT'
  | 'SECOND'
  | 'LOSER'
  | 'REPLICA'
  | 'MASTER_HOST'
  | 'MASTER_PORT'
  | 'QUORUM'
  | 'DOWN_AFTER'
  | 'VALUE'
  | 'POD'
  | 'MASTER_POD'
  | 'LABEL'
  | 'LABEL_KEY'
  | 'SERVER'
  | 'NAMESPACE';

export function masterAt(address: Address | undefined): Values<'MASTER_HOST' | 'MASTER_PORT'> {
  return { MASTER_HOST: address?.host, MASTER_PORT: address && String(address.port) };
}

export function aimAt({ names, answering }: Roster, shards: readonly Shard[], reach: Aim['reach']): Aim {
  return {
    reach,
    valuesOf({ subject }) {
      const shard = shards.find(({ name }) => name === subject.shard);
      const everyone = [...answering.keys()];
      const ofGroup = { SENTINEL: subject.sentinel ?? everyone[0] ?? names[0], EACH_SENTINEL: everyone };
      return { ...ofGroup, SHARD: subject.shard, SERVER: subject.redis_server, ...(shard && valuesOfShard(shard)) };
    },
  };
}

function valuesOfShard({ master, replicas, listings }: Shard): Values {
  const agreeing = listings.filter((one) => isSameServer(one.master, master));
  const sound = agreeing.find(({ inTilt }) => !inTilt) ?? agreeing[0] ?? listings[0];
  const [furthest] = replicas
    .filter(({ link }) => link && !link.neverSynced)
    .sort((a, b) => (b.link?.offset ?? 0) - (a.link?.offset ?? 0));
  return {
    SENTINEL: sound.sentinel,
    EACH_SENTINEL: listings.map(({ sentinel }) => sentinel),
    MASTER: master.name,
    ...masterAt(master.address),
    REPLICA: furthest?.name,
    QUORUM: String(sound.master.quorum),
    DOWN_AFTER: String(sound.master.downAfter),
    FAILOVER_TIMEOUT: String(sound.master.failoverTimeout),
  };
}
