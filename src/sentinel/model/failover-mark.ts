/**
 * Counts a shard's failovers by its configuration epoch, which Sentinel raises at each promotion and never uses twice.
 * Announcements would not do: each sentinel makes its own, late or never, and none carries the epoch.
 */
import { latest, type Listings } from './majority.ts';
import { masterOfEpoch } from './replica-state.ts';
import type { Listing, Roster } from './snapshot.ts';

/** Enough for every process of a group, through several rounds of restarts. */
const MAX_WITNESSES = 64;

export interface Promotion {
  readonly from: string;
  readonly to: string;
  /** When it was seen, in epoch milliseconds. */
  readonly at: number;
  /** Milliseconds; undefined if its start was not seen. */
  readonly duration: number | undefined;
}

const isFailingOver = ({ master }: Listing): boolean => master.odown || master.failoverInProgress;

export class FailoverMark {
  #epoch = -1;
  #master = '';
  /** Until then the mark may come from an old file of a restarted sentinel, and a rise is only it catching up. */
  #trusted = false;
  /** Epochs up to here are accounted for. It stays when the mark falls, for a sentinel may come back with one. */
  #ceiling = -1;
  /** The sentinel processes that were there while the ceiling was the mark. */
  readonly #witnesses = new Set<string>();
  #troubleSince: number | undefined;

  get epoch(): number | undefined {
    return this.#trusted ? this.#epoch : undefined;
  }

  /** Takes the latest replies of the sentinels that list the shard, and gives the failover that it shows, if any. */
  observe(listings: Listings, { names, answering }: Roster): Promotion | undefined {
    const top = latest(listings);
    const { epoch } = top.master;
    const everyone = answering.size === names.length;
    const decisive = everyone || listings.length * 2 > names.length;
    const failingOver = listings.some(isFailingOver);

    const failover = this.#trusted && epoch > this.#ceiling ? this.#describe(top) : undefined;
    if (epoch > this.#epoch || (epoch < this.#epoch && decisive)) {
      this.#epoch = epoch;
      this.#master = masterOfEpoch(top).name;
    } else if (epoch === this.#epoch && !failingOver && !listings.some(({ master }) => master.name === this.#master)) {
      // The shard was monitored anew, or its master now goes by another name.
      this.#master = masterOfEpoch(top).name;
    }
    // A sentinel that takes part in a failover is up to date, whoever else can be reached.
    this.#trusted ||= decisive || failingOver;

    // Only processes that never knew the old epochs can use them again: a group that was rebuilt from nothing.
    const rebuilt = decisive && listings.every(({ sentinelRunId }) => !this.#witnesses.has(sentinelRunId));
    // An unheard sentinel, configured or only known to its peers, may yet bring an old epoch back.
    const noneUnheard = everyone && top.master.knownSentinels <= answering.size;
    if (epoch > this.#ceiling || (rebuilt && (noneUnheard || failingOver))) this.#ceiling = epoch;
    if (epoch === this.#ceiling) this.#addWitnesses(listings);
    this.#timeTrouble(listings);
    return failover;
  }

  /** No sentinel lists the shard just now, so the end of a failover under way will not be seen when it happens. */
  loseSight(): void {
    this.#troubleSince = undefined;
  }

  #describe(top: Listing): Promotion {
    const duration = this.#troubleSince === undefined ? undefined : Math.max(0, top.polledAt - this.#troubleSince);
    this.#troubleSince = undefined;
    return { from: this.#master, to: masterOfEpoch(top).name, at: top.readAt, duration };
  }

  #addWitnesses(listings: Listings): void {
    for (const { sentinelRunId } of listings) this.#witnesses.add(sentinelRunId);
    for (const oldest of this.#witnesses) {
      if (this.#witnesses.size <= MAX_WITNESSES) return;
      this.#witnesses.delete(oldest);
    }
  }

  #timeTrouble(listings: Listings): void {
    const starts = listings
      .filter(({ master }) => master.name === this.#master && (master.sdown || master.failoverInProgress))
      .map(({ polledAt, master }) => polledAt - master.sdownAge);
    this.#troubleSince = starts.length > 0 ? Math.min(this.#troubleSince ?? Infinity, ...starts) : undefined;
  }
}
