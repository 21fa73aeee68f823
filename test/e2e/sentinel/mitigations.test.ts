/**
 * Each reason that has a command to end it: caused on real servers, with the faulty member last in every list, and ended
 * by the filled-in runbook. The shard's name would break an unquoted command.
 */
import { readFileSync } from 'node:fs';
import { Redis } from 'ioredis';
import { test, type TestContext } from 'vitest';
import type { Lab } from '../../lab/lab.ts';
import { type RedisServer, startRedis } from '../../lab/redis.ts';
import { openRunbook, paste } from '../../lab/runbook.ts';
import type { GroupOptions, LabGroup, Sentinel } from '../../lab/sentinel.ts';
import { until } from '../../lab/wait.ts';
import { eventually, PATIENT, setUp, watch } from './watch.ts';

const SHARD = 'wow!now';

interface Scene {
  lab: Lab;
  group: LabGroup;
  master: RedisServer;
  /** The last of each. */
  replica: RedisServer;
  sentinel: Sentinel;
}

interface Fault {
  options?: GroupOptions;
  settings?: object;
  /** Gives the values that only the reader can know. */
  cause: (scene: Scene) => Promise<unknown>;
  /** What the finding must say. */
  says?: (scene: Scene) => string | RegExp;
  /** A step that the runbook gives in words. */
  afterwards?: (scene: Scene) => Promise<unknown>;
  /** The members that the commands may change. */
  changes: (scene: Scene) => { address: string }[];
}

const repoint = async (sentinel: Sentinel, { host, port }: RedisServer) => {
  await sentinel.call('SENTINEL', 'REMOVE', SHARD);
  await sentinel.call('SENTINEL', 'MONITOR', SHARD, host, port, 2);
};
const restartBeforeRedis7 = async (sentinels: Sentinel[]) => {
  for (const sentinel of sentinels)
    if (/^redis_version:[1-6]\./m.test(String(await sentinel.call('INFO', 'server')))) await sentinel.restart();
};
const fill = (server: RedisServer) => server.call('SETRANGE', 'large', 5_000_000, 'x');
const QUICK = { downAfter: 3000 };
/** So that no sentinel can win a failover. */
const NO_FAILOVER = { ...QUICK, quorum: 4 };
const everyone = ({ group }: Scene) => group.sentinels;
const hosts = (...last: number[]) => last.map((each) => ({ host: `127.0.0.${each}` }));

const FAULTS: Record<string, Fault> = {
  'master-down': {
    options: NO_FAILOVER,
    async cause({ master, group }) {
      await master.kill();
      // Until its next INFO shows this, up to 10 s later, a sentinel's news of a replica can be too old to promote it.
      for (const sentinel of group.sentinels) {
        await until('the replicas to tell of their lost master', async () =>
          (await sentinel.replicas(SHARD)).every((entry) => Number(entry['master-link-down-time']) > 0),
        );
      }
    },
    changes: ({ group }) => [...group.sentinels, ...group.shard(SHARD).servers],
  },
  'master-down, for a new password': {
    options: NO_FAILOVER,
    async cause({ master, lab }) {
      await master.call('CONFIG', 'SET', 'requirepass', 'new');
      await paste(`redis-cli -u redis://${master.address} CLIENT KILL TYPE normal`, lab.folder, {
        REDISCLI_AUTH: 'new',
      });
      return { MASTER_PASSWORD: 'new' };
    },
    says: () => 'a wrong auth-pass',
    afterwards: ({ group }) => restartBeforeRedis7(group.sentinels),
    changes: everyone,
  },
  'no-promotable-replica': {
    options: { replicas: [{ priority: 0 }] },
    cause: async () => {},
    changes: ({ replica }) => [replica],
  },
  'no-quorum, with sentinels that do not monitor': {
    async cause({ group }) {
      for (const sentinel of group.sentinels.slice(1)) await sentinel.call('SENTINEL', 'REMOVE', SHARD);
    },
    changes: ({ group }) => group.sentinels.slice(1),
  },
  'no-quorum, with a high quorum': { options: { quorum: 4 }, cause: async () => {}, changes: everyone },
  'sentinels-disagree': {
    cause: async ({ sentinel, lab }) => repoint(sentinel, await startRedis(lab)),
    says: ({ sentinel }) => `${sentinel.address} names`,
    changes: ({ sentinel }) => [sentinel],
  },
  'two-masters': {
    async cause({ replica }) {
      // Sentinel demotes it in a transaction.
      await replica.call('ACL', 'SETUSER', 'default', '-multi', '-exec', '-slaveof');
      await replica.call('REPLICAOF', 'NO', 'ONE');
    },
    changes: ({ replica }) => [replica],
  },
  'master-is-replica': {
    cause: async ({ master, lab }) => master.call('REPLICAOF', '127.0.0.1', await lab.port()),
    changes: ({ master }) => [master],
  },
  'writes-refused, for too few replicas': {
    options: { ...QUICK, replicas: 0 },
    cause: ({ master }) => master.call('CONFIG', 'SET', 'min-replicas-to-write', 1),
    changes: ({ master }) => [master],
  },
  'writes-refused, for too little memory': {
    options: QUICK,
    async cause({ master }) {
      await fill(master);
      await master.call('CONFIG', 'SET', 'maxmemory', '2mb');
      return { BYTES: '100mb' };
    },
    changes: ({ master }) => [master],
  },
  'shard-missing': {
    async cause({ group, master }) {
      await group.removeShard(SHARD);
      return {
        SHARD,
        MASTER_HOST: master.host,
        MASTER_PORT: String(master.port),
        QUORUM: '2',
        DOWN_AFTER: '60000',
        FAILOVER_TIMEOUT: '5000',
      };
    },
    changes: everyone,
  },
  'too-few-replicas': {
    settings: { expect: { replicas: 3 } },
    cause: async ({ lab }) => ({ NEW_SERVER: (await startRedis(lab)).address }),
    changes: () => [],
  },
  'wrong-master': {
    options: { failoverTimeout: 600_000 },
    async cause({ replica, lab }) {
      const other = await startRedis(lab);
      await replica.call('REPLICAOF', other.host, other.port);
    },
    changes: ({ replica }) => [replica],
  },
  'master-host, after a scale-down from five to three': {
    options: { ...QUICK, quorum: 2, sentinels: hosts(2, 3, 4, 5, 6), servers: hosts(2)[0], replicas: hosts(3, 4) },
    async cause({ group }) {
      for (const sentinel of group.sentinels.slice(3)) await sentinel.kill();
    },
    says: () =>
      /host 127.0.0.2, a failover needs 3 sentinels, and 2 of 5 would be left; .* still count 2 .* SENTINEL RESET/,
    changes: everyone,
  },
  'locked-out, of one sentinel': {
    options: { ...QUICK, servers: { password: 'right', settings: ['masterauth right'] }, authPass: 'right' },
    async cause({ sentinel }) {
      await sentinel.restart(sentinel.configText().replace(/(auth-pass \S+) "?right"?/, '$1 wrong'));
      return { MASTER_PASSWORD: 'right' };
    },
    says: ({ sentinel }) => `The sentinel ${sentinel.address} cannot log in`,
    afterwards: ({ sentinel }) => restartBeforeRedis7([sentinel]),
    changes: ({ sentinel }) => [sentinel],
  },
  'cannot-save': {
    options: QUICK,
    async cause({ replica, lab }) {
      await replica.call('CONFIG', 'SET', 'save', '3600 1');
      const blocker = `${replica.configFile.replace(/redis.conf$/, '')}dump.rdb`;
      await paste(`rm -f ${blocker}; mkdir ${blocker}`, lab.folder);
      await replica.call('BGSAVE');
      return { repair: `rmdir ${blocker}` };
    },
    says: ({ replica }) => `The last save of ${replica.address}`,
    changes: () => [],
  },
  'replica-too-small': {
    async cause({ master, replica }) {
      await fill(master);
      await replica.call('CONFIG', 'SET', 'maxmemory', '2mb');
    },
    says: ({ replica }) => `${replica.address} of ${SHARD} has a maxmemory of 2 MiB`,
    changes: ({ replica }) => [replica],
  },
  'settings-differ': {
    cause: ({ sentinel }) => sentinel.call('SENTINEL', 'SET', SHARD, 'down-after-milliseconds', 600_000),
    says: ({ sentinel }) => `${sentinel.address} has down-after-milliseconds 600000, where others have 60000`,
    changes: ({ sentinel }) => [sentinel],
  },
  'writes-to-replica': {
    async cause({ replica, lab }) {
      // Like a client that asks Sentinel whenever it connects, it leaves for good once it is disconnected.
      const client = new Redis({ host: replica.host, port: replica.port, retryStrategy: null }).on('error', () => {});
      const timer = setInterval(() => void client.set('key', 'value').catch(() => {}), 100);
      lab.defer(() => (clearInterval(timer), client.disconnect()));
    },
    says: ({ replica, master }) => RegExp(`replica ${replica.address} .* master ${master.address}`),
    changes: () => [],
  },
  'clients-refused': {
    async cause({ master, lab }) {
      const idle = new Redis({ host: master.host, port: master.port });
      lab.defer(() => idle.disconnect());
      await idle.call('CONFIG', 'SET', 'maxclients', 20);
      const leaked = Array.from({ length: 20 }, () =>
        new Redis({ host: master.host, port: master.port, retryStrategy: null }).on('error', () => {}),
      );
      lab.defer(() => leaked.forEach((client) => client.disconnect()));
      return { repair: () => idle.call('CLIENT', 'KILL', 'TYPE', 'normal') };
    },
    says: () => 'at its maxclients of 20',
    changes: ({ master }) => [master],
  },
  'loopback-address': {
    options: { sentinels: hosts(1, 1, 4), servers: { settings: ['bind 127.0.0.1 127.0.0.9'] } },
    cause: async () => ({ MASTER_HOST: '127.0.0.9' }),
    says: ({ sentinel }) => `by ${sentinel.address}, which`,
    changes: ({ sentinel }) => [sentinel],
  },
};

/** What a command could change in each member that runs, by address. */
async function settingsOf({ group }: Scene) {
  const read = async (member: RedisServer, ask: () => Promise<unknown>) => [
    member.address,
    await ask().catch(() => 'no answer'),
  ];
  const ofSentinels = group.sentinels.map((one) =>
    read(one, async () =>
      readFileSync(one.configFile, 'utf8')
        .replaceAll('"', '')
        .match(/^sentinel (?:monitor|down-after|failover-timeout|auth-pass).*/gm),
    ),
  );
  const ofServers = group
    .shard(SHARD)
    .servers.map((one) => read(one, async () => (await one.call('CONFIG', 'GET', '*')).join()));
  return Object.fromEntries(await Promise.all([...ofSentinels, ...ofServers]));
}

test.concurrent.for(Object.entries(FAULTS))('the runbook ends %s', async ([name, fault], context: TestContext) => {
  const { expect } = context;
  const [reason] = name.split(',') as [string];
  const { lab, group } = await setUp(context, { shards: [SHARD], replicas: 2, downAfter: PATIENT, ...fault.options });
  const { master, servers } = group.shard(SHARD);
  const scene = { lab, group, master, replica: servers.at(-1)!, sentinel: group.sentinels.at(-1)! };
  const exporter = await watch(lab, group.addresses.slice(0, 3), fault.settings);
  const found = async () => (await exporter.report()).findings.filter((finding) => finding.reason === reason);

  const given = await fault.cause(scene);
  const { repair, ...env } = (typeof given === 'object' ? given : {}) as Record<string, any>;
  await eventually(context, found).toMatchObject([{ message: expect.stringMatching(fault.says?.(scene) ?? '') }]);
  const { mitigation } = await openRunbook(exporter.url, (await found())[0]!);
  await (typeof repair === 'string' ? paste(repair, lab.folder) : repair?.());
  const before = await settingsOf(scene);
  expect(mitigation).not.toEqual([]);
  for (const block of mitigation) await paste(block, lab.folder, env);
  await fault.afterwards?.(scene);

  // A count of 0 is an answer, where a finding that is merely gone may be unknown.
  await eventually(context, async () => (await exporter.scrape()).value('driftwatch_findings', { reason })).toBe(0);
  const after = await settingsOf(scene);
  const mayChange = fault.changes(scene).map(({ address }) => address);
  const others = (all: object) => Object.entries(all).filter(([address]) => !mayChange.includes(address));
  expect(others(after)).toEqual(others(before));
});
