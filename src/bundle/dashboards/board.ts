/** A dashboard as plain data. `render.ts` turns it into Grafana's JSON. */
import type { Severity } from '../../core/finding.ts';
import { like, Vector } from '../promql.ts';
import type { Matcher } from '../selector.ts';

/** Grafana's units, and `count` for whole numbers. */
export type Unit = 'count' | 'short' | 's' | 'bytes' | 'Bps' | 'reqps' | 'ops' | 'percentunit' | 'dateTimeFromNow';
export type Colour = 'green' | 'blue' | 'orange' | 'red';

export interface Query {
  readonly vector: Vector<string>;
  readonly legend: string;
}

export interface Heading {
  readonly title: string;
  readonly description: string;
}

export interface Column {
  readonly label: string;
  readonly title: string;
  readonly width?: number;
  /** Shown in place of the value, which `url` can use. */
  readonly text?: string;
  readonly url?: string;
}

export interface Table extends Heading {
  readonly type: 'table';
  readonly columns: readonly Column[];
  /** A query for each column of numbers. The value of one with no title is not shown. */
  readonly values: readonly { readonly vector: Vector<string>; readonly title?: string; readonly unit?: Unit }[];
  /** By label, which need not have a column. The first decides. */
  readonly order?: readonly { readonly field: string; readonly desc?: boolean }[];
  readonly height?: number;
}

export type Panel =
  | Table
  | (Heading &
      (
        | {
            readonly type: 'count';
            readonly vector: Vector<string>;
            readonly severity: Severity;
            readonly link?: string;
          }
        | { readonly type: 'graph'; readonly unit: Unit; readonly queries: readonly Query[] }
        | { readonly type: 'states'; readonly query: Query; readonly states: readonly (readonly [string, Colour])[] }
      ));

export type Variable = { readonly name: string; readonly label: string } & (
  { readonly series: Vector<string> } | { readonly pattern: string }
);

/** Under each title, lines of panels that share the width. */
export type Rows = Readonly<Record<string, readonly (readonly Panel[])[]>>;

export interface Board extends Heading {
  readonly variables?: readonly Variable[];
  readonly annotations?: readonly (Query & { readonly name: string })[];
  /** The top row, which answers "is it all right?". */
  readonly counts: readonly Panel[];
  readonly rows: Rows;
  /** Rows that begin collapsed. */
  readonly details?: Rows;
}

/** What a domain adds to the overview. */
export interface Overview extends Pick<Board, 'counts' | 'annotations'> {
  /** For the table of what is wrong, besides the findings. */
  readonly rows?: readonly Vector<string>[];
  readonly graphs?: readonly Panel[];
}

/** What a count shows when it has found no fault but cannot rule one out. */
export const UNKNOWN = -1;

/** The names of the lines that stand for a whole fleet. */
export const FLEET_LINES = ['all', 'highest', 'lowest'];

export const COLOURS: Readonly<Record<Severity, Colour>> = { critical: 'red', warning: 'orange', info: 'blue' };

/** Links and users' bookmarks depend on these. */
export const uidOf = (name: string): string => `driftwatch-${name}`;

/** Matches what a variable holds. */
export const chosen = (variable: string): Omit<Matcher, 'label'> => like(`$${variable}`);

export function choice<L extends string>(label: string, series: Vector<L>, name: NoInfer<L>): Variable {
  return { name, label, series };
}

export const legendOf = (labels: readonly string[]): string => labels.map((label) => `{{${label}}}`).join(' ');

/** A query whose series are named by the given labels, after `prefix`. The job would be the same in nearly all. */
export function line<L extends string>(
  vector: Vector<L>,
  by: readonly NoInfer<L>[] = vector.labels,
  prefix = '',
): Query {
  const installation = vector.scope.filter((label) => label !== 'job');
  return { vector, legend: `${prefix} ${legendOf([...by, ...installation])}`.trim() };
}

export function graph(title: string, description: string, unit: Unit, ...queries: (Query | Vector<string>)[]): Panel {
  const named = queries.map((query) => (query instanceof Vector ? line(query) : query));
  return { type: 'graph', title, description, unit, queries: named };
}

/** A bar for each series, whose value is the index of its state. */
export function timeline(heading: Heading, query: Query, ...states: [string, Colour][]): Panel {
  return { type: 'states', ...heading, query, states };
}
