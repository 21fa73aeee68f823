import type { ObjectIdentity, RawObject, ResourceKind } from './cluster.ts';
import { REPLICA_SETS } from './kinds.ts';
import { labelOf, recordsAt, stringAt } from './raw.ts';

export type Owner = Pick<ObjectIdentity, 'kind' | 'name' | 'uid'>;

export function ownersOf({ owners }: Pick<ObjectIdentity, 'owners'>): Owner[] {
  return [...owners.matchAll(/([^\n]*)\n([^\n]*)\n([^\n]*)\n?/g)].map(([, kind = '', name = '', uid = '']) => ({
    kind,
    name,
    uid,
  }));
}

/** A Deployment names each ReplicaSet after itself and the hash that its pods carry, so no ReplicaSet need be read. */
export function deploymentOf(pod: RawObject, owners: ObjectIdentity['owners']): string | undefined {
  const suffix = `-${labelOf(pod, 'pod-template-hash')}`;
  const owner = ownersOf({ owners }).find(({ kind, name }) => kind === REPLICA_SETS.kind && name.endsWith(suffix));
  return owner?.name.slice(0, -suffix.length);
}

/** The name of the object's owner of this kind, in any version. */
export function ownerNamed(object: RawObject, { group, kind }: ResourceKind): string | undefined {
  const owner = recordsAt(object, 'metadata', 'ownerReferences').find(
    (each) => each.kind === kind && (stringAt(each, 'apiVersion') ?? '').replace(/\/?[^/]*$/, '') === group,
  );
  return stringAt(owner, 'name');
}
