import * as z from 'zod';
import { formatDuration, parseDuration } from '../core/duration.ts';
import { duration, number, parsedBy, text } from '../core/fields.ts';
import { SEVERITIES, type Severity } from '../core/finding.ts';
import { INSTANCE_LABELS, labelMap, labelProblem } from '../core/labels.ts';
import type { Alert } from './alerts/alert.ts';
import { ALERT_NAMES, ALERTS } from './alerts/list.ts';
import { parseSelector } from './selector.ts';

const DEFAULT_SELECTOR = 'job=~".*driftwatch.*"';

const WEEK = 7 * 86_400_000;

function checkLabel(name: string, forbidden?: readonly string[]): string {
  const problem = labelProblem(name, forbidden);
  if (problem !== undefined) throw new Error(problem);
  return name;
}

const labels = labelMap(text(), INSTANCE_LABELS);
const annotations = z.record(
  z.string().regex(/^[a-zA-Z_]\w*$/, 'is not an annotation name; use letters, digits and _'),
  text(),
);

const wait = duration({ max: WEEK }).optional();
const window = duration({ min: 1000, max: WEEK }).optional();

export interface AlertOverrides {
  readonly severity?: Severity;
  readonly for?: number;
  readonly keepFiringFor?: number;
  readonly labels?: Readonly<Record<string, string>>;
  readonly annotations?: Readonly<Record<string, string>>;
  readonly window?: number;
  readonly threshold?: number;
  readonly minWorkspaces?: number;
}

/** An alert accepts only the settings that it uses. */
function overridesSchema(defaults: Alert): z.ZodType<AlertOverrides> {
  const { threshold, minWorkspaces } = defaults;
  const optional: Record<string, z.ZodType<number | undefined>> = {};
  if (defaults.window) optional.window = window.describe(`How far back it counts. Default: ${defaults.window}.`);
  if (threshold) {
    optional.threshold = number(threshold).optional().describe(`${threshold.meaning} Default: ${threshold.value}.`);
  }
  if (minWorkspaces) {
    optional.minWorkspaces = number({ min: 1, whole: true })
      .optional()
      .describe(`How many different workspaces must be affected. Default: ${minWorkspaces}.`);
  }
  return z.strictObject({
    severity: z.enum(SEVERITIES).optional().describe(`Default: ${defaults.severity}.`),
    for: wait.describe(`How long the fault must last before the alert fires. Default: ${defaults.for}.`),
    keepFiringFor: wait.describe('How long the alert keeps firing after the fault is gone.'),
    labels: labels.optional().describe('Labels for this alert, over those of bundle.labels.'),
    annotations: annotations.optional().describe('Annotations for this alert, over those of bundle.annotations.'),
    ...optional,
  });
}

function parseBaseUrl(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error('expected a URL that begins with http:// or https://');
  if (url.username || url.password) throw new Error('holds a user or password, which every page would show');
  if (/[?#]/.test(given)) throw new Error('has a ? or #, so no path can be appended');
  return url.href.endsWith('/') ? url.href : `${url.href}/`;
}

const settings = z.strictObject({
  selector: text()
    .max(2000, 'is longer than 2000 characters')
    .transform(
      parsedBy((given: string) => parseSelector(given).map((one) => ({ ...one, label: checkLabel(one.label) }))),
    )
    .prefault(DEFAULT_SELECTOR)
    .describe("PromQL label matchers that pick out driftwatch's scrape targets."),
  keepLabels: z
    .array(text().transform(parsedBy((name: string) => checkLabel(name, INSTANCE_LABELS))))
    .default([])
    .describe('Target labels that tell installations apart, besides cluster, job and those of the selector.'),
  labels: labels.default({}).describe('Labels added to every alert.'),
  annotations: annotations.default({}).describe('Annotations added to every alert. They are templates of Prometheus.'),
  grafanaUrl: text()
    .transform(parsedBy(parseBaseUrl))
    .optional()
    .describe("Grafana's URL, which makes each alert's dashboard_url absolute."),
  runbookBaseUrl: text()
    .transform(parsedBy(parseBaseUrl))
    .optional()
    .describe('The URL of the folder that holds the runbooks. The exporter serves them under /runbooks/.'),
  disabled: z
    .array(z.enum(ALERT_NAMES, `no such alert; the alerts are: ${ALERT_NAMES.join(', ')}`))
    .default([])
    .describe('Alerts to leave out.'),
  alerts: z
    .lazy(() => z.strictObject(Object.fromEntries(ALERTS.map((one) => [one.name, overridesSchema(one).optional()]))))
    .default({})
    .describe('Settings for single alerts, by name.'),
  atMost: z
    .strictObject({
      for: wait.describe('The longest default `for`.'),
      keepFiringFor: wait.describe('The longest default `keep_firing_for`.'),
      window: window.describe('The longest default window. It must span several scrapes.'),
    })
    .default({})
    .describe("Shortens every alert's default timing, for a demonstration or a drill."),
  forgetAfter: duration({ min: 1000, max: WEEK })
    .prefault('1d')
    .describe('How long a job may have no scrape target before it counts as removed, and its alerts resolve.'),
});

export type BundleConfig = z.output<typeof settings>;

/** An alert's own setting, or else its default, no longer than `atMost`. */
export function timing(config: BundleConfig, alert: Alert, key: 'for' | 'keepFiringFor' | 'window'): number {
  const defaults = { keepFiringFor: '5m', ...alert };
  return (
    config.alerts[alert.name]?.[key] ?? Math.min(parseDuration(defaults[key] ?? '0s'), config.atMost[key] ?? Infinity)
  );
}

export const bundleSchema = settings.superRefine((config, context) => {
  for (const alert of ALERTS) {
    const { name } = alert;
    const [pending, span] = [config.alerts[name]?.for ?? 0, timing(config, alert, 'window')];
    if (span === 0 || pending < span) continue;
    const message = `must be shorter than the window, ${formatDuration(span)}, or an event leaves that before the alert fires`;
    context.addIssue({ code: 'custom', path: ['alerts', name, 'for'], message });
  }
});

/** Settings that load, as they always have, though they keep an alert from firing. */
export function bundleWarnings(config: BundleConfig): string[] {
  return ALERTS.filter(({ name }) => !config.disabled.includes(name)).flatMap((alert) => {
    const [pending, span] = [timing(config, alert, 'for'), timing(config, alert, 'window')];
    if (span === 0 || pending < span) return [];
    const times = `its window, ${formatDuration(span)}, is no longer than its \`for\`, ${formatDuration(pending)}`;
    return `bundle.alerts.${alert.name}: ${times}, so an event leaves the window before the alert fires; set a shorter \`for\``;
  });
}
