/** What `fix orphans` does. No controller runs, so each object that goes was deleted by the command itself. */
import { beforeAll, describe, test } from 'vitest';
import { driftwatch } from '../../lab/exporter.ts';
import type { Kubernetes } from '../../lab/kubernetes.ts';
import { suiteLab } from '../../lab/scope.ts';
import { claim, configMap, devWorkspace, devWorkspaceObjects, labelled, pod } from '../../workspaces/fixtures.ts';
import { isWrite } from './gate.ts';
import { AT_ONCE, EXEMPT, openNamespace, startCluster, stray, withVolumes } from './namespace.ts';

const lab = suiteLab();
let kubernetes: Kubernetes;
beforeAll(async () => void (kubernetes = await startCluster(lab)));

const open = (options = {}) => openNamespace(lab, kubernetes, options);
const ALL = ['lost', 'lost-pod', 'lost-service', 'storage-lost'];

describe.concurrent('fix orphans', () => {
  test('prints the plan object by object, with rights that only read', async ({ expect }) => {
    const here = await open({ rights: {} });
    await here.create([...devWorkspaceObjects('lost'), devWorkspace('live'), ...devWorkspaceObjects('live')]);
    const { code, stdout, stderr } = await driftwatch([
      'fix',
      'orphans',
      '--config.file',
      here.configFile,
      '--min-age',
      '0s',
    ]);
    const cause = 'devworkspace has no record of workspace lost';
    expect(stdout.split('\n')).toEqual([
      `Cluster east: ${here.gate.url}, with context "lab" in ${here.gate.kubeconfig}`,
      '',
      `east / devworkspace / ${here.name} / lost: untracked`,
      '  Holds 10 GiB of storage.',
      `  delete  Deployment lost                     ${cause}.`,
      `  delete  Pod lost-pod                        ${cause}.`,
      `  delete  Service lost-service                ${cause}.`,
      `  mark    PersistentVolumeClaim storage-lost  ${cause}; a volume claim is deleted only with --delete-volumes and --id.`,
      '',
      'Changes: 4 planned. Nothing was changed; add --apply.',
      '',
    ]);
    expect({ code, stderr }).toEqual({
      code: 1,
      stderr: expect.stringMatching(/^[^\n]*no Namespace objects[^\n]*\n$/),
    });
    expect(here.gate.calls.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  test('marks, waits, then deletes controllers before pods and leaves the claim', async ({ expect }) => {
    const here = await open();
    const lost = await here.create(devWorkspaceObjects('lost'));
    const live = await here.create([devWorkspace('live'), ...devWorkspaceObjects('live')]);

    expect(await here.fix('--apply')).toMatchObject({ code: 0, applied: true });
    expect(await here.marked([...lost, ...live])).toEqual(ALL);
    const waiting = await here.fix('--apply');
    expect(waiting.code).toBe(0);
    expect(waiting.on('lost')).toMatchObject({ action: 'wait', detail: expect.stringContaining('deleted in 23h') });
    expect(here.gate.writes()).toHaveLength(4);

    await here.age(lost);
    const run = await here.fix('--apply', '--log.level=error');
    expect(run.code).toBe(0);
    expect(here.gate.writes().slice(4)).toEqual([
      'DELETE deployments/lost',
      'DELETE pods/lost-pod',
      'DELETE services/lost-service',
    ]);
    expect(await here.surviving(lost)).toEqual(['storage-lost']);
    expect(await Promise.all(live.map(here.get))).toEqual(live);

    for (const { body } of here.gate.calls.filter(isWrite)) {
      expect(body.preconditions ?? body.metadata).toMatchObject({ resourceVersion: expect.stringMatching(/^\d+$/) });
    }
    expect(run.audit).toMatchObject(
      lost.slice(0, 3).map(({ kind, metadata: { name, uid } }) => ({
        action: 'delete',
        result: 'done',
        workspace_id: 'lost',
        kind,
        name,
        uid,
      })),
    );
    expect(await here.events()).toEqual([
      ...ALL.slice(0, 3).map((name) => `OrphanDeleted ${name}`),
      ...ALL.map((name) => `OrphanMarked ${name}`),
    ]);
    expect(await here.fix()).toMatchObject({ code: 0, rows: ['keep PersistentVolumeClaim storage-lost'] });
  });

  test('takes the marks off a workspace that comes back, and starts again when it leaves', async ({ expect }) => {
    const here = await open();
    const objects = await here.create(devWorkspaceObjects('lost'));
    await here.fix('--apply');
    await here.age(objects);
    const [record] = await here.create([devWorkspace('lost')]);

    expect((await here.fix('--apply', '--max=0')).code).toBe(0);
    for (const object of objects) expect((await here.get(object))!.metadata.annotations).toBeUndefined();
    await kubernetes.admin.delete(record!);
    expect((await here.fix('--apply')).steps.map(({ action }) => action)).toEqual(Array(4).fill('mark'));
  });

  test('scales a stopped workspace to zero, and leaves what it keeps', async ({ expect }) => {
    const here = await open({ rights: { apply: true, deleteVolumes: true } });
    const [, ...objects] = await here.create([
      devWorkspace('lost', { phase: 'Stopped' }),
      ...devWorkspaceObjects('lost'),
    ]);
    const run = await here.fix(...withVolumes('lost'));
    expect(run).toMatchObject({ code: 0, rows: ['scale Deployment lost: done', 'delete Pod lost-pod: done'] });
    expect(await here.surviving(objects)).toEqual(['lost', 'lost-service', 'storage-lost']);
    expect((await here.get(objects[0]!))!.spec).toEqual({ ...objects[0]!.spec, replicas: 0 });
    expect(await here.events()).toEqual(['OrphanDeleted lost-pod', 'OrphanScaledToZero lost']);
    expect(await here.fix()).toMatchObject({ code: 0, rows: [] });
  });

  test('does not believe the mark of an earlier stop, of another object, or with no time in it', async ({ expect }) => {
    const here = await open();
    const [record, ...stopped] = await here.create([
      devWorkspace('again', { phase: 'Stopped' }),
      ...devWorkspaceObjects('again').slice(0, 2),
    ]);
    const [copied, garbled] = await here.create([stray('copied'), stray('garbled')]);
    await here.fix('--apply');
    await here.age([...stopped, copied!]);

    await kubernetes.admin.setStatus(
      record!,
      devWorkspace('again', { phase: 'Stopped', since: '2026-03-01T11:30:00Z' }).status,
    );
    const { annotations } = (await here.get(copied!))!.metadata;
    await kubernetes.admin.delete(copied!);
    await here.create([stray('copied', { annotations })]);
    await kubernetes.admin.patch(garbled!, { metadata: { annotations: { 'driftwatch.io/orphaned-since': '1' } } });

    const { steps } = await here.fix('--apply');
    expect(steps.map(({ action, result }) => `${action} ${result}`)).toEqual(Array(4).fill('mark done'));
  });

  test('deletes the claims of the workspace that is named, but none that another uses', async ({ expect }) => {
    const here = await open({ rights: { apply: true, deleteVolumes: true } });
    const labels = labelled.devworkspace('lost');
    const objects = await here.create([
      ...devWorkspaceObjects('lost'),
      ...['by-pod', 'by-stopped'].map((name) => claim(name, { labels })),
      pod('backup', { claims: ['by-pod'] }),
      devWorkspace('asleep', { phase: 'Stopped' }),
      devWorkspaceObjects('asleep', { replicas: 0, claims: ['by-stopped'] })[0]!,
      claim('storage-other', { labels: labelled.devworkspace('other') }),
    ]);
    const run = await here.fix(...withVolumes('lost'));
    expect(run.code).toBe(0);
    expect(await here.surviving(objects)).toEqual([
      'by-pod',
      'by-stopped',
      'backup',
      'dw-asleep',
      'asleep',
      'storage-other',
    ]);
    expect(run.on('by-pod').detail).toContain('it is used by Pod backup');
    expect(run.on('by-stopped').detail).toContain('it is used by Deployment asleep');
  });

  test('refuses to delete the volumes of two workspaces with one id', async ({ expect }) => {
    const here = await open({ siblings: ['b'], rights: { apply: true, deleteVolumes: true } });
    const volume = claim('data', { labels: labelled.devworkspace('twin') });
    const [first, second] = [await here.create([volume]), await here.create([volume], 'b')];
    expect(await here.fix(...withVolumes('twin'))).toMatchObject({
      code: 1,
      refused: expect.stringContaining('choose with'),
    });
    expect(here.gate.writes()).toEqual([]);
    expect((await here.fix(...withVolumes('twin'), `--namespace=${here.name}-b`)).code).toBe(0);
    expect([await here.surviving(first), await here.surviving(second)]).toEqual([['data'], []]);
  });

  test('leaves finalizers and exempt objects as they are', async ({ expect }) => {
    const here = await open();
    const labels = labelled.devworkspace('lost');
    const [held, exempt] = await here.create([
      pod('held', { labels, finalizers: ['example.com/backup'] }),
      configMap('notes', { labels, annotations: EXEMPT }),
    ]);
    const run = await here.fix(...AT_ONCE);
    expect(run).toMatchObject({ code: 0, rows: ['delete Pod held: done', 'keep ConfigMap notes'] });
    expect(run.on('held').detail).toContain('waits for example.com/backup');
    expect((await here.get(held!))!.metadata).toMatchObject({
      finalizers: ['example.com/backup'],
      deletionTimestamp: expect.any(String),
    });
    expect(await here.get(exempt!)).toEqual(exempt);
  });

  test('changes nothing at all past --max, which counts what the filters leave', async ({ expect }) => {
    const here = await open();
    const strays = await here.create(Array.from({ length: 11 }, (_, index) => stray(`w${index}`)));
    expect(await here.fix('--apply')).toMatchObject({
      code: 1,
      applied: false,
      refused: expect.stringMatching(/11 workspaces.*--max is 10.*pass --max 11/),
    });
    expect(here.gate.writes()).toEqual([]);
    const run = await here.fix(...AT_ONCE, '--max=2', '--id=w1', '--id=w2', '--id=typo');
    expect(run).toMatchObject({ code: 0, ownNotes: ['--id typo: no such orphan was found'] });
    expect(here.gate.writes()).toEqual(['DELETE configmaps/w1', 'DELETE configmaps/w2']);
    expect(await here.surviving(strays)).toHaveLength(9);
  });

  test('checks no object whose record would lie in a namespace that is not read', async ({ expect }) => {
    const here = await open({ siblings: ['b'] });
    const home = (namespace: string) => ({
      annotations: { 'che.routing.controller.devfile.io/devworkspacerouting-namespace': namespace },
    });
    const routes = await here.create([stray('unknown', home('elsewhere')), stray('known', home(`${here.name}-b`))]);
    expect((await here.fix(...AT_ONCE)).code).toBe(0);
    expect(await here.surviving(routes)).toEqual(['unknown']);
  });

  test('keeps the objects of a record that has lost its id', async ({ expect }) => {
    const here = await open();
    const [owner] = await here.create([{ ...devWorkspace('lost'), status: undefined }]);
    await here.create([stray('lost', { owner })]);
    expect((await here.fix(...AT_ONCE)).steps).toMatchObject([
      { action: 'keep', detail: 'it belongs to DevWorkspace dw-lost, which exists.' },
    ]);
  });

  test('plans for a dump, and never writes on its word', async ({ expect }) => {
    const here = await open();
    const objects = await here.create([devWorkspace('live'), stray('lost')]);
    const file = lab.write('dump.json', { apiVersion: 'v1', kind: 'List', items: objects });
    await here.create([devWorkspace('lost')]);
    here.configure({ clusters: [here.cluster, { name: 'sample', file }] });
    const run = await here.fix(...AT_ONCE);
    expect(run).toMatchObject({
      code: 1,
      rows: ['delete ConfigMap lost: planned'],
      notes: expect.arrayContaining([
        expect.stringContaining('no devworkspaceroutings'),
        expect.stringContaining('sample: it is a dump'),
      ]),
    });
    expect(here.gate.writes()).toEqual([]);
    expect(await here.fix(...AT_ONCE, '--cluster=east')).toMatchObject({ code: 0, rows: [] });
  });
});
