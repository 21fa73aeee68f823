import { connect, type Socket } from 'node:net';
import { beforeAll, describe, it } from 'vitest';
import { run } from '../../lab/daemon.ts';
import { driftwatch, startExporter } from '../../lab/exporter.ts';
import { program } from '../../lab/programs.ts';
import { type RedisServer, startRedis } from '../../lab/redis.ts';
import { startRelay, startTcpServer } from '../../lab/relay.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import { type LabGroup, startSentinelGroup } from '../../lab/sentinel.ts';
import { startTwemproxy } from '../../lab/twemproxy.ts';
import { configFor, findingsOf, misrouted, proxyError, total } from './watching.ts';

const servers = suiteLab();
let group: LabGroup;
let master: RedisServer, writable: RedisServer, readOnly: RedisServer, stray: RedisServer;

beforeAll(async () => {
  group = await startSentinelGroup(servers, { sentinels: 1, replicas: [{ writable: true }, {}], downAfter: 600_000 });
  [master, writable, readOnly] = group.shards[0]!.servers as [RedisServer, RedisServer, RedisServer];
  stray = await startRedis(servers);
});

describe.concurrent('a proxy with a file', () => {
  it('has one finding for each misrouted server, in serve and in check', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const byName = { host: 'localhost', port: master.port };
    const { configFile, statsAddress } = await startTwemproxy(lab, {
      reports: [master, master, byName, writable, readOnly],
      writes: [byName, writable, stray],
      unnamed: [stray],
    });
    const pools = { reports: 'slaves-rw', writes: 'masters' };
    const exporter = await startExporter(lab, configFor(group, { configFile, statsAddress, pools }));

    expect(await misrouted(exporter)).toEqual([
      `masters-using-replica writes shard01 ${writable.address}`,
      `slave-rw-using-master reports shard01 ${master.address}`,
      `slave-rw-using-read-only reports shard01 ${readOnly.address}`,
      `unknown-backend writes  ${stray.address}`,
    ]);
    const scrape = await exporter.scrape();
    const labels = { proxy: 'system', pool: 'reports', shard: 'shard01' };
    expect(scrape.series('driftwatch_twemproxy_slave_rw_using_master')).toMatchObject([
      { labels: { ...labels, redis_server: master.address }, value: 1 },
      { labels: { ...labels, redis_server: writable.address }, value: 0 },
      { labels: { ...labels, redis_server: readOnly.address }, value: 0 },
    ]);
    expect(
      scrape
        .series('driftwatch_findings', { target: 'system', check: 'proxy-misrouted' })
        .map(({ value }) => value)
        .sort((a, b) => a - b),
    ).toEqual([0, 0, 0, 1, 1, 1, 1]);
    expect(scrape.text).not.toMatch(/proxy_pod=|track=/);
    expect(await run(program('promtool'), ['check', 'metrics'], { input: scrape.text })).toMatchObject({
      code: 0,
      stderr: '',
    });

    const { code, stdout } = await driftwatch(['check', `--config.file=${exporter.configFile}`, '--output=json']);
    expect(code).toBe(1);
    expect(JSON.parse(stdout).findings).toEqual((await exporter.report()).findings);
  });

  it('counts the time on the master from 0, through a reload and the loss of Sentinel', async ({
    expect,
    onTestFinished,
  }) => {
    const lab = testLab({ onTestFinished });
    const proxy = await startTwemproxy(lab, { reports: [writable] });
    const relay = await startRelay(lab, group.sentinels[0]!.port);
    const entry = { configFile: proxy.configFile, pools: { reports: 'slaves-rw' } };
    const relayed = { ...group, addresses: [relay.address] };
    const exporter = await startExporter(lab, configFor(relayed, entry));
    const seconds = async () => (await total(exporter, 'slave_rw_using_master_seconds_total'))!;
    expect(await seconds()).toBe(0);

    proxy.write({ reports: [master] });
    await expect.poll(seconds).toBeGreaterThan(1);
    expect(await total(exporter, 'slave_rw_using_master', { redis_server: writable.address })).toBeUndefined();

    expect((await exporter.reload(configFor(relayed, { ...entry, pollInterval: '300ms' }))).status).toBe(200);
    expect(await seconds()).toBeGreaterThan(1);

    relay.cut();
    await expect.poll(() => exporter.value('driftwatch_source_up', { source: 'sentinel' })).toBe(0);
    expect(await total(exporter, 'pool_judged')).toBe(0);
    expect(await total(exporter, 'slave_rw_using_master')).toBeUndefined();
    const kept = await seconds();
    expect(kept).toBeGreaterThan(1);
    relay.restore();
    await expect.poll(seconds).toBeGreaterThan(kept);

    await exporter.reload(configFor(relayed, { ...entry, pools: { reports: 'masters' } }));
    await expect.poll(seconds).toBeUndefined();
  });

  it('keeps its statistics through a reload and a restart of twemproxy', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const proxy = await startTwemproxy(lab, { writes: [master] });
    const entry = { configFile: proxy.configFile, statsAddress: proxy.statsAddress, pools: { writes: 'masters' } };
    const exporter = await startExporter(lab, configFor(group, entry));
    const requests = () => total(exporter, 'server_requests_total', { pool: 'writes', server: 'logical-1' });
    const get = (times: number) =>
      proxy.send(
        'writes',
        Array.from({ length: times }, () => ['GET', 'k']),
      );
    expect(await requests()).toBe(0);

    await get(5);
    await expect.poll(requests).toBe(5);
    await expect.poll(() => total(exporter, 'server_response_bytes_total')).toBe(5 * '$-1\r\n'.length);
    await exporter.reload(configFor(group, { ...entry, pollInterval: '300ms' }));
    await get(1);
    await expect.poll(requests).toBe(6);

    await proxy.kill();
    await expect.poll(() => proxyError(exporter)).toBe(`stats at ${proxy.statsAddress}: connection refused`);
    expect(await exporter.value('driftwatch_source_up', { source: 'twemproxy' })).toBe(0);
    expect(await total(exporter, 'client_connections')).toBeUndefined();
    expect(await requests()).toBe(6);
    expect(await misrouted(exporter)).toEqual([]);

    await proxy.restart();
    await get(2);
    await expect.poll(requests).toBe(8);
    expect(await proxyError(exporter)).toBeNull();
  });

  it('rides out a stats port that sends garbage, or never stops', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const proxy = await startTwemproxy(lab, { writes: [master] });
    // No real twemproxy does either, so a fake stands in front of it.
    const pass = (socket: Socket): unknown =>
      connect(proxy.statsPort, proxy.host)
        .on('error', () => {})
        .pipe(socket);
    const flood = (socket: Socket): unknown =>
      socket.destroyed || socket.write(Buffer.alloc(65_536, '{'), () => setImmediate(flood, socket));
    let behave = pass;
    const front = await startTcpServer(lab, (socket) => behave(socket));
    const entry = { configFile: proxy.configFile, statsAddress: front.address, pools: { writes: 'masters' } };
    const exporter = await startExporter(lab, configFor(group, entry));
    const requests = () => total(exporter, 'server_requests_total');
    await proxy.send('writes', [['GET', 'k']]);
    await expect.poll(requests).toBe(1);

    behave = (socket) => socket.end('\u0000garbage');
    await expect.poll(() => proxyError(exporter)).toContain('the reply is not JSON');
    behave = flood;
    await expect.poll(() => proxyError(exporter)).toContain('over the limit of 8 MiB');
    expect(await exporter.value('driftwatch_findings', { reason: 'masters-using-replica' })).toBe(0);
    expect(await requests()).toBe(1);

    await proxy.send('writes', [['GET', 'k']]);
    behave = pass;
    await expect.poll(requests).toBe(2);
    expect(await proxyError(exporter)).toBeNull();
  });

  it('reports errors, timeouts and ejections', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const frozen = await startRedis(lab);
    const closed = { host: '127.0.0.1', port: await lab.port() };
    const proxy = await startTwemproxy(lab, {
      writes: [master],
      slow: { servers: [frozen], timeout: 100 },
      ejecting: { servers: [closed], auto_eject_hosts: true, server_failure_limit: 1 },
    });
    const { configFile, statsAddress } = proxy;
    const exporter = await startExporter(
      lab,
      configFor(group, { configFile, statsAddress, pools: { writes: 'masters' } }),
    );
    frozen.freeze();
    await proxy.send('slow', [['GET', 'k']]);
    await proxy.send('ejecting', [['GET', 'k']]);

    await expect.poll(() => total(exporter, 'server_ejections_total', { pool: 'ejecting' })).toBe(1);
    expect(await total(exporter, 'server_errors_total', { pool: 'ejecting' })).toBe(1);
    expect(await total(exporter, 'server_timeouts_total', { pool: 'slow' })).toBe(1);
    const ejected = await total(exporter, 'server_last_ejection_timestamp_seconds', { pool: 'ejecting' });
    expect(Math.abs(Date.now() / 1000 - ejected!)).toBeLessThan(600);
  });

  it('names what is wrong with a source, and gives no series for it', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const quoted = await startTwemproxy(lab, { writes: [`${master.address}:1 a"b`] });
    const cut = lab.write('cut.yml', 'writes:\n  listen: 127.0.0.1:22121\n  servers:\n    - 127.0.0.1:63');
    const config = configFor(
      group,
      {
        name: 'quoted',
        configFile: quoted.configFile,
        statsAddress: quoted.statsAddress,
        pools: { writes: 'masters' },
      },
      { name: 'typo', configFile: quoted.configFile, pools: { wrtes: 'masters' } },
      { name: 'cut', configFile: cut, pools: { writes: 'masters' } },
    );
    const exporter = await startExporter(lab, config);

    expect(await proxyError(exporter, 'quoted')).toContain('the reply is cut short or malformed');
    expect(await total(exporter, 'server_requests_total')).toBeUndefined();
    expect(await proxyError(exporter, 'typo')).toBe(`${quoted.configFile}: no pool "wrtes"; its pools are: writes`);
    expect(await proxyError(exporter, 'cut')).toBe(`${cut}:4: pool "writes": expected host:port:weight [name]`);
    expect((await exporter.scrape()).series('driftwatch_twemproxy_backend_info')).toMatchObject([
      { labels: { proxy: 'quoted' } },
    ]);
    expect((await driftwatch(['check', `--config.file=${exporter.configFile}`])).code).toBe(3);
  });
});

describe.concurrent('the probe', () => {
  it('holds a finding until the proxy is restarted on the corrected file', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const proxy = await startTwemproxy(lab, { reports: [writable, master, master, readOnly] });
    const entry = { configFile: proxy.configFile, probe: true, probeHost: proxy.host, pools: { reports: 'slaves-rw' } };
    const exporter = await startExporter(lab, configFor(group, entry));
    const found = [
      `slave-rw-using-master reports shard01 ${master.address}`,
      `slave-rw-using-read-only reports shard01 ${readOnly.address}`,
    ];
    expect(await misrouted(exporter)).toEqual(found);
    expect(await findingsOf(exporter, 'config-stale')).toBe(0);

    proxy.write({ reports: [writable, writable, writable, writable] });
    await expect.poll(() => findingsOf(exporter, 'config-stale')).toBe(1);
    expect(await misrouted(exporter)).toEqual(['config-stale reports', ...found]);
    const { code, stdout } = await driftwatch(['check', `--config.file=${exporter.configFile}`]);
    expect(code).toBe(1);
    expect(stdout.replaceAll(/\s+/g, ' ')).toContain('its file has changed since it started');

    await proxy.kill();
    await expect.poll(() => proxyError(exporter)).toMatch(/^probe of pool "reports" at .*: connection refused$/);
    expect(await total(exporter, 'slave_rw_using_master'), "not the file's answer").toBeUndefined();
    expect(await exporter.value('driftwatch_findings', { reason: 'slave-rw-using-master' })).toBeUndefined();
    expect(await total(exporter, 'pool_judged')).toBe(0);

    await proxy.restart();
    await expect.poll(() => total(exporter, 'slave_rw_using_master')).toBe(0);
    expect(await findingsOf(exporter, 'config-stale')).toBe(0);
    expect(await misrouted(exporter)).toEqual([]);
  });

  it("logs in with the file's password, on a port of its own, and names a stranger by run id", async ({
    expect,
    onTestFinished,
  }) => {
    const lab = testLab({ onTestFinished });
    const locked = await startRedis(lab, { password: 'hunter2' });
    const proxy = await startTwemproxy(lab, { writes: { servers: [locked], redis_auth: 'hunter2' } });
    const relay = await startRelay(lab, proxy.ports.writes!);
    const probe = { probe: true, probeHost: proxy.host, probePorts: { writes: relay.port } };
    const entry = { configFile: proxy.configFile, pools: { writes: 'masters' }, ...probe };
    const exporter = await startExporter(lab, configFor(group, entry));
    expect(await misrouted(exporter)).toEqual([`unknown-backend writes  run-id:${(await locked.info()).run_id}`]);

    proxy.write({ writes: { servers: [locked], redis_auth: 'hunter3' } });
    await exporter.reload(configFor(group, { ...entry, pollInterval: '300ms' }));
    await expect.poll(() => proxyError(exporter)).toContain('redis_auth was refused');
    expect(exporter.daemon.log + (await exporter.scrape()).text).not.toContain('hunter');
  });
});

describe.concurrent('a failover', () => {
  it('leaves both kinds of pool misrouted, by the file and by the probe', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const own = await startSentinelGroup(lab, { sentinels: 1, servers: { writable: true }, downAfter: 4000 });
    const [first, second] = own.shards[0]!.servers as [RedisServer, RedisServer];
    const { configFile, host } = await startTwemproxy(lab, { reports: [second], writes: [first] });
    const entry = { configFile, pools: { reports: 'slaves-rw', writes: 'masters' } };
    const exporter = await startExporter(
      lab,
      configFor(own, entry, { ...entry, name: 'probed', probe: true, probeHost: host }),
    );
    const twice = (...findings: string[]) => findings.flatMap((finding) => [finding, finding]);
    const onMaster = `slave-rw-using-master reports shard01 ${second.address}`;
    expect(await misrouted(exporter)).toEqual([]);
    expect(await total(exporter, 'pool_judged')).toBe(4);

    await own.killMaster('shard01');
    await expect
      .poll(() => misrouted(exporter))
      .toEqual(twice(`backend-down writes shard01 ${first.address}`, onMaster));
    expect(await proxyError(exporter, 'probed')).toContain('server "logical-1": ERR Connection refused');

    await first.restart();
    await expect
      .poll(() => misrouted(exporter), { timeout: 60_000 })
      .toEqual(twice(`masters-using-replica writes shard01 ${first.address}`, onMaster));
  });
});
