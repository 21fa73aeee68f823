/** What Sentinel does not judge, each beside its harmless twin. The faults that a command ends are in mitigations.test.ts. */
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { test } from 'vitest';
import { startExporter } from '../../lab/exporter.ts';
import { startSentinelGroup } from '../../lab/sentinel.ts';
import { eventually, PATIENT, setUp, watch } from './watch.ts';

const SHARD = 'shard01';
const hosts = (...last: number[]) => last.map((each) => ({ host: `127.0.0.${each}` }));

test.concurrent.for<[string, number[], number[], RegExp | undefined]>([
  ['three hosts, each with a server and a sentinel', [2, 3, 4], [3, 4], undefined],
  ['two sentinels beside the master', [2, 2, 3], [3], /needs 2 sentinels, and 1 of 3 would be left/],
  ['its only replica beside the master', [3, 4, 5], [2], /needs a replica, and none would be left/],
])('a shard on %s', async ([, sentinels, replicas, expected], context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, {
    sentinels: hosts(...sentinels),
    servers: hosts(2)[0],
    replicas: hosts(...replicas),
    downAfter: PATIENT,
  });
  const { findings } = await (await watch(lab, group.addresses)).check();
  expect(findings).toMatchObject(expected ? [{ reason: 'master-host', message: expect.stringMatching(expected) }] : []);
});

test.concurrent('a replica with a new password is locked out, and one that is dead is not', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { replicas: 3 });
  const exporter = await watch(lab, group.addresses, { expect: { replicas: 2 } });
  const [, dead, changed] = group.shard(SHARD).replicas;
  await dead!.kill();
  await changed!.kill();
  lab.write(changed!.configFile.slice(lab.folder.length + 1), `${changed!.configText()}\nrequirepass new\n`);
  changed!.daemon.start();
  await eventually(context, () => exporter.message('locked-out')).toContain(`${changed!.address} of ${SHARD} runs`);
  await eventually(context, () => exporter.message('too-few-replicas')).toContain(
    `${changed!.address} runs but refuses`,
  );
  expect(await exporter.reasons()).toEqual(['locked-out', 'too-few-replicas']);
  expect(await exporter.labels('server_state_info', { state: 'down' })).toMatchObject([
    { redis_server: dead!.address },
  ]);
});

test.concurrent(
  'a full cache, a few refused writes and an old rejection are no finding, and show in the gauges',
  async (context) => {
    const { expect } = context;
    const settings = ['maxmemory 3mb', 'maxmemory-policy allkeys-lru'];
    const { lab, group } = await setUp(context, { servers: { settings }, downAfter: PATIENT });
    const exporter = await watch(lab, group.addresses);
    const { master, replicas } = group.shard(SHARD);
    const client = new Redis({ host: master.host, port: master.port });
    lab.defer(() => client.disconnect());
    for (let key = 0; key < 40; key++) await client.setrange(`key-${key}`, 100_000, 'x');
    await client.call('CONFIG', 'SET', 'maxclients', 1);
    await expect(master.call('PING')).rejects.toThrow(/max number|closed/i);
    await client.call('CONFIG', 'SET', 'maxclients', 100);
    await expect(replicas[0]!.call('SET', 'key', 'value')).rejects.toThrow('READONLY');

    await eventually(context, () =>
      exporter.value('server_readonly_errors_total', { redis_server: replicas[0]!.address }),
    ).toBe(1);
    await sleep(4000);
    const ofMaster = (name: string) => exporter.value(name, { redis_server: master.address });
    expect(
      await Promise.all(['server_memory_max_bytes', 'server_clients_max', 'server_save_failed'].map(ofMaster)),
    ).toEqual([3 * 2 ** 20, 100, 0]);
    expect(await exporter.reasons()).toEqual([]);
    expect(exporter.daemon.log).not.toContain('writes-to-replica');
  },
);

test.concurrent('sentinels that are full refuse clients when they are most', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, {
    sentinels: [{}, { settings: ['maxclients 10'] }, { settings: ['maxclients 10'] }],
    downAfter: PATIENT,
  });
  const exporter = await watch(lab, group.addresses);
  const leak = ({ host, port }: { host: string; port: number }) => {
    const clients = Array.from({ length: 12 }, () =>
      new Redis({ host, port, retryStrategy: null }).on('error', () => {}),
    );
    lab.defer(() => clients.forEach((client) => client.disconnect()));
  };
  leak(group.sentinels[2]!);
  await eventually(context, () => exporter.value('connected_clients', { sentinel: group.addresses[2]! })).toBe(10);
  expect(await exporter.reasons()).toEqual([]);
  leak(group.sentinels[1]!);
  await eventually(context, exporter.reasons).toEqual(['clients-refused']);
  expect((await exporter.check()).reasons).toContain('clients-refused');
});

test.concurrent(
  "a server at another group's dead address is claimed twice, and a group that is named twice is not",
  async (context) => {
    const { expect } = context;
    const { lab, group: shop } = await setUp(context, { replicas: 2, failoverTimeout: 2000 });
    const lost = shop.shard(SHARD).replicas[1]!;
    await lost.kill();
    const blog = await startSentinelGroup(lab, { downAfter: PATIENT, failoverTimeout: 2000 });
    const sentinel = Object.entries({ blog, shop, again: shop }).map(([name, { addresses }]) => ({
      name,
      addresses,
      pollInterval: '500ms',
    }));
    const exporter = await startExporter(lab, { sentinel: sentinel.slice(1) });
    const findings = async () => (await exporter.report()).findings;
    expect(await findings()).toEqual([]);

    await exporter.reload({ sentinel: sentinel.slice(0, 2) });
    await lost.restart(
      `bind 127.0.0.1\nport ${lost.port}\nsave ""\nreplicaof 127.0.0.1 ${blog.shard(SHARD).master.port}\n`,
    );
    const claimed = [
      {
        reason: 'claimed-twice',
        subject: { redis_server: lost.address },
        message: expect.stringMatching(/of blog .* of shop /),
      },
    ];
    await eventually(context, findings).toMatchObject(claimed);
    await sleep(6000);
    expect(await findings()).toMatchObject(claimed);
    expect(exporter.daemon.log).not.toMatch(/finding has cleared.*claimed-twice/);
    expect(
      (await exporter.scrape()).series('driftwatch_sentinel_promotable_replicas').map(({ value }) => value),
    ).toEqual([1, 1]);
  },
);

test.concurrent.for(['one sentinel after the other', 'all at once'])(
  "an operator's promotion is one failover, told to %s",
  async (how, context) => {
    const { expect } = context;
    const { lab, group } = await setUp(context, { downAfter: PATIENT });
    const exporter = await watch(lab, group.addresses);
    const {
      master,
      replicas: [replica],
    } = group.shard(SHARD);
    async function monitor({ host, port }: typeof master) {
      if (how === 'all at once') {
        await group.removeShard(SHARD);
        await eventually(context, exporter.reasons).toEqual(['shard-missing']);
      }
      for (const sentinel of group.sentinels) {
        if (how !== 'all at once') await sentinel.call('SENTINEL', 'REMOVE', SHARD);
        await sentinel.call('SENTINEL', 'MONITOR', SHARD, host, port, 2);
      }
    }
    await sleep(3000);
    await monitor(master);
    await group.settled(SHARD);
    await eventually(context, () => exporter.values('known_replicas')).toEqual([1, 1, 1]);
    expect(await exporter.value('failovers_total')).toBe(0);

    await master.kill();
    await replica!.call('REPLICAOF', 'NO', 'ONE');
    await monitor(replica!);
    await eventually(context, () => exporter.value('failovers_total')).toBe(1);
    await sleep(2000);
    expect((await exporter.report()).events).toMatchObject([
      { type: 'failover', details: { from: master.address, to: replica!.address } },
    ]);
  },
);

test.concurrent(
  'three planned failovers are no flapping, and one for a dead master is not planned',
  async (context) => {
    const { expect } = context;
    const { lab, group } = await setUp(context, { replicas: 2, downAfter: 4000, failoverTimeout: 2000 });
    const exporter = await watch(lab, group.addresses);
    for (let round = 0; round < 3; round++) {
      const { from, to } = await group.failover(SHARD);
      await from.call('REPLICAOF', to.host, to.port);
      await group.settled(SHARD);
    }
    await eventually(context, () => exporter.value('failovers_total')).toBe(3);
    expect([await exporter.value('unplanned_config_epoch'), await exporter.value('last_failover_planned')]).toEqual([
      0, 1,
    ]);
    await group.killMaster(SHARD);
    await eventually(context, async () =>
      (await exporter.report()).events.map(({ details }) => details.planned),
    ).toEqual(['false', 'true', 'true', 'true']);
    expect(exporter.everCritical()).not.toContain('flapping');
  },
);

test.concurrent('sentinels that may not ask each other for votes are named as the cause', async (context) => {
  const { lab, group } = await setUp(context);
  // Redis 6.2 cannot deny one subcommand.
  const allowed = ['masters', 'replicas', 'ckquorum', 'info-cache'].map((name) => `+sentinel|${name}`);
  for (const sentinel of group.sentinels) await sentinel.call('ACL', 'SETUSER', 'default', '-sentinel', ...allowed);
  const exporter = await watch(lab, group.addresses);
  await group.shard(SHARD).master.kill();
  await eventually(context, () => exporter.message('master-down')).toContain("none gets the others' word");
  const { expect } = context;
  expect(await exporter.values('objectively_down')).toEqual([0, 0, 0]);
});

test.concurrent('a refusal is as old as it was seen to be, however old the master', async (context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, { replicas: 0 });
  const exporter = await watch(lab, group.addresses);
  await sleep(5000);
  const began = Date.now();
  await group.shard(SHARD).master.call('CONFIG', 'SET', 'maxmemory', '1');
  const refusal = ({ findings }: Awaited<ReturnType<typeof exporter.report>>) =>
    findings.find(({ reason }) => reason === 'writes-refused');
  await eventually(context, async () => refusal(await exporter.report())).toBeDefined();
  expect(Date.parse(refusal(await exporter.report())!.since!)).toBeGreaterThan(began - 3000);
  expect(refusal(await exporter.check())?.since).toBeNull();
});

test.concurrent('a replica that announces a host name has its lag', async (context) => {
  const { lab, group } = await setUp(context, {
    replicas: [{ settings: ['replica-announce-ip localhost'] }],
    downAfter: PATIENT,
  });
  const exporter = await watch(lab, group.addresses);
  await eventually(context, () => exporter.labels('replica_lag_bytes')).toMatchObject([
    { redis_server: group.shard(SHARD).replicas[0]!.address },
  ]);
  const { expect } = context;
  expect(await exporter.value('replica_lag_seconds')).toBeLessThan(5);
});
