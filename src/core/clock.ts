/**
 * The time of one evaluation. It remembers the earliest grace period that has not yet run out, so that the runtime
 * can evaluate again just then and checks need no timers.
 */
export class Moment {
  /** Epoch milliseconds. */
  readonly now: number;
  #nextChange = Infinity;

  constructor(now: number) {
    this.now = now;
  }

  /** Whether `grace` milliseconds have gone by since `since`. */
  isPast(since: number, grace: number): boolean {
    if (this.now >= since + grace) return true;
    this.#nextChange = Math.min(this.#nextChange, since + grace);
    return false;
  }

  /** When an answer that `isPast` gave stops being true; Infinity if never. */
  get nextChange(): number {
    return this.#nextChange;
  }
}
