/** The conventions of Grafana's dashboard-linter, and ours. */
import { describe, expect, test } from 'vitest';
import { ALERTS } from '../../src/bundle/alerts/list.ts';
import { UNKNOWN } from '../../src/bundle/dashboards/board.ts';
import { boards, interpolate } from './grafana.ts';

const all = boards();
const uids = all.map(({ uid }) => uid);

test('the uids are stable', () => {
  expect(all.map(({ json }) => json.uid)).toEqual(
    ['overview', 'workspaces', 'nodes', 'sentinel', 'twemproxy', 'exporter'].map((name) => `driftwatch-${name}`),
  );
});

test('the overview links to each of the others', () => {
  const links = all[0]!.panels.flatMap(({ fieldConfig }) => fieldConfig.defaults.links ?? []);
  expect([...new Set(links.map(({ url }) => /^\/d\/([\w-]+)\?/.exec(url)?.[1]))]).toEqual(uids.slice(1));
});

test("every alert has a row in the overview's table, and in that of the dashboard that it links to", () => {
  const lacking = ALERTS.filter(({ name }) => !/Omitted|Outdated/.test(name)).flatMap((alert) =>
    ['overview', alert.board].flatMap((name) => {
      const { expr } = all
        .find(({ uid }) => uid === `driftwatch-${name}`)!
        .queries.find((query) => query.expr.includes('"culprit"'))!;
      const checks = /since_timestamp_seconds\{.*?check=~"(.*?)"/.exec(expr)?.[1]?.split('|') ?? [];
      const hasRow = alert.check ? checks.includes(alert.check.name) : expr.includes(`"alert", "${alert.name}"`);
      return hasRow ? [] : `${alert.name} on ${name}`;
    }),
  );
  expect(ALERTS.length).toBeGreaterThan(40);
  expect(lacking).toEqual([]);
});

test('a variable that links carry from one dashboard to another means the same on both', () => {
  const patterns = all.flatMap(({ variables }) => variables.filter(({ type }) => type === 'textbox'));
  const names = patterns.map(({ name }) => name);
  expect(names).toContain('sentinel_container');
  expect(names).toEqual([...new Set(names)]);
});

test("keeps a user's labels that tell installations apart, and links to their runbooks", () => {
  const [board] = boards({ keepLabels: ['site'], runbookBaseUrl: 'https://wiki.invalid/runbooks' });
  expect(board!.queries.filter(({ expr }) => !expr.includes('by (cluster, job, site'))).toEqual([]);
  expect(board!.variables.at(-1)).toMatchObject({ name: 'runbooks', query: 'https://wiki.invalid/runbooks/' });
});

test("a user's selector holds no variable of Grafana's", () => {
  const [board] = boards({ selector: 'job=~"$datasource|[[job]]|a$"' });
  const { expr } = board!.queries[0]!;
  expect(expr).toContain(String.raw`job=~"\x24datasource|\x5b\x5bjob]]|a\x24"`);
});

describe.each(all)('$uid', (board) => {
  const { json, panels, queries, variables } = board;

  test('has no query that VictoriaMetrics would refuse for its length, or whose rows it would drop', () => {
    const unfit = queries.filter(({ expr }) => interpolate(expr, board).length > 16_384 || expr.includes('NaN'));
    expect(unfit.map(({ title }) => title)).toEqual([]);
  });

  test('is not editable, and lets the viewer choose data source, jobs and instances', () => {
    const several = { type: 'query', multi: true, allValue: '.+', refresh: 2, datasource: { uid: '${datasource}' } };
    expect(json.editable).toBe(false);
    expect(json.schemaVersion).toBe(39);
    expect(variables.slice(0, 4)).toMatchObject([
      {
        name: 'datasource',
        label: 'Data source',
        type: 'datasource',
        query: 'prometheus',
        current: { value: 'default' },
      },
      { name: 'job', label: 'Job', ...several },
      { name: 'instance', label: 'Instance', ...several },
      { name: 'cluster', label: 'Cluster', ...several, allValue: '.*' },
    ]);
  });

  test('gives every panel a title, a description, a unit, the data source and ids of its own', () => {
    const words = expect.stringMatching(/\w/);
    for (const panel of panels) {
      expect(panel).toMatchObject({
        title: words,
        description: words,
        datasource: { uid: '${datasource}' },
        fieldConfig: { defaults: { unit: words } },
      });
      expect(panel.targets.map(({ refId }) => refId).join('')).toBe('ABCDEFG'.slice(0, panel.targets.length || 1));
    }
    const withRows = new Set([...json.panels, ...panels]);
    expect(new Set([...withRows].map(({ id }) => id)).size).toBe(withRows.size);
    expect(new Set(panels.map(({ title }) => title)).size).toBe(panels.length);
  });

  test('fills its grid with no overlap', () => {
    const cells = (json.panels as typeof panels).flatMap(({ gridPos: { x, y, w, h } }) =>
      Array.from({ length: w * h }, (_, cell) => (y + Math.floor(cell / w)) * 24 + x + (cell % w)),
    );
    expect(cells.sort((a, b) => a - b)).toEqual(cells.map((_, index) => index));
  });

  test("matches job and instance in every selector but the kubelet's", () => {
    const selectors = queries.flatMap(({ expr }) => expr.match(/\w+\{.*?\}/g)!);
    const unmatched = selectors.filter((selector) => !selector.includes('{job=~"$job", instance=~"$instance"'));
    expect(unmatched.filter((selector) => !selector.startsWith('container_'))).toEqual([]);
  });

  test('puts a rate or an increase over $__rate_interval around every counter, and around nothing else', () => {
    for (const { expr, title } of queries) {
      const rated = [...expr.matchAll(/(?:rate|increase)\(\s*(\w+)\{.*?\}\[\$__rate_interval\]/g)].map(
        ([, name]) => name,
      );
      // A row for an alert counts over that alert's window.
      expect(rated, title).toEqual(expr.match(/\w+_(?:total|count|bucket)(?=\{[^}]*\}(?!\[(?:10m|1h)\]))/g) ?? []);
    }
  });

  test('uses every variable that it has, and no other', () => {
    const text = [...queries.map(({ expr }) => expr), ...variables.map(({ query }) => query)].join('\n');
    expect(variables.slice(1, -1).filter(({ name }) => !text.includes(`$${name}`))).toEqual([]);
    expect(() => interpolate(text, board)).not.toThrow();
  });

  test('gives every graph an axis that suits a line of zeros', () => {
    const maxima = panels
      .filter(({ type }) => type === 'timeseries')
      .map(({ fieldConfig }) => fieldConfig.defaults.custom.axisSoftMax);
    expect(maxima.filter((maximum) => !(maximum > 0))).toEqual([]);
  });

  test('begins with a row in which only 0 is green', () => {
    const top = panels.filter(({ gridPos }) => gridPos.y === 1);
    expect(top.length).toBeGreaterThan(1);
    for (const { type, fieldConfig } of top) {
      const { thresholds, mappings, noValue } = fieldConfig.defaults;
      const colourOf = (value: number) =>
        thresholds.steps.findLast((step: any) => (step.value ?? -Infinity) <= value).color;
      expect([UNKNOWN, 0, 1, 500].map((value) => colourOf(value) === 'green')).toEqual([false, true, false, false]);
      expect([type, mappings[0].options[UNKNOWN].text, noValue]).toEqual(['stat', 'Unknown', 'Unknown']);
    }
  });
});
