/** A real Sentinel group on loopback, with its shards. */
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatAddress } from '../../src/core/address.ts';
import type { Lab } from './lab.ts';
import { type ProcessOptions, quote, type Shard, type ShardOptions, startProcess, startShard } from './redis.ts';
import { until } from './wait.ts';

type Entry = Record<string, string>;

const toEntry = (flat: string[]): Entry =>
  Object.fromEntries(flat.flatMap((key, index) => (index % 2 ? [] : [[key, flat[index + 1]!]])));

/** Starts one sentinel. Unless `stockTimings`, it reads INFO every second and leaves TILT after 3 s (from Redis 7). */
export async function startSentinel(lab: Lab, options: ProcessOptions & { stockTimings?: boolean } = {}) {
  const server = await startProcess(lab, options, ['--sentinel']);
  const debug = (...settings: (string | number)[]) =>
    server.call('SENTINEL', 'DEBUG', ...settings).catch((error) => {
      if (!/unknown/i.test(error.message)) throw error;
    });
  async function hurry() {
    if (!options.stockTimings) await debug('info-period', 1000, 'tilt-period', 3000);
  }
  const list = async (what: string, shard: string): Promise<Entry[]> =>
    (await server.call('SENTINEL', what, shard)).map(toEntry);
  await hurry();
  return {
    ...server,
    debug,
    master: async (shard: string) => toEntry(await server.call('SENTINEL', 'MASTER', shard)),
    replicas: (shard: string) => list('REPLICAS', shard),
    peers: (shard: string) => list('SENTINELS', shard),
    async restart(configuration?: string) {
      await server.restart(configuration);
      await hurry();
    },
  };
}

export type Sentinel = Awaited<ReturnType<typeof startSentinel>>;

export interface GroupOptions {
  /** A number (for `shard01`, `shard02`, …), or each shard's name or options. Default: 1. */
  shards?: number | (string | ShardOptions)[];
  /** The replicas of each shard that does not give its own. Default: 1. */
  replicas?: ShardOptions['replicas'];
  /** The server options of each shard that does not give its own, such as `{ writable: true }`. */
  servers?: ShardOptions['servers'];
  /** How many sentinels, or the options of each. Default: 3. */
  sentinels?: number | ProcessOptions[];
  /** Default: a majority. */
  quorum?: number;
  /** Milliseconds. Default: 2000. Give a long one where no server is to die: a busy machine then fails nothing over. */
  downAfter?: number;
  /** Milliseconds. Default: 5000. A failed attempt is repeated after twice this. */
  failoverTimeout?: number;
  /** The servers' password. */
  authPass?: string;
  /** Keeps Sentinel's own INFO and TILT periods, for benchmarks. */
  stockTimings?: boolean;
}

const STARTED_AT_ONCE = 10;

async function startShards(lab: Lab, { shards: wanted = 1, replicas, servers }: GroupOptions) {
  const numbered = (_: unknown, index: number) => `shard${String(index + 1).padStart(2, '0')}`;
  const plans = (typeof wanted === 'number' ? Array.from({ length: wanted }, numbered) : wanted).map((plan) => ({
    replicas,
    servers,
    ...(typeof plan === 'string' ? { name: plan } : plan),
  }));
  const shards: Shard[] = [];
  while (plans.length > 0) {
    shards.push(...(await Promise.all(plans.splice(0, STARTED_AT_ONCE).map((plan) => startShard(lab, plan)))));
  }
  return shards;
}

/** Starts the shards and the sentinels, and returns once every sentinel has INFO from every server. */
export async function startSentinelGroup(lab: Lab, options: GroupOptions = {}) {
  const { sentinels: wanted = 3, downAfter = 2000, failoverTimeout = 5000, stockTimings } = options;
  const each: ProcessOptions[] = typeof wanted === 'number' ? Array.from({ length: wanted }, () => ({})) : wanted;
  const quorum = options.quorum ?? Math.floor(each.length / 2) + 1;
  const shards = await startShards(lab, options);
  const plans = await Promise.all(
    each.map(async (own) => ({
      host: '127.0.0.1',
      ...own,
      port: own.port ?? (await lab.port()),
      id: randomBytes(20).toString('hex'),
    })),
  );

  /** The lines that make a sentinel monitor a shard. */
  const monitorLines = (name: string, master: { host: string; port: number }) => [
    `sentinel monitor ${quote(name)} ${master.host} ${master.port} ${quorum}`,
    `sentinel down-after-milliseconds ${quote(name)} ${downAfter}`,
    `sentinel failover-timeout ${quote(name)} ${failoverTimeout}`,
    ...(options.authPass ? [`sentinel auth-pass ${quote(name)} ${options.authPass}`] : []),
  ];
  // Peers and replicas are written down, since finding them takes a sentinel up to 10 s.
  const sentinels = await Promise.all(
    plans.map((plan) => {
      const peers = plans.filter((peer) => peer !== plan);
      const lines = shards.flatMap(({ name, master, replicas }) => [
        ...monitorLines(name, master),
        ...replicas.map(({ host, port }) => `sentinel known-replica ${quote(name)} ${host} ${port}`),
        ...peers.map(({ host, port, id }) => `sentinel known-sentinel ${quote(name)} ${host} ${port} ${id}`),
      ]);
      const identity = [`sentinel myid ${plan.id}`, `sentinel announce-ip ${plan.host}`];
      return startSentinel(lab, { ...plan, stockTimings, settings: [...identity, ...(plan.settings ?? []), ...lines] });
    }),
  );

  const running = () => sentinels.filter(({ daemon }) => daemon.running);
  const shard = (name: string) => shards.find((candidate) => candidate.name === name)!;
  const serverOf = (name: string, { ip, port }: Entry) =>
    shard(name).servers.find(({ address }) => address === formatAddress({ host: ip!, port: Number(port) }))!;

  /** Waits until the running sentinels agree on a live master other than `not`, and gives it. None may be frozen. */
  const master = (name: string, not?: { address: string }) =>
    until(`the sentinels to agree on a master of ${name}`, async () => {
      const entries = await Promise.all(running().map((sentinel) => sentinel.master(name)));
      const named = entries.map((entry) => entry.flags === 'master' && serverOf(name, entry));
      return named.every((server) => server && server === named[0] && server.address !== not?.address) && named[0];
    }) as Promise<Shard['master']>;

  /** Waits until each running sentinel sees every running server of the shard in its place. */
  async function settled(name: string) {
    const current = await master(name);
    const replicas = shard(name).servers.filter((server) => server !== current && server.daemon.running);
    for (const sentinel of running()) {
      await until(`${sentinel.address} to see the replicas of ${name}`, async () => {
        const synced = (await sentinel.replicas(name)).filter(
          (entry) =>
            entry.flags === 'slave' &&
            entry['master-link-status'] === 'ok' &&
            entry['master-port'] === String(current.port),
        );
        const seen = synced.map((entry) => serverOf(name, entry));
        return (await sentinel.master(name)).runid !== '' && replicas.every((replica) => seen.includes(replica));
      });
    }
  }

  /** Asks one sentinel for a manual failover, as soon as it accepts one. */
  const beginFailover = (name: string, leader = running()[0]!) =>
    until(`a failover of ${name} to be accepted`, () => leader.call('SENTINEL', 'FAILOVER', name));

  /** Puts sentinels into TILT, by a pause of over 2 s. It lasts for 30 s, or from Redis 7 for as long as the test. */
  async function tilt(chosen: Sentinel[]) {
    for (const sentinel of chosen) await sentinel.debug('tilt-period', 600_000);
    for (const sentinel of chosen) sentinel.freeze();
    await sleep(2500);
    for (const sentinel of chosen) sentinel.thaw();
    for (const sentinel of chosen) await until('TILT', async () => (await sentinel.info()).sentinel_tilt === '1');
  }

  for (const { name } of shards) await settled(name);
  return {
    shards,
    sentinels,
    addresses: sentinels.map(({ address }) => address),
    shard,
    master,
    settled,
    monitorLines,
    beginFailover,
    tilt,
    /** A manual failover. It returns once the running sentinels agree on the new master. */
    async failover(name: string) {
      const from = await master(name);
      await beginFailover(name);
      return { from, to: await master(name, from) };
    },
    /** Kills the master, and returns once the running sentinels agree on the new one. */
    async killMaster(name: string) {
      const from = await master(name);
      await from.kill();
      return { from, to: await master(name, from) };
    },
    /** Starts another shard, and has the running sentinels monitor it. */
    async addShard(plan: ShardOptions) {
      const added = await startShard(lab, { replicas: options.replicas, servers: options.servers, ...plan });
      shards.push(added);
      for (const sentinel of running()) {
        await sentinel.call('SENTINEL', 'MONITOR', added.name, added.master.host, added.master.port, quorum);
        const timings = ['down-after-milliseconds', downAfter, 'failover-timeout', failoverTimeout];
        await sentinel.call('SENTINEL', 'SET', added.name, ...timings);
      }
      await settled(added.name);
      return added;
    },
    /** Has the running sentinels forget a shard. Its servers run on. */
    async removeShard(name: string) {
      for (const sentinel of running()) await sentinel.call('SENTINEL', 'REMOVE', name);
    },
  };
}

export type LabGroup = Awaited<ReturnType<typeof startSentinelGroup>>;
