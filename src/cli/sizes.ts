/** How `check` shows and sorts what workspaces hold. */
import { describeDetails, describeSize, type Size, totalSize } from '../core/details.ts';
import type { Details, Finding } from '../core/finding.ts';
import { counted, nameSome } from '../core/wording.ts';
import { orphanedWorkspace } from '../workspaces/checks/orphaned-workspace.ts';

export const ORDERS = ['severity', 'size', 'memory', 'storage'] as const;
export type Order = (typeof ORDERS)[number];

const MOST_OBJECTS = 10;

/** A later key decides only between equals, and severity after them all. */
const KEYS: Record<Order, readonly (keyof Size)[]> = {
  severity: [],
  size: ['gpus', 'cpuCores', 'memoryBytes', 'storageBytes'],
  memory: ['memoryBytes'],
  storage: ['storageBytes'],
};

export function sorted<T extends Pick<Finding, 'details'>>(findings: readonly T[], order: Order): T[] {
  return findings.toSorted((a, b) => {
    const differences = KEYS[order].map((key) => (b.details?.[key] ?? 0) - (a.details?.[key] ?? 0));
    return differences.find((difference) => difference !== 0) ?? 0;
  });
}

export function detailLines(details: Details = {}): string[] {
  const objects = nameSome(details.objects ?? [], MOST_OBJECTS);
  return [describeDetails(details), objects && `Objects: ${objects}.`].filter(Boolean);
}

export function orphansTotal(findings: readonly Finding[]): string[] {
  const orphans = findings.filter(({ check }) => check === orphanedWorkspace.name);
  const size = describeSize(totalSize(orphans.map(({ details = {} }) => details)));
  return size === '' ? [] : [`Held by ${counted(orphans.length, 'orphan')} in total: ${size}.`];
}
