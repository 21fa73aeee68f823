/** Runs the chart's pods with its own configuration and tokens. No kubelet runs: see pod.ts. */
import { beforeAll, describe, it } from 'vitest';
import { TWEMPROXY_CONFIGS } from '../../../src/twemproxy/source/kinds.ts';
import { WORKSPACE_CHECKS } from '../../../src/workspaces/checks/index.ts';
import { DEV_WORKSPACES } from '../../../src/workspaces/platforms/devworkspace.ts';
import { GITPOD_WORKSPACES } from '../../../src/workspaces/platforms/gitpod.ts';
import type { Report } from '../../lab/exporter.ts';
import { type Kubernetes, startKubernetes } from '../../lab/kubernetes.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import { startSentinelGroup } from '../../lab/sentinel.ts';
import { nutcrackerFile } from '../../lab/twemproxy.ts';
import * as make from '../../workspaces/fixtures.ts';
import { install, one } from './helm.ts';
import { accountOf, execInPod, runPod, startPod } from './pod.ts';

const lab = suiteLab();
const PASSWORD = 'from-a-secret';
const grace = Object.fromEntries(
  ['orphan', 'unprotectedNode', 'terminating', 'cleanup', 'storage'].map((key) => [key, '0s']),
);
let kubernetes: Kubernetes, redis: object;

async function faultyWorkspaces() {
  const { admin } = kubernetes;
  const hooked = {
    labels: make.labelled.devworkspace('hooked'),
    containers: [{ hook: 'make', waiting: 'PostStartHookError' }],
  };
  const leaving = make.pod('leaving', { node: 'open', labels: make.labelled.devworkspace('leaving') });
  const doomed = make.claim('doomed', { finalizers: ['kubernetes.io/pvc-protection'] });
  const objects = [
    make.node('open'),
    ...make.devWorkspaceObjects('untracked'),
    make.gitpodWorkspace('lost', { phase: 'Stopping', node: 'open', conditions: { BackupFailure: true } }),
    make.gitpodWorkspace('busy', { node: 'open' }),
    make.gitpodPod('busy', { node: 'open' }),
    make.devWorkspace('hooked', { phase: 'Starting' }),
    make.devWorkspace('leaving'),
    make.devWorkspace('gone', { phase: 'Error' }),
    make.job('cleanup-gone', { labels: make.labelled.devworkspace('gone'), outcome: 'Failed' }),
    leaving,
    make.devWorkspace('podless', { annotations: { 'controller.devfile.io/last-backup-successful': 'false' } }),
    make.devWorkspace('exposed'),
    make.pod('exposed', { node: 'open', labels: make.labelled.devworkspace('exposed'), claims: ['doomed'] }),
    doomed,
    make.claim('claim-devworkspace', { namespace: 'proxies' }),
  ];
  for (const object of objects) await admin.create(object);
  const pod = await admin.create(make.pod('hooked', hooked));
  await admin.create(
    make.event(pod, 'FailedPostStartHook', { message: make.hookError(143), time: pod.metadata.creationTimestamp }),
  );
  await admin.delete(doomed);
  await admin.delete(leaving, { gracePeriodSeconds: 1 });
}

/** A shard with no replica, whose master a slaves-rw pool points at. */
async function faultyRedis() {
  const group = await startSentinelGroup(lab, { sentinels: [{ password: PASSWORD }], replicas: 0 });
  const metadata = { namespace: 'proxies', name: 'system' };
  const file = nutcrackerFile({ reports: [group.shards[0]!.servers[0]!] }, () => '127.0.0.1:22121');
  const spec = { serverPools: [{ name: 'reports', target: 'slaves-rw' }] };
  await kubernetes.admin.create({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { 'nutcracker.yml': file } });
  await kubernetes.admin.create({ apiVersion: 'saas.3scale.net/v1alpha1', kind: 'TwemproxyConfig', metadata, spec });
  return {
    sentinel: [{ name: 'storage', addresses: group.addresses, passwordFile: 'sentinel-password' }],
    twemproxy: [
      { name: 'system', sentinel: 'storage', cluster: 'default', namespace: 'proxies', twemproxyConfig: 'system' },
    ],
  };
}

beforeAll(async () => {
  kubernetes = await startKubernetes(lab);
  await Promise.all(
    [DEV_WORKSPACES, GITPOD_WORKSPACES, TWEMPROXY_CONFIGS].map((kind) => kubernetes.admin.installCrd(kind)),
  );
  [redis] = await Promise.all([faultyRedis(), faultyWorkspaces()]);
});

async function installIn(namespace: string, config: object) {
  const metadata = { namespace, name: 'redis' };
  await kubernetes.admin.create({ apiVersion: 'v1', kind: 'Secret', metadata, stringData: { password: PASSWORD } });
  const existingSecrets = [{ name: 'redis', items: [{ key: 'password', path: 'sentinel-password' }] }];
  const deployment = one(await install(lab, kubernetes, { config, existingSecrets }, { namespace }), 'Deployment');
  return { deployment, account: await accountOf(lab, kubernetes, deployment) };
}

const summary = ({ findings, sources }: Report) => ({
  checks: [...new Set(findings.map(({ check }) => check))].sort(),
  errors: sources.flatMap(({ error }) => error ?? []),
});

const REDIS_CHECKS = ['proxy-misrouted', 'shard-at-risk'];
/** They read nothing that the others do not, so it is enough that they run. */
const QUIET_CHECKS = ['broken-workspace', 'failed-start', 'overdue-workspace', 'workspace-outage'];
const ALL_CHECKS = [...new Set(WORKSPACE_CHECKS.map(({ name }) => name)), ...REDIS_CHECKS]
  .filter((name) => !QUIET_CHECKS.includes(name))
  .sort();
const FORBIDDEN = { status: 403 };

describe.concurrent("with the chart's rights, the exporter", () => {
  it.for([
    ['across the cluster', 'wide', undefined, ALL_CHECKS],
    [
      'in its namespaces',
      'narrow',
      [make.NAMESPACE, 'proxies'],
      ALL_CHECKS.filter((name) => name !== 'node-scale-down'),
    ],
  ] as const)(
    'makes every check %s, and can neither write nor read a Secret',
    async ([, release, namespaces, checks], context) => {
      const { expect } = context;
      const workspaces = { grace, clusters: [{ name: 'default', namespaces }] };
      const { deployment, account } = await installIn(release, { workspaces, ...redis });
      const exporter = await startPod(testLab(context), kubernetes, deployment);
      await expect.poll(async () => summary(await exporter.report())).toEqual({ checks, errors: [] });
      const unchecked = (await exporter.report()).unchecked.map(({ check, reasons }) => `${check}/${reasons.join()}`);
      const ofNodes = namespaces ? ['broken-workspace/node-unreachable'] : [];
      expect(unchecked.filter((kind) => QUIET_CHECKS.includes(kind.split('/')[0]!))).toEqual(ofNodes);
      expect((await exporter.report()).findings, 'only an Event tells this').toContainEqual(
        expect.objectContaining({ check: 'post-start', reason: 'timeout' }),
      );

      const pod = make.pod('hooked');
      await expect(account.request('POST', `/api/v1/namespaces/${make.NAMESPACE}/pods`, pod)).rejects.toMatchObject(
        FORBIDDEN,
      );
      await expect(account.patch(pod, { metadata: { labels: { a: 'b' } } })).rejects.toMatchObject(FORBIDDEN);
      await expect(account.delete(pod)).rejects.toMatchObject(FORBIDDEN);
      await expect(account.patch(make.node('open'), { spec: { unschedulable: true } })).rejects.toMatchObject(
        FORBIDDEN,
      );
      for (const path of [`${release}/secrets/redis`, `${make.NAMESPACE}/secrets`]) {
        await expect(account.request('GET', `/api/v1/namespaces/${path}`)).rejects.toMatchObject(FORBIDDEN);
      }
      const elsewhere = await account.request('GET', '/api/v1/namespaces/kube-system/pods').catch((error) => error);
      expect(elsewhere).toMatchObject(namespaces ? FORBIDDEN : { kind: 'PodList' });
    },
  );

  it('runs the commands that pages advise, as they are written', async ({ expect }) => {
    const config = { workspaces: { grace, clusters: [{ name: 'east' }] } };
    const { deployment } = await installIn('exec', config);
    for (const words of [['check'], ['fix', 'orphans']]) {
      const { code, stdout, stderr } = await execInPod(lab, kubernetes, deployment, words);
      expect([code, stdout], stderr).toEqual([1, expect.stringMatching(/east.*untracked|untracked.*east/s)]);
    }
  });

  it("checks Redis with the right to its proxy's ConfigMap and no other", async (context) => {
    const { expect } = context;
    const { deployment, account } = await installIn('redis', redis);
    const exporter = await startPod(testLab(context), kubernetes, deployment);
    await expect.poll(async () => summary(await exporter.report())).toEqual({ checks: REDIS_CHECKS, errors: [] });
    await expect(account.request('GET', '/api/v1/namespaces/proxies/configmaps')).rejects.toMatchObject(FORBIDDEN);
  });
});

// These change the cluster, so they wait for the tests above.
describe("with the chart's rights, fix", () => {
  it.concurrent('orphans removes a workspace but not its volume, in the given namespace alone', async ({ expect }) => {
    const { admin } = kubernetes;
    const objects = make.devWorkspaceObjects('leaked', { namespace: 'tidied' });
    for (const object of objects) await admin.create(object);
    const fix = { orphans: { enabled: true, minAge: '0s', namespaces: ['tidied'] } };
    const values = { config: { workspaces: { grace } }, fix };
    const cronJob = one(await install(lab, kubernetes, values, { namespace: 'orphans' }), 'CronJob');

    const { code, stderr } = await runPod(lab, kubernetes, cronJob);
    expect(code, stderr).toBe(0);
    const left = await Promise.all(objects.map((object) => admin.get(object)));
    expect(left.flatMap((object) => object?.kind ?? [])).toEqual(['PersistentVolumeClaim']);
    const events = await admin.request('GET', '/api/v1/namespaces/tidied/events');
    expect(events.items).toContainEqual(expect.objectContaining({ reason: 'OrphanDeleted' }));

    const account = await accountOf(lab, kubernetes, cronJob);
    await expect(account.delete(one(objects, 'PersistentVolumeClaim'))).rejects.toMatchObject(FORBIDDEN);
    await expect(account.delete(make.deployment('untracked'))).rejects.toMatchObject(FORBIDDEN);
    await expect(account.request('GET', '/api/v1/namespaces/tidied/secrets')).rejects.toMatchObject(FORBIDDEN);
  });

  it.concurrent('scale-down protects a node, and can delete nothing', async (context) => {
    const { expect } = context;
    const { admin } = kubernetes;
    const objects = await install(lab, kubernetes, { fix: { scaleDown: { enabled: true } } }, { namespace: 'nodes' });
    const deployment = one(objects, 'Deployment', 'driftwatch-fix-scale-down');
    await startPod(testLab(context), kubernetes, deployment);
    await expect
      .poll(async () => (await admin.get(make.node('open')))!.metadata.annotations)
      .toMatchObject({ [make.SCALE_DOWN_DISABLED]: 'true' });
    await expect
      .poll(async () => (await admin.request('GET', '/api/v1/namespaces/default/events')).items)
      .toContainEqual(expect.objectContaining({ reason: 'ScaleDownDisabled' }));

    const account = await accountOf(lab, kubernetes, deployment);
    await expect(account.delete(make.node('open'))).rejects.toMatchObject(FORBIDDEN);
    await expect(account.delete(make.gitpodPod('busy'))).rejects.toMatchObject(FORBIDDEN);
  });
});
