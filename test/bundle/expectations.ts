/** The parts of a promtool test. A tick of a story is a minute unless the test says otherwise. */
import { ALERT_NAMES, ALERTS } from '../../src/bundle/alerts/list.ts';
import { type AlertingRule, ruleGroup } from '../../src/bundle/alerts/rules.ts';
import { bundleSchema } from '../../src/bundle/schema.ts';
import { parseDuration } from '../../src/core/duration.ts';
import { ON_VMALERT } from '../lab/victoria-metrics.ts';
import { CASES } from './cases.ts';
import { seriesName } from './simulation.ts';

type Labels = Record<string, string>;

export const isAlert = (rule: object): rule is AlertingRule => 'alert' in rule;

/** The recording rules that each alert of `ruleOf` reads. */
const RECORDS = new WeakMap<object, object[]>();

export function ruleOf(name: string, settings: object = {}, labelNames: string[] = []): AlertingRule {
  const disabled = ALERT_NAMES.filter((other) => other !== name);
  const { rules } = ruleGroup(bundleSchema.parse({ ...settings, disabled }), labelNames);
  const rule = rules.find(isAlert)!;
  // Each record costs promtool time at every step.
  const needed: object[] = [];
  let read = rule.expr;
  for (const one of rules.toReversed()) {
    if (isAlert(one) || !read.includes(`${one.record}{`)) continue;
    needed.unshift(one);
    read += one.expr;
  }
  RECORDS.set(rule, needed);
  return rule;
}

/** A group of these rules, after the records that they read. */
export function withRecords(rules: readonly object[]) {
  const records = rules.flatMap((rule) => RECORDS.get(rule) ?? []);
  return [...new Map(records.map((record) => [JSON.stringify(record), record])).values(), ...rules];
}

/** vmalert sees each of the two records behind an alert an evaluation late. */
export const LAG = ON_VMALERT ? 2 : 0;

/** Minutes within which the alert must fire once its fault begins, and resolve once that ends. */
export function delays(name: string) {
  const { for: pending, window = '0s', keepFiringFor = '5m' } = ALERTS.find((alert) => alert.name === name)!;
  const minutes = (duration: string) => parseDuration(duration) / 60_000;
  return {
    toFire: LAG + minutes(pending) + (window === '0s' ? 0 : 3),
    toResolve: LAG + minutes(window) + minutes(keepFiringFor) + 1,
  };
}

/** The few forms of Go template that the rules use. */
function expand(template: string, labels: Record<string, string | undefined>) {
  const inUrl = (text = '') => new URLSearchParams({ '': text }).toString().slice(1);
  return template
    .replaceAll(/\{\{ if eq \$value [\d.]+ \}\}.*?\{\{ else \}\}(.*?)\{\{ end \}\}/g, '$1')
    .replaceAll(/\{\{ with \$labels\.(\w+) \}\}(.*?)\{\{ \. \}\}\{\{ end \}\}/g, (_, label, text) =>
      labels[label] ? text + labels[label] : '',
    )
    .replaceAll(
      /\{\{ if eq \$labels\.(\w+) "(.*?)" \}\}(.*?)\{\{ else \}\}(.*?)\{\{ end \}\}/g,
      (_, label, value, yes, no) => (labels[label] === value ? yes : no),
    )
    .replaceAll(
      /\{\{ (urlquery )?(?:or )?\$labels\.(\w+) (?:(".*?") )?(\| urlquery )?\}\}/g,
      (_, first, label, fallback, last) => {
        const value = labels[label] || JSON.parse(fallback ?? '""');
        return first || last ? inUrl(value) : value;
      },
    );
}

export function labelsOf(rule: AlertingRule, culprit: Labels): Labels {
  const own = { job: 'driftwatch', ...CASES[rule.alert]?.given, ...culprit };
  const set = Object.entries(rule.labels).map(([name, template]) => [name, expand(template, own)]);
  return Object.fromEntries(Object.entries({ ...own, ...Object.fromEntries(set) }).filter(([, value]) => value !== ''));
}

/** At this minute the alert fires for exactly these culprits, with its labels written into its text. */
export function alertsAt(minute: number, rule: AlertingRule, ...culprits: Labels[]) {
  const alerts = culprits.map((culprit) => {
    const labels = { job: 'driftwatch', ...CASES[rule.alert]?.texts, ...culprit };
    const annotations = Object.entries(rule.annotations).map(([key, text]) => [key, expand(text, labels)]);
    return { exp_labels: labelsOf(rule, culprit), exp_annotations: Object.fromEntries(annotations) };
  });
  return { eval_time: `${minute}m`, alertname: rule.alert, exp_alerts: alerts };
}

/** At every minute from `first` to `last` the alert fires for these culprits, and at none for any other. */
export function throughout([first, last]: [number, number], rule: AlertingRule, ...culprits: Labels[]) {
  // Half a minute more, since Prometheus 3 leaves out a sample at the very start of a range.
  const expr = `count_over_time(ALERTS{alertname="${rule.alert}", alertstate="firing"}[${last - first}m30s])`;
  const samples = culprits.map((culprit) => ({
    labels: seriesName('', { alertname: rule.alert, alertstate: 'firing', ...labelsOf(rule, culprit) }),
    value: last - first + 1,
  }));
  return { eval_time: `${last}m`, expr, exp_samples: samples };
}
