/** What events tell of pods. Their text can hold secrets, so it is classified and never kept. */
import { groupBy } from '../../core/grouping.ts';
import { intern } from '../../core/intern.ts';
import type { ObjectIdentity, Query, RawObject } from '../../kubernetes/cluster.ts';
import { EVENTS } from '../../kubernetes/kinds.ts';
import { stringAt, timeAt } from '../../kubernetes/raw.ts';
import { type HookCause, parseHookMessage } from './hook-message.ts';

/** The API server's default. Of a pod that is older, a missing event proves nothing. */
export const EVENT_LIFETIME_MS = 3_600_000;

export interface Occurrence {
  readonly namespace: string;
  /** The name and uid of the object that it is about. */
  readonly name: string;
  readonly uid: string | undefined;
  readonly container: string | undefined;
  /** When it last happened. */
  readonly time: number | undefined;
}

export const STEPS = ['Pulling', 'Pulled', 'Started'] as const;

/** How far the kubelet has come with a container. */
export interface StepEvent extends Occurrence {
  readonly step: (typeof STEPS)[number];
}

/** Why the kubelet cannot begin with a pod's containers. */
export interface ObstacleEvent extends Occurrence {
  readonly obstacle: 'attached-elsewhere' | 'attach-failed' | 'source-missing' | 'mount-failed' | 'sandbox-failed';
}

export interface HookEvent extends Occurrence {
  readonly cause: HookCause;
}

/** Whether an autoscaler is adding a node for the pod. */
export interface ScaleUpEvent extends Occurrence {
  readonly isComing: boolean;
}

type PodEvent = StepEvent | ObstacleEvent | HookEvent | ScaleUpEvent;

/** Cluster Autoscaler's reasons, and Karpenter's. */
const SCALE_UPS = new Map<string | undefined, boolean>([
  ['TriggeredScaleUp', true],
  ['NotTriggerScaleUp', false],
  ['FailedScaleUp', false],
  ['Nominated', true],
]);

/** A field selector has no "or", and each watch of events costs the API server a pass over all of them. */
const UNREAD_REASONS = ['Scheduled', 'FailedScheduling', 'Created', 'Killing', 'Unhealthy', 'BackOff', 'Failed'];

export const POD_EVENTS: Query<PodEvent> = {
  kind: EVENTS,
  fieldSelector: ['involvedObject.kind=Pod', ...UNREAD_REASONS.map((reason) => `reason!=${reason}`)].join(','),
  project(event, identity) {
    const reason = stringAt(event, 'reason');
    const message = stringAt(event, 'message') ?? '';
    const step = STEPS.find((known) => known === reason);
    if (step) {
      // Spelt out, which V8 stores more compactly: each pod has several.
      const { namespace, name, uid, container, time } = occurrence(event, identity);
      return { namespace, name, uid, container, time, step };
    }
    if (reason === 'FailedPostStartHook') return { ...occurrence(event, identity), cause: parseHookMessage(message) };
    const isComing = SCALE_UPS.get(reason);
    if (isComing !== undefined) return { ...occurrence(event, identity), isComing };
    const obstacle = obstacleOf(reason, message);
    return obstacle && { ...occurrence(event, identity), obstacle };
  },
};

export function occurrence(event: RawObject, { namespace, created }: ObjectIdentity): Occurrence {
  return {
    namespace: intern(stringAt(event, 'involvedObject', 'namespace') ?? namespace),
    name: intern(stringAt(event, 'involvedObject', 'name') ?? ''),
    uid: intern(stringAt(event, 'involvedObject', 'uid') || undefined),
    container: intern(/^spec\.\w+\{([\w-]+)\}$/.exec(stringAt(event, 'involvedObject', 'fieldPath') ?? '')?.[1]),
    time:
      timeAt(event, 'series', 'lastObservedTime') ??
      timeAt(event, 'lastTimestamp') ??
      timeAt(event, 'eventTime') ??
      created,
  };
}

function obstacleOf(reason: string | undefined, message: string): ObstacleEvent['obstacle'] | undefined {
  switch (reason) {
    case 'FailedAttachVolume':
      // The message's beginning differs between releases.
      return /Volume is already (?:used by |exclusively attached to one node)/.test(message)
        ? 'attached-elsewhere'
        : 'attach-failed';
    case 'FailedMount':
      return /(?:secret|configmap) "[^"]{1,253}" not found/.test(message) ? 'source-missing' : 'mount-failed';
    case 'FailedCreatePodSandBox':
      return 'sandbox-failed';
    default:
      return undefined;
  }
}

/** Apart, so that asking after the rare kinds does not index the common one. */
export interface PodEvents {
  readonly steps: EventIndex<StepEvent>;
  readonly obstacles: EventIndex<ObstacleEvent>;
  readonly hooks: EventIndex<HookEvent>;
  readonly scaleUps: EventIndex<ScaleUpEvent>;
}

export function indexPodEvents(events: readonly PodEvent[]): PodEvents {
  const rare = events.filter((event) => !('step' in event));
  return {
    steps: new EventIndex(() => events.filter((event) => 'step' in event)),
    obstacles: new EventIndex(() => rare.filter((event) => 'obstacle' in event)),
    hooks: new EventIndex(() => rare.filter((event) => 'cause' in event)),
    scaleUps: new EventIndex(() => rare.filter((event) => 'isComing' in event)),
  };
}

export type EventSubject = Pick<ObjectIdentity, 'namespace' | 'name' | 'uid' | 'created'>;

/** Finds an object's events. The index is built at the first question, since a healthy fleet asks few. */
export class EventIndex<T extends Occurrence> {
  readonly #select: () => readonly T[];
  #byNamespace: Map<string, Map<string, T[]>> | undefined;

  constructor(select: () => readonly T[]) {
    this.#select = select;
  }

  /** Quick enough to ask of every pod. If it is false, `of` is empty. */
  mayTellOf(object: EventSubject): boolean {
    return this.#index().size > 0 && this.#named(object) !== undefined;
  }

  /** Leaves out those of an earlier object of the same name. */
  of(object: EventSubject): T[] {
    return (this.#named(object) ?? []).filter(({ uid, time }) =>
      uid !== undefined && object.uid !== '' ? uid === object.uid : (time ?? 0) >= (object.created ?? 0),
    );
  }

  #named({ namespace, name }: EventSubject): readonly T[] | undefined {
    return this.#index().get(namespace)?.get(name);
  }

  #index(): ReadonlyMap<string, ReadonlyMap<string, readonly T[]>> {
    this.#byNamespace ??= new Map(
      [...groupBy(this.#select(), (event) => event.namespace)].map(([key, events]) => [
        key,
        groupBy(events, (event) => event.name),
      ]),
    );
    return this.#byNamespace;
  }
}
