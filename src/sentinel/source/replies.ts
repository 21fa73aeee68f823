/** Reads Sentinel's replies, as ioredis gives them with strings left as Buffers. */
import { isUtf8 } from 'node:buffer';
import { formatAddress } from '../../core/address.ts';
import { groupBy } from '../../core/grouping.ts';
import type { CachedInfo, ServerEntry, Master, QuorumCheck, Replica, SentinelProcess } from '../model/snapshot.ts';
import { entryReader, type Fields, list, UnexpectedReply } from './fields.ts';
import { infoField, infoNumber, parseServerInfo, readClients } from './info.ts';

/** For the age of what has never happened, older versions give the time since 1970. */
const NEVER_MS = 1e12;

const readMasters = entryReader('SENTINEL MASTERS');
const readReplicas = entryReader('SENTINEL REPLICAS');

function readServerEntry(fields: Fields, flags: readonly string[]): ServerEntry {
  const address = { host: fields.text('ip'), port: fields.number('port') };
  const sdown = flags.includes('s_down');
  const disconnected = flags.includes('disconnected');
  const okPingAge = fields.number('last-ok-ping-reply');
  const unansweredFor = fields.has('last-ping-sent') ? fields.number('last-ping-sent') : 0;
  const infoAge = fields.number('info-refresh');
  return {
    name: formatAddress(address),
    address,
    runId: fields.text('runid'),
    sdown,
    sdownAge: sdown ? fields.number('s-down-time') : 0,
    disconnected,
    okPingAge,
    replyAge: fields.has('last-ping-reply') ? fields.number('last-ping-reply') : okPingAge,
    // As in Sentinel's sentinelCheckSubjectivelyDown().
    silence: unansweredFor === 0 && disconnected ? okPingAge : unansweredFor,
    downAfter: fields.number('down-after-milliseconds'),
    infoAge: infoAge < NEVER_MS ? infoAge : 0,
    pendingCommands: fields.number('link-pending-commands'),
    reportsMaster: fields.text('role-reported') === 'master',
    roleAge: fields.number('role-reported-time'),
  };
}

export function parseMasters(reply: unknown): Master[] {
  const masters = readMasters(reply).map((fields) => {
    const flags = fields.text('flags').split(',');
    return Object.assign(readServerEntry(fields, flags), {
      shard: fields.text('name'),
      shardBytes: fields.bytes('name'),
      odown: flags.includes('o_down'),
      failoverInProgress: flags.includes('failover_in_progress'),
      epoch: fields.number('config-epoch'),
      knownReplicas: fields.number('num-slaves'),
      knownSentinels: fields.number('num-other-sentinels') + 1,
      quorum: fields.number('quorum'),
      failoverTimeout: fields.number('failover-timeout'),
      parallelSyncs: fields.number('parallel-syncs'),
    });
  });
  return masters.some(({ shard }) => shard.includes('\uFFFD')) ? withDistinctNames(masters) : masters;
}

/** Invalid UTF-8 all reads as U+FFFD. Where one shard would then hide another, it is written as redis-cli writes it. */
function withDistinctNames(masters: readonly Master[]): Master[] {
  const namesakes = groupBy(masters, ({ shard }) => shard);
  const escaped = (byte: string): string => `\\x${byte.charCodeAt(0).toString(16)}`;
  return masters.map((master) =>
    isUtf8(master.shardBytes) || namesakes.get(master.shard)?.length === 1
      ? master
      : { ...master, shard: master.shardBytes.toString('latin1').replaceAll(/[\x80-\xff]/g, escaped) },
  );
}

export function parseReplicas(reply: unknown): Replica[] {
  return readReplicas(reply).map((fields) => {
    const flags = fields.text('flags').split(',');
    const linkDownAge = fields.number('master-link-down-time');
    const port = fields.has('master-port') ? fields.number('master-port') : 0;
    return Object.assign(readServerEntry(fields, flags), {
      chosen: flags.includes('promoted'),
      follows: port === 0 ? undefined : { host: fields.text('master-host'), port },
      linkUp: fields.text('master-link-status') === 'ok',
      linkDownAge,
      neverSynced: linkDownAge < 0 || linkDownAge > NEVER_MS,
      priority: fields.number('slave-priority'),
      offset: fields.number('slave-repl-offset'),
    });
  });
}

/** Reads the text of CKQUORUM's answer. A failed check is an error reply, so any other text is a refusal. */
export function parseQuorumCheck(text: string): QuorumCheck | undefined {
  const match = /^(OK|NOQUORUM) (\d{1,9}) usable/.exec(text);
  return match ? { reachable: match[1] === 'OK', usableSentinels: Number(match[2]) } : undefined;
}

/** Reads `[shard, [[age, info], …]]`, by run id. A server that has sent no INFO is left out. */
export function parseInfoCache(
  reply: unknown,
  now: number,
  earlier?: ReadonlyMap<string, CachedInfo>,
): Map<string, CachedInfo> {
  const command = 'SENTINEL INFO-CACHE';
  const [, servers = []] = list(reply, command);
  const infos = new Map<string, CachedInfo>();
  for (const server of list(servers, command)) {
    const [age, info] = list(server, command);
    if (typeof age !== 'number') throw new UnexpectedReply(command, 'an age is not a number');
    if (!Buffer.isBuffer(info)) continue;
    const runId = infoField(info, 'run_id') ?? '';
    infos.set(runId, parseServerInfo(info, now - age, earlier?.get(runId)));
  }
  return infos;
}

/** Reads the sentinel's own INFO, and throws if the server is no sentinel. */
export function parseProcess(reply: unknown, earlier?: SentinelProcess): SentinelProcess {
  if (!Buffer.isBuffer(reply)) throw new UnexpectedReply('INFO', 'not text');
  const mode = infoField(reply, 'redis_mode') ?? infoField(reply, 'server_mode');
  const runId = infoField(reply, 'run_id');
  if (mode === undefined || !runId) throw new UnexpectedReply('INFO', 'it gives no mode or no run id');
  if (mode !== 'sentinel') throw new Error("this is a Redis server, not a sentinel; give a sentinel's address");
  return {
    runId,
    // Valkey also gives the version of Redis that it forked from.
    version: infoField(reply, 'valkey_version') ?? infoField(reply, 'redis_version') ?? '',
    isValkey: infoField(reply, 'valkey_version') !== undefined,
    uptimeSeconds: infoNumber(reply, 'uptime_in_seconds'),
    clients: readClients(reply, earlier?.clients),
    tilt: infoNumber(reply, 'sentinel_tilt'),
    runningScripts: infoNumber(reply, 'sentinel_running_scripts'),
    queuedScripts: infoNumber(reply, 'sentinel_scripts_queue_length'),
    simulatedFailures: infoNumber(reply, 'sentinel_simulate_failure_flags'),
  };
}
