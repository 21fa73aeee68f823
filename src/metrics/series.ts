import type { Labels, Metric } from './declare.ts';

export interface Sample {
  readonly labels: Readonly<Record<string, string | undefined>>;
  readonly value: number;
  /** Of a histogram: the name with its suffix. */
  readonly metricName?: string;
}

/** Samples by metric name. Each evaluation fills a new one, so no stale series can survive. */
export class Series {
  readonly #families = new Map<string, Sample[]>();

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
    const sample = { labels, value: Number(value) };
    const family = this.#families.get(metric.name);
    if (family) family.push(sample);
    else this.#families.set(metric.name, [sample]);
  }

  samples(metric: Metric): readonly Sample[] {
    return this.#families.get(metric.name) ?? [];
  }
}
