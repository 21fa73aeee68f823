import { describe, expect, test } from 'vitest';
import { describeDetails, describeSize, sorted, totalSize } from '../../src/core/details.ts';
import { workspaceCpu, workspaceDetails, workspaceStorage } from '../../src/workspaces/metrics.ts';
import {
  ago,
  claim,
  devWorkspace,
  devWorkspaceObjects,
  gitpodPod,
  gitpodWorkspace,
  labelled,
  manifest,
  pod,
} from './fixtures.ts';
import { planFor } from './fixes/planning.ts';
import { look, viewOf } from './look.ts';
import { Stage } from './stage.ts';

const GIB = 2 ** 30;
const containers = [{ requests: { cpu: '8', memory: '32Gi' } }];
const healthy = devWorkspace('other', { phase: 'Stopped' });
const labels = { ...labelled.devworkspace('lost'), 'controller.devfile.io/devworkspace_name': 'my-project' };
const orphan = [pod('lost-pod', { labels, containers }), claim('storage-lost', { labels })];
const namespace = manifest('v1', 'Namespace', 'team-a', {
  namespace: '',
  labels: { 'example.com/team': 'shop' },
  annotations: { 'che.eclipse.org/username': 'ann', 'example.com/pager': 'shop on-call' },
});
const detailsIn = async (...given: Parameters<typeof look>) =>
  (await look(...given)).findings.map(({ details }) => details);

describe('details', () => {
  const expected = {
    name: 'my-project',
    owner: 'ann',
    cpuCores: 8,
    memoryBytes: 32 * GIB,
    storageBytes: 10 * GIB,
    objects: ['Pod/lost-pod', 'PersistentVolumeClaim/storage-lost'],
  };

  test('of an orphan come from its objects and its namespace', async () => {
    expect(await detailsIn([healthy, namespace, orphan])).toEqual([expected]);
  });

  test('are in the plan too', async () => {
    const planned = async (settings: object) => (await planFor(settings, [healthy, namespace, ...orphan]))[0]!.details;
    expect(await planned({})).toEqual(expected);
    expect(await planned({ ownerNames: false })).toEqual({ ...expected, owner: undefined });
  });

  test('of any other finding come from its record, and list all of its objects', async () => {
    const stuck = pod('old', { labels: labelled.devworkspace('w1'), deletion: ago('1h'), containers });
    const done = pod('done', { labels: labelled.devworkspace('w1'), phase: 'Succeeded', containers });
    const { findings } = await look([devWorkspace('w1'), devWorkspaceObjects('w1'), stuck, done]);
    expect(findings).toMatchObject([{ check: 'stuck-terminating', details: { name: 'dw-w1', cpuCores: 8 } }]);
    expect(findings[0]!.details!.objects).toHaveLength(6);
  });

  test('leave out what a dump or a platform cannot tell', async () => {
    expect(await detailsIn([healthy, orphan[0]!])).toEqual([
      { name: 'my-project', cpuCores: 8, memoryBytes: 32 * GIB, objects: ['Pod/lost-pod'] },
    ]);
    expect(await detailsIn([healthy, orphan[1]!])).toEqual([
      { name: 'my-project', storageBytes: 10 * GIB, objects: ['PersistentVolumeClaim/storage-lost'] },
    ]);
    const lost = gitpodPod('g1');
    lost.metadata.labels.owner = 'user-7';
    expect(await detailsIn([gitpodWorkspace('g2'), gitpodPod('g2'), lost])).toEqual([
      { name: 'meta-g1', owner: 'user-7', cpuCores: 0, memoryBytes: 0, objects: ['Pod/ws-g1'] },
    ]);
  });

  test('of a custom platform come from the labels or annotations that it names', async () => {
    const owner = { apiVersion: 'example.com/v1', kind: 'Desk', plural: 'desks' };
    const keys = { idLabel: 'desk', nameLabel: 'title', ownerLabel: 'user', namespaceOwnerLabel: 'example.com/team' };
    const objects = [
      manifest('example.com/v1', 'Desk', 'other', {}),
      pod('a', { labels: { desk: 'a', title: 'thesis' }, annotations: { user: 'Bo@example.com' } }),
      pod('b', { labels: { desk: 'b' } }),
    ];
    const details = await detailsIn([namespace, objects], {
      platforms: [{ type: 'custom', name: 'desks', owner, ...keys }],
    });
    expect(details).toMatchObject([{ name: 'thesis', owner: 'Bo@example.com' }, { owner: 'shop' }]);
  });

  test('have no owner with ownerNames: false, nor has any series', async () => {
    const lost = gitpodPod('g1');
    lost.metadata.labels.owner = 'ann';
    const objects = [healthy, gitpodWorkspace('g2'), gitpodPod('g2'), namespace, ...orphan, lost];
    const { findings, samples } = await look(objects, { ownerNames: false });
    const shown = [findings, samples(workspaceDetails)];
    expect(shown.map(({ length }) => length)).toEqual([2, 2]);
    expect(JSON.stringify(shown)).not.toMatch(/\bann\b/);
  });

  test('are series once for each workspace, and only for those that maxSeries leaves named', async () => {
    const stuck = pod('stuck', { labels, deletion: ago('1h') });
    const newer = pod('newer', { labels: labelled.devworkspace('newer'), created: ago('1h') });
    const { found, samples, value } = await look([healthy, namespace, orphan, stuck, newer], { maxSeries: 1 });
    expect(found).toHaveLength(3);
    expect(samples(workspaceDetails)).toMatchObject([
      { labels: { workspace_id: 'lost', workspace_name: 'my-project', owner: 'ann' } },
    ]);
    expect([value(workspaceCpu), value(workspaceStorage)]).toEqual([8, 10 * GIB]);
  });

  test.each([
    [expected, 'Name: my-project. Owner: ann. Holds 8 cores, 32 GiB of memory and 10 GiB of storage.'],
    [{ cpuCores: 0.1, memoryBytes: 512e6, storageBytes: 0 }, 'Holds 0.1 cores and 488.3 MiB of memory.'],
    [{ cpuCores: 0, objects: ['Service/s'] }, ''],
  ])('read well: %j', (details, text) => {
    expect(describeDetails(details)).toBe(text);
  });
});

test.each([
  ['only a volume', [orphan[1]!], '"driftwatch fix orphans --namespace=team-a --id=lost --delete-volumes"'],
  ['a pod too', orphan, '"driftwatch fix orphans --namespace=team-a --id=lost"'],
])('the advice for an orphan that has %s', async (_, objects, command) => {
  expect((await look([healthy, objects])).findings[0]!.message).toContain(command);
});

test('check sorts by size, and adds up the orphans alone', async () => {
  const sized = (id: string, requests: Record<string, string>, meta = {}) =>
    pod(id, { labels: labelled.devworkspace(id), containers: [{ requests }], ...meta });
  const outcome = await new Stage().show([
    [healthy, sized('other', { cpu: '4' }, { deletion: ago('1h') })],
    [sized('a', { cpu: '100m', memory: '64Gi' }), sized('b', { cpu: '200m' }), ...orphan],
  ]);
  const ids = (order: Parameters<typeof sorted>[1]) =>
    sorted(outcome.findings(), order).map(({ subject }) => subject.workspace_id);
  expect(ids('size')).toEqual(['lost', 'other', 'b', 'a']);
  expect(ids('memory')).toEqual(['a', 'lost', 'b', 'other']);
  const orphans = outcome.findings().filter(({ check }) => check === 'orphaned-workspace');
  expect(describeSize(totalSize(orphans.map(({ details }) => details!)))).toBe(
    '8.3 cores, 96 GiB of memory and 10 GiB of storage',
  );
});

describe('namespaceLabels', () => {
  const settings = { namespaceLabels: { team: 'example.com/team', pager: 'example.com/pager', tier: 'tier' } };
  const expected = { team: 'shop', pager: 'shop on-call' };

  test("come from the labels and annotations of each workspace's own namespace", async () => {
    const elsewhere = pod('p', { labels, namespace: 'team-b' });
    const { findings } = await look([healthy, namespace, orphan, elsewhere], settings);
    expect(findings.map((finding) => finding.labels)).toEqual([expected, {}]);
  });

  test('outlast a failed list and a reload, since they are part of an alert', async () => {
    const stage = new Stage(settings);
    await stage.show([healthy, namespace, orphan]);
    stage.load({ ...settings, maxSeries: 9 });
    const { findings } = viewOf(await stage.show([healthy, orphan], { states: { namespaces: 'failed' } }));
    expect(findings).toMatchObject([{ labels: expected }]);
  });

  test.each([
    [{}, 'the dump holds no namespaces'],
    [{ namespaces: ['team-a'] }, 'no Namespace objects'],
  ])('are off, with a note, where namespaces cannot be had: %j', async (more, note) => {
    const { findings, errors, notes } = await look([healthy, orphan], { ...settings, ...more });
    expect({ findings, errors }).toMatchObject({ findings: [{ labels: {} }], errors: [] });
    expect(notes).toContainEqual(expect.stringContaining(note));
  });
});
