import { checksOf, type Inputs, type Scope } from '../../core/check.ts';
import type { Policy } from '../../core/policy.ts';
import type { Variable } from '../model/aim.ts';
import type { Shard } from '../model/consensus.ts';
import type { KeyLoss } from '../model/restarts.ts';
import type { Roster } from '../model/snapshot.ts';
import type { SentinelConfig } from '../schema.ts';

export interface ShardInput extends Shard, Inputs {
  readonly roster: Roster;
  readonly expect: SentinelConfig['expect'];
  readonly keyLoss: KeyLoss | undefined;
  /** Milliseconds since each of the latest failovers that this process saw, newest first. */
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
