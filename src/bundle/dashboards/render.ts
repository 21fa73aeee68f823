/** Writes a board with the Grafana Foundation SDK, to the conventions of Grafana's dashboard-linter. */
import * as grafana from '@grafana/grafana-foundation-sdk/dashboard';
import { buildInfo } from '../../metrics/exporter.ts';
import { Source, up, type Vector } from '../promql.ts';
import type { BundleConfig } from '../schema.ts';
import { ruleSources } from '../scope.ts';
import type { Matcher } from '../selector.ts';
import { type Board, choice, chosen, type Panel, uidOf, type Variable } from './board.ts';
import { heightOf, renderPanel } from './render-panel.ts';
import { DATASOURCE } from './render-query.ts';

const TAG = 'driftwatch';
const GRID_WIDTH = 24;
/** That of Grafana 11.0. A later one migrates it, and an earlier one would not know a higher number. */
const SCHEMA_VERSION = 39;
const MOST_COUNTS_IN_A_LINE = 7;
/** Where `kubectl port-forward` puts the exporter. The chart replaces this text where it knows better. */
const LOCAL_RUNBOOKS = 'http://localhost:10180/runbooks/';
const ALL = { text: 'All', value: '$__all' };

function renderVariable(variable: Variable): grafana.QueryVariableBuilder | grafana.TextBoxVariableBuilder {
  const { name, label } = variable;
  if ('pattern' in variable) {
    const { pattern } = variable;
    const box = new grafana.TextBoxVariableBuilder(name).label(label);
    return box.defaultValue(pattern).current({ text: pattern, value: pattern });
  }
  // Some series lack a label that others have, such as the shard of an unknown backend, and "All" must match them.
  const isAlwaysSet = name === 'job' || name === 'instance';
  return new grafana.QueryVariableBuilder(name)
    .label(label)
    .datasource(DATASOURCE)
    .query(`label_values(${variable.series.text}, ${name})`)
    .refresh(grafana.VariableRefresh.OnTimeRangeChanged)
    .sort(grafana.VariableSort.NaturalAsc)
    .multi(true)
    .includeAll(true)
    .allValue(isAlwaysSet ? '.+' : '.*')
    .current(ALL);
}

/** The SDK tucks links and annotations into a menu, and has no call to undo that. */
function inPlainSight(_: string, value: unknown): unknown {
  return value === grafana.DashboardLinkPlacement.InControlsMenu ? undefined : value;
}

function inLines(counts: readonly Panel[]): Panel[][] {
  const lines = Math.ceil(counts.length / MOST_COUNTS_IN_A_LINE);
  const length = Math.ceil(counts.length / lines);
  return Array.from({ length: lines }, (_, index) => counts.slice(index * length, (index + 1) * length));
}

/** A collapsed row holds its panels, at the places that they take once it is opened. */
function layOut({ counts, rows, details = {} }: Board): (grafana.Panel | grafana.RowPanel)[] {
  const laidOut: (grafana.Panel | grafana.RowPanel)[] = [];
  let id = 0;
  let top = 0;
  for (const [title, lines] of Object.entries({ 'Is it all right?': inLines(counts), ...rows, ...details })) {
    const collapsed = title in details;
    const row = new grafana.RowBuilder(title)
      .id(++id)
      .collapsed(collapsed)
      .gridPos({ x: 0, y: top, w: GRID_WIDTH, h: 1 })
      .build();
    laidOut.push(row);
    let y = top + 1;
    for (const panels of lines) {
      const edge = (index: number): number => Math.round((index * GRID_WIDTH) / panels.length);
      const h = Math.max(...panels.map(heightOf));
      for (const [index, panel] of panels.entries()) {
        const place = { x: edge(index), y, w: edge(index + 1) - edge(index), h };
        (collapsed ? row.panels : laidOut).push(renderPanel(panel).id(++id).gridPos(place).build());
      }
      y += h;
    }
    top = collapsed ? top + 1 : y;
  }
  return laidOut;
}

export function renderBoard(name: string, describe: (from: Source) => Board, config: BundleConfig): string {
  const selector = config.selector.map((matcher) => ({ ...matcher, hideFromGrafana: true }));
  const picked = (...labels: string[]): Matcher[] => [
    ...labels.map((label) => ({ label, ...chosen(label) })),
    ...selector,
  ];
  const board = describe(new Source(picked('job', 'instance', 'cluster'), ruleSources(config).scraped.scope));
  const targets: Vector<string> = new Source(picked('job')).select(up);
  const variables = [
    choice('Job', new Source(selector).select(up), 'job'),
    choice('Instance', new Source(picked('job')).select(buildInfo), 'instance'),
    choice('Cluster', targets, 'cluster'),
    ...(board.variables ?? []),
  ];
  const runbooks = config.runbookBaseUrl ?? LOCAL_RUNBOOKS;
  const siblings = new grafana.DashboardLinkBuilder(TAG).type(grafana.DashboardLinkType.Dashboards).tags([TAG]);

  const dashboard = new grafana.DashboardBuilder(`driftwatch / ${board.title}`)
    .uid(uidOf(name))
    .description(board.description)
    .tags([TAG])
    .readonly()
    .timezone('browser')
    .time({ from: 'now-6h', to: 'now' })
    .refresh('1m')
    .tooltip(grafana.DashboardCursorSync.Crosshair)
    .link(siblings.includeVars(true).keepTime(true))
    .variables([
      new grafana.DatasourceVariableBuilder('datasource')
        .label('Data source')
        .type('prometheus')
        .current({ text: 'default', value: 'default' }),
      ...variables.map(renderVariable),
      new grafana.ConstantVariableBuilder('runbooks').value(runbooks),
    ]);

  for (const { name: title, vector, legend } of board.annotations ?? []) {
    const events = new grafana.AnnotationQueryBuilder().name(title).datasource(DATASOURCE).enable(true);
    dashboard.annotation(
      events.iconColor('orange').expr(vector.text).titleFormat(title).textFormat(legend).useValueForTime(true),
    );
  }

  const built = { ...dashboard.build(), panels: layOut(board), schemaVersion: SCHEMA_VERSION };
  return `${JSON.stringify(built, inPlainSight, 2)}\n`;
}
