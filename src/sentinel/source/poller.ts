import { isPromoted } from '../replica-state.ts';
import type { Master, Replica, ShardSnapshot, Snapshot } from '../snapshot.ts';
import { type Command, type Connection, Refusal } from './connection.ts';
import { parseInfoCache, parseMasters, parseProcess, parseQuorumCheck, parseReplicas } from './replies.ts';

const MAX_SHARDS = 2000;
const MAX_SERVERS = 20_000;
/** Few enough for their replies to fit the connection's allowance, and for a scrape to get in between. */
const SHARDS_PER_REQUEST = 50;
/** INFO-CACHE is some 5 KB a server, so a large group's shards take turns over this long. */
const INFO_ROUND_MS = 30_000;
const LEAST_INFOS_PER_POLL = 20;

const LOST_WITHOUT = {
  CKQUORUM: 'the quorum is not checked',
  'INFO-CACHE': 'it is unknown which replicas are read-only',
};

export type Reading = Omit<Snapshot, 'subscribed'>;

function required(reply: unknown, command: string): unknown {
  if (reply instanceof Refusal) throw new Error(`${command} was refused: ${reply.message}`);
  return reply;
}

function hasChanged(master: Master, before: Master | undefined): boolean {
  const keys = ['name', 'epoch', 'sdown', 'odown', 'failoverInProgress', 'knownReplicas', 'knownSentinels'] as const;
  return keys.some((key) => master[key] !== before?.[key]);
}

/** Whether only INFO-CACHE can fill a gap: a replica that is new to it, or one that REPLICAS hides. */
function lacksInfo({ master, replicas, infos }: ShardSnapshot): boolean {
  const isMissing = ({ runId, reportsMaster, sdown }: Replica): boolean =>
    runId !== '' && !reportsMaster && !sdown && infos.find((info) => info.runId === runId)?.readOnly === undefined;
  return master.knownReplicas > replicas.length || replicas.some(isMissing);
}

/** Reads one sentinel over one connection, and remembers enough to ask only for what may have changed. */
export class Poller {
  readonly #connection: Pick<Connection, 'ask'>;
  readonly #pollInterval: number;
  readonly #refusals = new Map<string, string>();
  #shards = new Map<string, ShardSnapshot>();
  /** Whether a promotion or a switch may have fallen between the replies to MASTERS and to REPLICAS. */
  #torn = false;

  constructor(connection: Pick<Connection, 'ask'>, pollInterval: number) {
    this.#connection = connection;
    this.#pollInterval = pollInterval;
  }

  /** A full poll reads every shard. Any other reads those that are `stirred` or whose master has changed. */
  async poll(full: boolean, stirred: ReadonlySet<string>): Promise<Reading> {
    this.#torn = false;
    const reading = await this.#read(full, stirred);
    return this.#torn ? this.#read(false, stirred) : reading;
  }

  async #read(full: boolean, stirred: ReadonlySet<string>): Promise<Reading> {
    const [info, listed] = await this.#connection.ask([['INFO'], ['SENTINEL', 'MASTERS']]);
    const readAt = Date.now();
    const process = parseProcess(required(info, 'INFO'));
    const masters = parseMasters(required(listed, 'SENTINEL MASTERS'));
    if (masters.length > MAX_SHARDS) throw new Error(`monitors more than the limit of ${MAX_SHARDS} shards`);

    const shards = new Map<string, ShardSnapshot>();
    const due = masters.filter((master) => {
      const before = this.#shards.get(master.shard);
      if (before) shards.set(master.shard, before);
      return full || stirred.has(master.shard) || hasChanged(master, before?.master);
    });
    const turn = full ? this.#whoseTurn() : new Set();
    let servers = 0;
    for (let start = 0; start < due.length; start += SHARDS_PER_REQUEST) {
      const batch = due.slice(start, start + SHARDS_PER_REQUEST);
      for (const { shard } of batch) shards.delete(shard);
      const read = await this.#readShards(batch, readAt);
      const wantsInfo = (shard: ShardSnapshot): boolean =>
        turn.has(shard.master.shard) || stirred.has(shard.master.shard) || lacksInfo(shard);
      for (const shard of [...read, ...(await this.#readInfos(read.filter(wantsInfo)))]) {
        shards.set(shard.master.shard, shard);
      }
      servers += read.reduce((sum, { replicas }) => sum + 1 + replicas.length, 0);
      if (servers > MAX_SERVERS) throw new Error(`lists more than the limit of ${MAX_SERVERS} servers`);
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

  async #readShards(masters: readonly Master[], readAt: number): Promise<ShardSnapshot[]> {
    const replies = await this.#connection.ask(
      masters.flatMap(({ shardBytes }): Command[] => [
        ['SENTINEL', 'REPLICAS', shardBytes],
        ['SENTINEL', 'CKQUORUM', shardBytes],
      ]),
    );
    return masters.flatMap((master, index) => {
      const [listed, checked] = replies.slice(index * 2, index * 2 + 2);
      if (wasRemoved(listed) || wasRemoved(checked)) return [];
      const replicas = new Map(parseReplicas(required(listed, 'SENTINEL REPLICAS')).map((one) => [one.name, one]));
      const switched = replicas.delete(master.name);
      this.#torn ||= switched || [...replicas.values()].some(isPromoted);
      const answer = checked instanceof Refusal ? checked.message : String(checked);
      const quorumCheck = parseQuorumCheck(answer);
      this.#noteRefusal('CKQUORUM', quorumCheck ? undefined : answer);
      const { infos = [], infosReadAt = 0 } = this.#shards.get(master.shard) ?? {};
      return { readAt, master, replicas: [...replicas.values()], quorumCheck, infos, infosReadAt };
    });
  }

  async #readInfos(shards: readonly ShardSnapshot[]): Promise<ShardSnapshot[]> {
    if (shards.length === 0) return [];
    const replies = await this.#connection.ask(
      shards.map(({ master }) => ['SENTINEL', 'INFO-CACHE', master.shardBytes]),
    );
    const now = Date.now();
    return shards.map((shard, index) => {
      const reply = replies[index];
      const refused = reply instanceof Refusal;
      this.#noteRefusal('INFO-CACHE', refused ? reply.message : undefined);
      return { ...shard, infos: refused ? [] : parseInfoCache(reply, now), infosReadAt: now };
    });
  }

  #noteRefusal(command: keyof typeof LOST_WITHOUT, answer: string | undefined): void {
    if (answer === undefined) this.#refusals.delete(command);
    else
      this.#refusals.set(command, `refuses SENTINEL ${command}, so ${LOST_WITHOUT[command]}: ${answer.slice(0, 200)}`);
  }
}

function wasRemoved(reply: unknown): boolean {
  return reply instanceof Refusal && /^ERR No such (?:master|primary)/.test(reply.message);
}
