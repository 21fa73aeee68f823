/** Whose a workspace is and what it holds, from its record, its objects and its namespace. */
import { type Size, totalSize } from '../../core/details.ts';
import type { Details } from '../../core/finding.ts';
import { CLAIMS } from '../../kubernetes/kinds.ts';
import { inOrder } from './orphans.ts';
import { isPod } from './pod.ts';
import { type ClusterSnapshot, workspacesIn, type PlatformSnapshot } from './snapshot.ts';
import type { WorkspaceObject, WorkspaceRef } from './workspace-object.ts';

/** An annotation can be far longer than is fit for a page. */
const LONGEST_NAME = 255;

/** What its live pods request, and the size of its claims. */
export function sizeOf(objects: readonly WorkspaceObject[]): Required<Size> {
  return totalSize(
    objects.map((object) =>
      isPod(object) && object.phase !== 'finished'
        ? { gpus: object.gpus, cpuCores: object.cpu, memoryBytes: object.memory }
        : { storageBytes: object.storage },
    ),
  );
}

function knownSizes(
  { platform, objects, complete, podsMissing }: PlatformSnapshot,
  { origin }: ClusterSnapshot,
): { knowsPods: boolean; knowsClaims: boolean } {
  // A dump with no claim at all was most likely made without that kind.
  const hasClaims =
    origin === 'live' ? platform.kinds.includes(CLAIMS) : objects.some((list) => list[0]?.kind === CLAIMS.kind);
  return { knowsPods: complete && !podsMissing, knowsClaims: complete && hasClaims };
}

/** What details depend on, besides the workspace's own objects and record. */
export function inputsOfDetails(snapshot: PlatformSnapshot, cluster: ClusterSnapshot): unknown[] {
  return [cluster.namespaceValues, cluster.ownerNames, ...Object.values(knownSizes(snapshot, cluster))];
}

/** Where claims belong to no workspace, its storage is what it mounts. */
function mountedBytes(objects: readonly WorkspaceObject[], { claims }: PlatformSnapshot): number {
  const mounted = new Set(
    objects.flatMap(({ namespace, claims: names }) => names.map((name) => claims?.named(namespace, name))),
  );
  return [...mounted].reduce((sum, claim) => sum + (claim?.bytes ?? 0), 0);
}

export function ownerOf(
  { key, home }: Pick<WorkspaceRef, 'key' | 'home'>,
  snapshot: PlatformSnapshot,
  { namespaceValues }: ClusterSnapshot,
): string | undefined {
  const { platform, records } = snapshot;
  const sources = [records?.byKey.get(key), ...(workspacesIn(snapshot).get(key)?.objects ?? [])];
  const named = sources.find((source) => source?.ownerName)?.ownerName;
  return named ?? namespaceValues?.get(home)?.get(platform.namespaceOwnerLabel ?? '');
}

/** Gives the details of any workspace. Use it at once, like `workspacesIn`. */
export function detailsIn(snapshot: PlatformSnapshot, cluster: ClusterSnapshot): (workspace: WorkspaceRef) => Details {
  const { platform, records } = snapshot;
  const { ownerNames } = cluster;
  const { knowsPods, knowsClaims } = knownSizes(snapshot, cluster);
  const workspaces = workspacesIn(snapshot);

  return ({ key, home }) => {
    const objects = workspaces.get(key)?.objects.toSorted(inOrder) ?? [];
    const sources = [records?.byKey.get(key), ...objects];
    const name = sources.find((source) => source?.workspaceName)?.workspaceName;
    const owner = ownerOf({ key, home }, snapshot, cluster);
    const { gpus, cpuCores, memoryBytes, ...own } = sizeOf(objects);
    const storageBytes = platform.unlabelledKinds ? mountedBytes(objects, snapshot) : own.storageBytes;
    return {
      // Not a spread: V8 gives each object that begins with one a shape of its own, which is slow to read.
      name: name ? name.slice(0, LONGEST_NAME) : undefined,
      ...(owner && ownerNames && { owner: owner.slice(0, LONGEST_NAME) }),
      ...(gpus > 0 && { gpus }),
      ...(knowsPods && { cpuCores, memoryBytes }),
      ...(knowsClaims && { storageBytes }),
      objects: objects.map((each) => `${each.kind}/${each.namespace === home ? '' : `${each.namespace}/`}${each.name}`),
    };
  };
}
