import { setImmediate as yieldToScrapes } from 'node:timers/promises';
import { pause } from '../core/backoff.ts';
import type { Moment } from '../core/clock.ts';
import type { ObservedEvent } from '../core/event.ts';
import type { Finding } from '../core/finding.ts';
import type { Log } from '../core/log.ts';
import type { Policy } from '../core/policy.ts';
import { Sleep } from '../core/sleep.ts';
import type { Obtain, Target, TargetPlan } from '../core/target.ts';
import { Counters } from '../metrics/counters.ts';
import { notesOnAccept } from './accept-notes.ts';
import { Outcome } from './outcome.ts';
import { Slot } from './slot.ts';

/** Lets the other changes of a burst arrive. */
const GATHER_MS = 40;
/**
 * The rest after a round, in multiples of the time that each of its parts took. Under constant change, evaluating takes
 * a seventh of the time at most and publishing a third, as long as a change shows in about a second.
 */
const REST = { evaluating: 6, publishing: 2, min: 100, max: 750 };
/** A round runs at least this often, which keeps the process's own figures fresh and notices a clock that was set. */
const IDLE_MS = 6000;
/** With thousands of targets, a yield after each would let the polls of all come in between. */
const TURN_SECONDS = 0.005;
const EVENTS_KEPT = 100;

export interface RuntimeOptions {
  readonly log: Log;
  /** Only the first look is wanted. */
  readonly once?: boolean;
  readonly now?: () => number;
}

/** Runs the targets of a configuration, and evaluates each when it changes or a grace period ends. */
export class Runtime {
  readonly #log: Log;
  readonly #once: boolean;
  readonly #now: () => number;
  readonly #stopped = new AbortController();
  /** In the order of opening, so each comes after those that it needs. */
  #slots = new Map<string, Slot>();
  readonly #waiting: (() => void)[] = [];
  /** Newest first. */
  #events: readonly ObservedEvent[] = [];
  readonly #sleep = new Sleep();
  #open: (obtain: Obtain) => unknown = () => {};
  #policy: Policy = {};
  readonly #shared: object[] = [];
  readonly #listeners: (() => void)[] = [];

  constructor({ log, once = false, now = Date.now }: RuntimeOptions) {
    this.#log = log;
    this.#once = once;
    this.#now = now;
  }

  /** Runs the targets that `open` obtains, and no others. Those whose plan is unchanged are not disturbed. */
  apply<T>(open: (obtain: Obtain) => T): T {
    const before = new Set(this.#slots.values());
    const slots = new Map<string, Slot>();
    const opened = open((plan) => this.#obtain(plan, slots));
    this.#slots = slots;
    this.#open = open;
    // New before old, so that a watch which both use stays open.
    for (const slot of slots.values()) if (!before.delete(slot)) slot.target.start();
    for (const slot of before) slot.target.stop();
    this.#sleep.wake();
    return opened;
  }

  judgeBy(policy: Policy): void {
    this.#policy = policy;
    for (const slot of this.#slots.values()) slot.markChanged();
    this.#sleep.wake();
  }

  /** Yields the state of all targets after each round of evaluation, until `stop`. */
  async *outcomes(): AsyncGenerator<Outcome> {
    const { signal } = this.#stopped;
    while (!signal.aborted) {
      const started = performance.now();
      const waiting = this.#waiting.splice(0);
      this.#sleep.clear();
      const outcome = await this.#round();
      for (const listener of this.#listeners) listener();
      yield outcome;
      for (const resolve of waiting) resolve();
      const rested = performance.now() + restAfter(outcome, performance.now() - started);
      const moment = this.#moment();
      await this.#sleep.upTo(Math.min(IDLE_MS, ...[...this.#slots.values()].map((slot) => slot.dueIn(moment))));
      await pause(Math.max(GATHER_MS, rested - performance.now()), signal);
    }
  }

  /** The first outcome in which every source has been tried once. The targets keep running. */
  async firstLook(): Promise<Outcome> {
    for await (const outcome of this.outcomes()) if (outcome.settled) return outcome;
    throw new Error('stopped before every source had been tried');
  }

  /** Asks for a round even if no target has changed, and resolves once its outcome has been taken. */
  refresh(): Promise<void> {
    this.#sleep.wake();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** Calls `listener` after each round, and so once for a burst of changes. */
  afterEachRound(listener: () => void): void {
    this.#listeners.push(listener);
  }

  stop(): void {
    this.#stopped.abort();
    this.apply(() => {});
  }

  /** Each type has its own allowance, so that a storm of one pushes no other out. */
  #record(event: ObservedEvent): void {
    let ofType = 0;
    this.#events = [event, ...this.#events].filter(({ type }) => type !== event.type || ++ofType <= EVENTS_KEPT);
    this.#sleep.wake();
  }

  #sharedOf<T extends object>(type: new () => T): T {
    const instance = this.#shared.find((each): each is T => each instanceof type) ?? new type();
    if (!this.#shared.includes(instance)) this.#shared.push(instance);
    return instance;
  }

  #moment(): Moment {
    return { now: this.#now(), monotonic: performance.now() };
  }

  #obtain<T extends Target>(plan: TargetPlan<T>, slots: Map<string, Slot>): T {
    const key = `${plan.type.name}/${plan.name}`;
    const running = slots.get(key) ?? this.#slots.get(key);
    const previous = running?.target instanceof plan.type ? running.target : undefined;
    if (running && previous && running.follows(plan)) {
      slots.set(key, running);
      return previous;
    }
    const counters = running?.counters ?? new Counters();
    const changed = (): void => {
      this.#slots.get(key)?.markChanged();
      this.#sleep.wake();
    };
    const target = plan.open(
      {
        changed,
        reopen: () => this.apply(this.#open),
        counters,
        shared: (type) => this.#sharedOf(type),
        record: (event) => this.#record(event),
        log: this.#log,
        once: this.#once,
      },
      previous,
    );
    slots.set(key, new Slot(target, plan, counters));
    return target;
  }

  async #round(): Promise<Outcome> {
    const slots = this.#slots;
    const { accept } = this.#policy;
    const evaluated = new Set<Target>();
    let [busy, yielded] = [0, 0];
    for (const slot of slots.values()) {
      if (slot.dueIn(this.#moment()) > 0 && !slot.recipe.needs?.some((need) => evaluated.has(need))) continue;
      if (slots !== this.#slots) {
        // A reload came in between. The targets that it stopped must not touch their counters again.
        slot.markChanged();
      } else {
        slot.evaluate(this.#moment(), this.#log, this.#policy);
        busy += slot.seconds;
      }
      if (busy - yielded > TURN_SECONDS) {
        await yieldToScrapes();
        yielded = busy;
      }
      evaluated.add(slot.target);
    }
    const all = [...slots.values()];
    const evaluations = all.map(({ evaluation }) => evaluation);
    const search = { isCandidate: ({ accepted }: Finding) => accepted !== undefined };
    const notes = all.some(({ failed }) => failed) ? [] : notesOnAccept(accept, evaluations, this.#now(), search);
    return new Outcome(all, busy, this.#events, notes);
  }
}

function restAfter({ seconds }: Outcome, roundMs: number): number {
  const evaluating = seconds * 1000;
  const rest = REST.evaluating * evaluating + REST.publishing * (roundMs - evaluating);
  return Math.min(REST.max, Math.max(REST.min, rest));
}
