import { setImmediate as yieldToScrapes } from 'node:timers/promises';
import { Registry } from 'prom-client';
import type { Metric } from './declare.ts';
import { deflatePart, gzipOf } from './gzip.ts';
import type { Sample } from './series.ts';

export const CONTENT_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

/** The part of prom-client's registry that takes plain collectors, which its typings leave out. */
interface CollectorRegistry {
  registerMetric(collector: object): void;
  getSingleMetricAsString(name: string): Promise<string>;
}

/** Some samples of a family, and their text. */
interface Piece {
  readonly samples: readonly Sample[];
  readonly text: Buffer;
  /** Made when a client first wants it. */
  deflated?: Buffer;
}

/** Few enough for their text to be a small string, and for a scrape not to wait while it is made. */
const SAMPLES_PER_PIECE = 600;
/** While a cluster is being listed, each yield costs tens of milliseconds, and the first scrape waits for them all. */
const SAMPLES_WORTH_A_YIELD = 200;
/** The HELP and TYPE lines, which only a family's first piece keeps. */
const HEADER = /^[^\n]*\n[^\n]*\n/;
/** Half of a surrogate pair, or text that looks like what `toUtf8` makes of one. */
const AMBIGUOUS = /\p{Surrogate}|\uFFFD(?=d[89a-f][\da-f]{2}|fffd)/gu;
const NO_LABELS = {};

/** Keeps the answer to a scrape ready, so that a scrape costs one write whatever the number of series. */
export class Exposition {
  readonly #registry: CollectorRegistry = new Registry();
  readonly #families = new Map<Metric, readonly Piece[]>();
  /** What prom-client is given to format. */
  #rendering: readonly Sample[] = [];
  #pieces: readonly Piece[] = [];
  #plain: Buffer | undefined;
  #gzipped: Buffer | undefined;
  #markPublished = (): void => {};
  /** Resolves once there is an answer. An empty one would say that every subject had been removed. */
  readonly published = new Promise<void>((resolve) => (this.#markPublished = resolve));

  constructor(metrics: readonly Metric[]) {
    // prom-client formats a `sharedLabels` object once and remembers the text for as long as the object lives.
    const values = (): object[] =>
      this.#rendering.map(({ labels, value, metricName }) => ({
        labels: NO_LABELS,
        sharedLabels: labels,
        value,
        metricName,
      }));
    for (const metric of metrics) {
      const { name, help, type } = metric;
      this.#families.set(metric, []);
      this.#registry.registerMetric({ name, get: () => ({ name, help, type, values: values() }) });
    }
  }

  /** Renders the pieces that changed, and then shows them all at once. Await it before calling it again. */
  async publish(samplesOf: (metric: Metric) => readonly Sample[]): Promise<void> {
    const families = [...this.#families].map(([metric, last]) => ({ metric, last, samples: samplesOf(metric) }));
    const isGzipWanted = this.#gzipped !== undefined;
    for (const { metric, last, samples: all } of families) {
      const pieces: Piece[] = [];
      for (let start = 0; start < all.length; start += SAMPLES_PER_PIECE) {
        const samples = all.length > SAMPLES_PER_PIECE ? all.slice(start, start + SAMPLES_PER_PIECE) : all;
        const before = last[pieces.length];
        const isSame = before && sameSamples(samples, before.samples);
        const piece = isSame ? before : await this.#render(metric, samples, start === 0);
        if (isGzipWanted) piece.deflated ??= deflatePart(piece.text);
        pieces.push(piece);
      }
      this.#families.set(metric, pieces);
    }
    this.#pieces = [...this.#families.values()].flat();
    this.#plain = undefined;
    this.#gzipped &&= this.#compress();
    this.#markPublished();
  }

  plain(): Buffer {
    return (this.#plain ??= Buffer.concat(this.#pieces.map(({ text }) => text)));
  }

  /** After the first call, each new answer is compressed before it is shown. */
  gzipped(): Buffer {
    return (this.#gzipped ??= this.#compress());
  }

  #compress(): Buffer {
    return gzipOf(
      this.#pieces.map((piece) => ({ text: piece.text, deflated: (piece.deflated ??= deflatePart(piece.text)) })),
    );
  }

  async #render({ name }: Metric, samples: readonly Sample[], isFirst: boolean): Promise<Piece> {
    this.#rendering = samples;
    const lines = await this.#registry.getSingleMetricAsString(name);
    const text = toUtf8(`${isFirst ? lines : lines.replace(HEADER, '')}\n`);
    if (samples.length >= SAMPLES_WORTH_A_YIELD) await yieldToScrapes();
    return { samples, text };
  }
}

/** UTF-8 has only U+FFFD for any half of a surrogate pair, so its code follows, or two series could become one. */
function toUtf8(text: string): Buffer {
  return Buffer.from(text.replaceAll(AMBIGUOUS, (unit) => `\uFFFD${unit.charCodeAt(0).toString(16)}`));
}

function sameSamples(next: readonly Sample[], last: readonly Sample[]): boolean {
  if (next.length !== last.length) return false;
  for (let index = 0; index < next.length; index++)
    if (next[index] !== last[index] && !sameSample(next[index], last[index])) return false;
  return true;
}

function sameSample(next: Sample | undefined, last: Sample | undefined): boolean {
  if (!next || !last || next.value !== last.value) return false;
  return next.labels === last.labels || sameLabels(next.labels, last.labels);
}

function sameLabels(next: Sample['labels'], last: Sample['labels']): boolean {
  const names = Object.keys(next);
  return names.length === Object.keys(last).length && names.every((name) => next[name] === last[name]);
}
