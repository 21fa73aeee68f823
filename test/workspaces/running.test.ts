/** Workspaces that their platform calls running: the broken, the overdue, and what they hold. */
import { describe, expect, test } from 'vitest';
import * as metrics from '../../src/workspaces/metrics.ts';
import * as make from './fixtures.ts';
import { ago, ahead, NOW } from './fixtures.ts';
import { look, viewOf } from './look.ts';
import { PLATFORMS, withRecords } from './platforms.ts';
import { type Objects, Stage } from './stage.ts';

const HOUR = 3_600_000;
const crashed = { began: ago('70s'), ended: ago('1m') };

describe.each(Object.entries(PLATFORMS))('on %s', (type, played) => {
  async function reasons(options: make.PodOptions, more: Objects = [], settings = {}, status = {}) {
    const stage = new Stage({ platforms: [{ type, ...played.settings, ...settings, protectNodes: false }] });
    const [pod, ...rest] = played.objects('w1', { node: 'n1', ...options });
    const objects = [{ ...pod!, status: { ...pod!.status, ...status } }, ...rest];
    const view = viewOf(
      await stage.show([withRecords(stage, played, { w1: 'running' }), objects, make.node('n1'), ...more]),
    );
    return view.findings
      .filter(({ check }) => check !== 'workspace-backup')
      .map(({ check, reason }) => `${check}/${reason}`);
  }

  test.each<[string, make.Container, string[]]>([
    ['a crash loop', { waiting: 'CrashLoopBackOff', restarts: 7, ...crashed }, ['broken-workspace/crash-loop']],
    [
      'the moment in which a crash loop runs',
      { restarts: 7, began: ago('20s'), ended: ago('10s'), runningSince: ago('5s') },
      ['broken-workspace/crash-loop'],
    ],
    ['one restart', { waiting: 'CrashLoopBackOff', restarts: 1, ...crashed }, []],
    [
      'a loop that ended an hour ago',
      { restarts: 7, began: ago('62m'), ended: ago('61m'), runningSince: ago('1h') },
      [],
    ],
    [
      'repeated kills',
      { restarts: 3, endReason: 'OOMKilled', began: ago('15m'), ended: ago('5m'), runningSince: ago('5m') },
      ['broken-workspace/out-of-memory'],
    ],
    ['one kill', { restarts: 1, endReason: 'OOMKilled', ...crashed, runningSince: ago('1m') }, []],
  ])('%s', async (_, container, expected) => {
    expect(await reasons({ phase: 'Running', containers: [container] })).toEqual(expected);
  });

  test('an eviction', async () => {
    const status = { reason: 'Evicted', message: 'The node was low on resource: ephemeral-storage.' };
    expect(await reasons({ phase: 'Failed' }, [], {}, status)).toEqual(['broken-workspace/evicted']);
  });

  test('a node that is lost, but not one that was missed for a moment', async () => {
    const since = (readySince: string) => reasons({ node: 'n2' }, [make.node('n2', { ready: 'Unknown', readySince })]);
    expect(await since(ago('20s'))).toEqual([]);
    expect(await since(ago('2m'))).toEqual(['broken-workspace/node-unreachable']);
  });

  test('maxAge, which has no default', async () => {
    const under = (maxAge?: string) => reasons({}, [], { maxAge });
    expect([await under('90m'), await under('3h'), await under()]).toEqual([['overdue-workspace/too-old'], [], []]);
  });
});

describe('on Coder', () => {
  const coder = () => new Stage({ platforms: [{ type: 'coder', ...PLATFORMS.coder!.settings }] });
  const labels = make.labelled.coder('w1');

  test.each([
    [{ lostAgent: { name: 'main', disconnected: NOW - HOUR } }, ['broken-workspace/agent w1']],
    [{ lostAgent: { name: 'main', disconnected: NOW - 10_000 } }, []],
    [{ deadline: NOW - HOUR }, ['overdue-workspace/expired w1']],
    [{ deadline: NOW - 10_000 }, []],
    [{ phase: 'starting', isQueued: true }, ['stuck-workspace/provisioner w1']],
  ] as const)('%j', async (record, expected) => {
    expect(
      viewOf(
        await coder()
          .list([{ id: 'w1', ...record }])
          .show([make.pod('p', { labels })]),
      ).found,
    ).toEqual(expected);
  });

  test('a pod belongs to the workspace whose label is only on its Deployment', async () => {
    const workload = make.deployment('coder-w1', { labels });
    workload.spec.template.metadata.labels = { app: 'coder-w1' };
    const owner = make.manifest('apps/v1', 'ReplicaSet', 'coder-w1-7c9d', {});
    async function found(pods: Objects) {
      const stage = coder().list([{ id: 'w1' }]);
      await stage.show([workload, ...pods]);
      return viewOf(await stage.show([workload, ...pods])).found;
    }
    const looping = { phase: 'Running', containers: [{ waiting: 'CrashLoopBackOff', restarts: 7, ...crashed }] };
    expect(await found([make.pod('p', { owner })])).toEqual([]);
    expect(await found([make.pod('p', { owner, ...looping })])).toEqual(['broken-workspace/crash-loop w1']);
    expect(await found([])).toEqual(['stuck-workspace/no-pod w1']);
  });
});

describe('a sandbox', () => {
  const settings = { platforms: [{ type: 'agent-sandbox', maxAge: '1h' }] };
  const young = { created: ago('30m') };

  test.each<[string, make.SandboxOptions, boolean, string[]]>([
    ['that runs past its end', { ...young, spec: { shutdownTime: ago('20m') } }, true, ['overdue-workspace/expired s']],
    ['that runs before its end', { ...young, spec: { shutdownTime: ahead('20m') } }, true, []],
    [
      'that has expired and keeps its claim',
      { reason: 'SandboxExpired', spec: { shutdownTime: ago('1h') } },
      false,
      [],
    ],
    ['that is suspended', { reason: 'SandboxSuspended' }, false, []],
    ['that waits in a warm pool', { labels: { 'agents.x-k8s.io/warm-pool-sandbox': 'pool' } }, true, []],
  ])('%s', async (_, options, runs, expected) => {
    const objects = make.sandboxObjects('s').slice(runs ? 0 : 2);
    expect(viewOf(await new Stage(settings).show([make.sandbox('s', options), objects])).found).toEqual(expected);
  });
});

describe('what is wasted', () => {
  const gpu = { containers: [{ requests: { cpu: 2, 'nvidia.com/gpu': 1 } }] };
  const used = (name: string, when: string, namespace = make.NAMESPACE) => [
    make.notebook(name, { namespace, annotations: { 'notebooks.kubeflow.org/last-activity': ago(when) } }),
    ...make.notebookObjects(name, { namespace, ...gpu }),
  ];
  const platforms = [{ type: 'kubeflow', maxIdle: '1h' }];

  test('an idle notebook holds its GPU, and one in use wastes nothing', async () => {
    const view = await look([used('idle', '90m'), used('busy', '1m')], { platforms });
    expect(view.found).toEqual(['overdue-workspace/idle idle']);
    expect(view.findings[0]!.details).toMatchObject({ gpus: 1, cpuCores: 2 });
    expect(view.samples(metrics.wasted).map(({ labels, value }) => [labels.resource, value])).toEqual([
      ['cpu', 2],
      ['gpu', 1],
    ]);
  });

  test('the totals stay exact past maxSeries', async () => {
    const view = await look(
      ['a', 'b', 'c', 'd', 'e'].map((name) => used(name, '90m', name)),
      { platforms, maxSeries: 2 },
    );
    expect(view.samples(metrics.wasted, { resource: 'gpu' }).map(({ value }) => value)).toEqual([1, 1, 3]);
  });

  test('perWorkspaceSeries gives the series of a sound workspace, and is off by default', async () => {
    const on = await look([used('busy', '1m')], { platforms, perWorkspaceSeries: true });
    const each = [
      metrics.workspaceInfo,
      metrics.workspaceGpus,
      metrics.workspaceStartTime,
      metrics.workspaceLastActivity,
    ];
    expect(each.map((metric) => on.value(metric))).toEqual([1, 1, (NOW - 2 * HOUR) / 1000, NOW / 1000 - 60]);
    const off = await look([used('busy', '1m')], { platforms });
    expect(each.flatMap((metric) => off.samples(metric))).toEqual([]);
  });
});

describe('a node with no annotation', () => {
  const KARPENTER = { labels: { 'karpenter.sh/nodepool': 'default' } };
  const owner = make.manifest('apps/v1', 'ReplicaSet', 'w1-7c9d', {});

  test.each<[string, string, make.NodeOptions, make.PodOptions, boolean]>([
    [
      'devworkspace',
      "within Karpenter's duration",
      KARPENTER,
      { owner, annotations: { 'karpenter.sh/do-not-disrupt': '12h' } },
      true,
    ],
    [
      'devworkspace',
      "after Karpenter's duration",
      KARPENTER,
      { owner, annotations: { 'karpenter.sh/do-not-disrupt': '1h' } },
      false,
    ],
    ['jupyterhub', 'with a bare pod', {}, {}, true],
    ['jupyterhub', 'with a bare pod, under Karpenter', KARPENTER, {}, false],
    [
      'che7',
      'with a bare pod that may be evicted',
      {},
      { annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true' } },
      false,
    ],
    ['gitpod', 'with a bare pod', {}, {}, false],
  ])('on %s, %s', async (type, _, node, pod, isProtected) => {
    const played = PLATFORMS[type]!;
    const stage = new Stage({ platforms: [{ type, ...played.settings, protectNodes: true }] });
    const objects = [
      withRecords(stage, played, { w1: 'running' }),
      played.objects('w1', { node: 'n1', ...pod }),
      make.node('n1', node),
    ];
    expect(viewOf(await stage.show(objects)).found).toEqual(isProtected ? [] : ['node-scale-down/unprotected n1']);
  });
});

test.each([
  ['others that stopped later have a backup', '30m', ['scheduled-backup/missed w1']],
  ['only others that stopped earlier have one', '2h', []],
])('a workspace that stopped after its last backup, when %s', async (_, otherStop, expected) => {
  const stopped = (id: string, since: string, backup: string) =>
    make.devWorkspace(id, {
      phase: 'Stopped',
      since: ago(since),
      annotations: {
        'controller.devfile.io/last-backup-successful': 'true',
        'controller.devfile.io/last-backup-finished-at': ago(backup),
      },
    });
  const stage = new Stage({ platforms: [{ type: 'devworkspace' }] });
  expect(viewOf(await stage.show([stopped('w1', '1h', '1d'), stopped('w2', otherStop, '10m')])).found).toEqual(
    expected,
  );
});
