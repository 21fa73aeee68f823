import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { SAMPLE_CLUSTER } from '../../demo/stack.ts';
import { driftwatch, MAIN, startExporter } from '../../lab/exporter.ts';
import { startTcpServer } from '../../lab/relay.ts';
import { testLab } from '../../lab/scope.ts';
import { Scrape } from '../../lab/scrape.ts';
import { accepts } from '../../lab/wait.ts';

const clusters = (...names: string[]) => ({
  workspaces: { clusters: names.map((name) => ({ name, file: SAMPLE_CLUSTER })) },
});

async function rawScrape(url: string, encoding: string) {
  const [response] = await once(
    request(`${url}/metrics`, { headers: { 'accept-encoding': encoding } }).end(),
    'response',
  );
  return { headers: response.headers, body: await buffer(response) };
}

test('answers its routes, and gzips only when asked', async () => {
  const { url } = await startExporter(testLab(), clusters('east'));
  const [plain, zipped] = [await rawScrape(url, 'gzip;q=0'), await rawScrape(url, 'gzip')];
  expect(plain.headers['content-type']).toBe('text/plain; version=0.0.4; charset=utf-8');
  expect([plain.headers['content-encoding'], zipped.headers['content-encoding']]).toEqual([undefined, 'gzip']);
  for (const body of [plain.body, gunzipSync(zipped.body)]) {
    expect(new Scrape(String(body)).value('driftwatch_source_up', { source: 'kubernetes' })).toBe(1);
  }
  const status = async (path: string, method = 'GET') => (await fetch(url + path, { method })).status;
  expect(await status('/-/healthy', 'HEAD')).toBe(200);
  expect(await status('/nothing')).toBe(404);
  expect(await status('/runbooks/..%2F..%2Fpackage.json')).toBe(404);
  expect(await status('/-/reload')).toBe(405);
  expect(await status('/metrics', 'POST')).toBe(405);
});

test('a bad reload keeps the old configuration, and a good one drops the removed target', async () => {
  const exporter = await startExporter(testLab(), clusters('east', 'west'));
  const rejected = await exporter.reload('workspaces:\n  clustrs: []\n');
  expect([rejected.status, await rejected.text()]).toEqual([500, expect.stringContaining(':2: workspaces.clustrs')]);
  const kept = await exporter.scrape();
  expect(kept.value('driftwatch_config_last_reload_successful')).toBe(0);
  expect(kept.text).toContain('"west"');

  exporter.writeConfig(clusters('east'));
  exporter.daemon.signal('SIGHUP');
  await expect.poll(() => exporter.value('driftwatch_config_last_reload_successful')).toBe(1);
  await expect.poll(async () => (await exporter.scrape()).text).not.toContain('"west"');
  expect(await exporter.value('driftwatch_source_up', { source: 'kubernetes', target: 'east' })).toBe(1);
});

test('refuses a reload over HTTP unless it was enabled, and names a port that is in use', async () => {
  const lab = testLab();
  const port = await lab.port();
  const args = ['--config.file', lab.write('empty.yaml', ''), '--web.listen-address', `127.0.0.1:${port}`];
  await lab.spawn(process.execPath, [MAIN, ...args]).ready(() => accepts(port));
  expect((await fetch(`http://127.0.0.1:${port}/-/reload`, { method: 'POST' })).status).toBe(403);
  expect(await driftwatch(args)).toEqual({
    code: 2,
    stdout: '',
    stderr: `driftwatch: cannot listen on 127.0.0.1:${port}: address already in use; set --web.listen-address\n`,
  });
});

test('with every source down at the start, it is ready, says why once each, and finds nothing', async () => {
  const lab = testLab();
  const closed = `127.0.0.1:${await lab.port()}`;
  const exporter = await startExporter(
    lab,
    {
      workspaces: {
        clusters: [{ name: 'east', kubeconfig: 'none' }],
        platforms: [{ type: 'che7', database: { url: `postgres://che@${closed}/che` } }],
      },
      sentinel: [{ name: 'storage', addresses: [closed], pollInterval: '100ms' }],
      twemproxy: [{ name: 'system', sentinel: 'storage', configFile: 'none.yml', pools: { reports: 'slaves-rw' } }],
    },
    { args: ['--log.format=json'] },
  );
  const { findings, sources } = await exporter.report();
  expect(findings).toEqual([]);
  expect(sources.map(({ source, up }) => `${source} ${up}`).sort()).toEqual([
    'kubernetes false',
    'platform false',
    'sentinel false',
    'twemproxy false',
  ]);
  const scrape = await exporter.scrape();
  expect(scrape.series('driftwatch_findings')).toEqual([]);

  // The process's own figures move with each round, so this waits for retries to have happened.
  await expect
    .poll(() => exporter.value('process_cpu_seconds_total'))
    .toBeGreaterThan(scrape.value('process_cpu_seconds_total')!);
  expect(await exporter.daemon.kill('SIGTERM')).toBe(0);
  const lines = exporter.daemon.log
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(
    lines
      .filter(({ level }) => level !== 'info')
      .map(({ source }) => source)
      .sort((a, b) => a.localeCompare(b)),
  ).toEqual(['kubernetes', 'platform', 'sentinel', 'twemproxy']);
});

test('is healthy but not ready while a first try hangs, and SIGTERM then stops it cleanly', async () => {
  const lab = testLab();
  const silent = await startTcpServer(lab, (socket) => socket.resume());
  const config = { ...clusters('east'), sentinel: [{ name: 'storage', addresses: [silent.address], timeout: '1m' }] };
  const exporter = await startExporter(lab, config, { waitUntilReady: false });
  await expect.poll(() => exporter.value('driftwatch_source_up', { source: 'kubernetes' })).toBe(1);
  expect(await exporter.value('driftwatch_ready')).toBe(0);
  expect((await fetch(`${exporter.url}/-/ready`)).status).toBe(503);
  expect(await exporter.daemon.kill('SIGTERM')).toBe(0);
});

test('slow, aborted and 100 concurrent scrapes disturb neither each other nor a stop', async () => {
  const lab = testLab();
  const exporter = await startExporter(lab, clusters(...Array.from({ length: 40 }, (_, n) => `cluster-${n}`)));
  const ask = (times: number) => {
    const socket = connect(exporter.port, '127.0.0.1').on('error', () => {});
    lab.defer(() => socket.destroy());
    socket.write('GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n'.repeat(times));
    return socket;
  };
  // More than the kernel's buffers hold, and never read.
  ask(200).pause();
  for (let count = 0; count < 20; count++) {
    const socket = ask(5);
    await once(socket, 'data');
    socket.resetAndDestroy();
  }
  const scrapes = await Promise.all(Array.from({ length: 100 }, () => exporter.scrape()));
  expect(
    new Set(scrapes.map((scrape) => scrape.series('driftwatch_source_up', { source: 'kubernetes' }).length)),
  ).toEqual(new Set([40]));
  expect(await exporter.daemon.kill('SIGTERM')).toBe(0);
  expect(exporter.daemon.log).not.toContain('level=error');
});
