import type { Problem } from '../../core/check.ts';
import { counted, nameSome } from '../../core/wording.ts';
import type { Variable } from '../model/aim.ts';
import type { Node } from '../model/node.ts';
import type { NodeLoad } from '../model/occupancy.ts';
import type { Grace } from '../schema.ts';
import { nodeCheck } from './check.ts';

type Mismatch = Problem<'unprotected' | 'pinned', 'node', Variable>;

/** A node that holds workspaces must not be scaled down, since their backups run on it. One that holds none should be. */
export const nodeScaleDown = nodeCheck({
  name: 'node-scale-down',
  title: 'Nodes wrongly annotated',
  needs: ['nodes'],
  subject: ['node'],
  reasons: {
    unprotected: {
      severity: 'critical',
      title: 'Unprotected nodes',
      when: 'A node with workspaces may be scaled down.',
      alert: {
        name: 'NodeScaleDownUnprotected',
        for: '2m',
        summary: 'Node {node} in {workspace_cluster} holds workspaces and may be scaled down',
        description: 'If the autoscaler removes it, work that has not been backed up is lost.',
      },
    },
    pinned: {
      severity: 'warning',
      title: 'Pinned nodes',
      when: 'A node with no workspace may not be scaled down.',
      alert: {
        name: 'NodeScaleDownPinned',
        // Gitpod's node-labeler takes up to five minutes to sweep a node.
        for: '30m',
        summary: 'Node {node} in {workspace_cluster} holds no workspace and cannot be scaled down',
        description: 'It costs money until its scale-down annotation is removed.',
      },
    },
  },
  find({ nodes, occupancy: { protecting, complete, byNode }, grace }) {
    const problems = [...nodes.values()].flatMap((node) => {
      const load = byNode.get(node.name);
      if (load) return unprotected(node, load, grace);
      return protecting && complete ? pinned(node) : [];
    });
    return { problems, unchecked: complete ? [] : 'all' };
  },
});

function unprotected(node: Node, { workspaces, since, heldUntil }: NodeLoad, grace: Grace): Mismatch[] {
  // An annotation that comes after the removal has begun does not stop it.
  if ((node.protections.length > 0 || heldUntil === Infinity) && !node.beingRemoved) return [];
  if (since === undefined) return [];
  const held = counted(workspaces, 'workspace');
  const message = node.beingRemoved
    ? `The autoscaler is removing this node while it holds ${held}; stop what runs there now, so that it is backed up first.`
    : `This node holds ${held} and may be scaled down, losing unsaved work; annotate it ${node.annotation}=true, or run "driftwatch fix scale-down".`;
  const steps = { values: { ANNOTATION: node.annotation }, cases: node.beingRemoved ? ['being-removed'] : [] };
  const due = Math.max(since + grace.unprotectedNode, node.beingRemoved ? 0 : heldUntil);
  return [{ reason: 'unprotected', subject: { node: node.name }, since, due, message, ...steps }];
}

function pinned(node: Node): Mismatch[] {
  if (node.protections.length === 0 || node.pinnedOnPurpose || node.beingRemoved) return [];
  const message = `This node holds no workspace, but cannot be scaled down; remove ${nameSome(node.protections)} from it, or match it with pinnedNodeSelector if it is pinned on purpose.`;
  return [{ reason: 'pinned', subject: { node: node.name }, message, values: { ANNOTATION: node.protections } }];
}
