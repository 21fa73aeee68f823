/** The real listener, with clients that do not read, do not ask, or ask too much. */
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import type { Exposition } from '../../../src/metrics/exposition.ts';
import type { Outcome } from '../../../src/runtime/outcome.ts';
import { findingsRoute } from '../../../src/server/findings-route.ts';
import { listen } from '../../../src/server/listener.ts';
import { get, metricsRoute, router, type Routes, takingTurns } from '../../../src/server/routes.ts';
import { silentLog } from '../../core/silent-log.ts';
import { testLab } from '../../lab/scope.ts';

const MiB = 2 ** 20;

async function serve(routes: Routes) {
  const lab = testLab();
  const port = await lab.port();
  const warnings: string[] = [];
  const keep = (_: object, message: string) => void warnings.push(message);
  const log = { ...silentLog, warn: keep, error: keep };
  const address = { host: '127.0.0.1', port };
  const listener = await listen({ address, webConfigFile: undefined, isReady: () => true, routes, log });
  lab.defer(() => listener.close());

  async function dial(localAddress = '127.0.0.1') {
    const socket = connect({ ...address, localAddress }).on('error', () => {});
    lab.defer(() => socket.destroy());
    await once(socket, 'connect');
    return socket;
  }
  /** Asks, and reads no more than the start of the answer. */
  async function stall(request = closing('/')) {
    const socket = await dial();
    socket.write(request);
    await once(socket, 'readable');
    return socket;
  }
  return { url: `http://127.0.0.1:${port}`, warnings, dial, stall };
}

const keeping = (path: string) => `GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`;
const closing = (path: string) => keeping(path).replace('\r\n', '\r\nConnection: close\r\n');

/** How many bytes still come before the connection ends. */
async function readRest(socket: Socket) {
  let bytes = 0;
  socket.on('data', (chunk) => (bytes += chunk.length));
  await new Promise((resolve) => socket.once('close', resolve));
  return bytes;
}

test('slow scrapes share an answer, and those with old answers are cut off when they hold too much', async () => {
  let answer = Buffer.alloc(20 * MiB);
  const exposition = { published: Promise.resolve(), plain: () => answer } as unknown as Exposition;
  const { stall, warnings } = await serve((warn) => router({ '/': metricsRoute(exposition, warn) }));
  const sockets = [await stall()];
  for (const clients of [4, 1]) {
    expect(warnings).toEqual([]);
    answer = Buffer.alloc(20 * MiB);
    for (let n = 0; n < clients; n++) sockets.push(await stall());
  }
  const isWhole = (await Promise.all(sockets.map(readRest))).map((bytes) => bytes > 20 * MiB);
  expect(isWhole).toEqual([false, true, true, true, true, true]);
  expect(warnings).toEqual([expect.stringContaining('reads too slowly')]);
});

/** 20,000 findings of a kilobyte, which count how often they are written. */
function manyFindings() {
  const seen = { written: 0 };
  const finding = {
    subject: {},
    since: null,
    get message() {
      seen.written++;
      return 'x'.repeat(1000);
    },
  };
  const findings = Array(20_000).fill(finding);
  const rest = { complete: true, events: [], sources: [], notes: [], accepted: () => [], unchecked: () => [] };
  return {
    seen,
    outcome: { ...rest, checked: () => ({}), pending: () => [], findings: () => findings } as unknown as Outcome,
  };
}

test('clients share one writing of the findings, which is unpacked only as each reads it', async () => {
  let latest = manyFindings();
  const { url, stall } = await serve((warn) =>
    router({
      '/': findingsRoute(
        () => latest.outcome,
        (query) => new URLSearchParams(query),
        warn,
      ),
    }),
  );
  const slow = await stall();
  const before = process.memoryUsage().arrayBuffers;
  for (let n = 1; n < 20; n++) await stall();
  for (const encoding of ['identity', 'gzip']) {
    const response = await fetch(url, { headers: { 'accept-encoding': encoding } });
    expect(response.headers.get('content-encoding') ?? 'identity').toBe(encoding);
    expect((await response.json()).findings).toHaveLength(20_000);
  }
  expect(latest.seen.written).toBe(20_000);
  // Whole, the 20 answers would take 400 MB.
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(200e6);

  expect((await (await fetch(`${url}/?check=other`)).json()).findings).toEqual([]);
  latest = manyFindings();
  await fetch(`${url}/?check=other`);
  await fetch(url);
  expect(latest.seen.written).toBe(20_000);
  expect(await readRest(slow)).toBeGreaterThan(20e6);
});

test('pipelined requests are answered one by one, and too many end the connection', async () => {
  let answered = 0;
  const large = get((context) => {
    answered++;
    context.body = Buffer.alloc(20 * MiB);
  });
  const { url, stall, dial, warnings } = await serve(() => router({ '/': large }));
  const socket = await stall(keeping('/').repeat(2) + closing('/'));
  await fetch(`${url}/-/healthy`);
  expect(answered).toBe(1);
  expect(await readRest(socket)).toBeGreaterThan(60 * MiB);

  const greedy = await dial();
  greedy.write(keeping('/').repeat(1000));
  await readRest(greedy);
  expect([answered, warnings]).toEqual([4, [expect.stringContaining('requests wait on one connection')]]);
});

test('idle connections give way to new ones, and not at the cost of a download or another client', async () => {
  const large = get((context) => {
    context.body = Buffer.alloc(20 * MiB);
  });
  const { url, dial, stall, warnings } = await serve(() => router({ '/': large }));
  const download = await stall();
  const sockets = [await dial('127.0.0.2')];
  while (sockets.length < 520) sockets.push(await dial());
  expect((await fetch(`${url}/-/healthy`)).status).toBe(200);
  const closed = () => sockets.flatMap((socket, index) => (socket.resume().closed ? index : []));
  await expect.poll(closed).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  expect(await readRest(download)).toBeGreaterThan(20 * MiB);
  expect(warnings).toEqual([expect.stringContaining('more than 512 connections')]);
});

test('answers that never end give way to a probe', async () => {
  const endless = get((context) => {
    context.body = new PassThrough();
    context.flushHeaders();
  });
  const { url, stall } = await serve(() => router({ '/': endless }));
  const first = await stall();
  for (let open = 1; open < 512; open++) await stall();
  expect((await fetch(`${url}/-/healthy`)).status).toBe(200);
  await readRest(first);
});

test('costly pages let a probe through, and are not drawn for a client that has left', async () => {
  const drawn: string[] = [];
  let finish = () => {};
  const page = takingTurns()(async (context) => {
    if (drawn.push(context.querystring) === 1) await new Promise<void>((resolve) => (finish = resolve));
    context.body = 'page';
  });
  const { url, dial } = await serve(() => router({ '/': get(page) }));
  const first = fetch(`${url}/?first`);
  await expect.poll(() => drawn).toEqual(['first']);
  await readRest((await dial()).end(closing('/?gone')));
  const last = fetch(`${url}/?last`);
  expect((await fetch(`${url}/-/healthy`)).status).toBe(200);
  finish();
  await Promise.all([first, last]);
  expect(drawn).toEqual(['first', 'last']);
});
