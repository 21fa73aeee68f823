/** Puts the alerts and a user's settings together as Prometheus rules. */
import { OMITTED_ALERT } from '../../core/alert.ts';
import { formatDuration } from '../../core/duration.ts';
import { compareText } from '../../core/grouping.ts';
import { LABEL_KEYS } from '../../domains.ts';
import { foreign, type Source, type Vector } from '../promql.ts';
import { type BundleConfig, timing } from '../schema.ts';
import { ruleSources } from '../scope.ts';
import { quoted } from '../selector.ts';
import type { AlertContext } from './alert.ts';
import { ALERTS, type ListedAlert } from './list.ts';
import * as records from './records.ts';
import { annotationsOf, asTemplate } from './template.ts';

export interface AlertingRule {
  readonly alert: string;
  readonly expr: string;
  readonly for?: string;
  readonly keep_firing_for?: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly annotations: Readonly<Record<string, string>>;
}

export interface RuleGroup<Rule> {
  readonly name: string;
  readonly interval?: string;
  readonly rules: readonly Rule[];
}

export interface RuleFile {
  readonly name: string;
  readonly purpose: string;
  readonly group: RuleGroup<Rule>;
}

type Rule = AlertingRule | records.RecordingRule;

/** One group, so that on Prometheus no alert reads a stale record. `configured` are the names of the subjects' labels. */
export function ruleGroup(config: BundleConfig, configured: readonly string[] = []): RuleGroup<Rule> {
  const routing = records.routingNames(config, configured);
  const alerts = ALERTS.filter(({ name }) => !config.disabled.includes(name));
  const rules = alerts.flatMap((alert) => rulesOf(alert, config, routing));
  return { name: 'driftwatch', rules: [...records.sharedRecords(config, routing), ...rules] };
}

/** The alert, after the terms that it records. */
function rulesOf(alert: ListedAlert, config: BundleConfig, routing: readonly string[]): Rule[] {
  const { name } = alert;
  const own = config.alerts[name] ?? {};
  const labels = { ...config.labels, ...own.labels };
  const { scraped, written } = ruleSources(config, labels);
  const plain = ruleSources(config);
  const recorded = (series: Parameters<Source['select']>[0], filter = {}): Vector<string> =>
    plain.written.select(series, filter).within(scraped.scope);
  const terms: records.RecordingRule[] = [];
  const carried = new Set<string>();
  const defaults = { ...config, alerts: {} };
  // vmalert shows the record an evaluation late, and only `keep_firing_for` bridges that.
  const lingers = timing(defaults, alert, 'keepFiringFor') > 0;

  const context: AlertContext = {
    from: scraped,
    firing: (identity) =>
      written.select(records.alertSeries, { alertname: name, alertstate: 'firing' }).carrying(identity),
    exporterOut: lingers ? recorded(records.exporterOut).on() : records.whileOut(scraped, config.forgetAfter),
    remember(term, expression) {
      const itself = foreign(`driftwatch:${alert.group}:${term}`);
      terms.push({ record: itself.name, expr: expression(plain.written.select(itself), plain.scraped).text });
      return recorded(itself);
    },
    labelsOf(kind) {
      const more = kind === 'source' ? LABEL_KEYS : ['command'];
      for (const label of more) carried.add(label);
      return { names: [...more, ...routing], series: recorded(records.routingLabels, { kind }) };
    },
    wait: timing(defaults, alert, 'for'),
    window: timing(config, alert, 'window'),
    threshold: own.threshold ?? alert.threshold?.value ?? 0,
    minWorkspaces: own.minWorkspaces ?? alert.minWorkspaces ?? 0,
    forgetAfter: config.forgetAfter,
  };
  const ordinary = (
    alert.check
      ? records.standing(recorded(records.pageSeries, { alert: name }))
      : records.oneEach(records.standing(recorded(records.findingsWithText, { alert: name })), ['alert'])
  ).carrying(records.TEXT_LABELS);
  const expr = alert.expr?.(context, ordinary) ?? ordinary;
  const texts = records.TEXT_LABELS.filter((label) => expr.labels.includes(label) || carried.has(label));
  const blanked = texts.includes('vars') ? [...blankedIn(alert), ...texts] : texts;

  // Always a default, so that the rule stays the same, and its alerts keep firing, when a subject gains or loses the label.
  const asDefault = ([label, value]: [string, string]): [string, string] => {
    const isFixed = plain.scraped.scope.includes(label) || !records.isRoutable(label);
    return [label, isFixed ? asTemplate(value) : `{{ or $labels.${label} ${quoted(value)} }}`];
  };
  const [pending, lingering] = [timing(config, alert, 'for'), timing(config, alert, 'keepFiringFor')];
  const rule = {
    alert: name,
    expr: expr.text,
    ...(pending > 0 && { for: formatDuration(pending) }),
    ...(lingering > 0 && { keep_firing_for: formatDuration(lingering) }),
    labels: {
      severity: own.severity ?? (name === OMITTED_ALERT ? '{{ $labels.severity }}' : alert.severity),
      ...Object.fromEntries(blanked.map((label) => [label, ''])),
      ...Object.fromEntries(byName(labels).map(asDefault)),
    },
    annotations: {
      ...annotationsOf(alert, expr, texts, context, config),
      ...Object.fromEntries(byName({ ...config.annotations, ...own.annotations })),
    },
  };
  return [...terms, rule];
}

/** An alert that has one reason, and whose scope is the culprit, needs no label for that. */
function blankedIn({ check, reasons = [] }: ListedAlert): string[] {
  if (!check) return [];
  const { labels, podLabels = [] } = check.scope;
  const isScopeTheCulprit = check.labels.length === labels.length + podLabels.length;
  return ['alert', ...(isScopeTheCulprit && reasons.length === 1 ? ['reason'] : [])];
}

function byName(values: Readonly<Record<string, string>>): [string, string][] {
  return Object.entries(values).sort(([a], [b]) => compareText(a, b));
}
