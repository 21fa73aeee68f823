/** A real JupyterHub. Its pods and claims are in dumps here, and on a real API server in test/e2e/fix. */
import { basename } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { startExporter } from '../../lab/exporter.ts';
import { type JupyterHub, startJupyterHub } from '../../lab/jupyterhub.ts';
import { suiteLab } from '../../lab/scope.ts';
import { NAMESPACE, pod } from '../../workspaces/fixtures.ts';
import { serverClaim, serverPod } from '../../workspaces/kubespawner.ts';
import { asList, lookAtFile } from '../../workspaces/look.ts';
import type { Objects } from '../../workspaces/stage.ts';

const ANN = 'Ann.Lee@example.com';
const ODD_NAMES = ['李 雷', 'a%2Fb?c#d', "o'brien, jr"];

const lab = suiteLab();
let hub: JupyterHub;
beforeAll(async () => {
  hub = await startJupyterHub(lab, {
    basePath: '/notebooks',
    settings: { api_page_default_limit: 3, api_page_max_limit: 3 },
    tokens: {
      'no-servers': ['list:users'],
      'no-list': ['read:servers'],
      'one-user': ['list:users!user=bob', 'read:servers!user=bob'],
      'one-server': ['list:users', 'read:servers!user=bob'],
    },
  });
  await hub.addUsers('first', ANN, 'leaving', 'slow', 'bob', 'idle', ...ODD_NAMES);
  for (const user of ['first', ANN, 'leaving', ODD_NAMES[0]!]) await hub.start(user);
  for (const server of ['GPU 1', 'second', 'old']) await hub.start('bob', server);
  await hub.stop('bob', 'old');
  await hub.hold('slow', 'start');
  await hub.hold('leaving', 'stop');
});

const platform = (settings = {}) => ({ ...hub.settings, namespace: NAMESPACE, ...settings });
const look = (objects: Objects, settings = {}) => lookAtFile(lab, objects, { platforms: [platform(settings)] });
async function orphansAmong(objects: Objects, settings = {}) {
  const { found, errors } = await look(objects, settings);
  expect(errors).toEqual([]);
  return found.flatMap((line) => line.split('orphaned-workspace/').slice(1));
}

describe.concurrent('what is an orphan', () => {
  test.for([
    ['a user that the hub does not know', 'gone', 'untracked'],
    ['the same name in another case', ANN.toLowerCase(), 'untracked'],
    ['a named server that the hub does not know', 'bob/deleted', 'untracked'],
    ['a stopped named server', 'bob/old', 'stopped'],
    ['the default server of a user who runs only named ones', 'bob', 'stopped'],
    ['a user who has never started a server', 'idle', 'stopped'],
    ['a user whose name is special in a URL', ODD_NAMES[1]!, 'stopped'],
  ] as const)('the pod of %s', async ([, id, reason], { expect }) => {
    expect(await orphansAmong([serverPod(id)])).toEqual([`${reason} ${id}`]);
  });

  test('the claims of a user who is gone, each with its server', async ({ expect }) => {
    const objects = [serverPod('gone'), serverClaim('gone'), serverClaim('gone/gpu')];
    expect(await orphansAmong(objects)).toEqual(['untracked gone', 'untracked gone/gpu']);
  });

  test.for<[string, Objects]>([
    [
      'servers that run, whatever their names',
      [ANN, ODD_NAMES[0]!, 'bob/GPU 1', 'bob/second'].map((id) => serverPod(id)),
    ],
    ['a server that is spawning, and one that is stopping', [serverPod('slow'), serverPod('leaving')]],
    ["a living user's claims", ['idle', 'bob/old', 'bob/deleted', ...ODD_NAMES].map((id) => serverClaim(id))],
    [
      'a claim that a deleted user made and others use',
      [serverClaim('gone'), serverPod(ANN, { claims: ['claim-gone'] })],
    ],
    ['the finished pod of a stopped server', [serverPod('idle', { phase: 'Succeeded' })]],
    ['a pod without the annotation', [serverPod('gone', { annotations: {} })]],
    ['a pod whose annotation is no name', [serverPod('gone', { annotations: { 'hub.jupyter.org/username': '..' } })]],
    ["a Dask worker with a user's annotation", [serverPod('gone', { labels: { component: 'dask-worker' } })]],
    ["the hub's own pod", [pod('hub', { labels: { component: 'hub' } })]],
    [
      "another hub's namespace",
      [serverPod('gone', { namespace: 'other' }), serverClaim('gone', { namespace: 'other' })],
    ],
  ])('not %s', async ([, objects], { expect }) => {
    expect(await orphansAmong(objects)).toEqual([]);
  });
});

test.concurrent.for([
  ['no-servers', 'it lacks read:servers,'],
  ['no-list', 'it lacks list:users,'],
  ['one-user', 'it lacks list:users and read:servers,'],
  ['one-server', 'it lacks read:servers,'],
  ['unknown', 'the token was refused'],
] as const)('the token %s takes the source down, and makes no orphan', async ([token, cause], { expect }) => {
  const { found, errors } = await look([serverPod(ANN), serverPod('gone')], { tokenFile: hub.tokenFile(token) });
  expect({ found, errors }).toEqual({ found: [], errors: [expect.stringContaining(cause)] });
  expect(errors[0]).not.toContain(hub.tokenOf(token));
});

test.concurrent.for(['', '/notebooks/hub'])(
  'a url with the path "%s" is an error that points to the url',
  async (path, { expect }) => {
    const { found, errors } = await look([serverPod('gone')], { url: `http://127.0.0.1:${hub.port}${path}` });
    expect({ found, errors }).toEqual({ found: [], errors: [expect.stringMatching(/(?:give|check) the url/)] });
  },
);

test('a server that a stop pushes off its page is looked up, and is no orphan', async () => {
  const gate = await hub.gate();
  gate.before('state=active&limit=200&offset=3', () => hub.stop('first'));
  expect(await orphansAmong([serverPod('slow'), serverPod(ANN)], { url: gate.url })).toEqual([]);
  expect(gate.lookups()).toEqual(['slow']);
});

test('no 404 is believed once the token has been narrowed', async () => {
  const gate = await hub.gate();
  gate.before('users/gone', () => (gate.token = hub.tokenOf('one-user')));
  expect(await look([serverPod('gone')], { url: gate.url })).toMatchObject({
    found: [],
    errors: [expect.stringContaining('it lacks')],
  });
});

test('follows the hub, with few requests for each poll however many users and orphans there are', async () => {
  const sleepers = Array.from({ length: 12 }, (_, n) => `sleeper${n}`);
  await hub.addUsers(...sleepers);
  const gate = await hub.gate();
  const objects = [...sleepers.flatMap((user) => [serverPod(user), serverClaim(user)]), serverClaim('returning')];
  const tokenFile = lab.write('followed.token', hub.tokenOf('driftwatch'));
  const exporter = await startExporter(lab, {
    workspaces: {
      clusters: [{ name: 'east', file: lab.write('followed.json', asList(objects)) }],
      platforms: [platform({ url: gate.url, tokenFile, pollInterval: '100ms' })],
    },
  });
  const count = (reason: string) => exporter.value('driftwatch_orphaned_workspaces', { reason });
  expect([await count('stopped'), await count('untracked')]).toEqual([12, 1]);
  expect(await exporter.value('driftwatch_workspaces', { phase: 'stopped' })).toBe(12);

  const start = gate.requests.length;
  const since = (part: string) => gate.requests.slice(start).filter((path) => path.includes(part)).length;
  const polls = () => since('state=active&limit=200&offset=0');
  await expect.poll(polls).toBeGreaterThan(3);
  expect(since('users/')).toBeLessThanOrEqual(5 * (polls() + 1));
  expect(since('users?limit=200&offset=0'), 'lists of all users').toBeLessThan(polls());

  await hub.addUsers('returning');
  await expect.poll(() => count('untracked')).toBe(0);
  await hub.start('sleeper0');
  await expect.poll(() => count('stopped')).toBe(11);
  await hub.deleteUser('sleeper1');
  await expect.poll(() => count('untracked')).toBe(1);

  lab.write(basename(tokenFile), hub.tokenOf('one-user'));
  await expect.poll(() => exporter.value('driftwatch_source_up', { target: 'jupyterhub' })).toBe(0);
  expect(await count('stopped')).toBeUndefined();
});

test('a start that the hub gives up is counted and explained, and one that works is neither', async () => {
  const quick = await startJupyterHub(lab, { startTimeout: 10 });
  await quick.addUsers('late', 'fine');
  const created = new Date().toISOString();
  const waiting = serverPod('late', {
    created,
    claims: [],
    containers: [{ image: 'example/lab:typo', waiting: 'ImagePullBackOff' }],
  });
  const dump = (...pods: object[]) => lab.write('starts.json', asList([pod('other'), ...pods]));
  const platforms = [{ ...quick.settings, namespace: NAMESPACE, pollInterval: '1s' }];
  const exporter = await startExporter(lab, {
    workspaces: { clusters: [{ name: 'east', file: dump(waiting) }], platforms },
  });

  await quick.start('fine');
  await quick.hold('late', 'start');
  const failures = async () =>
    (await exporter.scrape()).series('driftwatch_workspace_start_failures_total').filter(({ value }) => value > 0);
  await expect.poll(failures).toMatchObject([{ labels: { reason: 'image' }, value: 1 }]);
  dump();
  await expect
    .poll(async () => (await exporter.report()).findings.filter(({ check }) => check === 'failed-start'))
    .toMatchObject([
      { reason: 'image', subject: { workspace_id: 'late' }, message: expect.stringContaining('example/lab:typo') },
    ]);
});
