import { parseGoDuration } from '../../core/duration.ts';
import type { ObjectIdentity, RawObject } from '../../kubernetes/cluster.ts';
import { annotationOf, numberAt, recordAt, recordsAt, stringAt, stringsAt, timeAt } from '../../kubernetes/raw.ts';
import { compact, trueCondition } from './metadata.ts';
import { type Mishap, mishapsOf } from './mishap.ts';
import { AUTOSCALER_ANNOTATION, KARPENTER_ANNOTATION } from './node.ts';
import { isSidecar, type PodState, podState } from './pod-state.ts';
import { quantityAt } from './quantity.ts';
import { type Labelling, projectObject, type WorkspaceObject } from './workspace-object.ts';

const DEFAULT_GRACE_SECONDS = 30;
const GPU = /^(?:[\w.-]+\/gpu(?:\.shared)?|nvidia\.com\/mig-.+|gpu\.intel\.com\/(?:i915|xe))$/;
const ANNOTATED: readonly Protection[] = [{ annotation: AUTOSCALER_ANNOTATION, until: Infinity }];
const BARE: readonly Protection[] = [{ annotation: AUTOSCALER_ANNOTATION, until: Infinity, isBare: true }];

/** The pod keeps an autoscaler from its node. */
export interface Protection {
  /** The node annotation that it stands in for. */
  readonly annotation: string;
  readonly until: number;
  /** It does so only by having no controller. */
  readonly isBare?: true;
}

export interface Pod extends WorkspaceObject, PodState {
  readonly succeeded: boolean;
  readonly finalizers: readonly string[];
  /** Its termination grace period, in milliseconds. */
  readonly gracePeriod: number;
  /** Requests, in cores and bytes. */
  readonly cpu: number;
  readonly memory: number;
  readonly gpus: number;
  /** Undefined unless it is ready. */
  readonly readySince: number | undefined;
  readonly mishaps: readonly Mishap[];
  readonly protections: readonly Protection[];
}

export function isPod(object: WorkspaceObject): object is Pod {
  return 'unready' in object;
}

/** A dump that was written by hand may have no uids. */
export function podId({ uid, namespace, name }: Pod): string {
  return uid || `${namespace}/${name}`;
}

export function projectPod(labelling: Labelling, pod: RawObject, identity: ObjectIdentity): Pod | undefined {
  const object = projectObject(labelling, pod, identity);
  if (!object) return undefined;
  const spec = recordAt(pod, 'spec');
  const state = podState(pod, identity);
  const isReady = state.phase === 'running' && state.unready.length === 0;
  return Object.assign(object, state, {
    succeeded: stringAt(pod, 'status', 'phase') === 'Succeeded',
    finalizers: compact(stringsAt(pod, 'metadata', 'finalizers')),
    gracePeriod: (numberAt(spec, 'terminationGracePeriodSeconds') ?? DEFAULT_GRACE_SECONDS) * 1000,
    cpu: requested(spec, 'cpu'),
    memory: requested(spec, 'memory'),
    gpus: requestedGpus(spec),
    readySince: isReady ? (trueCondition(pod, 'Ready')?.since ?? identity.created) : undefined,
    mishaps: mishapsOf(pod),
    protections: protectionsOf(pod, identity),
  });
}

function protectionsOf(pod: RawObject, { owners, created }: ObjectIdentity): readonly Protection[] {
  const safeToEvict = annotationOf(pod, 'cluster-autoscaler.kubernetes.io/safe-to-evict');
  const isBare = owners.length === 0 && safeToEvict !== 'true';
  const fromAutoscaler = safeToEvict === 'false' ? ANNOTATED : isBare ? BARE : compact([]);
  const value = annotationOf(pod, KARPENTER_ANNOTATION) ?? '';
  const span = value === 'true' ? Infinity : parseGoDuration(value);
  if (!span) return fromAutoscaler;
  const until = (timeAt(pod, 'status', 'startTime') ?? created ?? 0) + span;
  return [...fromAutoscaler, { annotation: KARPENTER_ANNOTATION, until }];
}

/** A limit is enough to ask for one. */
function requestedGpus(spec: RawObject): number {
  let gpus = 0;
  for (const container of recordsAt(spec, 'containers')) {
    const asked = { ...recordAt(container, 'resources', 'limits'), ...recordAt(container, 'resources', 'requests') };
    for (const name of Object.keys(asked)) if (GPU.test(name)) gpus += quantityAt(asked, name);
  }
  return gpus;
}

/** What the scheduler sets aside: enough for the containers together, and for the largest init container. */
function requested(spec: RawObject, resource: 'cpu' | 'memory'): number {
  const of = (holder: RawObject): number => quantityAt(holder, 'resources', 'requests', resource);
  const longRunning = [...recordsAt(spec, 'initContainers').filter(isSidecar), ...recordsAt(spec, 'containers')];
  const together = longRunning.reduce((sum, container) => sum + of(container), 0);
  return of(spec) || recordsAt(spec, 'initContainers').reduce((most, init) => Math.max(most, of(init)), together);
}
