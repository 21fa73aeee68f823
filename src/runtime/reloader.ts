import { describeError } from '../core/errors.ts';
import type { Log } from '../core/log.ts';
import { reloadSuccessful, reloadTimestamp } from '../metrics/exporter.ts';
import type { Series } from '../metrics/series.ts';

/** Holds the configuration in use, and replaces it only with one that loads. */
export class Reloader<C> {
  config: C;
  /** Why the last reload was rejected; undefined if it was not. */
  error: string | undefined;
  readonly #loadAndApply: () => Promise<C>;
  readonly #log: Log;
  #loadedAt = Date.now();
  #latest = Promise.resolve<string | undefined>(undefined);

  constructor(config: C, loadAndApply: () => Promise<C>, log: Log) {
    this.config = config;
    this.#loadAndApply = loadAndApply;
    this.#log = log;
  }

  /** Gives the reason if the file is rejected. Reloads run in turn, so the last one asked for wins. */
  reload(): Promise<string | undefined> {
    return (this.#latest = this.#latest.then(() => this.#attempt()));
  }

  addSeries(series: Series): void {
    series.add(reloadSuccessful, {}, this.error === undefined);
    series.add(reloadTimestamp, {}, this.#loadedAt / 1000);
  }

  async #attempt(): Promise<string | undefined> {
    try {
      this.config = await this.#loadAndApply();
      this.#loadedAt = Date.now();
      this.error = undefined;
      this.#log.info({}, 'configuration reloaded');
    } catch (error) {
      this.error = describeError(error);
      this.#log.error({ error: this.error }, 'reload rejected; the previous configuration stays in use');
    }
    return this.error;
  }
}
