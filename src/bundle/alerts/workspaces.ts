import type { Metric } from '../../metrics/declare.ts';
import { sourceUp } from '../../metrics/exporter.ts';
import type { Reason } from '../../workspaces/findings.ts';
import * as metrics from '../../workspaces/metrics.ts';
import { type Filter, like, type Match, not, type Source, type Vector } from '../promql.ts';
import { type Alert, type AlertContext, type Alerts, held, type Name, type Wording } from './alert.ts';

type Platform = 'workspace_cluster' | 'platform';
type Total = 'workspace_cluster' | 'reason';
type Workspace = 'workspace_cluster' | 'workspace_namespace' | 'workspace_id';

const RATE_SPAN_MS = 5 * 60_000;

const workspace = (name: Name<Workspace>): string =>
  `${name('workspace_id')} in ${name('workspace_cluster')}/${name('workspace_namespace')}`;

/** The cluster is still configured, and a source that its checks may need is down. */
function clusterInDoubt(from: Source): Match<'workspace_cluster'> {
  const down = from.select(sourceUp, { source: like('kubernetes|platform') }).is('==', 0);
  const clusters = from.select(sourceUp, { source: 'kubernetes' }).and(down.on());
  return clusters.relabel('workspace_cluster', 'target').on('workspace_cluster');
}

interface Check<T extends string, L extends string, O extends string> extends Wording<NoInfer<Total | T | L | O>> {
  readonly total: Metric<Total | T, never>;
  readonly info: Metric<Total | NoInfer<T> | L, O>;
  readonly reason?: Filter<'reason'>['reason'];
  /** The least total that is worth an alert. */
  readonly least?: number;
}

/** An alert for each finding of a check. */
export function perFinding<T extends string, L extends string, O extends string>(
  context: AlertContext,
  { total, info, reason, least = 1, ...wording }: Check<T, L, O>,
): Alert {
  const totals = context.from.select<string, string>(total, { reason });
  const named = context.from.select<string, string>(info, { reason });
  const culprits = least > 1 ? named.and(totals.is('>=', least).on(...total.labels)) : named;
  return held<Total | T | L | O>(context, {
    fault: culprits.aggregate<Total | T | L | O>('max', [...info.labels, ...info.optionalLabels]),
    unknown: [clusterInDoubt(context.from)],
    known: [totals.on(...total.labels)],
    ...wording,
  });
}

const slow: Reason<'workspace-backup'> = 'slow';
const hung: Reason<'post-start'> = 'hung';

function postStartFailing(context: AlertContext): Alert {
  const { from, window, threshold, minWorkspaces } = context;
  const platform = ['workspace_cluster', 'platform'] as const;
  // The replicas are merged at each step, not once per window, so that a rollout within it changes no count.
  const inWindow = <L extends string>(counter: Metric<Platform | L, never>): Vector<Platform> =>
    from
      .select(counter)
      .over('rate', Math.min(window, RATE_SPAN_MS))
      .sum(...platform, 'instance')
      .max(...platform)
      .over('sum_over_time', window);
  const failures = inWindow(metrics.postStartFailures);
  const starts = inWindow(metrics.workspaceStarts);

  // One developer who retries a broken hook on a quiet night makes a high share too.
  const failed = from.select(metrics.postStartProblemInfo, { reason: not(hung) });
  const identity = [...platform, 'workspace_namespace', 'workspace_id'] as const;
  const newlyFailed = failed
    .over('present_over_time', window)
    .max(...identity)
    .unless(failed.offset(window).on(...identity));
  const widespread = newlyFailed.aggregate('count', platform).is('>=', minWorkspaces);

  return held(context, {
    fault: failures.is('/', starts).is('>', threshold).and(widespread),
    unknown: [clusterInDoubt(from)],
    known: [from.select(metrics.postStartProblems).on(...platform)],
    summary: (name) =>
      `postStart hooks are failing for many ${name('platform')} workspaces in ${name('workspace_cluster')}`,
    description: () =>
      `More than ${Number((threshold * 100).toFixed(4))}% of recent starts ended in a failed hook, in ${minWorkspaces} or more workspaces. Look for what they share: an image, a registry, a timeout.`,
  });
}

export const workspaceAlerts = {
  WorkspaceOrphaned: (context) =>
    perFinding(context, {
      total: metrics.orphanedWorkspaces,
      info: metrics.orphanedWorkspaceInfo,
      least: context.threshold,
      summary: (name) => `Workspace ${workspace(name)} is orphaned (${name('reason')})`,
      description: (name) =>
        `It holds resources, although ${name('platform')} has no record of it or says that it is stopped. "driftwatch fix orphans" prints a plan to clean up.`,
    }),

  WorkspaceBackupFailed: (context) =>
    perFinding(context, {
      total: metrics.backupProblems,
      info: metrics.backupProblemInfo,
      reason: not(slow),
      summary: (name) => `Workspace ${workspace(name)} was not backed up (${name('reason')})`,
      description: () =>
        "Its owner's work since the last backup is on the node alone, if that still exists. Keep the node, and copy the content.",
    }),

  WorkspaceBackupSlow: (context) =>
    perFinding(context, {
      total: metrics.backupProblems,
      info: metrics.backupProblemInfo,
      reason: slow,
      summary: (name) => `The backup of workspace ${workspace(name)} does not finish`,
      description: () =>
        'Until it does, its work exists only on its node. Do not drain the node or remove the finalizer.',
    }),

  WorkspacePostStartFailing: postStartFailing,

  WorkspacePostStartHung: (context) =>
    perFinding(context, {
      total: metrics.postStartProblems,
      info: metrics.postStartProblemInfo,
      reason: hung,
      summary: (name) => `The postStart hook of workspace ${workspace(name)} hangs`,
      description: () => 'The workspace cannot start, and its pod cannot be deleted, until the hook returns.',
    }),

  WorkspaceStuckTerminating: (context) =>
    perFinding(context, {
      total: metrics.stuckTerminatingPods,
      info: metrics.stuckTerminatingPodInfo,
      summary: (name) => `Workspace ${workspace(name)} is stuck in Terminating (${name('reason')})`,
      description: (name) =>
        `The pod ${name('workspace_pod')} is long past its grace period, and may hold a volume that the next start needs.`,
    }),

  WorkspaceCleanupBlocked: (context) =>
    perFinding(context, {
      total: metrics.blockedCleanups,
      info: metrics.blockedCleanupInfo,
      summary: (name) => `The cleanup of workspace ${workspace(name)} is blocked (${name('reason')})`,
      description: (name) =>
        `The workspace cannot be deleted until its files are. The cleanup must run on ${name('expected_node', 'a node that can attach the volume')}.`,
    }),
} satisfies Alerts;
