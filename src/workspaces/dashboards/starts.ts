import { graph, line, type Panel } from '../../bundle/dashboards/board.ts';
import { merged } from '../../bundle/dashboards/queries.ts';
import { type Filter, foreign, type Source, Vector } from '../../bundle/promql.ts';
import type { Metric } from '../../metrics/declare.ts';
import * as metrics from '../metrics.ts';

const PLATFORM = ['workspace_cluster', 'platform'] as const;
const HOUR_S = 3600;

export function startRows(from: Source, filter: Filter<(typeof PLATFORM)[number]>): Panel[][] {
  const rate = ({ name, labels }: Pick<Metric, 'name' | 'labels'>): Vector<string> =>
    from
      .select(foreign(name, labels), filter)
      .over('rate', '$__rate_interval')
      .max(...labels);
  const starts = rate(metrics.workspaceStarts);
  const failures = rate(metrics.startFailures);
  const hooks = rate(metrics.postStartFailures);
  const finished = rate({ name: `${metrics.startDuration.name}_count`, labels: PLATFORM });
  const buckets = merged(rate({ name: `${metrics.startDuration.name}_bucket`, labels: [...PLATFORM, 'le'] })).sum('le');
  const quantile = (share: number): Vector<never> =>
    new Vector(`histogram_quantile(${share}, ${buckets.text})`, [], []);
  const failed = failures.sum(...PLATFORM);
  const hourly = (vector: Vector<string>, ...by: string[]): Vector<string> =>
    merged(vector)
      .sum(...by)
      .times(HOUR_S);

  return [
    [
      graph(
        'Starts per hour',
        'Workspace pods that were created, and starts that the platform gave up.',
        'short',
        line(hourly(starts), [], 'starts'),
        line(hourly(failures), [], 'failed'),
      ),
      graph(
        'Share of starts that failed',
        'Of those that became ready or were given up. There is no value while nothing starts.',
        'percentunit',
        failed.dividedBy(failed.plus(finished).is('>', 0)),
      ),
      graph(
        'Time to start',
        metrics.startDuration.help,
        's',
        line(quantile(0.5), [], 'median'),
        line(quantile(0.95), [], '95%'),
      ),
    ],
    [
      graph(
        'Why starts failed',
        'Starts that the platform gave up, and postStart hooks that failed, per hour.',
        'short',
        line(hourly(failures), [], 'all'),
        line(hourly(failures, 'reason').is('>', 0), ['reason']),
        line(hourly(hooks, 'reason').is('>', 0), ['reason'], 'hook:'),
      ),
      graph(
        'Share of starts with a failed hook',
        'Failed hooks per start. There is no value while nothing starts.',
        'percentunit',
        hooks.sum(...PLATFORM).dividedBy(starts.is('>', 0)),
      ),
    ],
  ];
}
