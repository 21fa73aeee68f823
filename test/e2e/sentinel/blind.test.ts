/** Faults that Sentinel does not flag, or that CKQUORUM does not show. */
import { test } from 'vitest';
import { startSentinel } from '../../lab/sentinel.ts';
import { eventually, PATIENT, setUp, watch } from './watch.ts';

const SHARD = 'shard01';

test.concurrent('sees a dead master through TILT, and says why no failover comes', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context);
  const exporter = await watch(lab, group.addresses);
  await group.tilt(group.sentinels);
  await eventually(context, () => exporter.message('no-quorum')).toContain('0 of 3 not in TILT');
  expect(await exporter.reasons()).toEqual(['no-quorum']);

  await group.shard(SHARD).master.kill();
  await eventually(context, () => exporter.message('master-down')).toContain('not in TILT');
  expect(await exporter.values('subjectively_down', { role: 'master' })).toEqual([0, 0, 0]);
});

test.concurrent('counts a sentinel in TILT as a vote, though not towards the quorum', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { quorum: 1 });
  const exporter = await watch(lab, group.addresses);
  await group.tilt(group.sentinels.slice(1));
  await eventually(context, () => exporter.values('tilt')).toEqual([0, 1, 1]);
  await eventually(context, exporter.reasons).toEqual([]);

  await group.shard(SHARD).master.kill();
  await eventually(context, () => exporter.value('failovers_total')).toBe(1);
  expect((await exporter.values('tilt')).slice(1)).toEqual([1, 1]);
});

test.concurrent('sees a dead master through RESETs that keep clearing its timers', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { downAfter: 8000 });
  const exporter = await watch(lab, group.addresses);
  await group.shard(SHARD).master.kill();
  await eventually(context, async () => {
    const silences = await exporter.values('last_ok_ping_reply_seconds', { role: 'master' });
    if (Math.min(...silences) > 2) for (const one of group.sentinels) await one.call('SENTINEL', 'RESET', SHARD);
    return exporter.reasons();
  }).toContain('master-down');
  expect(await exporter.values('sdown_total', { redis_server: group.shard(SHARD).master.address })).toEqual([0, 0, 0]);
  await eventually(context, () => exporter.message('no-quorum')).toMatch(/3 are up, but they have not met/);
});

test.concurrent('tells a master that refuses the sentinels from a dead one', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { sentinels: 1, replicas: 0 });
  const exporter = await watch(lab, group.addresses);
  const { master } = group.shard(SHARD);
  await master.call('ACL', 'SETUSER', 'default', '-ping');
  await eventually(context, () => exporter.message('master-down')).toMatch(
    /answers Sentinel's PING with errors .* no replica can be promoted \(Sentinel lists none\)/,
  );
  expect((await master.info()).role).toBe('master');
  await master.kill();
  await eventually(context, () => exporter.message('master-down')).toContain('is down and');
});

test.concurrent('does not count sentinels that came back empty, until they monitor the shard', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { downAfter: PATIENT });
  const exporter = await watch(lab, group.addresses);
  const [kept, ...emptied] = group.sentinels;
  for (const one of emptied) await one.restart(`bind ${one.host}\nport ${one.port}\n`);
  await eventually(context, () => exporter.values('monitored_shards')).toEqual([1, 0, 0]);
  await eventually(context, () => exporter.message('no-quorum')).toContain(
    `answering but not monitoring it: ${emptied[0]!.address} and ${emptied[1]!.address}`,
  );
  expect(await kept!.call('SENTINEL', 'CKQUORUM', SHARD)).toMatch(/^OK 3/);
  expect(await exporter.check()).toMatchObject({ code: 1, reasons: ['no-quorum'] });

  const { host, port } = group.shard(SHARD).master;
  await emptied[0]!.call('SENTINEL', 'MONITOR', SHARD, host, port, 2);
  await emptied[0]!.call('SENTINEL', 'SET', SHARD, 'down-after-milliseconds', PATIENT);
  await eventually(context, exporter.reasons).toEqual([]);
});

test.concurrent('compares a group with what is expected of it, counting only the living', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { replicas: 2 });
  const exporter = await watch(lab, group.addresses, { expect: { shards: [SHARD], replicas: 2, sentinels: 3 } });
  const { master, replicas } = group.shard(SHARD);
  await eventually(context, exporter.reasons).toEqual([]);

  const stranger = await startSentinel(lab, { settings: group.monitorLines(SHARD, master) });
  await replicas[0]!.kill();
  await eventually(context, exporter.reasons).toEqual(['too-few-replicas', 'unexpected-sentinels']);
  expect(await exporter.message('unexpected-sentinels')).toContain(': 4, where expect.sentinels is 3');
  await Promise.all([stranger.kill(), replicas[0]!.restart()]);
  await eventually(context, exporter.reasons).toEqual([]);

  await group.removeShard(SHARD);
  await eventually(context, async () => (await exporter.report()).findings).toMatchObject([
    { reason: 'shard-missing', severity: 'critical', subject: { redis_group: 'g', shard: SHARD } },
  ]);
});

test.concurrent('notes sentinels that it was not given, and takes no empty group for a sound one', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { downAfter: PATIENT });
  const exporter = await watch(lab, group.addresses.slice(0, 1));
  expect(await exporter.report()).toMatchObject({
    findings: [],
    notes: [expect.stringMatching(/know of 3 sentinels.* 1 /)],
  });
  await group.removeShard(SHARD);
  await eventually(context, exporter.reasons).toEqual(['shard-missing']);
  expect(await exporter.check()).toMatchObject({ code: 1, reasons: ['shard-missing'] });
});

test.concurrent('has nothing critical to say of a RESET of one sentinel at a time', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { downAfter: PATIENT });
  const exporter = await watch(lab, group.addresses, { expect: { shards: [SHARD], replicas: 1, sentinels: 3 } });
  for (const sentinel of group.sentinels) {
    await sentinel.call('SENTINEL', 'RESET', SHARD);
    await group.settled(SHARD);
    await eventually(context, async () => (await sentinel.peers(SHARD)).length).toBe(2);
  }
  expect(exporter.everCritical()).toEqual([]);
  expect(await exporter.value('master_restarts_total')).toBe(0);
});
