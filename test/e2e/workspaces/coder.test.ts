/** Coder itself cannot run here: these tests use the stand-in of test/lab/coder.ts. */
import type { ServerResponse } from 'node:http';
import { basename } from 'node:path';
import { expect, test, type TestContext } from 'vitest';
import { workspaces } from '../../../src/workspaces/metrics.ts';
import { createAuthority } from '../../lab/certificates.ts';
import { coderId, type CoderWorkspace, startCoder } from '../../lab/coder.ts';
import { startExporter } from '../../lab/exporter.ts';
import { startTcpServer } from '../../lab/relay.ts';
import { testLab } from '../../lab/scope.ts';
import { ago, claim, deployment, labelled, pod } from '../../workspaces/fixtures.ts';
import { asList, lookAtFile } from '../../workspaces/look.ts';
import { orphanedWorkspaces } from '../../../src/workspaces/metrics.ts';

const fleet = (size: number): CoderWorkspace[] => Array.from({ length: size }, (_, n) => ({ id: coderId(n) }));
const running = (id: string) => deployment(`coder-${id}`, { labels: labelled.coder(id) });
const LOST = coderId(999_999);

/** Coder has these workspaces, and the cluster runs each of them and one that Coder has never heard of. */
async function scene(context: TestContext, known: CoderWorkspace[]) {
  const lab = testLab(context);
  const coder = await startCoder(lab, known);
  const objects = [...known.map(({ id }) => running(id)), running(LOST)];
  const look = (settings = {}) => lookAtFile(lab, objects, { platforms: [{ ...coder.settings, ...settings }] });
  return { lab, coder, objects, look };
}

test('finds what is deleted, unknown or stopped, and nothing else', async (context) => {
  const completedAt = ago('1h');
  const others = ['pending', 'starting', 'running', 'stopping', 'failed', 'canceling', 'canceled', 'deleting'];
  const { coder, objects, look } = await scene(context, [
    { id: coderId(1), deleted: true },
    { id: coderId(2), status: 'stopped', completedAt },
    { id: coderId(3), status: 'stopped', completedAt: ago('1m') },
    { id: coderId(4), unreadableTemplate: true },
    ...others.map((status, n) => ({ id: coderId(10 + n), status, completedAt })),
  ]);
  coder.workspaces.push({ id: coderId(5), status: 'stopped', completedAt }, { id: coderId(6) });
  objects.push(claim('home', { labels: labelled.coder(coderId(5)) }), running('no-uuid'));

  const { findings, sources, value } = await look();
  expect(findings).toMatchObject([
    {
      reason: 'stopped',
      since: completedAt,
      subject: { platform: 'coder', workspace_id: coderId(2) },
      details: { name: 'project-02', owner: 'ann' },
    },
    { reason: 'untracked', subject: { workspace_id: coderId(1) } },
    { reason: 'untracked', subject: { workspace_id: LOST } },
  ]);
  expect(sources).toContainEqual({ source: 'platform', target: 'coder', up: true, error: null });
  expect(value(workspaces, { phase: 'running' }), 'only those with an object in this cluster').toBe(1);
});

test('calls a workspace stuck only where it has an object', async (context) => {
  const lab = testLab(context);
  const states = ['failed', 'canceled', 'stopping', 'deleting', 'running', 'starting'];
  const coder = await startCoder(
    lab,
    [...states, ...states].map((status, n) => ({ id: coderId(n), status, completedAt: ago('1h') })),
  );
  const labels = (n: number) => labelled.coder(coderId(n));
  const objects = [[0, 1, 2, 3].map((n) => pod(`p${n}`, { labels: labels(n) })), claim('home', { labels: labels(4) })];
  const { findings } = await lookAtFile(lab, objects, { platforms: [coder.settings] });
  expect(findings.map(({ reason, subject }) => `${subject.workspace_id} ${reason}`).sort()).toEqual(
    ['failed', 'failed', 'stopping', 'deleting', 'no-pod'].map((reason, n) => `${coderId(n)} ${reason}`),
  );
});

test('reads past short and empty pages', async (context) => {
  const known = fleet(320).map((workspace, n) => ({ ...workspace, unreadableTemplate: n >= 90 && n < 200 }));
  const { coder, look } = await scene(context, known);
  expect((await look()).found).toEqual([`orphaned-workspace/untracked ${LOST}`]);
  const pages = coder.requests.filter((path) => path.includes('offset')).map((path) => path.split('offset=')[1]);
  expect(pages).toEqual(['0', '100', '200', '300']);
});

test('looks up the workspace that a shifting order hid, and calls it no orphan', async (context) => {
  const { coder, look } = await scene(context, fleet(150));
  coder.intercept = (url) =>
    url.searchParams.get('offset') === '100' && coder.workspaces.unshift(coder.workspaces.pop()!);
  expect((await look()).found).toEqual([`orphaned-workspace/untracked ${LOST}`]);
  const lookups = coder.requests.filter((path) => path.includes('workspaces/')).map((path) => path.slice(-36));
  expect(lookups.sort()).toEqual([coderId(149), LOST]);
});

function flood(response: ServerResponse) {
  const chunk = Buffer.alloc(2 ** 20, ' ');
  response.on('drain', () => response.write(chunk)).write(chunk);
}

const secondPage = 'offset=100';
const quickly = { timeout: '2s' };
test.concurrent.for<[string, string, (response: ServerResponse) => unknown, string, object?]>([
  [
    'a page fails',
    secondPage,
    (response) => response.writeHead(500).end('{"message":"token coder-token-secret"}'),
    'HTTP 500 for the list',
  ],
  [
    'a page is cut off',
    secondPage,
    (response) => response.write('{"workspaces":[', () => response.destroy()),
    'connection reset',
  ],
  ['a page is a login form', secondPage, (response) => response.end('<html>'), 'is not JSON'],
  ['a page is other JSON', secondPage, (response) => response.end('{"workspaces":null}'), 'not a list of workspaces'],
  ['a workspace has no id', secondPage, (response) => response.end('{"workspaces":[7],"count":1}'), 'without an id'],
  [
    'the pages have no end',
    secondPage,
    (response) => response.end('{"workspaces":[],"count":1e15}'),
    'more than 100000 workspaces',
  ],
  ['a page never stops', secondPage, flood, 'larger than 32 MiB', { timeout: '1m' }],
  ['a page never ends', secondPage, (response) => response.write('{'), 'no answer within 2s', quickly],
  ['a page never comes', secondPage, () => {}, 'no answer within 2s', quickly],
  [
    'it redirects',
    'authcheck',
    (response) => response.writeHead(307, { location: '/login' }).end(),
    'redirects are not followed',
  ],
  ['a lookup fails', LOST, (response) => response.writeHead(502).end(), 'HTTP 502 for a workspace'],
])('has no orphan, and says why, when %s', async ([, path, misbehave, cause, settings], context) => {
  const { coder, look } = await scene(context, fleet(150));
  coder.intercept = (url, response) => {
    if (url.href.includes(path)) misbehave(response);
    return url.href.includes(path);
  };
  const { found, errors, samples } = await look(settings);
  expect({ found, errors }).toEqual({ found: [], errors: [expect.stringContaining(cause)] });
  expect(samples(orphanedWorkspaces)).toEqual([]);
  expect(errors[0]).not.toContain(coder.token);
});

test.for([
  ['too narrow', { readsAll: false }, 'the token may not read all workspaces'],
  ['refused', { token: 'another' }, 'the token was refused'],
  ['of an empty installation', { workspaces: [] }, 'set allowEmpty'],
] as const)('has no orphan when the token is %s', async ([, change, cause], context) => {
  const { coder, look } = await scene(context, fleet(3));
  Object.assign(coder, change);
  expect(await look()).toMatchObject({ found: [], errors: [expect.stringContaining(cause)] });
});

test('believes no 404 from a token that lost its rights after the list', async (context) => {
  const { coder, look } = await scene(context, fleet(3));
  coder.intercept = (url) => url.pathname.endsWith(LOST) && (coder.readsAll = false);
  expect(await look()).toMatchObject({ found: [], errors: [expect.stringContaining('may not read all')] });
});

test('says so when the peer does not speak HTTP', async (context) => {
  const { lab, look } = await scene(context, fleet(1));
  const { address } = await startTcpServer(lab, (socket) => socket.write('\0garbage\r\n'.repeat(100)));
  expect(await look({ url: `http://${address}` })).toMatchObject({
    found: [],
    errors: [expect.stringContaining('Parse Error')],
  });
});

test("verifies Coder's certificate, against caFile if there is one", async (context) => {
  const lab = testLab(context);
  const { caFile, issue } = await createAuthority(lab);
  const coder = await startCoder(lab, fleet(1), await issue('coder'));
  const look = (settings: object) => lookAtFile(lab, [running(LOST)], { platforms: [settings] });
  expect((await look(coder.settings)).errors).toEqual([expect.stringContaining('certificate')]);
  expect((await look({ ...coder.settings, caFile })).found).toHaveLength(1);
});

test('follows a rotated token and new orphans, asks of each orphan once, and obeys Retry-After', async (context) => {
  const { lab, coder, objects } = await scene(context, fleet(2));
  const clusters = [{ name: 'east', file: lab.write('dump.json', asList(objects)) }];
  const exporter = await startExporter(lab, {
    workspaces: { clusters, platforms: [{ ...coder.settings, pollInterval: '100ms' }] },
  });
  const untracked = () => exporter.value('driftwatch_orphaned_workspaces', { reason: 'untracked' });
  expect(await untracked()).toBe(1);

  coder.workspaces[0]!.deleted = true;
  await expect.poll(untracked).toBe(2);
  expect(coder.requests.filter((path) => path.endsWith(LOST))).toHaveLength(1);

  coder.token = 'rotated-secret';
  await expect.poll(untracked).toBeUndefined();
  expect(await exporter.value('driftwatch_source_up', { target: 'coder' })).toBe(0);
  lab.write(basename(coder.settings.tokenFile), coder.token);
  await expect.poll(untracked).toBe(2);

  const times: number[] = [];
  coder.intercept = (_, response) =>
    times.push(Date.now()) === 1 && Boolean(response.writeHead(429, { 'retry-after': '2' }).end());
  await expect.poll(() => times.length).toBeGreaterThan(1);
  expect(times[1]! - times[0]!).toBeGreaterThan(1900);
  expect(exporter.daemon.log).not.toContain('secret');
});

test('reads an agent that is gone, a deadline, and a build that waits for a provisioner', async (context) => {
  const lab = testLab(context);
  const agent = (status: string) => ({
    resources: [{ type: 'kubernetes_pod', agents: [{ name: 'main', status, disconnected_at: ago('20m') }] }],
  });
  const coder = await startCoder(lab, [
    { id: coderId(1), build: agent('disconnected') },
    { id: coderId(2), build: agent('connected') },
    { id: coderId(3), build: { deadline: ago('1h') } },
    { id: coderId(4), status: 'pending', build: { created_at: ago('1h'), job: { created_at: ago('1h') } } },
    { id: coderId(5), status: 'pending', build: { created_at: ago('5s'), job: { created_at: ago('5s') } } },
  ]);
  const pods = [1, 2, 3].map((n) => pod(`p${n}`, { labels: labelled.coder(coderId(n)) }));
  const { found } = await lookAtFile(lab, pods, { platforms: [coder.settings] });
  expect(found).toEqual([
    `broken-workspace/agent ${coderId(1)}`,
    `overdue-workspace/expired ${coderId(3)}`,
    `stuck-workspace/provisioner ${coderId(4)}`,
  ]);
});
