import type { AlertDeclaration } from '../../core/alert.ts';
import { earliest, groupBy, latest } from '../../core/grouping.ts';
import type { Job } from '../model/job.ts';
import { obstacleTo, refusedPods, wordsFor } from '../model/obstacle.ts';
import type { PodState } from '../model/pod-state.ts';
import type { WorkspaceRecord } from '../model/record.ts';
import { type Volumes, volumesOf } from '../model/volume.ts';
import { workspaceSubject } from '../model/workspace-object.ts';
import {
  otherPodsOf,
  platformCheck,
  type PlatformInput,
  THE_WORKSPACE,
  WORKSPACE,
  type WorkspaceProblem,
} from './check.ts';

type BackupProblem = WorkspaceProblem<'failed' | 'blocked' | 'missed'>;

const alert: AlertDeclaration = {
  name: 'WorkspaceScheduledBackupFailing',
  for: '15m',
  summary: `The scheduled backup of workspace ${THE_WORKSPACE} does not succeed ({reason})`,
  description: 'Its files are on its volume, but the registry has an older copy or none.',
};
const severity = 'warning';

export const scheduledBackup = platformCheck({
  name: 'scheduled-backup',
  title: 'Scheduled backups in trouble',
  appliesTo: ({ platform }) => platform.backupJobLabel !== undefined,
  needs: ['records', 'jobs'],
  uses: ['pods', 'claims', 'podEvents', 'refusals', 'nodes'],
  subject: WORKSPACE,
  reasons: {
    failed: { severity, when: "A workspace's last scheduled backup failed.", alert },
    blocked: { severity, when: 'A backup Job has not been able to run for `grace.start`.', alert },
    missed: { severity, when: 'A stopped workspace got no backup, though others that stopped later did.', alert },
  },
  find(input) {
    const { platform, records, jobs, pods, otherPods, claims, grace, now } = input;
    const backups = jobs.filter(({ isBackup, deletion }) => isBackup && deletion === undefined);
    const dueOf = ({ created = Infinity }: Job): number => created + grace.start;
    const unfinished = backups.filter(({ outcome }) => outcome === 'unfinished');
    const overdue = groupBy(unfinished, (job) => (dueOf(job) <= now ? job.key : undefined));
    const ended = groupBy(backups, ({ key, outcome }) => (outcome === 'unfinished' ? undefined : key));
    const podsOfJobs = groupBy(overdue.size > 0 ? [...(pods ?? []), ...(otherPods ?? [])] : [], (pod) =>
      pod.job === undefined || pod.phase === 'finished' ? undefined : `${pod.namespace}/${pod.job}`,
    );
    const volumes = volumesOf(claims, pods, otherPods);

    const attempted = new Set(unfinished.map(({ key }) => key));
    const servedUpTo = latest([...records.byKey.values()].map(stopThatWasBackedUp));

    const problems = [...records.byKey.values()].flatMap((record) => {
      const waiting = overdue.get(record.key) ?? [];
      if (record.phase === 'deleting' || (waiting.length > 0 && !otherPods)) return [];
      const [blockage] = waiting.flatMap(
        (job) => blocked(job, podsOfJobs.get(`${job.namespace}/${job.name}`)?.[0], volumes, input) ?? [],
      );
      const own = ended.get(record.key) ?? [];
      return blockage ?? failed(record, own) ?? (attempted.has(record.key) ? [] : missed(record, own, servedUpTo));
    });
    const nextRun = earliest(unfinished.map(dueOf).filter((due) => due > now));
    return { problems, nextRun, ...(overdue.size > 0 && !otherPods && otherPodsOf(platform)) };
  },
});

function blocked(
  job: Job,
  pod: PodState | undefined,
  volumes: Volumes,
  { cluster, refusals }: PlatformInput,
): BackupProblem | undefined {
  // A large backup takes long.
  if (pod?.phase === 'running') return undefined;
  const obstacle = pod ? obstacleTo(pod, volumes, cluster) : refusedPods([job], refusals, job.created);
  if (!obstacle) return undefined;
  const words = wordsFor(`The backup Job ${job.name} cannot run`, obstacle);
  return { reason: 'blocked', subject: workspaceSubject(job), since: job.created, ...words, values: { JOB: job.name } };
}

/** The later of the operator's note and the Jobs decides, since an older operator leaves no note. */
function failed(record: WorkspaceRecord, jobs: readonly Job[]): BackupProblem | undefined {
  const results = jobs.map(({ outcome, ended }) => ({ failed: outcome === 'failed', time: ended }));
  const [last] = [...(record.lastBackup ? [record.lastBackup] : []), ...results].sort(
    (a, b) => (b.time ?? 0) - (a.time ?? 0),
  );
  if (!last?.failed) return undefined;
  const message = `The last scheduled backup of this workspace failed; read its annotation last-backup-error, and check the registry's credentials and quota.`;
  return {
    reason: 'failed',
    subject: workspaceSubject(record),
    since: last.time,
    message,
    values: { OBJECT: record.workspaceName && `devworkspace/${record.workspaceName}` },
  };
}

function stopThatWasBackedUp({ phase, since, lastBackup }: WorkspaceRecord): number | undefined {
  return phase === 'stopped' && (lastBackup?.time ?? 0) >= (since ?? Infinity) ? since : undefined;
}

/**
 * Each run of the operator makes a Job for every Stopped workspace that stopped after its last backup, and only logs one
 * that it cannot make. A workspace with no backup at all may have no volume, or have stopped before backups were on.
 */
function missed(record: WorkspaceRecord, jobs: readonly Job[], servedUpTo = 0): BackupProblem[] {
  const { phase, idle, since, lastBackup, workspaceName } = record;
  const last = latest([lastBackup?.time, ...jobs.map(({ ended }) => ended)]);
  if (phase !== 'stopped' || !idle || since === undefined || last === undefined) return [];
  if (last >= since || servedUpTo <= since) return [];
  const message = `This workspace has had no backup since it stopped, though others that stopped later have; look for its id in the operator's log, which says why it made no Job.`;
  const values = { OBJECT: workspaceName && `devworkspace/${workspaceName}` };
  return [{ reason: 'missed', subject: workspaceSubject(record), since, message, values }];
}
