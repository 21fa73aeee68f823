import type { AlertDeclaration } from '../../core/alert.ts';
import { noted } from '../../core/check.ts';
import { earliest } from '../../core/grouping.ts';
import { nameSome } from '../../core/wording.ts';
import { EVENT_LIFETIME_MS } from '../model/event.ts';
import { hookFailures, possibleHooks, runningHook } from '../model/hooks.ts';
import { isOnDeadNode } from '../model/node.ts';
import type { Pod } from '../model/pod.ts';
import type { CheckContext } from '../model/snapshot.ts';
import { workspaceSubject } from '../model/workspace-object.ts';
import { platformCheck, type PlatformInput, THE_WORKSPACE, WORKSPACE, type WorkspaceProblem } from './check.ts';
import { hasLostNode } from './workspace-backup.ts';
import { asLostNode, workspaceOutage } from './workspace-outage.ts';

type Cause = Pick<
  WorkspaceProblem<'node-unreachable' | 'post-start' | 'finalizer' | 'unknown'>,
  'reason' | 'message' | 'values'
>;

const alert: AlertDeclaration = {
  name: 'WorkspaceStuckTerminating',
  for: '10m',
  summary: `Workspace ${THE_WORKSPACE} is stuck in Terminating ({reason})`,
  description:
    'The pod {workspace_pod} is long past its grace period, and may hold a volume that the next start needs.',
};
const severity = 'warning';
const CAUSE_INPUTS = ['nodes', 'podEvents'] as const;

/** A pod is still there long after its deletionTimestamp, which already includes its grace period. */
export const stuckTerminating = platformCheck({
  name: 'stuck-terminating',
  title: 'Pods stuck terminating',
  needs: ['pods'],
  uses: CAUSE_INPUTS,
  subject: [...WORKSPACE, 'workspace_pod'],
  explainedBy: [workspaceOutage],
  reasons: {
    'node-unreachable': {
      severity,
      when: 'A pod cannot terminate, because its node is not ready.',
      needs: ['nodes'],
      alert,
    },
    'post-start': { severity, when: 'A postStart hook stops a pod from terminating.', alert },
    finalizer: { severity, when: 'A finalizer holds a deleted pod.', alert },
    unknown: { severity, when: 'A pod stays in Terminating for no visible reason.', alert },
  },
  find(input) {
    const { platform, pods, unknown, grace, now } = input;
    // The reason is the first that fits, so none is certain while the input of an earlier one is unknown.
    const read = platform.features.includes('backups') ? [...CAUSE_INPUTS, 'records'] : CAUSE_INPUTS;
    if (read.some((name) => unknown.has(name))) return { problems: [], unchecked: 'all' };
    const deleted = pods.filter((pod) => pod.deletion !== undefined && !isBackingUp(pod, input));
    const problems = deleted.map((pod) => ({
      subject: { ...workspaceSubject(pod), workspace_pod: pod.name },
      since: pod.deletion,
      due: (pod.deletion ?? now) + grace.terminating,
      values: { NODE: pod.node },
      causes: [asLostNode(pod.node)],
      ...causeOf(pod, input),
    }));
    return {
      problems: problems.map(noted),
      nextRun: earliest(deleted.map(eventsExpireAt).filter((time) => time > now)),
    };
  },
});

const eventsExpireAt = ({ created = Infinity }: Pod): number => created + EVENT_LIFETIME_MS;

function isBackingUp(pod: Pod, { records, cluster }: PlatformInput): boolean {
  const record = records?.byKey.get(pod.key);
  return record?.backup?.state === 'pending' && !hasLostNode(record, cluster);
}

function causeOf(pod: Pod, context: CheckContext): Cause {
  const nodes = context.cluster.nodes;
  if (isOnDeadNode(pod, context.cluster)) {
    const state = nodes?.has(pod.node ?? '') ? 'is not ready' : 'is gone';
    const message = `Node ${pod.node} ${state}, so nothing confirms that this pod has ended; bring the node back, or make sure that it is off and then force the pod's deletion.`;
    return { reason: 'node-unreachable', message };
  }
  const container = blockingHook(pod, context);
  if (container !== undefined) {
    const message = `This pod cannot terminate because of the postStart hook of container ${container}; kill the hook's process with kubectl exec, and ask the workspace's owner to correct the hook.`;
    return { reason: 'post-start', message, values: { CONTAINER: container.split(' or ') } };
  }
  if (pod.finalizers.length > 0) {
    const message = `This pod is held by the finalizer ${nameSome(pod.finalizers)}; read the log of the controller that set it, because removing it by hand skips that controller's work.`;
    return { reason: 'finalizer', message };
  }
  const unseen = nodes ? '' : 'check that its node is ready, and ';
  const message = `This pod still exists after its grace period, for no visible reason; ${unseen}read the kubelet's log on ${pod.node ?? 'its node'}.`;
  return { reason: 'unknown', message };
}

function blockingHook(pod: Pod, { cluster, now }: CheckContext): string | undefined {
  if (pod.phase === 'finished') return undefined;
  const witnessed =
    runningHook(pod, cluster)?.container ?? hookFailures(pod, cluster).find(({ recovered }) => !recovered)?.container;
  if (witnessed !== undefined) return witnessed;
  // Once the event Started may have expired, a container with a hook that is still being created is evidence enough.
  const suspects = now >= eventsExpireAt(pod) ? possibleHooks(pod, cluster) : [];
  return suspects.length > 0 ? suspects.join(' or ') : undefined;
}
