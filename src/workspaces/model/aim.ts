/** What the commands of a workspace's runbook are given. */
import type { Aim } from '../../core/topic.ts';
import { aimKubectl } from '../../kubernetes/kubectl.ts';
import { resourceName } from '../../kubernetes/kinds.ts';
import type { Platform } from '../platforms/platform.ts';
import type { ClusterSnapshot } from './snapshot.ts';

/** Those that a check can give. The cluster, the namespace and the id follow from the subject. */
export type Variable =
  'POD' | 'CONTAINER' | 'NODE' | 'OBJECT' | 'JOB' | 'VOLUME' | 'ANNOTATION' | 'CAUSE' | 'NAMESPACE';

/** It keeps nothing of the snapshot, since a finding may outlive that. */
export function aimAt({ name, kubectl }: ClusterSnapshot, platform?: Platform): Aim {
  const resource = platform?.resource && resourceName(platform.resource.kind);
  return {
    cases: platform ? [platform.config.type] : [],
    reach: (command, _, isReadOnly) => aimKubectl(command, kubectl, isReadOnly),
    valuesOf: ({ subject, details }) => ({
      CLUSTER: name,
      RESOURCE: resource,
      NAMESPACE: subject.workspace_namespace,
      ID: subject.workspace_id,
      POD: subject.workspace_pod,
      NODE: subject.node,
      CLAIM: subject.persistentvolumeclaim,
      VOLUME: subject.persistentvolume,
      // One that lies in another namespace has that in its name.
      OBJECT: details?.objects?.filter((object) => object.split('/').length === 2),
    }),
  };
}
