/** The whole job, on real servers: a fault in Kubernetes, Redis or twemproxy becomes a page, and then resolves. */
import { beforeAll, expect, test } from 'vitest';
import { allMetrics } from '../../src/domains.ts';
import { DEV_WORKSPACES } from '../../src/workspaces/platforms/devworkspace.ts';
import { GITPOD_WORKSPACES } from '../../src/workspaces/platforms/gitpod.ts';
import { HURRIED_BUNDLE, proxyConfig, startAlerting, startStorage } from '../demo/stack.ts';
import { startAlertmanager } from '../lab/alertmanager.ts';
import { run } from '../lab/daemon.ts';
import { driftwatch, startExporter } from '../lab/exporter.ts';
import { startKubernetes } from '../lab/kubernetes.ts';
import { program } from '../lab/programs.ts';
import { suiteLab } from '../lab/scope.ts';
import { startTwemproxy } from '../lab/twemproxy.ts';
import {
  devWorkspace,
  devWorkspaceObjects,
  gitpodWorkspace,
  node,
  SCALE_DOWN_DISABLED,
} from '../workspaces/fixtures.ts';

const lab = suiteLab();
const workspace = devWorkspace('workspace01');
const worker = node('node-1', { protected: true });

async function install() {
  const { admin, kubeconfig } = await startKubernetes(lab);
  await Promise.all([DEV_WORKSPACES, GITPOD_WORKSPACES].map((kind) => admin.installCrd(kind)));
  const objects = [workspace, ...devWorkspaceObjects('workspace01'), worker, gitpodWorkspace('w1', { node: 'node-1' })];
  for (const object of objects) await admin.create(object);

  const storage = await startStorage(lab);
  const proxy = await startTwemproxy(lab, storage.pools);
  const exporter = await startExporter(lab, {
    workspaces: { clusters: [{ name: 'east', kubeconfig }], grace: { orphan: '1s', unprotectedNode: '1s' } },
    sentinel: [storage.config],
    twemproxy: [proxyConfig(proxy)],
    bundle: HURRIED_BUNDLE,
  });
  const first = await exporter.scrape();
  const alertmanager = await startAlertmanager(lab);
  const prometheus = await startAlerting(lab, exporter, alertmanager);
  return { admin, ...storage, proxy, exporter, first, alertmanager, prometheus };
}

let site: Awaited<ReturnType<typeof install>>;
beforeAll(async () => {
  site = await install();
});

function culprits() {
  const { master, replicas } = site.group.shard('shard01');
  const promoted = replicas[0]!.address;
  const east = { workspace_cluster: 'east' };
  return [
    {
      alertname: 'WorkspaceOrphaned',
      ...east,
      reason: 'untracked',
      workspace_namespace: 'team-a',
      workspace_id: 'workspace01',
    },
    { alertname: 'NodeScaleDownUnprotected', ...east, node: 'node-1' },
    { alertname: 'SentinelFailover', redis_group: 'storage', shard: 'shard01', from: master.address, to: promoted },
    {
      alertname: 'TwemproxySlaveRwUsingMaster',
      proxy: 'system',
      pool: 'reports',
      shard: 'shard01',
      redis_server: promoted,
    },
  ] as Record<string, string>[];
}

const undelivered = (status: 'firing' | 'resolved') =>
  culprits().filter((labels) => site.alertmanager.pages(labels, status).length === 0);

test('the first scrape has every counter, at 0, and nothing pages', async () => {
  const ofEvents = /^driftwatch_(sentinel_|workspace_|post_start_|twemproxy_slave_rw)/;
  const counters = allMetrics.filter(({ type, name }) => type === 'counter' && ofEvents.test(name));
  expect(counters.length).toBeGreaterThanOrEqual(7);
  for (const { name } of counters) {
    expect([...new Set(site.first.series(name).map(({ value }) => value))], name).toEqual([0]);
  }
  expect(site.first.series('driftwatch_source_up').filter(({ value }) => value !== 1)).toEqual([]);
  const { code, stderr } = await driftwatch(['check', '--config.file', site.exporter.configFile]);
  expect(code, stderr).toBe(0);
  expect(site.alertmanager.pages()).toEqual([]);
});

test('each of the four faults pages with its culprit', async () => {
  await site.admin.delete(workspace);
  await site.admin.patch(worker, { metadata: { annotations: { [SCALE_DOWN_DISABLED]: null } } });
  await site.group.killMaster('shard01');
  await expect.poll(() => undelivered('firing'), { timeout: 60_000 }).toEqual([]);
});

test('a failover that three sentinels saw counts once, and Prometheus sees the increase', async () => {
  const failovers = 'driftwatch_sentinel_failovers_total';
  const scrape = await site.exporter.scrape();
  expect(['shard01', 'shard02'].map((shard) => scrape.value(failovers, { shard }))).toEqual([1, 0]);
  expect(await site.prometheus.value(`increase(${failovers}{shard="shard01"}[5m])`)).toBeGreaterThan(0);
  const seconds = 'driftwatch_twemproxy_slave_rw_using_master_seconds_total{shard="shard01"}';
  expect(await site.prometheus.value(`rate(${seconds}[1m])`)).toBeGreaterThan(0);
});

test('no series is left with the old role', async () => {
  const { master, replicas } = site.group.shard('shard01');
  const roles = async ({ address }: { address: string }) => {
    const series = (await site.exporter.scrape()).all.filter(({ labels }) => labels.redis_server === address);
    return [...new Set(series.flatMap(({ labels }) => labels.role ?? []))];
  };
  await expect.poll(() => roles(master)).toEqual(['slave']);
  await expect.poll(() => roles(replicas[0]!)).toEqual(['master']);
});

test('the scrape passes promtool, and has the declared labels and no series twice', async () => {
  const scrape = await site.exporter.scrape();
  expect(await run(program('promtool'), ['check', 'metrics'], { input: scrape.text })).toEqual({
    code: 0,
    stdout: '',
    stderr: '',
  });
  for (const { name, labels } of scrape.all) {
    const declared = allMetrics.find(
      (metric) => metric.name === (metric.type === 'histogram' ? name.replace(/_[a-z]+$/, '') : name),
    )!;
    const required = Object.keys(labels).filter((label) => ![...declared.optionalLabels, 'le'].includes(label));
    expect(required.sort(), name).toEqual(declared.labels.toSorted());
  }
  const identities = scrape.text.match(/^\w+(\{.*\})?(?= )/gm)!;
  expect(new Set(identities).size).toBe(identities.length);
});

test('repeated reloads keep every counter, and resolve no page', async () => {
  const before = await site.exporter.scrape();
  for (let round = 0; round < 10; round++) {
    const pollInterval = `${900 + round}ms`;
    const changed = site.exporter.configText().replaceAll(/pollInterval: \w+/g, `pollInterval: ${pollInterval}`);
    expect((await site.exporter.reload(changed)).status).toBe(200);
  }
  await expect.poll(() => site.exporter.value('driftwatch_ready')).toBe(1);
  const after = await site.exporter.scrape();
  const fallen = before.all.filter(
    ({ name, labels, value }) => name.endsWith('_total') && !(after.value(name, labels)! >= value),
  );
  expect(fallen).toEqual([]);
  expect(after.value('driftwatch_sentinel_failovers_total', { shard: 'shard01' })).toBe(1);
  const lasting = culprits().filter(({ alertname }) => alertname !== 'SentinelFailover');
  expect(lasting.flatMap((labels) => site.alertmanager.pages(labels, 'resolved'))).toEqual([]);
});

test('each page resolves once its cause is gone', async () => {
  await site.admin.create(workspace);
  await site.admin.patch(worker, { metadata: { annotations: { [SCALE_DOWN_DISABLED]: 'true' } } });
  const [promoted, spare] = site.group.shard('shard01').replicas;
  await site.proxy.restart({ reports: [spare!, site.pools.reports[1]!], writes: [promoted!, site.pools.writes[1]!] });
  await expect.poll(() => undelivered('resolved'), { timeout: 90_000 }).toEqual([]);
  await expect.poll(async () => (await site.exporter.report()).findings).toEqual([]);
});
