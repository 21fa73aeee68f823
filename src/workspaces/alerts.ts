/** The alerts of workspaces that need more than to fire for each finding. */
import { type AlertContext, held, type Refinement } from '../bundle/alerts/alert.ts';
import { not, type Vector } from '../bundle/promql.ts';
import type { Metric } from '../metrics/declare.ts';
import { findings, findingSince, unchecked } from '../metrics/exporter.ts';
import { postStart } from './checks/post-start.ts';
import * as metrics from './metrics.ts';

type Platform = 'workspace_cluster' | 'platform';

const RATE_SPAN_MS = 5 * 60_000;

export const workspaceRefinements: Readonly<Record<string, Refinement>> = {
  WorkspaceOrphaned: enoughOrphans,
  WorkspacePostStartFailing: postStartFailing,
};

/** The total is exact past `maxSeries`, and the findings are held while it is unknown. */
function enoughOrphans({ from, threshold }: AlertContext, orphans: Vector<string>): Vector<string> {
  if (threshold <= 1) return orphans;
  const { labels } = metrics.orphanedWorkspaces;
  const counts = from
    .select(metrics.orphanedWorkspaces)
    .max(...labels)
    .or(orphans.aggregate('count', labels));
  return orphans.and(counts.is('>=', threshold).on(...labels));
}

function postStartFailing(context: AlertContext): Vector<string> {
  const { from, window, threshold, minWorkspaces } = context;
  const platform = ['workspace_cluster', 'platform'] as const;
  // The instances are merged at each step, not once per window, so that a rollout within it changes no count.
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
  const failed = from.select(findingSince, { check: postStart.name, reason: not('hung') });
  const identity = [...platform, 'workspace_namespace', 'workspace_id'] as const;
  const newlyFailed = failed
    .over('present_over_time', window)
    .max(...identity)
    .unless(failed.offset(window).on(...identity));
  const widespread = newlyFailed.aggregate('count', platform).is('>=', minWorkspaces);

  const fault = failures.dividedBy(starts).is('>', threshold).and(widespread);
  const candidates = failed.over('present_over_time', window).max(...platform);
  const ofCluster = (series: Vector<string>): Vector<string> => series.relabel('workspace_cluster', 'target');
  const kind = { check: postStart.name, reason: 'failed' };
  return held<string>(context, fault, {
    unknown: [ofCluster(from.select(unchecked, kind)).on('workspace_cluster')],
    known: [ofCluster(from.select(findings, kind)).on('workspace_cluster')],
    labelledBy: { kind: 'workspaces', keys: platform },
    candidates,
  });
}
