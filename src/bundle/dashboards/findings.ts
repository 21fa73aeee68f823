/** What dashboards show of the findings of any checks. */
import type { Check, Reason } from '../../core/check.ts';
import { SEVERITIES } from '../../core/finding.ts';
import { withSubjectLabels } from '../../domains.ts';
import type { Metric } from '../../metrics/declare.ts';
import * as metrics from '../../metrics/exporter.ts';
import { type Filter, like, type Source, type Vector } from '../promql.ts';
import { graph, type Heading, type Panel } from './board.ts';
import { any, merged, standouts } from './queries.ts';
import { faultCount } from './verdicts.ts';

/** Some findings, narrowed by a dashboard's variables. */
export interface Selection {
  readonly checks: readonly Check[];
  /** Default: all of theirs. */
  readonly reasons?: readonly Reason[];
  /** By the labels of a subject, and by `target`. */
  readonly filter?: Filter<string>;
  /** Whether a check that is off leaves the answer unknown. */
  readonly needsAll?: boolean;
}

const KIND = ['check', 'reason', 'target'] as const;
const anyOf = (names: readonly string[]): Filter<string>[string] => like([...new Set(names)].join('|'));

export function selected(
  from: Source,
  metric: Metric,
  { checks, reasons, filter }: Selection,
  more: Filter<string> = {},
): Vector<string> {
  const kinds = {
    check: anyOf(checks.map(({ name }) => name)),
    reason: reasons && anyOf(reasons.map(({ reason }) => reason)),
  };
  return from.select(withSubjectLabels(metric), { ...filter, ...kinds, ...more });
}

/** The number of findings for each scope and reason, once however many instances and pods report it. Absent at 0. */
export function found(from: Source, selection: Selection): Vector<string> {
  const { checks } = selection;
  const labelsOf = (pick: (check: Check) => readonly string[]): string[] => [
    ...new Set([...KIND, 'severity', ...checks.flatMap(pick)]),
  ];
  const scopes = labelsOf(({ scope }) => scope.labels);
  const culprits = labelsOf(({ labels, scope }) => labels.filter((label) => !scope.podLabels?.includes(label)));
  return selected(from, metrics.findingSince, selection)
    .aggregate('group', [...culprits, 'instance'])
    .or(selected(from, metrics.unlistedFindings, selection))
    .sum(...scopes, 'instance')
    .max(...scopes);
}

/** Has a series wherever no instance could rule such findings out. */
export function unchecked(from: Source, selection: Selection): Vector<string> {
  const gaps = selected(from, metrics.unchecked, selection, selection.needsAll ? {} : { state: 'unknown' });
  return gaps.unless(selected(from, metrics.findings, selection).on(...KIND));
}

/** The number of findings, in the colour of the worst. */
export function findingCount(from: Source, heading: Heading & { readonly link?: string }, selection: Selection): Panel {
  const { checks, reasons = checks.flatMap((check) => check.reasons) } = selection;
  const possible = SEVERITIES.filter((each) => reasons.some(({ severity }) => severity === each));
  const present = possible.map((severity) => {
    const series = [metrics.findingSince, metrics.unlistedFindings].map((metric) =>
      selected(from, metric, selection, { severity }),
    );
    return merged(series.reduce((all, next) => all.or(next))).aggregate('group', ['severity']);
  });
  const worst = possible.length > 1 ? present.reduce((worse, next) => worse.or(any(next))) : undefined;
  const [faults, unknown] = [found(from, selection), unchecked(from, selection)];
  return faultCount(from, { ...heading, faults, unknown, severity: possible[0] ?? 'info', worst });
}

/** A count for each check, or for each of its reasons where those have titles. */
export function countsOf(from: Source, { checks, ...rest }: Selection): Panel[] {
  return checks.flatMap((check) => {
    const parts = check.reasons.every(({ title }) => title) ? check.reasons.map((reason) => [reason]) : [check.reasons];
    return parts.map((reasons) => {
      const heading = {
        title: reasons[0]?.title ?? check.title,
        description: reasons.map(({ when }) => when).join(' '),
      };
      return findingCount(from, heading, { ...rest, checks: [check], reasons });
    });
  });
}

export function findingsGraph(from: Source, selection: Selection): Panel {
  const checked = merged(selected(from, metrics.findings, selection)).max('check', 'reason');
  const byReason = merged(found(from, selection)).sum('check', 'reason').or(checked.times(0));
  return graph(
    'Findings by reason',
    'A gap in "all" is a time when nothing could be checked.',
    'count',
    ...standouts(byReason, 'sum'),
  );
}
