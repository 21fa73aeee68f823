/** Notices that a master restarted with no failover, by its new run id, and whether its keys came back. */
import { isSameServer } from './consensus.ts';
import { latest, type Listings, most } from './majority.ts';
import { freshest, freshestInfo, type Sighting } from './sightings.ts';
import type { Listing, MasterInfo } from './snapshot.ts';

/** How long a loss stays a finding. Nothing that Sentinel shows can tell when it has been dealt with. */
export const LOSS_SHOWN_MS = 15 * 60_000;

export interface Restart {
  readonly server: string;
  /** When it was seen, in epoch milliseconds. */
  readonly at: number;
}

export interface KeyLoss extends Restart {
  readonly before: number;
  readonly after: number;
  /** On the monotonic clock. */
  readonly shownUntil: number;
}

/** A master's process. Its times are on the monotonic clock. */
interface Process {
  readonly name: string;
  readonly epoch: number;
  readonly runId: string;
  readonly startedAt: number;
  readonly lastHeardAt: number;
}

const isMostLost = (before: number, after: number): boolean => after * 2 < before;

/** The epoch falls if the sentinels restart with the master. A pod comes back at a new address, as a younger process. */
function isRestartOf(before: Process, after: Process): boolean {
  const isInItsPlace = after.name === before.name || after.startedAt > before.lastHeardAt;
  return after.runId !== before.runId && after.epoch <= before.epoch && isInItsPlace;
}

/** The entries for the master of the latest epoch, if most sentinels of that epoch name the same. */
function sightingsOfMaster(listings: Listings): Sighting[] {
  const { epoch } = latest(listings).master;
  const current = listings.filter(({ master }) => master.epoch === epoch && !master.failoverInProgress);
  return current
    .filter((one) => most(current, (other) => isSameServer(one.master, other.master)))
    .map((listing) => ({ listing, entry: listing.master, down: false }));
}

export class RestartWatch {
  #process: Process | undefined;
  /** A sentinel learns of a restart up to 10 s after its peers. */
  #formerRunId = '';
  /** The keys in the latest INFO, and the process that had them. */
  #keys: { readonly count: number; readonly process: Process } | undefined;
  #loss: KeyLoss | undefined;

  get loss(): KeyLoss | undefined {
    return this.#loss;
  }

  /** Takes the latest replies of the sentinels that list the shard, and gives the restart that it shows, if any. */
  observe(listings: Listings): Restart | undefined {
    if (this.#loss && listings[0].polledAt > this.#loss.shownUntil) this.#loss = undefined;
    const sightings = sightingsOfMaster(listings);
    // A master that was replaced at another address may still run, and be monitored again.
    const isFormer = ({ entry }: Sighting): boolean =>
      entry.runId === this.#formerRunId && entry.name === this.#process?.name;
    const word = freshest(sightings.filter((one) => !isFormer(one)));
    if (!word) return undefined;

    const { listing } = word;
    const { name, epoch, runId, okPingAge } = listing.master;
    const info = freshestInfo(sightings, runId);
    const startedAt = info ? info.receivedAt - info.uptime : -Infinity;
    const process = { name, epoch, runId, startedAt, lastHeardAt: listing.polledAt - okPingAge };
    const previous = this.#process;
    const restarted = previous !== undefined && isRestartOf(previous, process);
    if (restarted) this.#formerRunId = previous.runId;
    this.#process = process;
    if (info?.asMaster && !info.asMaster.loading) this.#compareKeys(process, info.asMaster, listing);
    return restarted ? { server: name, at: listing.readAt } : undefined;
  }

  #compareKeys(process: Process, { keys, keysAtStart }: MasterInfo, { readAt, polledAt }: Listing): void {
    const before = this.#keys;
    this.#keys = { count: keys, process };
    if (!before || before.process.runId === process.runId) return;
    if (isRestartOf(before.process, process)) {
      if (!isMostLost(before.count, keysAtStart)) return;
      const counts = { before: before.count, after: keysAtStart };
      this.#loss = { server: process.name, at: readAt, ...counts, shownUntil: polledAt + LOSS_SHOWN_MS };
    } else if (this.#loss && !isMostLost(this.#loss.before, keys)) {
      // A replica that was promoted before it could copy the empty master has saved the keys.
      this.#loss = undefined;
    }
  }
}
