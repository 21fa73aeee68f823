import * as common from '@grafana/grafana-foundation-sdk/common';
import * as grafana from '@grafana/grafana-foundation-sdk/dashboard';
import { DataqueryBuilder, PromQueryFormat } from '@grafana/grafana-foundation-sdk/prometheus';
import { PanelBuilder as Stat } from '@grafana/grafana-foundation-sdk/stat';
import { PanelBuilder as StateTimeline } from '@grafana/grafana-foundation-sdk/statetimeline';
import { PanelBuilder as Table } from '@grafana/grafana-foundation-sdk/table';
import { PanelBuilder as TimeSeries } from '@grafana/grafana-foundation-sdk/timeseries';
import type { Vector } from '../promql.ts';
import { type BoardName, type Panel, type Query, UNKNOWN } from './board.ts';

type Kind<T extends Panel['type']> = Extract<Panel, { type: T }>;

export const DATASOURCE = { type: 'prometheus', uid: '${datasource}' };

/** Links and users' bookmarks depend on these. */
export const uidOf = (name: BoardName): string => `driftwatch-${name}`;

const GREY = '#8e8e8e';
const HEIGHT = { verdict: 4, other: 8 };

function target(vector: Vector<string>, index = 0): DataqueryBuilder {
  const refId = String.fromCharCode('A'.charCodeAt(0) + index);
  return new DataqueryBuilder().datasource(DATASOURCE).refId(refId).expr(vector.text);
}

const overTime = ({ vector, legend }: Query, index = 0): DataqueryBuilder =>
  target(vector, index).range().legendFormat(legend);

function steps(...thresholds: grafana.Threshold[]): grafana.ThresholdsConfigBuilder {
  // Grafana gives the first step's colour to a panel with no data, so that one is never green.
  const all = [{ value: null, color: GREY }, ...thresholds];
  return new grafana.ThresholdsConfigBuilder().mode(grafana.ThresholdsMode.Absolute).steps(all);
}

function verdictPanel({ vector, colour, link }: Kind<'verdict'>): Stat {
  const panel = new Stat()
    .withTarget(target(vector).instant())
    .unit('short')
    .decimals(0)
    .noValue('Unknown')
    .mappings([{ type: grafana.MappingType.ValueToText, options: { [UNKNOWN]: { text: 'Unknown', color: GREY } } }])
    .thresholds(steps({ value: 0, color: 'green' }, { value: 1, color: colour }))
    .colorScheme(new grafana.FieldColorBuilder().mode(grafana.FieldColorModeId.Thresholds))
    .colorMode(common.BigValueColorMode.Background)
    .graphMode(common.BigValueGraphMode.None)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['last']));
  if (!link) return panel;
  const url = `/d/${uidOf(link)}?\${__url_time_range}&\${__all_variables}`;
  return panel.dataLinks([new grafana.DashboardLinkBuilder('Details').url(url)]);
}

function graphPanel({ queries, unit }: Kind<'graph'>): TimeSeries {
  const legend = new common.VizLegendOptionsBuilder()
    .showLegend(true)
    .displayMode(common.LegendDisplayMode.List)
    .placement(common.LegendPlacement.Bottom);
  const tooltip = new common.VizTooltipOptionsBuilder()
    .mode(common.TooltipDisplayMode.Multi)
    .sort(common.SortOrder.Descending);
  return new TimeSeries()
    .targets(queries.map(overTime))
    .unit(unit)
    .min(0)
    .fillOpacity(10)
    .showPoints(common.VisibilityMode.Never)
    .legend(legend)
    .tooltip(tooltip);
}

function statesPanel({ query, states }: Kind<'states'>): StateTimeline {
  const options = Object.fromEntries(states.map(([text, color], index) => [index, { text, color, index }]));
  // With colours from thresholds, a timeline would name its states by their ranges and not by the mappings.
  const colours = new grafana.FieldColorBuilder().mode(grafana.FieldColorModeId.Fixed).fixedColor(GREY);
  return new StateTimeline()
    .withTarget(overTime(query))
    .unit('short')
    .mappings([{ type: grafana.MappingType.ValueToText, options }])
    .colorScheme(colours)
    .mergeValues(true)
    .perPage(20)
    .legend(new common.VizLegendOptionsBuilder().showLegend(false));
}

function tablePanel({ vector, value }: Kind<'table'>): Table {
  const options = {
    excludeByName: { Time: true, Value: value === undefined },
    indexByName: Object.fromEntries([...vector.labels, 'Value'].map((label, index) => [label, index])),
    renameByName: value ? { Value: value[0] } : {},
  };
  // A unit for the whole table would be applied to labels that look like numbers.
  const panel = new Table()
    .withTarget(target(vector).instant().format(PromQueryFormat.Table))
    .withTransformation({ id: 'organize', options })
    .unit('string')
    .noValue('None')
    .filterable(true);
  return value ? panel.overrideByName(value[0], [{ id: 'unit', value: value[1] }]) : panel;
}

function build(panel: Panel): Stat | TimeSeries | StateTimeline | Table {
  switch (panel.type) {
    case 'verdict':
      return verdictPanel(panel);
    case 'graph':
      return graphPanel(panel);
    case 'states':
      return statesPanel(panel);
    case 'table':
      return tablePanel(panel);
  }
}

export function renderPanel(panel: Panel): Stat | TimeSeries | StateTimeline | Table {
  const height = panel.type === 'verdict' ? HEIGHT.verdict : HEIGHT.other;
  return build(panel).title(panel.title).description(panel.description).datasource(DATASOURCE).height(height);
}
