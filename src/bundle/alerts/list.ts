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

/** An alert that several checks share has the first as its `check`. */
function alertsOf(checks: readonly Check[], refinements: Readonly<Record<string, Refinement>>): Alert[] {
  const all = checks.flatMap((check) => check.reasons.map((reason) => ({ ...reason, check })));
  return [...groupBy(all, ({ alert }) => alert.name).values()].map((reasons) => {
    const [{ alert, severity, check }] = reasons;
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
    inGroup(name, [...alertsOf(checks, refinements), ...alerts]),
  ),
  ...inGroup('exporter', exporterAlerts),
];

export const ALERT_NAMES: readonly string[] = ALERTS.map(({ name }) => name);
