/** The one rule for what an orphan is, which the check and the fix share. */
import { compareText, earliest } from '../../core/grouping.ts';
import { requireMemory } from '../../core/memory.ts';
import { READ_LESS } from '../../kubernetes/cluster.ts';
import { CLAIMS, JOBS, PODS } from '../../kubernetes/kinds.ts';
import type { Platform, StopEffect } from '../platforms/platform.ts';
import { lookAlikesIn } from './look-alikes.ts';
import { isPod } from './pod.ts';
import type { Records, WorkspaceRecord } from './record.ts';
import { type CheckContext, type ClusterSnapshot, workspacesIn, type PlatformSnapshot } from './snapshot.ts';
import type { Workspace } from './workspace-index.ts';
import { changedAt, WORKLOAD_KINDS, type WorkspaceObject, type WorkspaceRef } from './workspace-object.ts';

export interface Orphan extends WorkspaceRef {
  readonly reason: 'untracked' | 'stopped';
  readonly since: number | undefined;
  /**
   * Controllers before pods. For `untracked`, all that carry the id but a setup or cleanup; for `stopped`, those that
   * are running.
   */
  readonly objects: readonly WorkspaceObject[];
  /** Whether one of `objects` runs, or asks for replicas. */
  readonly runs: boolean;
  /** Those of `objects` that may be meant to keep running. They are never fixed. */
  readonly mayStay?: readonly WorkspaceObject[];
  /** Why it may be in use although it has no record. It is then fixed only when it is named. */
  readonly caveat?: string | undefined;
}

export interface Orphans {
  readonly orphans: readonly Orphan[];
  /** The ids that would be untracked, were the list of records not one that can miss some. */
  readonly unconfirmed: readonly string[];
  /** Those whose grace period has not ended. */
  readonly waiting: readonly { readonly orphan: Orphan; readonly due: number }[];
}

const KIND_ORDER = [...WORKLOAD_KINDS, JOBS.kind, PODS.kind, CLAIMS.kind];

function rank({ kind }: WorkspaceObject): number {
  return KIND_ORDER.indexOf(kind) + 1 || KIND_ORDER.length + 1;
}

export function inOrder(a: WorkspaceObject, b: WorkspaceObject): number {
  return (
    rank(a) - rank(b) ||
    compareText(a.kind, b.kind) ||
    compareText(a.namespace, b.namespace) ||
    compareText(a.name, b.name)
  );
}

/** A workspace that is an orphan once its grace period has passed, unless it has not been looked up yet. */
export interface Suspect {
  readonly orphan: Orphan;
  readonly graceFrom: number;
  readonly isUnconfirmed: boolean;
}

/** While the records are unknown there are none. An orphan is the same object until what it rests on changes. */
export function findOrphans(snapshot: PlatformSnapshot, context: CheckContext): Orphans {
  const { platform, records } = snapshot;
  const orphans: Orphan[] = [];
  const unconfirmed: string[] = [];
  const waiting: Orphans['waiting'][number][] = [];
  if (!records) return { orphans, unconfirmed, waiting };
  const wasListed = recordWasListed(snapshot, records, context.cluster);
  const isShared = sharedClaims(snapshot, records);
  const counts = (object: WorkspaceObject): boolean => wasListed(object) && !isShared(object);
  const workspaces = [...workspacesIn(snapshot).values()];
  const inputs = [otherInputs(snapshot, context.cluster)];
  const caveatOf = caveats(platform, records, workspaces);
  const suspects = snapshot.memo.suspects.map(workspaces, inputs, (each) =>
    suspectOf(each, counts, caveatOf, snapshot),
  );
  for (const suspect of suspects) {
    if (!suspect) continue;
    const due = suspect.graceFrom + context.grace.orphan;
    if (due > context.now) waiting.push({ orphan: suspect.orphan, due });
    else if (suspect.isUnconfirmed) unconfirmed.push(suspect.orphan.id);
    else orphans.push(suspect.orphan);
  }
  return { orphans, unconfirmed, waiting };
}

/** What `suspectOf` reads besides a workspace's own objects and record. */
function otherInputs(snapshot: PlatformSnapshot, { origin }: ClusterSnapshot): object | undefined {
  const { resource, membership, features } = snapshot.platform;
  // A hub's claims depend on the pods of others too.
  if (membership) return snapshot;
  const isWatched = resource && origin === 'live' && snapshot.records?.asOf === Infinity;
  return isWatched && !features.includes('look-alike-ids') ? undefined : snapshot.records;
}

function suspectOf(
  { objects: all, record }: Workspace,
  counts: (object: WorkspaceObject) => boolean,
  caveatOf: (workspace: WorkspaceRef) => Orphan['caveat'],
  { records, platform }: PlatformSnapshot,
): Suspect | null {
  // Only on a hub can an object depend on another record than its workspace's.
  if (!records || (record && !record.idle && !platform.membership)) return null;
  requireMemory(READ_LESS);
  const objects = all.filter((object) => isAgainstRecord(object, records) && counts(object)).toSorted(inOrder);
  const [first] = objects;
  if (!first) return null;
  const { id, home, key } = first;
  // On a hub, a claim that has not been looked up yet must not hide a pod that is known to be an orphan.
  const confirmed = records.confirmedGone
    ? objects.filter(({ recordKey }) => records.confirmedGone?.has(recordKey))
    : objects;
  const isUnconfirmed = !record && confirmed.length === 0;
  const state = record
    ? stopped(record, objects, records, (object) => platform.stopEffect?.(object, all, record) ?? 'ends')
    : untracked(isUnconfirmed ? objects : confirmed, records, caveatOf(first));
  if (!state) return null;
  const { graceFrom, ...orphan } = state;
  return { orphan: { id, home, key, ...orphan }, graceFrom, isUnconfirmed };
}

/** Whether it has no record, or runs though its record says that nothing should. */
function isAgainstRecord({ recordKey, running, role }: WorkspaceObject, { byKey }: Records): boolean {
  const record = byKey.get(recordKey);
  return record ? record.idle && running : role !== 'setup' && role !== 'cleanup';
}

type State = (Omit<Orphan, keyof WorkspaceRef> & { readonly graceFrom: number }) | undefined;

function untracked(objects: readonly WorkspaceObject[], { asOf }: Records, caveat: Orphan['caveat']): State {
  const since = earliest(objects.filter(({ deletion }) => deletion === undefined).map(({ created }) => created));
  // A list that is older than the objects could not have held their record.
  if (since === undefined || since > asOf) return undefined;
  return {
    reason: 'untracked',
    since,
    graceFrom: since,
    objects,
    runs: objects.some(({ running }) => running),
    caveat,
  };
}

function stopped(
  { since }: WorkspaceRecord,
  suspects: readonly WorkspaceObject[],
  { asOf }: Records,
  stopEffect: (object: WorkspaceObject) => StopEffect,
): State {
  const running = suspects.filter((object) => object.running && stopEffect(object) !== 'stays');
  // If its pods, or all of it, came after the list was read, it may have been started since. The next list will tell.
  const pods = running.filter(isPod);
  const began = earliest((pods.length > 0 ? pods : running).map(changedAt));
  if (running.length === 0 || (began !== undefined && began > asOf)) return undefined;
  const graceFrom = since ?? earliest(running.map(({ created }) => created));
  const mayStay = running.filter((object) => stopEffect(object) === 'unknown');
  if (graceFrom === undefined) return undefined;
  return { reason: 'stopped', since, graceFrom, objects: running, runs: true, mayStay };
}

function caveats(
  { name, features }: Platform,
  records: Records,
  workspaces: readonly Workspace[],
): (workspace: WorkspaceRef) => Orphan['caveat'] {
  const lookAlikeOf = lookAlikesIn(records, () =>
    workspaces.flatMap(({ record, objects }) => (record ? [] : objects.slice(0, 1))),
  );
  return (workspace) => {
    if (records.confirmedGone?.get(workspace.key) === 'foreign') {
      return `it may belong to another installation, because ${name} answers 404 for it and not 410 (deleted)`;
    }
    if (!features.includes('look-alike-ids')) return undefined;
    const other = lookAlikeOf(workspace);
    if (other?.id === '')
      return `the record "${other.workspaceName}" has no id, as after a restore, and may be its own`;
    return other && `its id looks like that of the record "${other.id}", so the label may spell ids differently`;
  };
}

/** A hub's claim bears the name of the user who made it. Others may use it too, or the user may have been renamed. */
function sharedClaims({ pods = [] }: PlatformSnapshot, { byKey }: Records): (object: WorkspaceObject) => boolean {
  let inUse: ReadonlySet<string> | undefined;
  return ({ name, key, recordKey }) => {
    if (recordKey === key) return false;
    inUse ??= new Set(pods.filter((pod) => byKey.has(pod.key)).flatMap(({ claims }) => claims));
    return inUse.has(name);
  };
}

/** Whether the namespace in which an object's record would lie was read. */
function recordWasListed(
  { platform }: PlatformSnapshot,
  records: Records,
  { namespaces, origin }: ClusterSnapshot,
): (object: WorkspaceObject) => boolean {
  let homes: ReadonlySet<string> | undefined;
  return ({ namespace, home }) => {
    if (home === namespace || !platform.namespacedIds) return true;
    if (namespaces) return namespaces.includes(home);
    if (origin === 'live') return true;
    // A dump does not say which namespaces were asked for. One with no record outside this one may be of it alone.
    homes ??= new Set([...records.byKey.values()].map((record) => record.home));
    return homes.size > (homes.has(namespace) ? 1 : 0);
  };
}
