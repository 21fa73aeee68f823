/** Why a pod does not get going. */
import { nameSome } from '../../core/wording.ts';
import type { ObstacleEvent } from './event.ts';
import { latestStep, possibleHooks, runningHook } from './hooks.ts';
import { isOnDeadNode } from './node.ts';
import { IMAGE_ERRORS, type PodState } from './pod-state.ts';
import { refusalOf, type Refusals } from './refusal.ts';
import { shortageOf } from './scheduling.ts';
import type { ClusterSnapshot } from './snapshot.ts';
import type { Volumes } from './volume.ts';
import type { WorkspaceObject } from './workspace-object.ts';

export interface Obstacle {
  readonly reason: 'volume' | 'unschedulable' | 'quota' | 'admission' | 'provisioner' | 'image' | 'starting';
  /** What is the matter, and after a semicolon what to do. It follows a colon in a message. */
  readonly cause: string;
  /** The scheduler's words. They are also an event's, and so stay out of labels. */
  readonly quoted?: readonly string[];
  /** What other workspaces may share: an image, a resource, a storage class or a webhook. */
  readonly culprit?: string | undefined;
  readonly container?: string | undefined;
  /** Where the fault must lie, if the reason does not say. */
  readonly within?: 'container' | 'hook' | 'node';
  /** It often passes by itself, as when a volume moves between nodes, or concerns this workspace alone. */
  readonly mayPass?: boolean;
}

type Trouble = Omit<Obstacle, 'reason'>;

const mayPass = (cause: string, container?: string): Trouble => ({ cause, container, mayPass: true });

/** `opening` leads up to the cause. */
export function wordsFor(
  opening: string,
  { cause, quoted = [] }: Obstacle,
): { message: string; page: { note: string } } {
  const note = `${opening}: ${cause}.`;
  return { page: { note }, message: quoted.length > 0 ? `${opening} (${quoted.join(', ')}): ${cause}.` : note };
}

/** The first cause that fits. Undefined while an image is being pulled or a hook runs, or if that cannot be told. */
export function obstacleTo(pod: PodState, volumes: Volumes, cluster: ClusterSnapshot): Obstacle | undefined {
  const volume = hasBegun(pod, cluster) ? undefined : volumeTrouble(pod, volumes, cluster);
  if (volume) return { reason: 'volume', ...volume };
  if (pod.unscheduled) {
    const cause = `no node fits pod ${pod.name}; add a node that does, or lower what the pod asks for`;
    return { reason: 'unschedulable', cause, quoted: pod.unscheduled.causes, culprit: shortageOf(pod.unscheduled) };
  }
  const image = pod.unready.find(({ error }) => error !== undefined && IMAGE_ERRORS.includes(error));
  if (image) {
    const cause = `the image ${image.image} of container ${image.name} in pod ${pod.name} cannot be pulled (${image.error}); check its name, the registry and the pull secret`;
    return { reason: 'image', cause, culprit: image.image, container: image.name };
  }
  const other = otherTrouble(pod, cluster);
  return other && { reason: 'starting', ...other };
}

/** Why none of these workloads or Jobs has made a pod since then, if the API server refused it. */
export function refusedPods(
  objects: readonly WorkspaceObject[],
  events: Refusals | undefined,
  since: number | undefined,
): Obstacle | undefined {
  for (const object of objects) {
    const refusal = refusalOf(object, events, since);
    const pod = `the pod of ${object.kind} ${object.name}`;
    if (refusal?.by === 'admission') {
      const cause = `the webhook or policy ${refusal.name} refuses ${pod}; repair it, or change what it refuses`;
      return { reason: 'admission', cause, culprit: refusal.name };
    }
    if (refusal?.by === 'quota') {
      return { reason: 'quota', cause: `a ResourceQuota refuses ${pod}; raise the quota, or free some of it` };
    }
    if (refusal) return { reason: 'starting', cause: `the API server refuses ${pod}; read the FailedCreate events` };
  }
  return undefined;
}

/** The kubelet mounts every volume before it turns to the containers. */
function hasBegun(pod: PodState, cluster: ClusterSnapshot): boolean {
  return (
    pod.phase !== 'pending' ||
    pod.unready.some(({ error, runningSince }) => error !== undefined || runningSince !== undefined) ||
    latestStep(pod, cluster) !== undefined
  );
}

function obstaclesTo(pod: PodState, cluster: ClusterSnapshot): ObstacleEvent['obstacle'][] {
  return (cluster.podEvents?.obstacles.of(pod) ?? []).map(({ obstacle }) => obstacle);
}

function volumeTrouble(pod: PodState, volumes: Volumes, cluster: ClusterSnapshot): Trouble | undefined {
  const events = obstaclesTo(pod, cluster);
  const attachedElsewhere = events.includes('attached-elsewhere');
  const byClaim = pod.unscheduled?.claim !== undefined;
  for (const name of pod.claims) {
    const claim = volumes.claim(pod.namespace, name);
    const holder = volumes.holdersOf(pod.namespace, name).find((other) => {
      if (other.name === pod.name || other.node === undefined) return false;
      if (claim?.reach === 'pod') return true;
      if (pod.node === undefined || other.node === pod.node || claim?.reach === 'cluster') return false;
      return attachedElsewhere || (claim !== undefined && other.phase === 'running');
    });
    if (holder) {
      return mayPass(
        `pod ${pod.name} needs the claim ${name}, which pod ${holder.name} holds on node ${holder.node}; stop that pod, or run both on one node`,
      );
    }
    // A claim that waits for its first consumer is rightly unbound while no node fits.
    if (claim?.unbound && (byClaim || !pod.unscheduled)) {
      const cause = `the claim ${name} of pod ${pod.name} is not bound to a volume; read the claim's events, and check its storage class`;
      return { cause, culprit: claim.storageClass };
    }
    if (claim ? byClaim && claim.deletion !== undefined : pod.unscheduled?.claim === 'missing') {
      return mayPass(
        `the claim ${name} of pod ${pod.name} ${claim ? 'is being deleted' : 'does not exist'}; find out who deleted it, and whether its volume is still there`,
      );
    }
  }
  const volume = pod.claims.length > 0 ? `the claim ${nameSome(pod.claims)}` : 'a volume';
  if (attachedElsewhere) {
    return mayPass(
      `pod ${pod.name} needs ${volume}, which is attached to another node; look there for a pod that uses it, or a stale VolumeAttachment`,
    );
  }
  if (events.includes('source-missing')) {
    return mayPass(`pod ${pod.name} mounts a Secret or ConfigMap that does not exist; its events name it`);
  }
  if (byClaim || events.includes('attach-failed') || events.includes('mount-failed')) {
    const cause = `pod ${pod.name} cannot mount ${volume}; read its events, and the log of the storage driver`;
    return { cause, culprit: volumes.claim(pod.namespace, pod.claims[0] ?? '')?.storageClass };
  }
  return undefined;
}

function otherTrouble(pod: PodState, cluster: ClusterSnapshot): Trouble | undefined {
  if (isOnDeadNode(pod, cluster)) {
    return mayPass(
      `pod ${pod.name} is on node ${pod.node}, which is gone or not ready; bring the node back, or start the workspace again`,
    );
  }
  const failing = pod.unready.find(({ error }) => error !== undefined);
  if (failing) {
    const cause = `container ${failing.name} of pod ${pod.name} is in ${failing.error}; read its log and events`;
    return {
      cause,
      container: failing.name,
      culprit: failing.image,
      within: failing.hookFailure ? 'hook' : 'container',
    };
  }
  const last = latestStep(pod, cluster);
  if ((last?.step === 'Pulling' && last.container.creating) || runningHook(pod, cluster)) return undefined;
  const [first] = pod.unready;
  if (!first) return mayPass(`pod ${pod.name} is ready, but the platform does not say so; read the platform's log`);
  if (first.runningSince !== undefined) {
    const state = first.init ? 'has not ended' : 'runs but is not ready';
    return mayPass(
      `${first.init ? 'init ' : ''}container ${first.name} of pod ${pod.name} ${state}; read its log`,
      first.name,
    );
  }
  // Without events, a slow pull looks just like this.
  if (first.creating && !cluster.podEvents) return undefined;
  if (!last && obstaclesTo(pod, cluster).includes('sandbox-failed')) {
    const cause = `the sandbox of pod ${pod.name} cannot be created; read its events, and the log of the network plugin`;
    return { cause, within: 'node' };
  }
  const hooks = possibleHooks(pod, cluster);
  if (hooks.length > 0) {
    return mayPass(
      `pod ${pod.name} has no events left that say why, and may be in the postStart hook of container ${hooks.join(' or ')}; look at its processes`,
    );
  }
  return mayPass(`pod ${pod.name} does not start, for no visible reason; read its events`);
}
