/** What driftwatch assumes of prom-client and ioredis beyond their public interfaces. Run this when raising either. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { Redis } from 'ioredis';
import { expect, test, type TestContext } from 'vitest';
import { gauge } from '../src/metrics/declare.ts';
import { Exposition } from '../src/metrics/exposition.ts';
import { testLab } from './lab/scope.ts';

test.each(['prom-client', 'ioredis'])('%s is pinned to one version', (name) => {
  expect(JSON.parse(readFileSync('package.json', 'utf8')).devDependencies[name]).toMatch(/^\d+\.\d+\.\d+$/);
});

test('prom-client writes `sharedLabels`, and formats each such object only once', async () => {
  const metric = gauge('lag', 'Lag.', ['server']);
  const exposition = new Exposition([metric]);
  const labels = { server: 'first' };
  await exposition.publish(() => [{ labels, value: 1 }]);
  labels.server = 'never read';
  await exposition.publish(() => [{ labels, value: 2 }]);
  expect(String(exposition.plain())).toContain('lag{server="first"} 2');
});

/** A client of a stand-in that answers HELLO with `hello`, and anything else through `answer`. */
async function connect(context: TestContext, hello: string, answer: (socket: Socket) => unknown = () => {}) {
  const lab = testLab(context);
  const port = await lab.port();
  const server = createServer((socket) =>
    socket.on('data', (request) => (/hello/i.test(String(request)) ? socket.write(hello) : answer(socket))),
  );
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const redis = new Redis(port, '127.0.0.1', {
    protocol: 3,
    lazyConnect: true,
    retryStrategy: null,
    enableReadyCheck: false,
    disableClientInfo: true,
    maintNotifications: 'disabled',
  });
  lab.defer(() => server.close());
  lab.defer(() => redis.disconnect());
  await redis.connect();
  return redis;
}

const HELLO = '%1\r\n+proto\r\n:3\r\n';

test.for([
  [3, HELLO],
  [2, "-ERR unknown command 'HELLO'\r\n"],
] as const)('ioredis keeps the protocol %i that was agreed in `condition`', async ([protocol, hello], context) => {
  expect((await connect(context, hello)).condition?.protocol).toBe(protocol);
});

test('ioredis has these words for a closed connection', async (context) => {
  const redis = await connect(context, HELLO, (socket) => socket.end());
  await expect(redis.ping()).rejects.toThrow(/^Connection is closed/);
});

test('ioredis has these words for a reply that nothing asked for', async (context) => {
  const redis = await connect(context, HELLO, (socket) => socket.write('+PONG\r\n+PONG\r\n'));
  const [[error]] = await Promise.all([once(redis, 'error'), redis.ping()]);
  expect(error.message).toMatch(/^Command queue state error/);
});
