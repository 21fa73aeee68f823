/** What a running twemproxy does, where that is not what its file says. */
import { appendFileSync } from 'node:fs';
import { beforeAll, describe, it } from 'vitest';
import { driftwatch, type Exporter, startExporter } from '../../lab/exporter.ts';
import { type RedisServer, startRedis } from '../../lab/redis.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import { type LabGroup, startSentinelGroup } from '../../lab/sentinel.ts';
import { type LabProxy, startTwemproxy } from '../../lab/twemproxy.ts';
import { until } from '../../lab/wait.ts';
import { configFor, findingsOf, misrouted, proxyError, total } from './watching.ts';

const servers = suiteLab();
let group: LabGroup, master: RedisServer, replica: RedisServer;

beforeAll(async () => {
  group = await startSentinelGroup(servers, { sentinels: 1, downAfter: 600_000 });
  [master, replica] = group.shards[0]!.servers as [RedisServer, RedisServer];
});

const pools = { writes: 'masters' };
const entryFor = ({ configFile, statsAddress }: LabProxy) => ({ configFile, statsAddress, pools });
const reasons = async (exporter: Exporter) => (await exporter.report()).findings.map(({ reason }) => reason).sort();
const messageOf = async (exporter: Exporter, wanted: string) =>
  (await exporter.report()).findings.find(({ reason }) => reason === wanted)?.message;

async function check({ configFile }: Exporter) {
  const { code, stdout } = await driftwatch(['check', `--config.file=${configFile}`, '--output=json']);
  const { findings } = JSON.parse(stdout) as { findings: { reason: string }[] };
  return [code, ...findings.map(({ reason }) => reason).sort()];
}

/** twemproxy tells its age in whole seconds, so a look that comes later cannot order what happened in the first two. */
const ripe = (exporter: Exporter) =>
  until('the proxy to age', async () => Date.now() / 1000 > (await total(exporter, 'start_time_seconds'))! + 3);

describe.concurrent('a process that is older than its file', () => {
  it('keeps its finding until it restarts, through a reload', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const proxy = await startTwemproxy(lab, { writes: [replica] });
    const exporter = await startExporter(lab, configFor(group, entryFor(proxy)));
    expect(await messageOf(exporter, 'masters-using-replica')).toContain(`should use the master, ${master.address}.`);
    await ripe(exporter);

    proxy.write({ writes: [master] });
    await expect.poll(() => reasons(exporter)).toEqual(['config-stale', 'masters-using-replica']);
    expect(await findingsOf(exporter, 'config-stale')).toBe(1);
    await exporter.reload(configFor(group, { ...entryFor(proxy), pollInterval: '300ms' }));
    await expect.poll(() => reasons(exporter)).toEqual(['config-stale', 'masters-using-replica']);
    expect(await check(exporter), 'a first look, which never saw the old file').toEqual([1, 'config-stale']);

    await proxy.restart();
    await expect.poll(() => findingsOf(exporter, 'masters-using-replica')).toBe(0);
    expect(await reasons(exporter)).toEqual([]);
    expect(await check(exporter)).toEqual([0]);
  });

  it('is not blamed for a wrong file that it has yet to read', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const proxy = await startTwemproxy(lab, { writes: [master] });
    const exporter = await startExporter(lab, configFor(group, entryFor(proxy)));

    proxy.write({ writes: [replica] });
    await expect.poll(() => reasons(exporter)).toEqual(['config-stale']);
    await proxy.restart();
    await expect.poll(() => reasons(exporter)).toEqual(['masters-using-replica']);
  });

  it('is no finding while the servers stay the same, and gets a note on a typo', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const proxy = await startTwemproxy(lab, { writes: [master] });
    const exporter = await startExporter(lab, configFor(group, entryFor(proxy)));
    await ripe(exporter);

    appendFileSync(proxy.configFile, '  timout: 400\n');
    await expect
      .poll(async () => (await exporter.report()).notes)
      .toContainEqual(expect.stringMatching(/would refuse .* at its next start.*unknown key "timout"/));
    expect(await reasons(exporter)).toEqual([]);
    expect(await findingsOf(exporter, 'config-stale')).toBe(0);
  });

  it('shows its old servers in its statistics, where they have no names', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const proxy = await startTwemproxy(lab, { writes: [`${replica.address}:1`] });
    proxy.write({ writes: [`${master.address}:1`] });
    const exporter = await startExporter(lab, configFor(group, entryFor(proxy)));

    expect(await reasons(exporter)).toEqual(['config-stale', 'masters-using-replica']);
  });

  it('cannot be told by the file alone, and the finding says so', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const proxy = await startTwemproxy(lab, { writes: [replica] });
    const alone = await startExporter(lab, configFor(group, { configFile: proxy.configFile, pools }));
    const withStats = await startExporter(lab, configFor(group, entryFor(proxy)));

    expect(await messageOf(alone, 'masters-using-replica')).toContain('based only on the file');
    expect(await messageOf(withStats, 'masters-using-replica')).not.toContain('based only on the file');
  });
});

describe.concurrent('a pool that ejects servers', () => {
  const ejecting = { auto_eject_hosts: true, server_failure_limit: 1, server_retry_timeout: 600_000 };

  it('has a backend down, and is stale only once its file changes', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const own = await startSentinelGroup(lab, { sentinels: 1, shards: 2, downAfter: 3000 });
    const [doomed, spared] = own.shards.map((shard) => shard.master) as [RedisServer, RedisServer];
    const proxy = await startTwemproxy(lab, { writes: { servers: [doomed, spared], ...ejecting } });
    const entry = { configFile: proxy.configFile, pools, probe: true, probeHost: proxy.host };
    const exporter = await startExporter(lab, configFor(own, entry));
    const down = `backend-down writes shard01 ${doomed.address}`;

    const { to } = await own.killMaster('shard01');
    await expect.poll(() => misrouted(exporter)).toEqual([down]);
    expect(await findingsOf(exporter, 'config-stale')).toBe(0);
    expect(await proxyError(exporter)).toBeNull();
    await expect.poll(() => messageOf(exporter, 'backend-down')).toContain(to.address);
    expect(await check(exporter)).toContain('backend-down');
    expect(await check(exporter)).not.toContain('config-stale');

    proxy.write({ writes: { servers: [to, spared], ...ejecting } });
    await expect.poll(() => findingsOf(exporter, 'config-stale')).toBe(1);
    expect(await misrouted(exporter)).toContain(down);

    await proxy.restart();
    await expect.poll(() => findingsOf(exporter, 'backend-down')).toBe(0);
    expect(await misrouted(exporter)).toEqual([]);
  });

  it('has a finding for each way of failing, and none for a pool that works', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const frozen = await startRedis(lab);
    const closed = { host: '127.0.0.1', port: await lab.port() };
    const plans = {
      writes: [master],
      slow: { servers: [frozen], timeout: 50 },
      refused: [closed],
      ejecting: { servers: [closed], ...ejecting },
    };
    const proxy = await startTwemproxy(lab, plans);
    const exporter = await startExporter(lab, configFor(group, entryFor(proxy)));
    const failing = async () =>
      (await exporter.report()).findings.map(({ reason, subject }) => `${subject.pool} ${reason}`).sort();
    frozen.freeze();

    await expect
      .poll(async () => {
        await Promise.all(Object.keys(plans).map((pool) => proxy.send(pool, [['GET', 'k']])));
        return failing();
      })
      .toEqual(['ejecting server-ejected', 'refused errors', 'slow timeouts']);
    await expect.poll(failing, { message: 'once no request fails' }).toEqual(['ejecting server-ejected']);
  });
});
