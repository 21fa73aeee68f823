/** A metric's one declaration. Exposition, the reference page, the dashboards and the rules all read it. */
export interface Metric<L extends string = string, O extends string = string> {
  readonly type: 'gauge' | 'counter' | 'histogram';
  readonly name: string;
  readonly help: string;
  readonly labels: readonly L[];
  /** Labels that only some of the series carry. */
  readonly optionalLabels: readonly O[];
}

export type Labels<L extends string = string, O extends string = never> = Readonly<
  Record<L, string> & Partial<Record<O, string>>
>;

/** Prometheus attaches these itself, and would rename ours to `exported_…`. */
const RESERVED_LABELS = ['job', 'instance', 'namespace', 'pod', 'container', 'service', 'endpoint', 'cluster'];

type Declare = <const L extends string = never, const O extends string = never>(
  name: string,
  help: string,
  labels?: readonly L[],
  optionalLabels?: readonly O[],
) => Metric<L, O>;

function declare(type: Metric['type'], list?: Metric[]): Declare {
  return (name, help, labels = [], optionalLabels = []) => {
    const reserved = [...labels, ...optionalLabels].find((label) => RESERVED_LABELS.includes(label));
    if (reserved !== undefined) throw new Error(`${name}: the label ${reserved} belongs to Prometheus`);
    if (name.endsWith('_total') !== (type === 'counter'))
      throw new Error(`${name}: _total is for counters, all of them`);
    const metric = { type, name, help, labels, optionalLabels };
    list?.push(metric);
    return metric;
  };
}

export const gauge = declare('gauge');
export const counter = declare('counter');

/** Declares metrics, and lists them in that order. */
export function metricList(): Record<Metric['type'], Declare> & { declared: readonly Metric[] } {
  const declared: Metric[] = [];
  const of = (type: Metric['type']): Declare => declare(type, declared);
  return { gauge: of('gauge'), counter: of('counter'), histogram: of('histogram'), declared };
}
