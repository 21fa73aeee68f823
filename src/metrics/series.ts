import type { Labels, Metric } from './declare.ts';

export interface Sample {
  readonly labels: Readonly<Record<string, string | undefined>>;
  readonly value: number;
  /** Of a histogram: the name with its suffix. */
  readonly metricName?: string;
}

const NONE: readonly Sample[] = [];

interface Family {
  readonly samples: Sample[];
  readonly earlier: readonly Sample[];
}

/** Samples by metric name. Each evaluation fills a new one, so no stale series can survive. */
export class Series {
  readonly #families = new Map<string, Family>();
  readonly #earlier = new Map<string, readonly Sample[]>();

  /** A sample that equals the one in its place in `earlier` is not made again, which spares the garbage collector. */
  constructor(earlier?: Series) {
    for (const [name, { samples }] of earlier ? earlier.#families : []) this.#earlier.set(name, samples);
  }

  /**
   * Adds a sample; an unknown value adds none. `labels` is exported as it is: leave an optional label out, and do not
   * set it to undefined. An object that is reused, across metrics or evaluations, is formatted only once.
   */
  add<L extends string, O extends string>(
    metric: Metric<L, O>,
    labels: NoInfer<Labels<L, O>>,
    value: number | boolean | undefined,
  ): void {
    if (value === undefined) return;
    const { name } = metric;
    let family = this.#families.get(name);
    if (!family) this.#families.set(name, (family = { samples: [], earlier: this.#earlier.get(name) ?? NONE }));
    const before = family.earlier[family.samples.length];
    const number = Number(value);
    family.samples.push(before?.labels === labels && before.value === number ? before : { labels, value: number });
  }

  samples(metric: Metric): readonly Sample[] {
    return this.#families.get(metric.name)?.samples ?? NONE;
  }
}
