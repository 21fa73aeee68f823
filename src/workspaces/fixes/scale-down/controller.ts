import { backoff, pause } from '../../../core/backoff.ts';
import { describeError } from '../../../core/errors.ts';
import type { Log } from '../../../core/log.ts';
import { Counters } from '../../../metrics/counters.ts';
import type { Series } from '../../../metrics/series.ts';
import { occupancy } from '../../occupancy.ts';
import { type ClusterSnapshot, known } from '../../snapshot.ts';
import { fixActions, lastSweep, pendingNodes, protectedNodes, viewStale } from '../metrics.ts';
import { isChange, resultOf, type Step } from '../step.ts';
import type { NodeKeeper } from './keeper.ts';
import { ownProtections } from './plan.ts';

const ACTIONS = ['protect', 'unprotect', 'adopt', 'unmark'];

export interface ControllerOptions {
  /** Milliseconds. */
  readonly sweepInterval: number;
  readonly log: Log;
  /** Called when its series have changed. */
  readonly changed: () => void;
}

/** A step that was tried lately, and when it may be tried again. */
interface Rest {
  readonly tries: number;
  readonly until: number;
}

const keyOf = ({ action, object }: Step): string => `${action}/${object.name}/${object.uid}`;

/** Keeps one cluster's nodes right, for as long as it runs. A node whose writes fail delays no other. */
export class Controller {
  readonly #keeper: NodeKeeper;
  readonly #options: ControllerOptions;
  readonly #scope: { readonly workspace_cluster: string };
  readonly #counters = new Counters();
  #rests = new Map<string, Rest>();
  #nap = new AbortController();
  #sweep = { due: 0, failures: 0, succeeded: 0 };

  constructor(keeper: NodeKeeper, options: ControllerOptions) {
    this.#keeper = keeper;
    this.#options = options;
    this.#scope = { workspace_cluster: keeper.view.cluster.name };
    for (const action of ACTIONS) {
      for (const result of ['done', 'failed']) this.#counters.ensure(fixActions, { ...this.#scope, action, result });
    }
  }

  /** To be called whenever the view may have changed. It wakes the controller if there is work for it. */
  observe(series: Series): void {
    const cluster = this.#keeper.view.snapshot();
    const nodes = known(cluster.nodes);
    const changes = this.#keeper.plan(cluster).filter(isChange);
    series.add(viewStale, this.#scope, isStale(cluster));
    series.add(pendingNodes, this.#scope, nodes && changes.length);
    series.add(
      protectedNodes,
      this.#scope,
      nodes && [...nodes.values()].filter((node) => ownProtections(node)[0]).length,
    );
    series.add(lastSweep, this.#scope, this.#sweep.succeeded / 1000);
    for (const { labels, value } of this.#counters.samples(fixActions)) {
      series.add(fixActions, { ...this.#scope, action: labels.action ?? '', result: labels.result ?? '' }, value);
    }
    this.#forgetAllBut(changes);
    if (changes.some((step) => this.#isDue(step)) || this.#isSweepDue(cluster)) this.#nap.abort();
  }

  /** It returns once `signal` aborts and the write under way has ended. */
  async run(signal: AbortSignal): Promise<void> {
    signal.addEventListener('abort', () => this.#nap.abort());
    while (!signal.aborted) {
      this.#nap = new AbortController();
      const cluster = this.#keeper.view.snapshot();
      const changes = this.#keeper.plan(cluster).filter(isChange);
      this.#forgetAllBut(changes);
      const due = changes.filter((step) => this.#isDue(step));
      if (due.length > 0) await this.#apply(due, cluster, signal);
      else if (this.#isSweepDue(cluster)) await this.#sweepAll(signal);
      else await pause(this.#timeToNextTurn(cluster), this.#nap.signal);
    }
  }

  #isDue(step: Step): boolean {
    return (this.#rests.get(keyOf(step))?.until ?? 0) <= performance.now();
  }

  #isSweepDue(cluster: ClusterSnapshot): boolean {
    return !isStale(cluster) && this.#sweep.due <= performance.now();
  }

  #forgetAllBut(changes: readonly Step[]): void {
    const wanted = new Set(changes.map(keyOf));
    this.#rests = new Map([...this.#rests].filter(([key]) => wanted.has(key)));
  }

  #timeToNextTurn(cluster: ClusterSnapshot): number {
    const sweep = isStale(cluster) ? performance.now() + this.#options.sweepInterval : this.#sweep.due;
    const next = [...this.#rests.values()].reduce((first, { until }) => Math.min(first, until), sweep);
    return Math.max(1, Math.ceil(next - performance.now()));
  }

  /** Tells whether every step was taken, or proved needless. */
  async #apply(steps: readonly Step[], cluster: ClusterSnapshot, signal: AbortSignal): Promise<boolean> {
    const { log, changed } = this.#options;
    const planned = new Set(steps.map(keyOf));
    // A node that has just got a workspace must not wait for many others to be released.
    const isUrgent = (step: Step): boolean =>
      step.action === 'protect' && !planned.has(keyOf(step)) && this.#isDue(step);
    const pass = await this.#keeper.apply(steps, cluster, signal, () => this.#keeper.plan().some(isUrgent));
    for (const step of pass.steps) {
      const { action, subject, detail, outcome } = step;
      const tries = (this.#rests.get(keyOf(step))?.tries ?? 0) + 1;
      if (!outcome && this.#keeper.applies) continue;
      // Even a step that is done rests, until the watch shows it.
      this.#rests.set(keyOf(step), { tries, until: outcome ? performance.now() + backoff(tries) : Infinity });
      const result = outcome?.result;
      if (result === 'done' || result === 'failed') this.#counters.add(fixActions, { ...this.#scope, action, result });
      if (tries > 1) continue;
      if (!outcome) log.info({ action, ...subject, detail }, 'planned, and not applied without --apply');
      else if (result === 'skipped') log.debug({ action, ...subject, why: outcome.why }, 'skipped');
      else if (result !== 'done') log.warn({ action, ...subject, why: outcome.why }, 'not applied; retrying');
    }
    changed();
    return pass.steps.every((step) => resultOf(step) === 'done' || resultOf(step) === 'skipped');
  }

  async #sweepAll(signal: AbortSignal): Promise<void> {
    const { log, sweepInterval, changed } = this.#options;
    try {
      const cluster = await this.#keeper.sweep(signal);
      const changes = this.#keeper.plan(cluster).filter(isChange);
      const isRight = await this.#apply(changes, cluster, signal);
      const succeeded = isRight ? Date.now() : this.#sweep.succeeded;
      this.#sweep = { due: performance.now() + sweepInterval, failures: 0, succeeded };
      changed();
    } catch (error) {
      const failures = this.#sweep.failures + 1;
      if (failures === 1 && !signal.aborted)
        log.warn({ ...this.#scope, error: describeError(error) }, 'the sweep failed; retrying');
      this.#sweep = { ...this.#sweep, due: performance.now() + backoff(failures), failures };
    }
  }
}

function isStale(cluster: ClusterSnapshot): boolean {
  return known(cluster.nodes) === undefined || !occupancy(cluster).complete;
}
