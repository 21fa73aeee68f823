/** The series of single workspaces: those that a finding names, and with `perWorkspaceSeries` all that have a pod. */
import { describeDetails } from '../../core/details.ts';
import type { Details, Finding } from '../../core/finding.ts';
import { requireMemory } from '../../core/memory.ts';
import { READ_LESS } from '../../kubernetes/cluster.ts';
import type { Labels } from '../../metrics/declare.ts';
import type { Series } from '../../metrics/series.ts';
import * as metrics from '../metrics.ts';
import { detailsIn } from '../model/details.ts';
import { runsIn } from '../model/runs.ts';
import type { ClusterSnapshot } from '../model/snapshot.ts';
import { workspaceSubject } from '../model/workspace-object.ts';

type WorkspaceLabels = Labels<(typeof metrics.workspaceCpu.labels)[number]>;

const namesOf = ({ name, owner }: Details): { workspace_name?: string; owner?: string } => ({
  ...(name && { workspace_name: name }),
  ...(owner && { owner }),
});

const keyOf = ({ platform, workspace_namespace, workspace_id }: WorkspaceLabels): string =>
  JSON.stringify([platform, workspace_namespace, workspace_id]);

/** `listed` are the findings that have series, so that `maxSeries` bounds these too. */
export function addWorkspaceSeries(
  gauges: Series,
  listed: readonly Finding[],
  cluster: ClusterSnapshot,
  forAll: boolean,
): void {
  const described = new Set<string>();
  for (const { subject, details = {} } of listed) {
    const { platform = '', workspace_namespace = '', workspace_id } = subject;
    const labels = { workspace_cluster: cluster.name, platform, workspace_namespace, workspace_id: workspace_id ?? '' };
    if (!workspace_id || described.has(keyOf(labels))) continue;
    described.add(keyOf(labels));
    gauges.add(metrics.workspaceDetails, { ...labels, ...namesOf(details), summary: describeDetails(details) }, 1);
    addSize(gauges, labels, details);
  }
  for (const snapshot of forAll ? cluster.platforms.filter(({ records }) => records) : []) {
    const detailsOf = detailsIn(snapshot, cluster);
    for (const { record, pod, since } of runsIn(snapshot, () => true)) {
      requireMemory('turn perWorkspaceSeries off, or ' + READ_LESS);
      const labels = { workspace_cluster: cluster.name, platform: snapshot.platform.name, ...workspaceSubject(pod) };
      const details = detailsOf(pod);
      gauges.add(metrics.workspaceInfo, { ...labels, phase: record?.phase ?? 'unknown', ...namesOf(details) }, 1);
      gauges.add(metrics.workspaceStartTime, labels, since && since / 1000);
      gauges.add(metrics.workspaceLastActivity, labels, record?.lastActivity && record.lastActivity / 1000);
      if (!described.has(keyOf(labels))) addSize(gauges, labels, details);
    }
  }
}

function addSize(gauges: Series, labels: WorkspaceLabels, details: Details): void {
  gauges.add(metrics.workspaceGpus, labels, details.gpus);
  gauges.add(metrics.workspaceCpu, labels, details.cpuCores);
  gauges.add(metrics.workspaceMemory, labels, details.memoryBytes);
  gauges.add(metrics.workspaceStorage, labels, details.storageBytes);
}
