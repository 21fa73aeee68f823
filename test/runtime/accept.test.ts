/** `accept` and `labels`, from the configuration file to the report and the series. */
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { loadConfig } from '../../src/config/config.ts';
import { AcceptList, matches } from '../../src/core/accept.ts';
import { labelNames, openTargets } from '../../src/domains.ts';
import { policyOf } from '../../src/config/policy.ts';
import { acceptedFindingInfo, acceptedFindings, findings, subjectLabels } from '../../src/metrics/exporter.ts';
import { Runtime } from '../../src/runtime/runtime.ts';
import { orphanedWorkspaces, orphanedCpu } from '../../src/workspaces/metrics.ts';
import { silentLog } from '../core/silent-log.ts';
import { Lab } from '../lab/lab.ts';
import { NOW } from '../workspaces/fixtures.ts';
import { asList, viewOf } from '../workspaces/look.ts';

const EXEMPT = 'driftwatch.io/exempt';
const DAY = 86_400_000;

function object(kind: string, id: string, namespace: string, annotations = {}) {
  const labels = { 'controller.devfile.io/devworkspace_id': id };
  const creationTimestamp = new Date(NOW - DAY).toISOString();
  return {
    apiVersion: 'v1',
    kind,
    metadata: { name: id, uid: `${kind}-${id}`, namespace, labels, annotations, creationTimestamp },
    spec: { containers: [{ name: 'tools', resources: { requests: { cpu: '2' } } }] },
    status: { phase: 'Running' },
  };
}

const ORPHANS = [object('Pod', 'held', 'legal-a'), object('Pod', 'left', 'shop')];
const HOLD = { check: 'orphaned-workspace', subject: { workspace_namespace: 'legal-*' }, because: 'Legal hold' };

function load(config: object, objects: object[] = []) {
  const lab = new Lab();
  onTestFinished(() => lab.stop());
  lab.write('east.json', asList(objects));
  return loadConfig(lab.write('driftwatch.yaml', config));
}

function workspaces(cluster = {}, platform = {}, more = {}) {
  const platforms = [{ type: 'devworkspace', allowEmpty: true, ...platform }];
  return { clusters: [{ name: 'east', file: 'east.json', ...cluster }], platforms, ...more };
}

async function look(settings: object, objects: object[] = ORPHANS, now = NOW) {
  const config = await load({ workspaces: workspaces(), ...settings }, objects);
  const runtime = new Runtime({ log: silentLog, once: true, now: () => now });
  onTestFinished(() => runtime.stop());
  runtime.judgeBy(policyOf(config));
  runtime.apply((obtain) => openTargets(config, obtain));
  const outcome = await runtime.firstLook();
  const view = viewOf(outcome);
  return { ...view, outcome, config, onAccept: view.notes.filter((note) => note.startsWith('accept[')) };
}

test('an accepted finding is listed with its reason, and only its own series count it', async () => {
  const view = await look({ accept: [HOLD] });
  const untracked = { reason: 'untracked' };
  expect(view.found).toEqual(['orphaned-workspace/untracked left']);
  expect(view.outcome.accepted()).toMatchObject([{ subject: { workspace_id: 'held' }, accepted: 'Legal hold' }]);
  expect(
    [findings, acceptedFindings, orphanedWorkspaces, orphanedCpu].map((metric) => view.value(metric, untracked)),
  ).toEqual([1, 1, 1, 2]);
  expect(view.listed).toMatchObject([{ workspace_id: 'left' }]);
  expect(view.samples(acceptedFindingInfo)).toMatchObject([{ labels: { workspace_id: 'held' } }]);
  expect(view.value(acceptedFindings, { reason: 'stopped' })).toBe(0);
  expect(view.onAccept).toEqual([]);
});

test('an entry ends as its date begins, with no event', async () => {
  const until = new Date(NOW + DAY).toISOString().slice(0, 10);
  const end = Date.parse(until);
  const before = await look({ accept: [{ ...HOLD, until }] }, ORPHANS, end - 1);
  expect(before.found).toHaveLength(1);
  expect(before.outcome.targets.at(-1)!.evaluation.nextRun).toBe(end);
  const after = await look({ accept: [{ ...HOLD, until }] }, ORPHANS, end);
  expect(after.found).toHaveLength(2);
  expect(after.onAccept).toEqual([expect.stringContaining(`ended at ${until}T00:00:00Z`)]);
});

test('an entry that matches nothing gets a note, unless its check cannot run', async () => {
  const accept = [HOLD, HOLD, { ...HOLD, reason: 'stopped' }];
  expect((await look({ accept })).onAccept).toEqual(['accept[2] (orphaned-workspace: Legal hold) matches no finding']);
  expect((await look({ accept, workspaces: workspaces({ file: 'missing.json' }) })).onAccept).toEqual([]);
});

test.each([
  [['true', 'true'], `All of its objects are annotated ${EXEMPT}`],
  [['true', 'until Monday'], `All of its objects are annotated ${EXEMPT}: until Monday`],
  [['true', 'false'], undefined],
  [['true', undefined], undefined],
])('an orphan whose objects have exempt: %j is accepted as %j', async (values, because) => {
  const objects = ['Pod', 'Service'].map((kind, index) => object(kind, 'held', 'shop', { [EXEMPT]: values[index] }));
  const { outcome } = await look({}, objects);
  expect([...outcome.findings(), ...outcome.accepted()].map(({ accepted }) => accepted)).toEqual([because]);
});

test.each([
  ['legal-*', 'legal-', true],
  ['legal-*', 'illegal-a', false],
  ['legal', 'legal-a', false],
  ['a.c', 'abc', false],
  ['*-a-*-z', 'x-a-y-a-y-z', true],
  ['ab*ba', 'aba', false],
  [`${'a*'.repeat(30)}b`, 'a'.repeat(250), false],
])('the pattern %s on %s is %s', (pattern, name, expected) => {
  const kind = { check: 'c', reason: 'r' };
  expect(matches({ ...kind, subject: { name: pattern }, because: '' }, { ...kind, subject: { name } })).toBe(expected);
});

test.each([
  [{ check: 'orphans' }, 'no such check; the checks are: '],
  [{ reason: 'untraced' }, 'has no reason "untraced"; its reasons are: untracked, stopped'],
  [{ subject: { namespace: 'a' } }, 'has no subject label "namespace"'],
  [{ until: '2027-02-30' }, '"2027-02-30" is not a date'],
  [{ because: undefined }, 'because'],
])('refuses an entry with %j', async (change, message) => {
  await expect(load({ accept: [{ ...HOLD, ...change }] })).rejects.toThrow(message);
});

test("a namespace's label wins over the platform's, and that over the cluster's", async () => {
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop', labels: { owner: 'shop' } } };
  const section = workspaces(
    { labels: { team: 'infra', region: 'eu', tier: 'silver' } },
    { labels: { team: 'ide', tier: 'gold' } },
    { namespaceLabels: { team: 'owner' } },
  );
  const view = await look({ workspaces: section }, [...ORPHANS, namespace]);
  expect(view.findings.map(({ labels }) => labels)).toEqual([
    { team: 'ide', region: 'eu', tier: 'gold' },
    { team: 'shop', region: 'eu', tier: 'gold' },
  ]);
  const teams = view
    .samples(subjectLabels)
    .map(({ labels }) => [
      labels.target ?? labels.workspace_namespace ?? labels.platform ?? labels.kind,
      labels.label_team,
    ]);
  expect(Object.fromEntries(teams)).toEqual({
    east: 'infra',
    'east/devworkspace': 'ide',
    workspaces: 'infra',
    devworkspace: 'ide',
    'legal-a': 'ide',
    shop: 'shop',
  });
  expect(labelNames(view.config).toSorted()).toEqual(['region', 'team', 'tier']);
});

test('with no labels configured, a cluster has no series of them', async () => {
  expect((await look({})).samples(subjectLabels)).toEqual([]);
});

test("sources that are down carry their labels and their group, and a proxy takes its group's", async () => {
  const view = await look({
    workspaces: undefined,
    sentinel: [{ name: 'storage', addresses: ['127.0.0.1:1'], labels: { team: 'db', region: 'eu' } }],
    twemproxy: [
      { name: 'edge', sentinel: 'storage', configFile: 'none.yml', pools: { a: 'masters' }, labels: { team: 'shop' } },
    ],
  });
  const [ofGroup, ofProxy] = ['db', 'shop'].map((team) => ({
    redis_group: 'storage',
    label_team: team,
    label_region: 'eu',
  }));
  expect(view.samples(subjectLabels).map(({ labels }) => labels)).toEqual([
    { kind: 'source', source: 'sentinel', target: '127.0.0.1:1', ...ofGroup },
    { kind: 'sentinel', ...ofGroup, command: expect.stringContaining('INFO sentinel') },
    { kind: 'source', source: 'twemproxy', target: 'edge', ...ofProxy },
    { kind: 'twemproxy', proxy: 'edge', ...ofProxy },
  ]);
});

test('the list finds the entries that trying each would', () => {
  const text = (letters: string) => fc.string({ unit: fc.constantFrom(...letters.split('')), maxLength: 4 });
  const subject = (letters: string) => fc.dictionary(fc.constantFrom('shard', 'node'), text(letters));
  const check = fc.constantFrom('one', 'other');
  const entries = fc.array(fc.record({ check, subject: subject('ab*'), because: fc.constant('') }), { maxLength: 12 });
  const findings = fc.record({ check, reason: fc.constant('any'), subject: subject('ab') });
  fc.assert(
    fc.property(entries, findings, (all, finding) => {
      expect(new AcceptList(all).matching(finding)).toEqual(all.filter((entry) => matches(entry, finding)));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
