import { ALERTS } from '../../src/bundle/alerts/list.ts';
import type { Check } from '../../src/core/check.ts';
import { groupBy } from '../../src/core/grouping.ts';
import { CHECKS } from '../../src/domains.ts';
import { code, page, table } from './markdown.ts';

function alertCell(name: string): string {
  const alert = ALERTS.find((each) => each.name === name);
  return `[${name}](../alerts/runbooks/${name}.md), ${alert?.severity}, ${alert?.for}`;
}

/** Several declarations can share a name. */
function section([name, declarations]: readonly [string, readonly Check[]]): string[] {
  const labels = new Set(declarations.flatMap((check) => check.labels));
  const byAlert = groupBy(
    declarations.flatMap(({ reasons }) => reasons),
    ({ alert }) => alert.name,
  );
  const rows = [...byAlert].flatMap(([alert, reasons]) =>
    reasons.map(({ reason, severity, when }, index) => {
      const own =
        severity === ALERTS.find((each) => each.name === alert)?.severity ? '' : ` The finding is ${severity}.`;
      return [code(reason), when + own, index === 0 ? alertCell(alert) : 'same'];
    }),
  );
  return [`## ${name}`, `Subject: ${[...labels].map(code).join(', ')}.`, table(['Reason', 'When', 'Alert'], rows)];
}

export function findingsPage(): string {
  const others = ALERTS.filter(({ check }) => !check).map(({ name, when }) => [alertCell(name), when]);
  return page('Findings and alerts', [
    'Each alert links to its runbook, and is followed by its severity and its `for`. `critical` means that data or service is at risk now. For why something was or was not reported, see the [workspace](checks.md), [Sentinel](sentinel-checks.md) and [twemproxy](twemproxy-checks.md) checks.',
    ...[...groupBy(CHECKS, ({ name }) => name)].flatMap(section),
    '## Other alerts',
    table(['Alert', 'When'], others),
  ]);
}
