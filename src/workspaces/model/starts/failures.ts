/** One platform's workspaces that fail now or have just failed, in a form that can be compared across platforms. */
import { latest } from '../../../core/grouping.ts';
import { type Breakage, wasLostWithNode } from '../breakage.ts';
import { ownerOf } from '../details.ts';
import { parseImages } from '../metadata.ts';
import { isPod, type Pod } from '../pod.ts';
import { type CheckContext, type PlatformSnapshot, workspacesIn } from '../snapshot.ts';
import type { WorkspaceRef } from '../workspace-object.ts';
import type { FailedStart } from './history.ts';
import { causeOf, type StartCause } from './report.ts';
import type { Wait } from './waits.ts';

/** How long an obstacle must stand. A volume may be being made, and an autoscaler takes a minute to answer. */
const PATIENCE_MS = { usual: 60_000, long: 120_000 };

export interface Failure extends Omit<StartCause, 'reason' | 'cause'> {
  readonly reason: StartCause['reason'] | 'node-lost';
  readonly platform: string;
  readonly workspace: WorkspaceRef;
  /** The owner or, where that is unknown, the namespace. */
  readonly person: string;
  readonly node: string | undefined;
  readonly pod?: string | undefined;
  readonly began: number;
  /** It counts from then. */
  readonly due: number;
  /** It had been running for long, so it says nothing of starts. */
  readonly wasRunning?: boolean;
}

export interface Troubles {
  readonly waits: readonly Wait[];
  readonly breakages: readonly Breakage[];
  readonly failedStarts: readonly FailedStart[];
}

/** What ties a workspace's findings to the outage that it is part of. */
export const asCause = (platform: string, { key }: WorkspaceRef): string => `workspace ${platform}/${key}`;

/** At most one for each workspace. A failed hook is left out, since it has an alert of its own for many. */
export function failuresIn(
  snapshot: PlatformSnapshot,
  troubles: Troubles,
  context: CheckContext,
  window: number,
): Failure[] {
  const { cluster, grace, now } = context;
  const failures = new Map<string, Failure>();
  function add(
    workspace: WorkspaceRef,
    failure: Omit<Failure, 'platform' | 'workspace' | 'person'>,
    owner?: string,
  ): void {
    const record = snapshot.records?.byKey.get(workspace.key);
    if ((failures.get(workspace.key)?.due ?? Infinity) <= Math.max(now, failure.due)) return;
    if (failure.within === 'hook' || record?.hookFailure) return;
    const person = owner ?? ownerOf(workspace, snapshot, cluster) ?? workspace.home;
    failures.set(workspace.key, Object.assign({}, failure, { platform: snapshot.platform.name, workspace, person }));
  }

  for (const pod of snapshot.pods ?? []) {
    if (pod.role !== 'workspace' || !wasLostWithNode(pod, cluster)) continue;
    if (snapshot.records?.byKey.get(pod.key)?.idle !== false) continue;
    const began = cluster.nodes?.get(pod.node ?? '')?.downSince ?? 0;
    const due = began + Math.min(PATIENCE_MS.usual, grace.terminating);
    add(pod, { reason: 'node-lost', node: pod.node, pod: pod.name, began, due });
  }
  for (const { reason, pod, container = '' } of troubles.breakages) {
    if (reason !== 'crash-loop') continue;
    const { node, name, created: began = 0 } = pod;
    const culprit = parseImages(pod.images).get(container);
    const due = began + Math.min(PATIENCE_MS.usual, grace.start);
    add(pod, { reason: 'crash', culprit, container, node, pod: name, began, due, wasRunning: began + window < now });
  }
  const isNodeComing = awaitsNode(troubles.waits, context);
  for (const wait of troubles.waits) {
    const {
      state,
      obstacle,
      workspace,
      since: began = 0,
      pods: [pod],
    } = wait;
    if (!obstacle || (state !== 'starting' && state !== 'no-pod')) continue;
    const isSlow = obstacle.reason === 'unschedulable' || obstacle.reason === 'volume';
    const mayPass =
      obstacle.mayPass ||
      (isSlow && isBeingMoved(workspace, snapshot, context)) ||
      (pod?.unscheduled && (!obstacle.culprit || isNodeComing(pod)));
    const due = mayPass ? wait.due : Math.min(wait.due, began + (isSlow ? PATIENCE_MS.long : PATIENCE_MS.usual));
    add(workspace, { node: pod?.node, pod: pod?.name, began, due, ...causeOf(obstacle) });
  }
  for (const failed of troubles.failedStarts) add(failed.workspace, { ...failed, due: failed.ended }, failed.ownerName);
  return [...failures.values()];
}

/** A drain has deleted its last pod, which is still there. */
function isBeingMoved({ key }: WorkspaceRef, snapshot: PlatformSnapshot, { cluster }: CheckContext): boolean {
  const objects = workspacesIn(snapshot).get(key)?.objects ?? [];
  return objects.some((object) => isPod(object) && cluster.nodes?.get(object.node ?? '')?.cordoned);
}

/** Tells whether a node may be on its way for a pod. An autoscaler does not write to each pod of a class. */
function awaitsNode(waits: readonly Wait[], { cluster, grace, now }: CheckContext): (pod: Pod) => boolean {
  const answerTo = (pod: Pod): boolean | undefined => {
    const events = cluster.podEvents?.scaleUps.of(pod) ?? [];
    const last = latest(events.map(({ time }) => time));
    return events.find(({ time }) => time === last)?.isComing;
  };
  let isGrowing: boolean | undefined;
  const isClusterGrowing = (): boolean =>
    !cluster.podEvents ||
    waits.some(({ pods: [pod] }) => pod?.unscheduled && answerTo(pod)) ||
    [...(cluster.nodes?.values() ?? [])].some(({ down, created = 0 }) => down && created + grace.start > now);
  return (pod) => answerTo(pod) ?? (isGrowing ??= isClusterGrowing());
}
