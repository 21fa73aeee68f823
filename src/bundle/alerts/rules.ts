/** Puts the alerts and a user's settings together as Prometheus rules. */
import { formatDuration } from '../../core/duration.ts';
import { compareText } from '../../core/grouping.ts';
import { escapeUnprintable } from '../../core/json.ts';
import { foreign, not, Vector } from '../promql.ts';
import { runbookUrl } from '../runbooks.ts';
import { type BundleConfig, timing } from '../schema.ts';
import { ruleSources } from '../scope.ts';
import { quoted } from '../selector.ts';
import type { Alert, AlertContext, SubjectLabels } from './alert.ts';
import { ALERTS_BY_GROUP } from './list.ts';
import { dashboardOf, dashboardUrl, detailsOf, firstCommand, toTemplate } from './template.ts';
import { type RecordingRule, Terms } from './terms.ts';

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

/** Prometheus expands labels and annotations as Go templates. */
function asTemplate(text: string): string {
  return text.includes('{{') || escapeUnprintable(text) !== text ? `{{ ${quoted(text)} }}` : text;
}

/** A pending alert is kept for half of its `for`, up to this, so that it fires on what was seen and not on an outage. */
const LONGEST_BRIDGE_MS = 5 * 60_000;
const SHORTEST_BRIDGE_MS = 60_000;

const ALERTS = foreign('ALERTS', ['alertname', 'alertstate']);

interface GroupContext {
  readonly name: string;
  readonly config: BundleConfig;
  readonly terms: Terms;
  readonly subjects: SubjectLabels;
  /** The names of the labels that the configuration puts on subjects. */
  readonly configured: readonly string[];
}

function toRule(alert: Alert, { name: group, config, terms, subjects, configured }: GroupContext): AlertingRule {
  const { name, summary, description } = alert;
  const own = config.alerts[name] ?? {};
  const labels = { ...config.labels, ...own.labels };
  const { scraped, written } = ruleSources(config, labels);
  const inState = (alertstate: string): Vector<string> => written.select(ALERTS, { alertname: name, alertstate });
  // By the default `for`, since the chart sets another without touching the expression.
  const bridge = Math.min(LONGEST_BRIDGE_MS, timing({ ...config, alerts: {} }, alert, 'for') / 2);

  const context: AlertContext = {
    from: scraped,
    firing: (identity) => inState('firing').carrying(identity),
    pending: bridge >= SHORTEST_BRIDGE_MS ? { alerts: inState('pending'), bridge } : undefined,
    exporterOut: terms.exporterOut(),
    firingAmong(term, label, keep) {
      // Without the label, each group's terms would read through thousands of other groups' alerts.
      const all = written.select(foreign<string>(ALERTS.name, ['alertstate', label]), {
        alertstate: 'firing',
        [label]: not(''),
      });
      return written.select({ ...ALERTS, name: terms.record(term, keep(all)) }, { alertname: name });
    },
    remember: (term, expression) => terms.remember(term, expression).within(scraped.scope),
    subjects,
    window: timing(config, alert, 'window'),
    threshold: own.threshold ?? alert.threshold?.value ?? 0,
    minWorkspaces: own.minWorkspaces ?? alert.minWorkspaces ?? 0,
    forgetAfter: config.forgetAfter,
  };
  const expr = alert.expr(context);

  const [pending, lingering] = [timing(config, alert, 'for'), timing(config, alert, 'keepFiringFor')];
  const asDefault = (label: string, value: string): string =>
    configured.includes(label) ? `{{ or $labels.${label} ${quoted(value)} }}` : asTemplate(value);
  return {
    alert: name,
    expr: expr.text,
    ...(pending > 0 && { for: formatDuration(pending) }),
    ...(lingering > 0 && { keep_firing_for: formatDuration(lingering) }),
    labels: {
      severity: own.severity ?? alert.severity,
      ...Object.fromEntries(byName(labels).map(([label, value]) => [label, asDefault(label, value)])),
    },
    annotations: {
      summary: toTemplate(summary, alert, scraped),
      description: [
        toTemplate(typeof description === 'string' ? description : description(context), alert, scraped),
        ...detailsOf(expr, scraped),
      ].join(' '),
      command: firstCommand(name, expr),
      runbook_url: asTemplate(runbookUrl(name, config)),
      dashboard_url: dashboardUrl(dashboardOf(alert, group), expr, config.grafanaUrl),
      ...Object.fromEntries(byName({ ...config.annotations, ...own.annotations })),
    },
  };
}

function byName(values: Readonly<Record<string, string>>): [string, string][] {
  return Object.entries(values).sort(([a], [b]) => compareText(a, b));
}

/** `configured` are the names of the labels that the configuration puts on subjects. */
export function alertGroups(
  config: BundleConfig,
  configured: readonly string[] = [],
): RuleGroup<AlertingRule | RecordingRule>[] {
  return Object.entries(ALERTS_BY_GROUP).flatMap(([name, all]) => {
    const alerts = all.filter((alert) => !config.disabled.includes(alert.name));
    if (alerts.length === 0) return [];
    const terms = new Terms(name, config);
    const subjects = terms.subjectLabels(name === 'exporter' ? 'source' : name, configured);
    const rules = alerts.map((alert) => toRule(alert, { name, config, terms, subjects, configured }));
    return { name: `driftwatch-${name}`, rules: [...terms.rules, ...rules] };
  });
}
