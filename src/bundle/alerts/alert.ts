import { ready } from '../../metrics/exporter.ts';
import type { AlertName } from '../defaults.ts';
import { type Match, type Source, up, type Vector } from '../promql.ts';

/** What an alert's expression is built from. */
export interface AlertContext {
  readonly from: Source;
  /** This alert's own firing instances, with the given labels. */
  readonly firing: <const K extends string>(labels: readonly K[]) => Vector<K>;
  readonly window: number;
  readonly threshold: number;
  readonly minWorkspaces: number;
  readonly forgetAfter: number;
}

/** Writes a label's value into a page, or `fallback` where the alert lacks the label. */
export type Name<K extends string> = (label: K, fallback?: string) => string;

export interface Wording<K extends string> {
  readonly summary: (name: Name<K>) => string;
  readonly description: (name: Name<K>) => string;
}

export interface Alert {
  readonly expr: Vector<string>;
  readonly summary: string;
  readonly description: string;
}

export type Alerts = Partial<Readonly<Record<AlertName, (context: AlertContext) => Alert>>>;

const name: Name<string> = (label, fallback) =>
  fallback === undefined ? `{{ $labels.${label} }}` : `{{ or $labels.${label} ${JSON.stringify(fallback)} }}`;

export function worded<K extends string>(expr: Vector<K>, { summary, description }: NoInfer<Wording<K>>): Alert {
  return { expr, summary: summary(name), description: description(name) };
}

interface HeldAlert<K extends string> extends Wording<NoInfer<K>> {
  /** One series per culprit, with no label of the replica that saw it. */
  readonly fault: Vector<K>;
  /** Signs that some replica cannot judge the subject. An exporter that is down or starting is always one. */
  readonly unknown?: readonly Match<NoInfer<K>>[];
  /** Signs that some replica can. */
  readonly known: readonly Match<NoInfer<K>>[];
}

/** A replica does not say that it is ready, or the job has lost all of its targets. */
function exporterIsOut({ from, forgetAfter }: AlertContext): Match<never> {
  const targets = from.select(up);
  const vanished = targets.over('present_over_time', forgetAfter).unless(targets.on());
  return targets.unless(from.select(ready).is('==', 1).on('instance')).or(vanished).on();
}

/**
 * An alert that, once firing, outlasts any outage. A fault's series is absent when it is mended, when its subject is
 * removed, and when nothing is known; in the last case alone the alert goes on, by reading itself back from ALERTS.
 */
export function held<K extends string>(context: AlertContext, alert: HeldAlert<K>): Alert {
  const { fault, unknown = [], known } = alert;
  const firing = context.firing(fault.labels);
  const inDoubt = unknown.reduce((sum, sign) => sum.or(firing.and(sign)), firing.and(exporterIsOut(context)));
  const unjudged = known.reduce((rest, sign) => rest.unless(sign), inDoubt);
  return worded(fault.or(unjudged.max(...fault.labels)), alert);
}
