import { setImmediate as yieldToScrapes } from 'node:timers/promises';
import { promisify } from 'node:util';
import { constants, gzip } from 'node:zlib';
import { Registry } from 'prom-client';
import type { Metric } from './declare.ts';
import type { Sample } from './series.ts';

export const CONTENT_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

/** The part of prom-client's registry that takes plain collectors, which its typings leave out. */
interface CollectorRegistry {
  registerMetric(collector: object): void;
  getSingleMetricAsString(name: string): Promise<string>;
}

interface Family {
  readonly metric: Metric;
  samples: readonly Sample[];
  text: Buffer;
}

const NOTHING = Buffer.alloc(0);
const NO_LABELS = {};

/** Keeps the answer to a scrape ready, so that a scrape costs one write whatever the number of series. */
export class Exposition {
  readonly #registry: CollectorRegistry = new Registry();
  readonly #families: readonly Family[];
  #plain: Buffer = NOTHING;
  #gzipped: Promise<Buffer> | undefined;
  #gzipWanted = false;
  #markPublished = (): void => {};
  /** Resolves once there is an answer. An empty one would say that every subject had been removed. */
  readonly published = new Promise<void>((resolve) => (this.#markPublished = resolve));

  constructor(metrics: readonly Metric[]) {
    this.#families = metrics.map((metric) => ({ metric, samples: [], text: NOTHING }));
    for (const family of this.#families) {
      const { name, help, type } = family.metric;
      // prom-client formats a `sharedLabels` object once and remembers the text for as long as the object lives.
      const values = (): object[] =>
        family.samples.map(({ labels, value }) => ({ labels: NO_LABELS, sharedLabels: labels, value }));
      this.#registry.registerMetric({ name, get: () => ({ name, help, type, values: values() }) });
    }
  }

  /** Renders the families that changed, and then shows them all at once. Await it before calling it again. */
  async publish(samplesOf: (metric: Metric) => readonly Sample[]): Promise<void> {
    const changed = this.#families.filter((family) => {
      const samples = samplesOf(family.metric);
      if (sameSamples(samples, family.samples)) return false;
      family.samples = samples;
      return true;
    });
    for (const family of changed) {
      const text = await this.#registry.getSingleMetricAsString(family.metric.name);
      family.text = family.samples.length === 0 ? NOTHING : Buffer.from(`${text}\n`);
      await yieldToScrapes();
    }
    const plain = Buffer.concat(this.#families.map(({ text }) => text));
    const gzipped = this.#gzipWanted ? await compress(plain) : undefined;
    this.#plain = plain;
    this.#gzipped = gzipped && Promise.resolve(gzipped);
    this.#markPublished();
  }

  plain(): Buffer {
    return this.#plain;
  }

  /** After the first call, each new answer is compressed before it is shown. */
  gzipped(): Promise<Buffer> {
    this.#gzipWanted = true;
    return (this.#gzipped ??= compress(this.#plain));
  }
}

function compress(text: Buffer): Promise<Buffer> {
  return promisify(gzip)(text, { level: constants.Z_BEST_SPEED, chunkSize: 128 * 1024 });
}

function sameSamples(next: readonly Sample[], last: readonly Sample[]): boolean {
  return next.length === last.length && next.every((sample, index) => sameSample(sample, last[index]));
}

function sameSample(next: Sample, last: Sample | undefined): boolean {
  if (next.value !== last?.value) return false;
  if (next.labels === last.labels) return true;
  const names = Object.keys(next.labels);
  return (
    names.length === Object.keys(last.labels).length && names.every((name) => next.labels[name] === last.labels[name])
  );
}
