import { findingCount } from '../bundle/dashboards/findings.ts';
import type { DomainBundle } from '../domain.ts';
import { BOARD_CHECKS } from './checks/index.ts';
import { nodeScaleDown } from './checks/node-scale-down.ts';
import { nodesBoard } from './dashboards/nodes.ts';
import { workspacesBoard } from './dashboards/workspaces.ts';

const WORKSPACES = {
  title: 'Workspace findings',
  description: 'Workspaces that are orphaned, stuck or broken, or whose work is at risk.',
  link: 'workspaces',
};
const NODES = {
  title: 'Node findings',
  description: 'Nodes that are unprotected or pinned. Unknown where nodes are not watched.',
  link: 'nodes',
};

export const bundle: DomainBundle = {
  boards: { workspaces: workspacesBoard, nodes: nodesBoard },
  overview: (from) => ({
    counts: [
      findingCount(from, WORKSPACES, { checks: BOARD_CHECKS }),
      findingCount(from, NODES, { checks: [nodeScaleDown], needsAll: true }),
    ],
  }),
};
