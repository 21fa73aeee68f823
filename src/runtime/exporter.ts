import type { Log } from '../core/log.ts';
import { VERSION } from '../core/version.ts';
import type { Metric } from '../metrics/declare.ts';
import { buildInfo, complete, evaluationSeconds, ready, sourceFailures } from '../metrics/exporter.ts';
import { Exposition } from '../metrics/exposition.ts';
import { processCollector } from '../metrics/process.ts';
import { Series } from '../metrics/series.ts';
import { FindingSeries } from './finding-series.ts';
import { Journal } from './journal.ts';
import { Outcome } from './outcome.ts';
import type { Runtime } from './runtime.ts';

/** Turns a runtime's outcomes into what the web server shows. */
export class Exporter {
  readonly exposition: Exposition;
  readonly journal: Journal;
  /** The outcome that `/metrics` shows. */
  outcome = new Outcome([], 0);
  /** Whether every source has been tried once and `/metrics` shows the result. A reload does not take it back. */
  ready = false;

  constructor(metrics: readonly Metric[], log: Log) {
    this.exposition = new Exposition(metrics);
    this.journal = new Journal(log);
  }

  /** Publishes each outcome until the runtime stops. `addOwnSeries` adds what belongs to the command. */
  async follow(runtime: Runtime, addOwnSeries: (series: Series) => void): Promise<void> {
    const addProcessSeries = processCollector();
    const findingSeries = new FindingSeries();
    let seconds = 0;
    for await (const outcome of runtime.outcomes()) {
      const own = new Series();
      seconds += outcome.seconds;
      own.add(buildInfo, { version: VERSION, node_version: process.versions.node }, 1);
      // The rules hold their alerts at 0, so a target that crashes, or has not been found, resolves no page.
      own.add(ready, {}, outcome.settled && outcome.hasEveryTarget);
      own.add(complete, {}, outcome.complete);
      this.journal.record(outcome, Date.now());
      findingSeries.addTo(own, outcome.targets, { now: Date.now(), monotonic: performance.now() });
      for (const { source, target, failures } of this.journal.sources())
        own.add(sourceFailures, { source, target }, failures);
      own.add(evaluationSeconds, {}, seconds);
      addOwnSeries(own);
      await addProcessSeries(own);
      await this.exposition.publish((metric) => own.samples(metric).concat(outcome.samples(metric)));
      this.outcome = outcome;
      this.ready ||= outcome.settled;
    }
  }
}
