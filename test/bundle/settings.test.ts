import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { ALERT_NAMES } from '../../src/bundle/alerts/list.ts';
import { ruleGroup } from '../../src/bundle/alerts/rules.ts';
import { bundleFiles } from '../../src/bundle/files.ts';
import { bundleSchema, bundleWarnings } from '../../src/bundle/schema.ts';
import { formatMatcher, parseSelector } from '../../src/bundle/selector.ts';
import { isAlert, ruleOf } from './expectations.ts';
import fc from 'fast-check';

describe('a selector', () => {
  test.each([
    ['job="a"', 'job="a"'],
    [` { job = 'a "b"' , env!~\`x\\.y\`, } `, String.raw`job="a \"b\"", env!~"x\\.y"`],
    [String.raw`job=~"(?i)a\\.b|\\d+",env!=""`, String.raw`job=~"(?i)a\\.b|\\d+", env!=""`],
    ['job="a,b}"', 'job="a,b}"'],
  ])('%s is read', (typed, written) => {
    expect(parseSelector(typed).map(formatMatcher).join(', ')).toBe(written);
  });

  test('reads back what it writes, and any text gives matchers or a short error', () => {
    const texts = fc.string({ unit: fc.constantFrom('a', '=', '~', '"', "'", '\\', ',', '{', '}', ' ', '\n') });
    const property = fc.property(texts, (value) => {
      const matcher = { label: 'job', operator: '=', value } as const;
      expect(parseSelector(formatMatcher(matcher))).toEqual([matcher]);
      expect(bundleSchema.safeParse({ selector: `job${value}` }).error?.issues[0]?.message.length ?? 0).toBeLessThan(
        150,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test.each<[object, string, string]>([
  [{ selector: 'driftwatch' }, 'selector', 'expected label matchers with quoted values'],
  [{ selector: 'job=driftwatch' }, 'selector', 'expected label matchers with quoted values'],
  [{ selector: 'job="a"} or vector(1) or up{a="b"' }, 'selector', 'expected label matchers'],
  [{ selector: 'job=~"(a"' }, 'selector', 'is not a regular expression'],
  [{ selector: 'job=~"(?!a).*"' }, 'selector', 'look-around'],
  [{ selector: String.raw`job=~"a\.b"` }, 'selector', String.raw`write \\. for a backslash`],
  [{ selector: 'shard="a"' }, 'selector', "belongs to driftwatch's own metrics"],
  [{ labels: { 'my-team': 'a' } }, 'labels.my-team', 'is not a label name'],
  [{ labels: { severity: 'page' } }, 'labels.severity', 'under bundle.alerts'],
  [{ labels: { node: 'a' } }, 'labels.node', "belongs to driftwatch's own metrics"],
  [{ keepLabels: ['pod'] }, 'keepLabels.0', "identifies driftwatch's scrape targets"],
  [{ runbookBaseUrl: 'wiki/runbooks' }, 'runbookBaseUrl', 'http://'],
  [{ runbookBaseUrl: 'https://me:secret@wiki.invalid/' }, 'runbookBaseUrl', 'every page would show'],
  [{ disabled: ['SentinelFailovers'] }, 'disabled.0', 'the alerts are: Workspace'],
  [{ alerts: { Nothing: {} } }, 'alerts', 'Nothing'],
  [{ alerts: { SentinelNoQuorum: { threshold: '2' } } }, 'alerts.SentinelNoQuorum', 'threshold'],
  [
    { alerts: { WorkspacePostStartFailing: { threshold: '20' } } },
    'alerts.WorkspacePostStartFailing.threshold',
    'above the maximum, 1',
  ],
  [{ alerts: { SentinelFailover: { for: '10m' } } }, 'alerts.SentinelFailover.for', 'shorter than the window, 10m'],
  [
    { atMost: { window: '20s' }, alerts: { SentinelFailover: { for: '1m' } } },
    'alerts.SentinelFailover.for',
    'shorter than the window, 20s',
  ],
])('%j is refused', (settings, key, cause) => {
  const issues = bundleSchema.safeParse(settings).error?.issues ?? [];
  expect(issues.map(({ path, message }) => [path.join('.'), message])).toEqual([[key, expect.stringContaining(cause)]]);
});

test("an alert's own settings win over those for all", () => {
  const settings = {
    labels: { team: 'platform', tier: '1' },
    runbookBaseUrl: 'https://wiki.invalid/driftwatch',
    atMost: { for: '2s' },
    alerts: {
      SentinelShardFlapping: {
        for: '90s',
        keepFiringFor: '0s',
        severity: 'info',
        labels: { team: 'data' },
        threshold: '5',
        window: '2h',
      },
    },
  };
  const rule = ruleOf('SentinelShardFlapping', settings);
  expect(rule).toEqual({
    alert: 'SentinelShardFlapping',
    expr: expect.stringMatching(/\[2h:30s\].*>= 5/s),
    for: '1m30s',
    labels: { severity: 'info', command: '', team: '{{ or $labels.team "data" }}', tier: '{{ or $labels.tier "1" }}' },
    annotations: expect.objectContaining({ runbook_url: 'https://wiki.invalid/driftwatch/SentinelShardFlapping.md' }),
  });
});

test('atMost shortens every timing and lengthens none', () => {
  const settings = { atMost: { for: '2s', keepFiringFor: '1s', window: '20s' } };
  const rules = ruleGroup(bundleSchema.parse(settings)).rules.filter(isAlert);
  expect(new Set(rules.map((rule) => rule.for))).toEqual(new Set(['2s', undefined]));
  expect(new Set(rules.map((rule) => rule.keep_firing_for))).toEqual(new Set(['1s', undefined]));
  expect(new Set(rules.flatMap(({ expr }) => expr.match(/(?<=\[)\w+/g) ?? []))).toEqual(
    new Set(['2s', '4s', '20s', '40s', '5m', '1d', '1d1h']),
  );
});

test('alerts are left out, and the recorded findings stay for rules of your own', () => {
  const { rules } = ruleGroup(
    bundleSchema.parse({ disabled: ALERT_NAMES.filter((name) => name !== 'SentinelFailover') }),
  );
  expect(rules.filter(isAlert).map(({ alert }) => alert)).toEqual(['SentinelFailover']);
  expect(rules).toContainEqual(expect.objectContaining({ record: 'driftwatch:finding' }));
});

test("no alert's labels depend on which labels the subjects have, since a change would start it again", () => {
  const config = bundleSchema.parse({ labels: { team: 'sre', tier: '1' } });
  const alerts = (...names: string[]) =>
    ruleGroup(config, names)
      .rules.filter(isAlert)
      .map(({ labels }) => labels);
  expect(alerts('team', 'tier')).toEqual(alerts());
});

test('the order of the keys changes nothing, and values that look like other types stay text', async () => {
  const labels = { a: 'no', b: '12:30', c: '010', d: 'null', e: '# x: y' };
  const keepLabels = Object.keys(labels);
  const files = await bundleFiles(bundleSchema.parse({ labels, keepLabels }));
  expect(
    await bundleFiles(bundleSchema.parse({ labels: Object.fromEntries(Object.entries(labels).reverse()), keepLabels })),
  ).toEqual(files);
  for (const version of ['1.1', '1.2'] as const) {
    expect(
      parse(files.get('alerts/driftwatch.rules.yaml')!, { version }).groups[0].rules.find(isAlert).labels,
    ).toMatchObject(labels);
  }
});

test.each([
  [
    { window: '2m' },
    [expect.stringMatching(/WorkspacePostStartFailing: its window, 2m, is no longer than its `for`, 5m/)],
  ],
  [{ window: '2m', for: '1m' }, []],
  [{ window: '10m' }, []],
])('the settings %j give the warnings %j', (settings, warnings) => {
  expect(bundleWarnings(bundleSchema.parse({ alerts: { WorkspacePostStartFailing: settings } }))).toEqual(warnings);
});

test("an alert takes the user's annotations, and links to its dashboard", () => {
  const settings = {
    grafanaUrl: 'https://grafana.invalid/ops',
    annotations: { chat: '#ops', wiki: 'all' },
    alerts: { NodeScaleDownPinned: { annotations: { wiki: 'nodes' } } },
  };
  expect(ruleOf('NodeScaleDownPinned', settings).annotations).toMatchObject({
    chat: '#ops',
    wiki: 'nodes',
    dashboard_url: expect.stringMatching(/^https:\/\/grafana.invalid\/ops\/d\/driftwatch-nodes\?.*var-job=/),
  });
});
