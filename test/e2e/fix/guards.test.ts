/** What changes or fails while `fix orphans` runs, on a real API server and PostgreSQL. Coder is a stand-in. */
import { beforeAll, describe, test } from 'vitest';
import { coderId, startCoder } from '../../lab/coder.ts';
import { MAIN, NO_CLUSTER } from '../../lab/exporter.ts';
import type { Kubernetes } from '../../lab/kubernetes.ts';
import { CHE_TABLES, type Postgres, startPostgres } from '../../lab/postgres.ts';
import { suiteLab } from '../../lab/scope.ts';
import { claim, deployment, devWorkspace, devWorkspaceObjects, labelled, pod } from '../../workspaces/fixtures.ts';
import { isWrite } from './gate.ts';
import { AT_ONCE, EXEMPT, isSurvey, openNamespace, rulesFor, startCluster, stray } from './namespace.ts';

const lab = suiteLab();
let kubernetes: Kubernetes;
let postgres: Postgres;
beforeAll(async () => void ([kubernetes, postgres] = await Promise.all([startCluster(lab), startPostgres(lab)])));

const open = (options = {}) => openNamespace(lab, kubernetes, options);
const results = ({ steps }: { steps: { result: string | null }[] }) => steps.map(({ result }) => result);

/** A Che 7 whose database holds these workspaces, all stopped. */
async function che(name: string, ...ids: string[]) {
  const rows = ids.map((id) => `INSERT INTO workspace VALUES ('${id}');`).join('');
  const database = await postgres.database(
    name,
    `${CHE_TABLES}; ${rows} GRANT SELECT ON ALL TABLES IN SCHEMA public TO ${name}`,
  );
  return { sql: database.sql, platform: { type: 'che7', name, database: database.settings } };
}
function cheObjects(id: string) {
  const labels = labelled.che7(id);
  return [deployment(id, { labels }), pod(`${id}-pod`, { labels }), claim(`${id}-data`, { labels })];
}

describe.concurrent('between the plan and the write', () => {
  test('a record that reappears saves its workspace, which loses its marks', async ({ expect }) => {
    const here = await open();
    const objects = await here.create(devWorkspaceObjects('lost'));
    await here.fix('--apply');
    await here.age(objects);
    here.gate.before(isSurvey, () => here.create([devWorkspace('lost')]));
    const run = await here.fix('--apply');
    expect(run.code).toBe(0);
    expect(run.on('lost')).toMatchObject({ action: 'delete', result: 'skipped', why: 'the workspace has come back' });
    expect([await here.surviving(objects), await here.marked(objects)]).toEqual([
      objects.map(({ metadata }) => metadata.name),
      [],
    ]);
  });

  test('a row that reappears, or says that the workspace runs, saves it', async ({ expect }) => {
    const { platform, sql } = await che('restored', 'started', 'stopped');
    const here = await open({ platforms: [platform] });
    const objects = await here.create(['lost', 'started', 'stopped'].flatMap(cheObjects));
    here.gate.before(isSurvey, () =>
      sql(
        `INSERT INTO workspace VALUES ('lost'); INSERT INTO che_k8s_runtime VALUES ('lost', '', 'RUNNING'), ('started', '', 'STARTING')`,
      ),
    );
    expect((await here.fix(...AT_ONCE, '--trust-records')).code).toBe(0);
    // Che 7 keeps no Deployment of a stopped workspace.
    expect(here.gate.writes()).toEqual(['DELETE deployments/stopped', 'DELETE pods/stopped-pod']);
    expect(await here.surviving(objects)).toHaveLength(7);
  });

  test('Coder is asked again for the one workspace', async ({ expect }) => {
    const [live, restored, gone] = [coderId(1), coderId(2), coderId(3)];
    const coder = await startCoder(lab, [{ id: live }, { id: restored, deleted: true }, { id: gone, deleted: true }]);
    const here = await open({ platforms: [coder.settings] });
    await here.create([live, restored, gone].map((id) => deployment(`ws-${id}`, { labels: labelled.coder(id) })));
    here.gate.before(isSurvey, () => (coder.workspaces[1]!.deleted = false));
    expect(results(await here.fix(...AT_ONCE))).toEqual(['skipped', 'done']);
    expect(here.gate.writes()).toEqual([`DELETE deployments/ws-${gone}`]);
  });

  test.for([
    ['before the second look', isSurvey],
    ['just before the deletion', isWrite],
  ] as const)(
    'an object that is made again under its name %s stays, with all of its workspace',
    async ([, moment], { expect }) => {
      const here = await open();
      const objects = await here.create(devWorkspaceObjects('lost'));
      here.gate.before(moment, async () => {
        await kubernetes.admin.delete(objects[0]!);
        await here.create(devWorkspaceObjects('lost').slice(0, 1));
      });
      const run = await here.fix(...AT_ONCE);
      expect({ code: run.code, results: results(run) }).toEqual({ code: 1, results: Array(4).fill('left') });
      expect(run.on('lost').why).toBe('Deployment lost is new since the plan was made');
      expect(await here.surviving(objects)).toHaveLength(4);
    },
  );

  test('an object that has only changed is deleted, after another look at the record', async ({ expect }) => {
    const here = await open();
    const [touched, exempted, revived] = await here.create(['a', 'b', 'c'].map((id) => stray(id)));
    const touch = (object = touched!, annotations: object = { seen: 'yes' }) =>
      kubernetes.admin.patch(object, { metadata: { annotations } });
    const deletionOf = (name: string) => (call: any) => isWrite(call) && call.path.endsWith(`/${name}`);
    here.gate.before(deletionOf('a'), () => touch());
    here.gate.before(deletionOf('b'), () => touch(exempted, EXEMPT));
    here.gate.before(deletionOf('c'), () => Promise.all([touch(revived), here.create([devWorkspace('c')])]));
    expect(results(await here.fix(...AT_ONCE))).toEqual(['done', 'left', 'skipped']);
    expect(await here.surviving([touched!, exempted!, revived!])).toEqual(['b', 'c']);
  });

  test('a pod that changes while its Deployment is marked does not fail the run', async ({ expect }) => {
    const here = await open();
    const labels = labelled.devworkspace('lost');
    const [owner] = await here.create([deployment('lost', { labels })]);
    const [child] = await here.create([pod('lost-pod', { labels, owner })]);
    here.gate.before(isWrite, () => kubernetes.admin.setStatus(child!, { phase: 'Pending' }));
    expect(await here.fix('--apply')).toMatchObject({
      code: 0,
      rows: ['mark Deployment lost: done', 'mark Pod lost-pod: skipped'],
    });
  });

  test('SIGTERM lets the write under way finish, and the next run does the rest', async ({ expect }) => {
    const here = await open();
    const objects = await here.create([...devWorkspaceObjects('lost'), stray('other')]);
    await here.fix('--apply');
    await here.age(objects);
    here.gate.before(isWrite, () => daemon.signal('SIGTERM'));
    const daemon = lab.spawn(
      process.execPath,
      [MAIN, 'fix', 'orphans', '--apply', `--config.file=${here.configFile}`],
      { env: NO_CLUSTER },
    );
    expect(await daemon.exited).toBe(1);
    await expect.poll(() => daemon.log).toContain('Changes: 1 done, 3 left. Run it again to finish.');
    expect(daemon.log).toMatch(/delete +Pod lost-pod +left +the run was interrupted/);
    expect(await here.events()).toContain('OrphanDeleted lost');

    expect((await here.fix('--apply')).code).toBe(0);
    expect(await here.surviving(objects)).toEqual(['storage-lost']);
  });
});

describe.concurrent('without proof', () => {
  const coderDeployment = (name: string, id: string) => deployment(name, { labels: labelled.coder(id) });

  test('what Coder has never heard of stays unless it is named, also if the second look is the first to see that', async ({
    expect,
  }) => {
    const [foreign, forgotten] = [coderId(2), coderId(3)];
    const coder = await startCoder(lab, [{ id: coderId(1) }, { id: forgotten, deleted: true }]);
    const here = await open({ platforms: [coder.settings] });
    const objects = await here.create([coderDeployment('foreign', foreign), coderDeployment('forgotten', forgotten)]);
    here.gate.before(isSurvey, () => coder.workspaces.pop());
    const run = await here.fix(...AT_ONCE);
    expect(run.rows).toEqual(['keep Deployment foreign', 'delete Deployment forgotten: left']);
    expect(run.on('foreign').detail).toContain('may belong to another installation');
    await here.fix(...AT_ONCE, `--id=${foreign}`);
    expect(await here.surviving(objects)).toEqual(['forgotten']);
  });

  const CLAIM = 'kubernetes_persistent_volume_claim_v1';
  test.for<[string, string[], string[]]>([
    ['only a claim', [CLAIM], ['delete Deployment db: done']],
    ['a Deployment', [CLAIM, 'kubernetes_deployment_v1'], []],
    ['another kind of workload', [CLAIM, 'kubernetes_stateful_set'], ['keep Deployment db']],
    ['a Helm release', [CLAIM, 'helm_release'], ['keep Deployment db']],
    ['nothing on record', [], ['keep Deployment db']],
  ])('a Deployment runs beside a Coder workspace whose stop kept %s', async ([, resources, rows], { expect }) => {
    const id = coderId(1);
    const coder = await startCoder(lab, [{ id, status: 'stopped', resources }]);
    const here = await open({ platforms: [coder.settings] });
    await here.create([coderDeployment('db', id)]);
    expect((await here.fix(...AT_ONCE, `--id=${id}`)).rows).toEqual(rows);
  });

  test("an id that is a slug of a row's stays unless it is named, also if the row comes after the plan", async ({
    expect,
  }) => {
    const database = await postgres.database(
      'slugs',
      `CREATE TABLE desk (id text); INSERT INTO desk VALUES ('Ann.Lee'); GRANT SELECT ON desk TO slugs`,
    );
    const settings = { ...database.settings, query: 'SELECT id FROM desk' };
    const here = await open({ platforms: [{ type: 'custom', name: 'desks', idLabel: 'desk', database: settings }] });
    const objects = await here.create(['ann-lee', 'bob-wu', 'gone'].map((id) => pod(id, { labels: { desk: id } })));
    here.gate.before(isSurvey, () => database.sql(`INSERT INTO desk VALUES ('Bob Wu')`));
    expect((await here.fix(...AT_ONCE, '--trust-records')).rows).toEqual([
      'keep Pod ann-lee',
      'delete Pod bob-wu: left',
      'delete Pod gone: done',
    ]);
    await here.fix(...AT_ONCE, '--id=ann-lee');
    expect(await here.surviving(objects)).toEqual(['bob-wu']);
  });
});

describe.concurrent('when something fails', () => {
  const DEVWORKSPACE = [{ type: 'devworkspace' }];
  const rulesWithout = (verb: string, resource: string) =>
    rulesFor(DEVWORKSPACE, { apply: true }).filter(
      ({ verbs, resources }) => verbs[0] !== verb || resources[0] !== resource,
    );

  test('a controller that may not be deleted keeps its pods, and other workspaces go on', async ({ expect }) => {
    const here = await open();
    const objects = await here.create([...devWorkspaceObjects('lost').slice(0, 2), stray('other')]);
    await here.account.setRules(rulesWithout('delete', 'deployments'));
    const run = await here.fix(...AT_ONCE);
    expect(run).toMatchObject({
      code: 1,
      audit: [{ result: 'failed', error: expect.stringContaining('403') }, { result: 'done' }],
    });
    expect(results(run)).toEqual(['failed', 'left', 'done']);

    await here.account.setRules(rulesWithout('create', 'events'));
    expect(await here.fix(...AT_ONCE)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('the Event could not be created'),
    });
    expect(await here.surviving(objects)).toEqual([]);
  });

  test.for(['devworkspaces', 'services', 'replicasets'])(
    'nothing is written if %s cannot be listed',
    async (resource, { expect }) => {
      const here = await open();
      await here.create([stray('lost')]);
      await here.account.setRules(rulesWithout('list', resource));
      expect(await here.fix(...AT_ONCE)).toMatchObject({
        code: 3,
        applied: false,
        stderr: expect.stringContaining(resource),
      });
      expect(here.gate.writes()).toEqual([]);
    },
  );

  test('nothing is written on the word of an empty database', async ({ expect }) => {
    const here = await open({ platforms: [(await che('empty')).platform] });
    await here.create(cheObjects('lost'));
    expect(await here.fix(...AT_ONCE)).toMatchObject({ code: 3, stderr: expect.stringContaining('allowEmpty') });
    expect(here.gate.writes()).toEqual([]);
  });
});

describe.concurrent('with more than one of a kind', () => {
  test('clusters that share a database share --max, and one that is down holds back all', async ({ expect }) => {
    const platforms = [(await che('shared', 'asleep')).platform];
    const [east, west] = [await open({ platforms }), await open({ platforms })];
    await Promise.all([east.create(cheObjects('a').slice(0, 1)), west.create(cheObjects('b').slice(0, 1))]);
    const kubeconfig = kubernetes.writeKubeconfig('down', {}, { port: await lab.port() });
    east.configure({ clusters: [east.cluster, { ...west.cluster, name: 'west' }, { name: 'down', kubeconfig }] });
    const both = ['--cluster=east', '--cluster=west'];

    expect(await east.fix(...AT_ONCE)).toMatchObject({
      code: 3,
      applied: false,
      rows: ['delete Deployment a: planned', 'delete Deployment b: planned'],
    });
    expect(await east.fix(...AT_ONCE, ...both, '--max=1')).toMatchObject({ code: 1, applied: false });
    expect((await east.fix(...AT_ONCE, ...both)).code).toBe(0);
    expect([east.gate.writes(), west.gate.writes()]).toEqual([['DELETE deployments/a'], ['DELETE deployments/b']]);
  });

  test("two installations with one label leave each other's workspaces alone", async ({ expect }) => {
    const platforms = [(await che('blue', 'a')).platform, (await che('green', 'b')).platform];
    const here = await open({ platforms });
    const objects = await here.create(
      ['a', 'b', 'c'].map((id) => deployment(id, { labels: labelled.che7(id), replicas: 0 })),
    );
    expect((await here.fix(...AT_ONCE)).code).toBe(0);
    expect(await here.surviving(objects)).toEqual(['a', 'b']);
  });
});

// Last and alone, since it kills the server that the others share.
test('a database that goes down ends the run at once, and the next run is refused', async ({ expect }) => {
  const here = await open({ platforms: [(await che('mortal', 'asleep')).platform] });
  const objects = await here.create(['a', 'b', 'c'].flatMap((id) => cheObjects(id).slice(0, 1)));
  here.gate.before(isWrite, () => postgres.kill());
  const run = await here.fix(...AT_ONCE, '--trust-records');
  expect({ code: run.code, results: results(run) }).toEqual({ code: 3, results: ['done', 'left', 'left'] });
  expect(run.sources).toContainEqual({
    source: 'platform',
    target: 'mortal',
    up: false,
    error: expect.stringContaining('PostgreSQL'),
  });

  expect(await here.fix(...AT_ONCE)).toMatchObject({ code: 3, applied: false, steps: [] });
  expect(await here.surviving(objects)).toEqual(['b', 'c']);
});
