import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { driftwatch } from '../../lab/exporter.ts';
import { startRedis } from '../../lab/redis.ts';
import { startSentinel } from '../../lab/sentinel.ts';
import { until } from '../../lab/wait.ts';
import { eventually, PATIENT, setUp, watch } from './watch.ts';

const SHARD = 'shard01';

test.concurrent(
  'warns of a replica that cannot be promoted, and then reports the failover that fails',
  async (context) => {
    const { expect } = context;
    const { lab, group } = await setUp(context, { replicas: [{ priority: 0 }] });
    const exporter = await watch(lab, group.addresses);
    const { master, replicas } = group.shard(SHARD);
    const checked = await driftwatch(['check', '--config.file', exporter.configFile, '--output', 'json']);
    expect(checked.code).toBe(1);
    expect(JSON.parse(checked.stdout).findings).toMatchObject([
      {
        check: 'shard-at-risk',
        reason: 'no-promotable-replica',
        subject: { redis_group: 'g', shard: SHARD },
        message: expect.stringContaining(`${replicas[0]!.address} has replica-priority 0`),
      },
    ]);

    await master.kill();
    await eventually(context, () =>
      exporter.value('failover_aborts_total', { reason: 'no-good-slave' }),
    ).toBeGreaterThan(0);
    await eventually(context, exporter.reasons).toEqual(['master-down', 'no-promotable-replica']);
    expect(await exporter.value('failovers_total')).toBe(0);

    await master.restart();
    await eventually(context, exporter.reasons).toEqual(['no-promotable-replica']);
    await replicas[0]!.call('CONFIG', 'SET', 'replica-priority', 100);
    await eventually(context, exporter.reasons).toEqual([]);
  },
);

test.concurrent('a check just after a switch does not take the dead old master for a live replica', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { sentinels: 1 });
  const exporter = await watch(lab, group.addresses);
  const { master } = group.shard(SHARD);

  await master.kill();
  const hasSwitched = async () => (await group.sentinels[0]!.master(SHARD)).port !== String(master.port);
  await until('the switch', hasSwitched, { interval: 10 });
  expect(await exporter.check()).toMatchObject({ code: 1, reasons: expect.arrayContaining(['no-promotable-replica']) });
});

test.concurrent('calls a replica promotable just when Sentinel accepts a failover to it', async (context) => {
  const { expect } = context;
  const expected = { healthy: 1, unsynced: 1, unannounced: 1, barred: 0, dead: 0, 'cut-off': 0 };
  // One sentinel with a quorum of 2 starts no failover by itself.
  const options = { shards: Object.keys(expected), sentinels: 1, quorum: 2, downAfter: 1000 };
  const { lab, group } = await setUp(context, options);
  const exporter = await watch(lab, group.addresses);
  const replicaOf = (shard: string) => group.shard(shard).replicas[0]!;
  await replicaOf('unsynced').restart(`${readFileSync(replicaOf('unsynced').configFile, 'utf8')}masterauth wrong\n`);
  await replicaOf('unannounced').call('CONFIG', 'SET', 'replica-announced', 'no');
  await replicaOf('barred').call('CONFIG', 'SET', 'replica-priority', 0);
  await replicaOf('dead').kill();
  await replicaOf('cut-off').call('CONFIG', 'SET', 'masterauth', 'wrong');
  await group.shard('cut-off').master.call('CLIENT', 'KILL', 'TYPE', 'replica');

  await eventually(context, () => exporter.value('master_link_down_seconds', { shard: 'cut-off' })).toBeGreaterThan(12);
  await eventually(context, () => exporter.value('unsynced_replicas', { shard: 'unsynced' })).toBe(1);
  await eventually(context, () => exporter.value('replicas', { shard: 'unannounced', kind: 'unannounced' })).toBe(1);
  for (const [shard, count] of Object.entries(expected)) {
    await eventually(context, () => exporter.value('promotable_replicas', { shard })).toBe(count);
    const failover = () => group.sentinels[0]!.call('SENTINEL', 'FAILOVER', shard).catch(({ message }) => message);
    await eventually(context, failover).toMatch(count === 1 ? /^OK/ : /^NOGOOD/);
  }
  expect(await exporter.value('master_link_up', { shard: 'cut-off' })).toBe(0);
});

test.concurrent(
  'sees that stale sentinel entries have raised the majority, and never takes one for a server',
  async (context) => {
    const { expect } = context;
    const { lab, group } = await setUp(context);
    const exporter = await watch(lab, group.addresses);
    const settings = group.monitorLines(SHARD, group.shard(SHARD).master);
    const replaced = await Promise.all([1, 2, 3].map(() => startSentinel(lab, { settings })));
    await eventually(context, () => exporter.values('usable_sentinels')).toEqual([6, 6, 6]);

    await Promise.all(replaced.map(({ kill }) => kill()));
    await eventually(context, () => exporter.values('usable_sentinels')).toEqual([3, 3, 3]);
    expect((await exporter.report()).findings).toMatchObject([
      { reason: 'no-quorum', message: expect.stringContaining('needs 4 sentinels, with 3 of 6 usable') },
    ]);
    expect(await exporter.values('quorum_reachable')).toEqual([0, 0, 0]);
    await eventually(context, async () =>
      Math.min(...(await exporter.values('peer_sdown_total'))),
    ).toBeGreaterThanOrEqual(3);
    for (const { address } of replaced) expect(await exporter.naming(address)).toEqual([]);

    await replaced[0]!.restart();
    await eventually(context, exporter.reasons).toEqual([]);
    await eventually(context, () => exporter.values('peer_sdown_cleared_total')).not.toContain(0);
  },
);

test.concurrent('reports a sentinel that names another master, and sides with the majority', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { downAfter: PATIENT });
  const exporter = await watch(lab, group.addresses);
  const [stranger, odd, { master }] = [await startRedis(lab), group.sentinels[0]!, group.shard(SHARD)];
  async function monitor({ host, port }: typeof master) {
    await odd.call('SENTINEL', 'REMOVE', SHARD);
    await odd.call('SENTINEL', 'MONITOR', SHARD, host, port, 2);
    await odd.call('SENTINEL', 'SET', SHARD, 'down-after-milliseconds', PATIENT);
  }

  await monitor(stranger);
  await eventually(context, async () => (await exporter.report()).findings).toMatchObject([
    { reason: 'sentinels-disagree', message: expect.stringContaining(`${odd.address} names ${stranger.address}`) },
  ]);
  expect(await exporter.labels('server_info', { role: 'master' })).toMatchObject([{ redis_server: master.address }]);

  await monitor(master);
  await eventually(context, exporter.reasons).toEqual([]);
  expect(await exporter.naming(stranger.address)).toEqual([]);
  expect(await exporter.value('failovers_total')).toBe(0);
});

test.concurrent('follows shards and servers as they come and go', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { sentinels: 1, quorum: 1 });
  const exporter = await watch(lab, group.addresses);
  const added = await group.addShard({ name: 'added', replicas: [{ writable: true }, {}] });
  const shard = { shard: 'added' };
  const kinds = async () =>
    (await exporter.scrape())
      .series('driftwatch_sentinel_replicas', shard)
      .flatMap(({ labels, value }) => Array(value).fill(labels.kind));
  await eventually(context, kinds).toEqual(['writable', 'read-only']);
  expect(await exporter.value('failovers_total', shard)).toBe(0);
  expect(await exporter.values('sdown_total', shard)).toEqual([0, 0, 0]);

  const [kept, dead] = added.replicas;
  await dead!.kill();
  await kept!.call('CONFIG', 'SET', 'replica-read-only', 'yes');
  await eventually(context, kinds).toEqual(['read-only', 'down']);
  // A replica counts as down by its silence, a moment before Sentinel flags it.
  await eventually(context, () => exporter.value('sdown_total', { redis_server: dead!.address })).toBe(1);
  expect(await exporter.reasons()).toEqual([]);

  await group.sentinels[0]!.call('SENTINEL', 'RESET', 'added');
  await eventually(context, () => exporter.naming(dead!.address)).toEqual([]);
  await group.removeShard('added');
  await eventually(context, () => exporter.naming('added')).toEqual([]);
  expect(await exporter.value('failovers_total')).toBe(0);
});

test.concurrent('gives what Sentinel tells, in base units', async (context) => {
  const { expect } = context;
  const options = { sentinels: 1, replicas: [{ priority: 7 }], downAfter: 45_500, failoverTimeout: 90_000 };
  const { lab, group } = await setUp(context, options);
  const exporter = await watch(lab, group.addresses);
  await group.shard(SHARD).master.call('SET', 'key', 'x'.repeat(100_000));
  await eventually(context, () => exporter.value('replication_offset_bytes')).toBeGreaterThan(100_000);

  const scrape = await exporter.scrape();
  const shown = (role: string) =>
    Object.fromEntries(
      scrape.all
        .filter(({ labels }) => labels.sentinel && (labels.role ?? '') === role)
        .map(({ name, value }) => [name.replace('driftwatch_sentinel_', ''), value]),
    );
  const alive = { subjectively_down: 0, disconnected: 0, link_pending_commands: expect.any(Number) };
  expect(shown('master')).toMatchObject({ ...alive, reports_master: 1, read_only: 0 });
  expect(shown('slave')).toMatchObject({ ...alive, reports_master: 0, read_only: 1, replica_priority: 7 });
  expect(shown('slave')).toMatchObject({ master_link_up: 1, master_link_down_seconds: 0 });
  expect(shown('')).toMatchObject({ up: 1, subscribed: 1, monitored_shards: 1, running_scripts: 0, queued_scripts: 0 });
  expect(shown('')).toMatchObject({ quorum: 1, known_sentinels: 1, usable_sentinels: 1, known_replicas: 1 });
  expect(shown('')).toMatchObject({ down_after_seconds: 45.5, failover_timeout_seconds: 90, parallel_syncs: 1 });
  // In milliseconds, these would be far above the sentinel's age.
  const age = shown('').uptime_seconds! + 2;
  expect(shown('slave').role_reported_seconds).toBeLessThan(age);
  expect(shown('slave').last_ok_ping_reply_seconds).toBeLessThan(age);
  const info = await group.sentinels[0]!.info();
  expect(await exporter.labels('info')).toMatchObject([{ version: info.valkey_version ?? info.redis_version }]);
});
