/** PromQL that only dashboards need: they add installations up, and must stay readable for a large fleet. */
import { type Match, Vector } from '../promql.ts';
import { line, type Query, UNKNOWN } from './board.ts';

/** More lines than this cannot be told apart. */
const MOST_LINES = 10;

export const constant = (value: number): Vector<never> => new Vector(`vector(${value})`, [], []);

export const union = (vectors: readonly Vector<string>[]): Vector<string> =>
  vectors.reduce((all, next) => all.or(next).carrying([...new Set([...all.labels, ...next.labels])]));

/** From here on, aggregations and matches no longer keep installations apart. */
export function merged<L extends string>({ text, labels, binds }: Vector<L>): Vector<L> {
  return new Vector(text, labels, [], binds);
}

/** Matches every series while `vector` has any. */
export const any = (vector: Vector<string>): Match<never> => ({ vector, on: [], scope: [] });

export function withLabel<L extends string, N extends string>(
  vector: Vector<L>,
  name: N,
  value: string,
): Vector<L | N> {
  const wide: Vector<string> = vector;
  return wide.relabel(name, 'job', { value }).carrying<L | N>([...new Set([...vector.labels, name])]);
}

/** A function that rules have no use for. `rest` follows its first argument. */
export function called<L extends string>(name: string, { text, labels, scope }: Vector<L>, rest = ''): Vector<L> {
  return new Vector(`${name}(${text}${rest})`, labels, scope);
}

/** One value for the dashboard's whole range, the same at every step of a graph. */
export function inRange<L extends string>(how: 'max' | 'min', selector: Vector<L>): Vector<L> {
  return called(`${how}_over_time`, selector, '[$__range] @ end()');
}

/** The few highest or lowest series at each step. */
export function few<L extends string>(vector: Vector<L>, how: 'topk' | 'bottomk' = 'topk'): Vector<L> {
  return new Vector(`${how}(${MOST_LINES}, ${vector.text})`, vector.labels, vector.scope);
}

/** All of a small fleet. Of a large one the notable, or a few others, since an empty panel looks broken. */
export function notableOf<L extends string>(all: Vector<L>, notable: Vector<L>): Vector<L> {
  const isSmall = any(merged(all).aggregate('count').is('<', MOST_LINES));
  const sample = all.and(few(all.times(0))).unless(any(notable));
  return notable.or(all.and(isSmall)).or(sample);
}

/** A line for all series together, which has a gap while nothing is known, and lines for the highest above `floor`. */
export function standouts<L extends string>(vector: Vector<L>, how: 'sum' | 'max', floor = 0): Query[] {
  const together = line(merged(vector).aggregate(how), [], how === 'sum' ? 'all' : 'highest');
  return [together, line(few(vector.is('>', floor)))];
}

/** Whole events. `increase` extrapolates upwards, and alone would give 1.05 or 1.33 for one. */
export function eventsOf<L extends string>(counter: Vector<L>): Vector<L> {
  return called('floor', counter.over('increase', '$__rate_interval').plus(0.01));
}

/** For rows of a table that have no number. NaN would not do, because VictoriaMetrics drops such a series. */
export function withoutValue<L extends string>(rows: Vector<L>): Vector<L> {
  return rows.times(0).plus(UNKNOWN);
}
