/** No kubelet runs here: each pod is an object whose status the test writes, and a real twemproxy at its address. */
import { beforeAll, describe, it } from 'vitest';
import { POOL_STATS } from '../../../src/twemproxy/metrics.ts';
import { readStats } from '../../../src/twemproxy/source/instance.ts';
import { TWEMPROXY_CONFIGS, twemproxyKinds } from '../../../src/twemproxy/source/kinds.ts';
import { driftwatch, startExporter } from '../../lab/exporter.ts';
import { type Kubernetes, readRules, startKubernetes } from '../../lab/kubernetes.ts';
import type { Lab } from '../../lab/lab.ts';
import type { RedisServer } from '../../lab/redis.ts';
import { startRelay } from '../../lab/relay.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import { type LabGroup, startSentinelGroup } from '../../lab/sentinel.ts';
import { nutcrackerFile, type PoolPlans, startTwemproxy } from '../../lab/twemproxy.ts';
import { configFor, findingsOf, misrouted, proxyError, total } from './watching.ts';

const servers = suiteLab();
let kubernetes: Kubernetes, group: LabGroup, master: RedisServer, replica: RedisServer;

beforeAll(async () => {
  [kubernetes, group] = await Promise.all([
    startKubernetes(servers),
    startSentinelGroup(servers, { sentinels: 1, servers: { writable: true }, downAfter: 600_000 }),
  ]);
  [master, replica] = group.shards[0]!.servers as [RedisServer, RedisServer];
  await kubernetes.admin.installCrd(TWEMPROXY_CONFIGS);
});

/** The objects that saas-operator makes for a TwemproxyConfig named `system`. */
async function deployment(lab: Lab, namespace: string) {
  const ports = { reports: await lab.port(), health: await lab.port() };
  const statsPort = await lab.port();
  const metadata = { namespace, name: 'system' };
  return {
    statsPort,
    entry: { cluster: 'east', namespace, twemproxyConfig: 'system' },
    resource: (target: string | undefined, physicalShard = 'shard01') => ({
      apiVersion: 'saas.3scale.net/v1alpha1',
      kind: 'TwemproxyConfig',
      metadata,
      spec: { serverPools: [{ name: 'reports', target, topology: [{ shardName: 'logical-1', physicalShard }] }] },
    }),
    configMap: (pools: PoolPlans, key = 'nutcracker.yml') => ({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata,
      data: { [key]: nutcrackerFile(pools, () => `127.0.0.1:${ports.reports}`) },
    }),
    pod: (name: string, podIP: string, labels: object = {}, ready = 'True') => ({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { namespace, name, labels: { 'saas.3scale.net/twemproxyconfig.sync': 'system', ...labels } },
      spec: { containers: [{ name: 'twemproxy', image: 'twemproxy' }] },
      status: { phase: 'Running', podIP, conditions: [{ type: 'Ready', status: ready }] },
    }),
    sidecar: (host: string, backend: RedisServer) =>
      startTwemproxy(lab, { reports: [backend, backend], health: [master] }, { host, ports, statsPort }),
  };
}

const withCluster = (cluster: object, ...proxies: object[]) => ({
  ...configFor(group, ...proxies),
  workspaces: { clusters: [{ name: 'east', ...cluster }] },
});

describe.concurrent('a proxy in a cluster', () => {
  it('is checked pod by pod, until each is restarted on the corrected ConfigMap', async ({
    expect,
    onTestFinished,
  }) => {
    const lab = testLab({ onTestFinished });
    const { admin } = kubernetes;
    const { entry, resource, configMap, pod, sidecar, statsPort } = await deployment(lab, 'rollout');
    const [main, canary] = await Promise.all([sidecar('127.0.0.2', master), sidecar('127.0.0.3', master)]);
    const mainPod = pod('app-1', main.host, { deployment: 'system-app' });
    const canaryPod = pod('app-2', canary.host, { deployment: 'system-app-canary' });
    for (const object of [resource('slaves-rw'), configMap({ reports: [master, master] }), mainPod, canaryPod]) {
      await admin.create(object);
    }
    const relay = await startRelay(lab, kubernetes.port);
    const { kubeconfig } = await kubernetes.account('rollout', readRules(twemproxyKinds), {
      namespaces: ['rollout'],
      port: relay.port,
    });
    const exporter = await startExporter(
      lab,
      withCluster({ kubeconfig, namespaces: ['rollout'] }, { ...entry, probe: true, pods: { statsPort } }),
    );
    const onMaster = (...pods: string[]) =>
      pods.map((name) => `slave-rw-using-master reports shard01 ${master.address} ${name}`);
    const staleOnMaster = (...pods: string[]) => [
      ...pods.map((name) => `config-stale reports ${name}`),
      ...onMaster(...pods),
    ];

    expect(await proxyError(exporter)).toBeNull();
    expect(await misrouted(exporter)).toEqual(onMaster('app-1', 'app-2'));
    expect(await total(exporter, 'server_requests_total', { pool: 'health' })).toBeUndefined();
    await expect
      .poll(() => total(exporter, 'server_requests_total', { proxy_pod: 'app-2', track: 'canary' }))
      .toBeGreaterThan(0);

    await admin.patch(configMap({}), { data: configMap({ reports: [replica, replica] }).data });
    await expect.poll(() => findingsOf(exporter, 'config-stale')).toBe(2);
    expect(await misrouted(exporter)).toEqual(staleOnMaster('app-1', 'app-2'));

    await canary.restart({ reports: [replica, replica] });
    await expect.poll(() => total(exporter, 'slave_rw_using_master', { track: 'canary' })).toBe(0);
    expect(await total(exporter, 'slave_rw_using_master', { track: 'main' })).toBe(1);
    expect(await misrouted(exporter)).toEqual(staleOnMaster('app-1'));

    relay.cut();
    await expect.poll(() => total(exporter, 'discovered')).toBe(0);
    await expect.poll(() => total(exporter, 'pod_info')).toBeUndefined();
    expect(await proxyError(exporter)).toContain('cluster east: ');
    expect(await total(exporter, 'slave_rw_using_master')).toBeUndefined();
    expect(await total(exporter, 'slave_rw_using_master_seconds_total')).toBeGreaterThan(0);
    expect(await total(exporter, 'server_requests_total', { proxy_pod: 'app-1' })).toBeGreaterThan(0);
    relay.restore();
    await expect.poll(() => misrouted(exporter)).toEqual(staleOnMaster('app-1'));

    await admin.delete(mainPod, { gracePeriodSeconds: 0 });
    await expect.poll(async () => (await exporter.scrape()).text).not.toContain('app-1');
    async function clientsOfMain() {
      const { pools } = await readStats({ host: main.host, port: statsPort }, AbortSignal.timeout(10_000));
      return pools.get('reports')!.values.get(POOL_STATS.client_connections);
    }
    await expect.poll(clientsOfMain, { message: "the probe's connection" }).toBe(0);
    await expect.poll(() => exporter.value('driftwatch_findings', { reason: 'slave-rw-using-master' })).toBe(0);
    expect(await total(exporter, 'slave_rw_using_master_seconds_total')).toBeGreaterThan(0);
  });

  it('follows the resource and its ConfigMap, with rights to that ConfigMap alone', async ({
    expect,
    onTestFinished,
  }) => {
    const lab = testLab({ onTestFinished });
    const { admin } = kubernetes;
    const { entry, resource, configMap } = await deployment(lab, 'intent');
    await admin.namespace('intent');
    const rules = readRules(twemproxyKinds, ['list', 'watch']).map((rule) =>
      rule.resources.includes('pods') ? rule : { ...rule, resourceNames: ['system'] },
    );
    const { kubeconfig } = await kubernetes.account('intent', rules, { namespaces: ['intent'] });
    const exporter = await startExporter(lab, withCluster({ kubeconfig }, entry));
    expect(await proxyError(exporter)).toBe(
      'cluster east has no TwemproxyConfig intent/system; cluster east has no ConfigMap intent/system',
    );
    expect(await total(exporter, 'discovered')).toBe(0);

    await admin.apply(resource(undefined));
    await admin.apply(configMap({ reports: [replica] }, 'other.yml'));
    await expect
      .poll(() => proxyError(exporter))
      .toBe('ConfigMap intent/system, nutcracker.yml: no such key; set configMapKey');

    await admin.apply(configMap({ reports: [replica], health: ['127.0.0.1:1:1 dummy'] }));
    await expect.poll(() => misrouted(exporter)).toEqual([`masters-using-replica reports shard01 ${replica.address}`]);
    expect(await total(exporter, 'info', { twemproxy_config: 'system', proxy_namespace: 'intent' })).toBe(1);

    await admin.apply(resource('slaves-rw', 'shard02'));
    await expect.poll(() => total(exporter, 'slave_rw_using_master')).toBe(0);
    expect((await exporter.report()).notes).toContain(
      'twemproxy system: pool "reports" sends "logical-1" to shard shard01, but its topology says shard02',
    );

    await admin.apply(resource('slaves'));
    await expect
      .poll(() => proxyError(exporter))
      .toContain('the target of pool "reports" is neither masters nor slaves-rw');
    expect(await total(exporter, 'backend_info')).toBeUndefined();
  });

  it('dials only the running pods that its selector finds', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const { admin } = kubernetes;
    const { configMap, pod, sidecar } = await deployment(lab, 'plain');
    const { host } = await sidecar('127.0.0.4', replica);
    const starting = pod('starting', '127.0.0.5', { app: 'web' }, 'False');
    const objects = [
      configMap({ reports: [replica] }),
      pod('serving', host, { app: 'web', ring: 'canary' }),
      starting,
      pod('other', host, { app: 'db' }),
      { ...pod('done', host, { app: 'web' }), status: { phase: 'Succeeded', podIP: host } },
      (await deployment(lab, 'elsewhere')).pod('foreign', host, { app: 'web' }),
    ];
    for (const object of objects) await admin.create(object);
    const where = { cluster: 'east', namespace: 'plain', configMap: 'system', pools: { reports: 'slaves-rw' } };
    const entry = { ...where, probe: true, pods: { selector: 'app=web', trackLabel: 'ring' } };
    const exporter = await startExporter(lab, withCluster({ kubeconfig: kubernetes.kubeconfig }, entry));

    expect((await exporter.scrape()).series('driftwatch_twemproxy_probe_up')).toMatchObject([
      { labels: { proxy_pod: 'serving', track: 'canary' }, value: 1 },
      { labels: { proxy_pod: 'starting', track: 'main' }, value: 0 },
    ]);
    expect(await proxyError(exporter), 'a pod that is not ready').toBeNull();
    await admin.setStatus(starting, { conditions: [{ type: 'Ready', status: 'True' }] });
    await expect.poll(() => proxyError(exporter)).toMatch(/^pod starting: probe of pool "reports" at 127\.0\.0\.5:/);
    expect(await total(exporter, 'slave_rw_using_master', { proxy_pod: 'serving' })).toBe(0);
    expect(await total(exporter, 'slave_rw_using_master', { proxy_pod: 'starting' })).toBeUndefined();
  });

  it('is checked from a dump, by the objects of its own namespace', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const { entry, resource, configMap } = await deployment(lab, 'dumped');
    const decoy = (await deployment(lab, 'another')).configMap({ reports: [replica] });
    const items = [decoy, resource('slaves-rw'), configMap({ reports: [master] })];
    const file = lab.write('dump.json', { apiVersion: 'v1', kind: 'List', items });
    const config = lab.write('driftwatch.yaml', withCluster({ file }, entry));
    const { code, stdout } = await driftwatch(['check', `--config.file=${config}`, '--output=json']);

    expect(JSON.parse(stdout).findings).toMatchObject([{ reason: 'slave-rw-using-master' }]);
    expect(code).toBe(1);
  });
});
