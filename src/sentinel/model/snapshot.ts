/** What one sentinel said at one poll. Times are in milliseconds, and ages count back from the moment of reading. */
import type { Address } from '../../core/address.ts';
import { groupBy } from '../../core/grouping.ts';
import type { Pods } from './pods.ts';

/** A Redis server, as one sentinel sees it. */
export interface ServerEntry {
  /** `host:port`. */
  readonly name: string;
  readonly address: Address;
  /** Empty until the sentinel has had INFO from it. A failover empties it for every server of the shard. */
  readonly runId: string;
  readonly sdown: boolean;
  /** 0 unless `sdown`. */
  readonly sdownAge: number;
  readonly disconnected: boolean;
  readonly okPingAge: number;
  /** Since the last reply to PING, an error included. */
  readonly replyAge: number;
  /** How long a valid reply to PING has been due. Sentinel sets `sdown` by it, except in TILT. */
  readonly silence: number;
  readonly downAfter: number;
  /** 0 before the first INFO. */
  readonly infoAge: number;
  readonly pendingCommands: number;
  /** As the server itself reports it, once `runId` is set. */
  readonly reportsMaster: boolean;
  readonly roleAge: number;
}

export interface Master extends ServerEntry {
  readonly shard: string;
  /** The name as Sentinel holds it, which need not be UTF-8. */
  readonly shardBytes: Buffer;
  readonly odown: boolean;
  readonly failoverInProgress: boolean;
  readonly epoch: number;
  readonly knownReplicas: number;
  /** This sentinel included. */
  readonly knownSentinels: number;
  readonly quorum: number;
  readonly failoverTimeout: number;
  readonly parallelSyncs: number;
}

export interface Replica extends ServerEntry {
  /** Chosen by this sentinel, in the failover that it is leading. */
  readonly chosen: boolean;
  /** The master that it is set to copy. */
  readonly follows: Address | undefined;
  readonly linkUp: boolean;
  /** Meaningless if `neverSynced`, though Sentinel still chooses by it. */
  readonly linkDownAge: number;
  readonly neverSynced: boolean;
  readonly priority: number;
  readonly offset: number;
}

export interface Lag {
  readonly bytes: number;
  /** Since the replica last confirmed what it has. */
  readonly time: number;
}

/** What only the INFO of a master tells. */
export interface MasterInfo {
  readonly offset: number;
  /** The replicas that are connected, by `host:port`. One that is still syncing has no lag. */
  readonly replicas: ReadonlyMap<string, Lag | undefined>;
  /** Undefined unless `min-replicas-to-write` is set. */
  readonly goodReplicas: number | undefined;
  readonly loading: boolean;
  /** Over `maxmemory`, with no key that it may evict. */
  readonly outOfMemory: boolean;
  /** Writes refused since its start, because of too few replicas and of too little memory. 0 before Redis 6.2. */
  readonly noReplicasErrors: number;
  readonly outOfMemoryErrors: number;
  readonly keys: number;
  /** The keys that it found on disk at its start, or failing that the most that it can have found. */
  readonly keysAtStart: number;
}

/** The connections of a server or a sentinel. */
export interface Clients {
  /** With its replicas, which count towards the limit. */
  readonly connected: number;
  /** `maxclients`, which INFO has from Redis 6.2. */
  readonly limit: number | undefined;
  /** Since its start. */
  readonly rejected: number;
  /** Whether it rejected some between the last two INFOs. */
  readonly isRejecting: boolean;
}

/** The part that matters of the last INFO which the sentinel had from a server. */
export interface CachedInfo {
  /** On the monotonic clock. */
  readonly receivedAt: number;
  /** Rises with every INFO, so it tells a new one from the same one read again. */
  readonly commandsProcessed: number;
  readonly uptime: number;
  /** Shared by a master and the replicas that have synced with it. */
  readonly replicationId: string | undefined;
  readonly follows: Address | undefined;
  readonly linkUp?: boolean;
  readonly asMaster: MasterInfo | undefined;
  /** Undefined for a master. */
  readonly readOnly: boolean | undefined;
  readonly priority: number;
  readonly announced: boolean;
  /** In bytes, without the buffers that do not count towards `maxMemory`. */
  readonly usedMemory: number;
  /** 0 for none. */
  readonly maxMemory: number;
  readonly clients: Clients;
  readonly hasSaveFailed: boolean;
  /** In seconds since the epoch. */
  readonly lastSave: number | undefined;
  /** Writes that it has refused as a replica, since its start. 0 before Redis 6.2. */
  readonly readOnlyErrors: number;
  /** In how many INFOs running that number has risen. */
  readonly readOnlyRises: number;
  /** Whether the run may have begun before the first INFO that was read. */
  readonly isRunOpen: boolean;
}

export interface QuorumCheck {
  readonly reachable: boolean;
  readonly usableSentinels: number;
}

/** A master that answers PING and refuses writes. */
export interface WriteRefusal {
  readonly cause: 'loading' | 'min-replicas' | 'out-of-memory';
  /** On the monotonic clock. */
  readonly since: number;
  /** The same, as far as it can be told to a user: undefined if it may have begun at any time before the first poll. */
  readonly began: number | undefined;
  /** How long it is known to have lasted. */
  readonly duration: number;
}

export interface ShardSnapshot {
  /** Epoch milliseconds, for timestamps. */
  readonly readAt: number;
  /** The same moment on the monotonic clock, for intervals. */
  readonly polledAt: number;
  readonly master: Master;
  /** Each server once, and never the master. */
  readonly replicas: readonly Replica[];
  /** The replicas that the sentinel counts and does not list. */
  readonly unannounced: number;
  /** Undefined if the sentinel refuses to tell. */
  readonly quorumCheck: QuorumCheck | undefined;
  /** By run id. Read less often than the rest, at `infosReadAt` on the monotonic clock. */
  readonly infos: ReadonlyMap<string, CachedInfo>;
  readonly infosReadAt: number;
  readonly writeRefusal: WriteRefusal | undefined;
}

export interface SentinelProcess {
  /** Changes at each restart. */
  readonly runId: string;
  readonly version: string;
  readonly isValkey?: boolean;
  readonly uptimeSeconds: number | undefined;
  readonly clients: Clients;
  readonly tilt: number | undefined;
  readonly runningScripts: number | undefined;
  readonly queuedScripts: number | undefined;
  readonly simulatedFailures: number | undefined;
}

export interface Snapshot {
  readonly process: SentinelProcess;
  readonly shards: ReadonlyMap<string, ShardSnapshot>;
  /** The address that was dialled, and the name that led to it. */
  readonly addresses: readonly Address[];
  readonly subscribed: boolean;
  /** What the sentinel refuses, and what is lost by it. */
  readonly refusals: readonly string[];
}

export const ABORT_PREFIX = '-failover-abort-';

export interface SentinelEvent {
  readonly channel: string;
  readonly shard: string;
  /** A `peer` is another sentinel. */
  readonly about: 'server' | 'peer';
  /** `host:port`; for a switch, of the new master. */
  readonly name: string;
}

/** The sentinels of a group at one moment. */
export interface Roster {
  /** Every sentinel that the configuration stands for, by its `sentinel` label. */
  readonly names: readonly string[];
  /** The latest snapshot of each that answers. */
  readonly answering: ReadonlyMap<string, Snapshot>;
  /** Those that turn driftwatch away at `maxclients`. */
  readonly turningAway?: readonly string[];
  /** Of a discovered group, while they can be listed. */
  readonly pods?: Pods | undefined;
}

/** One sentinel's report on one shard. */
export interface Listing extends ShardSnapshot {
  readonly sentinel: string;
  readonly sentinelRunId: string;
  readonly inTilt: boolean;
}

export function mostAnswer({ names, answering }: Roster): boolean {
  return answering.size * 2 > names.length;
}

export function listingsByShard({ answering }: Roster): Map<string, [Listing, ...Listing[]]> {
  const listings: Listing[] = [];
  for (const [sentinel, { process, shards }] of answering) {
    const inTilt = process.tilt === 1;
    for (const shard of shards.values()) listings.push({ sentinel, sentinelRunId: process.runId, inTilt, ...shard });
  }
  return groupBy(listings, ({ master }) => master.shard);
}
