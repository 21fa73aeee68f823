import type { AlertDeclaration } from '../../core/alert.ts';
import { noted } from '../../core/check.ts';
import { groupBy, latest } from '../../core/grouping.ts';
import { nameSome } from '../../core/wording.ts';
import { type Hold, holdOf, placementOf } from '../model/cleanup-placement.ts';
import type { Job } from '../model/job.ts';
import type { Pod } from '../model/pod.ts';
import type { WorkspaceRecord } from '../model/record.ts';
import type { CheckContext } from '../model/snapshot.ts';
import { type Volumes, volumesOf } from '../model/volume.ts';
import { type WorkspaceRef, workspaceSubject } from '../model/workspace-object.ts';
import { otherPodsOf, platformCheck, THE_WORKSPACE, WORKSPACE, type WorkspaceProblem } from './check.ts';

type Blockage = WorkspaceProblem<'job-failed' | 'wrong-node' | 'node-unavailable' | 'stuck'>;
type Cause = Pick<Blockage, 'reason' | 'message' | 'due' | 'values' | 'cases'>;

const RETRY = 'delete the Job, and the operator will create it again';

const alert: AlertDeclaration = {
  name: 'WorkspaceCleanupBlocked',
  for: '10m',
  summary: `The cleanup of workspace ${THE_WORKSPACE} is blocked ({reason})`,
  description: 'It cannot be deleted until its files are removed. Its volume is in use on node: {expected_node|none}.',
};
const severity = 'warning';

/** The removal of a deleted workspace's files has failed, or does not finish. */
export const cleanupBlocked = platformCheck({
  name: 'cleanup-blocked',
  title: 'Blocked cleanups',
  appliesTo: ({ platform: { features } }) => features.includes('cleanup-jobs') || features.includes('cleanup-pods'),
  needs: ['pods', 'jobs'],
  subject: WORKSPACE,
  optionalSubject: ['expected_node'],
  reasons: {
    'job-failed': { severity, when: 'A cleanup Job has failed.', alert },
    'wrong-node': { severity, when: "A cleanup Job is bound to another node than its volume's.", alert },
    'node-unavailable': { severity, when: "A cleanup Job's node is cordoned, not ready or gone.", alert },
    stuck: { severity, when: 'A cleanup does not finish, for another reason.', alert },
  },
  find({ platform, records, pods, jobs, claims, otherPods, nodes, unknown, ...context }) {
    // Other cleanups come and go; a page must name the node where the volume stays.
    const volumes = volumesOf(
      claims,
      pods.filter(({ role }) => role !== 'cleanup'),
      otherPods,
    );
    if (!platform.features.includes('cleanup-jobs')) return { problems: blockedPods(pods, volumes, context) };
    if (unknown.has('nodes')) return { problems: [], unchecked: 'all' };
    const hasJob = jobs.some(({ role, outcome }) => role === 'cleanup' && outcome !== 'succeeded');
    if (hasJob && !(claims && otherPods && !unknown.has('podEvents')))
      return { problems: [], ...otherPodsOf(platform) };
    const problems = blockedJobs(records?.byKey.values() ?? [], jobs, pods, volumes, context);
    return { problems, unchecked: records ? [] : 'all', off: nodes ? [] : ['node-unavailable'] };
  },
});

function blockage(workspace: WorkspaceRef, since: number | undefined, hold: Hold | undefined, cause: Cause): Blockage {
  const subject = { ...workspaceSubject(workspace), ...(hold && { expected_node: hold.node }) };
  return noted({ subject, since, ...cause });
}

const ofJob = ({ name }: Job): Pick<Cause, 'values' | 'cases'> => ({ values: { JOB: name }, cases: ['job'] });

function blockedJobs(
  records: Iterable<WorkspaceRecord>,
  jobs: readonly Job[],
  pods: readonly Pod[],
  volumes: Volumes,
  context: CheckContext,
): Blockage[] {
  const { grace } = context;
  const cleanups = new Map(jobs.filter(({ role }) => role === 'cleanup').map((job) => [job.key, job]));
  const passing = groupBy(pods, (pod) => (pod.role === 'cleanup' || pod.deletion !== undefined ? pod.key : undefined));

  const ofJobs = [...cleanups.values()].flatMap((job) => {
    if (job.outcome === 'succeeded' || job.deletion !== undefined) return [];
    if (job.outcome === 'failed') {
      const message = `The cleanup Job ${job.name} failed and will not run again; fix what its log shows, then ${RETRY}.`;
      return blockage(job, job.ended, holdOf(job, volumes), { reason: 'job-failed', message, ...ofJob(job) });
    }
    if (job.created === undefined) return [];
    const own = (passing.get(job.key) ?? []).filter(({ role }) => role === 'cleanup');
    const hold = holdOf(job, volumes);
    const cause = whyUnfinished(job, own, hold, volumes, context);
    return blockage(job, job.created, hold, { ...cause, ...ofJob(job), due: job.created + grace.cleanup });
  });

  const ofRecords = [...records].flatMap((record) => {
    if (record.deletion === undefined) return [];
    const job = cleanups.get(record.key);
    if (job && job.outcome !== 'succeeded' && job.deletion === undefined) return [];
    if (!job && record.cleanupFailed) {
      const message = `The workspace's status says that its cleanup Job failed; fix the cause given there, then ${RETRY}.`;
      return blockage(record, record.deletion, undefined, { reason: 'job-failed', message });
    }
    // A deletion rightly waits for its pods' grace periods, and for its Job.
    const waits = [job?.ended, job?.deletion, ...(passing.get(record.key) ?? []).map(({ deletion }) => deletion)];
    const due = Math.max(record.deletion, latest(waits) ?? 0) + grace.cleanup;
    const held = record.finalizers?.length ? `is held by ${nameSome(record.finalizers)}` : 'is still there';
    const message = `This deleted workspace ${held}, and no cleanup Job is running; read the operator's log, because removing a finalizer by hand leaves its files behind.`;
    return blockage(record, record.deletion, undefined, { reason: 'stuck', message, due });
  });
  return [...ofJobs, ...ofRecords];
}

function whyUnfinished(
  job: Job,
  pods: readonly Pod[],
  hold: Hold | undefined,
  volumes: Volumes,
  context: CheckContext,
): Cause {
  const { names, nodes } = placementOf(job, pods, context.cluster.nodes);
  const where = nameSome(names);
  const subject = `The cleanup Job ${job.name}`;
  const conflict = pods
    .filter((pod) => pod.phase === 'pending' && pod.node !== undefined)
    .flatMap((pod) => context.cluster.podEvents?.obstacles.of(pod) ?? [])
    .some(({ obstacle }) => obstacle === 'attached-elsewhere');
  const exclusive = hold?.reach === 'node' || hold?.reach === 'pod' || conflict;
  if (hold && exclusive && names.length > 0 && !names.includes(hold.node)) {
    const message = `${subject} is bound to ${where}, but pod ${hold.pod} holds its volume ${hold.claim} on ${hold.node}; ${RETRY}, or stop that pod.`;
    return { reason: 'wrong-node', message };
  }
  if (conflict && !hold) {
    const message = `${subject} is bound to ${where}, but its volume is attached to another node; look there for a pod that uses it, or a stale VolumeAttachment.`;
    return { reason: 'wrong-node', message };
  }
  if (names.length > 0 && nodes?.every(({ cordoned, down }) => cordoned || down)) {
    const state =
      nodes.length === 0 ? 'which no node matches' : `which is ${nodes[0]?.down ? 'not ready' : 'cordoned'}`;
    return {
      reason: 'node-unavailable',
      message: `${subject} is pinned to ${where}, ${state}; restore that node, or ${RETRY}.`,
    };
  }
  if (hold?.reach === 'pod') {
    const message = `${subject} waits for the volume ${hold.claim}, which only one pod may use; stop pod ${hold.pod}.`;
    return { reason: 'stuck', message };
  }
  const message = `${subject} has not finished; read the events and log of its pod, fix the cause, then ${RETRY}.`;
  return { reason: 'stuck', message };
}

function blockedPods(pods: readonly Pod[], volumes: Volumes, { grace }: CheckContext): Blockage[] {
  return pods
    .filter(({ role, succeeded, deletion }) => role === 'cleanup' && !succeeded && deletion === undefined)
    .map((pod) => {
      const message = `The cleanup pod ${pod.name} has ${pod.phase === 'finished' ? 'failed' : 'not finished'}, so the workspace's files are still on the volume; read its events and fix the cause.`;
      return blockage(pod, pod.created, holdOf(pod, volumes), {
        reason: 'stuck',
        message,
        values: { POD: pod.name },
        cases: ['pod'],
        due: (pod.created ?? Infinity) + grace.cleanup,
      });
    });
}
