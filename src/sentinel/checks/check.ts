import type { AlertDeclaration } from '../../core/alert.ts';
import { checksOf, type Inputs, type Scope } from '../../core/check.ts';
import type { Policy } from '../../core/policy.ts';
import type { Variable } from '../model/aim.ts';
import type { Shard } from '../model/consensus.ts';
import type { KeyLoss } from '../model/restarts.ts';
import type { Roster } from '../model/snapshot.ts';
import type { SentinelConfig } from '../schema.ts';

export interface ShardInput extends Shard, Inputs {
  readonly group: string;
  /** The names of all of the group's shards. */
  readonly shards: readonly string[];
  readonly roster: Roster;
  /** Both are undefined for a group that was not discovered. */
  readonly pods: Roster['pods'];
  readonly masterLabels: readonly string[] | undefined;
  readonly expect: SentinelConfig['expect'];
  readonly keyLoss: KeyLoss | undefined;
  /** Milliseconds since each of the latest unplanned failovers that this process saw, newest first. */
  readonly failoverAges: readonly number[];
  readonly policy: Policy;
  /** Epoch milliseconds. */
  readonly now: number;
}

export const SHARD_SCOPE: Scope = {
  labels: ['redis_group', 'shard'],
  unit: 'shard',
  culprits: ['shard', 'redis_group'],
  board: 'sentinel',
  variables: ['redis_group', 'shard'],
};

export const shardCheck = checksOf<ShardInput, Variable>(SHARD_SCOPE);

/** Whether the master answers, and no sentinel will show its INFO. */
export function lacksInfoCache({ master, listings }: Pick<Shard, 'master' | 'listings'>): boolean {
  return master.reportedRole !== undefined && listings.every(({ infos }) => infos.size === 0);
}

/** How an alert names its shard. */
export const THE_SHARD = 'Shard {shard} of {redis_group}';

export const nextFailoverAlert: AlertDeclaration = {
  name: 'SentinelNextFailoverAtRisk',
  // Longer than a rollout leaves a member out, or a password takes to go round.
  for: '15m',
  summary: `${THE_SHARD} may not survive its next failover ({reason})`,
};

export const clientsAlert: AlertDeclaration = {
  name: 'SentinelClientsMissMaster',
  // After a failover, clients and an operator's labels take a moment to follow.
  for: '3m',
  summary: 'Clients of {shard|the shards} of {redis_group} do not reach the master ({reason})',
};
