import { findingSince } from '../../metrics/exporter.ts';
import { nodeScaleDown } from '../checks/node-scale-down.ts';
import * as metrics from '../metrics.ts';
import type { Source } from '../../bundle/promql.ts';
import { type Board, choice, chosen, graph, line, timeline } from '../../bundle/dashboards/board.ts';
import { countsOf, findingsGraph, selected, unchecked } from '../../bundle/dashboards/findings.ts';
import { findingRows, problemTable } from '../../bundle/dashboards/problems.ts';
import { inRange, merged, notableOf } from '../../bundle/dashboards/queries.ts';

const NODE = ['workspace_cluster', 'node'] as const;

const clusters = { workspace_cluster: chosen('workspace_cluster') };
const nodes = { ...clusters, node: chosen('node') };
const selection = { checks: [nodeScaleDown], filter: { ...nodes, target: clusters.workspace_cluster }, needsAll: true };

export function nodesBoard(from: Source): Board {
  const disabled = from.select(metrics.nodeScaleDownDisabled, nodes).max(...NODE);
  const held = from.select(metrics.nodeWorkspaces, nodes).max(...NODE);
  const states = held.is('> bool', 0).times(2).plus(disabled);
  const hadFinding = inRange('max', selected(from, findingSince, selection));
  const heading = { title: 'Nodes in trouble', description: 'Unknown where nodes are not watched.' };

  return {
    title: 'Nodes',
    description: 'Whether the nodes that hold workspaces, and only those, are kept from the autoscaler.',
    variables: [
      choice('Workspace cluster', from.select(metrics.omittedSeries), 'workspace_cluster'),
      choice('Node', from.select(metrics.nodeScaleDownDisabled, clusters), 'node'),
    ],
    counts: countsOf(from, selection),
    rows: {
      Findings: [
        [{ ...problemTable(from, heading, [findingRows(from, selection)], unchecked(from, selection)), height: 7 }],
      ],
      'Over time': [
        [
          timeline(
            {
              title: 'Each node over time',
              description:
                'The annotation beside the workspaces, before any grace period or pinnedNodeSelector applies. Of ten or more nodes, it shows those with a finding in this range, or else any ten.',
            },
            line(notableOf(states, states.and(hadFinding.on(...NODE)))),
            ['Empty', 'blue'],
            ['Empty, scale-down disabled', 'orange'],
            ['Unprotected', 'red'],
            ['Protected', 'green'],
          ),
        ],
        [
          findingsGraph(from, selection),
          graph(
            'Nodes',
            'Where protectNodes is on, the protected nodes should be those with workspaces.',
            'count',
            line(merged(disabled).aggregate('count'), [], 'all'),
            line(merged(disabled).sum(), [], 'protected'),
            line(merged(held).is('> bool', 0).sum(), [], 'with workspaces'),
          ),
          graph(
            'Workspaces per node',
            metrics.nodeWorkspaces.help,
            'count',
            line(merged(held).max(), [], 'most'),
            line(merged(held).aggregate('avg').call('round'), [], 'average'),
          ),
        ],
      ],
    },
  };
}
