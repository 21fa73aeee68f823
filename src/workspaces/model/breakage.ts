/** The workspaces that their platform calls running, and in which nobody can work. */
import { latest } from '../../core/grouping.ts';
import type { Crash } from './mishap.ts';
import { isOnDeadNode } from './node.ts';
import { isPod, type Pod } from './pod.ts';
import type { WorkspaceRecord } from './record.ts';
import { type CheckContext, type PlatformSnapshot, workspacesIn } from './snapshot.ts';

/** The kubelet forgets a container's back-off once it has run for this long. */
const BACK_OFF_RESET_MS = 10 * 60_000;
/** Kills that are further apart than this are no pattern. */
const KILLS_APART_MS = 30 * 60_000;
/** Time for a controller to replace a pod, or for a node or an agent to connect again. */
const BLIP_MS = 60_000;

export interface Breakage {
  readonly reason: 'crash-loop' | 'out-of-memory' | 'evicted' | 'node-unreachable' | 'agent';
  readonly pod: Pod;
  readonly container?: string;
  readonly since: number | undefined;
  readonly due: number;
  /** When it is over, unless it happens again. */
  readonly until?: number;
  readonly message: string;
}

export function breakagesIn(snapshot: PlatformSnapshot, context: CheckContext): Breakage[] {
  const { platform, records, pods = [] } = snapshot;
  const { nodes } = context.cluster;
  const keys = new Set<string>();
  for (const pod of pods) if (pod.mishaps.length > 0 || isOnDeadNode(pod, { nodes })) keys.add(pod.key);
  for (const { key, lostAgent } of platform.features.includes('builds') ? (records?.byKey.values() ?? []) : []) {
    if (lostAgent) keys.add(key);
  }
  const runningPhases = platform.features.includes('no-phase') ? ['running', 'starting', 'failed'] : ['running'];
  return [...keys].flatMap((key) => {
    const { record, objects = [] } = workspacesIn(snapshot).get(key) ?? {};
    if (!record || record.request || record.debugging || !runningPhases.includes(record.phase)) return [];
    const own = objects.filter(isPod).filter(({ role }) => role === 'workspace');
    return (
      breakageOf(
        record,
        own.toSorted((a, b) => (b.created ?? 0) - (a.created ?? 0)),
        context,
      ) ?? []
    );
  });
}

/** `pods` are the workspace's, newest first. */
function breakageOf(record: WorkspaceRecord, pods: readonly Pod[], context: CheckContext): Breakage | undefined {
  const live = pods.filter((pod) => pod.running && !isOnDeadNode(pod, context.cluster));
  if (live.length === 0) return pods[0] && (lostNode(pods[0], context) ?? ended(pods[0]));
  const started = live.filter(({ phase }) => phase === 'running');
  const crashes = started.flatMap((pod) =>
    pod.mishaps.flatMap((mishap) =>
      mishap.type === 'eviction' ? [] : (keepsCrashing(pod, mishap, context.now) ?? []),
    ),
  );
  return crashes[0] ?? (started[0] && lostAgent(record, started[0], context));
}

function lostNode(pod: Pod, { cluster, grace }: CheckContext): Breakage | undefined {
  if (!wasLostWithNode(pod, cluster) || pod.phase !== 'running') return undefined;
  const node = cluster.nodes?.get(pod.node ?? '');
  const message = `This workspace's pod ${pod.name} is on node ${pod.node}, which is ${node ? 'not ready' : 'gone'}; bring the node back, or start the workspace again.`;
  const due = (node?.downSince ?? -Infinity) + Math.min(BLIP_MS, grace.terminating);
  return { reason: 'node-unreachable', pod, since: node?.downSince, due, message };
}

/** A pod that a drain or a stop deleted while its node still worked was not lost. */
export function wasLostWithNode(pod: Pod, cluster: CheckContext['cluster']): boolean {
  if (pod.phase === 'finished' || !isOnDeadNode(pod, cluster)) return false;
  const { downSince = Infinity } = cluster.nodes?.get(pod.node ?? '') ?? {};
  return pod.deletion === undefined || pod.deletion - pod.gracePeriod >= downSince;
}

function ended(pod: Pod): Breakage | undefined {
  const mishap = pod.phase === 'finished' ? pod.mishaps.find(({ type }) => type !== 'crash') : undefined;
  if (!mishap) return undefined;
  const when = { pod, since: mishap.time, due: (mishap.time ?? -Infinity) + BLIP_MS };
  if (mishap.type === 'eviction') {
    const why = mishap.resource === undefined ? '' : ` for want of ${mishap.resource}`;
    const message = `This workspace's pod ${pod.name} was evicted${why}, and has not been replaced; start the workspace again, and raise what it asks for.`;
    return { reason: 'evicted', ...when, message };
  }
  const message = `Container ${mishap.container} of pod ${pod.name} was killed for want of memory, and is not restarted; raise its limit, and start the workspace again.`;
  return { reason: 'out-of-memory', ...when, container: mishap.container, message };
}

function keepsCrashing(pod: Pod, crash: Crash, now: number): Breakage | undefined {
  const { type, container, restarts, exitCode } = crash;
  const until = endOfLoop(
    crash,
    pod.unready.some(({ name }) => name === container),
  );
  if (restarts < 2 || until <= now) return undefined;
  const where = { pod, container, since: undefined, due: -Infinity, until };
  const subject = `Container ${container} of pod ${pod.name}`;
  if (type === 'out-of-memory') {
    const message = `${subject} keeps being killed for want of memory; raise its limit, or ask its owner what it runs.`;
    return { reason: type, ...where, message };
  }
  const code = exitCode === undefined ? '' : ` (exit code ${exitCode})`;
  return { reason: 'crash-loop', ...where, message: `${subject} keeps crashing${code}; read the log of its last run.` };
}

/** A container that runs again is still in its loop until it has outlived its last run by far. */
function endOfLoop({ type, ranFor, runningSince }: Crash, isUnready: boolean): number {
  if (runningSince === undefined) return isUnready && ranFor < BACK_OFF_RESET_MS ? Infinity : 0;
  if (type === 'out-of-memory') return ranFor < 2 * KILLS_APART_MS ? runningSince + KILLS_APART_MS : 0;
  if (ranFor >= BACK_OFF_RESET_MS) return 0;
  return runningSince + (isUnready ? BACK_OFF_RESET_MS : Math.min(BACK_OFF_RESET_MS, 2 * ranFor + BLIP_MS));
}

function lostAgent({ lostAgent: agent }: WorkspaceRecord, pod: Pod, { grace }: CheckContext): Breakage | undefined {
  if (!agent || pod.readySince === undefined) return undefined;
  // Coder calls any start of over two minutes a timeout, so the container's own start counts.
  const since = latest([agent.disconnected, pod.readySince]) ?? pod.readySince;
  const due = since + (since === agent.disconnected ? Math.min(2 * BLIP_MS, grace.start) : grace.start);
  const message = `Pod ${pod.name} runs, but its agent ${agent.name} is not connected to Coder; read the pod's log, and check that it can reach Coder's access URL.`;
  return { reason: 'agent', pod, since, due, message };
}
