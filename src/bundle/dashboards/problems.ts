/** The table of what is wrong: worst first, culprit first, with links to the runbook and the detail. */
import { SEVERITIES } from '../../core/finding.ts';
import { groupBy } from '../../core/grouping.ts';
import { CHECKS } from '../../domains.ts';
import { findingSince, unlistedFindings } from '../../metrics/exporter.ts';
import { ALERTS } from '../alerts/list.ts';
import { BOARD_VARIABLES as SUBJECT } from '../alerts/template.ts';
import type { Source, Vector } from '../promql.ts';
import { type Heading, type Table, uidOf } from './board.ts';
import { selected, type Selection } from './findings.ts';
import { called, union, withLabel, withoutValue } from './queries.ts';
import { faultTable } from './verdicts.ts';

/** PromQL cannot escape a value. Any other is left out of the link, which then shows more than the subject. */
const SAFE_IN_A_URL = '([-a-zA-Z0-9_.:/]+)';
const EXPLAINING_ALERTS = [
  ...new Set(
    CHECKS.flatMap(({ explainedBy }) => explainedBy.flatMap(({ reasons }) => reasons.map(({ alert }) => alert.name))),
  ),
];
const SHOWN = ['culprit', 'severity', 'alert', 'reason', 'place', 'owner'];

/** A row for each finding that has series, whose value is when it began, and one for the rest of each check: those that another explains, or past `maxSeries`. */
export function findingRows(from: Source, selection: Selection): Vector<string> {
  const named = selected(from, findingSince, selection)
    .aggregate('min', [...SHOWN, ...SUBJECT])
    .times(1000);
  const rest = selected(from, unlistedFindings, selection).relabel('reason', 'check').relabel('place', 'target');
  return named.or(withoutValue(withLabel(rest.max('reason', 'place'), 'culprit', 'More: see the status page')));
}

interface RowLabels {
  readonly culprit: string;
  readonly place?: string;
  /** Whether the value is when it began, in seconds. */
  readonly isTime?: boolean;
}

/** Rows for an alert that stands on an event or a source, and so has no finding. */
export function alertRows(name: string, fault: Vector<string>, { culprit, place, isTime }: RowLabels): Vector<string> {
  const alert = ALERTS.find((each) => each.name === name);
  if (!alert) throw new Error(`there is no alert ${name}`);
  const named = fault.relabel('culprit', culprit);
  const placed = place === undefined ? named : named.relabel('place', place);
  const rows = withLabel(withLabel(placed, 'alert', name), 'severity', alert.severity);
  const merged = rows.max(...[...SHOWN, ...SUBJECT].filter((label) => rows.labels.includes(label)));
  return isTime ? merged.times(1000) : withoutValue(merged);
}

/** Adds `runbook`, `rank`, and `detail`: the dashboard's name, with a query that chooses the subject. */
function withLinks(rows: Vector<string>): Vector<string> {
  let linked = rows.relabel('runbook', 'alert');
  for (const [rank, pattern] of SEVERITIES.entries()) {
    linked = linked.relabel('rank', 'severity', { pattern, value: String(rank + 1) });
  }
  linked = linked.relabel('rank', 'alert', { pattern: EXPLAINING_ALERTS.join('|'), value: '0' });
  for (const [board, own] of groupBy(ALERTS, (alert) => alert.board)) {
    linked = linked.relabel('detail', 'alert', { pattern: own.map(({ name }) => name).join('|'), value: `${board}?` });
  }
  for (const name of SUBJECT) {
    linked = linked.relabel(`var_${name}`, name, { pattern: SAFE_IN_A_URL, value: `var-${name}=$1&` });
  }
  const shown = SHOWN.filter((label) => rows.labels.includes(label));
  const parts = ['detail', '', 'detail', ...SUBJECT.map((name) => `var_${name}`)].map((word) => `, "${word}"`);
  return called('label_join', linked, parts.join('')).aggregate('min', [...shown, 'runbook', 'rank', 'detail']);
}

const DETAIL_URL = `/d/${uidOf('${__value.raw}')}\${__url_time_range}&\${datasource:queryparam}&\${job:queryparam}&\${cluster:queryparam}`;

export function problemTable(
  from: Source,
  heading: Heading,
  rows: readonly Vector<string>[],
  unknown?: Vector<string>,
): Table {
  return faultTable(
    from,
    {
      ...heading,
      columns: [
        { label: 'culprit', title: 'Culprit', width: 250 },
        { label: 'severity', title: 'Severity', width: 90 },
        { label: 'alert', title: 'Problem', width: 245 },
        { label: 'reason', title: 'Reason', width: 170 },
        { label: 'Value', title: 'Since', width: 125 },
        { label: 'owner', title: 'Owner', width: 110 },
        { label: 'runbook', title: 'Runbook', width: 90, text: 'Runbook', url: '${runbooks:raw}${__value.raw}.md' },
        { label: 'detail', title: 'Detail', width: 80, text: 'Detail', url: DETAIL_URL },
        { label: 'place', title: 'Where' },
      ],
      values: [{ vector: withLinks(union(rows)), title: 'Since', unit: 'dateTimeFromNow' }],
      order: [{ field: 'rank' }, { field: 'Value', desc: true }],
      height: 10,
    },
    unknown,
  );
}
