/** The workspaces whose pods are not, or not yet, as their records ask. */
import { groupBy } from '../../core/grouping.ts';
import { isPod, type Pod } from './pod.ts';
import type { Records, WorkspaceRecord } from './record.ts';
import { workspacesIn, type PlatformSnapshot } from './snapshot.ts';
import type { WorkspaceObject, WorkspaceRef } from './workspace-object.ts';

export interface Transition {
  readonly state: 'starting' | 'no-pod' | 'stopping' | 'deleting' | 'failed';
  /** When the record entered that state, if it tells. */
  readonly since: number | undefined;
  readonly record: WorkspaceRecord;
  /** Unlike a record from a database or API, it has a namespace. */
  readonly workspace: WorkspaceRef;
  /** Its live pods: those that are pending first, then the newest. */
  readonly pods: readonly Pod[];
  /** All that carries its id. Filled in only where it has no live pod. */
  readonly objects: readonly WorkspaceObject[];
}

type State = Pick<Transition, 'state' | 'since'>;

export function transitions(records: Records, pods: readonly Pod[], snapshot: PlatformSnapshot): Transition[] {
  const { platform, departed } = snapshot;
  const workspaces = workspacesIn(snapshot);
  const up = (key = ''): boolean => workspaces.get(key)?.objects.some(isUp) ?? false;
  const open = new Map<string, WorkspaceRecord>();
  for (const record of records.byKey.values()) {
    // A database or API also lists the workspaces of other clusters, and of plain machines.
    if (!platform.resource && !record.isQueued && !workspaces.has(record.key)) continue;
    const atRest =
      record.idle ||
      (record.phase === 'stopped' && !record.request) ||
      up(record.alias) ||
      (record.phase === 'running' && !record.request && up(record.key));
    if (!atRest && record.id !== '' && !departed.has(record.key)) open.set(record.key, record);
  }
  if (open.size === 0) return [];

  const podsByKey = groupBy(pods, ({ key, role, phase }) =>
    role === 'workspace' && phase !== 'finished' && open.has(key) ? key : undefined,
  );
  const found = [...open.values()].flatMap((record) => {
    const all = podsByKey.get(record.key) ?? [];
    const live = all.filter(({ running }) => running).sort(pendingFirst);
    // A pod that came after the records were read belongs to a state that they do not know yet.
    if (live.some(({ created = 0 }) => created > records.asOf)) return [];
    const state = live[0] ? withPod(record, live[0], snapshot) : withoutPod(record, all.length > 0);
    return state ? { record, pods: live, ...state } : [];
  });

  return found.flatMap((transition) => {
    const objects = transition.pods.length === 0 ? (workspaces.get(transition.record.key)?.objects ?? []) : [];
    const here = transition.pods[0] ?? objects[0];
    const workspace =
      here ?? (platform.resource || transition.record.isQueued ? placeOf(transition.record, snapshot) : undefined);
    return workspace ? { workspace, objects, ...transition } : [];
  });
}

/** Where a workspace is reported, if in this cluster. */
export function placeOf(record: WorkspaceRecord, snapshot: PlatformSnapshot): WorkspaceRef | undefined {
  const { id, key } = record;
  const { platform, takesUnplaced } = snapshot;
  const home = platform.resource ? record.home : workspacesIn(snapshot).get(key)?.objects[0]?.home;
  return home !== undefined || takesUnplaced ? { id, key, home: home ?? platform.namespace ?? '' } : undefined;
}

function isUp(object: WorkspaceObject): boolean {
  return isPod(object) && object.running && object.phase === 'running';
}

function pendingFirst(a: Pod, b: Pod): number {
  return Number(b.phase === 'pending') - Number(a.phase === 'pending') || (b.created ?? 0) - (a.created ?? 0);
}

function withPod(record: WorkspaceRecord, pod: Pod, { platform }: PlatformSnapshot): State | undefined {
  const { phase, request, since } = record;
  if (request) return request.state === 'starting' && record.debugging ? undefined : request;
  if (phase === 'stopping' || phase === 'deleting') return { state: phase, since: record.deletion ?? since };
  if (phase === 'failed') return platform.features.includes('builds') ? { state: phase, since } : undefined;
  // Some platforms say "running" as soon as they have made the workload.
  const starting = phase === 'starting' || (phase !== 'stopped' && pod.phase === 'pending');
  return starting && !record.debugging ? { state: 'starting', since } : undefined;
}

function withoutPod({ phase, request, since, debugging }: WorkspaceRecord, terminating: boolean): State | undefined {
  if (request && request.state !== 'starting') return undefined;
  if (request ?? phase === 'starting') return debugging ? undefined : (request ?? { state: 'starting', since });
  return phase === 'running' && !terminating ? { state: 'no-pod', since } : undefined;
}
