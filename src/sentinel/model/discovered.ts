/** Turns the pods that the entries of `sentinelDiscovery` find into groups. */
import type { Address } from '../../core/address.ts';
import { compareText, groupBy } from '../../core/grouping.ts';
import type { UserLabels } from '../../core/labels.ts';
import type { Reading } from '../../core/reading.ts';
import type { SourceStatus } from '../../core/target.ts';
import { nameSome } from '../../core/wording.ts';
import { labelsFrom, type NamespaceValues } from '../../kubernetes/namespaces.ts';
import type { DiscoveryConfig } from '../discovery-schema.ts';

export interface SentinelPod {
  /** `NAMESPACE/POD`, the label `sentinel`. */
  readonly name: string;
  readonly uid: string;
  /** Undefined if it lacks the group label. */
  readonly group: string | undefined;
  readonly address: Address | undefined;
  readonly isReady: boolean;
  readonly isDeleted?: boolean;
  /** False for a bare pod, and for one that a deletion of its workload has left behind on purpose. */
  readonly isOwned?: boolean;
  /** The one that declares the sentinel's port. */
  readonly container?: string | undefined;
}

export interface Workload {
  readonly group: string;
  readonly wanted: number;
}

export interface EntryListing {
  readonly entry: DiscoveryConfig;
  readonly pods: Reading<readonly SentinelPod[]>;
  /** Undefined without the right to list them. */
  readonly workloads?: Reading<readonly Workload[]> | undefined;
  readonly namespaces?: NamespaceValues | undefined;
}

export interface DiscoveredGroup {
  readonly entry: DiscoveryConfig;
  /** As last listed. */
  readonly pods: readonly SentinelPod[];
  readonly listing: Reading<unknown>['state'];
  /** When it lost its last pod, on the monotonic clock. */
  readonly emptySince?: number;
  /** How many pods its workloads want. Undefined if it has never been seen with one. */
  readonly wanted?: number | undefined;
  /** From its namespace. */
  readonly labels?: UserLabels | undefined;
}

export interface Discovered {
  readonly groups: ReadonlyMap<string, DiscoveredGroup>;
  /** One for each set of pods that is not watched because other pods have its name. */
  readonly sources: readonly SourceStatus[];
  readonly notes: readonly string[];
  /** The groups that have just ended, because their workloads are gone or want no pod. */
  readonly ended: readonly string[];
}

export function looksIn({ namespaces }: DiscoveryConfig, group: string): boolean {
  return group.includes('/') && (namespaces?.some((namespace) => group.startsWith(`${namespace}/`)) ?? true);
}

export const forgottenAt = ({ emptySince = Infinity, wanted, entry }: DiscoveredGroup): number =>
  wanted ? Infinity : emptySince + entry.forgetAfter;

/** `isScaled`: its workload is still there, and removes its pods one by one. */
const hasEnded = ({ wanted, pods }: DiscoveredGroup, isScaled: boolean): boolean =>
  wanted === 0 && pods.every(({ isDeleted, isOwned }) => isDeleted || (isOwned && isScaled));

/** `known` are the groups so far, perhaps of an earlier configuration. `configured` are the names under `sentinel`. */
export function discover(
  listings: readonly EntryListing[],
  known: Discovered['groups'],
  configured: readonly string[],
  now: number,
): Discovered {
  const groups = new Map<string, DiscoveredGroup>();
  const sources: SourceStatus[] = [];
  const notes = listings.flatMap(notesOn);
  const knownTo = (entry: DiscoveryConfig): [string, DiscoveredGroup][] =>
    [...known].filter(([name, group]) => !groups.has(name) && looksIn(entry, name) && findAlike(entry, group.entry));

  for (const [index, { entry, pods }] of listings.entries()) {
    if (pods.state !== 'ready') {
      for (const [name, group] of knownTo(entry)) groups.set(name, { ...group, entry, listing: pods.state });
      continue;
    }
    const sorted = pods.value.toSorted((a, b) => compareText(a.name, b.name));
    for (const [name, members] of groupBy(sorted, ({ group }) => group)) {
      const owner = groups.get(name);
      // The last pods of a group that has ended must not bring it back.
      if (!known.has(name) && members.every(({ isDeleted }) => isDeleted)) continue;
      if (!owner) groups.set(name, { entry, pods: members, listing: 'ready' });
      else if (!sharePod(owner.pods, members)) sources.push(nameTaken(name, index, members));
    }
  }

  // Last, so that the name of an empty group is free for pods that another entry finds.
  const ended: string[] = [];
  for (const listing of listings) {
    const { entry, pods, workloads, namespaces } = listing;
    if (pods.state !== 'ready') continue;
    const byGroup = groupBy(workloads?.value ?? [], ({ group }) => group);
    const expected = [...knownTo(entry).map(([name]) => name), ...byGroup.keys()].filter((name) => !groups.has(name));
    for (const name of expected)
      groups.set(name, { entry, pods: [], listing: 'ready', emptySince: known.get(name)?.emptySince ?? now });
    for (const [name, found] of groups) {
      if (found.entry !== entry) continue;
      const before = known.get(name);
      const labels = namespaces
        ? labelsFrom(namespaces.get(name.split('/')[0] ?? ''), entry.namespaceLabels)
        : before?.labels;
      const group = { ...found, labels, wanted: wantedBy(byGroup.get(name), before, listing) };
      groups.set(name, group);
      const isOver = hasEnded(group, byGroup.has(name));
      if (isOver || now >= forgottenAt(group)) groups.delete(name);
      if (isOver && before) ended.push(name);
    }
  }

  for (const name of configured) {
    if (groups.delete(name)) notes.push(`sentinelDiscovery: ${name} is watched as the sentinel section gives it`);
  }
  return { groups, sources, notes, ended };
}

function wantedBy(
  own: readonly Workload[] | undefined,
  before: DiscoveredGroup | undefined,
  { workloads }: EntryListing,
): number | undefined {
  if (!workloads) return undefined;
  if (workloads.state !== 'ready') return before?.wanted;
  if (own) return own.reduce((sum, { wanted }) => sum + wanted, 0);
  return before?.wanted === undefined ? undefined : 0;
}

function findAlike(a: DiscoveryConfig, b: DiscoveryConfig): boolean {
  return a.cluster === b.cluster && a.selector === b.selector && a.groupLabel === b.groupLabel;
}

function sharePod(some: readonly SentinelPod[], others: readonly SentinelPod[]): boolean {
  return some.some(({ uid }) => others.some((other) => other.uid === uid));
}

function nameTaken(group: string, index: number, pods: readonly SentinelPod[]): SourceStatus {
  const names = nameSome(pods.map(({ name }) => name));
  return {
    source: 'sentinel',
    target: `${group} of sentinelDiscovery[${index}]`,
    error: `not watched: ${names}. An earlier entry finds other pods under this name; set another groupLabel`,
  };
}

function notesOn({ entry, pods: { value: pods } }: EntryListing, index: number): string[] {
  const key = `sentinelDiscovery[${index}]`;
  if (pods?.length === 0) {
    const hint = entry.port === undefined ? '; if its pods declare no port, set port' : '';
    return [`${key} finds no sentinel with ${entry.selector}${hint}`];
  }
  const nameless = (pods ?? []).filter(({ group }) => group === undefined).map(({ name }) => name);
  if (nameless.length === 0) return [];
  const verb = nameless.length === 1 ? 'has' : 'have';
  return [`${key}: ${nameSome(nameless.sort())} ${verb} no label ${entry.groupLabel}, and so no group; set groupLabel`];
}
