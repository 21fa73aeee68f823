import type { ObjectIdentity, RawObject } from './cluster.ts';
import { REPLICA_SETS } from './kinds.ts';
import { labelOf } from './raw.ts';

/** A Deployment names each ReplicaSet after itself and the hash that its pods carry, so no ReplicaSet need be read. */
export function deploymentOf(pod: RawObject, owners: ObjectIdentity['owners']): string | undefined {
  const suffix = `-${labelOf(pod, 'pod-template-hash')}`;
  const owner = owners.find(({ kind, name }) => kind === REPLICA_SETS.kind && name.endsWith(suffix));
  return owner?.name.slice(0, -suffix.length);
}
