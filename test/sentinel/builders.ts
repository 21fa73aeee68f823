/** Snapshots for tests. A server is given by its port on 127.0.0.1. */
import { Counters } from '../../src/metrics/counters.ts';
import type { Metric } from '../../src/metrics/declare.ts';
import { evaluateGroup } from '../../src/sentinel/evaluate.ts';
import { History } from '../../src/sentinel/model/history.ts';
import { GroupLabels } from '../../src/sentinel/model/labels.ts';
import type {
  CachedInfo,
  ServerEntry,
  Master,
  MasterInfo,
  Replica,
  SentinelEvent,
  ShardSnapshot,
  Snapshot,
} from '../../src/sentinel/model/snapshot.ts';
import type { SentinelConfig } from '../../src/sentinel/schema.ts';
import { silentLog } from '../core/silent-log.ts';

export const NOW = 1_800_000_000_000;
export const at = (port: number) => `127.0.0.1:${port}`;

/** The monotonic clock at `NOW`. */
export const TICK = 1_000_000;

const CLIENTS = { connected: 3, limit: 10_000, rejected: 0, isRejecting: false };

const instance = (port: number, { sdown = false, sdownAge = 0 }: Partial<ServerEntry>) => ({
  name: at(port),
  address: { host: '127.0.0.1', port },
  runId: `run-${port}`,
  sdown: false,
  sdownAge: 0,
  disconnected: false,
  okPingAge: 500,
  replyAge: 500,
  silence: sdown ? 1000 + Math.max(sdownAge, 1) : 0,
  downAfter: 1000,
  infoAge: 2000,
  pendingCommands: 0,
  roleAge: 60_000,
});

export const master = (port: number, changes: Partial<Master> = {}): Master => ({
  ...instance(port, changes),
  reportsMaster: true,
  shard: 'a',
  shardBytes: Buffer.from(changes.shard ?? 'a'),
  odown: false,
  failoverInProgress: false,
  epoch: 0,
  knownReplicas: 0,
  knownSentinels: 3,
  quorum: 2,
  failoverTimeout: 180_000,
  parallelSyncs: 1,
  ...changes,
});

export const replica = (port: number, changes: Partial<Replica> = {}): Replica => ({
  ...instance(port, changes),
  reportsMaster: false,
  chosen: false,
  follows: undefined,
  linkUp: true,
  linkDownAge: 0,
  neverSynced: (changes.linkDownAge ?? 0) < 0,
  priority: 100,
  offset: 42,
  ...changes,
});

export const info = (port: number, changes: Partial<CachedInfo> = {}): [string, CachedInfo] => [
  `run-${port}`,
  {
    receivedAt: TICK,
    commandsProcessed: 1,
    uptime: 3_600_000,
    replicationId: 'history',
    follows: undefined,
    asMaster: undefined,
    readOnly: true,
    priority: 100,
    announced: true,
    usedMemory: 1e6,
    maxMemory: 0,
    clients: CLIENTS,
    hasSaveFailed: false,
    lastSave: undefined,
    readOnlyErrors: 0,
    readOnlyRises: 0,
    isRunOpen: false,
    ...changes,
  },
];

export const masterInfo = (port: number, own: Partial<MasterInfo> = {}, changes: Partial<CachedInfo> = {}) =>
  info(port, {
    readOnly: undefined,
    asMaster: {
      offset: 42,
      replicas: new Map(),
      goodReplicas: undefined,
      loading: false,
      outOfMemory: false,
      noReplicasErrors: 0,
      outOfMemoryErrors: 0,
      keys: 0,
      keysAtStart: 0,
      ...own,
    },
    ...changes,
  });

export const shard = (head: Master, replicas: Replica[], changes: Partial<ShardSnapshot> = {}): ShardSnapshot => ({
  readAt: NOW,
  polledAt: TICK + (changes.readAt ?? NOW) - NOW,
  master: { ...head, knownReplicas: head.knownReplicas || replicas.length },
  replicas,
  unannounced: Math.max(0, head.knownReplicas - replicas.length),
  quorumCheck: { reachable: true, usableSentinels: 3 },
  infos: new Map(replicas.map(({ address }) => info(address.port))),
  infosReadAt: TICK,
  writeRefusal: undefined,
  ...changes,
});

/** A healthy shard of the servers 1, 2 and 3, with `port` as the master. */
export const ledBy = (port: number, changes: Partial<Master> = {}, rest: Partial<ShardSnapshot> = {}) =>
  shard(
    master(port, changes),
    [1, 2, 3].filter((other) => other !== port).map((other) => replica(other)),
    rest,
  );

export const event = (channel: string, port: number, changes: Partial<SentinelEvent> = {}): SentinelEvent => ({
  channel,
  shard: 'a',
  about: 'server',
  name: at(port),
  ...changes,
});

export const snapshot = (runId: string, shards: ShardSnapshot[], tilt = 0): Snapshot => ({
  process: {
    runId,
    version: '7.0.15',
    uptimeSeconds: 60,
    clients: CLIENTS,
    tilt,
    runningScripts: 0,
    queuedScripts: 0,
    simulatedFailures: 0,
  },
  shards: new Map(shards.map((one) => [one.master.shard, one])),
  addresses: [{ host: '127.0.0.1', port: 26_379 }],
  subscribed: true,
  refusals: [],
});

/** A group's counting and checks with no connections: the test says what each sentinel reports. */
export class Bench {
  readonly counters = new Counters();
  readonly #answering = new Map<string, Snapshot>();
  readonly #labels = new GroupLabels('g');
  readonly events: object[] = [];
  readonly #context = { counters: this.counters, log: silentLog, record: (event: object) => this.events.push(event) };
  readonly config = { name: 'g', perSentinelSeries: true };
  #history = new History(this.config, this.#context);
  #names;
  expect: SentinelConfig['expect'] = {};

  constructor(names = ['s1', 's2', 's3']) {
    this.#names = names;
  }

  get #roster() {
    return { names: this.#names, answering: this.#answering };
  }

  /** `undefined` is a sentinel that does not answer. */
  report(sentinel: string, said: Snapshot | undefined, events: SentinelEvent[] = []) {
    if (said) this.#answering.set(sentinel, said);
    else this.#answering.delete(sentinel);
    this.#history.record(sentinel, events, this.#roster);
    this.#history.prune(this.#roster);
    return this;
  }

  says(sentinel: string, shards: ShardSnapshot | ShardSnapshot[], events: SentinelEvent[] = []) {
    return this.report(sentinel, snapshot(sentinel, [shards].flat()), events);
  }

  allSay(...shards: ShardSnapshot[]) {
    for (const sentinel of this.#names) this.says(sentinel, shards);
    return this;
  }

  lose(...sentinels: string[]) {
    for (const sentinel of sentinels) this.report(sentinel, undefined);
    return this;
  }

  reload(names = this.#names) {
    this.#names = names;
    this.#answering.clear();
    this.#history = new History(this.config, this.#context, this.#history);
    return this;
  }

  evaluate(settled = true, later = 0) {
    const moment = { now: Date.now() + later, monotonic: performance.now() + later };
    const down = settled ? this.#names.filter((name) => !this.#answering.has(name)) : [];
    const config = { ...this.config, expect: this.expect, maxLag: { time: 30_000, bytes: 1000 } };
    const state = { config, roster: this.#roster, down, loginFailures: 0, settled, history: this.#history };
    return evaluateGroup(state, this.#labels, moment);
  }

  samples(metric: Metric, match: Record<string, string> = {}) {
    return [...this.evaluate().gauges.samples(metric), ...this.counters.samples(metric)].filter(({ labels }) =>
      Object.entries(match).every(([key, value]) => labels[key] === value),
    );
  }

  value(metric: Metric, match?: Record<string, string>) {
    const found = this.samples(metric, match);
    if (found.length > 1) throw new Error(`${found.length} series of ${metric.name} match`);
    return found[0]?.value;
  }
}
