/** Reads why a platform gave up on a start. Its text can hold secrets, so only the names that it gives are kept. */
import type { Obstacle } from '../obstacle.ts';
import { refusalIn } from '../refusal.ts';
import { parseSchedulerMessage, shortageOf } from '../scheduling.ts';

export const START_FAILURES = [
  'volume',
  'unschedulable',
  'quota',
  'admission',
  'image',
  'crash',
  'timeout',
  'unknown',
] as const;

/** Why a start failed. */
export interface StartCause extends Pick<Obstacle, 'cause' | 'culprit' | 'container' | 'within'> {
  readonly reason: (typeof START_FAILURES)[number];
}

export interface ReportedFailure extends StartCause {
  readonly time: number;
}

const MOST_TEXT = 4096;
const IMAGE = /ErrImage|ImagePull|InvalidImageName|(?:pull|pulling) image/i;
const CRASH =
  /CrashLoopBackOff|CreateContainer\w*Error|RunContainerError|postStart|container \S+ (?:completed|ran with an error)/i;
const VOLUME = /FailedMount|FailedAttachVolume|FailedBinding|ProvisioningFailed|PersistentVolumeClaim/i;
const SCHEDULING = /FailedScheduling|nodes are available|Unschedulable/i;
const TIMEOUT = /time ?out|timed out|failed to progress|deadline exceeded|did not start in|didn't respond in/i;

/** Without a time, nothing tells it from a failure of last year. */
export function reportedFailure(message: string, time: number | undefined): ReportedFailure | undefined {
  return time === undefined ? undefined : { ...causeIn(message.slice(0, MOST_TEXT)), time };
}

function causeIn(text: string): StartCause {
  const container = /[Cc]ontainer "?([a-z\d][a-z\d-]{0,62})"? (?:has state|completed|ran with)/.exec(text)?.[1];
  const which = container === undefined ? 'a container' : `container ${container}`;
  const refusal = refusalIn(text);
  if (refusal.by === 'quota')
    return { reason: 'quota', cause: 'a ResourceQuota refused it; raise the quota, or free some of it' };
  if (refusal.by === 'admission') {
    const cause = `the webhook or policy ${refusal.name} refused it; repair that, or change what it refuses`;
    return { reason: 'admission', cause, culprit: refusal.name };
  }
  if (IMAGE.test(text)) {
    const culprit = /image \\?"([\w./:@-]{1,255})\\?"/.exec(text)?.[1];
    const cause = `the image of ${which} could not be pulled; check its name, the registry and the pull secret`;
    return { reason: 'image', cause, culprit, container };
  }
  if (CRASH.test(text)) {
    return {
      reason: 'crash',
      cause: `${which} kept failing; ask its owner what it runs, or read its log at the next start`,
      container,
    };
  }
  if (VOLUME.test(text)) return { reason: 'volume', cause: "a volume could not be mounted; read its claim's events" };
  if (SCHEDULING.test(text)) {
    const cause = 'no node fitted its pod; add a node that does, or lower what the pod asks for';
    return { reason: 'unschedulable', cause, culprit: shortageOf(parseSchedulerMessage(text)) };
  }
  if (text.includes('FailedCreate'))
    return { reason: 'admission', cause: 'the API server refused its pod; read the FailedCreate events' };
  const advice = "read its events, and the platform's log";
  if (TIMEOUT.test(text)) return { reason: 'timeout', cause: `it was not ready in time; ${advice}` };
  return { reason: 'unknown', cause: `the platform gives no cause that driftwatch knows; ${advice}` };
}

/** What the obstacle would be called if the platform gave up now. */
export function causeOf({ reason, cause, culprit, container, within }: Obstacle): StartCause {
  const hasCrashed = within === 'container' || within === 'hook';
  const named = reason === 'starting' || reason === 'provisioner' ? (hasCrashed ? 'crash' : 'timeout') : reason;
  return { reason: named, cause, culprit, container, within };
}

/** What was seen of the pod says more, unless the platform names another cause. */
export function mostTellingCause(reported: StartCause, seen: StartCause | undefined): StartCause {
  if (!seen) return reported;
  if (seen.reason === 'timeout') return reported.reason === 'timeout' ? seen : reported;
  return ['timeout', 'unknown', seen.reason].includes(reported.reason) ? seen : reported;
}
