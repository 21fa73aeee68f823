/** Whose a finding's workspace is, and what it holds. */
import type { Place } from '../core/check-run.ts';
import { requireMemory } from '../core/memory.ts';
import { READ_LESS } from '../kubernetes/cluster.ts';
import { labelsFrom } from '../kubernetes/namespaces.ts';
import { aimAt } from './model/aim.ts';
import { detailsIn, inputsOfDetails } from './model/details.ts';
import type { ClusterSnapshot, PlatformSnapshot } from './model/snapshot.ts';
import { workspaceKey } from './model/workspace-object.ts';
import type { WorkspacesConfig } from './schema.ts';

type NamespaceLabels = WorkspacesConfig['namespaceLabels'];

export function placeOf(snapshot: PlatformSnapshot, cluster: ClusterSnapshot, namespaceLabels: NamespaceLabels): Place {
  const { platform, memo } = snapshot;
  const detailsOf = detailsIn(snapshot, cluster);
  return {
    subject: { workspace_cluster: cluster.name, platform: platform.name },
    aim: aimAt(cluster, platform),
    cache: { findings: memo.findings, inputs: [...inputsOfDetails(snapshot, cluster), cluster.kubectl?.context] },
    describe(subject) {
      requireMemory(READ_LESS);
      const { workspace_namespace: home = '', workspace_id: id } = subject;
      const details = id ? detailsOf({ id, home, key: workspaceKey(platform, home, id) }) : {};
      return { details, labels: labelsFrom(cluster.namespaceValues?.get(home), namespaceLabels) };
    },
  };
}
