import { expect, onTestFinished, test } from 'vitest';
import type { Moment } from '../../src/core/clock.ts';
import type { Obtain, Target, TargetContext } from '../../src/core/target.ts';
import { counter } from '../../src/metrics/declare.ts';
import { evaluationSuccess, findings, ready, sourceFailures, sourceUp } from '../../src/metrics/exporter.ts';
import { Exporter } from '../../src/runtime/exporter.ts';
import { toReport } from '../../src/runtime/report.ts';
import { Runtime } from '../../src/runtime/runtime.ts';
import { silentLog } from '../core/silent-log.ts';
import { Scrape } from '../lab/scrape.ts';

const events = counter('events_total', 'Events.', ['name']);
const late = { check: 'lateness', reason: 'late', severity: 'warning' } as const;

/** A target whose state the test sets. */
class Probe implements Target {
  state = { settled: true, error: null as string | null, lateAt: Infinity, throws: false };
  life: string[] = [];
  evaluations = 0;

  constructor(
    readonly name: string,
    readonly context: TargetContext,
    readonly previous?: Probe,
  ) {}

  start() {
    this.life.push('start');
  }

  stop() {
    this.life.push('stop');
  }

  set(state: Partial<Probe['state']>) {
    Object.assign(this.state, state);
    this.context.changed();
  }

  evaluate({ now }: Moment) {
    const { settled, error, lateAt, throws } = this.state;
    this.evaluations++;
    if (throws) throw new TypeError('oops');
    const sources = [{ source: 'sentinel', target: this.name, error } as const];
    if (error) return { settled, sources, unchecked: [late] };
    const finding = { ...late, subject: { name: this.name }, since: lateAt, message: 'It is late.', alert: 'Late' };
    return { settled, sources, checked: [late], ...(now >= lateAt ? { findings: [finding] } : { nextRun: lateAt }) };
  }
}

const probe = (obtain: Obtain, name: string, settings = {}, needs: Target[] = []) =>
  obtain({
    type: Probe,
    kind: 'sentinel',
    name,
    settings,
    needs,
    open: (context, previous) => new Probe(name, context, previous),
  });

function serve() {
  const lines: string[] = [];
  const record = (fields: object, message: string) => void lines.push(`${message} ${Object.values(fields).join(' ')}`);
  const log = { ...silentLog, info: record, warn: record };
  const runtime = new Runtime({ log });
  const exporter = new Exporter([sourceUp, sourceFailures, evaluationSuccess, ready, findings, events], log);
  onTestFinished(() => runtime.stop());
  let following: Promise<void> | undefined;
  const scrape = () => {
    following ??= exporter.follow(runtime, () => {});
    return new Scrape(String(exporter.exposition.plain()));
  };
  const settle = async () => {
    scrape();
    await runtime.refresh();
    return scrape();
  };
  return { runtime, exporter, lines, scrape, settle };
}

test('is ready once every target has had its try, whatever came of it', async () => {
  const { runtime, exporter, settle } = serve();
  const slow = runtime.apply((obtain) => (probe(obtain, 'a'), probe(obtain, 'b')));
  slow.set({ settled: false });
  await settle();
  expect(exporter.ready).toBe(false);
  slow.set({ settled: true, error: 'refused' });
  const scrape = await settle();
  expect(exporter.ready).toBe(true);
  expect(scrape.value(sourceUp.name, { target: 'b' })).toBe(0);
  expect(scrape.series(findings.name).map(({ labels, value }) => [labels.target, value])).toEqual([['a', 0]]);
});

test('evaluates again when a grace period ends, with no event', async () => {
  const { runtime, scrape } = serve();
  runtime.apply((obtain) => probe(obtain, 'a')).set({ lateAt: Date.now() + 300 });
  // Well short of the idle round, which would hide a missed deadline.
  await expect.poll(() => scrape().value(findings.name), { timeout: 5000 }).toBe(1);
});

test('evaluates a burst of changes once, with the targets that need it and no others', async () => {
  const { runtime, settle } = serve();
  const all = runtime.apply((obtain) => {
    const group = probe(obtain, 'group');
    return [group, probe(obtain, 'proxy', {}, [group]), probe(obtain, 'other')];
  });
  await settle();
  for (let change = 0; change < 100; change++) all[0]!.set({});
  await settle();
  expect(all.map(({ evaluations }) => evaluations)).toEqual([2, 2, 1]);
});

test('a reload keeps what is unchanged, hands counters to what is replaced, and drops what is removed', async () => {
  const { runtime, settle } = serve();
  const open = (names: string[], poll: number) =>
    runtime.apply((obtain) => {
      const changed = probe(obtain, 'changed', { poll });
      return [changed, probe(obtain, 'dependent', {}, [changed]), ...names.map((name) => probe(obtain, name))];
    });
  const before = open(['kept', 'removed'], 1);
  for (const { context, name } of before) context.counters.add(events, { name });
  const after = open(['kept'], 2);

  expect(before.map(({ life }) => life.join())).toEqual(['start,stop', 'start,stop', 'start', 'start,stop']);
  expect(after[0]!.previous).toBe(before[0]);
  expect(after[2]).toBe(before[2]);
  const scrape = await settle();
  expect(scrape.series(events.name).map(({ labels, value }) => `${labels.name} ${value}`)).toEqual([
    'changed 1',
    'dependent 1',
    'kept 1',
  ]);
  expect(scrape.text).not.toContain('removed');
});

test('a fault in one evaluation marks that target down and spares the others', async () => {
  const { runtime, exporter, settle } = serve();
  const broken = runtime.apply((obtain) => (probe(obtain, 'a'), probe(obtain, 'b')));
  await settle();
  broken.set({ throws: true });
  const scrape = await settle();
  expect(scrape.series(sourceUp.name).map(({ value }) => value)).toEqual([1, 0]);
  expect(scrape.series(findings.name)).toHaveLength(1);
  expect(exporter.outcome.complete).toBe(false);
});

test('a crash in the first evaluation shows, though no source has been named, and ends with its cause', async () => {
  const { runtime, exporter, settle } = serve();
  const broken = runtime.apply((obtain) => (probe(obtain, 'a'), probe(obtain, 'b')));
  const look = async () => {
    const scrape = await settle();
    const success = scrape.series(evaluationSuccess.name).map(({ value }) => value);
    return { success, ready: scrape.value(ready.name), complete: toReport(exporter.outcome).complete };
  };
  broken.set({ throws: true });
  expect(await look()).toEqual({ success: [1, 0], ready: 0, complete: false });
  expect(exporter.ready, 'it must still be scraped').toBe(true);
  broken.set({ throws: false });
  expect(await look()).toEqual({ success: [1, 1], ready: 1, complete: true });
});

test('the report is not complete before the first round, nor while a source is untried or down', async () => {
  const { runtime, exporter, settle } = serve();
  const target = runtime.apply((obtain) => probe(obtain, 'a'));
  const seen = [toReport(exporter.outcome).complete];
  for (const state of [{ settled: false }, { settled: true, error: 'refused' }, { error: null }]) {
    target.set(state);
    await settle();
    seen.push(toReport(exporter.outcome).complete);
  }
  expect(seen).toEqual([false, false, false, true]);
});

test('counts each outage of a source once, from zero', async () => {
  const { runtime, settle } = serve();
  const target = runtime.apply((obtain) => probe(obtain, 'a'));
  const seen = [];
  for (const error of [null, 'refused', 'reset', null, 'refused']) {
    target.set({ error });
    seen.push((await settle()).value(sourceFailures.name));
  }
  expect(seen).toEqual([0, 1, 1, 1, 2]);
});

test('keeps the latest events, newest first, and lets no type push another out', async () => {
  const { runtime, exporter, settle } = serve();
  const { record } = runtime.apply((obtain) => probe(obtain, 'a')).context;
  record({ type: 'failover', time: 0, subject: {}, message: 'first' });
  for (let time = 1; time <= 500; time++) record({ type: 'failover-aborted', time, subject: {}, message: `${time}` });
  await settle();
  const messages = toReport(exporter.outcome).events.map(({ message }) => message);
  expect([messages.length, messages[0], ...messages.slice(-2)]).toEqual([101, '500', '401', 'first']);
});

test.each([
  ['', ['a', 'b']],
  ['name=b', ['b']],
  ['name=a&name=b&severity=warning', ['a', 'b']],
  ['check=lateness&reason=early', []],
  ['constructor=', []],
])('the query "%s" keeps the findings %j', async (query, names) => {
  const { runtime, exporter, settle } = serve();
  for (const target of runtime.apply((obtain) => [probe(obtain, 'a'), probe(obtain, 'b')])) target.set({ lateAt: 0 });
  await settle();
  expect(toReport(exporter.outcome, new URLSearchParams(query)).findings.map(({ subject }) => subject.name)).toEqual(
    names,
  );
});

test('logs each change of state once, and tells a cleared finding from an unknown one', async () => {
  const { runtime, lines, settle } = serve();
  const target = runtime.apply((obtain) => probe(obtain, 'a'));
  for (const state of [{}, { lateAt: 0 }, {}, { error: 'refused' }, {}, { error: null }, { lateAt: Infinity }]) {
    target.set(state);
    await settle();
  }
  expect(lines).toEqual([
    'source is up sentinel a',
    'It is late. lateness late a',
    'source is down; retrying sentinel a refused',
    'finding is no longer reported: its state is unknown lateness late a',
    'source is up sentinel a',
    'It is late. lateness late a',
    'finding has cleared lateness late a',
  ]);
});
