import type { AlertDeclaration } from '../../core/alert.ts';
import type { Check } from '../../core/check.ts';
import type { Severity } from '../../core/finding.ts';
import type { Match, Source, Vector } from '../promql.ts';

/** The labels that users put on one kind of subject. */
export interface SubjectLabels {
  readonly names: readonly string[];
  readonly series: Vector<string>;
}

/** `from` keeps the target labels that an alert may replace with fixed ones. */
export type TermExpression = (itself: Vector<string>, from: Source) => Vector<string>;

/** What an alert's expression is built from. */
export interface AlertContext {
  readonly from: Source;
  /** This alert's own firing series, with the given labels. */
  readonly firing: <const K extends string>(labels: readonly K[]) => Vector<K>;
  /** Has a series while an instance is down or starting, or the job has lost all of its targets. */
  readonly exporterOut: Match<never>;
  /** Records a term that may read its own past, and gives it. On vmalert it shows an evaluation late. */
  readonly remember: (name: string, expression: TermExpression) => Vector<string>;
  readonly labelsOf: (kind: string) => SubjectLabels;
  /** Its default `for`. The chart sets another without touching the expression. */
  readonly wait: number;
  readonly window: number;
  readonly threshold: number;
  readonly minWorkspaces: number;
  readonly forgetAfter: number;
}

/** Takes the place of the expression of a check's alert. `ordinary` fires for each finding. */
export type Refinement = (context: AlertContext, ordinary: Vector<string>) => Vector<string>;

export interface Alert extends AlertDeclaration {
  readonly severity: Severity;
  /** For the reference page. */
  readonly when: string;
  /** Default: it fires for each of its findings. */
  readonly expr?: Refinement | undefined;
  /** What to run first, where the exporter gives nothing better. Default: `driftwatch check`. */
  readonly command?: string;
  /** Where a check declares it. */
  readonly check?: Check;
  readonly reasons?: readonly string[];
}

/** How to tell a healthy subject from one of which nothing is known. */
export interface Hold<K extends string = string> {
  /** Signs that some instance cannot check the subject. An exporter that is down or starting is always one. */
  readonly unknown?: readonly Match<NoInfer<K>>[];
  /** Signs that some instance can. */
  readonly known: readonly Match<NoInfer<K>>[];
  /** The kind of subject whose routing labels the alert takes, and the labels that say which one it is. */
  readonly labelledBy?: { readonly kind: string; readonly keys: readonly string[] };
  /** Has one series, of value 1, for every subject that can have the fault. With it, a costly fault is evaluated once and not twice. */
  readonly candidates?: Vector<string>;
}

/**
 * For an alert that stands on no finding: once firing, it keeps firing through any outage. A fault's series is absent
 * when it is fixed, when its subject is removed, and when nothing is known. In the last case alone the alert goes on, by
 * reading itself back from ALERTS.
 */
export function held<K extends string>(context: AlertContext, fault: Vector<K>, hold: NoInfer<Hold<K>>): Vector<K> {
  const { unknown = [], known, labelledBy, candidates } = hold;
  const found: Vector<string> = fault;
  const firing = context.firing(found.labels);
  const unchecked = unknown.reduce((all, sign) => all.or(firing.and(sign)), firing.and(context.exporterOut));
  const kept = known.reduce((rest, sign) => rest.unless(sign), unchecked);
  if (!labelledBy) return fault.or(kept.max(...found.labels));

  const { kind, keys } = labelledBy;
  const { names, series } = context.labelsOf(kind);
  // A subject with no labels has no series to join, and its alert may have those labels from the rule.
  const join = (labels: Vector<string>): Vector<string> =>
    found.is('*', labels.on(...keys), ` group_left (${names.join(', ')})`);
  // Instances differ while a change of labels is rolled out, and a join takes one series.
  const labels = series.aggregate('topk', keys);
  const labelled = candidates ? join(labels.or(candidates.on(...keys))) : join(labels).ignoring(names, 'or', found);
  const readBack = kept.max(...found.labels, ...names.filter((name) => name !== 'command'));
  return labelled.ignoring(names, 'or', readBack).carrying(fault.labels);
}

/** Like `isBad == 1`, but also between the bad spells of a state that keeps coming back and is bad most of the time. */
export function mostly<K extends string>(isBad: Vector<K>, span: number): Vector<K> {
  const now = isBad.is('==', 1);
  if (span === 0) return now;
  const keepsComingBack = isBad.over('resets', 2 * span).is('>', 1);
  return now.or(isBad.over('avg_over_time', span).is('>', 0.5).and(keepsComingBack));
}
