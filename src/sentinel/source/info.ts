/** Reads the text of INFO. It is some 5 KB a server, so only the lines that are asked for are decoded. */
import { formatAddress } from '../../core/address.ts';
import type { CachedInfo, Clients, Lag, MasterInfo } from '../model/snapshot.ts';

const MAX_LINE_BYTES = 1024;

export function infoField(info: Buffer, key: string): string | undefined {
  const found = info.indexOf(`\n${key}:`);
  if (found === -1) return undefined;
  const start = found + key.length + 2;
  const end = info.indexOf('\r', start);
  return end === -1 || end - start > MAX_LINE_BYTES ? undefined : info.toString('utf8', start, end);
}

export function infoNumber(info: Buffer, key: string): number | undefined {
  const text = infoField(info, key) ?? '';
  return /^\d{1,20}$/.test(text) ? Number(text) : undefined;
}

function infoSection(info: Buffer, title: string): string {
  const start = info.indexOf(`# ${title}\r`);
  if (start === -1) return '';
  const end = info.indexOf('\n#', start);
  return info.toString('utf8', start, end === -1 ? undefined : end);
}

function countErrors(info: Buffer, code: string): number {
  return Number(/^count=(\d{1,20})/.exec(infoField(info, `errorstat_${code}`) ?? '')?.[1] ?? 0);
}

function readReplicas(info: Buffer, masterOffset: number): MasterInfo['replicas'] {
  const line = /^slave\d+:ip=([^,\r]+),port=(\d{1,5}),state=(\w+),offset=(\d{1,20}),lag=(-?\d{1,20})/gm;
  const replicas = new Map<string, Lag | undefined>();
  for (const [, host = '', port, state, offset, seconds] of infoSection(info, 'Replication').matchAll(line)) {
    // The offset is 0 from the end of a full sync until the replica has loaded it.
    const hasConfirmed = state === 'online' && offset !== '0';
    const lag = { bytes: Math.max(0, masterOffset - Number(offset)), time: Math.max(0, Number(seconds) * 1000) };
    replicas.set(formatAddress({ host, port: Number(port) }), hasConfirmed ? lag : undefined);
  }
  return replicas;
}

function countKeys(info: Buffer): Pick<MasterInfo, 'keys' | 'keysAtStart'> {
  const databases = [...infoSection(info, 'Keyspace').matchAll(/^db\d+:keys=(\d{1,20})/gm)];
  const keys = databases.reduce((sum, [, count]) => sum + Number(count), 0);
  // Redis 7 and later count what they read from an RDB file, but not what an append-only file adds to it.
  const loaded = infoNumber(info, 'aof_enabled') === 1 ? undefined : infoNumber(info, 'rdb_last_load_keys_loaded');
  const live = loaded ?? keys + (infoNumber(info, 'expired_keys') ?? 0);
  return { keys, keysAtStart: live + (infoNumber(info, 'rdb_last_load_keys_expired') ?? 0) };
}

function readMaster(info: Buffer, used: number, limit: number): MasterInfo {
  const offset = infoNumber(info, 'master_repl_offset') ?? 0;
  const policy = infoField(info, 'maxmemory_policy');
  return {
    offset,
    replicas: readReplicas(info, offset),
    goodReplicas: infoNumber(info, 'min_slaves_good_slaves'),
    loading: infoNumber(info, 'loading') === 1,
    outOfMemory: policy === 'noeviction' && limit > 0 && used > limit,
    noReplicasErrors: countErrors(info, 'NOREPLICAS'),
    // A server that may evict any key refuses only the odd write that is too large.
    outOfMemoryErrors: policy?.startsWith('allkeys-') ? 0 : countErrors(info, 'OOM'),
    ...countKeys(info),
  };
}

export function readClients(info: Buffer, earlier: Clients | undefined): Clients {
  const rejected = infoNumber(info, 'rejected_connections') ?? 0;
  return {
    connected: (infoNumber(info, 'connected_clients') ?? 0) + (infoNumber(info, 'connected_slaves') ?? 0),
    limit: infoNumber(info, 'maxclients'),
    rejected,
    isRejecting: rejected > (earlier?.rejected ?? rejected),
  };
}

/** `earlier` is the copy that was read before, of the same process. It is given back if Sentinel has had no new one. */
export function parseServerInfo(info: Buffer, receivedAt: number, earlier?: CachedInfo): CachedInfo {
  const commandsProcessed = infoNumber(info, 'total_commands_processed') ?? 0;
  if (earlier?.commandsProcessed === commandsProcessed) return earlier;
  const usedMemory = (infoNumber(info, 'used_memory') ?? 0) - (infoNumber(info, 'mem_not_counted_for_evict') ?? 0);
  const maxMemory = infoNumber(info, 'maxmemory') ?? 0;
  const readOnlyErrors = countErrors(info, 'READONLY');
  const hasRisen = earlier !== undefined && readOnlyErrors > earlier.readOnlyErrors;
  const readOnly = infoNumber(info, 'slave_read_only');
  const host = infoField(info, 'master_host');
  return {
    receivedAt,
    commandsProcessed,
    uptime: (infoNumber(info, 'uptime_in_seconds') ?? 0) * 1000,
    replicationId: infoField(info, 'master_replid'),
    follows: host === undefined ? undefined : { host, port: infoNumber(info, 'master_port') ?? 0 },
    linkUp: infoField(info, 'master_link_status') === 'up',
    asMaster: infoField(info, 'role') === 'master' ? readMaster(info, usedMemory, maxMemory) : undefined,
    readOnly: readOnly === undefined ? undefined : readOnly !== 0,
    priority: infoNumber(info, 'slave_priority') ?? 0,
    announced: infoNumber(info, 'replica_announced') !== 0,
    usedMemory,
    maxMemory,
    clients: readClients(info, earlier?.clients),
    hasSaveFailed: ['rdb_last_bgsave_status', 'aof_last_write_status'].some((key) => infoField(info, key) === 'err'),
    lastSave: infoNumber(info, 'rdb_last_save_time'),
    readOnlyErrors,
    readOnlyRises: hasRisen ? earlier.readOnlyRises + 1 : 0,
    isRunOpen: earlier ? hasRisen && earlier.isRunOpen : readOnlyErrors > 0,
  };
}
