/** What one evaluation of all rules costs a real Prometheus, beside the rules of the last release. */
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { configEpoch, failoverAborts, failovers } from '../../src/sentinel/metrics.ts';
import { seriesName } from '../bundle/simulation.ts';
import { output } from '../lab/daemon.ts';
import { startExporter } from '../lab/exporter.ts';
import { ROOT } from '../lab/installers.ts';
import { Lab } from '../lab/lab.ts';
import { program } from '../lab/programs.ts';
import { type Prometheus, startPrometheus } from '../lab/prometheus.ts';
import { type Match, Scrape } from '../lab/scrape.ts';
import { until } from '../lab/wait.ts';
import { devWorkspace, labelled, pod } from '../workspaces/fixtures.ts';
import { workspaceId } from './fleet.ts';
import { startManyShards } from './many-shards.ts';
import { median, progress, ratio } from './measure.ts';

const RELEASE_COMMIT = 'a5f71d8';
const RULE_FILE = 'alerts/driftwatch.rules.yaml';
const [SHARDS, ORPHANS, EVALUATIONS, QUERY_PASSES] = [200, 7000, 3, 10];
const [INTERVAL_S, HOUR_S] = [15, 3600];
const CHECKPOINT = 'driftwatch:sentinel:epoch_checkpoint';
const PATIENT = { timeout: 300_000, interval: 1000 };

/** Hours of history, for the series whose past a rule reads. The others exist from the first scrape. */
const HISTORY = { up: 25, [configEpoch.name]: 25, [failovers.name]: 1, [failoverAborts.name]: 1 };

/** What the real exporter shows of the shards and the orphans. */
async function scrapeExporter() {
  const lab = new Lab();
  try {
    const items = Array.from({ length: ORPHANS }, (_, index) => {
      const id = workspaceId(index);
      return pod(`${id}-pod`, { namespace: `team-${index % 100}`, labels: labelled.devworkspace(id) });
    });
    const file = lab.write('cluster.json', {
      apiVersion: 'v1',
      kind: 'List',
      items: [...items, devWorkspace('living')],
    });
    const exporter = await startExporter(lab, {
      sentinel: [{ name: 'bench', addresses: await startManyShards(lab, SHARDS), timeout: '1m' }],
      workspaces: { clusters: [{ name: 'bench', file }], platforms: [{ type: 'devworkspace' }], maxSeries: ORPHANS },
    });
    return await exporter.scrape();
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
  const storage = join(lab.folder, 'history');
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
    const input = lab.write('history.txt', `${lines.join('')}# EOF\n`);
    await output(program('promtool'), ['tsdb', 'create-blocks-from', 'openmetrics', input, storage]);
  }
  return storage;
}

interface RuleFile {
  groups: {
    name: string;
    rules: { alert?: string; expr: string; for?: string; labels?: object; annotations?: object }[];
  }[];
}

/** What Prometheus needs for the alerts themselves: one for each orphan, with no text and nothing else checked. */
const LEAST_RULES: RuleFile = {
  groups: [
    {
      name: 'least',
      rules: [
        {
          alert: 'WorkspaceOrphaned',
          expr: 'max without (instance) (driftwatch_finding_since_timestamp_seconds)',
          labels: { severity: 'warning' },
          annotations: { runbook_url: 'runbooks/WorkspaceOrphaned.md' },
        },
      ],
    },
  ],
};

/** The orphans fire at once. */
function withoutWait(text: string): RuleFile {
  const file: RuleFile = parse(text);
  delete file.groups.flatMap(({ rules }) => rules).find(({ alert }) => alert === 'WorkspaceOrphaned')!.for;
  return file;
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

/** The milliseconds that the rules' expressions take as queries. Each counts at its fastest, as the rules run on beside. */
async function timeQueries({ api }: Prometheus, { groups }: RuleFile) {
  const fastest = new Map<string, number>();
  for (let pass = 0; pass < QUERY_PASSES; pass++) {
    for (const { expr: query } of groups.flatMap(({ rules }) => rules)) {
      const { stats } = await api<{ stats: { timings: { evalTotalTime: number } } }>('query', { query, stats: 'all' });
      fastest.set(query, Math.min(fastest.get(query) ?? Infinity, stats.timings.evalTotalTime * 1000));
    }
  }
  return [...fastest.values()].reduce((sum, time) => sum + time, 0);
}

async function measure(lab: Lab, rules: RuleFile, ports: number[], history: string) {
  const storage = join(lab.folder, `storage-${await lab.port()}`);
  cpSync(history, storage, { recursive: true });
  const ruleFiles = [lab.write('rules.yaml', stringify(rules))];
  const options = { jobs: { driftwatch: ports }, ruleFiles, storage, interval: `${INTERVAL_S}s` };
  const prometheus = await startPrometheus(lab, options);
  const areFiring = async () => (await prometheus.value('count(ALERTS{alertstate="firing"})')) === ORPHANS;
  await until(`${ORPHANS} alerts`, areFiring, PATIENT);

  const whole: number[] = [];
  while (whole.length < EVALUATIONS) whole.push(await nextEvaluation(prometheus));
  const evaluated = await prometheus.rules();
  const failed = evaluated.find(({ health }) => health !== 'ok');
  if (failed) throw new Error(`${failed.name}: ${failed.lastError}`);
  const slowest = evaluated.toSorted((a, b) => b.evaluationTime - a.evaluationTime).slice(0, 3);
  progress(
    `slowest: ${slowest.map(({ name, evaluationTime }) => `${name} ${evaluationTime.toFixed(2)} s`).join(', ')}`,
  );
  const queries = await timeQueries(prometheus, rules);
  await prometheus.daemon.kill();
  return { whole: median(whole), queries };
}

export async function benchRules(lab: Lab) {
  const released = await output('git', ['show', `${RELEASE_COMMIT}:${RULE_FILE}`], { cwd: ROOT });
  progress(`writing a day of ${SHARDS} shards for Prometheus`);
  const scrape = await scrapeExporter();
  const ports = [await serve(lab, scrape), await serve(lab, scrape)];
  const history = await writeHistory(lab, scrape, ports);
  progress("evaluating the release's rules, today's, and one bare rule");
  const theirs = await measure(lab, withoutWait(released), ports, history);
  const ours = await measure(lab, withoutWait(readFileSync(join(ROOT, RULE_FILE), 'utf8')), ports, history);
  const least = await measure(lab, LEAST_RULES, ports, history);
  ratio("One evaluation of all rules with 7,000 alerts, beside the release's", ours.whole, theirs.whole, 'ms', 0.33);
  ratio("Their queries alone, beside the release's", ours.queries, theirs.queries, 'ms', 1);
  ratio("One rule that raises those alerts with no text, beside the release's rules", least.whole, theirs.whole, 'ms');
}
