import type { ObjectIdentity, RawObject, ResourceKind } from '../../kubernetes/cluster.ts';
import type { WorkspaceRecord } from '../model/record.ts';
import type { Labelling, WorkspaceObject } from '../model/workspace-object.ts';
import type { PlatformConfig } from './schema.ts';

/** Records that are objects in the cluster. */
export interface RecordResource {
  readonly kind: ResourceKind;
  readonly project: (object: RawObject, identity: ObjectIdentity) => WorkspaceRecord;
}

/** What a check can ask of a platform beyond its pods and phases. */
export type Feature =
  /** Records name a node and tell of a backup. */
  | 'backups'
  /** Records tell of failed postStart hooks, and of starts that are kept for debugging. */
  | 'hook-status'
  /** A Job removes a deleted workspace's files, and the record waits for it. */
  | 'cleanup-jobs'
  /** A bare pod removes a deleted workspace's files. */
  | 'cleanup-pods'
  /** A failed build may leave pods that someone uses, so it is not `idle`. */
  | 'builds'
  /** It ends a start that takes too long, and its records do not say so. */
  | 'silent-timeouts'
  /** Records have no phase. One that is not stopped is `starting` whenever its pod is not ready. */
  | 'no-phase'
  /** The user writes the workloads, whose pods may lack the id. */
  | 'loose-pods'
  /** The user says how objects join records, so an id that is nearly a record's points to a mistake. */
  | 'look-alike-ids';

/** What a stop is meant to do with an object that runs. With `unknown` it is reported, and never fixed. */
export type StopEffect = 'ends' | 'stays' | 'unknown';

/** All that sets one platform apart. The checks know platforms by this alone. */
export interface PlatformTraits extends Labelling {
  /** What objects must match besides having the id label. */
  readonly selector?: string | undefined;
  /** The one namespace that its objects are read from, if it has one. */
  readonly namespace?: string;
  /** The label or annotation of a workspace's namespace that names its owner. */
  readonly namespaceOwnerLabel?: string | undefined;
  /** The kinds that carry the id, besides pods. */
  readonly kinds: readonly ResourceKind[];
  /** Those of them whose objects have only an owner reference, and not the label. */
  readonly unlabelledKinds?: readonly ResourceKind[];
  /** More such kinds, whose objects make the others again. Only `fix` reads them, and only where its role allows. */
  readonly optionalKinds?: readonly ResourceKind[];
  /** Whether a stopped workspace keeps its workloads, at 0 replicas. */
  readonly keepsWorkloads: boolean;
  /** `objects` are all of the workspace. Without it, a stop ends everything. */
  readonly stopEffect?: (
    object: WorkspaceObject,
    objects: readonly WorkspaceObject[],
    record: WorkspaceRecord,
  ) => StopEffect;
  readonly features: readonly Feature[];
  /** Why a claim that has no record may still be wanted, and how to tell. Its deletion is then never advised. */
  readonly claimCaveat?: string;
  /** Tells the claim that holds the files of all workspaces in its namespace, and so carries no id. */
  readonly isCommonClaim?: (claim: RawObject) => boolean;
  /** Tells a workspace's claim by its name, which is all that a Released volume keeps of it. */
  readonly isWorkspaceClaim?: (claim: { readonly namespace: string; readonly name: string }) => boolean;
  /** Whose that claim was, if its name tells. */
  readonly ownerOfClaim?: (name: string) => string;
  /** Undefined where the records are in a database or API, which `readerFor` then opens. */
  readonly resource?: RecordResource | undefined;
}

export type Platform = PlatformTraits &
  Pick<PlatformConfig, 'name' | 'protectNodes' | 'allowEmpty'> & { readonly config: PlatformConfig };

/** Selects a platform's objects. With an `id`, only that workspace's, as far as labels can tell. */
export function selectorOf(platform: PlatformTraits, id?: string, kind?: ResourceKind): string | undefined {
  const { idLabel, selector, membership, idOf, unlabelledKinds } = platform;
  if (kind && unlabelledKinds?.includes(kind)) return undefined;
  const term = id === undefined || membership || idOf ? idLabel : `${idLabel}=${id}`;
  return selector === undefined ? term : `${term},${selector}`;
}
