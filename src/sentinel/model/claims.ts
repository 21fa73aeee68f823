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
  // Not only the connected: a sentinel that takes a server over disconnects the other group's sentinels from it.
  const runIds = [master, ...replicas].filter(({ down, runId }) => !down && runId !== '').map(({ runId }) => runId);
  return [{ group, shard: name, master: master.name, masterRunId: master.runId, runIds }];
}

export class Claims {
  readonly #claimants = new Map<object, Claimant>();
  /** By a server's run id, and then by that of the master which the claim names. */
  readonly #byRunId = new Map<string, Map<string, Map<Claim, Claimant>>>();

  /** Replaces what `owner` claims. `changed` is called when another's claim on one of its servers comes or goes. */
  stake(owner: object, group: string, shards: readonly Shard[], changed: () => void): void {
    const claimant = { claims: shards.flatMap((shard) => claimOf(group, shard)), changed };
    if (isDeepStrictEqual(claimant.claims, this.#claimants.get(owner)?.claims)) return;
    this.withdraw(owner);
    this.#claimants.set(owner, claimant);
    for (const claim of claimant.claims) {
      for (const runId of claim.runIds) {
        const sides = this.#byRunId.get(runId) ?? new Map<string, Map<Claim, Claimant>>();
        const side = sides.get(claim.masterRunId) ?? new Map<Claim, Claimant>();
        this.#byRunId.set(runId, sides.set(claim.masterRunId, side.set(claim, claimant)));
        for (const [, other] of this.#rivals(runId)) if (other !== claimant) other.changed();
      }
    }
  }

  withdraw(owner: object): void {
    const claimant = this.#claimants.get(owner);
    for (const claim of claimant?.claims ?? []) {
      for (const runId of claim.runIds) {
        for (const [, other] of this.#rivals(runId)) if (other !== claimant) other.changed();
        const sides = this.#byRunId.get(runId);
        const side = sides?.get(claim.masterRunId);
        side?.delete(claim);
        if (side?.size === 0) sides?.delete(claim.masterRunId);
        if (sides?.size === 0) this.#byRunId.delete(runId);
      }
    }
    this.#claimants.delete(owner);
  }

  /** For each of the shard's servers that shards with different masters list: all of those, always in one order. */
  contestedIn({ servers }: Shard): Shard['contested'] {
    let contested: Map<string, readonly Claim[]> | undefined;
    for (const { runId } of servers) {
      const claims = this.#rivals(runId).map(([claim]) => claim);
      if (claims.length > 0) (contested ??= new Map()).set(runId, claims.sort(inOrder));
    }
    return contested;
  }

  /** Every claim on a server, unless all name one master. */
  #rivals(runId: string): [Claim, Claimant][] {
    const sides = this.#byRunId.get(runId);
    return sides && sides.size > 1 ? [...sides.values()].flatMap((side) => [...side]) : [];
  }
}
