import type { ObjectIdentity, RawObject, ResourceKind } from './cluster.ts';
import { REPLICA_SETS } from './kinds.ts';
import { labelOf, recordsAt, stringAt } from './raw.ts';

/** A Deployment names each ReplicaSet after itself and the hash that its pods carry, so no ReplicaSet need be read. */
export function deploymentOf(pod: RawObject, owners: ObjectIdentity['owners']): string | undefined {
  const suffix = `-${labelOf(pod, 'pod-template-hash')}`;
  const owner = owners.find(({ kind, name }) => kind === REPLICA_SETS.kind && name.endsWith(suffix));
  return owner?.name.slice(0, -suffix.length);
}

/** The name of the object's owner of this kind, in any version. */
export function ownerNamed(object: RawObject, { group, kind }: ResourceKind): string | undefined {
  const owner = recordsAt(object, 'metadata', 'ownerReferences').find(
    (each) => each.kind === kind && (stringAt(each, 'apiVersion') ?? '').replace(/\/?[^/]*$/, '') === group,
  );
  return stringAt(owner, 'name');
}
