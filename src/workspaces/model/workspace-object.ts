import { intern } from '../../core/intern.ts';
import type { ObjectIdentity, RawObject } from '../../kubernetes/cluster.ts';
import { CLAIMS, DEPLOYMENTS, JOBS, PODS, REPLICA_SETS, STATEFUL_SETS } from '../../kubernetes/kinds.ts';
import { labelOrAnnotation, annotationOf, labelOf, numberAt, recordAt, valueAt } from '../../kubernetes/raw.ts';
import { ownersOf } from '../../kubernetes/owners.ts';
import { claimsOf, imagesOf, lastSet, type Marks, marksOf } from './metadata.ts';
import { quantityAt } from './quantity.ts';

/**
 * `workspace`: a part of the workspace itself. `component`: what its owner added to it, which a stop leaves running.
 * `job`: a Job or its pod, such as a backup. `setup` and `cleanup`: what prepares or removes its files.
 */
export type Role = 'workspace' | 'component' | 'job' | 'setup' | 'cleanup';

/** What an object says of its workspace. */
export interface Membership {
  readonly id: string;
  /** Only where it is not the workspace's own record that keeps the object. */
  readonly recordKey?: string | undefined;
  readonly workspaceName: string | undefined;
  readonly ownerName: string | undefined;
  /** The Helm release of its hub, where the configuration does not say which that must be. */
  readonly release?: string | undefined;
}

/** How a platform labels and names the objects of a workspace. */
export interface Labelling {
  /** Every object of a workspace has this label. Its value is the id, unless there is `membership`. */
  readonly idLabel: string;
  /** The labels or annotations that hold the workspace's name and its owner's. */
  readonly nameLabel?: string | undefined;
  readonly ownerLabel?: string | undefined;
  /** Reads the id where the label does not hold it, as from an owner reference. */
  readonly idOf?: ((object: RawObject, identity: ObjectIdentity) => string | undefined) | undefined;
  /** Takes the place of these three labels' values. */
  readonly membership?: (object: RawObject) => Membership | undefined;
  /** Whether an id means something only within its namespace. */
  readonly namespacedIds: boolean;
  /** The annotation of an object that lies outside its workspace's namespace, which names that namespace. */
  readonly homeAnnotation?: string;
  /** The label of a Job that backs a workspace up. */
  readonly backupJobLabel?: string;
  /** Tells a chore by the name of a pod or Job. */
  readonly chore?: (name: string, id: string) => 'setup' | 'cleanup' | undefined;
  /** Tells a pod or workload whose role is `component`. */
  readonly isComponent?: (object: ObjectIdentity, id: string) => boolean;
}

export interface WorkspaceRef {
  readonly id: string;
  /** The workspace's namespace. */
  readonly home: string;
  /** Joins an object to its record. */
  readonly key: string;
}

/** An object that carries a workspace id. */
export interface WorkspaceObject extends ObjectIdentity, WorkspaceRef, Membership {
  /** The key of the record without which it is untracked: its workspace's or, for a hub's claim, its user's. */
  readonly recordKey: string;
  readonly role: Role;
  /** A workload that asks for replicas, or a live pod: not finished, not being deleted, not a Job's. */
  readonly running: boolean;
  /** When a workload was last scaled, where the API server tells. */
  readonly scaled: number | undefined;
  /** The volume claims that a pod or workload mounts. */
  readonly claims: readonly string[];
  /** Of a pod or workload. `parseImages` reads it. */
  readonly images: string;
  /** A claim's size in bytes. */
  readonly storage: number | undefined;
  readonly marks: Marks;
}

export const WORKLOAD_KINDS = [DEPLOYMENTS, STATEFUL_SETS, REPLICA_SETS].map(({ kind }) => kind);

export function workspaceKey(
  { namespacedIds }: Pick<Labelling, 'namespacedIds'>,
  namespace: string,
  id: string,
): string {
  return namespacedIds ? `${namespace}/${id}` : id;
}

export function objectKey({ kind, namespace, name }: Pick<ObjectIdentity, 'kind' | 'namespace' | 'name'>): string {
  return `${kind}/${namespace}/${name}`;
}

export const changedAt = ({ scaled, created }: WorkspaceObject): number | undefined => scaled ?? created;

export function workspaceSubject({ home, id }: WorkspaceRef): Record<'workspace_namespace' | 'workspace_id', string> {
  return { workspace_namespace: home, workspace_id: id };
}

export function hasFinished(pod: RawObject): boolean {
  const phase = valueAt(pod, 'status', 'phase');
  return phase === 'Succeeded' || phase === 'Failed';
}

/** Gives undefined for an empty id, which marks an object that workspaces share. */
export function membershipOf(
  labelling: Labelling,
  object: RawObject,
  identity: ObjectIdentity,
): Membership | undefined {
  const { membership, idOf, idLabel, nameLabel, ownerLabel } = labelling;
  if (membership) return membership(object);
  const id = idOf ? idOf(object, identity) : labelOf(object, idLabel);
  if (!id) return undefined;
  return { id, workspaceName: labelOrAnnotation(object, nameLabel), ownerName: labelOrAnnotation(object, ownerLabel) };
}

export function projectObject(
  labelling: Labelling,
  object: RawObject,
  identity: ObjectIdentity,
): WorkspaceObject | undefined {
  const membership = membershipOf(labelling, object, identity);
  if (!membership) return undefined;
  const { recordKey, workspaceName, ownerName, release } = membership;
  const id = intern(membership.id);
  const { kind, namespace, name, uid, owners, created, deletion } = identity;
  const home = intern(labelling.homeAnnotation && annotationOf(object, labelling.homeAnnotation)) || namespace;
  const key = intern(workspaceKey(labelling, home, id));
  const role = roleOf(labelling, object, identity, id);
  const isPod = kind === PODS.kind;
  const isWorkload = WORKLOAD_KINDS.includes(kind);
  const active = isPod ? !hasFinished(object) : isWorkload && (numberAt(object, 'spec', 'replicas') ?? 1) > 0;
  const podSpec = isPod ? recordAt(object, 'spec') : recordAt(object, 'spec', 'template', 'spec');
  // Spelt out: V8 stores an object that was built by spreading less compactly, and there are tens of thousands.
  const projected = {
    kind,
    namespace,
    name,
    uid,
    // Only a write needs it, and before one the object is read again.
    resourceVersion: '',
    owners,
    created,
    deletion,
    id,
    home,
    key,
    recordKey: recordKey ?? key,
    workspaceName: intern(workspaceName),
    ownerName: intern(ownerName),
    role,
    running: active && role === 'workspace' && deletion === undefined,
    scaled: isWorkload ? lastSet(object, 'replicas') : undefined,
    claims: claimsOf(podSpec),
    images: imagesOf(podSpec),
    storage: kind === CLAIMS.kind ? claimSize(object) : undefined,
    marks: marksOf(object),
  };
  return release === undefined ? projected : Object.assign(projected, { release: intern(release) });
}

/** The name of a pod's Job. */
export function jobOf(pod: RawObject, identity: ObjectIdentity): string | undefined {
  return (
    ownersOf(identity).find((owner) => owner.kind === JOBS.kind)?.name ??
    labelOf(pod, 'batch.kubernetes.io/job-name') ??
    labelOf(pod, 'job-name')
  );
}

function roleOf({ chore, isComponent }: Labelling, object: RawObject, identity: ObjectIdentity, id: string): Role {
  const { kind, name } = identity;
  if (kind === JOBS.kind) return chore?.(name, id) ?? 'job';
  if (kind !== PODS.kind && !WORKLOAD_KINDS.includes(kind)) return 'workspace';
  const part = isComponent?.(identity, id) ? 'component' : 'workspace';
  if (kind !== PODS.kind) return part;
  const job = jobOf(object, identity);
  return chore?.(job ?? name, id) ?? (job === undefined ? part : 'job');
}

export function claimSize(claim: RawObject): number {
  return (
    quantityAt(claim, 'status', 'capacity', 'storage') || quantityAt(claim, 'spec', 'resources', 'requests', 'storage')
  );
}
