/** Puts the alerts and a user's settings together as Prometheus rules. */
import { formatDuration } from '../../core/duration.ts';
import { compareText } from '../../core/grouping.ts';
import { foreign } from '../promql.ts';
import { ALERT_DEFAULTS, ALERT_NAMES, type AlertDefaults, type AlertName } from '../defaults.ts';
import { runbookUrl } from '../runbooks.ts';
import { type BundleConfig, timing } from '../schema.ts';
import { ruleSources } from '../scope.ts';
import { quoted, UNPRINTABLE } from '../selector.ts';
import type { Alerts } from './alert.ts';
import { exporterAlerts } from './exporter.ts';
import { failoverAlerts } from './failovers.ts';
import { nodeAlerts } from './nodes.ts';
import { sentinelAlerts } from './sentinel.ts';
import { twemproxyAlerts } from './twemproxy.ts';
import { workspaceAlerts } from './workspaces.ts';

export interface AlertingRule {
  readonly alert: AlertName;
  readonly expr: string;
  readonly for?: string;
  readonly keep_firing_for?: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly annotations: { readonly summary: string; readonly description: string; readonly runbook_url: string };
}

export interface RuleGroup<Rule> {
  readonly name: string;
  readonly interval?: string;
  readonly rules: readonly Rule[];
}

const GROUPS = {
  workspaces: { ...workspaceAlerts, ...nodeAlerts },
  sentinel: { ...failoverAlerts, ...sentinelAlerts },
  twemproxy: twemproxyAlerts,
  exporter: exporterAlerts,
};

const ALERTS: Required<Alerts> = { ...GROUPS.workspaces, ...GROUPS.sentinel, ...GROUPS.twemproxy, ...GROUPS.exporter };

/** Prometheus expands labels and annotations as Go templates. */
function asTemplate(text: string): string {
  return text.includes('{{') || text.search(UNPRINTABLE) >= 0 ? `{{ ${quoted(text)} }}` : text;
}

function toRule(name: AlertName, config: BundleConfig): AlertingRule {
  const defaults: AlertDefaults = ALERT_DEFAULTS[name];
  const own = config.alerts[name] ?? {};
  const labels = { ...config.labels, ...own.labels };
  const { scraped, written } = ruleSources(config, labels);

  const { expr, summary, description } = ALERTS[name]({
    from: scraped,
    firing: (identity) =>
      written
        .select(foreign('ALERTS', ['alertname', 'alertstate']), { alertname: name, alertstate: 'firing' })
        .carrying(identity),
    window: timing(config, name, 'window'),
    threshold: own.threshold ?? defaults.threshold?.value ?? 0,
    minWorkspaces: own.minWorkspaces ?? defaults.minWorkspaces ?? 0,
    forgetAfter: config.forgetAfter,
  });

  const [pending, lingering] = [timing(config, name, 'for'), timing(config, name, 'keepFiringFor')];
  const extra = Object.entries(labels).sort(([a], [b]) => compareText(a, b));
  return {
    alert: name,
    expr: expr.text,
    ...(pending > 0 && { for: formatDuration(pending) }),
    ...(lingering > 0 && { keep_firing_for: formatDuration(lingering) }),
    labels: {
      severity: own.severity ?? defaults.severity,
      ...Object.fromEntries(extra.map(([label, value]) => [label, asTemplate(value)])),
    },
    annotations: { summary, description, runbook_url: asTemplate(runbookUrl(name, config)) },
  };
}

export function alertGroups(config: BundleConfig): RuleGroup<AlertingRule>[] {
  const wanted = ALERT_NAMES.filter((name) => !config.disabled.includes(name));
  return Object.entries(GROUPS)
    .map(([subject, alerts]) => ({
      name: `driftwatch-${subject}`,
      rules: wanted.filter((name) => name in alerts).map((name) => toRule(name, config)),
    }))
    .filter(({ rules }) => rules.length > 0);
}
