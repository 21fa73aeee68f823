/** Formats and adds up a finding's details. */
import type { Details, Finding } from './finding.ts';
import { counted, nameSome } from './wording.ts';

export type Size = Pick<Details, 'gpus' | 'cpuCores' | 'memoryBytes' | 'storageBytes'>;

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

export function formatBytes(bytes: number): string {
  const power = Math.max(
    0,
    UNITS.findLastIndex((_, index) => bytes >= 1024 ** index),
  );
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power]}`;
}

/** `8 cores, 32 GiB of memory and 10 GiB of storage`, less what is 0 or unknown. */
export function describeSize({ gpus, cpuCores, memoryBytes, storageBytes }: Size): string {
  const parts = [];
  if (gpus) parts.push(counted(gpus, 'GPU'));
  if (cpuCores) parts.push(counted(cpuCores, 'core'));
  if (memoryBytes) parts.push(`${formatBytes(memoryBytes)} of memory`);
  if (storageBytes) parts.push(`${formatBytes(storageBytes)} of storage`);
  return nameSome(parts, Infinity);
}

/** `Name: my-project. Owner: ann. Holds 8 cores.`, or as much of that as is known. */
export function describeDetails(details: Details): string {
  const { name, owner } = details;
  const size = describeSize(details);
  return [name && `Name: ${name}.`, owner && `Owner: ${owner}.`, size && `Holds ${size}.`].filter(Boolean).join(' ');
}

export function totalSize(sizes: readonly Size[]): Required<Size> {
  let [gpus, cpuCores, memoryBytes, storageBytes] = [0, 0, 0, 0];
  for (const size of sizes) {
    gpus += size.gpus ?? 0;
    cpuCores += size.cpuCores ?? 0;
    memoryBytes += size.memoryBytes ?? 0;
    storageBytes += size.storageBytes ?? 0;
  }
  // Kubernetes counts in thousandths of a core, whose sum is not exact in binary.
  return { gpus, cpuCores: Math.round(cpuCores * 1000) / 1000, memoryBytes, storageBytes };
}

export const ORDERS = ['severity', 'size', 'memory', 'storage'] as const;
export type Order = (typeof ORDERS)[number];

/** A later key decides only between equals, and severity after them all. */
const KEYS: Record<Order, readonly (keyof Size)[]> = {
  severity: [],
  size: ['gpus', 'cpuCores', 'memoryBytes', 'storageBytes'],
  memory: ['memoryBytes'],
  storage: ['storageBytes'],
};

export function sorted<T extends Pick<Finding, 'details'>>(findings: readonly T[], order: Order): readonly T[] {
  if (order === 'severity') return findings;
  return findings.toSorted((a, b) => {
    const differences = KEYS[order].map((key) => (b.details?.[key] ?? 0) - (a.details?.[key] ?? 0));
    return differences.find((difference) => difference !== 0) ?? 0;
  });
}
