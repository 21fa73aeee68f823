/** What one evaluation of all rules costs a real Prometheus, beside the rules of the last release. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { configEpoch, failoverAborts, failovers, unplannedEpoch } from '../../src/sentinel/metrics.ts';
import { seriesName } from '../bundle/simulation.ts';
import { output } from '../lab/daemon.ts';
import { MAIN, startExporter } from '../lab/exporter.ts';
import { ROOT } from '../lab/installers.ts';
import { Lab } from '../lab/lab.ts';
import { program } from '../lab/programs.ts';
import { type Prometheus, startPrometheus } from '../lab/prometheus.ts';
import { type Match, Scrape } from '../lab/scrape.ts';
import { until } from '../lab/wait.ts';
import { fleetOf, startFleetServer } from './fleet-server.ts';
import { LOST } from './large-fleet.ts';
import { startManyShards } from './many-shards.ts';
import { median, progress, ratio } from './measure.ts';
import { buildRelease } from './release.ts';

const EVALUATIONS = 3;
const [INTERVAL_S, HOUR_S] = [15, 3600];
const CHECKPOINT = 'driftwatch:sentinel:epoch_checkpoint';
const PATIENT = { timeout: 300_000, interval: 1000 };

/** Hours of history, for the series whose past a rule reads. The others exist from the first scrape. */
const HISTORY = {
  up: 25,
  [configEpoch.name]: 2,
  [unplannedEpoch.name]: 1,
  [failovers.name]: 1,
  [failoverAborts.name]: 1,
};

/** Each gives the configuration that watches it. */
const SCENES = {
  /** Healthy workspaces have no series of their own, so more of them would change nothing. */
  'a lost node under 2,000 workspaces': async (lab: Lab) => {
    const fleet = fleetOf({ lost: LOST });
    const { kubeconfig } = await startFleetServer(lab, 2 * LOST, fleet);
    return { workspaces: { clusters: [{ name: 'bench', kubeconfig }], platforms: [{ type: 'devworkspace' }] } };
  },
  '1,000 healthy shards': async (lab: Lab) => ({
    sentinel: [{ name: 'bench', addresses: await startManyShards(lab, 1000), timeout: '1m' }],
  }),
};

/** What each build of the exporter shows of a scene. */
async function scrapeEach(scene: (lab: Lab) => Promise<object>, mains: string[]) {
  const lab = new Lab();
  try {
    const config = await scene(lab);
    const scrapes = [];
    for (const main of mains) {
      const exporter = await startExporter(lab, config, { main });
      scrapes.push(await exporter.scrape());
      await exporter.daemon.kill();
    }
    return scrapes;
  } finally {
    await lab.stop();
  }
}

async function serve(lab: Lab, { text }: Scrape) {
  const port = await lab.port();
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'text/plain; version=0.0.4').end(text),
  );
  await once(server.listen(port, '127.0.0.1'), 'listening');
  lab.defer(() => server.close());
  return port;
}

const seriesOf = (name: string, labels: Match) =>
  seriesName(name, { ...labels, job: 'driftwatch' }).replaceAll(', ', ',');

/** Writes blocks of two hours each, as Prometheus would have. promtool reads its whole input for each block. */
async function writeHistory(lab: Lab, scrape: Scrape, ports: number[]) {
  const storage = join(lab.folder, `history-${ports[0]}`);
  const now = Math.floor(Date.now() / 1000);
  const samples = [{ name: 'up', labels: {}, value: 1 }, ...scrape.all].filter(({ name }) => name in HISTORY);
  const span = 2 * HOUR_S;
  for (let start = Math.floor((now - HISTORY.up * HOUR_S) / span) * span; start < now; start += span) {
    const times = Array.from({ length: span / INTERVAL_S }, (_, step) => start + step * INTERVAL_S);
    const lines = samples.flatMap(({ name, labels, value }) => {
      const own = times.filter((time) => time < now && time >= now - HISTORY[name]! * HOUR_S);
      return ports.flatMap((port) => {
        const series = seriesOf(name, { ...labels, instance: `127.0.0.1:${port}` });
        return own.map((time) => `${series} ${value} ${time}\n`);
      });
    });
    // What the rules would have recorded meanwhile.
    for (const { labels, value } of scrape.series(configEpoch.name)) {
      const series = seriesOf(CHECKPOINT, labels);
      for (const time of [start, start + HOUR_S]) if (time < now) lines.push(`${series} ${value} ${time}\n`);
    }
    const input = lab.write(`history-${ports[0]}.txt`, `${lines.join('')}# EOF\n`);
    await output(program('promtool'), ['tsdb', 'create-blocks-from', 'openmetrics', input, storage]);
  }
  return storage;
}

/** The alerts fire at once. */
function rulesOf(folder: string) {
  const file = parse(readFileSync(join(folder, 'alerts/driftwatch.rules.yaml'), 'utf8'));
  for (const { rules } of file.groups) for (const rule of rules) delete rule.for;
  return stringify(file);
}

/** Waits until every group has been evaluated again, and gives the milliseconds that they took together. */
async function nextEvaluation({ url }: Prometheus) {
  const read = async (name: string) =>
    new Scrape(await (await fetch(`${url}/metrics`)).text()).series(`prometheus_rule_group_${name}_seconds`);
  const since = Date.now() / 1000;
  const haveAllRun = async () => (await read('last_evaluation_timestamp')).every(({ value }) => value > since);
  await until('an evaluation', haveAllRun, PATIENT);
  return (await read('last_duration')).reduce((sum, { value }) => sum + value * 1000, 0);
}

/** Two instances are scraped, as the chart's are during a rollout. */
async function measure(lab: Lab, folder: string, scrape: Scrape) {
  const ports = [await serve(lab, scrape), await serve(lab, scrape)];
  const storage = await writeHistory(lab, scrape, ports);
  const ruleFiles = [lab.write(`rules-${ports[0]}.yaml`, rulesOf(folder))];
  const options = { jobs: { driftwatch: ports }, ruleFiles, storage, interval: `${INTERVAL_S}s` };
  const prometheus = await startPrometheus(lab, options);
  await until('both scrapes', async () => (await prometheus.value('count(driftwatch_ready)')) === 2, PATIENT);
  await nextEvaluation(prometheus);

  const times: number[] = [];
  while (times.length < EVALUATIONS) times.push(await nextEvaluation(prometheus));
  const evaluated = await prometheus.rules();
  const failed = evaluated.find(({ health }) => health !== 'ok');
  if (failed) throw new Error(`${failed.name}: ${failed.lastError}`);
  const slowest = evaluated.toSorted((a, b) => b.evaluationTime - a.evaluationTime).slice(0, 6);
  const named = slowest.map(({ name, evaluationTime }) => `${name} ${(evaluationTime * 1000).toFixed(0)} ms`);
  progress(`${(await prometheus.alerts()).length} alerts; slowest: ${named.join(', ')}`);
  await prometheus.daemon.kill();
  return median(times);
}

export async function benchRules(lab: Lab) {
  const release = await buildRelease();
  for (const [name, scene] of Object.entries(SCENES)) {
    progress(`evaluating the release's rules and today's, each on its own exporter's series, for ${name}`);
    const [before, now] = await scrapeEach(scene, [release.main, MAIN]);
    const [theirs, ours] = [await measure(lab, release.folder, before!), await measure(lab, ROOT, now!)];
    ratio(`One evaluation of all rules for ${name}, beside the release's`, ours, theirs, 'ms', 0.33);
  }
}
