import type { Metric } from '../../metrics/declare.ts';
import type { CheckName } from '../../workspaces/findings.ts';
import * as metrics from '../../workspaces/metrics.ts';
import type { Filter, Source, Vector } from '../promql.ts';
import { type Board, choice, chosen, type Colour, graph, line, type Panel, table, verdict } from './board.ts';
import { workspaceDoubt } from './doubts.ts';

const TOTAL = ['workspace_cluster', 'platform', 'reason'] as const;
type Total = (typeof TOTAL)[number];

interface WorkspaceCheck {
  readonly check: CheckName;
  readonly title: string;
  readonly total: Metric<Total, never>;
  readonly info: Metric<Total | 'workspace_namespace' | 'workspace_id' | 'workspace_pod', 'expected_node'>;
  readonly colour: Colour;
}

export const WORKSPACE_CHECKS: readonly WorkspaceCheck[] = [
  {
    check: 'orphaned-workspace',
    title: 'Orphans',
    total: metrics.orphanedWorkspaces,
    info: metrics.orphanedWorkspaceInfo,
    colour: 'orange',
  },
  {
    check: 'workspace-backup',
    title: 'Backups in trouble',
    total: metrics.backupProblems,
    info: metrics.backupProblemInfo,
    colour: 'red',
  },
  {
    check: 'post-start',
    title: 'Failed or hung hooks',
    total: metrics.postStartProblems,
    info: metrics.postStartProblemInfo,
    colour: 'blue',
  },
  {
    check: 'stuck-terminating',
    title: 'Pods stuck terminating',
    total: metrics.stuckTerminatingPods,
    info: metrics.stuckTerminatingPodInfo,
    colour: 'orange',
  },
  {
    check: 'cleanup-blocked',
    title: 'Blocked cleanups',
    total: metrics.blockedCleanups,
    info: metrics.blockedCleanupInfo,
    colour: 'orange',
  },
];

export function workspaceTable(from: Source, filter: Filter<Total> = {}): Panel {
  const named = WORKSPACE_CHECKS.map(({ check, info }) =>
    from.select(info, filter).relabel('check', 'reason', { value: check }),
  ).reduce((all, next) => all.or(next));
  const place = ['workspace_cluster', 'platform', 'workspace_namespace'] as const;
  return table(
    'Workspaces with a finding',
    'At most workspaces.maxSeries for each cluster, platform, check and reason.',
    named.max('check', 'reason', ...place, 'workspace_id', 'workspace_pod', 'expected_node'),
  );
}

export function workspacesBoard(from: Source): Board {
  const filter = { workspace_cluster: chosen('workspace_cluster'), platform: chosen('platform') };
  const perReason = (metric: Metric<Total, never>): Vector<Total> => from.select(metric, filter).max(...TOTAL);
  const byCluster = (metric: Metric<Total, never>): Vector<string> => perReason(metric).sum('workspace_cluster');
  const phases = from.select(metrics.workspaces, filter).max('workspace_cluster', 'platform', 'phase');
  const starts = from
    .select(metrics.workspaceStarts, filter)
    .over('rate', '$__rate_interval')
    .max('workspace_cluster', 'platform');
  const failures = from
    .select(metrics.postStartFailures, filter)
    .over('rate', '$__rate_interval')
    .max(...TOTAL);
  const history = WORKSPACE_CHECKS.map(({ title, total }) =>
    graph(`${title} by reason`, total.help, 'short', perReason(total).sum('reason')),
  );

  return {
    title: 'Workspaces',
    description: 'Workspaces that have leaked or are stuck, and what they cost.',
    variables: [
      choice('Cluster', from.select(metrics.omittedSeries), 'workspace_cluster'),
      choice(
        'Platform',
        from.select(metrics.workspaceStarts, { workspace_cluster: filter.workspace_cluster }),
        'platform',
      ),
    ],
    verdicts: WORKSPACE_CHECKS.map(({ check, title, total, colour }) =>
      verdict(from, {
        title,
        description: total.help,
        faults: perReason(total),
        doubt: workspaceDoubt(from, [check], filter),
        colour,
      }),
    ),
    rows: {
      Findings: [[workspaceTable(from, filter)], history.slice(0, 2), history.slice(2)],
      'What orphans hold': [
        [
          graph('CPU', 'Cores that the live pods of orphans request.', 'short', byCluster(metrics.orphanedCpu)),
          graph('Memory', metrics.orphanedMemory.help, 'bytes', byCluster(metrics.orphanedMemory)),
          graph('Storage', metrics.orphanedStorage.help, 'bytes', byCluster(metrics.orphanedStorage)),
        ],
      ],
      Activity: [
        [
          graph('Workspaces by phase', metrics.workspaces.help, 'short', phases.sum('phase')),
          graph(
            'Starts and failed hooks',
            'Workspace pods created, and postStart hooks that failed, per hour.',
            'short',
            line(starts.sum().is('*', 3600), [], 'starts'),
            line(failures.sum('reason').is('*', 3600), ['reason'], 'hook:'),
          ),
          graph(
            'Share of starts with a failed hook',
            'Failed hooks per start. There is no value while nothing starts.',
            'percentunit',
            failures.sum('workspace_cluster', 'platform').is('/', starts.is('>', 0)),
          ),
        ],
      ],
    },
  };
}
