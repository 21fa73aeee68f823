/** What the rest of a cluster says against the records that make its orphans. The check and the fix share it. */
import { groupBy } from '../../core/grouping.ts';
import type { Orphan } from './orphans.ts';
import type { Records } from './record.ts';
import { type ClusterSnapshot, type PlatformSnapshot, workspacesIn } from './snapshot.ts';
import { objectKey, type WorkspaceObject } from './workspace-object.ts';

/** One or two can be real orphans on a platform that nobody is using. */
const LEAST_ORPHANS = 3;
/** A hub gives up a start after five minutes, so a server's pod is made within them. Clocks may differ a little. */
const POD_MADE = { before: 10_000, after: 300_000 };

/** The workspaces that run or ask for replicas, by whether the records agree. */
export interface Tally {
  readonly orphaned: number;
  readonly vouching: number;
}

export interface Doubts {
  readonly tally: Tally;
  /** The other platform that has a record of an orphan. */
  readonly rivalOf: (orphan: Orphan) => string | undefined;
  /** Why an orphan may be in use all the same. */
  readonly caveatOf: (orphan: Orphan) => string | undefined;
}

/** When most of what runs has no record, the records are wrong and not the cluster. */
export function mayBeWrong({ orphaned, vouching }: Tally): boolean {
  return orphaned >= LEAST_ORPHANS && orphaned > vouching;
}

export function wrongRecords(platform: string): string {
  return `the records of ${platform} may be wrong, since most of what runs here is against them`;
}

export const CHECK_THE_RECORDS = 'check that they are those of this installation, complete and current';

/** `orphans` are all of the platform's, accepted or not: a filter must not hide the evidence. */
export function doubtsAbout(orphans: readonly Orphan[], snapshot: PlatformSnapshot, cluster: ClusterSnapshot): Doubts {
  const { records } = snapshot;
  if (!records || orphans.length === 0) {
    return { tally: { orphaned: 0, vouching: 0 }, rivalOf: () => undefined, caveatOf: ({ caveat }) => caveat };
  }
  const rivalOf = rivals(snapshot, cluster);
  const isHub = snapshot.platform.membership !== undefined;
  const own = isHub ? ownRelease(snapshot, records) : undefined;
  const renamed = isHub ? renamedOwner(snapshot, records) : () => undefined;
  const isOfAnother = ({ objects }: Orphan): boolean =>
    own !== undefined && objects.some(({ release }) => release !== own);
  const orphaned = orphans.filter((orphan) => orphan.runs && !rivalOf(orphan) && !isOfAnother(orphan)).length;
  let vouching = 0;
  for (const { record, objects } of workspacesIn(snapshot).values()) {
    if (record && !record.idle && objects.some(({ running }) => running)) vouching++;
  }
  function caveatOf(orphan: Orphan): string | undefined {
    const isUnplaced = own === undefined && orphan.objects.some(({ release }) => release !== undefined);
    if (!isUnplaced && !isOfAnother(orphan)) return orphan.caveat ?? renamed(orphan);
    return `it may belong to another hub in this namespace, by its label release, and ${snapshot.platform.name} has no selector`;
  }
  return { tally: { orphaned, vouching }, rivalOf, caveatOf };
}

/** Two installations in one cluster use the same label, so each takes the other's workspaces for orphans. */
function rivals(snapshot: PlatformSnapshot, { platforms }: ClusterSnapshot): Doubts['rivalOf'] {
  const tracked = new Map<string, { readonly name: string; readonly idle: boolean }>();
  for (const { platform, records, objects } of platforms.filter((other) => other.platform !== snapshot.platform)) {
    for (const object of objects.flat()) {
      const record = records?.byKey.get(object.recordKey);
      if (record && tracked.get(objectKey(object))?.idle !== false) {
        tracked.set(objectKey(object), { name: platform.name, idle: record.idle });
      }
    }
  }
  if (tracked.size === 0) return () => undefined;
  return ({ reason, objects }) =>
    objects
      .map((object) => tracked.get(objectKey(object)))
      .find((other) => other && (reason === 'untracked' || !other.idle))?.name;
}

/** The Helm release that runs the hub's servers, if the objects show which that is. */
function ownRelease({ objects }: PlatformSnapshot, { byKey }: Records): string | undefined {
  const releases = [...groupBy(objects.flat(), ({ release = '' }) => release)];
  const [only] = releases;
  if (only && releases.length === 1) {
    return only[0] !== '' && only[1].some(({ recordKey }) => byKey.has(recordKey)) ? only[0] : undefined;
  }
  // Hubs can share users, so another's pod may match a record too. But every running server has a pod of this hub's.
  const isServer = ({ running, key }: WorkspaceObject): boolean => running && byKey.get(key)?.idle === false;
  const [first, second] = releases
    .map(([release, all]) => ({ release, servers: all.filter(isServer).length }))
    .sort((a, b) => b.servers - a.servers);
  return first && second && first.servers > second.servers && first.release !== '' ? first.release : undefined;
}

/** Once a hub has restarted, only the time of its start ties a renamed user's server to its pod. */
function renamedOwner(snapshot: PlatformSnapshot, { byKey }: Records): Doubts['caveatOf'] {
  const workspaces = workspacesIn(snapshot);
  const hasPod = (key = ''): boolean => workspaces.get(key)?.objects.some(({ running }) => running) ?? false;
  const podless = [...byKey.values()].filter(
    ({ phase, key, alias }) => phase === 'running' && !hasPod(key) && !hasPod(alias),
  );
  return ({ reason, objects }) => {
    const pod = reason === 'untracked' ? objects.find(({ running }) => running) : undefined;
    if (pod?.created === undefined) return undefined;
    const { created, workspaceName } = pod;
    const server = podless.find(
      ({ since = Infinity, workspaceName: name }) =>
        name === workspaceName && created >= since - POD_MADE.before && created <= since + POD_MADE.after,
    );
    return server && 'its user may have been renamed, because a server that started with it runs and has no pod';
  };
}
