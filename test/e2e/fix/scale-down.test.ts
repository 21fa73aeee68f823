/** `fix scale-down`, once and as a controller. Nodes are the whole cluster's, so these tests take turns. */
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { scaleDownRights } from '../../../src/workspaces/fixes/rights.ts';
import { GITPOD_WORKSPACES } from '../../../src/workspaces/platforms/gitpod.ts';
import { MAIN, NO_CLUSTER } from '../../lab/exporter.ts';
import { type Kubernetes, type Manifest, startKubernetes } from '../../lab/kubernetes.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import { Scrape } from '../../lab/scrape.ts';
import { deployment, gitpodWorkspace, labelled, node, pod, SCALE_DOWN_DISABLED } from '../../workspaces/fixtures.ts';
import { type Call, isWrite, startGate } from './gate.ts';
import { auditLines, eventsIn, parsePlatform, runFix, toRules } from './running.ts';

const KARPENTER = 'karpenter.sh/do-not-disrupt';
const MARK = 'driftwatch.io/protected-with';
const FOR = 'driftwatch.io/protected-for';
const FOR_GITPOD = { [FOR]: 'workspaces.workspace.gitpod.io -A' };
const OURS = { [SCALE_DOWN_DISABLED]: 'true', [MARK]: SCALE_DOWN_DISABLED, ...FOR_GITPOD };
const BY_HAND = { [SCALE_DOWN_DISABLED]: 'true' };

const suite = suiteLab();
let kubernetes: Kubernetes;
let accounts = 0;
const made: Manifest[] = [];

beforeAll(async () => {
  kubernetes = await startKubernetes(suite);
  await kubernetes.admin.installCrd(GITPOD_WORKSPACES);
});
afterEach(async () => {
  for (const object of made.splice(0)) if (await kubernetes.admin.get(object)) await remove(object);
  await kubernetes.admin.request('DELETE', '/api/v1/namespaces/default/events');
});

async function create(...objects: Manifest[]) {
  made.push(...objects);
  for (const object of objects) await kubernetes.admin.create(object);
}
const remove = (object: Manifest) => kubernetes.admin.delete(object, { gracePeriodSeconds: 0 });
const annotationsOf = async (name: string) => (await kubernetes.admin.get(node(name)))!.metadata.annotations ?? {};
const on = (name: string, workspace = `on-${name}`) => gitpodWorkspace(workspace, { node: name });
const isWatchOfWorkspaces = ({ path }: Call) => path.includes('/workspaces?') && path.includes('watch=');
const isListOfWorkspaces = (call: Call) => call.path.includes('/workspaces?') && !isWatchOfWorkspaces(call);

async function che7() {
  return { type: 'che7', protectNodes: true, database: { url: `postgres://che@127.0.0.1:${await suite.port()}/che` } };
}

async function open(rights: object, { platform = { type: 'gitpod' } as object, ...settings } = {}) {
  const lab = testLab();
  const rules = toRules(scaleDownRights(parsePlatform(platform), rights));
  const account = await kubernetes.account(`keeper-${++accounts}`, rules);
  const gate = await startGate(lab, kubernetes, account.token);
  const clusters = [{ name: 'east', kubeconfig: gate.kubeconfig, watchTimeout: '10m', timeout: '10m' }];
  const configFile = lab.write('driftwatch.yaml', { workspaces: { clusters, platforms: [platform], ...settings } });
  return {
    gate,
    rules,
    account,
    /** Takes one verb on one resource from its rights. */
    revoke: (verb: string, resource: string) =>
      account.setRules(rules.filter(({ verbs, resources }) => verbs[0] !== verb || resources[0] !== resource)),
    fix: (...flags: string[]) => runFix('scale-down', configFile, flags),
    watch: async (...flags: string[]) => {
      const address = `127.0.0.1:${await lab.port()}`;
      const args = ['fix', 'scale-down', '--watch', `--config.file=${configFile}`, `--web.listen-address=${address}`];
      const daemon = lab.spawn(process.execPath, [MAIN, ...args, '--log.format=json', '--log.level=debug', ...flags], {
        env: NO_CLUSTER,
      });
      const scrape = async () => new Scrape(await (await fetch(`http://${address}/metrics`)).text());
      const value = async (name: string, match = {}) => (await scrape()).value(`driftwatch_${name}`, match);
      await daemon.ready(async () => (await fetch(`http://${address}/-/ready`)).ok);
      const swept = () => expect.poll(() => value('fix_last_sweep_timestamp_seconds')).toBeGreaterThan(0);
      return { daemon, address, value, swept };
    },
  };
}

describe('fix scale-down', () => {
  test('protects at once, touches nothing else, and removes only what it set', async () => {
    const { fix, gate } = await open({ apply: true });
    const workspaces = [on('busy'), on('by-hand'), on('karpenter')];
    await create(
      node('busy', { annotations: { team: 'a' }, taints: ['gpu'], cordoned: true }),
      node('by-hand', { protected: true }),
      node('karpenter', { labels: { 'karpenter.sh/nodepool': 'default' } }),
      node('empty'),
      ...workspaces,
    );
    const before = (await kubernetes.admin.get(node('busy')))!;
    expect(await fix()).toMatchObject({
      code: 1,
      rows: ['protect Node busy: planned', 'protect Node karpenter: planned'],
    });
    expect(gate.writes()).toEqual([]);

    expect(await fix('--apply')).toMatchObject({
      code: 0,
      audit: [{ action: 'protect', node: 'busy' }, { node: 'karpenter' }],
    });
    expect(await annotationsOf('busy')).toEqual({ team: 'a', ...OURS });
    expect(await annotationsOf('karpenter')).toEqual({ [KARPENTER]: 'true', [MARK]: KARPENTER, ...FOR_GITPOD });

    for (const workspace of workspaces) await remove(workspace);
    expect(await fix('--apply')).toMatchObject({
      code: 0,
      rows: ['unprotect Node busy: done', 'keep Node by-hand', 'unprotect Node karpenter: done'],
    });
    const { annotations, labels } = before.metadata;
    const after = (await kubernetes.admin.get(node('busy')))!;
    expect([after.spec, after.status, after.metadata.labels, after.metadata.annotations]).toEqual([
      before.spec,
      before.status,
      labels,
      annotations,
    ]);
    expect([await annotationsOf('by-hand'), await annotationsOf('karpenter')]).toEqual([BY_HAND, {}]);
    expect(await eventsIn(kubernetes, 'default')).toEqual([
      'ScaleDownDisabled busy',
      'ScaleDownDisabled karpenter',
      'ScaleDownEnabled busy',
      'ScaleDownEnabled karpenter',
    ]);
  });

  test('adopts the annotations of others when told to, except on nodes that are meant to stay', async () => {
    const { fix } = await open({ apply: true }, { pinnedNodeSelector: 'role=infra' } as object);
    await create(
      node('busy', { protected: true }),
      node('empty', { protected: true }),
      node('exempt', { protected: true, annotations: { 'driftwatch.io/exempt': 'true' } }),
      node('infra', { protected: true, labels: { role: 'infra' } }),
      on('busy'),
    );
    expect((await fix('--apply', '--adopt')).rows).toEqual([
      'adopt Node busy: done',
      'unprotect Node empty: done',
      'keep Node exempt',
    ]);
    expect(await Promise.all(['busy', 'empty', 'infra'].map(annotationsOf))).toEqual([OURS, {}, BY_HAND]);
  });

  test('tries again after a conflict, and does not claim what an admin set meanwhile', async () => {
    const { fix, gate } = await open({ apply: true });
    await create(node('a'), node('b'), node('c'), on('a'), on('b'), on('c'));
    const writeTo = (name: string) => (call: Call) => isWrite(call) && call.path.endsWith(`/${name}`);
    gate.before(writeTo('a'), () => kubernetes.admin.patch(node('a'), { metadata: { labels: { zone: '1' } } }));
    gate.before(writeTo('b'), () => kubernetes.admin.patch(node('b'), { metadata: { annotations: BY_HAND } }));
    gate.before(writeTo('c'), () => remove(node('c')));
    expect(await fix('--apply')).toMatchObject({
      code: 0,
      rows: ['protect Node a: done', 'protect Node b: skipped', 'protect Node c: skipped'],
    });
    expect([await annotationsOf('a'), await annotationsOf('b')]).toEqual([OURS, BY_HAND]);
  });

  test('unprotects nothing, and exits 3, when the workspaces cannot be read', async () => {
    const { fix, revoke, gate } = await open({ apply: true });
    await create(node('a', { annotations: OURS }));
    await revoke('list', 'workspaces');
    expect(await fix('--apply', '--adopt')).toMatchObject({
      code: 3,
      rows: [],
      stderr: expect.stringContaining('forbidden'),
    });
    expect(gate.writes()).toEqual([]);
  });

  test('goes by the pods of a platform with a database, which it does not need', async () => {
    const { fix } = await open({ apply: true }, { platform: await che7() });
    await create(
      node('a'),
      node('b', { annotations: { ...OURS, [FOR]: 'pods -A -l che.workspace_id' } }),
      pod('ws', { node: 'a', labels: labelled.che7('ws'), owner: deployment('ws') }),
    );
    expect(await fix('--apply')).toMatchObject({ code: 0, rows: ['protect Node a: done', 'unprotect Node b: done'] });
  });

  test('leaves a node protected for workspaces that it may not list, even with --adopt', async () => {
    const { fix, gate } = await open({ apply: true }, { platform: await che7() });
    await create(node('a', { annotations: OURS }));
    const run = await fix('--apply', '--adopt');
    expect([run.on('a').why, gate.writes()]).toEqual([expect.stringMatching(/cannot be listed.*403/), []]);
    expect(run.clusters).toMatchObject([{ name: 'east', server: gate.url, file: null }]);
  });
});

describe('fix scale-down --watch', () => {
  const CONTROLLER = { apply: true, watch: true };

  test('follows workspaces as they come and go, and outlives a node that is deleted under one', async () => {
    const { watch } = await open(CONTROLLER);
    await create(node('a'), node('b'), node('by-hand', { protected: true }));
    const { daemon, address, value, swept } = await watch('--apply');
    await swept();

    await create(on('a', 'first'), on('a', 'second'), on('b'));
    await expect.poll(() => Promise.all(['a', 'b'].map(annotationsOf))).toEqual([OURS, OURS]);
    await remove(on('a', 'first'));
    await remove(node('b'));
    await expect.poll(() => value('fix_protected_nodes')).toBe(1);
    expect(await annotationsOf('a')).toEqual(OURS);

    await create(node('b'));
    await remove(on('a', 'second'));
    await expect.poll(() => Promise.all(['a', 'b', 'by-hand'].map(annotationsOf))).toEqual([{}, OURS, BY_HAND]);
    await expect.poll(() => value('fix_actions_total', { action: 'protect', result: 'done' })).toBe(3);
    await expect.poll(() => value('fix_pending_nodes')).toBe(0);
    expect(await value('source_up', { source: 'kubernetes' })).toBe(1);
    expect((await fetch(`http://${address}/-/healthy`)).status).toBe(200);

    expect(await daemon.kill('SIGTERM')).toBe(0);
    expect(
      auditLines(daemon.log)
        .map(({ action }): string => action)
        .sort(),
    ).toEqual(['protect', 'protect', 'protect', 'unprotect']);
    expect(daemon.log).not.toMatch(/"level":"(warn|error)"/);
  });

  test('unprotects nothing while its watch is down, and catches up afterwards', async () => {
    const { watch, gate, revoke, account, rules } = await open(CONTROLLER);
    await create(node('a', { annotations: OURS }), on('a'));
    const { value, swept } = await watch('--apply');
    await swept();
    await account.setRules(rules.filter(({ resources }) => resources[0] !== 'workspaces'));
    gate.cut();
    await expect.poll(() => value('source_up', { source: 'platform' })).toBe(0);

    await remove(on('a'));
    // A node that it has seen come proves that it has planned since.
    await create(node('b', { annotations: OURS }));
    await expect.poll(() => value('fix_protected_nodes')).toBe(2);
    expect([await value('fix_view_stale'), await value('fix_pending_nodes'), gate.writes()]).toEqual([1, 0, []]);

    await revoke('patch', 'nodes');
    await expect.poll(() => value('fix_actions_total', { action: 'unprotect', result: 'failed' })).toBeGreaterThan(0);
    await account.setRules(rules);
    await expect.poll(() => Promise.all(['a', 'b'].map(annotationsOf))).toEqual([{}, {}]);
  });

  test('is not misled by a watch that has gone silent: it sweeps, and asks again before it unprotects', async () => {
    const { watch, gate } = await open(CONTROLLER);
    await create(node('a'));
    const { daemon, swept } = await watch('--apply', '--sweep-interval=1s');
    await swept();
    gate.freeze(isWatchOfWorkspaces);
    await create(on('a'));
    await expect.poll(() => annotationsOf('a')).toEqual(OURS);
    // By its watches, the node is now protected and empty.
    await expect.poll(() => daemon.log).toMatch(/"action":"unprotect".*"msg":"skipped"/);
    expect(gate.writes()).toEqual(['PATCH nodes/a']);
  });

  test('protects a node while the list that another one waits for hangs', async () => {
    const { watch, gate } = await open(CONTROLLER);
    await create(node('a', { annotations: OURS }), node('b'), on('a'));
    await (await watch('--apply')).swept();
    let release: (() => void) | undefined;
    gate.before(isListOfWorkspaces, () => new Promise<void>((resolve) => (release = resolve)));
    await remove(on('a'));
    await expect.poll(() => release).toBeDefined();

    await create(on('b'));
    await expect.poll(() => gate.writes()).toEqual(['PATCH nodes/b']);
    release!();
    await expect.poll(() => annotationsOf('a')).toEqual({});
  });

  test('two with different platforms never undo each other, and either releases what the other has left', async () => {
    const [first, second] = [await open(CONTROLLER), await open(CONTROLLER, { platform: await che7() })];
    const chePod = pod('ws', { node: 'a', labels: labelled.che7('ws'), owner: deployment('ws') });
    await create(node('a'), chePod);
    const ofGitpod = await first.watch('--apply', '--adopt', '--sweep-interval=1s');
    const ofChe = await second.watch('--apply');
    await expect.poll(() => ofGitpod.daemon.log).toContain('left protected');
    await expect.poll(() => ofGitpod.value('fix_pending_nodes')).toBe(0);

    await create(on('a'));
    await expect.poll(async () => (await annotationsOf('a'))[FOR]).toContain(FOR_GITPOD[FOR]);
    await remove(chePod);
    await expect.poll(() => ofChe.daemon.log).toContain('left protected');
    const actions = () => auditLines(ofGitpod.daemon.log + ofChe.daemon.log).map(({ action }): string => action);
    expect(actions()).toEqual(['protect', 'protect']);

    await ofChe.daemon.kill();
    await remove(on('a'));
    await expect.poll(() => annotationsOf('a')).toEqual({});
  });

  test('without --apply, says once what it would do', async () => {
    const { watch, gate } = await open({ watch: true });
    await create(node('a'), on('a'));
    const { daemon, value } = await watch();
    await create(node('b'), on('b'));
    await expect.poll(() => daemon.log.match(/not applied without --apply/g)).toHaveLength(2);
    await expect.poll(() => value('fix_pending_nodes')).toBe(2);
    expect(gate.writes()).toEqual([]);
  });

  test('says once what its sweeps find before its watches do, and again if that ends and comes back', async () => {
    const { watch, gate } = await open({ watch: true });
    await create(node('a'));
    const { daemon, swept } = await watch('--sweep-interval=1s');
    await swept();
    gate.freeze(isWatchOfWorkspaces);
    const lists = () => gate.calls.filter(isListOfWorkspaces);
    const threeSweeps = async () => {
      const before = lists().length;
      await expect.poll(() => lists().length).toBeGreaterThan(before + 3);
    };
    const said = () => daemon.log.match(/not applied without --apply/g);

    await create(on('a', 'first'));
    await threeSweeps();
    expect(said()).toHaveLength(1);

    await remove(on('a', 'first'));
    await threeSweeps();
    await create(on('a', 'second'));
    await expect.poll(said).toHaveLength(2);
  });
});

describe('a Gitpod Workspace that was restored with no status', () => {
  test('keeps its node protected while its pod runs, and an empty node is still released', async () => {
    const restored = { ...gitpodWorkspace('back'), status: undefined };
    const nodes = ['busy', 'empty'].map((name) => node(name, { annotations: OURS }));
    await create(...nodes, restored, pod('ws-back', { node: 'busy', labels: labelled.gitpod('back') }));
    expect((await (await open({ apply: true })).fix('--apply')).rows).toEqual(['unprotect Node empty: done']);
  });
});

describe('--release', () => {
  test("plans to take back this configuration's annotations and no others, and names the busy nodes", async () => {
    const ofChe = 'pods -A -l che.workspace_id';
    const shared = { ...OURS, [FOR]: `${FOR_GITPOD[FOR]}; ${ofChe}` };
    const annotated = { busy: OURS, empty: OURS, manual: BY_HAND, shared, theirs: { ...OURS, [FOR]: ofChe }, bare: {} };
    await create(
      ...Object.entries(annotated).map(([name, annotations]) => node(name, { annotations })),
      on('busy'),
      on('bare'),
    );
    const { fix, gate } = await open({ apply: true });
    expect(await fix('--release')).toMatchObject({ code: 1, notes: [expect.stringContaining('still run on busy,')] });
    expect(gate.writes()).toEqual([]);
    expect((await fix('--release', '--apply')).code).toBe(0);
    const left = await Promise.all(Object.keys(annotated).map(annotationsOf));
    expect(left).toEqual([{}, {}, BY_HAND, annotated.theirs, annotated.theirs, {}]);
  });
});
