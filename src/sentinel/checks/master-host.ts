import type { Server } from '../model/consensus.ts';
import { type Machine, machineAt, machineOfSentinel } from '../model/machines.ts';
import { most } from '../model/majority.ts';
import { findQuorumProblemWithout } from '../model/quorum.ts';
import { countUnannouncedPromotable, isNewlyListed, promotableReplicas } from '../model/replica-state.ts';
import { nextFailoverAlert, shardCheck, type ShardInput } from './check.ts';
import { masterDown } from './master-down.ts';
import { noPromotableReplica } from './no-promotable-replica.ts';
import { noQuorum } from './no-quorum.ts';

interface Shortfall {
  readonly cause: string;
  readonly remedy: string;
  readonly step: string;
}

const machineOf = ({ address, aliases }: Server, { roster }: ShardInput): Machine =>
  machineAt([address, ...aliases], roster);

/** What a failover would lack without these machines. */
function shortfallWithout(isLost: (machine: Machine) => boolean, shard: ShardInput): Shortfall | undefined {
  const { listings, roster, replicas, contested } = shard;
  const sentinels = listings.filter((one) => isLost(machineOfSentinel(one, roster)));
  const quorum = sentinels.length > 0 ? findQuorumProblemWithout(sentinels, listings, roster) : undefined;
  if (quorum) return quorum;
  const lost = replicas.filter((replica) => isLost(machineOf(replica, shard))).map(({ runId }) => runId);
  const hasNone =
    lost.length > 0 &&
    most(
      listings,
      (one) =>
        promotableReplicas(one, contested).every(({ runId }) => lost.includes(runId)) &&
        countUnannouncedPromotable(one) === 0 &&
        !one.replicas.some(isNewlyListed),
    );
  return hasNone
    ? { cause: 'needs a replica, and none would be left', remedy: 'run one elsewhere', step: 'no-replica' }
    : undefined;
}

export const masterHost = shardCheck({
  name: 'next-failover',
  title: 'Shards that would not survive',
  // Each of these says that no failover is possible even now.
  after: [masterDown, noQuorum, noPromotableReplica],
  reasons: {
    'master-host': {
      severity: 'warning',
      when: "Without the master's host, or its node, too few sentinels or no replica would be left.",
      alert: nextFailoverAlert,
    },
  },
  find(shard, earlier) {
    const { name, master, replicas, listings, failingOver } = shard;
    if (earlier.length > 0 || failingOver) return { problems: [] };
    const { hosts, node } = machineOf(master, shard);
    const isOnHost = (machine: Machine): boolean => machine.hosts.some((host) => hosts.includes(host));
    const isLaptop = hosts.includes('localhost') && replicas.every((one) => isOnHost(machineOf(one, shard)));
    if (isLaptop) return { problems: [] };
    const byHost = shortfallWithout(isOnHost, shard);
    const byNode =
      byHost || node === undefined ? undefined : shortfallWithout((one) => isOnHost(one) || one.node === node, shard);
    const shortfall = byHost ?? byNode;
    const isBlind = shard.unknown?.has('pods') || listings.every(({ quorumCheck }) => !quorumCheck);
    if (!shortfall) return { problems: [], unchecked: isBlind ? 'all' : [] };

    const { cause, remedy, step } = shortfall;
    const place = byHost ? `host ${master.address.host}` : `node ${node}`;
    const isCrowded = byNode && (step === 'too-few' || step === 'no-replica');
    const note = `Without its master's ${place}, a failover ${cause}; ${isCrowded ? 'spread its pods over nodes' : remedy}.`;
    const message = `${name} would not survive the loss of its master ${master.name}. ${note}`;
    return { problems: [{ reason: 'master-host', message, page: { note }, cases: [step] }] };
  },
});
