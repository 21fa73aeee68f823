/** What is the same for every check: order, explanation, crashes, the limit of series, and findings that come and go. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { AcceptList } from '../../src/core/accept.ts';
import { CheckRun } from '../../src/core/check-run.ts';
import { type Check, checksOf, type Inputs } from '../../src/core/check.ts';
import type { Severity } from '../../src/core/finding.ts';
import { collectGarbage } from '../../src/core/memory.ts';
import type { Policy } from '../../src/core/policy.ts';
import { SeriesLimit } from '../../src/core/series-limit.ts';
import { Counters } from '../../src/metrics/counters.ts';
import { checkCrashed, findingNote, findings, unchecked, unlistedFindings } from '../../src/metrics/exporter.ts';
import { Series } from '../../src/metrics/series.ts';
import { FindingSeries } from '../../src/runtime/finding-series.ts';
import { Flicker, type Presence } from '../../src/runtime/flicker.ts';
import { Outcome } from '../../src/runtime/outcome.ts';
import { Slot } from '../../src/runtime/slot.ts';
import { silentLog } from '../core/silent-log.ts';

const declare = checksOf<Inputs>({ labels: ['site'], culprits: ['id'], variables: [], board: 'any' });

function checkOf(
  name: string,
  find: (earlier: readonly any[]) => object[],
  more: object = {},
  severity: Severity = 'warning',
) {
  const reasons = { bad: { severity, when: '', alert: { name, for: '1m', summary: '' } } };
  const problems = (earlier: readonly any[]): any =>
    find(earlier).map((one) => ({ reason: 'bad', message: '', ...one }));
  return declare({ name, title: name, reasons, find: (_, earlier) => ({ problems: problems(earlier) }), ...more });
}

function outcomeOf(checks: Check<Inputs>[], policy?: Policy, limit?: SeriesLimit) {
  const evaluate = () => {
    const run = new CheckRun('east', 0, policy, { limit });
    run.run(checks, {}, { subject: { site: 'east' } });
    return { settled: true, sources: [], ...run.result(checks) };
  };
  const slot = new Slot(
    { start() {}, stop() {}, evaluate },
    { kind: 'any', name: 'east', settings: {} },
    new Counters(),
  );
  slot.evaluate({ now: 0, monotonic: 0 }, silentLog);
  return new Outcome([slot], 0);
}
const listed = ({ targets }: Outcome) =>
  targets[0]!.evaluation.listed!.map(({ check, subject }) => `${check} ${subject.id}`);

test("a check's place in its list changes no answer", () => {
  const first = checkOf('first', () => [{ subject: { id: 'a' } }]);
  const other = checkOf('other', () => [{ subject: { id: 'b' } }]);
  const second = checkOf('second', (earlier) => earlier.map(({ subject }) => ({ subject })), { after: [first] });
  for (const order of [
    [first, other, second],
    [second, other, first],
  ]) {
    expect(listed(outcomeOf(order)).sort()).toEqual(['first a', 'other b', 'second a']);
  }
});

test('a check that throws is named and unknown, and the others go on', () => {
  const broken = checkOf('broken', () => JSON.parse('{'));
  const outcome = outcomeOf([broken, checkOf('sound', () => [{ subject: { id: 'a' } }])]);
  expect([listed(outcome), outcome.complete, outcome.hasEveryTarget]).toEqual([['sound a'], false, true]);
  expect(outcome.notes).toEqual([expect.stringMatching(/^broken could not be checked in east/)]);
  expect(
    [checkCrashed, unchecked, findings].map((metric) => outcome.samples(metric).map(({ labels }) => labels.check)),
  ).toEqual([['broken'], ['broken'], ['sound']]);
});

describe('a finding that another explains', () => {
  const outage = checkOf('outage', () => [{ subject: { id: 'n7' }, explains: ['node n7'] }]);
  const symptoms = (severity?: Severity) =>
    checkOf(
      'symptom',
      () => ['n7', 'n8'].map((id) => ({ subject: { id }, causes: [`node ${id}`] })),
      { explainedBy: [outage] },
      severity,
    );

  test('is reported and counted, and gets no series of its own', () => {
    const outcome = outcomeOf([symptoms(), outage]);
    expect(listed(outcome)).toEqual(['outage n7', 'symptom n8']);
    expect(outcome.findings().map(({ explainedBy }) => explainedBy?.check)).toEqual([undefined, 'outage', undefined]);
    expect(
      [findings, unlistedFindings].map(
        (metric) => outcome.samples(metric).find(({ labels }) => labels.check === 'symptom')?.value,
      ),
    ).toEqual([2, 1]);
    expect(outcome.targets[0]!.evaluation.omissions).toEqual([]);
  });

  test.each<[string, Severity, Policy]>([
    ['it is critical', 'critical', {}],
    [
      'the other is accepted',
      'warning',
      { accept: new AcceptList([{ check: 'outage', subject: {}, because: 'Known' }]) },
    ],
    ["the other's alert is disabled", 'warning', { alerts: { outage: { isDisabled: true } } }],
  ])('keeps its alert if %s', (_, severity, policy) => {
    expect(listed(outcomeOf([symptoms(severity), outage], policy))).toContain('symptom n7');
  });
});

test('past maxSeries, an older newcomer takes no series, and the rest are counted for an alert', () => {
  const limit = new SeriesLimit(2);
  const withAges = (ages: Record<string, number>) =>
    outcomeOf(
      [checkOf('orphan', () => Object.entries(ages).map(([id, age]) => ({ subject: { id }, since: -age })))],
      {},
      limit,
    );
  expect(listed(withAges({ a: 1, b: 2 }))).toEqual(['orphan a', 'orphan b']);
  const crowded = withAges({ old: 9, a: 1, b: 2, older: 10 });
  expect(listed(crowded)).toEqual(['orphan a', 'orphan b']);
  expect(crowded.targets[0]!.evaluation.omissions).toMatchObject([{ check: 'orphan', severity: 'warning', count: 2 }]);
  expect(listed(withAges({ old: 9, b: 2, older: 10 }))).toEqual(['orphan b', 'orphan older']);
});

test.each([
  ['one that simply ends is over at once', 'SSSSccc', 'SSSS...'],
  ['one that stands most of the time is bridged from its second gap', 'SSScSSScSSSc', 'SSS.SSS-SSS-'],
  ['one that seldom stands is not', 'SccccSccccSccc', 'S....S-...S-..'],
  ['one whose source seldom answers is bridged', 'SuuuSuuuSuuu', 'S...S---S---'],
  ['a blip of its source does not make it outlast its cure', 'SSSuSSSccc', 'SSS.SSS...'],
])('a finding that comes and goes: %s', (_, story, expected) => {
  const flicker = new Flicker(0);
  const states: Record<string, Presence> = { S: 'standing', c: 'cleared', u: 'unknown' };
  const shown = story.split('').map((letter, tick) => {
    flicker.observe(states[letter]!, tick * 10_000);
    return letter === 'S' ? 'S' : flicker.isBridged ? '-' : '.';
  });
  expect(shown.join('')).toBe(expected);
});

test.each([
  ['that has simply gone is let go', 'SSSc', { notes: 0, isKept: false }],
  ['that came back before is kept, and bridged', 'SSScSSc', { notes: 1, isKept: true }],
])('a finding %s', async (_, story, expected) => {
  const findingSeries = new FindingSeries();
  const rounds = story.split('').map((letter, tick) => {
    const { targets } = outcomeOf([
      checkOf('WorkspaceOrphaned', () => (letter === 'S' ? [{ subject: { id: 'a' } }] : [])),
    ]);
    const series = new Series();
    findingSeries.addTo(series, targets, { now: tick * 10_000, monotonic: tick * 10_000 });
    const finding = targets[0]!.evaluation.listed![0];
    return { notes: [...series.samples(findingNote)].length, finding: finding && new WeakRef(finding) };
  });
  await nextTurn();
  collectGarbage();
  expect({ notes: rounds.at(-1)!.notes, isKept: rounds.at(-2)!.finding!.deref() !== undefined }).toEqual(expected);
});
