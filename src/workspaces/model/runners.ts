/** What makes a workspace run: its workloads, and those of its pods that no workload made. */
import { DEPLOYMENTS, PODS, REPLICA_SETS, STATEFUL_SETS } from '../../kubernetes/kinds.ts';
import { ownersOf } from '../../kubernetes/owners.ts';
import type { WorkspaceObject } from './workspace-object.ts';

export const isWorkload = ({ kind }: { readonly kind: string }): boolean =>
  kind === DEPLOYMENTS.kind || kind === STATEFUL_SETS.kind;

/** `objects` are all of one workspace. Its workloads count at any number of replicas. */
export function runnersIn(objects: readonly WorkspaceObject[]): WorkspaceObject[] {
  return objects.filter(
    (object) => isWorkload(object) || (object.running && runnerKind(object, objects) === PODS.kind),
  );
}

/** Deployment, StatefulSet or Pod. The workload itself need not carry the id. */
export function runnerKind(object: WorkspaceObject, objects: readonly WorkspaceObject[]): string {
  const lineage = [object, ...ownersOf(object)];
  if (lineage.some(({ kind }) => kind === REPLICA_SETS.kind)) return DEPLOYMENTS.kind;
  // A dump may have been stripped of its owner references.
  const namesakes = objects.filter(({ name, running }) => running && object.name.startsWith(`${name}-`));
  return [...lineage, ...namesakes].find(isWorkload)?.kind ?? PODS.kind;
}
