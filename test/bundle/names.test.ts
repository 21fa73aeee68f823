/** Checks the finished text against the declarations, without relying on the types that built it. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ALERT_NAMES, ALERTS } from '../../src/bundle/alerts/list.ts';
import { FINDING_LABELS } from '../../src/bundle/alerts/records.ts';
import { ruleGroup } from '../../src/bundle/alerts/rules.ts';
import { bundleSchema } from '../../src/bundle/schema.ts';
import { RUNBOOKS_FOLDER } from '../../src/core/runbooks.ts';
import { allMetrics, CHECKS } from '../../src/domains.ts';
import { compatFile } from '../../src/twemproxy/compat.ts';
import { CASES } from './cases.ts';
import { isAlert } from './expectations.ts';
import { boards, legendLabels } from './grafana.ts';

const config = bundleSchema.parse({});
const { rules } = ruleGroup(config);
const alerts = rules.filter(isAlert);
const terms = rules.filter((rule) => 'record' in rule);
const recordings = compatFile(config).group.rules.filter((rule) => 'record' in rule);
const page = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

const USER_LABELS = ['namespace', 'region', 'team', 'redis_group'];
const CONTAINER = ['namespace', 'pod', 'container'];
const LABELS = new Map<string, readonly string[]>([
  ...allMetrics.map(({ name, labels, optionalLabels }) => [name, [...labels, ...optionalLabels]] as const),
  ...allMetrics.flatMap(({ type, name, labels }) =>
    type === 'histogram' ? [[`${name}_count`, labels] as const, [`${name}_bucket`, [...labels, 'le']] as const] : [],
  ),
  ...recordings.map(({ record }) => [record, []] as const),
  ...terms.map(({ record }) => [record, [...FINDING_LABELS, ...USER_LABELS, 'kind', 'source']] as const),
  ...['up', 'scrape_duration_seconds', 'scrape_samples_scraped'].map((name) => [name, []] as const),
  ['ALERTS', ['alertname', 'alertstate']],
  ['ALERTS_FOR_STATE', ['alertname']],
  ['container_cpu_usage_seconds_total', CONTAINER],
  ['container_memory_working_set_bytes', CONTAINER],
]);
const TARGET = ['cluster', 'job', 'instance'];
const groups = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, first]) => first!);

/** The metrics and labels in a query, and the labels of its legend, that do not exist. */
function strangers(expr: string, shown: string[] = []) {
  const selectors = [...expr.matchAll(/([\w:]+)\{(.*?)\}/g)];
  const inSelectors = selectors.flatMap(([, name, matchers]) => {
    const labels = LABELS.get(name!);
    return labels
      ? groups(matchers!, /(\w+)[=!]~?=?"/g).filter((label) => ![...labels, ...TARGET].includes(label))
      : [name];
  });
  const available = [
    ...TARGET,
    ...selectors.flatMap(([, name]) => LABELS.get(name!) ?? []),
    ...groups(expr, /,\s+"(\w+)", "/g),
  ];
  const listed = groups(expr, /\b(?:by|on|group_left) \((.+?)\)/g).flatMap((list) =>
    list.match(/^[\w, ]+$/) ? list.split(', ') : [],
  );
  const kept = /^\w+ by \((.*?)\)/.exec(expr)?.[1]?.split(', ') ?? available;
  return [
    ...inSelectors,
    ...listed.filter((label) => !available.includes(label)),
    ...shown.filter((label) => !kept.includes(label)),
  ];
}

describe('only metrics and labels that exist are used', () => {
  test('as this check can tell', () => {
    expect(strangers('max by (shard) (driftwatch_source_up{pool="a"} or driftwatch_nothing{})', ['target'])).toEqual([
      'pool',
      'driftwatch_nothing',
      'shard',
      'target',
    ]);
  });

  test('by the rules', () => {
    const found = [
      ...alerts.map(({ expr, annotations }) =>
        strangers(expr, groups(Object.values(annotations).join(' '), /\$labels\.(?!command)(\w+)/g)),
      ),
      ...[...recordings, ...terms].map(({ expr }) => strangers(expr)),
    ];
    expect(found.flat()).toEqual([]);
  });

  test.each(boards())('by $uid', ({ queries, variables }) => {
    expect(queries.flatMap(({ expr, legend }) => strangers(expr, legendLabels(legend)))).toEqual([]);
    expect(variables.flatMap(({ type, name, query }) => (type === 'query' ? strangers(query, [name]) : []))).toEqual(
      [],
    );
  });

  test('by the runbooks and the manual', () => {
    const text = ['docs/alerts.md', 'docs/migrating.md', ...ALERT_NAMES.map((name) => `alerts/runbooks/${name}.md`)]
      .map(page)
      .join('\n');
    expect(groups(text, /\b(driftwatch_\w+)/g).filter((name) => !LABELS.has(name))).toEqual([]);
  });
});

test.each(CHECKS.flatMap(({ reasons }) => reasons))('$check/$reason has an alert of its severity', (kind) => {
  // A failed hook is one developer's affair until there are many.
  const severity = kind.check === 'post-start' ? (kind.reason === 'hung' ? 'info' : 'warning') : kind.severity;
  expect(alerts.find(({ alert }) => alert === kind.alert.name)?.labels.severity).toBe(severity);
});

describe('the runbooks', () => {
  test('are one for each alert', () => {
    expect(readdirSync(RUNBOOKS_FOLDER).sort()).toEqual(ALERT_NAMES.map((name) => `${name}.md`).sort());
    expect(alerts.map(({ annotations }) => annotations.runbook_url)).toEqual(
      ALERT_NAMES.map((name) => `runbooks/${name}.md`),
    );
  });

  test.each(ALERT_NAMES)('%s has commands for diagnosis and mitigation, and links that lead somewhere', (name) => {
    const text = readFileSync(join(RUNBOOKS_FOLDER, `${name}.md`), 'utf8');
    expect(text).toMatch(
      RegExp(`^# ${name}\n\n## Meaning\n.+## Impact\n.+## Diagnosis\n.+\`\`\`sh\n.+## Mitigation\n.+\`\`\`sh\n`, 's'),
    );
    expect(ALERT_NAMES.map((other) => `${other}.md`)).toEqual(expect.arrayContaining(groups(text, /\]\((.*?)\)/g)));
  });
});

test('an alert of a check is one line, and no annotation runs a query', () => {
  const plain = ALERTS.filter(({ check, expr }) => check && !expr).map(({ name }) =>
    alerts.find(({ alert }) => alert === name)!,
  );
  expect(plain.length).toBeGreaterThan(30);
  expect(plain.filter(({ expr }) => !/^driftwatch:finding:page\{[^}]*\} >= 0$/.test(expr))).toEqual([]);
  expect(alerts.filter(({ annotations }) => /\bquery\b/.test(JSON.stringify(annotations)))).toEqual([]);
});

test('every alert has a promtool case', () => {
  expect(Object.keys(CASES).sort()).toEqual(ALERT_NAMES.toSorted());
});

test('declarations that share a name differ in their reasons', () => {
  const reasons = CHECKS.flatMap((check) => check.reasons.map(({ reason }) => `${check.name}/${reason}`));
  expect(reasons).toEqual([...new Set(reasons)]);
  expect(ALERT_NAMES).toEqual([...new Set(ALERT_NAMES)]);
});

test('the manual gives every compatibility series', () => {
  const migrating = page('docs/migrating.md');
  expect(recordings.filter(({ record }) => !record.includes(':') && !migrating.includes(`\`${record}\``))).toEqual([]);
});

test('the reference page has every metric', () => {
  const listed = groups(page('docs/metrics.md'), /^\| `(\w+)`/gm);
  expect(listed).toEqual(expect.arrayContaining(allMetrics.map(({ name }) => name)));
});

test('every warning or critical alert stands on a finding, an event, a down source or the state of driftwatch itself', () => {
  const ofEvents = ['SentinelFailover', 'SentinelFailoverAborted'];
  const ofSources = ['SentinelGroupUnreachable'];
  // A right that driftwatch lacks, which is a note in the report.
  const ofRights = ['SentinelEventsUnheard'];
  const others = ALERTS.filter(
    ({ name, check, severity }) => !check && severity !== 'info' && !name.startsWith('Driftwatch'),
  );
  expect(others.map(({ name }) => name)).toEqual([...ofEvents, ...ofSources, ...ofRights]);
});
