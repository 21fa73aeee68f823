/** Each reason of proxy-misrouted, in the second pool of a real proxy, ended by the filled-in runbook. */
import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { startExporter } from '../../lab/exporter.ts';
import { type RedisServer, type Shard, startRedis } from '../../lab/redis.ts';
import { openRunbook, paste } from '../../lab/runbook.ts';
import { startTwemproxy } from '../../lab/twemproxy.ts';
import { configFor, eventually, setUp } from '../sentinel/watch.ts';

type Fault = [
  reason: string,
  intent: string,
  server: (shard: Shard) => RedisServer,
  cause?: (server: RedisServer, stranger: RedisServer) => Promise<unknown>,
];

const last = ({ replicas }: Shard) => replicas.at(-1)!;

test.concurrent.for<Fault>([
  ['slave-rw-using-master', 'slaves-rw', ({ master }) => master],
  ['slave-rw-using-read-only', 'slaves-rw', last, (server) => server.call('CONFIG', 'SET', 'replica-read-only', 'yes')],
  ['masters-using-replica', 'masters', last],
  ['backend-down', 'slaves-rw', last, (server) => server.kill()],
  ['degraded-replica', 'slaves-rw', last, (server, { host, port }) => server.call('REPLICAOF', host, port)],
])('the runbook ends %s', async ([reason, intent, serverOf, cause], context) => {
  const { expect } = context;
  const { lab, group } = await setUp(context, {
    replicas: 2,
    servers: { writable: true },
    downAfter: 4000,
    failoverTimeout: 600_000,
  });
  const shard = group.shards[0]!;
  const proxy = await startTwemproxy(lab, { sound: [shard.master], reports: [serverOf(shard)] });
  const twemproxy = [
    {
      name: 'p',
      sentinel: 'g',
      configFile: proxy.configFile,
      pools: { sound: 'masters', reports: intent },
      pollInterval: '500ms',
    },
  ];
  const exporter = await startExporter(lab, { ...configFor(group.addresses), twemproxy });
  const ofProxy = async () => (await exporter.report()).findings.filter(({ subject }) => subject.proxy);
  const soundPool = () => readFileSync(proxy.configFile, 'utf8').split('reports:')[0];
  const [before, file] = [soundPool(), readFileSync(proxy.configFile, 'utf8')];

  await cause?.(serverOf(shard), await startRedis(lab));
  await eventually(context, ofProxy).toMatchObject([{ reason, subject: { pool: 'reports' } }]);
  for (const block of (await openRunbook(exporter.url, (await ofProxy())[0]!)).mitigation)
    await paste(block, lab.folder);

  // Only the file is read here, so after an edit nothing tells whether the process was restarted.
  const isEdited = readFileSync(proxy.configFile, 'utf8') !== file;
  await eventually(context, ofProxy).toMatchObject(
    isEdited ? [{ reason: 'config-stale', message: expect.stringContaining('set statsAddress') }] : [],
  );
  expect(soundPool()).toBe(before);
  await exporter.reload({
    ...configFor(group.addresses),
    twemproxy: [{ ...twemproxy[0], statsAddress: proxy.statsAddress }],
  });
  await proxy.restart();
  await eventually(context, ofProxy).toEqual([]);
});
