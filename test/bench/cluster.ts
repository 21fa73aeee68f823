import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEV_WORKSPACES } from '../../src/workspaces/platforms/devworkspace.ts';
import { output } from '../lab/daemon.ts';
import { type Exporter, startExporter } from '../lab/exporter.ts';
import { type Kubernetes, startKubernetes } from '../lab/kubernetes.ts';
import type { Lab } from '../lab/lab.ts';
import { program } from '../lab/programs.ts';
import { atRate, forEachIndex, runningWorkspace, surroundings, workspaceId } from './fleet.ts';
import { cpuSeconds, delay, median, milliseconds, peakMiB, progress, ratio, shown, timeScrape } from './measure.ts';

const [SMALL, LARGE] = [1000, 10_000];
const REPEATS = 5;
const CHURN = { perSecond: 100, seconds: 30 };

async function populate({ admin }: Kubernetes, from: number, to: number) {
  progress(`creating workspaces ${from} to ${to}`);
  await forEachIndex(from, to, async (index) => {
    const { record, pod } = runningWorkspace(index);
    await admin.create(record);
    await admin.create(pod);
  });
}

function watch(lab: Lab, { kubeconfig }: Kubernetes) {
  const workspaces = { clusters: [{ name: 'bench', kubeconfig }], platforms: [{ type: 'devworkspace' }] };
  return startExporter(lab, { workspaces: { ...workspaces, grace: { orphan: '0s' } } }, { waitUntilReady: false });
}

export async function scrapeWhile(exporter: Exporter, work: Promise<unknown>) {
  const state = { isDone: false };
  const finished = work.finally(() => (state.isDone = true));
  const times = [];
  while (!state.isDone) times.push((await Promise.all([timeScrape(exporter.url), sleep(50)]))[0]);
  await finished;
  return times;
}

/** From the start of the process until it is ready, with every workspace counted. */
async function firstView(lab: Lab, cluster: Kubernetes, workspaces: number) {
  const started = performance.now();
  const exporter = await watch(lab, cluster);
  const scrapes = await scrapeWhile(exporter, exporter.ready());
  const time = performance.now() - started;
  const seen = await exporter.value('driftwatch_workspaces', { phase: 'running' });
  if (seen !== workspaces) throw new Error(`The first view has ${seen} workspaces, not ${workspaces}`);
  const peak = peakMiB(exporter.daemon.pid);
  await exporter.daemon.kill();
  return { time, peak, scrapes };
}

function curl(lab: Lab, { url, authority, adminToken }: Kubernetes) {
  const flags = ['--silent', '--fail', '--cacert', authority.caFile, '-H', `Authorization: Bearer ${adminToken}`];
  const lists = { pods: '/api/v1/pods', records: '/apis/workspace.devfile.io/v1alpha2/devworkspaces' };
  // The API server indents its answers to curl unless told not to, which triples their size.
  const downloads = Object.entries(lists).flatMap(([name, path]) => [
    '-o',
    join(lab.folder, name),
    `${url}${path}?pretty=false`,
  ]);
  return milliseconds(() => output(program('curl'), [...flags, '--parallel', ...downloads]));
}

async function informerPeak(lab: Lab, { kubeconfig }: Kubernetes) {
  const daemon = lab.spawn(process.execPath, [join(import.meta.dirname, 'informer.mjs'), kubeconfig]);
  await daemon.ready(() => daemon.log.includes(`synced ${LARGE} ${LARGE}`));
  const peak = peakMiB(daemon.pid);
  await daemon.kill();
  return peak;
}

/** Takes turns with curl, so that both meet the same conditions. */
async function firstViews(lab: Lab, cluster: Kubernetes, workspaces: number) {
  const runs = [];
  while (runs.length < REPEATS)
    runs.push({ curl: await curl(lab, cluster), ...(await firstView(lab, cluster, workspaces)) });
  return {
    curl: median(runs.map((run) => run.curl)),
    time: median(runs.map((run) => run.time)),
    peak: median(runs.map((run) => run.peak)),
    scrapes: runs.flatMap((run) => run.scrapes),
  };
}

function churn({ admin }: Kubernetes) {
  return atRate(CHURN, (index) => admin.setStatus(runningWorkspace(LARGE - 1 - index).pod, { phase: 'Pending' }));
}

/** From the deletion of a record until its orphan is on `/metrics`. */
async function changeDelays({ admin }: Kubernetes, exporter: Exporter) {
  const delays = [];
  for (let index = 0; index < 20; index++) {
    await admin.delete(runningWorkspace(index).record);
    delays.push(await milliseconds(() => shown(exporter, `workspace_id="${workspaceId(index)}"`)));
    await sleep(500);
  }
  return delays;
}

export async function benchCluster(lab: Lab) {
  const cluster = await startKubernetes(lab);
  await cluster.admin.installCrd(DEV_WORKSPACES);
  // A pod whose node is missing would be a broken workspace.
  for (const node of surroundings(0)) await cluster.admin.create({ ...node, metadata: { name: node.metadata.name } });
  await populate(cluster, 0, SMALL);
  const small = await firstViews(lab, cluster, SMALL);
  await populate(cluster, SMALL, LARGE);
  const large = await firstViews(lab, cluster, LARGE);
  const weight = (statSync(join(lab.folder, 'pods')).size / LARGE / 1000).toFixed(1);

  ratio(`First view of 10,000 workspaces (pods of ${weight} KB), beside curl`, large.time, large.curl, 'ms', 2.5);
  ratio(
    "Peak memory for that, beside client-node's informer",
    large.peak,
    await informerPeak(lab, cluster),
    'MiB',
    0.4,
  );
  ratio('First view, 10,000 workspaces beside 1,000', large.time, small.time, 'ms', 10);
  ratio('Peak memory, 10,000 workspaces beside 1,000', large.peak, small.peak, 'MiB', 10);
  delay('Scrape while the first view loads', large.scrapes, 0.99, 100);

  const exporter = await watch(lab, cluster);
  await exporter.ready();
  const cpuBefore = cpuSeconds(exporter.daemon.pid);
  const churning = churn(cluster);
  const [scrapes, delays] = await Promise.all([scrapeWhile(exporter, churning), changeDelays(cluster, exporter)]);
  const load = `${(await churning).toFixed(0)} pod changes a second`;
  delay(`Scrape under ${load}`, scrapes, 0.99, 100);
  delay('A change in the cluster to `/metrics`, under that load', delays, 1, 1000);
  ratio('CPU under that load, beside one core', cpuSeconds(exporter.daemon.pid) - cpuBefore, CHURN.seconds, 's');
  ratio('Peak memory under that load, beside the first view', peakMiB(exporter.daemon.pid), large.peak, 'MiB');
}
