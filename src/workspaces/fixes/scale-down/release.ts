/** `--release`: takes back what this configuration has set on nodes, so that an uninstall leaves none pinned. */
import { counted, nameSome } from '../../../core/wording.ts';
import type { Node } from '../../model/node.ts';
import { occupancy } from '../../model/occupancy.ts';
import type { ClusterSnapshot } from '../../model/snapshot.ts';
import type { Step } from '../step.ts';
import { holdersNamedOn, joinHolders, otherHolders, ownProtections, PROTECTED_FOR, PROTECTED_WITH } from './holders.ts';
import type { Draft, NodeContext } from './plan.ts';

export function released(node: Node, { holders, load }: NodeContext): Draft | undefined {
  const others = otherHolders(node, holders);
  if (others.length > 0) {
    if (others.length === holdersNamedOn(node).length) return undefined;
    const detail = `it stays protected for another configuration (${nameSome(others)}).`;
    return { action: 'unmark', reason: null, annotations: { [PROTECTED_FOR]: joinHolders(others) }, detail };
  }
  const own = ownProtections(node);
  const keys = [...own, ...[PROTECTED_WITH, PROTECTED_FOR].filter((key) => key in node.marks)];
  if (keys.length === 0) return undefined;
  const held = load.byNode.get(node.name)?.workspaces;
  const busy =
    held && own.length > 0 ? `; it still holds ${counted(held, 'workspace')}, and may then be scaled down` : '';
  return {
    action: own.length > 0 ? 'unprotect' : 'unmark',
    reason: null,
    annotations: Object.fromEntries(keys.map((key) => [key, null])),
    detail: `it loses ${nameSome(own.length > 0 ? own : keys)}${busy}.`,
  };
}

export function notesOnRelease(steps: readonly Step[], cluster: ClusterSnapshot): string[] {
  const { byNode } = occupancy(cluster);
  const busy = steps.flatMap(({ action, object: { name } }) =>
    action === 'unprotect' && byNode.has(name) ? name : [],
  );
  if (busy.length === 0) return [];
  return [`cluster ${cluster.name}: workspaces still run on ${nameSome(busy, Infinity)}, and lose their protection`];
}
