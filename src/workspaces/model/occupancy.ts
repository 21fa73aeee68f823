/** Which nodes hold workspaces that must not be scaled down. The check and the fix share it. */
import { earliest, groupBy } from '../../core/grouping.ts';
import type { WorkspaceRef } from './workspace-object.ts';
import type { ClusterSnapshot, PlatformSnapshot } from './snapshot.ts';

export interface Occupant extends WorkspaceRef {
  readonly node?: string | undefined;
  readonly created?: number | undefined;
  readonly deletion?: number | undefined;
  /** Of a pod. A record has none: its backup outlives its pod. */
  readonly protections?: readonly string[];
}

export interface NodeLoad {
  readonly workspaces: number;
  /** When the oldest of them was created. */
  readonly since: number | undefined;
  /** Its workspaces' pods keep its autoscaler away, so that it needs no annotation of its own. */
  readonly heldByPods: boolean;
}

export interface Occupancy {
  /** Whether some platform of the cluster has `protectNodes`. */
  readonly protecting: boolean;
  /** Whether every such platform is known. If not, a node that is not in `byNode` may still hold workspaces. */
  readonly complete: boolean;
  readonly byNode: ReadonlyMap<string, NodeLoad>;
}

/** Where records name a node they count too, in any phase, since the backup goes on after the pod has ended. */
function occupants({ platform, records, pods, podsMissing }: PlatformSnapshot): { all: Occupant[]; complete: boolean } {
  const live = pods?.filter(({ role, phase }) => role === 'workspace' && phase !== 'finished') ?? [];
  if (!platform.features.includes('backups')) return { all: live, complete: pods !== undefined && !podsMissing };
  // A restored record has no status, and so no node. The pod's own annotations would not cover the backup.
  const unrecorded = live.filter(({ key, node }) => records?.byKey.get(key)?.node !== node);
  const bare = unrecorded.map(({ id, home, key, node, created }) => ({ id, home, key, node, created }));
  return { all: [...(records?.byKey.values() ?? []), ...bare], complete: records !== undefined && pods !== undefined };
}

/** Autoscalers pass over a pod that is being deleted, so such a pod protects no other. */
function isHeldByPods(held: readonly Occupant[], annotation: string): boolean {
  if (held.some(({ protections }) => !protections)) return false;
  const protecting = held.filter(({ protections }) => protections?.includes(annotation));
  return protecting.length === held.length || protecting.some(({ deletion }) => deletion === undefined);
}

export function occupancy(cluster: ClusterSnapshot): Occupancy {
  const lists = cluster.platforms.filter(({ platform }) => platform.protectNodes).map(occupants);
  const byNode = new Map<string, NodeLoad>();
  for (const [node, held] of groupBy(
    lists.flatMap(({ all }) => all),
    (occupant) => occupant.node,
  )) {
    byNode.set(node, {
      workspaces: new Set(held.map(({ key }) => key)).size,
      since: earliest(held.map(({ created }) => created)),
      heldByPods: isHeldByPods(held, cluster.nodes?.get(node)?.annotation ?? ''),
    });
  }
  const complete = cluster.allPlatformsKnown && lists.every((list) => list.complete);
  return { protecting: lists.length > 0, complete, byNode };
}
