import type { Series } from '../../metrics/series.ts';
import type { Server, Shard } from './consensus.ts';
import { count, median } from './majority.ts';
import type { Failover, FailoverLog } from './failover-log.ts';
import type { ServerView } from './group-view.ts';
import type { GroupLabels, ServerLabels, ViewedServer } from './labels.ts';
import * as metrics from '../metrics.ts';
import { countPromotable, countUnsynced, isAlive, isReadOnly } from './replica-state.ts';
import type { ServerEntry, Listing, Snapshot } from './snapshot.ts';

/** Where one evaluation puts its gauges. */
export interface Output {
  readonly series: Series;
  readonly labels: GroupLabels;
}

const seconds = (milliseconds: number): number => milliseconds / 1000;

export function addSentinel(
  { series, labels }: Output,
  sentinel: string,
  snapshot: Snapshot | undefined,
  isUp = false,
): void {
  const own = { ...labels.group, sentinel };
  series.add(metrics.sentinelUp, own, isUp);
  if (!snapshot) return;
  const { process } = snapshot;
  series.add(metrics.sentinelInfo, { ...own, version: process.version }, 1);
  series.add(metrics.subscribed, own, snapshot.subscribed);
  series.add(metrics.uptime, own, process.uptimeSeconds);
  series.add(metrics.connectedClients, own, process.clients.connected);
  series.add(metrics.monitoredShards, own, snapshot.shards.size);
  series.add(metrics.tilt, own, process.tilt);
  series.add(metrics.runningScripts, own, process.runningScripts);
  series.add(metrics.queuedScripts, own, process.queuedScripts);
  series.add(metrics.simulatedFailures, own, process.simulatedFailures);
}

/** One sentinel's view of a shard and its servers. */
export function addListing({ series, labels }: Output, listing: Listing): void {
  const { sentinel, master, replicas, quorumCheck } = listing;
  const view = labels.shards.of(master.shard).views.of(sentinel);
  const shard = view.own;
  series.add(metrics.quorum, shard, master.quorum);
  series.add(metrics.knownSentinels, shard, master.knownSentinels);
  series.add(metrics.usableSentinels, shard, quorumCheck?.usableSentinels);
  series.add(metrics.quorumReachable, shard, quorumCheck?.reachable);
  series.add(metrics.knownReplicas, shard, master.knownReplicas);
  series.add(metrics.objectivelyDown, shard, master.odown);
  series.add(metrics.downAfter, shard, seconds(master.downAfter));
  series.add(metrics.failoverTimeout, shard, seconds(master.failoverTimeout));
  series.add(metrics.parallelSyncs, shard, master.parallelSyncs);
  addEntry(series, view.master.of(master.name), master, listing);
  for (const replica of replicas) {
    const own = view.slave.of(replica.name);
    addEntry(series, own, replica, listing);
    if (!isAlive(replica) || replica.reportsMaster) continue;
    series.add(metrics.masterLinkUp, own, replica.linkUp);
    series.add(metrics.masterLinkDown, own, replica.neverSynced ? undefined : seconds(replica.linkDownAge));
    series.add(metrics.replicationOffset, own, replica.offset);
    series.add(metrics.replicaPriority, own, replica.priority);
  }
}

function addEntry(series: Series, own: ViewedServer, server: ServerEntry, listing: Listing): void {
  series.add(metrics.lastOkPingReply, own, seconds(server.okPingAge));
  series.add(metrics.roleReported, own, seconds(server.roleAge));
  series.add(metrics.pendingCommands, own, server.pendingCommands);
  series.add(metrics.subjectivelyDown, own, server.sdown);
  series.add(metrics.disconnected, own, server.disconnected);
  // Sentinel keeps the last values of a dead server. They must not be exported as current.
  if (!isAlive(server)) return;
  series.add(metrics.reportsMaster, own, server.reportsMaster);
  series.add(metrics.readOnly, own, isReadOnly(server, listing));
}

function kindOf({ down, readOnly }: ServerView): (typeof metrics.REPLICA_KINDS)[number] {
  if (down) return 'down';
  if (readOnly === undefined) return 'unknown';
  return readOnly ? 'read-only' : 'writable';
}

function addServer(series: Series, labels: ServerLabels, server: Server): void {
  const { own } = labels;
  const { info, refusal, lag } = server;
  series.add(metrics.serverInfo, labels.inRole(server.role), 1);
  series.add(metrics.serverState, labels.inState(stateOf(server)), 1);
  series.add(metrics.replicaLagBytes, own, lag?.bytes);
  series.add(metrics.replicaLagTime, own, lag && seconds(lag.time));
  if (info || refusal === 'cannot-save') series.add(metrics.saveFailed, own, info?.hasSaveFailed ?? true);
  if (!info) return;
  series.add(metrics.usedMemory, own, info.usedMemory);
  series.add(metrics.maxMemory, own, info.maxMemory || undefined);
  series.add(metrics.serverClients, own, info.clients.connected);
  series.add(metrics.maxClients, own, info.clients.limit);
  series.add(metrics.lastSave, own, info.lastSave);
  series.add(metrics.readOnlyErrors, own, info.readOnlyErrors);
}

function stateOf({ down, refusal, role, reportedRole = role, degraded }: Server): string {
  if (down) return refusal ? 'refusing' : 'down';
  return reportedRole === role ? (degraded ?? 'up') : 'wrong-role';
}

/** The group's view of a shard. */
export function addShard(
  { series, labels }: Output,
  { name, master, replicas, listings, contested }: Shard,
  failovers: FailoverLog | undefined,
): void {
  const { own, servers, kinds: ofKind } = labels.shards.of(name);
  const failingOver = listings.some((one) => one.master.failoverInProgress);
  series.add(metrics.configEpoch, own, failovers?.mark.epoch);
  series.add(metrics.unplannedEpoch, own, failovers?.unplannedEpoch);
  series.add(metrics.failoverInProgress, own, failingOver);
  series.add(
    metrics.promotableReplicas,
    own,
    median(listings, (one) => countPromotable(one, contested)),
  );
  series.add(metrics.unsyncedReplicas, own, median(listings, countUnsynced));
  for (const server of [master, ...replicas]) addServer(series, servers.of(server.name), server);
  const kinds = replicas.filter(({ reportedRole }) => reportedRole !== 'master').map(kindOf);
  for (const kind of metrics.REPLICA_KINDS) {
    const total =
      kind === 'unannounced' ? median(listings, (one) => one.unannounced) : count(kinds, (one) => one === kind);
    series.add(metrics.replicas, ofKind.of(kind), total);
  }
}

export function addLastFailover(
  { series, labels }: Output,
  shard: string,
  { from, to, at, duration, isPlanned }: Failover,
): void {
  const { own } = labels.shards.of(shard);
  series.add(metrics.lastFailoverInfo, { ...own, from, to }, 1);
  series.add(metrics.lastFailoverPlanned, own, isPlanned);
  series.add(metrics.lastFailoverTimestamp, own, seconds(at));
  series.add(metrics.lastFailoverDuration, own, duration === undefined ? undefined : seconds(duration));
}
