/** What a cluster's target says while its inputs are partly unknown, and what it asks of the cluster. */
import { describe, expect, test } from 'vitest';
import { findings } from '../../src/metrics/exporter.ts';
import { WORKSPACE_CHECKS } from '../../src/workspaces/checks/index.ts';
import { kindsRead } from '../../src/workspaces/inputs.ts';
import * as metrics from '../../src/workspaces/metrics.ts';
import { discoverablePlatforms } from '../../src/workspaces/platforms/schema.ts';
import { testLab } from '../lab/scope.ts';
import {
  ago,
  deployment,
  devWorkspace,
  devWorkspaceObjects,
  gitpodWorkspace,
  job,
  labelled,
  node,
  notebook,
  notebookObjects,
  NOW,
  pod,
} from './fixtures.ts';
import { asList, look, lookAt, viewOf } from './look.ts';
import { Stage } from './stage.ts';

const platforms = [{ type: 'devworkspace' }, { type: 'gitpod' }];
const drifted = [
  devWorkspace('ok', { phase: 'Stopped' }),
  devWorkspaceObjects('lost'),
  node('n1', { protected: true }),
];
const cleanup = job('cleanup-ok', { labels: labelled.devworkspace('ok') });
const ALL = WORKSPACE_CHECKS.flatMap(({ reasons }) => reasons).map(({ check, reason }) => `${check}/${reason}`);

test('the sample cluster shows four drifts and lacks nothing', async () => {
  const { found, notes } = await lookAt({ clusters: [{ name: 'sample', file: 'test/demo/cluster.yaml' }] });
  expect(found).toEqual([
    'node-scale-down/unprotected node-2',
    'node-scale-down/pinned node-3',
    'orphaned-workspace/stopped workspace9d31',
    'orphaned-workspace/untracked workspace5f0c',
  ]);
  expect(notes).toEqual([]);
});

const record = devWorkspace('ok', { namespace: 'a', phase: 'Stopped' });
const strayIn = (namespace: string) => pod('stray', { namespace, labels: labelled.devworkspace('stray') });

test.each([
  ['another list than the records, in a namespace with none', [[record], [strayIn('b')]], true],
  ['the same list as the records', [[record, strayIn('b')]], false],
  ['another list, in a namespace that has records', [[record], [strayIn('a')]], false],
])('an orphan in %s is reported, with a note only if its record may not be dumped', async (_, lists, hasNote) => {
  const file = testLab().write('dump', lists.map((items) => JSON.stringify(asList(items))).join(''));
  const { found, notes } = await lookAt({ clusters: [{ name: 'east', file }] });
  expect(found).toEqual(['orphaned-workspace/untracked stray']);
  expect(notes.some((note) => note.includes('devworkspaces.workspace.devfile.io were dumped from b;'))).toBe(hasNote);
});

test('has a 0 for every check and reason in a healthy cluster', async () => {
  const { samples } = viewOf(await new Stage({ platforms }).show([]));
  expect(samples(findings).map(({ labels, value }) => `${labels.check}/${labels.reason} ${value}`)).toEqual(
    ALL.map((kind) => `${kind} 0`),
  );
});

test('counts workspaces by phase', async () => {
  const phases = ['Running', 'Running', 'Failing', 'Failed', 'Stopped', 'constructor'];
  const { samples } = await look([
    phases.map((phase, index) => devWorkspace(`w${index}`, { phase })),
    devWorkspace('x', { deletion: ago('1s') }),
  ]);
  expect(Object.fromEntries(samples(metrics.workspaces).map(({ labels, value }) => [labels.phase, value]))).toEqual({
    starting: 0,
    running: 2,
    stopping: 0,
    stopped: 1,
    failed: 2,
    deleting: 1,
    unknown: 1,
  });
});

describe.each(['loading', 'failed'] as const)('while a listing is %s', (state) => {
  const ofStarts = ['stuck-workspace', 'scheduled-backup'];
  const ofClaims = ['volume-at-risk', 'orphaned-storage/unused-claim'];
  const ofRuns = ['failed-start', 'broken-workspace', 'overdue-workspace', 'workspace-outage'];
  const both = ['pinned', 'untracked'];
  test.each([
    [
      'devworkspaces',
      ['orphaned-workspace', 'post-start', 'cleanup-blocked', ...ofStarts, ...ofClaims, ...ofRuns],
      ['pinned'],
    ],
    [
      'workspaces',
      ['orphaned-workspace', 'node-scale-down', 'workspace-backup', 'stuck-terminating', 'stuck-workspace', ...ofRuns],
      ['untracked'],
    ],
    [
      'nodes',
      [
        'node-scale-down',
        'workspace-backup',
        'stuck-terminating',
        'cleanup-blocked',
        ...ofStarts,
        'broken-workspace',
        'workspace-outage',
      ],
      ['untracked'],
    ],
    ['events', ['post-start', 'stuck-terminating', ...ofStarts, 'workspace-outage'], both],
    [
      'pods',
      [
        'orphaned-workspace',
        'node-scale-down',
        'post-start',
        'stuck-terminating',
        'cleanup-blocked',
        ...ofStarts,
        ...ofClaims,
        ...ofRuns,
      ],
      ['untracked'],
    ],
    ['configmaps', ['orphaned-workspace', 'stuck-workspace'], both],
    ['jobs', ['orphaned-workspace', 'cleanup-blocked', ...ofStarts], both],
    ['persistentvolumeclaims', ['orphaned-workspace', ...ofStarts, ...ofClaims, 'workspace-outage'], both],
    ['persistentvolumes', ['orphaned-storage/released-volume'], both],
  ])('that of %s leaves out %j, and spares the rest', async (plural, absent, reasons) => {
    const outcome = await new Stage({ platforms }).show(drifted, { states: { [plural]: state } });
    const view = viewOf(outcome);
    const checked = view.samples(findings).map(({ labels }) => `${labels.check}/${labels.reason}`);
    expect(checked).toEqual(ALL.filter((kind) => !absent.some((name) => kind.startsWith(name))));
    expect(view.findings.map(({ reason }) => reason)).toEqual(reasons);
    expect(outcome.settled).toBe(state === 'failed');
  });
});

test("keeps one platform's totals while another's records are unknown", async () => {
  const { value, errors } = viewOf(await new Stage({ platforms }).show(drifted, { states: { workspaces: 'failed' } }));
  expect(
    platforms.map(({ type }) => value(metrics.orphanedWorkspaces, { platform: type, reason: 'untracked' })),
  ).toEqual([1, undefined]);
  expect(errors).toEqual(['east/gitpod: forbidden']);
});

describe('records that are not there', () => {
  test('an empty live list is believed', async () => {
    expect(viewOf(await new Stage().show([devWorkspaceObjects('w1')])).found).toEqual([
      'orphaned-workspace/untracked w1',
    ]);
  });

  test("a dump with a platform's objects and none of its records is an error, unless allowEmpty is set", async () => {
    const refused = await look([devWorkspaceObjects('w1')]);
    expect(refused.found).toEqual([]);
    expect(refused.errors).toEqual([expect.stringMatching(/^east\/devworkspace: the dump holds .* no devworkspaces/)]);
    const allowed = await look([devWorkspaceObjects('w1')], {
      platforms: [{ type: 'devworkspace', allowEmpty: 'true' }],
    });
    expect([allowed.errors, allowed.found]).toEqual([[], ['orphaned-workspace/untracked w1']]);
  });

  test('any other kind that a dump lacks is a note', async () => {
    const { errors, notes } = await look([devWorkspace('w1'), devWorkspaceObjects('w1')]);
    expect(errors).toEqual([]);
    expect(notes.join('\n')).toMatch(
      /no nodes.*\n.*no events.*\n.*persistentvolumes.*\n.*no namespaces.*\n.*no jobs.batch and configmaps/,
    );
  });

  test('a configured platform whose resource is not served is down', async () => {
    const { errors } = viewOf(await new Stage({ platforms }).show([], { states: { workspaces: 'absent' } }));
    expect(errors).toEqual([
      expect.stringContaining('east/gitpod: the cluster does not serve workspaces.workspace.gitpod.io'),
    ]);
  });
});

const NO_OTHERS = { workspaces: 'absent', notebooks: 'absent', sandboxes: 'absent' } as const;
const OUTAGE = {
  devworkspaces: 'failed',
  workspaces: 'failed',
  notebooks: 'failed',
  sandboxes: 'failed',
  pods: 'failed',
} as const;

test('finds platforms by resource or label, and keeps them through an outage', async () => {
  const stage = new Stage();
  const targets = async (...scene: Parameters<Stage['show']>) =>
    (await stage.show(...scene)).sources.map(({ target, error }) => `${target} ${error ? 'down' : 'up'}`);
  const neither = { ...NO_OTHERS, devworkspaces: 'absent' } as const;
  expect(await targets([], { states: neither })).toEqual([]);
  expect(stage.evaluate().notes).toEqual([expect.stringContaining('no workspace platform was found')]);
  expect(await targets([devWorkspaceObjects('w1')], { states: neither })).toEqual(['east/devworkspace down']);
  expect(await targets([], { states: NO_OTHERS })).toEqual(['east/devworkspace up']);
  expect(await targets([], { states: OUTAGE })).toEqual(['east/devworkspace down']);
  expect(stage.evaluate().samples(findings)).toEqual([]);
});

test('says no 0 for a cluster without platforms that cannot be read', async () => {
  const stage = new Stage();
  await stage.show([], { states: { ...NO_OTHERS, devworkspaces: 'absent' } });
  expect((await stage.show([], { states: OUTAGE })).samples(findings)).toEqual([]);
});

test('asks to be evaluated again when the first grace period ends', async () => {
  const stage = new Stage({ platforms });
  await stage.show([
    node('n1'),
    gitpodWorkspace('g1', { node: 'n1', created: ago('20s') }),
    devWorkspaceObjects('w1', { created: ago('1m') }),
  ]);
  expect(stage.due).toBe(NOW + 40_000);
  expect(viewOf(stage.evaluate(stage.due)).found).toEqual(['node-scale-down/unprotected n1']);
  expect(stage.due).toBe(NOW + 9 * 60_000);
});

test('names the oldest findings up to maxSeries, and keeps the totals exact', async () => {
  const lost = ['1h', '4h', '2h', '3h'].map((age) =>
    deployment(age, { labels: labelled.devworkspace(age), created: ago(age) }),
  );
  const { listed, value, found } = await look([devWorkspace('ok'), lost], { maxSeries: '2' });
  expect(listed.map(({ workspace_id }) => workspace_id)).toEqual(['4h', '3h']);
  expect(value(metrics.orphanedWorkspaces, { reason: 'untracked' })).toBe(4);
  expect(value(metrics.omittedSeries, { check: 'orphaned-workspace' })).toBe(2);
  expect(found).toHaveLength(4);
});

test('gives every series exactly the labels that its metric declares', async () => {
  const stuck = pod('p', {
    labels: labelled.devworkspace('ok'),
    deletion: ago('1h'),
    containers: [{ waiting: 'PostStartHookError' }],
  });
  const outcome = await new Stage({ platforms: [...platforms, { type: 'kubeflow' }], perWorkspaceSeries: true }).show([
    ...drifted,
    notebook('nb', { annotations: { 'notebooks.kubeflow.org/last-activity': ago('1m') } }),
    notebookObjects('nb', { containers: [{ requests: { 'nvidia.com/gpu': 1 } }] }),
    cleanup,
    stuck,
    gitpodWorkspace('g1', { node: 'gone' }),
  ]);
  for (const metric of metrics.workspaceMetrics) {
    const required = (labels: object) =>
      Object.keys(labels).filter((label) => ![...metric.optionalLabels, 'le'].includes(label));
    const labelSets = outcome.samples(metric).map(({ labels }) => required(labels).sort().join());
    expect([...new Set(labelSets)], metric.name).toEqual([metric.labels.toSorted().join()]);
  }
});

describe('watches', () => {
  const kindsWatched = (stage: Stage) => new Set([...stage.watches].map(({ query }) => query.kind));

  test('are on the kinds that kindsRead declares', async () => {
    const stage = new Stage();
    await stage.show([cleanup]);
    expect(kindsWatched(stage)).toEqual(new Set(discoverablePlatforms().flatMap(kindsRead)));
  });

  test('on the pods of others open with the first cleanup Job, once', async () => {
    const stage = new Stage();
    await stage.show(drifted);
    const before = stage.watches.size;
    for (const objects of [[cleanup], [], [cleanup]]) await stage.show(objects);
    expect(stage.watches.size).toBe(before + 1);
  });

  test('ask the same queries after a reload that changes no platform', () => {
    const stage = new Stage({ platforms });
    const before = new Set([...stage.watches].map(({ query }) => query));
    stage.load({ platforms, grace: { orphan: '1h' } });
    expect([...stage.watches].map(({ query }) => before.has(query))).toEqual([...before].map(() => true));
  });
});
