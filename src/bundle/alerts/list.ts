/** Every alert: those that the checks declare, and those that stand on an event or a source. */
import type { Check } from '../../core/check.ts';
import { groupBy } from '../../core/grouping.ts';
import { DOMAINS } from '../../domains.ts';
import type { Alert, Refinement } from './alert.ts';
import { exporterAlerts } from './exporter.ts';

export interface ListedAlert extends Alert {
  /** The name of its domain, or `exporter`. */
  readonly group: string;
  /** The dashboard that shows it. */
  readonly board: string;
}

function alertsOf(check: Check, refinements: Readonly<Record<string, Refinement>>): Alert[] {
  return [...groupBy(check.reasons, ({ alert }) => alert.name).values()].map((reasons) => {
    const [{ alert, severity }] = reasons;
    const when = reasons.map((reason) => reason.when).join(' ');
    return {
      severity,
      when,
      check,
      reasons: reasons.map(({ reason }) => reason),
      ...alert,
      expr: refinements[alert.name],
    };
  });
}

const inGroup = (group: string, alerts: readonly Alert[]): ListedAlert[] =>
  alerts.map((alert) => ({ ...alert, group, board: alert.check?.scope.board ?? group }));

export const ALERTS: readonly ListedAlert[] = [
  ...DOMAINS.flatMap(({ name, checks, alerts = [], refinements = {} }) =>
    inGroup(name, [...checks.flatMap((check) => alertsOf(check, refinements)), ...alerts]),
  ),
  ...inGroup('exporter', exporterAlerts),
];

export const ALERT_NAMES: readonly string[] = ALERTS.map(({ name }) => name);
