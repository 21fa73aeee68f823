import type { Metric } from '../../metrics/declare.ts';
import { findingSince } from '../../metrics/exporter.ts';
import { BOARD_CHECKS } from '../checks/index.ts';
import { orphanedWorkspace } from '../checks/orphaned-workspace.ts';
import * as metrics from '../metrics.ts';
import { like, type Source, type Vector } from '../../bundle/promql.ts';
import { type Board, choice, chosen, graph, type Panel } from '../../bundle/dashboards/board.ts';
import { countsOf, findingsGraph, selected, unchecked } from '../../bundle/dashboards/findings.ts';
import { findingRows, problemTable } from '../../bundle/dashboards/problems.ts';
import { eventsOf, merged, standouts } from '../../bundle/dashboards/queries.ts';
import { faultTable } from '../../bundle/dashboards/verdicts.ts';
import { startRows } from './starts.ts';
import { wasteRows, wasteVariables } from './waste.ts';

const PLATFORM = ['workspace_cluster', 'platform'] as const;
const WORKSPACE = [...PLATFORM, 'workspace_namespace', 'workspace_id'] as const;

const filter = { workspace_cluster: chosen('workspace_cluster'), platform: chosen('platform') };
const selection = {
  checks: BOARD_CHECKS,
  // An outage of a node or an image can belong to no single platform.
  filter: { ...filter, platform: like('$platform|'), target: filter.workspace_cluster },
};

function orphanTable(from: Source): Panel {
  const ofOrphans = { ...selection, checks: [orphanedWorkspace] };
  const orphans = selected(from, findingSince, ofOrphans).aggregate('group', [...WORKSPACE, 'reason']);
  const details = from.select(metrics.workspaceDetails, filter).max(...WORKSPACE, 'workspace_name', 'owner');
  const named = details.aggregate('topk', WORKSPACE).on(...WORKSPACE);
  const rows = orphans.is('*', named, ' group_left (workspace_name, owner)');
  const size = (metric: Metric): Vector<string> => {
    const values = from.select(metric, filter).max(...WORKSPACE);
    return rows.each('*', values.on(...WORKSPACE));
  };
  return faultTable(
    from,
    {
      title: 'Orphans by size',
      description: 'Click a header to sort by it. Past workspaces.maxSeries, only some orphans are here.',
      columns: [
        { label: 'workspace_id', title: 'Workspace', width: 260 },
        { label: 'Value #B', title: 'Cores', width: 90 },
        { label: 'Value #E', title: 'GPUs', width: 80 },
        { label: 'Value #C', title: 'Memory', width: 110 },
        { label: 'Value #D', title: 'Storage', width: 110 },
        { label: 'owner', title: 'Owner' },
        { label: 'workspace_name', title: 'Name' },
        { label: 'reason', title: 'Reason', width: 105 },
        { label: 'workspace_namespace', title: 'Namespace' },
        { label: 'workspace_cluster', title: 'Workspace cluster' },
        { label: 'platform', title: 'Platform' },
      ],
      values: [
        { vector: rows },
        { vector: size(metrics.workspaceCpu), title: 'Cores', unit: 'short' },
        { vector: size(metrics.workspaceMemory), title: 'Memory', unit: 'bytes' },
        { vector: size(metrics.workspaceStorage), title: 'Storage', unit: 'bytes' },
        { vector: size(metrics.workspaceGpus), title: 'GPUs', unit: 'short' },
      ],
      order: ['Value #E', 'Value #B', 'Value #C', 'Value #D'].map((field) => ({ field, desc: true })),
    },
    unchecked(from, ofOrphans),
  );
}

function activity(from: Source): Panel[][] {
  const phases = from.select(metrics.workspaces, filter).max(...PLATFORM, 'phase');
  const backups = eventsOf(from.select(metrics.backupFailures, filter)).max(...PLATFORM, 'reason');
  return [
    [
      graph('Workspaces by phase', metrics.workspaces.help, 'count', merged(phases).sum('phase')),
      graph('Failed backups', metrics.backupFailures.help, 'count', ...standouts(backups, 'sum')),
    ],
  ];
}

export function workspacesBoard(from: Source): Board {
  const byCluster = (metric: Metric): Vector<string> =>
    from
      .select(metric, filter)
      .max(...PLATFORM, 'reason')
      .sum('workspace_cluster');
  const problems = problemTable(
    from,
    { title: 'Workspaces in trouble', description: 'The worst come first, and then the newest.' },
    [findingRows(from, selection)],
    unchecked(from, selection),
  );

  return {
    title: 'Workspaces',
    description: 'Workspaces that do not start, have broken or have leaked, and what they cost.',
    variables: [
      choice('Workspace cluster', from.select(metrics.omittedSeries), 'workspace_cluster'),
      choice(
        'Platform',
        from.select(metrics.workspaceStarts, { workspace_cluster: filter.workspace_cluster }),
        'platform',
      ),
      ...wasteVariables,
    ],
    counts: countsOf(from, selection),
    rows: {
      Findings: [[problems], [findingsGraph(from, selection)]],
      Activity: [...activity(from), ...startRows(from, filter)],
      'What was wasted': wasteRows(from, filter),
      'What orphans hold': [
        [orphanTable(from)],
        [
          graph('CPU', 'Cores that the live pods of orphans request.', 'short', byCluster(metrics.orphanedCpu)),
          graph('GPUs', metrics.orphanedGpus.help, 'short', byCluster(metrics.orphanedGpus)),
          graph('Memory', metrics.orphanedMemory.help, 'bytes', byCluster(metrics.orphanedMemory)),
          graph('Storage', metrics.orphanedStorage.help, 'bytes', byCluster(metrics.orphanedStorage)),
        ],
      ],
    },
  };
}
