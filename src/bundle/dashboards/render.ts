/** Writes a board with the Grafana Foundation SDK, to the conventions of Grafana's dashboard-linter. */
import * as grafana from '@grafana/grafana-foundation-sdk/dashboard';
import { buildInfo } from '../../metrics/exporter.ts';
import { Source, up } from '../promql.ts';
import type { Matcher } from '../selector.ts';
import { type Board, type BoardName, choice, chosen, type Variable } from './board.ts';
import { DATASOURCE, renderPanel, uidOf } from './render-panel.ts';

const TAG = 'driftwatch';
const GRID_WIDTH = 24;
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

export function renderBoard(name: BoardName, describe: (from: Source) => Board, selector: readonly Matcher[]): string {
  const [job, instance] = [
    { label: 'job', ...chosen('job') },
    { label: 'instance', ...chosen('instance') },
  ];
  const board = describe(new Source([job, instance, ...selector]));
  const variables = [
    choice('Job', new Source(selector).select(up), 'job'),
    choice('Instance', new Source([job, ...selector]).select(buildInfo), 'instance'),
    ...(board.variables ?? []),
  ];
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
      new grafana.DatasourceVariableBuilder('datasource').label('Data source').type('prometheus'),
      ...variables.map(renderVariable),
    ]);

  for (const { name: title, vector, legend } of board.annotations ?? []) {
    const events = new grafana.AnnotationQueryBuilder().name(title).datasource(DATASOURCE).enable(true);
    dashboard.annotation(
      events.iconColor('orange').expr(vector.text).titleFormat(title).textFormat(legend).useValueForTime(true),
    );
  }

  let id = 0;
  for (const [title, lines] of Object.entries({ 'Is it all right?': [board.verdicts], ...board.rows })) {
    dashboard.withRow(new grafana.RowBuilder(title).id(++id));
    for (const panels of lines) {
      const edge = (index: number): number => Math.round((index * GRID_WIDTH) / panels.length);
      panels.forEach((panel, index) => {
        const width = edge(index + 1) - edge(index);
        dashboard.withPanel(renderPanel(panel).id(++id).span(width));
      });
    }
  }
  return `${JSON.stringify(dashboard.build(), inPlainSight, 2)}\n`;
}
