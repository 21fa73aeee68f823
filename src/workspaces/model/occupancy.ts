/** Which nodes hold workspaces that must not be scaled down. The check and the fix share it. */
import { earliest, groupBy, latest } from '../../core/grouping.ts';
import type { WorkspaceRef } from './workspace-object.ts';
import type { Pod, Protection } from './pod.ts';
import { isWorkload } from './runners.ts';
import { type ClusterSnapshot, type PlatformSnapshot, workspacesIn } from './snapshot.ts';

export interface Occupant extends WorkspaceRef {
  readonly node?: string | undefined;
  readonly created?: number | undefined;
  readonly deletion?: number | undefined;
  /** Of a pod. A record has none: its backup outlives its pod. */
  readonly protections?: readonly Protection[];
}

export interface NodeLoad {
  readonly workspaces: number;
  /** When the oldest of them was created. */
  readonly since: number | undefined;
  /** Until then its workspaces' pods keep its autoscaler away, so that it needs no annotation of its own. */
  readonly heldUntil: number;
}

export interface Occupancy {
  /** Whether some platform of the cluster has `protectNodes`. */
  readonly protecting: boolean;
  /** Whether every such platform is known. If not, a node that is not in `byNode` may still hold workspaces. */
  readonly complete: boolean;
  readonly byNode: ReadonlyMap<string, NodeLoad>;
}

/** Where records name a node they count too, in any phase, since the backup goes on after the pod has ended. */
function occupants(snapshot: PlatformSnapshot): { all: Occupant[]; complete: boolean } {
  const { platform, records, pods, podsMissing } = snapshot;
  const live = pods?.filter(({ role, phase }) => role === 'workspace' && phase !== 'finished') ?? [];
  if (!platform.features.includes('backups')) {
    return { all: live.map((pod) => asOccupant(pod, snapshot)), complete: pods !== undefined && !podsMissing };
  }
  // A restored record has no status, and so no node. The pod's own annotations would not cover the backup.
  const unrecorded = live.filter(({ key, node }) => records?.byKey.get(key)?.node !== node);
  const bare = unrecorded.map(({ id, home, key, node, created }) => ({ id, home, key, node, created }));
  return { all: [...(records?.byKey.values() ?? []), ...bare], complete: records !== undefined && pods !== undefined };
}

/** A dump may have been stripped of its owner references, so a pod beside a workload is not taken to be bare. */
function asOccupant(pod: Pod, snapshot: PlatformSnapshot): Occupant {
  if (!pod.protections.some(({ isBare }) => isBare)) return pod;
  const hasWorkload = snapshot.platform.keepsWorkloads || workspacesIn(snapshot).get(pod.key)?.objects.some(isWorkload);
  return hasWorkload ? { ...pod, protections: pod.protections.filter(({ isBare }) => !isBare) } : pod;
}

/** Autoscalers pass over a pod that is being deleted, so such a pod protects no other. */
function heldUntil(held: readonly Occupant[], annotation: string): number {
  if (held.some(({ protections }) => !protections)) return -Infinity;
  const endOf = ({ protections }: Occupant): number =>
    protections?.find((one) => one.annotation === annotation)?.until ?? -Infinity;
  const staying = held.filter(({ deletion }) => deletion === undefined);
  return latest([earliest(held.map(endOf)), ...staying.map(endOf)]) ?? -Infinity;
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
      heldUntil: heldUntil(held, cluster.nodes?.get(node)?.annotation ?? ''),
    });
  }
  const complete = cluster.allPlatformsKnown && lists.every((list) => list.complete);
  return { protecting: lists.length > 0, complete, byNode };
}
