/** Notices a promotion that an operator makes by `SENTINEL REMOVE` and `MONITOR`: it has no event, and no new epoch. */
import { isSameServer } from './consensus.ts';
import { count, latest, type Listings } from './majority.ts';
import type { Listing, Roster } from './snapshot.ts';

const NEWLY_MONITORED_MS = 45_000;

export class RepointingWatch {
  /** The latest listing whose master most sentinels named. */
  #agreed: Listing | undefined;

  /** Gives the old master and the listing with the new one, once for each such promotion. */
  observe(listings: Listings, { names, answering }: Roster): { from: string; to: Listing } | undefined {
    const agreesWith =
      (one: Listing) =>
      (other: Listing): boolean =>
        isSameServer(one.master, other.master);
    const now = listings.find((one) => count(listings, agreesWith(one)) * 2 > names.length);
    const before = this.#agreed;
    if (!now) return undefined;
    const wasReplica = before?.replicas.some((replica) => isSameServer(replica, now.master));
    if (!before || !wasReplica || now.master.epoch !== 0 || isSameServer(before.master, now.master)) {
      this.#agreed = now;
      return undefined;
    }
    // The operator may promote it only after it has told the sentinels, and one that it has not told would undo it.
    if (now.master.runId === '' || !now.master.reportsMaster || latest(listings).master.epoch > 0) return undefined;
    this.#agreed = now;
    // A sentinel that has restarted may be reading an old file.
    const hasRunSince = ({ sentinel, polledAt }: Listing): boolean =>
      ((answering.get(sentinel)?.process.uptimeSeconds ?? 0) - 1) * 1000 > polledAt - before.polledAt;
    const told = listings.filter(agreesWith(now));
    return told.every(hasRunSince) && told.some(({ master }) => master.roleAge < NEWLY_MONITORED_MS)
      ? { from: before.master.name, to: now }
      : undefined;
  }
}
