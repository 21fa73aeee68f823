/** Which shards list each live server, across all groups. Addresses are reused, so two installations can fuse. */
import { isDeepStrictEqual } from 'node:util';
import { compareText } from '../../core/grouping.ts';
import type { Shard } from './consensus.ts';

export interface Claim {
  readonly group: string;
  readonly shard: string;
  readonly master: string;
  readonly masterRunId: string;
  readonly runIds: readonly string[];
}

interface Claimant {
  readonly claims: readonly Claim[];
  readonly changed: () => void;
}

const inOrder = (a: Claim, b: Claim): number => compareText(a.group, b.group) || compareText(a.shard, b.shard);

/** A dead server keeps the run id that it had, and the masters of a failover are in flux. */
function claimOf(group: string, { name, master, replicas, failingOver }: Shard): Claim[] {
  if (failingOver || master.runId === '') return [];
  const runIds = [master, ...replicas].filter(({ reportedRole }) => reportedRole).map(({ runId }) => runId);
  return [{ group, shard: name, master: master.name, masterRunId: master.runId, runIds }];
}

export class Claims {
  readonly #claimants = new Map<object, Claimant>();
  readonly #byRunId = new Map<string, Map<Claim, Claimant>>();

  /** Replaces what `owner` claims. `changed` is called when another's claim on one of its servers comes or goes. */
  stake(owner: object, group: string, shards: readonly Shard[], changed: () => void): void {
    const claimant = { claims: shards.flatMap((shard) => claimOf(group, shard)), changed };
    if (isDeepStrictEqual(claimant.claims, this.#claimants.get(owner)?.claims)) return;
    this.withdraw(owner);
    this.#claimants.set(owner, claimant);
    for (const claim of claimant.claims) {
      for (const runId of claim.runIds) {
        const holders = this.#byRunId.get(runId) ?? new Map<Claim, Claimant>();
        for (const other of holders.values()) other.changed();
        this.#byRunId.set(runId, holders.set(claim, claimant));
      }
    }
  }

  withdraw(owner: object): void {
    for (const claim of this.#claimants.get(owner)?.claims ?? []) {
      for (const runId of claim.runIds) {
        const holders = this.#byRunId.get(runId);
        holders?.delete(claim);
        for (const other of holders?.values() ?? []) other.changed();
        if (holders?.size === 0) this.#byRunId.delete(runId);
      }
    }
    this.#claimants.delete(owner);
  }

  /** For each of the shard's servers that shards with different masters list: all of those, always in one order. */
  contestedIn({ servers }: Shard): Shard['contested'] {
    let contested: Map<string, readonly Claim[]> | undefined;
    for (const { runId } of servers) {
      const holders = this.#byRunId.get(runId);
      if (!holders || holders.size < 2) continue;
      const claims = [...holders.keys()].sort(inOrder);
      if (new Set(claims.map(({ masterRunId }) => masterRunId)).size > 1) (contested ??= new Map()).set(runId, claims);
    }
    return contested;
  }
}
