import { isUtf8 } from 'node:buffer';
import { pause } from '../../core/backoff.ts';
import { isPromoted, isUnmet, MET_WITHIN_MS } from '../model/replica-state.ts';
import { withFullSilence } from '../model/silence.ts';
import type { Master, Replica, ShardSnapshot, Snapshot } from '../model/snapshot.ts';
import { findWriteRefusal } from '../model/write-refusal.ts';
import { type Command, type Connection, LoginError, Refusal } from './connection.ts';
import { parseInfoCache, parseMasters, parseProcess, parseQuorumCheck, parseReplicas } from './replies.ts';

const MAX_SHARDS = 2000;
const MAX_SERVERS = 20_000;
/** Few enough for their replies to fit the connection's allowance, and for a scrape to get in between. */
const SERVERS_PER_REQUEST = 200;
/** INFO-CACHE is some 5 KB a server, so a large group's shards take turns over this long. */
const INFO_ROUND_MS = 30_000;
const LEAST_INFOS_PER_POLL = 20;

const NO_INFOS: ShardSnapshot['infos'] = new Map();

const LOST_WITHOUT = {
  CKQUORUM: 'the quorum is not checked',
  'INFO-CACHE':
    'it is unknown which replicas are read-only or lag, and whether a master refuses writes or lost its keys',
};

type PollTime = Pick<ShardSnapshot, 'readAt' | 'polledAt'>;
type Answers = Omit<Snapshot, 'subscribed' | 'addresses'>;

function required(reply: unknown, command: string): unknown {
  if (!(reply instanceof Refusal)) return reply;
  const message = `${command} was refused: ${reply.message}`;
  throw reply.deniesAccess ? new LoginError(message) : new Error(message);
}

/** ioredis sends text much faster than bytes, which only a name that is not UTF-8 needs. */
function nameOf({ shard, shardBytes }: Master): string | Buffer {
  return isUtf8(shardBytes) ? shard : shardBytes;
}

function wasRemoved(reply: unknown): boolean {
  return reply instanceof Refusal && /^ERR No such (?:master|primary)/.test(reply.message);
}

function isUnknownCommand(reply: unknown): boolean {
  return reply instanceof Refusal && /^ERR Unknown sentinel subcommand/i.test(reply.message);
}

/** Batches by servers, not shards, since each restart of a pod can leave a dead replica in the list. */
function* inBatches(masters: readonly Master[]): Generator<Master[]> {
  let batch: Master[] = [];
  let servers = 0;
  for (const master of masters) {
    batch.push(master);
    servers += 1 + master.knownReplicas;
    if (servers < SERVERS_PER_REQUEST) continue;
    yield batch;
    [batch, servers] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function countServers(shards: ReadonlyMap<string, ShardSnapshot>): number {
  let servers = 0;
  for (const { replicas, infos } of shards.values()) servers += Math.max(1 + replicas.length, infos.size);
  return servers;
}

function hasChanged(master: Master, before: Master | undefined): boolean {
  const keys = ['name', 'epoch', 'sdown', 'odown', 'failoverInProgress', 'knownReplicas', 'knownSentinels'] as const;
  return keys.some((key) => master[key] !== before?.[key]);
}

/** Whether only INFO-CACHE can fill a gap: a server that is new to it, or a replica that REPLICAS hides. */
function lacksInfo({ master, replicas, unannounced, infos }: ShardSnapshot): boolean {
  const isMissing = ({ runId, reportsMaster, sdown }: Replica): boolean =>
    runId !== '' && !reportsMaster && !sdown && infos.get(runId)?.readOnly === undefined;
  return unannounced > 0 || replicas.some(isMissing) || (master.runId !== '' && !infos.has(master.runId));
}

/** Reads one sentinel over one connection, and remembers enough to ask only for what may have changed. */
export class Poller {
  readonly #connection: Pick<Connection, 'ask'>;
  readonly #pollInterval: number;
  readonly #refusals = new Map<string, string>();
  /** As of the last full poll. */
  #process: Snapshot['process'] | undefined;
  #shards = new Map<string, ShardSnapshot>();
  /** Whether a promotion or a switch may have fallen between the replies to MASTERS and to REPLICAS. */
  #torn = false;
  /** Redis 4 knows only the old name, and an ACL may grant only the new one. */
  #listReplicas: 'REPLICAS' | 'SLAVES' = 'REPLICAS';

  constructor(connection: Pick<Connection, 'ask'>, pollInterval: number) {
    this.#connection = connection;
    this.#pollInterval = pollInterval;
  }

  /** A full poll reads every shard. Any other reads those that are `named` or whose master has changed. */
  async poll(full: boolean, named: ReadonlySet<string>): Promise<Answers> {
    this.#torn = false;
    const reading = await this.#read(full, named);
    return this.#torn ? this.#read(false, named) : reading;
  }

  /** For a reader with no next poll: it waits for the sentinel to meet its servers, and reads those shards again. */
  async pollOnce(signal: AbortSignal): Promise<Answers> {
    const first = await this.poll(true, new Set());
    const unmet = [...first.shards].filter(([, { master, replicas }]) => [master, ...replicas].some(isUnmet));
    if (unmet.length === 0) return first;
    await pause(MET_WITHIN_MS, signal);
    return this.poll(false, new Set(unmet.map(([name]) => name)));
  }

  async #read(full: boolean, named: ReadonlySet<string>): Promise<Answers> {
    const [info, listed] = await this.#connection.ask([['INFO'], ['SENTINEL', 'MASTERS']]);
    const time = { readAt: Date.now(), polledAt: performance.now() };
    const process = parseProcess(required(info, 'INFO'), this.#process);
    if (full) this.#process = process;
    const masters = parseMasters(required(listed, 'SENTINEL MASTERS'));
    if (masters.length > MAX_SHARDS) throw new Error(`monitors more than the limit of ${MAX_SHARDS} shards`);

    const shards = new Map<string, ShardSnapshot>();
    const due = masters.filter((master) => {
      const before = this.#shards.get(master.shard);
      if (before) shards.set(master.shard, before);
      return full || named.has(master.shard) || hasChanged(master, before?.master);
    });
    const turn = full ? this.#whoseTurn() : new Set();
    const wantsInfo = (shard: ShardSnapshot): boolean =>
      turn.has(shard.master.shard) || named.has(shard.master.shard) || lacksInfo(shard);
    for (const batch of inBatches(due)) {
      for (const { shard } of batch) shards.delete(shard);
      const read = await this.#readShards(batch, time);
      const refreshed = await this.#readInfos(read.filter(wantsInfo));
      for (const shard of read) {
        const name = shard.master.shard;
        const current = refreshed.get(name) ?? shard;
        shards.set(name, { ...current, writeRefusal: findWriteRefusal(current, this.#shards.get(name)) });
      }
      if (countServers(shards) > MAX_SERVERS) throw new Error(`lists more than the limit of ${MAX_SERVERS} servers`);
    }
    this.#shards = shards;
    return { process, shards, refusals: [...this.#refusals.values()] };
  }

  /** The shards whose INFO is oldest. */
  #whoseTurn(): Set<string> {
    const share = Math.ceil((this.#shards.size * this.#pollInterval) / INFO_ROUND_MS);
    const oldestFirst = [...this.#shards.values()].sort((a, b) => a.infosReadAt - b.infosReadAt);
    return new Set(oldestFirst.slice(0, Math.max(share, LEAST_INFOS_PER_POLL)).map(({ master }) => master.shard));
  }

  async #readShards(masters: readonly Master[], time: PollTime): Promise<ShardSnapshot[]> {
    const replies = await this.#connection.ask(
      masters.flatMap((master): Command[] => [
        ['SENTINEL', this.#listReplicas, nameOf(master)],
        ['SENTINEL', 'CKQUORUM', nameOf(master)],
      ]),
    );
    if (this.#listReplicas === 'REPLICAS' && isUnknownCommand(replies[0])) {
      this.#listReplicas = 'SLAVES';
      return this.#readShards(masters, time);
    }
    return masters.flatMap((master, index) => {
      const [listed, checked] = replies.slice(index * 2, index * 2 + 2);
      if (wasRemoved(listed) || wasRemoved(checked)) return [];
      const replicas = new Map(parseReplicas(required(listed, 'SENTINEL REPLICAS')).map((one) => [one.name, one]));
      const unannounced = Math.max(0, master.knownReplicas - replicas.size);
      const switched = replicas.delete(master.name);
      this.#torn ||= switched || [...replicas.values()].some(isPromoted);
      const before = this.#shards.get(master.shard);
      // The new epoch with no trace of the promoted replica would name the old master as the new one.
      if (switched && master.failoverInProgress && before) return before;
      const answer = checked instanceof Refusal ? checked.message : String(checked);
      const quorumCheck = parseQuorumCheck(answer);
      this.#noteRefusal('CKQUORUM', quorumCheck ? undefined : answer);
      const { infos = NO_INFOS, infosReadAt = 0, writeRefusal } = before ?? {};
      const shard = {
        readAt: time.readAt,
        polledAt: time.polledAt,
        master,
        replicas: [...replicas.values()],
        unannounced,
        quorumCheck,
        infos,
        infosReadAt,
        writeRefusal,
      };
      return withFullSilence(shard, before);
    });
  }

  async #readInfos(shards: readonly ShardSnapshot[]): Promise<Map<string, ShardSnapshot>> {
    const refreshed = new Map<string, ShardSnapshot>();
    if (shards.length === 0) return refreshed;
    const replies = await this.#connection.ask(shards.map(({ master }) => ['SENTINEL', 'INFO-CACHE', nameOf(master)]));
    const now = performance.now();
    for (const [index, shard] of shards.entries()) {
      const reply = replies[index];
      const refused = reply instanceof Refusal;
      this.#noteRefusal('INFO-CACHE', refused ? reply.message : undefined);
      const infos = refused ? NO_INFOS : parseInfoCache(reply, now, shard.infos);
      refreshed.set(shard.master.shard, { ...shard, infos, infosReadAt: now });
    }
    return refreshed;
  }

  #noteRefusal(command: keyof typeof LOST_WITHOUT, answer: string | undefined): void {
    if (answer === undefined) return void this.#refusals.delete(command);
    this.#refusals.set(command, `refuses SENTINEL ${command}, so ${LOST_WITHOUT[command]}: ${answer.slice(0, 200)}`);
  }
}
