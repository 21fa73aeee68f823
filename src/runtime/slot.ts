import { isDeepStrictEqual } from 'node:util';
import type { Moment } from '../core/clock.ts';
import { describeError } from '../core/errors.ts';
import { uniqueBy } from '../core/grouping.ts';
import type { Log } from '../core/log.ts';
import type { Policy } from '../core/policy.ts';
import type { Evaluation, Target, TargetPlan } from '../core/target.ts';
import type { Counters } from '../metrics/counters.ts';

type Recipe = Pick<TargetPlan<Target>, 'kind' | 'noun' | 'name' | 'settings' | 'labelling' | 'needs'>;

const AT_ONCE: Moment = { now: -Infinity, monotonic: -Infinity };

/** A running target, with what it was built from and its latest evaluation. */
export class Slot {
  readonly target: Target;
  readonly recipe: Recipe;
  readonly counters: Counters;
  evaluation: Evaluation = { settled: false, sources: [] };
  /** The counters as of that evaluation, so that none is ever ahead of the gauges that explain it. */
  counted: ReturnType<Counters['snapshot']>;
  /** When it must be evaluated again, by either clock, so that setting the wall clock delays nothing. */
  #due: Moment = AT_ONCE;
  /** Whether the latest evaluation threw. */
  failed = false;
  /** The checks that threw in it, while the others ran. */
  crashed: ReadonlySet<string> = new Set();
  /** How long it took. */
  seconds = 0;

  constructor(target: Target, { kind, noun, name, settings, labelling, needs = [] }: Recipe, counters: Counters) {
    this.target = target;
    // Not the whole plan: its closure would keep every earlier configuration alive.
    this.recipe = { kind, noun, name, settings, labelling, needs };
    this.counters = counters;
    this.counted = counters.snapshot();
  }

  follows({ settings, labelling, needs = [] }: Recipe): boolean {
    return (
      isDeepStrictEqual(settings, this.recipe.settings) &&
      isDeepStrictEqual(labelling, this.recipe.labelling) &&
      needs.length === this.recipe.needs?.length &&
      needs.every((need, index) => need === this.recipe.needs?.[index])
    );
  }

  markChanged(): void {
    this.#due = AT_ONCE;
  }

  dueIn({ now, monotonic }: Moment): number {
    return Math.min(this.#due.now - now, this.#due.monotonic - monotonic);
  }

  /** A fault outside the checks leaves out the target's series and marks its sources down. The others go on. */
  evaluate(moment: Moment, log: Log, policy?: Policy): void {
    const started = performance.now();
    this.#due = { now: Infinity, monotonic: Infinity };
    try {
      this.evaluation = this.#namingCrashes(this.target.evaluate(moment, policy), log);
      const { nextRun = Infinity, lookups = [] } = this.evaluation;
      this.#due = { now: nextRun, monotonic: moment.monotonic + nextRun - moment.now };
      this.target.lookUp?.(lookups);
      this.failed = false;
    } catch (fault) {
      const failure = `${this.recipe.name} could not be checked, which is a bug in driftwatch: ${describeError(fault)}`;
      if (!this.failed) log.error({ err: fault }, failure);
      const sources = this.evaluation.sources.map((source) => ({ ...source, error: failure }));
      this.evaluation = { settled: true, sources, notes: [failure] };
      [this.failed, this.crashed] = [true, new Set()];
    }
    this.seconds = (performance.now() - started) / 1000;
    this.counted = this.counters.snapshot();
  }

  #namingCrashes(evaluation: Evaluation, log: Log): Evaluation {
    const crashes = uniqueBy(evaluation.crashes ?? [], ({ check }) => check);
    const notes = crashes.map(({ check, error }) => {
      const note = `${check} could not be checked in ${this.recipe.name}, which is a bug in driftwatch: ${describeError(error)}`;
      if (!this.crashed.has(check)) log.error({ err: error }, note);
      return note;
    });
    this.crashed = new Set(crashes.map(({ check }) => check));
    return notes.length > 0
      ? { ...evaluation, isPartial: true, notes: [...notes, ...(evaluation.notes ?? [])] }
      : evaluation;
  }
}
