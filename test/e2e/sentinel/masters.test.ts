/** Masters that answer Sentinel and are not what it takes them for. */
import { test, type TestContext } from 'vitest';
import { type RedisServer, startRedis } from '../../lab/redis.ts';
import { type LabGroup, startSentinel } from '../../lab/sentinel.ts';
import { testLab } from '../../lab/scope.ts';
import { eventually, PATIENT, setUp, watch } from './watch.ts';

const SHARD = 'shard01';

const writeKeys = (server: RedisServer, count: number, prefix = 'key') =>
  server.call('MSET', ...Array.from({ length: count }, (_, index) => [`${prefix}${index}`, 'x']).flat());

/** A write that tells how it was refused. */
const tryWrite = (server: RedisServer) => server.call('SET', 'probe', 'x').catch(({ message }) => message);

test.concurrent('goes through an ordinary failover without a flicker', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { replicas: 2 });
  const exporter = await watch(lab, group.addresses);
  const { from } = await group.killMaster(SHARD);
  const dead = { redis_server: from.address, role: 'slave' };
  await eventually(context, async () => {
    const scrape = await exporter.scrape();
    const value = (name: string, match = {}) => scrape.value(`driftwatch_sentinel_${name}`, match);
    if (value('failovers_total') === 1) {
      expect.soft(scrape.value('driftwatch_findings', { reason: 'master-down' })).toBe(0);
      expect.soft(value('replicas', { kind: 'down' })).toBe(1);
    }
    return scrape.series('driftwatch_sentinel_subjectively_down', dead).map((series) => series.value);
  }).toEqual([1, 1, 1]);
  expect(exporter.everCritical()).toBeOneOf([[], ['master-down']]);
  expect(await exporter.value('master_restarts_total')).toBe(0);
});

test.concurrent('shows two masters in a planned failover only until Sentinel demotes the old one', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { downAfter: PATIENT, failoverTimeout: PATIENT });
  const exporter = await watch(lab, group.addresses);
  await group.failover(SHARD);
  await group.settled(SHARD);
  await eventually(context, exporter.reasons).toEqual([]);
  expect(exporter.everCritical().filter((reason) => reason !== 'two-masters')).toEqual([]);
  expect(await exporter.value('master_restarts_total')).toBe(0);
});

test.concurrent('names both masters when Sentinel cannot demote the old one', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context);
  const exporter = await watch(lab, group.addresses);
  const { from, to } = await group.killMaster(SHARD);
  await from.restart(`${from.configText()}\nrename-command SLAVEOF ""\n`);
  await eventually(context, () => exporter.message('two-masters')).toContain(`${to.address}, but ${from.address}`);
  expect(await exporter.value('replicas', { kind: 'writable' })).toBe(0);
  expect((await exporter.check()).reasons).toContain('two-masters');
  expect(
    await exporter.checkPools({ old: ['masters', from], reports: ['slaves-rw', from], new: ['masters', to] }),
  ).toEqual(['old masters-using-replica', 'reports slave-rw-using-master']);

  await from.call('REPLICAOF', to.host, to.port);
  await eventually(context, exporter.reasons).toEqual([]);
});

test.concurrent('tells a monitored replica from a dead master, before and after Sentinel flags it', async (context) => {
  const { expect } = context;
  const lab = testLab(context);
  const master = await startRedis(lab);
  const { host, port } = await startRedis(lab, { replicaOf: master });
  const settings = [`sentinel monitor a ${host} ${port} 1`, 'sentinel down-after-milliseconds a 3000'];
  const exporter = await watch(lab, [(await startSentinel(lab, { settings })).address]);
  await eventually(context, () => exporter.message('master-is-replica')).toContain(`a replica of ${master.address}`);
  expect(await exporter.checkPools({ writes: ['masters', { host, port }] })).toEqual(['writes masters-using-replica']);
  await eventually(context, () => exporter.value('subjectively_down')).toBe(1);
  expect(exporter.everCritical()).toEqual(['master-is-replica']);
});

test.concurrent('counts a server that is listed under two addresses once', async (context) => {
  const { expect } = context;
  const servers = { settings: ['bind 127.0.0.1 127.0.0.2'] };
  const { lab, group } = await setUp(context, { sentinels: 1, servers, downAfter: PATIENT, failoverTimeout: PATIENT });
  const sentinel = group.sentinels[0]!;
  const aliases = group.shard(SHARD).servers.map(({ port }) => `sentinel known-replica ${SHARD} 127.0.0.2 ${port}\n`);
  await sentinel.restart(`${sentinel.configText()}\n${aliases.join('')}`);
  // In TILT it will not tell the master to copy itself.
  await group.tilt([sentinel]);
  const exporter = await watch(lab, group.addresses, { expect: { replicas: 2 } });
  await eventually(context, () => exporter.values('reports_master')).toHaveLength(4);
  expect(await exporter.reasons()).toEqual(['no-quorum', 'too-few-replicas']);
  expect(await exporter.value('promotable_replicas')).toBe(1);
  expect(await exporter.values('server_info')).toHaveLength(2);
});

test.concurrent('reports each way in which a master answers and refuses writes', async (context) => {
  const { expect } = context;
  const shards = ['alone', 'short', 'full', 'evicting', 'loading', 'served'];
  // One sentinel with a quorum of 2 starts no failover.
  const servers = { settings: ['appendonly yes'] };
  const { lab, group } = await setUp(context, { shards, servers, sentinels: 1, quorum: 2, downAfter: 3000 });
  const exporter = await watch(lab, group.addresses);
  const master = (shard: string) => group.shard(shard).master;
  const refusals = async () => {
    await Promise.all(['short', 'evicting'].map((shard) => tryWrite(master(shard))));
    return exporter.messages('writes-refused');
  };

  await master('served').call('CONFIG', 'SET', 'min-replicas-to-write', 1);
  await master('alone').call('CONFIG', 'SET', 'min-replicas-to-write', 1);
  await group.shard('alone').replicas[0]!.kill();
  await master('short').call('CONFIG', 'SET', 'min-replicas-to-write', 2);
  await master('full').call('CONFIG', 'SET', 'maxmemory', 1);
  await master('evicting').call('CONFIG', 'SET', 'maxmemory-policy', 'allkeys-lru');
  await master('evicting').call('CONFIG', 'SET', 'maxmemory', '20mb');
  // It answers after each thousand commands that it reads from its append-only file.
  await master('loading').call('EVAL', "for i = 1, 200000 do redis.call('INCR', KEYS[1]) end", 1, 'key');
  await master('loading').restart(`${master('loading').configText()}\nkey-load-delay 500\n`);

  await eventually(context, refusals).toEqual({
    alone: expect.stringContaining('min-replicas-to-write'),
    short: expect.stringContaining('min-replicas-to-write'),
    full: expect.stringContaining('maxmemory'),
    loading: expect.stringContaining('loading'),
  });
  expect(await Promise.all(shards.map(async (shard) => (await tryWrite(master(shard))).split(' ')[0]))).toEqual([
    'NOREPLICAS',
    'NOREPLICAS',
    'OOM',
    'OK',
    'LOADING',
    'OK',
  ]);
  const { findings } = await exporter.check();
  expect(findings.filter(({ reason }) => reason === 'writes-refused').map(({ subject }) => subject.shard)).toEqual([
    'alone',
    'full',
    'loading',
  ]);

  await group.shard('alone').replicas[0]!.restart();
  await master('short').call('CONFIG', 'SET', 'min-replicas-to-write', 1);
  await master('full').call('CONFIG', 'SET', 'maxmemory', 0);
  await master('loading').restart(`${master('loading').configText()}\nkey-load-delay 0\n`);
  await eventually(context, refusals).toEqual({});
  expect(await exporter.messages('restarted-empty')).toEqual({});
});

test.concurrent('counts each restart of a master once, and reports the one that lost its keys', async (context) => {
  const { expect } = context;
  const shards = [
    { name: 'forgetful' },
    { name: 'saved' },
    { name: 'logged', servers: { settings: ['appendonly yes'] } },
    { name: 'unused' },
  ];
  const { lab, group } = await setUp(context, { shards, replicas: 0, downAfter: PATIENT });
  const master = (shard: string) => group.shard(shard).master;
  for (const shard of ['forgetful', 'saved', 'logged']) await writeKeys(master(shard), 100);
  await master('saved').call('SAVE');
  await untilCached(context, group, ['forgetful', 'saved', 'logged'], 'keys=100,');
  const exporter = await watch(lab, group.addresses);
  expect(await exporter.values('master_restarts_total')).toEqual([0, 0, 0, 0]);

  await Promise.all(group.shards.map((shard) => shard.master.restart()));
  await writeKeys(master('forgetful'), 10, 'new');
  for (const { name, master: server } of group.shards)
    await untilCached(context, group, [name], (await server.info()).run_id!);
  await eventually(context, () => exporter.values('master_restarts_total')).toEqual([1, 1, 1, 1]);
  await eventually(context, () => exporter.messages('restarted-empty')).toEqual({
    forgetful: expect.stringContaining('of its 100 keys'),
  });
  expect(exporter.everCritical()).toEqual(['restarted-empty']);
  expect(await exporter.values('failovers_total')).toEqual([0, 0, 0, 0]);
  expect((await exporter.report()).events.map(({ type }) => type)).toEqual(Array(4).fill('master-restarted'));
});

async function untilCached(context: TestContext, { sentinels }: LabGroup, shards: string[], text: string) {
  for (const sentinel of sentinels) {
    for (const shard of shards) {
      await eventually(context, async () => String(await sentinel.call('SENTINEL', 'INFO-CACHE', shard))).toContain(
        text,
      );
    }
  }
}
