import { describe, expect, test } from 'vitest';
import { findings } from '../../src/metrics/exporter.ts';
import type { Phase } from '../../src/workspaces/model/record.ts';
import * as make from './fixtures.ts';
import { ago, NOW } from './fixtures.ts';
import { viewOf } from './look.ts';
import { PLATFORMS, withRecords } from './platforms.ts';
import { type Objects, Stage } from './stage.ts';

const ids = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
const outages = ({ findings: all }: ReturnType<typeof viewOf>) =>
  all.filter(({ check }) => check === 'workspace-outage').map(({ reason, subject }) => `${reason} ${subject.cause}`);

const PULL = { containers: [{ image: 'example/ide:typo', waiting: 'ImagePullBackOff' }] };
const NO_CPU = { unschedulable: '0/3 nodes are available: 3 Insufficient cpu.' };

describe.each(Object.entries(PLATFORMS))('on %s', (type, played) => {
  /** Each workspace is another person's. */
  async function show(groups: [string[], Phase, make.PodOptions][], more: Objects = []) {
    const stage = new Stage({ platforms: [{ type, ...played.settings, protectNodes: false }] });
    const phases = Object.fromEntries(groups.flatMap(([names, phase]) => names.map((id) => [id, phase])));
    const namespaceOf = (id: string) => (played.record ? `user-${id}` : make.NAMESPACE);
    const records = withRecords(stage, played, phases).map((record, index) => ({
      ...record,
      metadata: { ...record.metadata, namespace: namespaceOf(Object.keys(phases)[index]!) },
    }));
    const objects = groups.flatMap(([names, , options]) =>
      names.map((id) =>
        played.objects(id, { namespace: namespaceOf(id), node: options.unschedulable ? undefined : 'n1', ...options }),
      ),
    );
    const scene = [records, ...objects, make.node('n1'), make.node('n2'), ...more];
    await stage.show(scene);
    return viewOf(await stage.show(scene));
  }

  test('a bad image is one page, which stands in for those of its workspaces', async () => {
    const view = await show([
      [ids('w', 5), 'starting', { ...PULL, created: ago('15m') }],
      [['ok'], 'running', {}],
    ]);
    expect(outages(view)).toEqual(['image example/ide:typo']);
    expect(view.findings[0]!.message).toMatch(/^5 workspaces of 5 people cannot pull/);
    expect(view.findings.slice(1).map(({ reason, explainedBy }) => `${reason} ${explainedBy?.reason}`)).toEqual(
      Array(5).fill('image image'),
    );
    expect(view.listed).toHaveLength(1);
    expect(view.value(findings, { check: 'stuck-workspace', reason: 'image' })).toBe(5);
  });

  test('it is found two minutes into the starts, and not after ten seconds', async () => {
    const after = async (age: string) =>
      outages(await show([[ids('w', 3), 'starting', { ...PULL, created: ago(age) }]]));
    expect([await after('10s'), await after('2m')]).toEqual([[], ['image example/ide:typo']]);
  });

  test('a lost node is one page, and a drained one is none', async () => {
    const lost = make.node('n7', { ready: 'Unknown', readySince: ago('20m') });
    const view = await show([[ids('w', 4), 'running', { node: 'n7', deletion: ago('14m') }]], [lost]);
    expect(outages(view)).toEqual(['node n7']);
    expect(view.findings.filter(({ severity, explainedBy }) => severity !== 'critical' && !explainedBy)).toEqual([]);

    const drained = make.node('n7', { cordoned: true });
    expect(
      (await show([[ids('w', 4), 'running', { node: 'n7', deletion: make.ahead('10s') }]], [drained])).found,
    ).toEqual([]);
  });

  test('a few failures among many good starts are no outage', async () => {
    const image = { containers: [{ image: 'example/ide:typo' }] };
    const view = await show([
      [ids('w', 3), 'starting', { ...PULL, created: ago('3m') }],
      [ids('ok', 20), 'running', { ...image, created: ago('10m') }],
    ]);
    expect(view.found).toEqual([]);
  });

  test('a node that breaks every start is named, while the same image runs on another', async () => {
    const failing = { containers: [{ waiting: 'CreateContainerError' }], node: 'n2', created: ago('3m') };
    expect(
      outages(
        await show([
          [ids('w', 3), 'starting', failing],
          [ids('ok', 9), 'running', { created: ago('10m') }],
        ]),
      ),
    ).toEqual(['node n2']);
  });

  test('a resource that no node has is an outage, unless a node is on its way', async () => {
    const waiting: Parameters<typeof show>[0] = [[ids('w', 30), 'starting', { ...NO_CPU, created: ago('4m') }]];
    expect(outages(await show(waiting))).toEqual(['capacity cpu']);
    const [first] = played.objects('w0', { namespace: played.record ? 'user-w0' : make.NAMESPACE });
    expect((await show(waiting, [make.event(first!, 'TriggeredScaleUp', { time: ago('4m') })])).found).toEqual([]);
  });
});

describe('on DevWorkspace', () => {
  const settings = { platforms: [{ type: 'devworkspace' }] };
  const TIMED_OUT =
    "DevWorkspace failed to progress past step 'Waiting for workspace deployment' for longer than timeout (5m)";
  const failed = (id: string, since: string, namespace = `user-${id}`) =>
    make.devWorkspace(id, { phase: 'Failed', failure: TIMED_OUT, since, namespace });
  const starting = (id: string, options: make.PodOptions) => [
    make.devWorkspace(id, { phase: 'Starting', since: ago('3m'), namespace: `user-${id}` }),
    ...make.devWorkspaceObjects(id, { created: ago('3m'), namespace: `user-${id}`, ...options }),
  ];
  const look = async (objects: Objects, more = {}) => viewOf(await new Stage({ ...settings, ...more }).show(objects));

  test.each([
    ['three people', ids('w', 3).map((id) => failed(id, ago('5m'))), ['starts devworkspace']],
    ['two people', ids('w', 2).map((id) => failed(id, ago('5m'))), []],
    ['one person, many times', ids('w', 6).map((id) => failed(id, ago('5m'), 'ann')), []],
    ['three people, before the window', ids('w', 3).map((id) => failed(id, ago('31m'))), []],
  ])('starts that were given up, of %s', async (_, records, expected) => {
    expect(outages(await look(records))).toEqual(expected);
  });

  test('the settings move both limits', async () => {
    const records = ids('w', 2).map((id) => failed(id, ago('50m')));
    expect(outages(await look(records, { outage: { minWorkspaces: 2, window: '1h' } }))).toEqual([
      'starts devworkspace',
    ]);
  });

  test('the cause outlasts the pods, until the window is over', async () => {
    const stage = new Stage(settings);
    await stage.show(
      ids('w', 3)
        .map((id) => starting(id, { ...PULL, node: 'n1' }))
        .concat([[make.node('n1')]]),
    );
    const gone = ids('w', 3).map((id) => failed(id, make.ahead('2m')));
    expect(outages(viewOf(await stage.show(gone, { now: NOW + 120_000 })))).toEqual(['image example/ide:typo']);
    expect(stage.due).toBe(NOW + 32 * 60_000);
    expect(viewOf(stage.evaluate(stage.due)).found).toEqual([]);
  });

  test('a storage class is named when its claims are not bound', async () => {
    const objects = ids('w', 3).flatMap((id) => [
      ...starting(id, {
        unschedulable: '0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.',
      }).slice(0, -1),
      make.claim(`storage-${id}`, { namespace: `user-${id}`, storageClass: 'fast', phase: 'Pending' }),
    ]);
    expect(outages(await look(objects))).toEqual(['volume fast']);
  });

  test('a webhook is named when it refuses the pods', async () => {
    const message = 'Error creating: admission webhook "pods.example.com" denied the request: no';
    const objects = ids('w', 3).flatMap((id) => {
      const [record, workload] = starting(id, {});
      const set = make.manifest('apps/v1', 'ReplicaSet', `${id}-7c9d`, { namespace: `user-${id}` });
      return [record!, workload!, make.event(set, 'FailedCreate', { message, time: ago('1m') })];
    });
    expect(outages(await look(objects))).toEqual(['admission pods.example.com']);
  });

  test('a registry is named when many of its images cannot be pulled', async () => {
    const pulling = (id: string) =>
      starting(id, { containers: [{ image: `quay.example/${id}:1`, waiting: 'ErrImagePull' }] });
    expect(outages(await look(ids('w', 4).map(pulling)))).toEqual(['image quay.example']);
  });

  test('one that is accepted explains nothing', async () => {
    const stage = new Stage(settings);
    stage.accept = [{ check: 'workspace-outage', subject: {}, because: 'known' }];
    const view = viewOf(await stage.show(ids('w', 3).map((id) => failed(id, ago('5m')))));
    expect(view.findings.map(({ check, explainedBy }) => [check, explainedBy])).toEqual(
      ids('w', 3).map(() => ['failed-start', undefined]),
    );
  });
});
