/** What `check --id` says of one workspace, whether or not anything is wrong with it. */
import { describeDetails } from '../core/details.ts';
import { nameSome } from '../core/wording.ts';
import { detailsIn } from './model/details.ts';
import { isPod } from './model/pod.ts';
import { type ClusterSnapshot, workspacesIn } from './model/snapshot.ts';
import type { WorkspaceRef } from './model/workspace-object.ts';

export interface Explained {
  readonly id: string;
  readonly lines: readonly string[];
}

/** `wanted` is an id, or a name that the platform shows. */
export function explainWorkspace(cluster: ClusterSnapshot, wanted: string): Explained[] {
  return cluster.platforms.flatMap((snapshot) => {
    const { platform, records } = snapshot;
    const all = [...snapshot.objects.flat(), ...(records?.byKey.values() ?? [])];
    const found = all.filter(({ id, workspaceName }) => id === wanted || workspaceName === wanted);
    const workspaces = new Map<string, WorkspaceRef>(found.toReversed().map((one) => [one.key, one]));
    return [...workspaces.values()].map((workspace) => {
      const { id, home, key } = workspace;
      const details = detailsIn(snapshot, cluster)(workspace);
      const pods = workspacesIn(snapshot).get(key)?.objects.filter(isPod) ?? [];
      const phase = records?.byKey.get(key)?.phase;
      const state =
        phase === undefined ? (records ? 'has no record of it' : 'cannot be read') : `says that it is ${phase}`;
      const lines = [
        `Workspace ${id} in ${[cluster.name, home].filter(Boolean).join('/')}: ${platform.name} ${state}. ${describeDetails(details)}`.trim(),
        ...pods.map(({ name, node, phase: own, unready }) => {
          const waiting = nameSome(unready.map((one) => `${one.name}${one.error ? ` (${one.error})` : ''}`));
          return `Pod ${name} is ${own}, on ${node === undefined ? 'no node' : `node ${node}`}.${waiting && ` Not ready: ${waiting}.`}`;
        }),
        `Objects: ${nameSome(details.objects ?? [], 10) || 'none'}.`,
      ];
      return { id, lines };
    });
  });
}
