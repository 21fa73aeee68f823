/** Sandboxes that come and go all day must leave nothing behind. */
import { setTimeout as sleep } from 'node:timers/promises';
import { startExporter } from '../lab/exporter.ts';
import type { Lab } from '../lab/lab.ts';
import { sandbox, sandboxObjects } from '../workspaces/fixtures.ts';
import { startFleetServer } from './fleet-server.ts';
import { atRate, surroundings } from './fleet.ts';
import { chartEnvironment, expectValue } from './large-fleet.ts';
import { atMost, cpuSeconds, median, progress, ratio, residentMiB } from './measure.ts';

const RATE = { perSecond: 100, seconds: 300 };
const LIFE = { starting: 1000, running: 9000 };

function partsOf(name: string, created: string, isReady = true) {
  const record = sandbox(name, { created, since: created, reason: isReady ? undefined : 'DependenciesNotReady' });
  const containers = [isReady ? {} : { waiting: 'ContainerCreating' }];
  return [record, ...sandboxObjects(name, { created, owner: record, node: 'node-1', containers })];
}

export async function benchSandboxes(lab: Lab) {
  progress('making and ending 100 sandboxes a second, for five minutes');
  const now = () => new Date().toISOString();
  const server = await startFleetServer(lab, 1, { partsOf: () => partsOf('first', now()), others: surroundings() });
  const workspaces = {
    clusters: [{ name: 'bench', kubeconfig: server.kubeconfig }],
    platforms: [{ type: 'agent-sandbox' }],
  };
  const exporter = await startExporter(lab, { workspaces }, { env: await chartEnvironment(lab) });
  const { pid } = exporter.daemon;

  const churn = atRate(RATE, async (index) => {
    const [name, created] = [`box-${index}`, now()];
    for (const part of partsOf(name, created, false)) server.send('ADDED', part);
    await sleep(LIFE.starting);
    const parts = partsOf(name, created);
    for (const part of parts.slice(0, 2)) server.send('MODIFIED', part);
    await sleep(LIFE.running);
    for (const part of parts) server.send('DELETED', part);
  });
  const looks = [];
  while (looks.length < RATE.seconds) {
    const [{ all }] = await Promise.all([exporter.scrape(), sleep(1000)]);
    const findings = all.filter(({ name, value }) => name === 'driftwatch_findings' && value > 0).length;
    looks.push({ series: all.length, findings, memory: residentMiB(pid) });
  }
  await churn;
  await expectValue(exporter, 'driftwatch_workspace_starts_total', {}, RATE.perSecond * RATE.seconds);
  const [second, last] = [looks.slice(60, 120), looks.slice(-60)];
  const both = (key: 'memory' | 'series') =>
    [median(last.map((look) => look[key])), median(second.map((look) => look[key]))] as const;
  ratio('Memory at 100 sandboxes a second, in the fifth minute beside the second', ...both('memory'), 'MiB', 1.1);
  ratio('Series for that', ...both('series'), 'series', 1);
  atMost('Findings meanwhile', Math.max(...looks.map(({ findings }) => findings)), 'findings', 0);
  ratio('CPU for that, beside one core', cpuSeconds(pid), RATE.seconds, 's');
}
