import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { run } from '../lab/daemon.ts';
import { TESTING_BIN, unpackTesting } from '../lab/debian-testing.ts';
import { type Exporter, startExporter } from '../lab/exporter.ts';
import { ROOT } from '../lab/installers.ts';
import type { Lab } from '../lab/lab.ts';
import { onPath } from '../lab/programs.ts';
import { Scrape } from '../lab/scrape.ts';
import { type LabGroup, startSentinelGroup } from '../lab/sentinel.ts';
import { accepts } from '../lab/wait.ts';
import { startManyShards } from './many-shards.ts';
import {
  cpuSeconds,
  delay,
  median,
  milliseconds,
  peakMiB,
  progress,
  ratio,
  residentMiB,
  shown,
  timeScrape,
} from './measure.ts';

const INTERVAL_MS = 5000;
/** Three minutes, by when V8 has compiled most of what runs at each poll. */
const WARM_UP_SCRAPES = 36;
const SCRAPES = 24;
const LEAN = { perSentinelSeries: false };
/** Hundreds of idle servers would otherwise keep the cores busy with their timers. */
const QUIET = { settings: ['hz 1'] };

const watch = (lab: Lab, { addresses }: Pick<LabGroup, 'addresses'>, settings = {}) =>
  startExporter(lab, { sentinel: [{ name: 'bench', addresses, ...settings }] }, { env: { NODE_OPTIONS: undefined } });

const startGroup = (lab: Lab, shards: number, sentinels: number) =>
  startSentinelGroup(lab, { shards, sentinels, replicas: 2, downAfter: 30_000, stockTimings: true, servers: QUIET });

/** Debian's stable suite has a much older one, which reads less. */
async function findPeer() {
  const own = onPath('redis_exporter');
  if (own) return own;
  await unpackTesting();
  return join(TESTING_BIN, 'prometheus-redis-exporter');
}

async function startPeer(lab: Lab, path: string, { addresses }: LabGroup) {
  const port = await lab.port();
  const flags = [`-redis.addr=redis://${addresses[0]}`, `-web.listen-address=127.0.0.1:${port}`];
  const daemon = lab.spawn(path, flags);
  await daemon.ready(() => accepts(port));
  return { daemon, url: `http://127.0.0.1:${port}` };
}

/** Scrapes an exporter every 5 s, as Prometheus would. */
async function observe({ url, daemon }: Pick<Exporter, 'url' | 'daemon'>, offset: number, warmUp = WARM_UP_SCRAPES) {
  await sleep(offset);
  const scrapes = async (count: number) => {
    const times = [];
    while (times.length < count) times.push((await Promise.all([timeScrape(url), sleep(INTERVAL_MS)]))[0]);
    return times;
  };
  await scrapes(warmUp);
  const before = cpuSeconds(daemon.pid);
  const scrape = median(await scrapes(SCRAPES));
  const cpu = ((cpuSeconds(daemon.pid) - before) / SCRAPES) * 1000;
  const series = new Scrape(await (await fetch(`${url}/metrics`)).text()).all.length;
  return { scrape, cpu, series, peak: peakMiB(daemon.pid), resident: residentMiB(daemon.pid) };
}

/** From Sentinel's announcement of each promotion to the counter on `/metrics`. */
async function failoverDelays(lab: Lab, group: LabGroup, exporter: Exporter) {
  const listener = new Redis(group.sentinels[0]!.port, '127.0.0.1');
  lab.defer(() => listener.disconnect());
  await listener.subscribe('+promoted-slave');
  const delays = [];
  for (const { name } of group.shards.slice(0, 10)) {
    await Promise.all([once(listener, 'message'), group.beginFailover(name)]);
    const counted = `driftwatch_sentinel_failovers_total{redis_group="bench",shard="${name}"} 1`;
    delays.push(await milliseconds(() => shown(exporter, counted)));
  }
  return delays;
}

export async function benchSentinel(lab: Lab) {
  const peerPath = await findPeer();
  const { stdout, stderr } = await run(peerPath, ['--version']);
  const peerName = `redis_exporter ${/Exporter v?([\d.]+)/.exec(stdout + stderr)?.[1]}`;
  progress('starting 220 shards of three servers each');
  const [large, small] = [await startGroup(lab, 200, 1), await startGroup(lab, 20, 1)];
  const exporter = await watch(lab, large);
  const subjects = [
    exporter,
    await watch(lab, large, LEAN),
    await startPeer(lab, peerPath, large),
    await watch(lab, small),
  ];
  progress('scraping driftwatch and redis_exporter every 5 s, for five minutes');
  const [ours, lean, peer, tenth] = await Promise.all(subjects.map((subject, index) => observe(subject, index * 1200)));

  ratio(`Median scrape of 200 shards, beside ${peerName}`, ours!.scrape, peer!.scrape, 'ms', 0.05);
  ratio('CPU per 5 s for that', ours!.cpu, peer!.cpu, 'ms', 1);
  ratio('Series for that', ours!.series, peer!.series, 'series');
  ratio('Peak memory for that', ours!.peak, peer!.peak, 'MiB', 6);
  ratio('CPU per 5 s with `perSentinelSeries: false`', lean!.cpu, peer!.cpu, 'ms', 1);
  ratio('Series for that', lean!.series, peer!.series, 'series');
  ratio('Peak memory for that', lean!.peak, peer!.peak, 'MiB');
  ratio('CPU per 5 s, 200 shards beside 20', ours!.cpu, tenth!.cpu, 'ms', 10);
  ratio('Peak memory, 200 shards beside 20', ours!.peak, tenth!.peak, 'MiB', 10);
  delay('A failover among 200 shards, to `/metrics`', await failoverDelays(lab, large, exporter), 1, 1000);
}

export async function benchSeries(lab: Lab) {
  progress('watching three sentinels that list 1,000 shards');
  const group = { addresses: await startManyShards(lab, 1000) };
  // The relays share one thread, and take longer over a poll than sentinels would.
  const subjects = [await watch(lab, group, { timeout: '30s', ...LEAN }), await watch(lab, group, { timeout: '30s' })];
  const [lean, full] = await Promise.all(subjects.map((subject, index) => observe(subject, index * 2500, 6)));
  for (const subject of subjects) {
    const { sources, findings } = await subject.report();
    if (findings.length > 0 || sources.some(({ up }) => !up)) throw new Error('The 1,000 shards were not all read');
  }
  const work = 'Series for 3 sentinels and 1,000 shards with `perSentinelSeries: false`';
  ratio(`${work}, beside the default`, lean!.series, full!.series, 'series');
  ratio('CPU per 5 s for that', lean!.cpu, full!.cpu, 'ms');
  ratio('Peak memory for that', lean!.peak, full!.peak, 'MiB');
}

export async function benchSmall(lab: Lab) {
  progress('watching three sentinels and three shards');
  const exporter = await watch(lab, await startGroup(lab, 3, 3));
  const imports = ['koa', 'ioredis', 'zod', 'yaml', 'pino', 'prom-client'].map((name) => `import '${name}';`).join('');
  const script = `${imports} setInterval(() => {}, 60_000);`;
  const idle = lab.spawn(process.execPath, ['--input-type=module', '--eval', script], { cwd: ROOT });
  const { resident } = await observe(exporter, 0, 6);
  ratio('Memory with 3 sentinels and 3 shards, beside an idle process', resident, residentMiB(idle.pid), 'MiB', 1.5);
}
