import { describeError } from '../../core/errors.ts';
import { Loop } from '../../core/loop.ts';
import { OutOfMemoryError } from '../../core/memory.ts';
import { failed, LOADING, type Reading, ready } from '../../core/reading.ts';
import type { Evaluation, TargetContext } from '../../core/target.ts';
import type { Cluster, Listing, Query, ResourceKind, Watch } from '../cluster.ts';
import { type Feed, Followers, sourceOf } from '../followers.ts';
import type { KubectlFlags } from '../kubectl.ts';
import { Dump } from './dump.ts';
import { fingerprintOf } from './fingerprint.ts';
import { readDump } from './read.ts';

const POLL_MS = 500;
/** Looking through a folder of thousands of files takes at most a twentieth of the time. */
const REST_PER_LOOK = 20;

export interface DumpSettings {
  readonly name: string;
  readonly paths: readonly string[];
  readonly namespaces: readonly string[] | undefined;
  readonly kubectlContext?: string | undefined;
}

class DumpFeed<T> implements Feed<T> {
  readonly query: Query<T>;
  readonly notify: () => void;
  current: Listing<T> = LOADING;

  constructor(query: Query<T>, notify: () => void) {
    this.query = query;
    this.notify = notify;
  }

  listing(): Listing<T> {
    return this.current;
  }

  stop(): void {}
}

type Summary = Pick<Dump, 'notes' | 'isPartial' | 'coverage'>;

/** Dump files as one cluster. Only the queries' answers are kept, so a change or a new query has them read again. */
export class DumpCluster implements Cluster {
  readonly origin = 'dump';
  readonly name: string;
  readonly kubectl: KubectlFlags;
  readonly namespaces: readonly string[] | undefined;
  readonly #paths: readonly string[];
  readonly #context: TargetContext;
  readonly #followers: Followers<DumpFeed<unknown>>;
  readonly #loop: Loop;
  #reading: Reading<Summary> = LOADING;
  #readAt: number | undefined;
  #fingerprintRead: string | undefined;

  constructor({ name, paths, namespaces, kubectlContext }: DumpSettings, context: TargetContext) {
    this.name = name;
    this.namespaces = namespaces;
    this.kubectl = { context: kubectlContext };
    this.#paths = paths;
    this.#context = context;
    this.#followers = new Followers(context.changed);
    this.#loop = new Loop({
      attempt: (signal) => this.#readIfChanged(signal),
      onError: (error) => this.#fail(describeError(error)),
      once: context.once,
    });
  }

  watch<T>(query: Query<T>, changed: () => void): Watch<T> {
    return this.#followers.follow(query, changed, (notify) => {
      this.#loop.wake();
      return new DumpFeed(query, notify);
    });
  }

  mayLack({ kind }: ResourceKind, namespace: string): boolean {
    return !this.#reading.value?.coverage.has(kind, namespace);
  }

  start(): void {
    this.#loop.start();
  }

  evaluate(): Evaluation {
    if (this.#reading.state === 'loading') return { settled: false, sources: [] };
    const listings = this.#followers.feeds.map((feed) => feed.current);
    const errors = [this.#reading.error, ...listings.map(({ error }) => error)];
    const failures = errors.filter((cause) => cause !== undefined).map((cause) => ({ resource: undefined, cause }));
    return {
      settled: listings.every(({ state }) => state !== 'loading'),
      sources: [sourceOf(this.name, failures, () => this.#readAt)],
      notes: this.#reading.value?.notes ?? [],
      isPartial: this.#reading.value?.isPartial,
    };
  }

  stop(): void {
    this.#loop.stop();
    this.#followers.stop();
  }

  async #readIfChanged(signal: AbortSignal): Promise<number> {
    const started = performance.now();
    const { fingerprint, pipe } = await fingerprintOf(this.#paths);
    const feeds = this.#followers.feeds;
    const unanswered = feeds.filter(({ current }) => current.state === 'loading');
    if (fingerprint === this.#fingerprintRead) {
      if (unanswered.length === 0) return Math.max(POLL_MS, (performance.now() - started) * REST_PER_LOOK);
      if (pipe !== undefined) {
        const error = `${pipe}: a pipe can be read only once; restart driftwatch to apply the new configuration`;
        this.#show(this.#reading, unanswered, () => failed(error));
        return POLL_MS;
      }
    }

    const queries = feeds.map(({ query }) => query);
    const dump = new Dump(queries, this.namespaces);
    const fault = await readDump(dump, this.#paths, signal).catch((error: Error) => error);
    // A file that changed while it was read is still being written.
    if (this.#reading.state !== 'loading' && fingerprint !== (await fingerprintOf(this.#paths)).fingerprint) {
      return POLL_MS;
    }
    // A dump that does not fit beside the last one may fit alone, and the failure lets go of that.
    const mayFitAlone = fault?.cause instanceof OutOfMemoryError && this.#reading.state === 'ready';
    this.#fingerprintRead = mayFitAlone ? undefined : fingerprint;
    if (fault) {
      this.#fail(describeError(fault));
    } else {
      this.#readAt = Date.now();
      const { notes, isPartial, coverage } = dump;
      this.#show(ready({ notes, isPartial, coverage }), feeds, (query) => dump.listing(query));
    }
    return POLL_MS;
  }

  #fail(error: string): void {
    this.#show(failed(error), this.#followers.feeds, () => failed(error));
  }

  /** Every listing changes in the same turn, so that no check joins the pods of one dump to the records of another. */
  #show(
    reading: Reading<Summary>,
    feeds: readonly DumpFeed<unknown>[],
    listingOf: (query: Query<unknown>) => Listing<unknown>,
  ): void {
    if (this.#loop.signal.aborted) return;
    this.#reading = reading;
    for (const feed of feeds) feed.current = listingOf(feed.query);
    for (const feed of feeds) feed.notify();
    this.#context.changed();
  }
}
