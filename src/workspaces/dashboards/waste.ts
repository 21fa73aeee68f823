/** What orphans, overdue workspaces and unused storage held over the dashboard's range, and what that cost. */
import type { Column, Heading, Panel, Variable } from '../../bundle/dashboards/board.ts';
import { unchecked } from '../../bundle/dashboards/findings.ts';
import { called, merged, union, withLabel } from '../../bundle/dashboards/queries.ts';
import { faultTable } from '../../bundle/dashboards/verdicts.ts';
import { type Filter, type Source, Vector } from '../../bundle/promql.ts';
import { wasted } from '../metrics.ts';
import { WASTE_CHECKS } from '../series/waste.ts';

const GIB = 2 ** 30;
/** The prices are round figures for a public cloud, in dollars. */
const RESOURCES = [
  { resource: 'cpu', title: 'Core-hours', price: '0.03', per: 1 },
  { resource: 'gpu', title: 'GPU-hours', price: '1', per: 1 },
  { resource: 'memory', title: 'Memory GiB-hours', price: '0.004', per: GIB },
  { resource: 'storage', title: 'Storage GiB-hours', price: '0.00014', per: GIB },
] as const;
const TEAM = 'label_$team_label';
const STEPS = '[$__range:$__interval]';

const scalar = (text: string): Vector<never> => new Vector(text, [], []);
/** Grafana has no variable for it that every version and tool fills in. */
const HOURS_PER_STEP = scalar(`($__range_s / 3600 / scalar(count_over_time(vector(1)${STEPS})))`);

export const wasteVariables: readonly Variable[] = [
  { name: 'team_label', label: 'Team label', pattern: 'team' },
  ...RESOURCES.map(({ resource, title, price }) => ({
    name: `price_${resource}`,
    label: `Price: ${title.replace(/s$/, '')}`,
    pattern: price,
  })),
];

export function wasteRows(from: Source, filter: Filter<'workspace_cluster' | 'platform'>): Panel[][] {
  const unknown = unchecked(from, { checks: WASTE_CHECKS, filter: { target: filter.workspace_cluster } });

  function table(heading: Heading, columns: readonly Column[]): Panel {
    const by = columns.map(({ label }) => label);
    const amounts = RESOURCES.map(({ resource, title, per }) => {
      const series: Vector<string> = from.select(wasted, { ...filter, resource });
      const held: Vector<string> = withLabel(series.max(...wasted.labels, TEAM), 'team', '(no team)').relabel(
        'team',
        TEAM,
        {
          pattern: '(.+)',
        },
      );
      const hours = called('sum_over_time', merged(held).sum(...by), STEPS).times(HOURS_PER_STEP);
      return { resource, title, unit: 'short' as const, vector: per === 1 ? hours : hours.dividedBy(per) };
    });
    const costs = amounts.map(({ resource, vector }) =>
      withLabel(vector.times(scalar(`$price_${resource}`)), 'resource', resource),
    );
    const values = [{ vector: union(costs).sum(...by), title: 'Cost', unit: 'short' as const }, ...amounts];
    return faultTable(from, { ...heading, columns, values, order: [{ field: 'Value #A', desc: true }] }, unknown);
  }

  const team = { label: 'team', title: 'Team' };
  const description =
    'What orphans, overdue workspaces and unused storage held over this range, at the prices above. Accepted findings do not count.';
  return [
    [table({ title: 'Waste by team', description }, [team, { label: 'check', title: 'Check' }])],
    [
      table({ title: 'Waste by namespace', description }, [
        { label: 'workspace_namespace', title: 'Namespace' },
        team,
        { label: 'workspace_cluster', title: 'Workspace cluster' },
      ]),
    ],
  ];
}
