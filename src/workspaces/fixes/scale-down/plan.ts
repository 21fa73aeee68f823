/** Turns the occupancy of nodes into steps. It does no I/O. */
import type { AcceptList } from '../../../core/accept.ts';
import { compareText } from '../../../core/grouping.ts';
import { counted, nameSome } from '../../../core/wording.ts';
import { NODES } from '../../../kubernetes/kinds.ts';
import { nodeScaleDown } from '../../checks/node-scale-down.ts';
import { EXEMPT, isExempt } from '../../model/metadata.ts';
import type { Node } from '../../model/node.ts';
import type { NodeLoad, Occupancy } from '../../model/occupancy.ts';
import { type Annotations, isChange, type Step } from '../step.ts';
import { type Holders, otherHolders, ownProtections, PROTECTED_FOR, PROTECTED_WITH, protectedFor } from './holders.ts';
import { released } from './release.ts';

export interface NodeContext {
  readonly cluster: string;
  readonly load: Occupancy;
  readonly holders: Holders;
  /** Whether annotations that others set are to be taken for ours. */
  readonly adopt: boolean;
  readonly release: boolean;
  readonly accept: AcceptList;
  readonly now: number;
}

/** A node whose pods protect it only for a time is annotated this long before that ends. It spans three sweeps. */
const HANDOVER_MS = 15 * 60_000;

export type Draft = Pick<Step, 'action' | 'reason' | 'annotations' | 'detail'>;

/** Nodes that need protection come first. */
export function planNodes(nodes: Iterable<Node>, context: NodeContext): Step[] {
  const rank = ({ action }: Step): number => Number(action !== 'protect');
  return [...nodes]
    .flatMap((node) => planNode(node, context) ?? [])
    .sort((a, b) => rank(a) - rank(b) || compareText(a.object.name, b.object.name));
}

export function planNode(node: Node, context: NodeContext): Step | undefined {
  const { cluster, accept, now } = context;
  const draft = context.release ? released(node, context) : corrected(node, context);
  if (!draft) return undefined;
  const step = { ...draft, subject: { workspace_cluster: cluster, node: node.name }, kind: NODES, object: node };
  const { reason, subject } = step;
  const accepted = reason && accept.find({ check: nodeScaleDown.name, reason, subject }, now);
  if (accepted) return { ...step, action: 'keep', detail: `it is accepted: ${accepted.because}` };
  return isChange(step) && isExempt(node) ? { ...step, action: 'keep', detail: `it is annotated ${EXEMPT}.` } : step;
}

function corrected(node: Node, { load, holders, adopt, now }: NodeContext): Draft | undefined {
  const held = load.byNode.get(node.name);
  // A node that is missing from an incomplete view may still hold workspaces.
  if (!load.protecting || (!held && !load.complete)) return undefined;
  const adopts = adopt && !node.pinnedOnPurpose;
  return held ? occupied(node, held, holders, adopts, now) : empty(node, holders, adopts);
}

function occupied(
  node: Node,
  { workspaces, heldUntil }: NodeLoad,
  holders: Holders,
  adopt: boolean,
  now: number,
): Draft | undefined {
  const holds = `it holds ${counted(workspaces, 'workspace')}`;
  const { protections, annotation } = node;
  const named = { [PROTECTED_FOR]: protectedFor(node, holders) };
  if (protections.length === 0) {
    if (heldUntil > now + HANDOVER_MS) return undefined;
    const annotations = { [annotation]: 'true', [PROTECTED_WITH]: annotation, ...named };
    const late = node.beingRemoved ? ', too late to stop the removal that has begun' : '';
    return {
      action: 'protect',
      reason: 'unprotected',
      annotations,
      detail: `${holds}, so it gets ${annotation}${late}.`,
    };
  }
  if (PROTECTED_FOR in node.marks && node.marks[PROTECTED_FOR] !== named[PROTECTED_FOR]) {
    const detail = `${holds}, of a platform that it is not yet protected for.`;
    return { action: 'protect', reason: null, annotations: named, detail };
  }
  if (!adopt || ownProtections(node).length === protections.length) return undefined;
  const detail = `${holds}; ${nameSome(protections)} will be removed when the last has gone.`;
  return { action: 'adopt', reason: null, annotations: { [PROTECTED_WITH]: protections.join(','), ...named }, detail };
}

function empty(node: Node, holders: Holders, adopt: boolean): Draft | undefined {
  const removable = adopt ? node.protections : ownProtections(node);
  const marks = [PROTECTED_WITH, PROTECTED_FOR].filter((key) => key in node.marks);
  const annotations: Annotations = Object.fromEntries([...marks, ...removable].map((key) => [key, null]));
  if (removable.length > 0) {
    const others = otherHolders(node, holders);
    const unless = others.length > 0 ? `, unless it holds one of another configuration (${nameSome(others)})` : '';
    const detail = `it holds no workspace, so it loses ${nameSome(removable)}${unless}.`;
    return { action: 'unprotect', reason: 'pinned', annotations, detail };
  }
  // Left there, the mark would claim the next annotation that someone sets by hand.
  if (marks.length > 0) {
    return { action: 'unmark', reason: null, annotations, detail: 'someone has removed the annotation that fix set.' };
  }
  if (node.protections.length === 0 || node.pinnedOnPurpose || node.beingRemoved) return undefined;
  const detail = `someone else set ${nameSome(node.protections)}; --adopt would remove it.`;
  return { action: 'keep', reason: 'pinned', detail };
}
