/** The longest gap that is bridged, and how long a finding that has gone is remembered. */
export const LONGEST_GAP_MS = 5 * 60_000;

export type Presence = 'standing' | 'cleared' | 'unknown';

/**
 * Tells whether a finding that has gone should still count for its alert's wait. One that has come back before gets
 * credit for the time that it stood, and spends it in its gaps. So a fault that stands most of the time pages, while
 * one that simply ends is over at once.
 */
export class Flicker {
  #presence: Presence = 'standing';
  #at: number;
  #goneFor = 0;
  #unknownFor = 0;
  #credit = 0;
  readonly #cameBackFrom = new Set<Presence>();

  /** Times are on the monotonic clock. */
  constructor(at: number) {
    this.#at = at;
  }

  get presence(): Presence {
    return this.#presence;
  }

  get hasComeBack(): boolean {
    return this.#cameBackFrom.size > 0;
  }

  get isBridged(): boolean {
    return this.#cameBackFrom.has(this.#presence) && this.#credit > this.#unknownFor;
  }

  get isForgotten(): boolean {
    return this.#goneFor > LONGEST_GAP_MS;
  }

  observe(presence: Presence, at: number): void {
    const elapsed = at - this.#at;
    if (this.#presence === 'standing') this.#earn(elapsed);
    else this.#goneFor += elapsed;
    if (this.#presence === 'cleared') this.#earn(-elapsed);
    if (this.#presence === 'unknown') this.#unknownFor += elapsed;
    if (presence === 'standing' && this.#presence !== 'standing') {
      this.#cameBackFrom.add(this.#presence);
      // It was there before and after, so it most likely stood while nothing was known.
      this.#earn(this.#unknownFor);
      [this.#goneFor, this.#unknownFor] = [0, 0];
    }
    [this.#presence, this.#at] = [presence, at];
  }

  #earn(milliseconds: number): void {
    this.#credit = Math.min(LONGEST_GAP_MS, Math.max(0, this.#credit + milliseconds));
  }
}
