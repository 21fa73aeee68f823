/** Inputs near and past what the chart's memory holds. Each is read or refused, and none ends the process. */
import { setTimeout as sleep } from 'node:timers/promises';
import { type Exporter, MAIN, startExporter } from '../lab/exporter.ts';
import type { Lab } from '../lab/lab.ts';
import { startPostgres } from '../lab/postgres.ts';
import { startSentinelGroup } from '../lab/sentinel.ts';
import { pod } from '../workspaces/fixtures.ts';
import { fleetOf, startFleetServer } from './fleet-server.ts';
import { CHART_MIB, chartEnvironment } from './large-fleet.ts';
import { atMost, peakMiB, progress, usageOf } from './measure.ts';

/** Lets it poll a few times more, and prints whether it reads or refuses. */
async function observe(work: string, exporter: Exporter, refusal: RegExp) {
  await exporter.ready();
  for (let scrapes = 0; scrapes < 6; scrapes++) await Promise.all([exporter.scrape(), sleep(5000)]);
  const errors = (await exporter.report()).sources.flatMap(({ error }) => error ?? []);
  if (errors.some((error) => !refusal.test(error))) throw new Error(`${work}: ${errors.slice(0, 3).join('\n')}`);
  if (errors[0]) progress(errors[0]);
  atMost(`Peak memory for ${work}, ${errors[0] ? 'refused' : 'read'}`, peakMiB(exporter.daemon.pid), 'MiB', CHART_MIB);
  await exporter.daemon.kill();
}

export async function benchRows(lab: Lab) {
  const options = { env: await chartEnvironment(lab), waitUntilReady: false };
  const rows = "md5(n::text)::uuid::text AS id, 'running' AS phase, 'box-' || n AS name, 'user-' || n AS owner";
  const setup = `CREATE TABLE box AS SELECT n, ${rows} FROM generate_series(1, 1000000) n; GRANT SELECT ON box TO portal`;
  const portal = await (await startPostgres(lab)).database('portal', setup);
  const ids = (await portal.sql('SELECT id FROM box WHERE n <= 100')).rows.map(({ id }) => id);
  const items = [...ids, 'orphan'].map((id) => pod(`pod-${id}`, { labels: { box: id } }));
  const clusters = [{ name: 'bench', file: lab.write('pods.json', { apiVersion: 'v1', kind: 'List', items }) }];
  for (const count of [550_000, 1_000_000]) {
    const database = { ...portal.settings, query: `SELECT id, phase, name, owner FROM box WHERE n <= ${count}` };
    const platforms = [{ type: 'custom', name: 'portal', idLabel: 'box', database, timeout: '1m' }];
    const exporter = await startExporter(lab, { workspaces: { clusters, platforms } }, options);
    await observe(`${count.toLocaleString('en')} rows of a database`, exporter, /^PostgreSQL at .*fewer rows/);
  }
}

export async function benchLargeFix(lab: Lab) {
  const env = await chartEnvironment(lab);
  const { kubeconfig } = await startFleetServer(lab, 30_000, fleetOf({ orphaned: true }));
  const { code, stderr, peak } = await usageOf([MAIN, 'fix', 'orphans', `--kubeconfig=${kubeconfig}`], env);
  const refusal = /too much to hold.*--namespace.*/.exec(stderr)?.[0];
  if (code !== (refusal ? 3 : 1)) throw new Error(`fix orphans exited with ${code}:\n${stderr.slice(-2000)}`);
  if (refusal) progress(refusal);
  atMost(`Peak memory of \`fix orphans\` on 30,000, ${refusal ? 'refused' : 'planned'}`, peak, 'MiB', CHART_MIB);
}

/** The pods of every group lead to the same three sentinels. */
export async function benchGroups(lab: Lab) {
  const options = { env: await chartEnvironment(lab), waitUntilReady: false };
  const { sentinels } = await startSentinelGroup(lab, { replicas: 2, downAfter: 60_000, stockTimings: true });
  const partsOf = (index: number) =>
    sentinels.map(({ port }) => {
      const labels = { app: 'redis', 'app.kubernetes.io/instance': `cache-${index}` };
      const spec = { containers: [{ name: 'sentinel', ports: [{ name: 'sentinel', containerPort: port }] }] };
      const made = pod(`cache-${index}-${port}`, { namespace: `team-${index % 100}`, labels, spec });
      return { ...made, status: { ...made.status, podIP: '127.0.0.1' } };
    });
  for (const count of [500, 2000, 4000]) {
    const { kubeconfig } = await startFleetServer(lab, count, { partsOf, others: [] });
    const config = { clusters: [{ name: 'default', kubeconfig }], sentinelDiscovery: [{ selector: 'app=redis' }] };
    const work = `${count.toLocaleString('en')} discovered groups`;
    await observe(work, await startExporter(lab, config, options), /^not watched: \d+ groups/);
  }
}
