import { describe, expect, test } from 'vitest';
import { FINGERPRINT, ORPHANED_SINCE } from '../../../src/workspaces/fixes/orphans/marks.ts';
import type { OrphanOptions } from '../../../src/workspaces/fixes/orphans/plan.ts';
import type { Manifest } from '../../lab/kubernetes-admin.ts';
import {
  ago,
  ahead,
  claim,
  configMap,
  deployment,
  devWorkspace,
  job,
  labelled,
  manifest,
  NOW,
  pod,
  service,
} from '../fixtures.ts';
import { planFor, rows } from './planning.ts';
import fc from 'fast-check';

const DAY = 86_400_000;
const labels = labelled.devworkspace('lost');
const exempt = { 'driftwatch.io/exempt': 'true' };

const settings = { platforms: [{ type: 'devworkspace', extraKinds: ['statefulsets'] }] };
const plan = (objects: Manifest[], options?: Partial<OrphanOptions>, now?: number) =>
  planFor(settings, objects, options, now);

/** Marks the objects as a run at NOW would. */
async function mark(objects: Manifest[]) {
  for (const { object, annotations } of await plan(objects, { minAge: DAY })) {
    objects.find(({ metadata }) => metadata.uid === object.uid)!.metadata.annotations = { ...annotations };
  }
  return objects;
}

describe('an accepted orphan', () => {
  const hold = { check: 'orphaned-workspace', subject: { workspace_id: 'lo*' }, because: 'Legal hold' };
  const objects = () => [deployment('web', { labels }), claim('data', { labels })];

  test.each<[string, Partial<OrphanOptions>, string]>([
    ['is not marked', { accept: [hold], minAge: DAY }, 'keep web, keep data'],
    ['stays even when it is named', { accept: [hold], ids: ['lost'], deleteVolumes: true }, 'keep web, keep data'],
    ['goes once the entry has ended', { accept: [{ ...hold, until: NOW }] }, 'delete web, mark data'],
    ['is not one of another reason', { accept: [{ ...hold, reason: 'stopped' }] }, 'delete web, mark data'],
  ])('%s', async (_, options, expected) => {
    expect(rows(await plan(objects(), options))).toBe(expected);
  });
});

describe('the wait', () => {
  const aDayLater = async (objects: Manifest[], offset = 0) =>
    rows(await plan(objects, { minAge: DAY }, NOW + DAY + offset));

  test('begins again for a stopped workspace with no time of its own, once it has been scaled', async () => {
    const record = devWorkspace('lost', { phase: 'Stopped' });
    record.status.conditions = [];
    const objects = await mark([record, deployment('lost', { labels })]);
    expect(await aDayLater(objects)).toBe('scale lost');
    objects[1]!.metadata.managedFields = [{ time: ahead('1h'), fieldsV1: { 'f:spec': { 'f:replicas': {} } } }];
    expect(await aDayLater(objects)).toBe('mark lost');
  });

  test('ends when the marks are exactly --min-age old', async () => {
    const objects = await mark([deployment('web', { labels }), claim('data', { labels })]);
    expect(await aDayLater(objects, -1)).toBe('wait web, keep data');
    expect(await aDayLater(objects)).toBe('delete web, keep data');
  });

  test('starts again for all when the workspace gets a new object', async () => {
    const objects = await mark([deployment('web', { labels })]);
    expect(await aDayLater([...objects, service('new', { labels })])).toBe('wait web, mark new');
  });

  test('goes on when a controller replaces its pod', async () => {
    const [owner] = await mark([deployment('web', { labels, kind: 'StatefulSet' })]);
    expect(await aDayLater([owner!, pod('web-0', { labels, owner })])).toBe('delete web, delete web-0');
  });

  test.each([
    ['an empty time', { [ORPHANED_SINCE]: '' }],
    ['a date without a time', { [ORPHANED_SINCE]: '2001-01-01' }],
    ['a time to come', { [ORPHANED_SINCE]: ahead('2d') }],
    ["another object's fingerprint", { [FINGERPRINT]: '0123456789abcdef' }],
    ['no fingerprint', { [FINGERPRINT]: undefined }],
  ])('starts again on a mark with %s', async (_, damage) => {
    const objects = await mark([service('web', { labels })]);
    Object.assign(objects[0]!.metadata.annotations, damage);
    expect(await aDayLater(objects)).toBe('mark web');
  });

  test('starts again when an untracked workspace comes back as stopped, and what it keeps loses its mark', async () => {
    const objects = await mark([deployment('lost', { labels }), claim('data', { labels })]);
    expect(await aDayLater([...objects, devWorkspace('lost', { phase: 'Stopped' })])).toBe('mark lost, unmark data');
  });

  test.each([
    ['is dropped by an exemption', 'notes', 'unmark notes'],
    ["is dropped by an owner's exemption", 'owner', 'unmark notes'],
    ["is dropped by a dependent's exemption", 'owned', 'unmark notes'],
    ["goes on beside a neighbour's exemption", 'neighbour', 'delete notes'],
  ])('%s', async (_, name, expected) => {
    const owner = configMap('owner');
    const notes = configMap('notes', { labels, owner });
    const objects = await mark([owner, notes, service('owned', { owner: notes }), service('neighbour')]);
    const { metadata } = objects.find((object) => object.metadata.name === name)!;
    metadata.annotations = { ...metadata.annotations, ...exempt };
    expect(await aDayLater(objects)).toBe(expected);
  });

  test.each([
    ['is dropped by the exemption of what it may own through an unread kind', {}, 'unmark notes'],
    ['goes on if that is of another workspace', labelled.devworkspace('b'), 'delete notes'],
  ])('%s', async (_, own, expected) => {
    const objects = await mark([configMap('notes', { labels }), devWorkspace('b')]);
    const beyond = service('beyond', { labels: own, owner: manifest('v1', 'Secret', 'key', {}), annotations: exempt });
    expect(await aDayLater([...objects, beyond])).toBe(expected);
  });

  test('starts again when a stopped workspace is deleted', async () => {
    const [, ...objects] = await mark([devWorkspace('lost', { phase: 'Stopped' }), deployment('lost', { labels })]);
    expect(await aDayLater(objects)).toBe('mark lost');
  });
});

describe('what stays', () => {
  const web = deployment('web', { labels });
  const bare = pod('bare', { labels });
  const notes = configMap('notes', { labels });
  const foreign = deployment('notebook', { kind: 'StatefulSet' });
  const template = { spec: pod('nightly', { claims: ['data'] }).spec };
  const nightly = manifest('batch/v1', 'CronJob', 'nightly', {}, { spec: { jobTemplate: { spec: { template } } } });
  const data = claim('data', { labels });

  test.each<[string, Manifest[], string]>([
    ['the owner of a claim without an id', [notes, claim('common', { owner: notes })], 'keep notes'],
    ['a pod with an ephemeral volume', [bare, claim('bare-tmp', { owner: bare })], 'keep bare'],
    [
      "the owner of another workspace's object",
      [web, devWorkspace('b'), service('b', { labels: labelled.devworkspace('b'), owner: web })],
      'scale web',
    ],
    ['the owner of an exempt object', [notes, service('s', { owner: notes, annotations: exempt })], 'keep notes'],
    [
      'a pod whose controller carries no id',
      [foreign, pod('notebook-0', { labels, owner: foreign })],
      'keep notebook-0',
    ],
    ['a claim that a CronJob mounts', [data, nightly], 'mark data'],
    ['a claim that a cleanup is working on', [data, job('cleanup-lost', { labels, claims: ['data'] })], 'mark data'],
    [
      'the claim of an exempt pod',
      [data, pod('p', { labels, claims: ['data'], annotations: exempt })],
      'keep p, mark data',
    ],
    [
      'an object that is exempt by any word',
      [service('s', { labels, annotations: { 'driftwatch.io/exempt': 'until May' } })],
      'keep s',
    ],
  ])('%s is not deleted, even with --delete-volumes', async (_, objects, expected) => {
    expect(rows(await plan(objects, { deleteVolumes: true }))).toBe(expected);
  });

  test.each<[string, Manifest[], string]>([
    ['a pod whose controller is gone', [pod('notebook-0', { labels, owner: foreign })], 'delete notebook-0'],
    [
      'a namesake of the owner of a claim',
      [{ ...notes, metadata: { ...notes.metadata, uid: 'new' } }, claim('common', { owner: notes })],
      'delete notes',
    ],
    [
      'a claim whose own pod is terminating',
      [data, pod('p', { labels, claims: ['data'], deletion: ago('1m') })],
      'keep p, delete data',
    ],
    [
      'a claim whose name is used in another namespace',
      [data, pod('p', { namespace: 'other', claims: ['data'] })],
      'delete data',
    ],
  ])('%s is deleted', async (_, objects, expected) => {
    expect(rows(await plan(objects, { deleteVolumes: true }))).toBe(expected);
  });

  test.each([
    ['holds back the orphan that mounts it', ['theirs'], 'keep p'],
    ['holds back no other', ['own'], 'delete p'],
  ])("another workspace's claim with an owner of an unread kind %s", async (_, claims, expected) => {
    const theirs = claim('theirs', { labels: labelled.devworkspace('b'), owner: manifest('v1', 'Secret', 'key', {}) });
    expect(rows(await plan([pod('p', { labels, claims }), devWorkspace('b'), theirs]))).toBe(expected);
  });

  test('--namespace and --id leave the other workspaces out', async () => {
    const objects = [
      notes,
      configMap('far', { labels, namespace: 'far' }),
      configMap('b', { labels: labelled.devworkspace('b') }),
    ];
    expect(rows(await plan(objects, { ids: ['lost'], namespaces: ['team-a'] }))).toBe('delete notes');
  });

  test('no web of owners lets a deletion reach a claim or an exempt object', async () => {
    const builders = [deployment, pod, configMap, claim];
    const shape = fc.record({ kind: fc.nat(3), isOurs: fc.boolean(), exemption: fc.nat(4), owner: fc.nat(9) });
    const property = fc.asyncProperty(fc.array(shape, { minLength: 2, maxLength: 7 }), async (shapes) => {
      const build = ({ kind, isOurs, exemption }: (typeof shapes)[0], index: number, owner?: Manifest) =>
        builders[kind]!(`o${index}`, {
          labels: isOurs ? labels : {},
          annotations: exemption === 0 ? exempt : {},
          owner,
        });
      const ownerless = shapes.map((each, index) => build(each, index));
      const objects = shapes.map((each, index) => build(each, index, ownerless[each.owner]));

      const gone = new Set(
        (await plan(objects)).flatMap(({ action, object }) => (action === 'delete' ? object.name : [])),
      );
      for (const name of gone) shapes.forEach(({ owner }, index) => `o${owner}` === name && gone.add(`o${index}`));
      const precious = shapes.flatMap(({ kind, exemption }, index) =>
        builders[kind] === claim || exemption === 0 ? `o${index}` : [],
      );
      expect(precious.filter((name) => gone.has(name))).toEqual([]);
    });
    await fc.assert(property, { seed: 7, numRuns: 200 });
  });
});
