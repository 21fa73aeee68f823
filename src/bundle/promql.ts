/** Builds PromQL from the metric declarations, so that a renamed metric or label is a type error. */
import { formatDuration } from '../core/duration.ts';
import type { Metric } from '../metrics/declare.ts';
import { formatMatcher, type Matcher } from './selector.ts';

const WIDTH = 160;

/** How tightly each kind of expression binds. */
const BINDS = {
  or: 1,
  and: 2,
  unless: 2,
  '==': 3,
  '== bool': 3,
  '!=': 3,
  '<': 3,
  '>': 3,
  '> bool': 3,
  '>=': 3,
  '+': 4,
  '-': 4,
  '*': 5,
  '/': 5,
};
const CALL = 6;
const SELECTOR = 7;

type Operator = keyof typeof BINDS;
type OverTime =
  'rate' | 'increase' | 'resets' | `${'last' | 'min' | 'max' | 'avg' | 'sum' | 'count' | 'present'}_over_time`;

/** Milliseconds, or one of Grafana's variables. */
export type Span = number | `$__${'rate_interval' | 'range'}`;

/** An exact value, or a comparison of another kind. */
export type Filter<L extends string> = Partial<Readonly<Record<L, string | Omit<Matcher, 'label'>>>>;

/** The right side of an operator, and the labels on which it is matched. */
export interface Match<K extends string> {
  readonly vector: Vector<string>;
  readonly on: readonly K[];
  /** In place of the left side's scope. */
  readonly scope?: readonly string[];
}

type Operand<L extends string> = number | Vector<string> | Match<L>;

export const like = (value: string): Omit<Matcher, 'label'> => ({ operator: '=~', value });
export const not = (value: string): Omit<Matcher, 'label'> => ({ operator: '!=', value });

function enclose(head: string, body: string): string {
  const fits = !body.includes('\n') && head.length + body.length < WIDTH;
  return fits ? `${head}(${body})` : `${head}(\n  ${body.replaceAll('\n', '\n  ')}\n)`;
}

const formatSpan = (span: Span): string => (typeof span === 'number' ? formatDuration(span) : span);

/** A subquery in a rule names its step, since VictoriaMetrics would take five minutes. In a dashboard, Grafana's does. */
function defaultStep(span: Span): number | undefined {
  if (typeof span !== 'number') return undefined;
  return Math.min(Math.ceil(span / 20_000), 15) * 1000;
}

/** An expression whose series may carry the labels `L`, besides those of its scope. */
export class Vector<L extends string> {
  readonly text: string;
  readonly labels: readonly L[];
  /** The labels that tell installations apart. Every aggregation and match keeps them. */
  readonly scope: readonly string[];
  readonly binds: number;

  constructor(text: string, labels: readonly L[], scope: readonly string[], binds = CALL) {
    this.text = text;
    this.labels = labels;
    this.scope = scope;
    this.binds = binds;
  }

  max<const K extends L = never>(...by: K[]): Vector<K> {
    return this.aggregate('max', by);
  }

  sum<const K extends L = never>(...by: K[]): Vector<K> {
    return this.aggregate('sum', by);
  }

  aggregate<const K extends L = never>(
    how: 'max' | 'min' | 'sum' | 'avg' | 'count' | 'group' | 'topk',
    by: readonly K[] = [],
  ): Vector<K> {
    const kept = [...this.scope, ...by];
    const body = how === 'topk' ? `1, ${this.text}` : this.text;
    return new Vector(enclose(kept.length > 0 ? `${how} by (${kept.join(', ')}) ` : how, body), by, this.scope);
  }

  /** Applies a function to the recent past: of a selector directly, and of anything else through a subquery. */
  over(how: OverTime, span: Span, offset?: Span, step = defaultStep(span)): Vector<L> {
    const subquery = this.binds === SELECTOR ? '' : `:${step === undefined ? '' : formatDuration(step)}`;
    const range = `${this.binds >= CALL ? this.text : enclose('', this.text)}[${formatSpan(span)}${subquery}]`;
    return this.#with(enclose(how, offset === undefined ? range : `${range} offset ${formatSpan(offset)}`));
  }

  offset(span: Span): Vector<L> {
    return this.#with(`${this.text} offset ${formatSpan(span)}`);
  }

  call(name: 'absent' | 'round' | 'clamp', ...numbers: number[]): Vector<L> {
    return this.#with(enclose(name, [this.text, ...numbers].join(', ')));
  }

  /** Merges the series that differ only in these labels, and keeps one of them if `how` is topk. On one line. */
  without(how: 'group' | 'topk', labels: readonly string[]): Vector<L> {
    const text = `${how} without (${labels.join(', ')}) (${how === 'topk' ? '1, ' : ''}${this.text})`;
    const kept = this.labels.filter((label) => how === 'topk' || !labels.includes(label));
    return new Vector(text, kept, this.scope);
  }

  times(other: Operand<L>): Vector<L> {
    return this.is('*', other);
  }

  plus(other: Operand<L>): Vector<L> {
    return this.is('+', other);
  }

  minus(other: Operand<L>): Vector<L> {
    return this.is('-', other);
  }

  dividedBy(other: Operand<L>): Vector<L> {
    return this.is('/', other);
  }

  /** Sets a label from another, on the series where `pattern` matches the whole of that one. */
  relabel<const N extends string>(name: N, from: L, { pattern = '(.*)', value = '$1' } = {}): Vector<L | N> {
    const rest = [name, value, from, pattern].map((word) => JSON.stringify(word)).join(', ');
    const body = `${this.text},${this.text.length + rest.length < WIDTH - 15 ? ' ' : '\n'}${rest}`;
    return new Vector<L | N>(enclose('label_replace', body), [...new Set([...this.labels, name])], this.scope);
  }

  /** For series whose labels no declaration tells, such as ALERTS. */
  carrying<K extends string>(labels: readonly K[]): Vector<K> {
    return new Vector(this.text, labels, this.scope, this.binds);
  }

  /** The same series, to be aggregated and matched by another scope. */
  within(scope: readonly string[]): Vector<L> {
    return new Vector(this.text, this.labels, scope, this.binds);
  }

  on<const K extends L = never>(...on: K[]): Match<K> {
    return { vector: this, on };
  }

  /** `this OPERATOR other`. */
  is(operator: Operator, other: Operand<L>, modifier = ''): Vector<L> {
    if (typeof other === 'number') {
      return this.#with(`${this.#operand(operator)} ${operator} ${other}`, BINDS[operator]);
    }
    const isPlain = other instanceof Vector;
    const middle = isPlain
      ? operator
      : `${operator} on (${[...(other.scope ?? this.scope), ...other.on].join(', ')})${modifier}`;
    const right = (isPlain ? other : other.vector).#operand(operator);
    const left = this.binds === BINDS[operator] ? this.text : this.#operand(operator);
    const line = `${left} ${middle} ${right}`;
    const text = line.length < WIDTH && !line.includes('\n') ? line : `${left}\n${middle} ${right}`;
    return this.#with(text, BINDS[operator]);
  }

  /** `this OPERATOR other`, where several series of this side may match one of the other. */
  each(operator: Operator, other: Match<L>): Vector<L> {
    return this.is(operator, other, ' group_left ()');
  }

  /** Copies a label from a series that is always 1. */
  labelledBy<const N extends string>(info: Match<L>, label: N): Vector<L | N> {
    return this.is('*', info, ` group_left (${label})`).carrying<L | N>([...this.labels, label]);
  }

  and(other: Vector<string> | Match<L>): Vector<L> {
    return this.is('and', other);
  }

  unless(other: Vector<string> | Match<L>): Vector<L> {
    return this.is('unless', other);
  }

  or(other: Vector<string> | Match<L>): Vector<L> {
    return this.is('or', other);
  }

  /** `and` or `or`, where series that differ only in these labels count as the same. */
  ignoring(labels: readonly string[], operator: 'and' | 'or', other: Vector<string>): Vector<L> {
    const text = `${this.text}\n${operator} ignoring (${labels.join(', ')}) ${other.#operand(operator)}`;
    return this.#with(text, BINDS[operator]);
  }

  #with(text: string, binds = CALL): Vector<L> {
    return new Vector(text, this.labels, this.scope, binds);
  }

  /** Several lines, or an `and` under an `or`, get parentheses that PromQL would not need, but a reader does. */
  #operand(operator: Operator): string {
    const isClear = this.binds > Math.max(BINDS[operator], BINDS.and) && !this.text.includes('\n');
    return this.binds >= CALL || isClear ? this.text : enclose('', this.text);
  }
}

/** Selects series of one installation, or of several that `scope` tells apart. */
export class Source {
  readonly matchers: readonly Matcher[];
  readonly scope: readonly string[];

  constructor(matchers: readonly Matcher[], scope: readonly string[] = []) {
    this.matchers = matchers;
    this.scope = scope;
  }

  select<L extends string, O extends string>(
    metric: Pick<Metric<L, O>, 'name' | 'labels' | 'optionalLabels'>,
    filter: NoInfer<Filter<L | O>> = {},
  ): Vector<L | O | 'instance'> {
    const labels = [...metric.labels, ...metric.optionalLabels];
    const own = labels.flatMap((label): Matcher[] => {
      const wanted: Filter<string>[string] = filter[label];
      if (wanted === undefined) return [];
      return [typeof wanted === 'string' ? { label, operator: '=', value: wanted } : { label, ...wanted }];
    });
    const matchers = [...this.matchers, ...own].map(formatMatcher).join(', ');
    return new Vector(`${metric.name}{${matchers}}`, [...labels, 'instance'], this.scope, SELECTOR);
  }
}

/** Declares series that driftwatch does not export: Prometheus's own, the kubelet's, or those of a recording rule. */
export function foreign<const L extends string = never>(
  name: string,
  labels: readonly L[] = [],
): Pick<Metric<L, never>, 'name' | 'labels' | 'optionalLabels'> {
  return { name, labels, optionalLabels: [] };
}

export const TIME = new Vector('time()', [], []);

export const up = foreign('up', ['job']);
