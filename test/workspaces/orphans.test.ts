import { describe, expect, test } from 'vitest';
import { findings } from '../../src/metrics/exporter.ts';
import * as metrics from '../../src/workspaces/metrics.ts';
import { findOrphans } from '../../src/workspaces/model/orphans.ts';
import { workspacesSchema } from '../../src/workspaces/schema.ts';
import { orphanedWorkspaces } from '../../src/workspaces/metrics.ts';
import {
  ago,
  ahead,
  claim,
  configMap,
  deployment,
  devWorkspace,
  devWorkspaceObjects,
  gitpodPod,
  gitpodWorkspace,
  job,
  labelled,
  manifest,
  NOW,
  pod,
  service,
} from './fixtures.ts';
import { lookPastStuck as look } from './look.ts';

const labels = labelled.devworkspace('w1');
const healthy = [devWorkspace('other'), ...devWorkspaceObjects('other')];
const stopped = (options = {}) => devWorkspace('w1', { phase: 'Stopped', ...options });
const gateway = (home: string) =>
  configMap('w1-route', {
    namespace: 'che',
    labels,
    annotations: { 'che.routing.controller.devfile.io/devworkspacerouting-namespace': home },
  });
const backup = job('devworkspace-backup-x', { labels });
const cleanup = job('cleanup-w1', { labels, created: ago('1m') });

test('reports an untracked workspace once, from its oldest object, and names what it left', async () => {
  const { findings: found } = await look([
    healthy,
    devWorkspaceObjects('w1'),
    configMap('first', { labels, created: ago('3d') }),
  ]);
  expect(found).toMatchObject([
    {
      alert: 'WorkspaceOrphaned',
      check: 'orphaned-workspace',
      reason: 'untracked',
      severity: 'warning',
      subject: {
        workspace_cluster: 'east',
        platform: 'devworkspace',
        workspace_namespace: 'team-a',
        workspace_id: 'w1',
      },
      since: ago('3d'),
      message: expect.stringContaining('Deployment w1, Pod w1-pod, PersistentVolumeClaim storage-w1 and 2 more'),
    },
  ]);
});

test.each([
  ['a Deployment', [deployment('w1', { labels, replicas: 0 })]],
  ['a pod', [pod('p', { labels })]],
  ['a Service', [service('s', { labels })]],
  ['a claim', [claim('c', { labels })]],
  ['a backup Job', [backup]],
  ['an object exactly as old as the grace period', [pod('p', { labels, created: ago('10m') })]],
  [
    'objects whose id has a record only in another namespace',
    [devWorkspace('w1', { namespace: 'team-b' }), pod('p', { labels })],
  ],
  ["a gateway ConfigMap in Che's namespace", [gateway('team-a')]],
])('%s with no record is untracked', async (_, objects) => {
  const { findings: found } = await look([healthy, objects]);
  expect(found).toMatchObject([
    { reason: 'untracked', subject: { workspace_namespace: 'team-a', workspace_id: 'w1' } },
  ]);
});

test.each([
  ['a Deployment that asks for replicas', [stopped(), deployment('w1', { labels })]],
  ['a live pod', [stopped(), pod('p', { labels })]],
  ['a pending pod', [stopped(), pod('p', { labels, phase: 'Pending' })]],
  ['the pod of a failed workspace', [stopped({ phase: 'Failed' }), pod('p', { labels })]],
])('%s of a stopped workspace is an orphan since the stop', async (_, objects) => {
  expect((await look([objects])).findings).toMatchObject([{ reason: 'stopped', since: ago('1h') }]);
});

describe('no false alarm', () => {
  test.each([
    ['a running workspace', [devWorkspace('w1'), ...devWorkspaceObjects('w1')]],
    [
      "a stopped workspace's empty Deployment, Service and volume",
      [stopped(), ...devWorkspaceObjects('w1', { replicas: 0 })],
    ],
    ['a workspace that is starting', [devWorkspace('w1', { phase: 'Starting' }), ...devWorkspaceObjects('w1')]],
    ['a stopped workspace that asks for a start', [stopped({ started: true }), ...devWorkspaceObjects('w1')]],
    [
      'a failed workspace that asks for a start',
      [stopped({ phase: 'Failed', started: true }), ...devWorkspaceObjects('w1')],
    ],
    ['a workspace that is stopping', [devWorkspace('w1', { phase: 'Stopping' }), ...devWorkspaceObjects('w1')]],
    ['a workspace that has only just stopped', [stopped({ since: ago('9m59s') }), ...devWorkspaceObjects('w1')]],
    [
      'a failed start kept for debugging',
      [
        devWorkspace('w1', {
          phase: 'Failing',
          started: false,
          annotations: { 'controller.devfile.io/debug-start': 'true' },
        }),
        ...devWorkspaceObjects('w1'),
      ],
    ],
    [
      'a workspace that is being deleted',
      [
        stopped({ deletion: ago('1m') }),
        ...devWorkspaceObjects('w1'),
        cleanup,
        pod('cleanup-w1-x', { labels, owner: cleanup }),
      ],
    ],
    ["a stopped workspace's backup", [stopped(), backup, pod('b', { labels, owner: backup })]],
    ["a Job's pod that has lost its owner", [stopped(), pod('b', { labels: { ...labels, 'job-name': 'backup' } })]],
    [
      "a stopped workspace's finished pods",
      [stopped(), pod('a', { labels, phase: 'Succeeded' }), pod('b', { labels, phase: 'Failed' })],
    ],
    ["a stopped workspace's pod in its grace period", [stopped(), pod('p', { labels, deletion: ahead('1h') })]],
    ['objects that came before their record', devWorkspaceObjects('w1', { created: ago('9m59s') })],
    ['objects that are being deleted', devWorkspaceObjects('w1', { deletion: ago('10s') })],
    [
      'a young object beside an old one that is being deleted',
      [pod('old', { labels, deletion: ago('1s') }), pod('new', { labels, created: ago('1m') })],
    ],
    [
      'the common claim, and objects with an empty id',
      [claim('claim-devworkspace'), deployment('async-storage', { labels: labelled.devworkspace('') })],
    ],
    ['the gateway ConfigMap of a workspace in another namespace', [devWorkspace('w1'), gateway('team-a')]],
    ['a Gitpod pod with its Workspace, in any phase', [gitpodWorkspace('g1', { phase: 'Stopped' }), gitpodPod('g1')]],
    ["another program's workspaceID label", [gitpodWorkspace('g1'), pod('p', { labels: { workspaceID: 'x' } })]],
  ])('%s', async (_, objects) => {
    const { found, errors, value } = await look([healthy, objects]);
    expect({ found, errors }).toEqual({ found: [], errors: [] });
    expect(value(findings, { reason: 'untracked' })).toBe(0);
  });

  test('an object whose record would lie in a namespace that was not listed', async () => {
    const objects = [healthy, gateway('team-b')];
    expect((await look(objects, { namespaces: ['che', 'team-a'] })).found).toEqual([]);
    expect((await look(objects, { namespaces: ['che', 'team-a', 'team-b'] })).found).toHaveLength(1);
  });

  test("a gateway ConfigMap in a dump of Che's namespace alone", async () => {
    expect((await look([devWorkspace('admin', { namespace: 'che' }), gateway('team-a')])).found).toEqual([]);
  });
});

test('joins a Gitpod pod by workspaceID, never by metaID', async () => {
  const { found } = await look([gitpodWorkspace('meta-g1'), gitpodPod('g1')]);
  expect(found).toEqual(['orphaned-workspace/untracked g1']);
});

test('searches extraKinds, and only when asked', async () => {
  const objects = [healthy, manifest('route.openshift.io/v1', 'Route', 'r', { labels })];
  expect((await look(objects)).found).toEqual([]);
  const platforms = [{ type: 'devworkspace', extraKinds: ['routes'] }];
  expect((await look(objects, { platforms })).found).toEqual(['orphaned-workspace/untracked w1']);
});

test('adds up what orphans hold', async () => {
  const containers = [
    { requests: { cpu: '100m', memory: '1Gi' } },
    { name: 'db', requests: { cpu: 0.2, memory: '512M' } },
  ];
  const init = { initContainers: [{ name: 'clone', resources: { requests: { cpu: '4', memory: '1Mi' } } }] };
  const { value } = await look([
    healthy,
    devWorkspaceObjects('lost', { containers }),
    pod('done', { labels: labelled.devworkspace('lost'), containers, phase: 'Succeeded' }),
    stopped(),
    devWorkspaceObjects('w1', { containers, spec: init }),
  ]);
  const held = (reason: string) =>
    [orphanedWorkspaces, metrics.orphanedCpu, metrics.orphanedMemory, metrics.orphanedStorage].map((metric) =>
      value(metric, { reason }),
    );
  expect(held('untracked')).toEqual([1, 0.3, 2 ** 30 + 512e6, 10 * 2 ** 30]);
  expect(held('stopped')).toEqual([1, 4, 2 ** 30 + 512e6, 0]);
});

describe('the rule that a fix acts on', () => {
  const { grace } = workspacesSchema('.').parse({});
  async function orphansIn(objects: Parameters<typeof look>[0], asOf = Infinity) {
    const { snapshot: cluster } = await look(objects);
    const snapshot = cluster.platforms[0]!;
    const context = { cluster, now: NOW, grace };
    return findOrphans({ ...snapshot, records: { ...snapshot.records!, asOf } }, context).orphans;
  }

  test('gives controllers before pods, with their marks and claims', async () => {
    const annotations = { 'driftwatch.io/orphaned-at': ago('1d'), other: 'dropped' };
    const [orphan] = await orphansIn([healthy, devWorkspaceObjects('w1', { annotations }).reverse(), cleanup]);
    expect(orphan!.objects.map(({ kind, claims }) => [kind, ...claims])).toEqual([
      ['Deployment', 'storage-w1'],
      ['Pod', 'storage-w1'],
      ['PersistentVolumeClaim'],
      ['Service'],
    ]);
    expect(orphan!.objects[0]!.marks).toEqual({ 'driftwatch.io/orphaned-at': ago('1d') });
  });

  test('gives of a stopped workspace only what runs', async () => {
    const [orphan] = await orphansIn([stopped(), devWorkspaceObjects('w1')]);
    expect(orphan!.objects.map(({ kind }) => kind)).toEqual(['Deployment', 'Pod']);
  });

  const rescaled = deployment('w1', { labels });
  rescaled.metadata.managedFields = [{ time: ago('20m'), fieldsV1: { 'f:spec': { 'f:replicas': {} } } }];
  test.each([
    ['objects', [pod('p', { labels, created: ago('20m') })]],
    [
      'a pod under an old Deployment',
      [stopped(), deployment('w1', { labels }), pod('p', { labels, created: ago('20m') })],
    ],
    ['the scaling of an old Deployment', [stopped(), rescaled]],
  ])('waits for a list of records that is newer than %s', async (_, objects) => {
    expect(await orphansIn([healthy, objects], Date.parse(ago('21m')))).toEqual([]);
    expect(await orphansIn([healthy, objects], Date.parse(ago('19m')))).toHaveLength(1);
  });
});
