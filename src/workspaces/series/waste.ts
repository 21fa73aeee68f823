/** What orphans, overdue workspaces and unused storage hold, by namespace and team. The totals count every finding. */
import { type Size, totalSize } from '../../core/details.ts';
import type { Finding } from '../../core/finding.ts';
import { groupBy } from '../../core/grouping.ts';
import { type Labelling, routingOf } from '../../core/labels.ts';
import type { Labels } from '../../metrics/declare.ts';
import type { Series } from '../../metrics/series.ts';
import { orphanedStorage } from '../checks/orphaned-storage.ts';
import { orphanedWorkspace } from '../checks/orphaned-workspace.ts';
import { overdueWorkspace } from '../checks/overdue-workspace.ts';
import { wasted } from '../metrics.ts';

export const WASTE_CHECKS = [orphanedWorkspace, overdueWorkspace, orphanedStorage];
const CHECKS = WASTE_CHECKS.map(({ name }) => name);
const OTHERS = '(others)';

interface Share {
  readonly labels: Labels<'workspace_cluster' | 'platform' | 'workspace_namespace' | 'check', 'label_namespace'>;
  readonly size: Required<Size>;
}

/** A workspace that is stopped, or ought to be, is meant to keep its volume. */
function wasteOf({ check, reason, details = {} }: Finding): Size {
  return check === overdueWorkspace.name || reason === 'stopped' ? { ...details, storageBytes: 0 } : details;
}

const largerFirst = ({ size: a }: Share, { size: b }: Share): number =>
  b.gpus - a.gpus || b.cpuCores - a.cpuCores || b.storageBytes - a.storageBytes;

export function addWaste(
  gauges: Series,
  findings: readonly Finding[],
  { maxSeries, labelling }: { readonly maxSeries: number; readonly labelling: Labelling | undefined },
): void {
  const byNamespace = groupBy(findings, ({ check, subject, accepted }) =>
    accepted === undefined && CHECKS.includes(check)
      ? `${check} ${subject.workspace_namespace} ${subject.platform}`
      : undefined,
  );
  const shares = [...byNamespace.values()].map((own): Share => {
    const [{ check, subject }] = own;
    const { workspace_cluster = '', platform = '', workspace_namespace = '' } = subject;
    const labels = { workspace_cluster, platform, workspace_namespace, check, ...routingOf(own[0], labelling) };
    return { labels, size: totalSize(own.map(wasteOf)) };
  });
  for (const { labels, size } of shares.length > maxSeries ? folded(shares, maxSeries) : shares) {
    const amounts = { cpu: size.cpuCores, gpu: size.gpus, memory: size.memoryBytes, storage: size.storageBytes };
    for (const [resource, amount] of Object.entries(amounts))
      if (amount > 0) gauges.add(wasted, { ...labels, resource }, amount);
  }
}

/** Keeps the largest, and adds up the others for each team. The routing label `namespace` goes with the namespace. */
function folded(shares: Share[], most: number): Share[] {
  const others = shares
    .sort(largerFirst)
    .splice(most)
    .map(({ labels, size }) => {
      return {
        labels: { ...labels, ...(labels.label_namespace && { label_namespace: OTHERS }), workspace_namespace: OTHERS },
        size,
      };
    });
  const byTeam = [...groupBy(others, ({ labels }) => Object.values(labels).join('\0')).values()];
  return [...shares, ...byTeam.map((own) => ({ labels: own[0].labels, size: totalSize(own.map(({ size }) => size)) }))];
}
