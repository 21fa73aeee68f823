/** The failovers of one shard, by Sentinel or by an operator. */
import { FailoverMark, type Promotion } from './failover-mark.ts';
import { Intent } from './intent.ts';
import type { Listings } from './majority.ts';
import { RepointingWatch } from './repointing.ts';
import type { Roster } from './snapshot.ts';

/** Far above any threshold for flapping. */
const TIMES_KEPT = 100;

export interface Failover extends Promotion {
  readonly isPlanned: boolean;
}

export class FailoverLog {
  mark = new FailoverMark();
  readonly intent = new Intent();
  readonly #repointing = new RepointingWatch();
  total = 0;
  last: Failover | undefined;
  /** Of those that were not planned: on the monotonic clock, newest first. */
  unplannedTimes: readonly number[] = [];
  /** The epoch, but for the rises of planned failovers. */
  unplannedEpoch: number | undefined;

  /** For a shard that is monitored again, whose epochs begin anew. */
  resumed(): this {
    this.mark = new FailoverMark();
    return this;
  }

  /** Takes the latest replies of the sentinels that list the shard, and gives the failover that it shows, if any. */
  observe(listings: Listings, roster: Roster): Failover | undefined {
    const epochBefore = this.mark.epoch;
    const bySentinel = this.mark.observe(listings, roster);
    const moved = this.#repointing.observe(listings, roster);
    const promotion =
      bySentinel ?? (moved && { from: moved.from, to: moved.to.master.name, at: moved.to.readAt, duration: undefined });
    const isPlanned = promotion !== undefined && this.intent.wasPlanned(promotion.from, roster.pods);
    this.intent.observe(listings, roster.pods);
    if (this.mark.epoch !== epochBefore && !isPlanned) this.unplannedEpoch = this.mark.epoch;
    if (!promotion) return undefined;
    this.total++;
    if (!isPlanned) this.unplannedTimes = [performance.now(), ...this.unplannedTimes].slice(0, TIMES_KEPT);
    this.last = { ...promotion, isPlanned };
    return this.last;
  }
}
