/** What follows from one sentinel's report on a shard's servers. */
import type { CachedInfo, ServerEntry, Master, Replica, ShardSnapshot } from './snapshot.ts';

// The limits in Sentinel's sentinelSelectSlave().
const MAX_PING_AGE_MS = 5000;
const MAX_INFO_AGE_MS = 30_000;
const MAX_INFO_AGE_IN_OUTAGE_MS = 5000;
export const MAX_LINK_DOWN_FACTOR = 10;

/** Sentinel sends PING every second. */
const MAX_REPLY_AGE_MS = 2500;
/** It reads its clock anew for each age that it gives. */
const CLOCK_JITTER_MS = 100;
/** How long a sentinel needs to connect to a server and have its INFO. */
const MEETING_MS = 1000;
/** A live server sends INFO every 10 s. */
const MAX_UNANNOUNCED_INFO_AGE_MS = 10_000 + MAX_PING_AGE_MS;

/** By Sentinel's own rule, and not by its flag: TILT freezes that, and a live master gets it for being a replica. */
export function isDown({ silence, downAfter }: ServerEntry): boolean {
  return silence > downAfter;
}

/** Whether it is down only by Sentinel's rule: it runs, and answers PING with errors. For a dead one both ages grow. */
export function answersWithErrors(server: ServerEntry): boolean {
  return isDown(server) && server.replyAge < MAX_REPLY_AGE_MS && server.okPingAge > server.replyAge + CLOCK_JITTER_MS;
}

/** Whether the sentinel can reach the server, so that what it says of it is current. */
export function isAlive(server: ServerEntry): boolean {
  return !isDown(server) && !server.disconnected && server.runId !== '';
}

/** A listed replica that has never answered is not given all of `down-after` to do so. */
export function isReplicaDown(replica: Replica): boolean {
  return isDown(replica) || (replica.runId === '' && replica.silence > MEETING_MS);
}

/** Whether the sentinel has only just learned of the replica, as of all of them after a switch. */
export function isNewlyListed(replica: Replica): boolean {
  return replica.runId === '' && replica.roleAge < MEETING_MS && !isReplicaDown(replica);
}

/** By then a replica that `isUnmet` has answered, or counts as down. */
export const MET_WITHIN_MS = MEETING_MS + CLOCK_JITTER_MS;

/** Whether it is too early to tell a live server from a dead one, as just after a switch. */
export function isUnmet({ runId, silence }: ServerEntry): boolean {
  return runId === '' && silence <= MEETING_MS;
}

export function isPromoted({ chosen, reportsMaster }: Replica): boolean {
  return chosen && reportsMaster;
}

/** The master that goes with the epoch. A failover's leader shows the new epoch beside the old master's address. */
export function masterOfEpoch({ master, replicas }: ShardSnapshot): ServerEntry {
  const promoted = replicas.find(isPromoted);
  return master.failoverInProgress && promoted ? promoted : master;
}

function isPromotable(replica: Replica, master: Master): boolean {
  // Sentinel asks for INFO every second once the master is down, before it chooses.
  const maxInfoAge = master.sdownAge > MEETING_MS ? MAX_INFO_AGE_IN_OUTAGE_MS : MAX_INFO_AGE_MS;
  return (
    isAlive(replica) &&
    !replica.sdown &&
    replica.priority !== 0 &&
    replica.okPingAge <= MAX_PING_AGE_MS &&
    replica.infoAge <= maxInfoAge &&
    replica.linkDownAge <= MAX_LINK_DOWN_FACTOR * master.downAfter + master.sdownAge
  );
}

/** Unannounced replicas show only in the sentinel's cache of INFO. */
export function liveUnannounced(shard: ShardSnapshot): CachedInfo[] {
  if (shard.unannounced === 0) return [];
  const listed = new Set([shard.master, ...shard.replicas].map(({ runId }) => runId));
  return [...shard.infos]
    .filter(([runId]) => !listed.has(runId))
    .map(([, info]) => info)
    .filter(({ announced, receivedAt }) => !announced && shard.infosReadAt - receivedAt <= MAX_UNANNOUNCED_INFO_AGE_MS);
}

/** Each server once, though it be listed under two addresses, and never the master under another. */
export function promotableReplicas(
  { master, replicas }: ShardSnapshot,
  barred?: ReadonlyMap<string, unknown>,
): Replica[] {
  const promotable = replicas.filter(
    (replica) => replica.runId !== master.runId && !barred?.has(replica.runId) && isPromotable(replica, master),
  );
  return promotable.filter((replica) => replica === promotable.findLast(({ runId }) => runId === replica.runId));
}

export const countUnannouncedPromotable = (shard: ShardSnapshot): number =>
  liveUnannounced(shard).filter(({ priority }) => priority !== 0).length;

/** `barred` has the run ids of servers that another shard claims too. */
export function countPromotable(shard: ShardSnapshot, barred?: ReadonlyMap<string, unknown>): number {
  return promotableReplicas(shard, barred).length + countUnannouncedPromotable(shard);
}

/** Sentinel promotes a replica that restarted empty and has never synced as readily as any other. */
export function countUnsynced(shard: ShardSnapshot): number {
  return promotableReplicas(shard).filter(({ neverSynced }) => neverSynced).length;
}

/** Whether the server refuses writes; undefined while no INFO tells. */
export function isReadOnly({ runId, reportsMaster }: ServerEntry, { infos }: ShardSnapshot): boolean | undefined {
  if (runId === '') return undefined;
  return reportsMaster ? false : infos.get(runId)?.readOnly;
}
