/** No kubelet runs here: each pod is an object whose status the test writes, and a real sentinel at its address. */
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, it } from 'vitest';
import { DEPLOYMENTS, NAMESPACES, PODS, STATEFUL_SETS } from '../../../src/kubernetes/kinds.ts';
import { driftwatch, type Exporter, startExporter } from '../../lab/exporter.ts';
import { type Kubernetes, readRules, startKubernetes } from '../../lab/kubernetes.ts';
import { program } from '../../lab/programs.ts';
import { openRunbook, paste } from '../../lab/runbook.ts';
import { startRelay, startTcpServer } from '../../lab/relay.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import { type LabGroup, startSentinel, startSentinelGroup } from '../../lab/sentinel.ts';
import { startTwemproxy } from '../../lab/twemproxy.ts';
import { bitnamiPod as pod, readiness } from './pods.ts';

const servers = suiteLab();
let kubernetes: Kubernetes, calm: LabGroup;

const atPodAddresses = (...hosts: number[]) => hosts.map((host) => ({ host: `127.0.0.${host}` }));

beforeAll(async () => {
  [kubernetes, calm] = await Promise.all([
    startKubernetes(servers),
    startSentinelGroup(servers, {
      sentinels: atPodAddresses(11, 12, 13),
      servers: { host: '127.0.0.11' },
      replicas: atPodAddresses(12),
      downAfter: 600_000,
    }),
  ]);
});

const install = (release: string, group: LabGroup) =>
  Promise.all(group.sentinels.map((sentinel, index) => kubernetes.admin.create(pod(`${release}-${index}`, sentinel))));

function configFor(kubeconfig: string, ...entries: object[]) {
  const common = { cluster: 'east', selector: 'app.kubernetes.io/name=redis', pollInterval: '500ms', timeout: '10s' };
  return {
    clusters: [{ name: 'east', kubeconfig }],
    sentinelDiscovery: entries.map((entry) => ({ ...common, ...entry })),
  };
}

async function sentinelsUp(exporter: Exporter, redis_group: string) {
  const series = (await exporter.scrape()).series('driftwatch_sentinel_up', { redis_group });
  return Object.fromEntries(series.map(({ labels, value }) => [labels.sentinel, value]));
}

async function errors(exporter: Exporter) {
  const { sources } = await exporter.report();
  return Object.fromEntries(sources.flatMap(({ target, error }) => (error === null ? [] : [[target, error]])));
}

describe.concurrent('sentinelDiscovery', () => {
  it('gives each group the keys of its entry, in serve and in check', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const [first] = calm.sentinels;
    await install('shop/cache', calm);
    await kubernetes.admin.create(pod('shop/standalone-0', calm.shards[0]!.master, { portName: 'redis' }));
    await kubernetes.admin.create({ ...pod('shop/cache-9', first!), status: { phase: 'Failed', podIP: first!.host } });
    const { kubeconfig } = await kubernetes.account('shop', readRules([PODS], ['list', 'watch']), {
      namespaces: ['shop'],
    });
    const entry = { namespaces: ['shop'], expect: { shards: ['shard01', 'orders'] } };
    const exporter = await startExporter(lab, configFor(kubeconfig, entry));

    expect(await sentinelsUp(exporter, 'shop/cache')).toEqual({
      'shop/cache-0': 1,
      'shop/cache-1': 1,
      'shop/cache-2': 1,
    });
    expect((await exporter.scrape()).text).not.toContain('standalone');
    const subject = { redis_group: 'shop/cache', shard: 'orders' };
    const report = { complete: true, findings: [{ reason: 'shard-missing', subject }] };
    expect(await exporter.report()).toMatchObject(report);

    const { code, stdout } = await driftwatch(['check', `--config.file=${exporter.configFile}`, '--output=json']);
    expect(JSON.parse(stdout)).toMatchObject(report);
    expect(code).toBe(1);

    // A page about the group is read after a rollout has replaced every pod.
    const [{ labels }] = (await exporter.scrape()).series('driftwatch_labels', { kind: 'sentinel' });
    expect(labels.command).not.toMatch(/cache-\d|127\.0\.0/);
    const PATH = `${dirname(program('kubectl'))}:${process.env.PATH}`;
    const pods = await paste(labels.command, lab.folder, { KUBECONFIG: kubeconfig, CONTEXT: 'lab', PATH });
    expect(pods.match(/^\S+/gm)).toEqual(['NAME', 'cache-0', 'cache-1', 'cache-2', 'cache-9']);
  });

  it('follows a group from its first pod to its last, and keeps its counters', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const { admin } = kubernetes;
    const group = await startSentinelGroup(lab, { sentinels: atPodAddresses(21, 22, 23), downAfter: 3000 });
    const config = (more = {}) => configFor(kubernetes.kubeconfig, { namespaces: ['life'], ...more });
    const exporter = await startExporter(lab, config());
    expect((await exporter.report()).notes).toEqual([expect.stringContaining('finds no sentinel')]);

    const pods = await install('life/queue', group);
    const up = () => sentinelsUp(exporter, 'life/queue');
    const firstTwo = { 'life/queue-0': 1, 'life/queue-1': 1 };
    await expect.poll(up).toEqual({ ...firstTwo, 'life/queue-2': 1 });
    const { from } = await group.killMaster('shard01');
    const failovers = () => exporter.value('driftwatch_sentinel_failovers_total', { redis_group: 'life/queue' });
    const sdowns = () =>
      exporter.value('driftwatch_sentinel_sdown_total', { sentinel: 'life/queue-2', redis_server: from.address });
    await expect.poll(failovers).toBe(1);
    await expect.poll(sdowns).toBe(1);

    await admin.setStatus(pods[2]!, readiness('False'));
    await expect.poll(up).toEqual({ ...firstTwo, 'life/queue-2': 0 });
    expect(await errors(exporter)).toEqual({ 'life/queue-2': 'its pod is not ready' });

    await admin.delete(pods[2]!);
    await expect.poll(up).toEqual(firstTwo);
    const successor = pod('life/queue-2', { host: '127.0.0.24', port: group.sentinels[2]!.port });
    await admin.create({ ...successor, status: undefined });
    await expect.poll(() => errors(exporter)).toEqual({ 'life/queue-2': 'its pod has no address yet' });
    const settings = group.monitorLines('shard01', await group.master('shard01'));
    await group.sentinels[2]!.kill();
    await startSentinel(lab, { host: '127.0.0.24', port: group.sentinels[2]!.port, settings });
    await admin.setStatus(successor, successor.status);
    await expect.poll(up).toEqual({ ...firstTwo, 'life/queue-2': 1 });
    expect([await failovers(), await sdowns()]).toEqual([1, 1]);

    for (const each of pods) await admin.delete(each);
    const reachable = () => exporter.value('driftwatch_sentinel_reachable_sentinels', { redis_group: 'life/queue' });
    await expect.poll(reachable).toBe(0);
    await exporter.reload(config({ pollInterval: '600ms' }));
    await expect.poll(() => errors(exporter)).toEqual({ 'life/queue': expect.stringContaining('has no pod left') });
    expect(await failovers()).toBe(1);

    await exporter.reload(config({ forgetAfter: '1s' }));
    await expect.poll(async () => (await exporter.scrape()).text).not.toContain('life/queue');
    expect(await exporter.report()).toMatchObject({ complete: true });
  });

  it('reads on while pods cannot be listed, and sends no password meanwhile', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const sentinels = [{ host: '127.0.0.31', password: 'hunter2' }];
    const group = await startSentinelGroup(lab, { sentinels, downAfter: 600_000 });
    await install('blind/cache', group);
    const relay = await startRelay(lab, kubernetes.port);
    const kubeconfig = kubernetes.writeKubeconfig('relayed', { token: kubernetes.adminToken }, { port: relay.port });
    const entry = { namespaces: ['blind'], passwordFile: lab.write('password', 'hunter2'), forgetAfter: '1s' };
    const exporter = await startExporter(lab, configFor(kubeconfig, entry));
    const up = () => sentinelsUp(exporter, 'blind/cache');

    relay.cut();
    await expect.poll(() => errors(exporter)).toHaveProperty('east');
    expect(await exporter.report()).toMatchObject({ complete: false });
    await group.failover('shard01');
    await expect.poll(() => exporter.value('driftwatch_sentinel_failovers_total')).toBe(1);
    expect(await up()).toEqual({ 'blind/cache-0': 1 });
    expect((await driftwatch(['check', `--config.file=${exporter.configFile}`])).code).toBe(3);

    await group.sentinels[0]!.restart();
    await expect.poll(async () => (await errors(exporter))['blind/cache-0']).toContain('does not connect again');
    expect(await up()).toEqual({ 'blind/cache-0': 0 });

    relay.restore();
    await expect.poll(() => errors(exporter)).toEqual({});
    await expect.poll(up).toEqual({ 'blind/cache-0': 1 });
  });

  it('dials no pod outside the namespaces of its entry', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    let connections = 0;
    const outsider = await startTcpServer(lab, () => connections++);
    await kubernetes.admin.create(pod('unlisted/cache-0', { host: '127.0.0.1', port: outsider.port }));
    await install('listed/cache', calm);
    const exporter = await startExporter(lab, configFor(kubernetes.kubeconfig, { namespaces: ['listed'] }));

    expect((await exporter.scrape()).series('driftwatch_sentinel_up')).toHaveLength(3);
    expect(connections).toBe(0);
  });

  it('takes a port that pods do not declare, and lets a proxy name the group', async ({ expect, onTestFinished }) => {
    const lab = testLab({ onTestFinished });
    const [sentinel] = calm.sentinels;
    const { configFile } = await startTwemproxy(lab, { writes: calm.shards[0]!.replicas });
    const entry = { namespaces: ['bare'], selector: 'role=sentinel', groupLabel: 'app', port: sentinel!.port };
    const twemproxy = [{ name: 'system', sentinel: 'bare/orders', configFile, pools: { writes: 'masters' } }];
    const exporter = await startExporter(lab, { ...configFor(kubernetes.kubeconfig, entry), twemproxy });
    expect(await errors(exporter)).toEqual({ 'bare/orders': expect.stringContaining('no pod of this group') });

    const bare = (name: string, labels: object) => ({
      ...pod(`bare/${name}`, sentinel!),
      metadata: { namespace: 'bare', name, labels },
      spec: { containers: [{ name: 'sentinel', image: 'redis' }] },
    });
    await kubernetes.admin.create(bare('nameless', { role: 'sentinel' }));
    await kubernetes.admin.create(bare('orders-0', { role: 'sentinel', app: 'orders' }));
    await expect.poll(() => exporter.report()).toMatchObject({ findings: [{ reason: 'masters-using-replica' }] });
    expect((await exporter.report()).notes).toContainEqual(expect.stringContaining('bare/nameless has no label app'));
  });
});

describe.concurrent('with the pods and workloads around a group', () => {
  const account = (name: string) =>
    kubernetes.account(
      name,
      readRules([PODS, STATEFUL_SETS, DEPLOYMENTS, NAMESPACES], ['get', 'list', 'watch', 'patch']),
    );
  const groupsOf = async (exporter: Exporter) =>
    (await exporter.scrape())
      .series('driftwatch_sentinel_reachable_sentinels')
      .map(({ labels, value }) => `${labels.redis_group} ${value}`);

  function statefulSet(release: string, replicas: number) {
    const { metadata, spec } = pod(`${release}-0`, calm.sentinels[0]!);
    const template = { metadata: { labels: metadata.labels }, spec };
    const name = release.split('/')[1]!;
    return {
      apiVersion: 'apps/v1',
      kind: 'StatefulSet',
      metadata: { namespace: metadata.namespace, name },
      spec: { replicas, selector: { matchLabels: metadata.labels }, template },
    };
  }

  /** An operator's pod for a server, which the selector does not match. */
  const serverPod = (path: string, { host }: { host: string }, labels: object, nodeName?: string) => {
    const base = pod(path, { host, port: 6379 }, 'redis');
    return { ...base, metadata: { ...base.metadata, labels }, spec: { ...base.spec, nodeName } };
  };

  it('ends one that is uninstalled or scaled to zero, and keeps one that has lost its pods, through a restart', async ({
    expect,
    onTestFinished,
  }) => {
    const lab = testLab({ onTestFinished });
    const releases = ['lost', 'removed', 'scaled'].map((name) => `intent/${name}`);
    for (const release of releases)
      await Promise.all([install(release, calm), kubernetes.admin.create(statefulSet(release, 3))]);
    const config = configFor((await account('intent')).kubeconfig, { namespaces: ['intent'], forgetAfter: '1s' });
    const exporter = await startExporter(lab, config);
    expect(await groupsOf(exporter)).toEqual(releases.map((release) => `${release} 3`));

    await kubernetes.admin.delete(statefulSet('intent/removed', 3));
    await kubernetes.admin.patch(statefulSet('intent/scaled', 3), { spec: { replicas: 0 } });
    await kubernetes.admin.request('DELETE', '/api/v1/namespaces/intent/pods');
    await expect.poll(() => groupsOf(exporter)).toEqual(['intent/lost 0']);
    const { events } = await exporter.report();
    expect(events.map(({ type, message }) => `${type} ${message.split(' ')[2]}`).sort()).toEqual([
      'group-ended intent/removed',
      'group-ended intent/scaled',
    ]);
    expect(await errors(await startExporter(lab, config))).toEqual({
      'intent/lost': 'the group has no pod, and its workload wants 3',
    });
  });

  it("finds a role label that stays behind, and a shard on one node, and takes labels from the group's namespace", async ({
    expect,
    onTestFinished,
  }) => {
    const lab = testLab({ onTestFinished });
    const group = await startSentinelGroup(lab, {
      sentinels: atPodAddresses(61, 62, 63),
      servers: { host: '127.0.0.64' },
      replicas: atPodAddresses(65),
      downAfter: 600_000,
    });
    const { master, replicas } = group.shards[0]!;
    const second = (node: string) => serverPod('roles/server-1', replicas[0]!, { 'redis-role': 'slave' }, node);
    await install('roles/cache', group);
    await kubernetes.admin.patch(
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'roles' } },
      { metadata: { labels: { owner: 'shop' } } },
    );
    await kubernetes.admin.create(serverPod('roles/server-0', master, { 'redis-role': 'master' }, 'n1'));
    await kubernetes.admin.create(second('n2'));
    const { kubeconfig } = await account('roles');
    const exporter = await startExporter(
      lab,
      configFor(kubeconfig, { namespaces: ['roles'], namespaceLabels: { team: 'owner' } }),
    );
    const findings = async () => (await exporter.report()).findings;
    expect(await findings()).toEqual([]);

    const { from, to } = await group.failover('shard01');
    await from.call('REPLICAOF', to.host, to.port);
    const message = expect.stringMatching(/is pod server-1, but the label redis-role=master is on pod server-0/);
    await expect.poll(findings).toMatchObject([{ reason: 'master-label', message, labels: { team: 'shop' } }]);
    const { mitigation } = await openRunbook(exporter.url, (await findings())[0]!);
    const env = {
      KUBECONFIG: kubernetes.kubeconfig,
      CONTEXT: 'lab',
      PATH: `${dirname(program('kubectl'))}:${process.env.PATH}`,
    };
    for (const block of mitigation) await paste(block, lab.folder, env);
    await expect.poll(findings).toEqual([]);

    await kubernetes.admin.delete(second('n2'), { gracePeriodSeconds: 0 });
    await kubernetes.admin.create(serverPod('roles/server-1', replicas[0]!, { 'redis-role': 'master' }, 'n1'));
    await expect
      .poll(findings)
      .toMatchObject([
        { reason: 'master-host', message: expect.stringContaining('node n1, a failover needs a replica') },
      ]);
  });

  it("calls a failover planned when the master's pod was deleted, and a replaced pod no failure", async ({
    expect,
    onTestFinished,
  }) => {
    const lab = testLab({ onTestFinished });
    const group = await startSentinelGroup(lab, {
      sentinels: atPodAddresses(71, 72, 73),
      servers: { host: '127.0.0.71' },
      replicas: atPodAddresses(72),
    });
    const pods = group.sentinels.map((sentinel, index) => ({
      ...pod(`rolled/cache-${index}`, sentinel),
      spec: { ...pod('a/b-0', sentinel).spec, nodeName: `n${index}` },
    }));
    for (const each of pods) await kubernetes.admin.create(each);
    const exporter = await startExporter(
      lab,
      configFor((await account('rolled')).kubeconfig, { namespaces: ['rolled'] }),
    );
    await kubernetes.admin.delete(pods[0]!);
    await sleep(1000);
    await group.sentinels[0]!.kill();
    await group.killMaster('shard01');
    await expect.poll(async () => (await exporter.report()).events).toMatchObject([{ details: { planned: 'true' } }]);
    const failures = (target: string) => exporter.value('driftwatch_source_failures_total', { target });
    await group.sentinels[1]!.kill();
    await expect.poll(() => failures('rolled/cache-1')).toBe(1);
    expect(await failures('rolled/cache-0')).toBe(0);
  });
});
