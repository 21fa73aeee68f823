/** Fleets that a real API server cannot be loaded with in minutes, and one with many namespaces. */
import { setTimeout as sleep } from 'node:timers/promises';
import { kindsRead } from '../../src/workspaces/inputs.ts';
import { DEV_WORKSPACES } from '../../src/workspaces/platforms/devworkspace.ts';
import { platformsOf, workspacesSchema } from '../../src/workspaces/schema.ts';
import { one, podTemplateOf, template } from '../e2e/deploy/helm.ts';
import { type Exporter, startExporter } from '../lab/exporter.ts';
import { readRules, startKubernetes } from '../lab/kubernetes.ts';
import type { Lab } from '../lab/lab.ts';
import { scrapeWhile } from './cluster.ts';
import { atRate, createFullWorkspaces, fullWorkspace, workspaceId } from './fleet.ts';
import { fleetOf, type FleetServer, startFleetServer } from './fleet-server.ts';
import { atMost, cpuSeconds, delay, milliseconds, openSockets, peakMiB, progress, ratio, shown } from './measure.ts';

export const CHART_MIB = 512;
const CHURN = { perSecond: 20, seconds: 60 };
export const LOST = 2000;
const PLATFORMS = [{ type: 'devworkspace' }];

async function watch(lab: Lab, cluster: object, env = {}) {
  const workspaces = { clusters: [{ name: 'bench', ...cluster }], platforms: PLATFORMS };
  const exporter = await startExporter(lab, { workspaces }, { env, waitUntilReady: false });
  await exporter.daemon.ready(async () => (await fetch(`${exporter.url}/-/ready`)).ok, 600_000);
  return exporter;
}

/** The heap that the chart gives a pod. Node.js then sizes nothing by the container, so none is needed. */
export async function chartEnvironment(lab: Lab) {
  const [container] = podTemplateOf(one(await template(lab, {}), 'Deployment')).spec.containers;
  if (container.resources.limits.memory !== `${CHART_MIB}Mi`) throw new Error("The chart's limit has changed");
  return { NODE_OPTIONS: container.env.find(({ name }: any) => name === 'NODE_OPTIONS').value };
}

export async function expectValue(exporter: Exporter, name: string, labels: Record<string, string>, expected: number) {
  const seen = await exporter.value(name, labels);
  if (seen !== expected) throw new Error(`${name} is ${seen}, not ${expected}:\n${exporter.daemon.log.slice(-2000)}`);
}

/** Changes each part of a workspace in turn, and gives the scrapes' times and the CPU seconds meanwhile. */
async function underChurn(server: FleetServer, exporter: Exporter, rate = CHURN) {
  const before = cpuSeconds(exporter.daemon.pid);
  const churn = atRate(rate, (index) => {
    const { objects } = fullWorkspace(LOST + index);
    server.send('MODIFIED', objects[index % objects.length]!);
  });
  const scrapes = await scrapeWhile(exporter, churn);
  await expectValue(exporter, 'driftwatch_source_failures_total', { source: 'kubernetes' }, 0);
  return { scrapes, cpu: cpuSeconds(exporter.daemon.pid) - before };
}

/** From the deletion of a record until its orphan is on `/metrics`. */
async function changeDelays(server: FleetServer, exporter: Exporter) {
  const delays = [];
  for (let index = 0; index < 20; index++) {
    server.send('DELETED', fullWorkspace(index).record);
    delays.push(await milliseconds(() => shown(exporter, `workspace_id="${workspaceId(index)}"`)));
    await sleep(500);
  }
  return delays;
}

async function usualFleet(lab: Lab) {
  progress('serving 10,000 full workspaces from a stand-in');
  const server = await startFleetServer(lab, 10_000);
  const exporter = await watch(lab, { kubeconfig: server.kubeconfig }, await chartEnvironment(lab));
  const rate = { perSecond: 100, seconds: 30 };
  const [{ scrapes, cpu }, delays] = await Promise.all([
    underChurn(server, exporter, rate),
    changeDelays(server, exporter),
  ]);
  ratio('CPU for 10,000 full workspaces at 100 changes a second, beside one core', cpu, rate.seconds, 's');
  ratio("Peak memory for that, beside the chart's limit", peakMiB(exporter.daemon.pid), CHART_MIB, 'MiB', 1);
  delay('Scrape under that load', scrapes, 0.99, 100);
  delay('A change in the cluster to `/metrics`, under that load', delays, 1, 1000);
  await exporter.daemon.kill();
}

export async function benchFleet(lab: Lab) {
  await usualFleet(lab);
  progress('serving 50,000 full workspaces from a stand-in');
  const server = await startFleetServer(lab, 50_000, fleetOf({ lost: LOST }));
  const exporter = await watch(lab, { kubeconfig: server.kubeconfig }, await chartEnvironment(lab));
  const { scrapes, cpu } = await underChurn(server, exporter);
  server.expire();
  await shown(exporter, 'driftwatch_ready 0');
  await exporter.daemon.ready(async () => (await exporter.value('driftwatch_ready')) === 1, 600_000);
  await expectValue(exporter, 'driftwatch_source_failures_total', { source: 'kubernetes' }, 0);
  await expectValue(exporter, 'driftwatch_workspaces', { phase: 'running' }, 50_000);
  await expectValue(exporter, 'driftwatch_findings', { check: 'workspace-outage', reason: 'node' }, 1);
  const work = 'Peak memory for 50,000 full workspaces, listed twice, with a lost node under 2,000';
  atMost(work, peakMiB(exporter.daemon.pid), 'MiB', 400);
  ratio('CPU for those at 20 changes a second, beside one core', cpu, CHURN.seconds, 's');
  delay('Scrape under that load', scrapes, 0.99, 1000);
}

export async function benchOrphans(lab: Lab) {
  progress('serving 30,000 orphaned workspaces from a stand-in');
  const server = await startFleetServer(lab, 30_000, fleetOf({ orphaned: true }));
  const exporter = await watch(lab, { kubeconfig: server.kubeconfig });
  const { scrapes, cpu } = await underChurn(server, exporter);
  await expectValue(exporter, 'driftwatch_orphaned_workspaces', { reason: 'untracked' }, 30_000);
  ratio('CPU for 30,000 orphans at 20 changes a second, beside one core', cpu, CHURN.seconds, 's', 0.25);
  delay('Scrape under that load', scrapes, 0.99, 100);
  ratio("Peak memory for that, beside the chart's limit", peakMiB(exporter.daemon.pid), CHART_MIB, 'MiB');

  const delays = [];
  for (let adopted = 1; adopted <= 5; adopted++) {
    server.send('ADDED', fullWorkspace(adopted).record);
    delays.push(await milliseconds(() => shown(exporter, `reason="untracked"} ${30_000 - adopted}\n`)));
  }
  delay('A record for one of them, to `/metrics`', delays, 1, 3000);
  await exporter.daemon.kill();

  const inChart = await watch(lab, { kubeconfig: server.kubeconfig }, await chartEnvironment(lab));
  await underChurn(server, inChart);
  ratio("Peak memory with the chart's heap, beside its limit", peakMiB(inChart.daemon.pid), CHART_MIB, 'MiB', 1);
}

export async function benchNamespaces(lab: Lab) {
  progress('creating 500 namespaces, with a role binding and a workspace each');
  const cluster = await startKubernetes(lab);
  const namespaces = Array.from({ length: 500 }, (_, index) => `team-${index}`);
  await cluster.admin.installCrd(DEV_WORKSPACES);
  await createFullWorkspaces(cluster.admin, 0, namespaces.length, namespaces.length);
  const kinds = platformsOf(workspacesSchema('.').parse({ platforms: PLATFORMS })).flatMap(kindsRead);
  const { kubeconfig } = await cluster.account('tenant', readRules(kinds, ['list', 'watch']), { namespaces });

  const environment = await chartEnvironment(lab);
  const started = performance.now();
  const exporter = await watch(lab, { kubeconfig, namespaces }, environment);
  const { pid } = exporter.daemon;
  ratio('Time until 500 namespaces are ready, beside a minute', (performance.now() - started) / 1000, 60, 's');
  const before = cpuSeconds(pid);
  // Long enough for each watch to be renewed twice.
  await sleep(120_000);
  ratio('CPU for their watches, beside one core', cpuSeconds(pid) - before, 120, 's');
  await expectValue(exporter, 'driftwatch_workspaces', { phase: 'running' }, namespaces.length);
  await expectValue(exporter, 'driftwatch_source_failures_total', { source: 'kubernetes' }, 0);
  ratio("Peak memory for them, beside the chart's limit", peakMiB(pid), CHART_MIB, 'MiB', 0.75);
  ratio('Connections for them, beside 1,024 descriptors', openSockets(pid), 1024, 'sockets', 0.25);
}
