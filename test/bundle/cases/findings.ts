/** The case of each alert that a check declares. Its series come from the exporter's own code. */
import { ALERTS } from '../../../src/bundle/alerts/list.ts';
import { CheckRun } from '../../../src/core/check-run.ts';
import type { Check, Problem, Result } from '../../../src/core/check.ts';
import { parseDuration } from '../../../src/core/duration.ts';
import type { Labelling } from '../../../src/core/labels.ts';
import { SeriesLimit } from '../../../src/core/series-limit.ts';
import { allMetrics } from '../../../src/domains.ts';
import { Counters } from '../../../src/metrics/counters.ts';
import { Series } from '../../../src/metrics/series.ts';
import { FindingSeries } from '../../../src/runtime/finding-series.ts';
import { Outcome } from '../../../src/runtime/outcome.ts';
import { Slot } from '../../../src/runtime/slot.ts';
import { silentLog } from '../../core/silent-log.ts';
import type { Sample } from '../simulation.ts';
import { A, CLUSTER, GROUP, POOL, SHARD } from '../worlds.ts';
import type { Case } from './case.ts';

const LABELS: Record<string, string> = { ...CLUSTER, ...SHARD, ...POOL, platform: 'gitpod', redis_server: A };
const SERIES = allMetrics.filter(({ name }) => /finding|unchecked/.test(name) && !name.includes('accepted'));
export const NOTE = 'A note.';

export interface Scene extends Partial<Result> {
  /** Nothing is known of the whole target. */
  isLost?: boolean;
  scope?: Record<string, string>;
  labels?: Labelling['labels'];
  maxSeries?: number;
}

export const labelsFor = (names: readonly string[]) =>
  Object.fromEntries(names.map((name) => [name, LABELS[name] ?? `some-${name}`]));

/** What the exporter shows when a check gives this result. */
export function showing(check: Check, { isLost, scope, labels, maxSeries = 500, ...result }: Scene = {}): Sample[] {
  const subject = { ...labelsFor(check.scope.labels), ...scope };
  const name = Object.values(subject)[0]!;
  const evaluate = () => {
    const run = new CheckRun(name, 0, {}, { limit: new SeriesLimit(maxSeries) });
    if (isLost) run.skip([check]);
    else run.run([{ ...check, appliesTo: () => true, run: () => ({ problems: [], ...result }) }], {}, { subject });
    return { settled: true, sources: [], ...run.result([check]) };
  };
  const labelling = { labels, common: subject.proxy ? GROUP : {} };
  const slot = new Slot(
    { start() {}, stop() {}, evaluate },
    { kind: 'any', name, settings: {}, labelling },
    new Counters(),
  );
  const moment = { now: 0, monotonic: 0 };
  slot.evaluate(moment, silentLog);
  const [outcome, own] = [new Outcome([slot], 0), new Series()];
  new FindingSeries().addTo(own, outcome.targets, moment);
  return SERIES.flatMap((metric) =>
    [...own.samples(metric), ...outcome.samples(metric)].map((sample) => ({ name: metric.name, ...sample })),
  );
}

export function problemOf({ labels, scope }: Check, reason: string, changes: Partial<Problem> = {}): Problem {
  const own = labels.filter((label) => ![...scope.labels, ...(scope.podLabels ?? [])].includes(label));
  const isOfWorkspace = own.includes('workspace_id') && reason !== 'node-unreachable';
  const subject = labelsFor(own.filter((label) => !(isOfWorkspace && label === 'node')));
  const page = { note: NOTE, ...(reason === 'master-down' && { labels: { redis_server: A } }) };
  return { reason, subject, message: '', page, ...changes };
}

export function outagesOf(check: Check): Pick<Case, 'outages' | 'removals'> {
  const { unit } = check.scope;
  const besideAnother = unit && {
    'it, beside another that is unknown': showing(check, { scope: { [unit]: 'other' }, unchecked: 'all' }),
  };
  return {
    outages: {
      'the target': showing(check, { isLost: true }),
      "the check's inputs": showing(check, { unchecked: 'all' }),
    },
    removals: { 'the target': [], 'what the check needs': showing(check, { off: 'all' }), ...besideAnother },
  };
}

function caseOf(check: Check, reasons: readonly string[], wait: string): Case {
  const problem = problemOf(check, reasons[0]!);
  const [fault, healthy] = [showing(check, { problems: [problem] }), showing(check)];
  const { labels: shown } = fault.find(({ name }) => name.endsWith('note_info'))!;
  const hasReason = reasons.length > 1 || Object.keys(problem.subject!).length > 0;
  const culprit = {
    ...labelsFor(check.scope.labels),
    ...problem.subject,
    ...problem.page!.labels,
    ...(shown.proxy && GROUP),
    ...(hasReason && { reason: problem.reason }),
  };
  const minutes = Math.floor(parseDuration(wait) / 60_000);
  const harmless: Case['harmless'] =
    minutes > 0 ? ['a finding that soon clears', [[minutes, fault]]] : ['a subject that is well', [[1, healthy]]];
  return { culprit, texts: shown, fault, healthy, harmless, ...outagesOf(check) };
}

export const findingCases: Record<string, Case> = Object.fromEntries(
  ALERTS.flatMap(({ name, check, reasons = [], for: wait }) => (check ? [[name, caseOf(check, reasons, wait)]] : [])),
);
