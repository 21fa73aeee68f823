/** Records that answer and are wrong, each beside a twin in which a real orphan is still cleaned up. Coder is a stand-in. */
import { beforeAll, describe, test } from 'vitest';
import { coderId, startCoder } from '../../lab/coder.ts';
import { driftwatch, type Report } from '../../lab/exporter.ts';
import { startJupyterHub } from '../../lab/jupyterhub.ts';
import type { Kubernetes } from '../../lab/kubernetes.ts';
import { CHE_TABLES, type Postgres, startPostgres } from '../../lab/postgres.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import { claim, deployment, devWorkspace, labelled, manifest, pod } from '../../workspaces/fixtures.ts';
import { serverClaim, serverPod } from '../../workspaces/kubespawner.ts';
import { AT_ONCE, openNamespace, startCluster, stray } from './namespace.ts';

const lab = suiteLab();
let kubernetes: Kubernetes;
let postgres: Postgres;
beforeAll(async () => void ([kubernetes, postgres] = await Promise.all([startCluster(lab), startPostgres(lab)])));

const FOR_CHECK = [{ apiGroups: [''], resources: ['events'], verbs: ['list'] }];
const USERS = ['ann', 'bob', 'cy'];

async function open(options = {}) {
  const here = await openNamespace(lab, kubernetes, { ...options, moreRules: FOR_CHECK });
  const run = (...flags: string[]) => driftwatch(['check', `--config.file=${here.configFile}`, ...flags]);
  const check = async () => {
    const { code, stdout } = await run('--output=json');
    const report: Report & { complete: boolean } = JSON.parse(stdout);
    return { ...report, code, orphans: report.findings.filter((each) => each.check === 'orphaned-workspace') };
  };
  return { ...here, run, check };
}

async function openHub(context: Parameters<typeof testLab>[0], running: string[], settings?: object) {
  const hub = await startJupyterHub(testLab(context), { settings });
  await hub.addUsers('admin', ...running);
  await Promise.all(running.map((user) => hub.start(user)));
  const here = await open({ platforms: [{ ...hub.settings, namespace: 'any' }] });
  const use = (more = {}) => here.configure({ platforms: [{ ...hub.settings, namespace: here.name, ...more }] });
  use();
  return { ...here, hub, use };
}

async function openChe(name: string, rows: string[], running: string[]) {
  const database = await postgres.database(
    name,
    `${CHE_TABLES}; GRANT SELECT ON ALL TABLES IN SCHEMA public TO ${name}`,
  );
  for (const id of rows) await database.sql(`INSERT INTO workspace VALUES ('${id}')`);
  for (const id of running) await database.sql(`INSERT INTO che_k8s_runtime VALUES ('${id}', '', 'RUNNING')`);
  return open({ platforms: [{ type: 'che7', name, database: database.settings }] });
}

const chePod = (id: string) => pod(id, { labels: labelled.che7(id) });
const workload = (id: string) => deployment(id, { labels: labelled.devworkspace(id) });

describe.concurrent('records that the cluster does not vouch for', () => {
  const WRONG = {
    'a new hub': async (context: any) => [await openHub(context, []), serverPod] as const,
    'a CRD with no resource': async () => [await open(), workload] as const,
    "Che 7's empty runtime table": async () => [await openChe('no_runtimes', USERS, []), chePod] as const,
  };

  test.for(Object.entries(WRONG))('%s: nothing is touched or advised', async ([, start], context) => {
    const { expect } = context;
    const [here, make] = await start(context);
    const objects = await here.create(USERS.map((id) => make(id)));
    for (const flags of [[], [`--namespace=${here.name}`, '--max=100']]) {
      const run = await here.fix(...AT_ONCE, ...flags);
      expect(run).toMatchObject({
        code: 1,
        applied: false,
        refused: expect.stringContaining('3 would be orphans and 0'),
      });
      expect(run.steps.map(({ action }) => action)).toEqual(['keep', 'keep', 'keep']);
    }
    expect(here.gate.writes()).toEqual([]);
    const messages = (await here.check()).orphans.map(({ message }) => message);
    expect(messages).toEqual(Array(3).fill(expect.stringMatching(/records of \w+ may be wrong/)));
    expect(messages.join()).not.toContain('fix orphans');

    await here.fix(...AT_ONCE, '--id=ann');
    expect(await here.surviving(objects)).toHaveLength(2);
    await here.create([make('ann')]);
    expect((await here.fix(...AT_ONCE, '--trust-records')).code).toBe(0);
    expect(await here.surviving(objects)).toEqual([]);
  });

  test.for([
    ['one orphan', 1],
    ['as many orphans as live workspaces', 3],
  ] as const)('%s: they are cleaned up', async ([, count], { expect }) => {
    const here = await openChe(`twin_${count}`, USERS, USERS);
    const objects = await here.create([...USERS, ...['x', 'y', 'z'].slice(0, count)].map(chePod));
    expect((await here.fix(...AT_ONCE)).code).toBe(0);
    expect(await here.surviving(objects)).toEqual(USERS);
  });

  test('a filter does not hide the evidence', async ({ expect }) => {
    const here = await open({ siblings: ['b'] });
    await Promise.all([here.create([workload('ann')]), here.create([workload('bob'), workload('cy')], 'b')]);
    expect((await here.fix(...AT_ONCE, `--namespace=${here.name}`)).refused).toContain('may be wrong');
  });
});

describe.concurrent('--max', () => {
  test('counts those that wait, so a database that gets no more writes loses nothing', async ({ expect }) => {
    const live = Array.from({ length: 12 }, (_, index) => `old-${index}`);
    const here = await openChe('frozen', live, live);
    await here.create(live.map(chePod));
    const refusals = [];
    for (const run of [1, 2, 3]) {
      await here.create([1, 2, 3, 4].map((index) => chePod(`new-${run}-${index}`)));
      refusals.push((await here.fix('--apply')).refused);
    }
    expect(refusals).toEqual([null, null, expect.stringContaining('pass --max 12')]);
  });

  test('does not count lone claims', async ({ expect }) => {
    const here = await open();
    await here.create([stray('lost'), ...USERS.map((id) => claim(id, { labels: labelled.devworkspace(id) }))]);
    expect((await here.fix(...AT_ONCE, '--max=1')).rows).toContain('delete ConfigMap lost: done');
  });
});

describe.concurrent('on a hub', () => {
  test("a renamed user's server is no orphan, and is kept after the hub has restarted", async (context) => {
    const { expect } = context;
    const here = await openHub(context, ['ann'], { db_url: 'sqlite:///hub.sqlite', cleanup_servers: false });
    const objects = await here.create([serverPod('ann'), serverClaim('ann'), serverPod('gone')]);
    await here.hub.request('PATCH', 'users/ann', { name: 'anna' });
    expect((await here.fix(...AT_ONCE)).rows).toEqual(['delete Pod jupyter-gone: done']);
    expect((await here.check()).findings).toEqual([]);

    await here.hub.restart();
    expect((await here.fix(...AT_ONCE)).on('jupyter-ann').detail).toContain('may have been renamed');
    expect(await here.surviving(objects)).toEqual(['jupyter-ann', 'claim-ann']);
  });

  test('no message advises deleting a home', async (context) => {
    const { expect } = context;
    const here = await openHub(context, []);
    await here.create([serverClaim('culled')]);
    const texts = [(await here.check()).orphans[0]!.message, (await here.fix()).steps[0]!.detail];
    expect(texts).toEqual(Array(2).fill(expect.stringContaining('has not logged in yet; to tell')));
    expect(texts.join()).not.toContain('--delete-volumes');
  });

  test("another release's pods are kept, also those of a user whom both hubs have", async (context) => {
    const { expect } = context;
    const here = await openHub(context, ['ann', 'bob']);
    const of = (release: string, user: string) => {
      const { metadata, ...rest } = serverPod(user);
      return {
        ...rest,
        metadata: { ...metadata, name: `${release}-${user}`, labels: { ...metadata.labels, release } },
      };
    };
    const theirs = ['ann', 'admin', 'x', 'y'].map((user) => of('other', user));
    await here.create([of('own', 'ann'), of('own', 'bob'), of('own', 'gone'), ...theirs]);
    expect((await here.fix(...AT_ONCE)).rows.sort()).toEqual([
      'delete Pod own-gone: done',
      ...['admin', 'x', 'y'].map((user) => `keep Pod other-${user}`),
    ]);
    here.use({ selector: 'release=own' });
    await here.create([of('own', 'gone')]);
    expect((await here.fix(...AT_ONCE)).rows).toEqual(['delete Pod own-gone: done']);
  });

  test('running servers with no pod or claim in sight make the report incomplete', async (context) => {
    const { expect } = context;
    const here = await openHub(context, ['ann']);
    expect(await here.run()).toMatchObject({
      code: 3,
      stdout: expect.stringContaining(`nothing in namespace ${here.name}`),
    });
    await here.create([serverPod('ann')]);
    expect(await here.check()).toMatchObject({ code: 0, complete: true });
  });
});

describe.concurrent('what may run elsewhere is said beside the verdict', () => {
  test("Coder's workspaces, with a mistyped idLabel", async ({ expect }) => {
    const coder = await startCoder(lab, [{ id: coderId(1) }]);
    const here = await open({ platforms: [coder.settings] });
    await here.create([pod('ws', { labels: labelled.coder(coderId(1)) })]);
    expect((await here.run()).stdout).not.toContain('But in');
    here.configure({ platforms: [{ ...coder.settings, idLabel: 'com.coder.workspace-id' }] });
    expect(await here.run()).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/workspace-id; they may run elsewhere/),
    });
  });

  test('a namespace in which there is nothing', async ({ expect }) => {
    const here = await open({ siblings: ['typo'] });
    await here.create([devWorkspace('idle', { phase: 'Stopped' })]);
    expect((await here.run()).stdout).toContain(`But in cluster east: namespace ${here.name}-typo holds no workspace`);
  });
});

describe.concurrent('what only looks like an orphan', () => {
  test('a restored DevWorkspace names its id in an annotation', async ({ expect }) => {
    const here = await open();
    const annotations = { 'controller.devfile.io/devworkspace_id_override': 'old' };
    await here.create([
      { ...devWorkspace('restored', { annotations }), status: undefined },
      workload('old'),
      workload('lost'),
    ]);
    expect((await here.fix(...AT_ONCE)).rows).toEqual(['delete Deployment lost: done']);
  });

  test.for([
    ['its id', labelled.devworkspace('lost'), 'scale'],
    ['no id', {}, 'scale'],
    ["another workspace's id", labelled.devworkspace('live'), 'delete'],
  ] as const)('a claim with %s has an owner that cannot be followed', async ([, labels, action], { expect }) => {
    const here = await open();
    const [owner] = await here.create([workload('lost'), devWorkspace('live')]);
    const [secret] = await here.create([manifest('v1', 'Secret', 'link', { owner })]);
    await here.create([claim('data', { labels, owner: secret })]);
    expect((await here.fix(...AT_ONCE)).on('lost')).toMatchObject({ action, result: 'done' });
  });

  test('what belongs to a kind that is not read, which may be exempt, stays unless it is named', async ({ expect }) => {
    const here = await open();
    const [owner] = await here.create([manifest('v1', 'Secret', 'keeper', {})]);
    await here.create([stray('lost', { owner })]);
    expect((await here.fix(...AT_ONCE)).rows).toEqual(['keep ConfigMap lost']);
    expect((await here.fix(...AT_ONCE, '--id=lost')).rows).toEqual(['delete ConfigMap lost: done']);
  });
});

describe.concurrent('accept', () => {
  const entry = (id: string, more = {}) => ({
    check: 'orphaned-workspace',
    subject: { workspace_id: id },
    because: 'kept',
    ...more,
  });

  test('removes the marks, so that the wait begins again without the entry', async ({ expect }) => {
    const here = await open();
    const objects = await here.create([stray('kept'), stray('lost')]);
    await here.fix('--apply');
    await here.age(objects);
    here.configure({}, [entry('kept')]);
    expect((await here.fix('--apply')).rows).toEqual(['unmark ConfigMap kept: done', 'delete ConfigMap lost: done']);
    here.configure({}, [entry('kpet'), { check: 'shard-at-risk', because: 'not for fix to judge' }]);
    const run = await here.fix('--apply');
    expect(run.rows).toEqual(['mark ConfigMap kept: done']);
    expect(run.notes.filter((note) => note.startsWith('accept'))).toEqual([
      expect.stringMatching(/^accept.0.*matches no finding/),
    ]);
  });

  test('an entry that ended voids older marks, though no run saw it in force', async ({ expect }) => {
    const here = await open();
    const objects = await here.create([stray('kept')]);
    await here.fix('--apply');
    await here.age(objects);
    here.configure({}, [entry('kept', { until: new Date(Date.now() - 60_000).toISOString() })]);
    const run = await here.fix('--apply');
    expect(run.rows).toEqual(['mark ConfigMap kept: done']);
    expect(run.notes).toContainEqual(expect.stringContaining('ended at'));
  });
});

test('an exemption removes the marks, so that the wait begins again without it', async ({ expect }) => {
  const here = await open();
  const objects = await here.create([stray('kept'), stray('lost')]);
  const exempt = (value: string | null) =>
    kubernetes.admin.patch(objects[0]!, { metadata: { annotations: { 'driftwatch.io/exempt': value } } });
  await here.fix('--apply');
  await here.age(objects);
  await exempt('true');
  expect((await here.fix('--apply')).rows).toEqual(['unmark ConfigMap kept: done', 'delete ConfigMap lost: done']);
  await exempt(null);
  expect((await here.fix('--apply')).rows).toEqual(['mark ConfigMap kept: done']);
});

test('after a 403, fix names the right that is missing', async ({ expect }) => {
  const here = await open({ rights: {} });
  await here.create([workload('lost')]);
  const { stdout } = await driftwatch(['fix', 'orphans', `--config.file=${here.configFile}`, ...AT_ONCE]);
  expect(stdout).toContain(`lack the right to delete deployments.apps in namespace ${here.name}`);
  expect(stdout).not.toContain('again');
});
