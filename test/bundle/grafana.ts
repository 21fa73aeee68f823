/** Reads the generated dashboards, and fills in their variables as Grafana would. */
import { dashboards } from '../../src/bundle/dashboards/boards.ts';
import { bundleSchema } from '../../src/bundle/schema.ts';
import { DOMAINS } from '../../src/domains.ts';

const domains = await Promise.all(DOMAINS.map(({ bundle }) => bundle()));

export interface Panel {
  id: number;
  type: string;
  title: string;
  description: string;
  datasource: { uid: string };
  gridPos: { x: number; y: number; w: number; h: number };
  targets: { expr: string; refId: string; legendFormat?: string; instant: boolean }[];
  fieldConfig: { defaults: Record<string, any>; overrides: any[] };
  /** Of a collapsed row. */
  panels?: Panel[];
}

export interface Variable {
  name: string;
  type: string;
  query: string;
}

export function boards(settings: object = {}) {
  return [...dashboards(domains, bundleSchema.parse(settings))].map(([uid, text]) => {
    const json = JSON.parse(text);
    const panels = (json.panels as Panel[]).flatMap((panel) => (panel.type === 'row' ? (panel.panels ?? []) : panel));
    const annotations: { expr: string; textFormat: string }[] = json.annotations?.list ?? [];
    const queries = [
      ...panels.flatMap(({ title, targets }) =>
        targets.map(({ expr, legendFormat = '', instant }) => ({ title, expr, legend: legendFormat, instant })),
      ),
      ...annotations.map(({ expr, textFormat }) => ({
        title: 'the annotation',
        expr,
        legend: textFormat,
        instant: false,
      })),
    ];
    return { uid, json, panels, queries, variables: json.templating.list as Variable[] };
  });
}

export type Board = ReturnType<typeof boards>[number];

let defaults: Board[] | undefined;

export const legendLabels = (legend: string) => [...legend.matchAll(/\{\{(\w+)\}\}/g)].map(([, label]) => label!);

/** The selector and the label of a variable's `label_values(…)`. */
export function labelValuesOf({ query }: Variable) {
  const [, selector, label] = /^label_values\((.*), (\w+)\)$/s.exec(query)!;
  return { selector: selector!, label: label! };
}

/** Every variable at its default, unless `chosen` gives it a value. */
export function interpolate(text: string, { json }: Board, chosen: Record<string, string> = {}) {
  const defaults = json.templating.list.map((variable: any) => [variable.name, variable.allValue ?? variable.query]);
  const values = {
    __rate_interval: '10s',
    __interval: '1s',
    __range: '1h',
    __range_s: '3600',
    ...Object.fromEntries(defaults),
    ...chosen,
  };
  return text.replaceAll(/\$([a-z_]\w*)/gi, (_, name) => {
    if (!(name in values)) throw new Error(`${json.uid} has no variable ${name}`);
    return values[name];
  });
}

/** The first query of a panel. */
export function queryOf(name: string, title: string, chosen: Record<string, string> = {}) {
  const board = (defaults ??= boards()).find(({ uid }) => uid === `driftwatch-${name}`)!;
  return interpolate(board.queries.find((query) => query.title === title)!.expr, board, chosen);
}
