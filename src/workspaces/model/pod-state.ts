/** How far a pod has come, whether or not it carries a workspace id. */
import { intern } from '../../core/intern.ts';
import type { ObjectIdentity, RawObject } from '../../kubernetes/cluster.ts';
import { booleanAt, numberAt, recordAt, recordsAt, stringAt, timeAt, valueAt } from '../../kubernetes/raw.ts';
import type { EventSubject } from './event.ts';
import { type HookCause, parseHookMessage } from './hook-message.ts';
import { compact } from './metadata.ts';
import { type Unscheduled, whyUnscheduled } from './scheduling.ts';
import { hasFinished, jobOf } from './workspace-object.ts';

export const IMAGE_ERRORS = [
  'ErrImagePull',
  'ImagePullBackOff',
  'InvalidImageName',
  'ErrImageNeverPull',
  'ImageInspectError',
  'RegistryUnavailable',
  'SignatureValidationFailed',
];
const OTHER_ERRORS = ['CrashLoopBackOff', 'CreateContainerConfigError', 'CreateContainerError', 'RunContainerError'];
const WAITING_ERRORS = [...IMAGE_ERRORS, ...OTHER_ERRORS];

export interface UnreadyContainer {
  readonly name: string;
  readonly image: string | undefined;
  /** An init container that must end before the next one starts. */
  readonly init: boolean;
  readonly hasHook: boolean;
  /** The kubelet says so until the postStart hook returns, just as it does while it pulls the image. */
  readonly creating: boolean;
  /** The kubelet's reason for its waiting, where that is a known error. */
  readonly error: string | undefined;
  readonly runningSince: number | undefined;
  /** When its last run ended. */
  readonly ended: number | undefined;
  /** From the waiting reason PostStartHookError. */
  readonly hookFailure: HookCause | undefined;
}

export interface PodState extends EventSubject {
  readonly node: string | undefined;
  readonly phase: 'pending' | 'running' | 'finished';
  readonly claims: readonly string[];
  /** The name of its Job. */
  readonly job: string | undefined;
  readonly unscheduled: Unscheduled | undefined;
  /** In the order in which the kubelet starts them. */
  readonly unready: readonly UnreadyContainer[];
}

function phaseOf(pod: RawObject): PodState['phase'] {
  if (stringAt(pod, 'status', 'phase') === 'Running') return 'running';
  return hasFinished(pod) ? 'finished' : 'pending';
}

export function isSidecar(container: RawObject): boolean {
  return stringAt(container, 'restartPolicy') === 'Always';
}

/** Between two back-offs the kubelet shows only that the container has ended again. */
function isCrashing(status: RawObject | undefined): boolean {
  return (
    (numberAt(status, 'restartCount') ?? 0) > 1 && (numberAt(status, 'state', 'terminated', 'exitCode') ?? 0) !== 0
  );
}

function unreadyContainers(pod: RawObject): readonly UnreadyContainer[] {
  const all = [...recordsAt(pod, 'status', 'initContainerStatuses'), ...recordsAt(pod, 'status', 'containerStatuses')];
  const statuses = new Map(all.map((status) => [stringAt(status, 'name'), status]));
  const inits = recordsAt(pod, 'spec', 'initContainers');
  const unready = [...inits, ...recordsAt(pod, 'spec', 'containers')].flatMap((container) => {
    const name = stringAt(container, 'name') ?? '';
    const status = statuses.get(name);
    const init = inits.includes(container) && !isSidecar(container);
    if (status ? booleanAt(status, 'ready') : phaseOf(pod) === 'running') return [];
    if (init && numberAt(status, 'state', 'terminated', 'exitCode') === 0) return [];
    const waiting = recordAt(status, 'state', 'waiting');
    const reason = stringAt(waiting, 'reason');
    return {
      name,
      image: intern(stringAt(container, 'image')?.slice(0, 255)),
      init,
      hasHook: valueAt(container, 'lifecycle', 'postStart') !== undefined,
      creating: reason === 'ContainerCreating' || reason === 'PodInitializing',
      error: WAITING_ERRORS.find((error) => error === reason) ?? (isCrashing(status) ? 'CrashLoopBackOff' : undefined),
      runningSince: timeAt(status, 'state', 'running', 'startedAt'),
      ended:
        timeAt(status, 'state', 'terminated', 'finishedAt') ?? timeAt(status, 'lastState', 'terminated', 'finishedAt'),
      hookFailure: reason === 'PostStartHookError' ? parseHookMessage(stringAt(waiting, 'message') ?? '') : undefined,
    };
  });
  return compact(unready);
}

export function podState(pod: RawObject, identity: ObjectIdentity): Omit<PodState, keyof EventSubject | 'claims'> {
  return {
    job: jobOf(pod, identity),
    node: intern(stringAt(pod, 'spec', 'nodeName') || undefined),
    phase: phaseOf(pod),
    unscheduled: whyUnscheduled(pod),
    unready: unreadyContainers(pod),
  };
}
