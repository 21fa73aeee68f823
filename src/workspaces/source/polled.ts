import { describeError } from '../../core/errors.ts';
import { Loop } from '../../core/loop.ts';
import { OutOfMemoryError } from '../../core/memory.ts';
import { failed, LOADING, type Reading, ready } from '../../core/reading.ts';
import type { Evaluation, Target } from '../../core/target.ts';
import { byKey, type RecordReader, type Records, RetryLater, unanswered } from '../model/record.ts';
import { Lookups } from './lookups.ts';

export interface PolledOptions {
  readonly name: string;
  readonly reader: RecordReader;
  readonly pollInterval: number;
  readonly allowEmpty: boolean;
  readonly once: boolean;
  readonly changed: () => void;
}

/** A platform's records in a database or API. One list serves every cluster. */
export class PolledRecords implements Target {
  readonly #options: PolledOptions;
  readonly #loop: Loop;
  /** Only where the list is lossy. */
  readonly #lookups: Lookups | undefined;
  #listed: Records | undefined;
  #reading: Reading<Records> = LOADING;
  #nextList = 0;
  #answered: number | undefined;

  constructor(options: PolledOptions) {
    this.#options = options;
    this.#lookups = options.reader.lossy ? new Lookups(options.reader) : undefined;
    this.#loop = new Loop({
      attempt: () => this.#poll(),
      onError: (error) => {
        if (error instanceof Error && error.cause instanceof OutOfMemoryError) this.#listed = undefined;
        this.#hold(failed(describeError(error)));
        return error instanceof RetryLater ? error.milliseconds : 0;
      },
      once: options.once,
    });
  }

  /** Undefined until a read has succeeded, and from the moment one fails. */
  get records(): Records | undefined {
    return this.#reading.value;
  }

  /** Has these ids looked up: at once if they are new. */
  request(asker: object, ids: readonly string[]): void {
    this.#lookups?.want(asker, ids);
    if (this.records && unanswered(ids, this.records).length > 0) this.#loop.wake();
  }

  /** Whether the latest list lacks this id. */
  lacks(id: string): boolean {
    return !this.#listed?.byKey.has(id);
  }

  start(): void {
    this.#loop.start();
  }

  evaluate(): Evaluation {
    const { state, error = null } = this.#reading;
    if (state === 'loading') return { settled: false, sources: [] };
    return {
      settled: true,
      sources: [{ source: 'platform', target: this.#options.name, error, answered: this.#answered }],
    };
  }

  stop(): void {
    this.#loop.stop();
  }

  async #poll(): Promise<number> {
    const { pollInterval, once } = this.#options;
    const current = this.records && (once || performance.now() < this.#nextList) ? this.#listed : undefined;
    const listed = current ?? (await this.#list());
    this.#hold(ready((await this.#lookups?.complete(listed, this.#loop.signal)) ?? listed));
    if (!current) this.#nextList = performance.now() + pollInterval;
    return this.#nextList - performance.now();
  }

  #hold(reading: Reading<Records>): void {
    this.#reading = reading;
    if (reading.value) this.#answered = Date.now();
    if (!this.#loop.signal.aborted) this.#options.changed();
  }

  async #list(): Promise<Records> {
    const { reader, allowEmpty } = this.#options;
    const asOf = Date.now();
    const listed = { byKey: byKey(await reader.list(this.#loop.signal, this.#listed?.byKey)), asOf };
    if (listed.byKey.size === 0 && !allowEmpty) {
      throw new Error(
        'it lists no workspace at all, as a wrong or new installation would; if that is right, set allowEmpty',
      );
    }
    this.#listed = listed;
    this.#lookups?.expire(listed);
    return listed;
  }
}
