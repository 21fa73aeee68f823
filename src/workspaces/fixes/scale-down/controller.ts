import { backoff } from '../../../core/backoff.ts';
import { describeError } from '../../../core/errors.ts';
import type { Log } from '../../../core/log.ts';
import { Sleep } from '../../../core/sleep.ts';
import { Counters } from '../../../metrics/counters.ts';
import type { Series } from '../../../metrics/series.ts';
import { occupancy } from '../../model/occupancy.ts';
import type { ClusterSnapshot } from '../../model/snapshot.ts';
import { fixActions, lastSweep, pendingNodes, protectedNodes, viewStale } from '../metrics.ts';
import { isChange, resultOf, type Step } from '../step.ts';
import { ownProtections } from './holders.ts';
import { isKeptForOthers, type NodeKeeper } from './keeper.ts';

const ACTIONS = ['protect', 'unprotect', 'adopt', 'unmark'];

export interface ControllerOptions {
  /** Milliseconds. */
  readonly sweepInterval: number;
  readonly log: Log;
  /** Called when its series have changed. */
  readonly changed: () => void;
}

/** A step that was tried lately, and when it may be tried again. */
interface Retry {
  readonly tries: number;
  readonly until: number;
  /** The other configuration releases the node itself. In case it has gone, each sweep looks again. */
  readonly isForOthers: boolean;
}

/** Protection has a lane of its own, so that it never waits for a long list or for nodes to be released. */
interface Lane {
  readonly protects: boolean;
  readonly sleep: Sleep;
}

const keyOf = ({ action, object }: Step): string => `${action}/${object.name}/${object.uid}`;

/** Keeps one cluster's nodes right, for as long as it runs. A node whose writes fail delays no other. */
export class Controller {
  readonly #keeper: NodeKeeper;
  readonly #options: ControllerOptions;
  readonly #scope: { readonly workspace_cluster: string };
  readonly #counters = new Counters();
  #retries = new Map<string, Retry>();
  /** The steps that the last sweep left open, and that the watches have not shown yet. */
  #aheadOfWatches = new Set<string>();
  readonly #lanes: readonly Lane[] = [
    { protects: true, sleep: new Sleep() },
    { protects: false, sleep: new Sleep() },
  ];
  #sweep = { due: 0, failures: 0, succeeded: 0 };

  constructor(keeper: NodeKeeper, options: ControllerOptions) {
    this.#keeper = keeper;
    this.#options = options;
    this.#scope = { workspace_cluster: keeper.view.cluster.name };
    for (const action of ACTIONS) {
      for (const result of ['done', 'failed']) this.#counters.ensure(fixActions, { ...this.#scope, action, result });
    }
  }

  /** To be called whenever the view may have changed. */
  wake(): void {
    for (const { sleep } of this.#lanes) sleep.wake();
  }

  addSeries(series: Series): void {
    const cluster = this.#keeper.view.snapshot();
    const nodes = cluster.nodes;
    const changes = this.#keeper
      .plan(cluster)
      .filter((step) => isChange(step) && !this.#retries.get(keyOf(step))?.isForOthers);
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
  }

  /** It returns once `signal` aborts and the write under way has ended. */
  async run(signal: AbortSignal): Promise<void> {
    await Promise.all(this.#lanes.map((lane) => this.#drive(lane, signal)));
  }

  async #drive(lane: Lane, signal: AbortSignal): Promise<void> {
    signal.addEventListener('abort', () => lane.sleep.wake());
    while (!signal.aborted) {
      const cluster = this.#keeper.view.snapshot();
      const changes = this.#keeper.plan(cluster).filter(isChange);
      this.#forgetAllBut(changes);
      const now = performance.now();
      const due = changes.filter((step) => this.#dueAt(step, lane) <= now);
      const wait = Math.min(this.#nextDue(lane, changes, cluster) - now, this.#options.sweepInterval);
      if (due.length > 0) await this.#apply(due, cluster, signal);
      else if (wait <= 0) await this.#sweepAll(signal);
      else await lane.sleep.upTo(wait);
    }
  }

  #dueAt(step: Step, { protects }: Lane): number {
    return (step.action === 'protect') === protects ? (this.#retries.get(keyOf(step))?.until ?? 0) : Infinity;
  }

  /** When the lane next has a step to take or a sweep to make. */
  #nextDue(lane: Lane, changes: readonly Step[], cluster: ClusterSnapshot): number {
    const sweep = lane.protects || isStale(cluster) ? Infinity : this.#sweep.due;
    return changes.reduce((first, step) => Math.min(first, this.#dueAt(step, lane)), sweep);
  }

  #forgetAllBut(changes: readonly Step[]): void {
    const wanted = new Set(changes.map(keyOf));
    for (const key of wanted) this.#aheadOfWatches.delete(key);
    this.#retries = new Map([...this.#retries].filter(([key]) => wanted.has(key) || this.#aheadOfWatches.has(key)));
  }

  /** Tells whether every step was taken, or proved needless. */
  async #apply(steps: readonly Step[], cluster: ClusterSnapshot, signal: AbortSignal): Promise<boolean> {
    const { log, changed } = this.#options;
    const pass = await this.#keeper.apply(steps, cluster, signal);
    for (const step of pass.steps) {
      const { action, subject, detail, outcome } = step;
      const tries = (this.#retries.get(keyOf(step))?.tries ?? 0) + 1;
      const isForOthers = isKeptForOthers(step);
      // Even a step that is done is held back, until the watch shows it.
      const until = outcome && !isForOthers ? performance.now() + backoff(tries) : Infinity;
      this.#retries.set(keyOf(step), { tries, until, isForOthers });
      const result = outcome?.result;
      if (result === 'done' || (result === 'skipped' && !isForOthers)) this.#aheadOfWatches.delete(keyOf(step));
      if (result === 'done' || result === 'failed') this.#counters.add(fixActions, { ...this.#scope, action, result });
      if (tries > 1) continue;
      if (!outcome) log.info({ action, ...subject, detail }, 'planned, and not applied without --apply');
      else if (isForOthers) log.info({ ...subject, why: outcome.why }, 'left protected');
      else if (result === 'skipped') log.debug({ action, ...subject, why: outcome.why }, 'skipped');
      else if (result !== 'done' && !signal.aborted)
        log.warn({ action, ...subject, why: outcome.why }, 'not applied; retrying');
    }
    changed();
    return pass.steps.every((step) => resultOf(step) === 'done' || resultOf(step) === 'skipped');
  }

  async #sweepAll(signal: AbortSignal): Promise<void> {
    const { log, sweepInterval, changed } = this.#options;
    try {
      const cluster = await this.#keeper.sweep(signal);
      const changes = this.#keeper.plan(cluster).filter(isChange);
      this.#aheadOfWatches = new Set(changes.map(keyOf));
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
  return cluster.nodes === undefined || !occupancy(cluster).complete;
}
