import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { run } from '../../lab/daemon.ts';
import { program } from '../../lab/programs.ts';
import { startRelay } from '../../lab/relay.ts';
import { configFor, eventually, PATIENT, setUp, watch } from './watch.ts';

const SHARD = 'shard01';
/** With no poll due for an hour, only events can bring the news. */
const EVENTS_ONLY = { pollInterval: '1h' };

test.concurrent('counts the failover of a dead master once, and leaves no series with an old role', async (context) => {
  const { expect } = context;
  const shard = 'a "b" @ 127.0.0.1 1';
  const { lab, group } = await setUp(context, { shards: [shard, 'other'] });
  for (const sentinel of group.sentinels)
    await sentinel.call('SENTINEL', 'SET', 'other', 'down-after-milliseconds', PATIENT);
  const exporter = await watch(lab, group.addresses, EVENTS_ONLY);
  const counters = (await exporter.scrape()).all.filter(({ name }) => /^driftwatch_sentinel_.*_total$/.test(name));
  // Per shard: failovers, restarts, 4 reasons to abort, 2 servers' refused writes, and for each of 3 sentinels 3 counters and 2 for each of 2 servers.
  expect(counters.map(({ value }) => value)).toEqual(Array(2 * (2 + 4 + 2 + 3 * (3 + 2 * 2))).fill(0));

  const { from, to } = await group.killMaster(shard);
  const [old, promoted] = [{ redis_server: from.address }, { redis_server: to.address }];
  await eventually(context, () => exporter.values('subjectively_down', { ...old, role: 'slave' })).toEqual([1, 1, 1]);
  const scrape = await exporter.scrape();
  const roles = (server: string) =>
    new Set(scrape.all.flatMap(({ labels }) => (labels.redis_server === server && labels.role) || []));
  expect([roles(from.address), roles(to.address)]).toEqual([new Set(['slave']), new Set(['master'])]);
  expect(await exporter.value('failovers_total', { shard })).toBe(1);
  expect(await exporter.value('failovers_total', { shard: 'other' })).toBe(0);
  expect(await exporter.labels('last_failover_info')).toEqual([
    { redis_group: 'g', shard, from: from.address, to: to.address },
  ]);
  expect(await exporter.value('config_epoch', { shard })).toBe(
    Number((await group.sentinels[0]!.master(shard))['config-epoch']),
  );
  expect(await exporter.value('last_failover_duration_seconds')).toBeGreaterThan(0);
  expect(await exporter.values('sdown_total', old)).toEqual([1, 1, 1]);
  expect(await exporter.values('sdown_cleared_total', old)).toEqual([0, 0, 0]);
  expect(await exporter.values('odown_total', { shard })).toContain(1);
  expect(await run(program('promtool'), ['check', 'metrics'], { input: scrape.text })).toMatchObject({ code: 0 });

  // Before Redis 7 a sentinel first asks the new master for INFO up to ten seconds later, and announces nothing then.
  for (const sentinel of group.sentinels)
    await eventually(context, async () => (await sentinel.master(shard)).runid).toMatch(/\w/);
  await from.restart();
  await eventually(context, () => exporter.values('sdown_cleared_total', old)).toEqual([1, 1, 1]);
  expect(await exporter.values('reports_master', promoted)).toEqual([1, 1, 1]);
});

test.concurrent('counts two manual failovers in quick succession as two', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { replicas: 2, downAfter: PATIENT, failoverTimeout: PATIENT });
  const exporter = await watch(lab, group.addresses, EVENTS_ONLY);
  await group.failover(SHARD);
  const { from, to } = await group.failover(SHARD);
  await eventually(context, () => exporter.labels('last_failover_info')).toMatchObject([
    { from: from.address, to: to.address },
  ]);
  expect(await exporter.value('failovers_total')).toBe(2);
});

test.concurrent('leaves out a frozen sentinel, and does not count its late announcement', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { downAfter: PATIENT, failoverTimeout: PATIENT });
  const exporter = await watch(lab, group.addresses);
  const frozen = group.sentinels[2]!;
  const sentinel = frozen.address;

  frozen.freeze();
  await eventually(context, exporter.errors).toEqual([null, null, 'no answer within 3s']);
  const left = (await exporter.naming(sentinel)).filter(({ name }) => !name.endsWith('_total'));
  expect(left.map(({ name, value }) => `${name} ${value}`)).toEqual([
    'driftwatch_source_up 0',
    'driftwatch_labels 1',
    'driftwatch_sentinel_up 0',
  ]);
  expect(await exporter.reasons()).toEqual([]);
  await group.beginFailover(SHARD);
  await eventually(context, () => exporter.value('failovers_total')).toBe(1);

  frozen.thaw();
  await eventually(context, () => exporter.value('tilt', { sentinel })).toBe(1);
  await eventually(context, () =>
    exporter.labels('last_ok_ping_reply_seconds', { sentinel, role: 'master' }),
  ).toMatchObject([{ redis_server: group.shard(SHARD).replicas[0]!.address }]);
  expect(await exporter.value('failovers_total')).toBe(1);
});

test.concurrent('counts a failover once when every connection is cut in the middle of it', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context);
  const relays = await Promise.all(group.sentinels.map(({ port }) => startRelay(lab, port)));
  const exporter = await watch(
    lab,
    relays.map(({ address }) => address),
  );
  const { master, replicas } = group.shard(SHARD);
  // The replica is barred until the cut, so that the failover has begun by then and cannot have ended.
  await replicas[0]!.call('CONFIG', 'SET', 'replica-priority', 0);
  await eventually(context, () => exporter.values('replica_priority')).toEqual([0, 0, 0]);
  await master.kill();
  await eventually(context, () => exporter.values('objectively_down')).toContain(1);

  for (const relay of relays) relay.cut();
  await eventually(context, () => exporter.value('reachable_sentinels')).toBe(0);
  await replicas[0]!.call('CONFIG', 'SET', 'replica-priority', 100);
  await group.master(SHARD, master);
  expect([await exporter.value('failovers_total'), await exporter.reasons()]).toEqual([0, []]);

  for (const [index, relay] of relays.entries()) {
    relay.restore();
    await eventually(context, () => exporter.value('reachable_sentinels')).toBe(index + 1);
    expect(await exporter.value('failovers_total')).toBe(1);
  }
  expect(await exporter.labels('last_failover_info')).toMatchObject([
    { from: master.address, to: replicas[0]!.address },
  ]);
  expect(await exporter.value('last_failover_duration_seconds')).toBeUndefined();
});

test.concurrent(
  'keeps its counters while every sentinel is dead, and when they restart on old files',
  async (context) => {
    const { expect } = context;
    const { lab, group } = await setUp(context, { downAfter: PATIENT, failoverTimeout: PATIENT });
    const oldFiles = group.sentinels.map(({ configFile }) => readFileSync(configFile, 'utf8'));
    const exporter = await watch(lab, group.addresses);
    const { to } = await group.failover(SHARD);
    await eventually(context, () => exporter.value('failovers_total')).toBe(1);

    await Promise.all(group.sentinels.map(({ kill }) => kill()));
    await eventually(context, exporter.errors).toEqual(Array(3).fill('connection refused'));
    const scrape = await exporter.scrape();
    const gauges = scrape.all.map(({ name }) => name).filter((name) => /_sentinel_|findings/.test(name));
    expect(new Set(gauges.filter((name) => !/_total$|_last_failover_/.test(name)))).toEqual(
      new Set([
        'driftwatch_sentinel_reachable_sentinels',
        'driftwatch_sentinel_login_failed_sentinels',
        'driftwatch_sentinel_up',
      ]),
    );
    expect(await exporter.value('failovers_total')).toBe(1);

    for (const index of [0, 1]) await group.sentinels[index]!.restart(oldFiles[index]);
    await eventually(context, () => exporter.value('config_epoch')).toBe(0);
    await group.sentinels[2]!.restart();
    await eventually(context, () =>
      exporter.values('reports_master', { redis_server: to.address, role: 'master' }),
    ).toEqual([1, 1, 1]);
    expect([await exporter.value('failovers_total'), await exporter.value('config_epoch')]).toEqual([1, 1]);
  },
);

test.concurrent('starts with every sentinel down, and takes none that catches up for a failover', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { downAfter: PATIENT, failoverTimeout: PATIENT });
  const [stale, ...current] = group.sentinels;
  await stale!.kill();
  const { to } = await group.failover(SHARD);
  await Promise.all(current.map(({ kill }) => kill()));

  const exporter = await watch(lab, group.addresses);
  expect(await exporter.errors()).toEqual(Array(3).fill('connection refused'));
  expect([await exporter.value('reachable_sentinels'), await exporter.reasons()]).toEqual([0, []]);
  await stale!.restart();
  await eventually(context, () => exporter.value('failovers_total')).toBe(0);
  expect(await exporter.value('config_epoch')).toBeUndefined();

  await Promise.all(current.map((sentinel) => sentinel.restart()));
  await eventually(context, () =>
    exporter.values('reports_master', { redis_server: to.address, role: 'master' }),
  ).toEqual([1, 1, 1]);
  expect([await exporter.value('failovers_total'), await exporter.value('config_epoch')]).toEqual([0, 1]);
});

test.concurrent('keeps counting through a reload that changes the group', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { replicas: 2, downAfter: PATIENT, failoverTimeout: PATIENT });
  const relay = await startRelay(lab, group.sentinels[0]!.port);
  const exporter = await watch(lab, [relay.address]);
  await group.failover(SHARD);
  await eventually(context, () => exporter.value('failovers_total')).toBe(1);
  relay.cut();
  const { from, to } = await group.failover(SHARD);

  expect((await exporter.reload(configFor(group.addresses))).status).toBe(200);
  await eventually(context, () => exporter.value('reachable_sentinels')).toBe(3);
  expect(await exporter.value('failovers_total')).toBe(2);
  expect(await exporter.labels('last_failover_info')).toMatchObject([{ from: from.address, to: to.address }]);
  expect(await exporter.naming(relay.address)).toEqual([]);
});
