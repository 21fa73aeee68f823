import type { Labels, Metric } from './declare.ts';
import type { Sample } from './series.ts';

/** One target's counters. Each starts at 0 with its subject and ends with it. */
export class Counters {
  readonly #families = new Map<Metric, Map<string, Sample>>();

  /** Makes the series exist, at 0 if it is new. */
  ensure<L extends string, O extends string>(metric: Metric<L, O>, labels: NoInfer<Labels<L, O>>): void {
    this.add(metric, labels, 0);
  }

  add<L extends string, O extends string>(metric: Metric<L, O>, labels: NoInfer<Labels<L, O>>, amount = 1): void {
    this.#increase(metric, { labels, value: amount });
  }

  /** Adds values to a histogram with these upper bounds. With none, it only makes its series exist. */
  observe<L extends string>(
    metric: Metric<L, never>,
    labels: NoInfer<Labels<L>>,
    bounds: readonly number[],
    values: readonly number[],
  ): void {
    for (const bound of [...bounds, Infinity]) {
      const bucket = { ...labels, le: bound === Infinity ? '+Inf' : String(bound) };
      const value = values.filter((each) => each <= bound).length;
      this.#increase(metric, { metricName: `${metric.name}_bucket`, labels: bucket, value });
    }
    this.#increase(metric, { metricName: `${metric.name}_sum`, labels, value: values.reduce((a, b) => a + b, 0) });
    this.#increase(metric, { metricName: `${metric.name}_count`, labels, value: values.length });
  }

  #increase(metric: Metric, by: Sample): void {
    let family = this.#families.get(metric);
    if (!family) this.#families.set(metric, (family = new Map<string, Sample>()));
    const key = seriesKey(metric, by);
    const sample = family.get(key);
    if (!sample) family.set(key, by);
    else if (by.value > 0) family.set(key, { ...sample, value: sample.value + by.value });
  }

  /** Ends the series whose subject is gone: those for which `keep` is false. */
  retain(keep: (labels: Sample['labels'], metric: Metric) => boolean): void {
    for (const [metric, family] of this.#families) {
      for (const [key, { labels }] of family) if (!keep(labels, metric)) family.delete(key);
    }
  }

  /** Their values now, by metric. Later additions leave it alone. */
  snapshot(): ReadonlyMap<Metric, readonly Sample[]> {
    return new Map([...this.#families.keys()].map((metric) => [metric, this.samples(metric)]));
  }

  samples(metric: Metric): readonly Sample[] {
    return [...(this.#families.get(metric)?.values() ?? [])];
  }
}

// JSON, because label values may hold any separator.
function seriesKey(metric: Metric, { labels, metricName }: Sample): string {
  return JSON.stringify([
    metricName,
    ...[...metric.labels, ...metric.optionalLabels, 'le'].map((name) => labels[name]),
  ]);
}
