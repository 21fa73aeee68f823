/** The conventions of Grafana's dashboard-linter, and ours. */
import { describe, expect, test } from 'vitest';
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
  expect(links.map(({ url }) => /^\/d\/([\w-]+)\?/.exec(url)?.[1])).toEqual(uids.slice(1));
});

test("a user's selector holds no variable of Grafana's", () => {
  const [board] = boards({ selector: 'job=~"$datasource|[[job]]|a$"' });
  const { expr } = board!.queries[0]!;
  expect(expr).toContain(String.raw`job=~"\x24datasource|\x5b\x5bjob]]|a\x24"`);
});

describe.each(all)('$uid', (board) => {
  const { json, panels, queries, variables } = board;

  test('is not editable, and lets the viewer choose data source, jobs and instances', () => {
    const several = { type: 'query', multi: true, allValue: '.+', refresh: 2, datasource: { uid: '${datasource}' } };
    expect(json.editable).toBe(false);
    expect(variables.slice(0, 3)).toMatchObject([
      { name: 'datasource', label: 'Data source', type: 'datasource', query: 'prometheus' },
      { name: 'job', label: 'Job', ...several },
      { name: 'instance', label: 'Instance', ...several },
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
    expect(new Set(json.panels.map(({ id }: { id: number }) => id)).size).toBe(json.panels.length);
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
      expect(rated, title).toEqual(expr.match(/\w+_total(?=\{)/g) ?? []);
    }
  });

  test('uses every variable that it has, and no other', () => {
    const text = [...queries.map(({ expr }) => expr), ...variables.map(({ query }) => query)].join('\n');
    expect(variables.slice(1).filter(({ name }) => !text.includes(`"$${name}"`))).toEqual([]);
    expect(() => interpolate(text, board)).not.toThrow();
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
