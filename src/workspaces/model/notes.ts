import type { Finding } from '../../core/finding.ts';
import { nameSome } from '../../core/wording.ts';
import type { Cluster, ResourceKind } from '../../kubernetes/cluster.ts';
import { CLAIMS, EVENTS, NODES, PERSISTENT_VOLUMES, resourceName } from '../../kubernetes/kinds.ts';
import type { Platform } from '../platforms/platform.ts';
import type { ClusterInputs, ClusterSnapshot } from './snapshot.ts';

const NEED_NODES = 'node-scale-down is off, and no other check can tell that a node is gone or not ready';

/** Says what cannot be checked in a cluster, and why. */
export function notesOn(
  cluster: ClusterSnapshot,
  absentKinds: readonly ResourceKind[],
  lacksNamespaces: boolean,
  unread: readonly ResourceKind[] = [],
): string[] {
  const lacks = cluster.origin === 'dump' ? 'the dump holds no' : 'the cluster serves no';
  const isMissing = (input: keyof ClusterInputs, kind: ResourceKind): boolean =>
    !cluster[input] && !cluster.unknown.has(input) && !unread.includes(kind);
  const notes: string[] = [];
  if (cluster.allPlatformsKnown && cluster.platforms.length === 0) {
    notes.push(
      'no workspace platform was found; name yours under workspaces.platforms, if it is not DevWorkspace, Gitpod, Kubeflow or agent-sandbox',
    );
  }
  if (isMissing('nodes', NODES)) {
    notes.push(`${cluster.namespaces ? 'only namespaces are read, and no' : lacks} nodes: ${NEED_NODES}`);
  }
  if (isMissing('podEvents', EVENTS) && cluster.platforms.length > 0) {
    notes.push(
      `${lacks} events: post-start cannot see a hook that hangs, and may miss one that failed; stuck-workspace skips a pod that may be pulling an image`,
    );
  }
  if (
    isMissing('releasedVolumes', PERSISTENT_VOLUMES) &&
    cluster.platforms.some(({ platform }) => platform.kinds.includes(CLAIMS))
  ) {
    notes.push('no persistentvolumes are read: the reason released-volume of orphaned-storage is off');
  }
  if (lacksNamespaces && cluster.platforms.length > 0) {
    const cause = cluster.namespaces ? 'with `namespaces`, no Namespace objects are read' : `${lacks} namespaces`;
    notes.push(`${cause}: findings have no owner and no label that would come from one`);
  }
  const absent = [...new Set(absentKinds.map(resourceName))];
  if (absent.length > 0)
    notes.push(`${lacks} ${nameSome(absent, Infinity)}: what only these would show is not reported`);
  return notes.map((note) => `cluster ${cluster.name}: ${note}`);
}

/** In a dump, a namespace whose records were left out looks the same as one whose last workspace was deleted. */
export function notesOnCoverage(cluster: Cluster, platform: Platform, findings: readonly Finding[]): string[] {
  const kind = platform.resource?.kind;
  if (!cluster.mayLack || !kind?.namespaced) return [];
  const untracked = findings.filter(
    ({ reason, subject }) => reason === 'untracked' && subject.platform === platform.name,
  );
  const namespaces = new Set(untracked.map(({ subject }) => subject.workspace_namespace ?? ''));
  const unsure = [...namespaces].filter((namespace) => cluster.mayLack?.(kind, namespace));
  if (unsure.length === 0) return [];
  return [
    `cluster ${cluster.name}: the dump does not show that ${resourceName(kind)} were dumped from ${nameSome(unsure.sort())}; if they were not, the orphans there are false. To be sure, dump them and the pods with one command`,
  ];
}
