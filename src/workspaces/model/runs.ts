/** The workspaces that have a live pod, and since when. */
import { earliest, latest } from '../../core/grouping.ts';
import { isPod, type Pod } from './pod.ts';
import type { WorkspaceRecord } from './record.ts';
import { type PlatformSnapshot, workspacesIn } from './snapshot.ts';

export interface Run {
  readonly record: WorkspaceRecord | undefined;
  readonly pod: Pod;
  readonly since: number | undefined;
}

/** `isWanted` spares the work for the others. */
export function runsIn(snapshot: PlatformSnapshot, isWanted: (record: WorkspaceRecord | undefined) => boolean): Run[] {
  const runs: Run[] = [];
  for (const { record, objects } of workspacesIn(snapshot).values()) {
    const pod = isWanted(record) ? objects.filter(isPod).find(({ running }) => running) : undefined;
    if (!pod) continue;
    // A drain replaces the pod of a run that goes on, and a warm pool's pod is older than its workspace.
    const began = earliest([pod.created, record?.phase === 'running' ? record.since : undefined]);
    runs.push({ record, pod, since: began === undefined ? undefined : latest([began, record?.created]) });
  }
  return runs;
}
