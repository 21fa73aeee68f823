/** The workspace checks on a real API server with RBAC. No controller runs, so the tests write each status. */
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { NODES, PERSISTENT_VOLUMES, PODS } from '../../../src/kubernetes/kinds.ts';
import { kindsRead } from '../../../src/workspaces/inputs.ts';
import { DEV_WORKSPACES } from '../../../src/workspaces/platforms/devworkspace.ts';
import { GITPOD_WORKSPACES } from '../../../src/workspaces/platforms/gitpod.ts';
import { NOTEBOOKS } from '../../../src/workspaces/platforms/kubeflow.ts';
import { SANDBOXES } from '../../../src/workspaces/platforms/agent-sandbox.ts';
import { discoverablePlatforms } from '../../../src/workspaces/platforms/schema.ts';
import { driftwatch, type Exporter, type Report, startExporter } from '../../lab/exporter.ts';
import { type Kubernetes, type Manifest, readRules, startKubernetes } from '../../lab/kubernetes.ts';
import { startRelay } from '../../lab/relay.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import {
  ago,
  claim,
  deployment,
  devWorkspace,
  devWorkspaceObjects,
  event,
  gitpodPod,
  gitpodWorkspace,
  hookError,
  job,
  labelled,
  node,
  notebook,
  notebookObjects,
  sandbox,
  sandboxObjects,
  pod,
  podStatus,
  SCALE_DOWN_DISABLED,
  volume,
} from '../../workspaces/fixtures.ts';

const SINCE = 'driftwatch_finding_since_timestamp_seconds';
const lab = suiteLab();
const KINDS = [...new Set(discoverablePlatforms().flatMap(kindsRead))];
const rulesWithout = (...left: object[]) =>
  readRules(
    KINDS.filter((kind) => !left.includes(kind)),
    ['list', 'watch'],
  );
const grace = { orphan: '0s', unprotectedNode: '0s', postStart: '0s', terminating: '0s', cleanup: '0s' };

let kubernetes: Kubernetes;
let account: Awaited<ReturnType<Kubernetes['account']>>;
let exporter: Exporter;

const create = async (...objects: Manifest[]) => {
  for (const object of objects) await kubernetes.admin.create(object);
};
const names = ({ findings }: Report) =>
  findings.map(({ check, reason, subject }) => `${check}/${reason} ${subject.workspace_id ?? subject.node}`);
/** Gives a probe of the findings about one workspace or node. */
const about = (culprit: string) => async () =>
  names(await exporter.report())
    .filter((name) => name.endsWith(` ${culprit}`))
    .map((name) => name.split(' ')[0]);

beforeAll(async () => {
  kubernetes = await startKubernetes(lab);
  await kubernetes.admin.installCrd(DEV_WORKSPACES);
  account = await kubernetes.account('driftwatch', rulesWithout());
  const before = pod('before', {
    labels: labelled.devworkspace('before'),
    containers: [{ waiting: 'PostStartHookError', message: hookError(1) }],
  });
  await create(node('n1'), node('n2'), devWorkspace('before'), before);
  const clusters = [{ name: 'east', kubeconfig: account.kubeconfig }];
  exporter = await startExporter(lab, { workspaces: { clusters, grace } }, { args: ['--log.level=debug'] });
});

test('starts with its counters at 0, whatever the first list holds', async () => {
  const scrape = await exporter.scrape();
  expect(scrape.series('driftwatch_post_start_failures_total').map(({ value }) => value)).toEqual([0, 0, 0, 0]);
  expect(scrape.value('driftwatch_workspace_starts_total', { platform: 'devworkspace' })).toBe(0);
  expect(scrape.series(SINCE, { check: 'post-start', reason: 'failed', workspace_id: 'before' })).toHaveLength(1);
});

test('follows a workspace from running to stopped to untracked to gone', async () => {
  const { admin } = kubernetes;
  const workspace = devWorkspace('w1');
  const objects = devWorkspaceObjects('w1');
  await create(workspace, ...objects);
  await expect.poll(() => exporter.value('driftwatch_workspace_starts_total')).toBe(1);
  await expect.poll(about('w1')).toEqual([]);

  await admin.patch(workspace, { spec: { started: false } });
  await admin.setStatus(workspace, { phase: 'Stopped' });
  await expect.poll(about('w1')).toEqual(['orphaned-workspace/stopped']);
  await admin.patch(objects[0]!, { spec: { replicas: 0 } });
  await admin.delete(objects[1]!);
  await expect.poll(about('w1')).toEqual([]);

  await admin.delete(workspace);
  await expect
    .poll(() => exporter.value('driftwatch_orphaned_storage_bytes', { reason: 'untracked' }))
    .toBe(10 * 2 ** 30);
  for (const object of objects.toSpliced(1, 1)) await admin.delete(object);
  await expect.poll(() => exporter.value('driftwatch_orphaned_workspaces', { reason: 'untracked' })).toBe(0);
  expect((await exporter.scrape()).series(SINCE, { check: 'orphaned-workspace' })).toEqual([]);
});

test('counts a failed hook once, and shows nothing of its command, output or environment', async () => {
  const container = { hook: 'login hook-secret', env: { TOKEN: 'env-secret' } };
  const message = hookError(143, container.hook, 'output-secret');
  await create(devWorkspace('w2', { phase: 'Starting' }));
  const failing = await kubernetes.admin.create(
    pod('w2-pod', {
      labels: labelled.devworkspace('w2'),
      containers: [{ ...container, waiting: 'ContainerCreating' }],
    }),
  );
  await kubernetes.admin.setStatus(failing, podStatus({ containers: [{ waiting: 'PostStartHookError', message }] }));
  await create(event(failing, 'FailedPostStartHook', { message }));
  await expect
    .poll(async () => (await exporter.report()).findings.find(({ reason }) => reason === 'timeout')?.since)
    .toBe(ago('30m'));
  expect(await exporter.value('driftwatch_post_start_failures_total', { reason: 'timeout' })).toBe(1);
  const shown = await Promise.all(
    ['/', '/metrics', '/api/v1/findings'].map(async (path) => (await fetch(exporter.url + path)).text()),
  );
  expect(shown.join() + exporter.daemon.log).not.toContain('-secret');
});

test('sees a hook hang, and then hold up the deletion of its pod', async () => {
  await create(devWorkspace('w3', { phase: 'Starting' }));
  const containers = [{ hook: 'sleep infinity', waiting: 'ContainerCreating' }];
  const hanging = await kubernetes.admin.create(
    pod('w3-pod', { labels: labelled.devworkspace('w3'), node: 'n1', containers }),
  );
  await create(event(hanging, 'Started'));
  await expect.poll(about('w3')).toEqual(['post-start/hung']);
  await kubernetes.admin.delete(hanging, { gracePeriodSeconds: 2 });
  await expect.poll(about('w3')).toEqual(['stuck-terminating/post-start']);
});

test('tells where a cleanup Job should run, though the holder is no workspace', async () => {
  const claims = ['claim-devworkspace'];
  const workspace = devWorkspace('w4', { finalizers: ['storage.controller.devfile.io/cleanup'] });
  const cleanup = job('cleanup-w4', { labels: labelled.devworkspace('w4'), claims, pin: 'n1' });
  await create(workspace, claim('claim-devworkspace'), pod('rsync', { claims, node: 'n2' }), cleanup);
  await kubernetes.admin.delete(workspace);
  const series = async () =>
    (await exporter.scrape()).series(SINCE, { check: 'cleanup-blocked' }).map(({ labels }) => labels);
  await expect.poll(series).toMatchObject([{ reason: 'wrong-node', workspace_id: 'w4', expected_node: 'n2' }]);
  await kubernetes.admin.setStatus(cleanup, job('cleanup-w4', { outcome: 'Failed' }).status);
  await expect.poll(about('w4')).toEqual(['cleanup-blocked/job-failed']);
});

test('picks up Gitpod when it is installed, and follows its nodes and backups', async () => {
  const { admin } = kubernetes;
  const [spare, workspace] = [node('spare'), gitpodWorkspace('g1', { node: 'spare' })];
  await admin.installCrd(GITPOD_WORKSPACES);
  await create(spare, workspace, gitpodPod('g1', { node: 'spare' }));
  await expect.poll(about('spare'), { timeout: 90_000 }).toEqual(['node-scale-down/unprotected']);
  await admin.patch(spare, { metadata: { annotations: { [SCALE_DOWN_DISABLED]: 'true' } } });
  await expect.poll(about('spare')).toEqual([]);
  await admin.delete(spare);
  await expect.poll(about('g1')).toEqual(['workspace-backup/node-lost']);
  await create(node('idle', { protected: true }));
  await expect.poll(about('idle')).toEqual(['node-scale-down/pinned']);
});

test('keeps a failed backup whose Workspace is deleted at once', async () => {
  const workspace = gitpodWorkspace('g2', { node: 'n2' });
  await create(workspace);
  await kubernetes.admin.setStatus(workspace, gitpodWorkspace('g2', { conditions: { BackupFailure: true } }).status);
  await kubernetes.admin.delete(workspace);
  await expect.poll(() => exporter.value('driftwatch_backup_failures_total', { reason: 'failed' })).toBe(1);
  await expect.poll(about('g2')).toEqual(['workspace-backup/failed']);
  expect(await exporter.report()).toMatchObject({
    events: [{ type: 'backup-failed', subject: { workspace_id: 'g2' } }],
  });
});

test('times an ignored stop from the request, which only a live API server tells', async () => {
  const workspace = devWorkspace('w6');
  await create(workspace, pod('w6-pod', { labels: labelled.devworkspace('w6') }));
  await kubernetes.admin.patch(workspace, { spec: { started: false } });
  const after = async (minutes: number) => {
    const now = new Date(Date.now() + minutes * 60_000).toISOString();
    const { stdout } = await driftwatch(['check', '--config.file', exporter.configFile, '--output=json', '--now', now]);
    return names(JSON.parse(stdout)).filter((name) => name.endsWith(' w6'));
  };
  expect(await Promise.all([after(0), after(11)])).toEqual([[], ['stuck-workspace/stopping w6']]);
  await kubernetes.admin.patch(workspace, { spec: { started: true } });
});

test('reports a released volume, and without the right to volumes says so and stays up', async () => {
  await create(volume('pv-1', 'claim-devworkspace'));
  const check = async ({ kubeconfig }: { kubeconfig: string }, name: string) => {
    const config = lab.write(name, {
      workspaces: { clusters: [{ name: 'east', kubeconfig }], grace: { storage: '0s' } },
    });
    const { code, stdout, stderr } = await driftwatch(['check', '--config.file', config, '--output=json']);
    return [code, stdout.includes('pv-1'), stderr.includes('released-volume')];
  };
  const older = await kubernetes.account('older', rulesWithout(PERSISTENT_VOLUMES));
  expect(await Promise.all([check(account, 'all.yaml'), check(older, 'older.yaml')])).toEqual([
    [1, true, false],
    [1, false, true],
  ]);
});

test.each(['json', 'yaml'])("finds in the manual's %s dump what it finds live", async (format) => {
  const metadata = { name: 'lost', namespace: 'team-a', labels: labelled.devworkspace('lost') };
  await kubernetes.admin.apply({ ...deployment('lost'), metadata });
  // A dump with no claim at all says nothing of storage.
  await kubernetes.admin.apply({ ...claim('lost'), metadata });
  const kinds = /^kubectl get (\S+) -A -o json/m.exec(readFileSync('docs/dumps.md', 'utf8'))![1];
  const input = await kubernetes.kubectl(['get', `${kinds},workspaces.workspace.gitpod.io`, '-A', '-o', format]);
  const config = lab.write('check.yaml', {
    workspaces: { clusters: [{ name: 'default', kubeconfig: account.kubeconfig }], grace },
  });
  const check = ['check', '--config.file', config, '--output=json'];
  const [live, dumped] = await Promise.all([driftwatch(check), driftwatch([...check, '--from-file=-'], { input })]);
  expect([live.code, dumped.code]).toEqual([1, 1]);
  expect(JSON.parse(dumped.stdout).findings).toEqual(
    JSON.parse(live.stdout.replaceAll('--cluster=default ', '')).findings,
  );
  expect(names(JSON.parse(live.stdout))).toContain('orphaned-workspace/untracked lost');
});

test('with rights in two namespaces, checks those and says that the node checks are off', async () => {
  const namespaces = ['team-b', 'team-c'];
  const lost = (namespace: string) => deployment('lost', { namespace, labels: labelled.devworkspace('lost') });
  await create(...[...namespaces, 'team-d'].map(lost));
  const { kubeconfig } = await kubernetes.account('tenant', rulesWithout(NODES), { namespaces });
  const config = lab.write('tenant.yaml', {
    workspaces: { clusters: [{ name: 'east', kubeconfig, namespaces }], grace },
  });
  const { code, stdout, stderr } = await driftwatch(['check', '--config.file', config, '--output=json']);
  expect([code, stderr]).toEqual([1, expect.stringContaining('node-scale-down is off')]);
  expect((JSON.parse(stdout) as Report).findings.map(({ subject }) => subject.workspace_namespace)).toEqual(namespaces);
});

test.each([
  ['devworkspaces', DEV_WORKSPACES, 'orphaned-workspace', 'node-scale-down'],
  ['nodes', NODES, 'node-scale-down', 'orphaned-workspace'],
  ['pods', PODS, 'stuck-terminating', 'workspace-backup'],
])(
  'without the right to %s, names them and spares the checks that can do without',
  async (name, kind, absent, spared) => {
    const { kubeconfig } = await kubernetes.account(`no-${name}`, rulesWithout(kind));
    const config = lab.write('weak.yaml', { workspaces: { clusters: [{ name: 'east', kubeconfig }], grace } });
    const { code, stdout, stderr } = await driftwatch(['check', '--config.file', config, '--output=json']);
    expect([code, stderr]).toEqual([3, expect.stringMatching(`${name}.*forbidden`)]);
    const checks = (JSON.parse(stdout) as Report).findings.map(({ check }) => check);
    expect([checks.includes(absent), checks.includes(spared)]).toEqual([false, true]);
  },
);

test('lets one cluster fail alone, and counts the starts that it missed', async () => {
  const own = testLab();
  const relay = await startRelay(own, kubernetes.port);
  const clusters = [
    { name: 'east', kubeconfig: account.kubeconfig },
    { name: 'west', kubeconfig: kubernetes.writeKubeconfig('west', { token: account.token }, { port: relay.port }) },
  ];
  const both = await startExporter(own, { workspaces: { clusters, grace } });
  const perCluster =
    (name: string, match = {}) =>
    async () => {
      const scrape = await both.scrape();
      return clusters.map((cluster) =>
        scrape.value(name, { workspace_cluster: cluster.name, platform: 'devworkspace', ...match }),
      );
    };
  const untracked = perCluster('driftwatch_orphaned_workspaces', { reason: 'untracked' });
  const [before] = await untracked();

  relay.cut();
  await create(pod('w5-pod', { labels: labelled.devworkspace('w5') }));
  await expect.poll(untracked).toEqual([before! + 1, undefined]);
  await expect.poll(() => both.value('driftwatch_source_up', { target: 'west/devworkspace' })).toBe(0);
  relay.restore();
  await expect.poll(untracked).toEqual([before! + 1, before! + 1]);
  expect(await perCluster('driftwatch_workspace_starts_total')()).toEqual([1, 1]);
});

test('finds Kubeflow and agent-sandbox when their CRDs come, and joins their objects by owner', async () => {
  await Promise.all([NOTEBOOKS, SANDBOXES].map((kind) => kubernetes.admin.installCrd(kind)));
  const namespace = 'owned';
  const made = async (record: Manifest, objectsOf: typeof sandboxObjects, options = {}) => {
    const owner = await kubernetes.admin.create(record);
    await create(...objectsOf(record.metadata.name, { namespace, owner, ...options }));
  };
  const looping = { phase: 'Running', containers: [{ waiting: 'CrashLoopBackOff', restarts: 5, ended: ago('1m') }] };
  await made(notebook('sound-notebook', { namespace }), notebookObjects);
  await made(notebook('looping', { namespace }), notebookObjects, looping);
  await made(notebook('deleted', { namespace }), notebookObjects);
  await made(sandbox('sound-sandbox', { namespace }), sandboxObjects);
  await made(sandbox('late', { namespace, spec: { shutdownTime: ago('1h') } }), sandboxObjects);
  await kubernetes.admin.delete(notebook('deleted', { namespace }));

  const config = lab.write('owned.yaml', {
    workspaces: { clusters: [{ name: 'east', kubeconfig: account.kubeconfig, namespaces: [namespace] }], grace },
  });
  const { stdout } = await driftwatch(['check', `--config.file=${config}`, '-o', 'json']);
  expect(names(JSON.parse(stdout))).toEqual([
    'broken-workspace/crash-loop looping',
    'orphaned-workspace/untracked deleted',
    'overdue-workspace/expired late',
  ]);
});
