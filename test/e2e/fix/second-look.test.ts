/** The second look of `fix orphans`: whose clock it goes by, which kinds it covers, and how much it reads. */
import { beforeAll, describe, test } from 'vitest';
import { DEV_WORKSPACE_ROUTINGS } from '../../../src/workspaces/platforms/devworkspace.ts';
import { driftwatch } from '../../lab/exporter.ts';
import type { Kubernetes, Manifest } from '../../lab/kubernetes.ts';
import { suiteLab } from '../../lab/scope.ts';
import { claim, devWorkspace, labelled, service } from '../../workspaces/fixtures.ts';
import { type Call, isWrite } from './gate.ts';
import { AT_ONCE, openNamespace, rulesFor, startCluster, stray } from './namespace.ts';
import { runFix } from './running.ts';

const lab = suiteLab();
let kubernetes: Kubernetes;
beforeAll(async () => {
  kubernetes = await startCluster(lab);
  await kubernetes.admin.installCrd(DEV_WORKSPACE_ROUTINGS);
});

const open = () => openNamespace(lab, kubernetes);
const RULES = rulesFor([{ type: 'devworkspace' }], { apply: true });

describe.concurrent("a machine's clock that is wrong", () => {
  function shifted(hours: number) {
    const script = `const now = Date.now; Date.now = () => now() + ${hours} * 3_600_000;`;
    return { NODE_OPTIONS: `--import=${lab.write(`clock${hours}.mjs`, script)}` };
  }

  test.for([
    ['ahead when it would delete', 0, 25],
    ['behind when it marks', -25, 0],
    ['behind all along', -25, -25],
  ] as const)('%s deletes nothing early, and nothing late', async ([, marking, deleting], { expect }) => {
    const here = await open();
    const objects = await here.create([stray('lost')]);
    const fix = (hours: number) => runFix('orphans', here.configFile, ['--apply'], shifted(hours));
    const runs = [await fix(marking), await fix(deleting)];
    expect(runs.map(({ rows }) => rows)).toEqual([['mark ConfigMap lost: done'], ['wait ConfigMap lost']]);
    expect(runs.flatMap(({ notes }) => notes).join()).toMatch(/this machine's clock is \w+ (ahead of|behind)/);
    await here.age(objects);
    expect((await fix(deleting)).rows).toEqual(['delete ConfigMap lost: done']);
  });
});

describe.concurrent('a DevWorkspaceRouting', () => {
  const routing = (id: string): Manifest => ({
    apiVersion: 'controller.devfile.io/v1alpha1',
    kind: 'DevWorkspaceRouting',
    metadata: { name: `routing-${id}`, labels: labelled.devworkspace(id) },
  });
  const routed = (id: string) => [stray(id), service(id, { labels: labelled.devworkspace(id) }), routing(id)];
  const REST = ['delete ConfigMap lost: done', 'delete Service lost: done'];

  test("goes first, and a living workspace's stays", async ({ expect }) => {
    const here = await open();
    const objects = await here.create(routed('lost'));
    await here.create([devWorkspace('live'), ...routed('live')]);
    const { stdout } = await driftwatch(['fix', 'orphans', `--config.file=${here.configFile}`, '--apply']);
    expect(stdout).toContain('Changes: 3 done. What was marked is still there: a later run with --apply deletes');
    await here.age(objects);
    const rows = ['delete DevWorkspaceRouting routing-lost: done', ...REST];
    expect(await here.fix('--apply')).toMatchObject({ code: 0, rows, ownNotes: [] });
  });

  test.for([
    ['read', [], [], [/devworkspaceroutings.*forbidden.*not in the plan/]],
    ['write', ['list'], ['delete DevWorkspaceRouting routing-lost: skipped'], []],
  ] as const)('holds nothing back where the role may not %s it', async ([, verbs, rows, notes], { expect }) => {
    const here = await open();
    const allowed: readonly string[] = verbs;
    await here.account.setRules(
      RULES.filter((rule) => rule.resources[0] !== 'devworkspaceroutings' || allowed.includes(rule.verbs[0]!)),
    );
    await here.create(routed('lost'));
    expect(await here.fix(...AT_ONCE)).toMatchObject({
      code: 0,
      rows: [...rows, ...REST],
      ownNotes: notes.map((note) => expect.stringMatching(note)),
    });
  });

  test('is planned from a dump, and noted where the dump lacks it', async ({ expect }) => {
    const plan = (name: string, items: Manifest[]) => {
      const dump = lab.write(`${name}.json`, {
        apiVersion: 'v1',
        kind: 'List',
        items: [devWorkspace('live'), ...items],
      });
      return runFix('orphans', lab.write(`${name}.yaml`, { workspaces: { clusters: [{ name, file: dump }] } }), []);
    };
    const lost = stray('lost');
    const full = await plan('full', [lost, { ...routing('lost'), metadata: { ...lost.metadata, uid: 'other' } }]);
    expect(full.rows).toEqual(['mark DevWorkspaceRouting lost: planned', 'mark ConfigMap lost: planned']);
    expect(full.notes.join()).not.toContain('devworkspaceroutings');
    expect((await plan('old', [lost])).notes.join()).toContain('holds no devworkspaceroutings');
  });
});

describe.concurrent('many orphans in one namespace', () => {
  const IDS = Array.from({ length: 14 }, (_, index) => `w${index + 10}`);
  const MANY = [...AT_ONCE, '--max=20'];
  const isWatch = ({ path }: Call) => path.includes('watch=');

  /** While the first orphan is deleted, the last gets a record, and the one before it a claim that it owns. */
  async function crowd() {
    const here = await open();
    const objects = await here.create(IDS.map((id) => stray(id)));
    const { name, uid } = objects.at(-2)!.metadata;
    const owned = claim('data');
    owned.metadata.ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name, uid }];
    const restored = { ...devWorkspace(IDS.at(-1)!), metadata: { name: 'my-project' } };
    here.gate.before(isWrite, () => here.create([restored, owned]));
    return { ...here, survivors: () => here.surviving(objects) };
  }

  test('are each read a few times only, and what changes meanwhile is seen', async ({ expect }) => {
    const here = await crowd();
    expect((await here.fix(...MANY)).ownNotes).toEqual([]);
    expect(await here.survivors()).toEqual(IDS.slice(-2));
    expect(here.gate.objectsRead()).toBeGreaterThan(IDS.length * 3);
    expect(here.gate.objectsRead()).toBeLessThan(IDS.length * 6);
  });

  test('are listed for each where the role may not watch', async ({ expect }) => {
    const here = await crowd();
    await here.account.setRules(RULES.filter(({ verbs }) => verbs[0] !== 'watch'));
    expect((await here.fix(...MANY)).ownNotes).toEqual([expect.stringMatching(/may not watch.*listed again/)]);
    expect(await here.survivors()).toEqual(IDS.slice(-2));
  });

  test('are listed for each once the watches fall silent', async ({ expect }) => {
    const here = await crowd();
    here.gate.freeze(isWatch);
    expect((await here.fix(...MANY)).ownNotes).toEqual([expect.stringContaining('a watch fell behind')]);
    expect(await here.survivors()).toEqual(IDS.slice(-2));
  });
});
