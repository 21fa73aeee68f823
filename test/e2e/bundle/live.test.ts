/** The generated bundle on a real Prometheus that scrapes the real exporter: in health, incidents and an outage. */
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { UNKNOWN } from '../../../src/bundle/dashboards/board.ts';
import { boards, interpolate, labelValuesOf, legendLabels, queryOf } from '../../bundle/grafana.ts';
import { driftwatch, type Exporter, startExporter } from '../../lab/exporter.ts';
import { type Prometheus, startPrometheus } from '../../lab/prometheus.ts';
import { suiteLab } from '../../lab/scope.ts';
import { ON_VMALERT } from '../../lab/victoria-metrics.ts';
import { until } from '../../lab/wait.ts';
import { startEstate } from './estate.ts';

const lab = suiteLab();
const all = boards();
const began = Date.now();
const PATIENT = { timeout: 60_000, interval: 500 };
const RAISED = [
  'NodeScaleDownPinned',
  'NodeScaleDownUnprotected',
  'SentinelFailover',
  'SentinelNoPromotableReplica',
  'SentinelReplicaDown',
  'TwemproxyBackendDown',
  'TwemproxySlaveRwUsingMaster',
  'WorkspaceBackupFailed',
  'WorkspaceCleanupBlocked',
  'WorkspaceOrphaned',
  'WorkspaceStuckTerminating',
];
/** vmalert shows a recorded term an evaluation late, which `keep_firing_for` must bridge. */
const KEEP_FIRING_S = ON_VMALERT ? 15 : 0;
let estate: Awaited<ReturnType<typeof startEstate>>;
let exporter: Exporter;
let prometheus: Prometheus;

beforeAll(async () => {
  const settings = lab.write('bundle.yaml', `bundle: { atMost: { for: 0s, keepFiringFor: ${KEEP_FIRING_S}s } }`);
  [estate] = await Promise.all([
    startEstate(lab),
    driftwatch(['generate', '--config.file', settings, '--out', lab.folder]),
  ]);
  exporter = await startExporter(lab, estate.config);
  prometheus = await startPrometheus(lab, {
    jobs: { driftwatch: [exporter.port], kubelet: [estate.kubeletPort] },
    targetLabels: { cluster: 'eu' },
    ruleFiles: [join(lab.folder, 'alerts/*.rules.yaml')],
  });
});

/** What each panel of the top rows shows, by dashboard and title. */
async function verdicts() {
  const shown = all.flatMap((board) =>
    board.panels
      .filter(({ type }) => type === 'stat')
      .map(
        async ({ title, targets }) =>
          [
            `${board.uid.replace('driftwatch-', '')}: ${title}`,
            await prometheus.value(interpolate(targets[0]!.expr, board)),
          ] as const,
      ),
  );
  return Object.fromEntries(await Promise.all(shown));
}
const notGreen = async () => Object.fromEntries(Object.entries(await verdicts()).filter(([, value]) => value !== 0));
const green = async () => Object.entries(await verdicts()).flatMap(([title, value]) => (value === 0 ? [title] : []));

/** With no `for`, the exporter's own alerts come and go, and on a busy machine a vote is split or a ping is late. */
const INCIDENTAL = /^Driftwatch|(Unreachable|Aborted|NoQuorum|MasterDown|Disagree)$/;

async function pages() {
  const alerts = (await prometheus.alerts()).filter(({ labels }) => !INCIDENTAL.test(labels.alertname!));
  // Annotations change in an outage, and vmalert shows even an alert with no `for` as pending for a moment.
  const identities = alerts.map(({ labels, state, activeAt }) => ({ labels, activeAt, ...(!ON_VMALERT && { state }) }));
  return identities.sort((a, b) => JSON.stringify(a.labels).localeCompare(JSON.stringify(b.labels)));
}
const names = async () => [...new Set((await pages()).map(({ labels }) => labels.alertname))];

/** Waits until every group of alerts has been evaluated on scrapes in which the condition held. */
async function evaluatedWith(condition: string) {
  await until(condition, async () => (await prometheus.query(condition)).length > 0);
  const since = Date.now();
  await until('an evaluation', async () => {
    const { groups } = await prometheus.api<{ groups: { lastEvaluation: string }[] }>('rules?type=alert');
    return groups
      .filter((group: any) => group.rules.length > 0)
      .every(({ lastEvaluation }) => Date.parse(lastEvaluation) > since);
  });
}

test('a healthy system shows 0 at the top of every dashboard, and raises nothing', async () => {
  await expect.poll(notGreen, PATIENT).toEqual({});
  await evaluatedWith('driftwatch_ready == 1');
  expect(await names()).toEqual([]);
});

test('incidents show at the top, and raise their alerts', async () => {
  estate.breakWorkspaces();
  await estate.sendTraffic();
  for (const sentinel of estate.group.sentinels)
    await sentinel.call('SENTINEL', 'SET', 'shard01', 'down-after-milliseconds', 2000);
  const { to } = await estate.group.killMaster('shard01');
  await estate.sendTraffic();

  await expect.poll(notGreen, PATIENT).toEqual({
    'overview: Workspace findings': 5,
    'overview: Node findings': 2,
    'overview: Shard findings': 1,
    'overview: Failovers in this range': 1,
    'overview: Proxy findings': 2,
    'workspaces: Orphans': 1,
    'workspaces: Backups in trouble': 1,
    'workspaces: Failed or hung hooks': 1,
    'workspaces: Pods stuck terminating': 1,
    'workspaces: Blocked cleanups': 1,
    'nodes: Unprotected nodes': 1,
    'nodes: Pinned nodes': 1,
    'sentinel: Shard findings': 1,
    'sentinel: Failovers in this range': 1,
    'sentinel: Replicas down': 1,
    'twemproxy: slaves-rw on a master': 1,
    'twemproxy: Dead backends': 1,
  });
  await expect.poll(names, PATIENT).toEqual(RAISED);
  const rows = await prometheus.query(queryOf('overview', 'Everything that is wrong'));
  expect(rows.map(({ labels }) => labels.alert)).toEqual(expect.arrayContaining(RAISED));
  expect(rows.find(({ labels }) => labels.alert === 'NodeScaleDownUnprotected')?.labels).toMatchObject({
    culprit: 'exposed',
    severity: 'critical',
    rank: '1',
    detail: 'nodes?var-workspace_cluster=east&var-node=exposed&',
  });
  const failovers = await prometheus.query(queryOf('sentinel', 'Recent failovers'));
  expect(failovers.map(({ labels }) => [labels.shard, labels.to])).toEqual([['shard01', to.address]]);
  await expect.poll(() => prometheus.value(`boxy_is_slave{slave="${to.address}"}`), PATIENT).toBe(0);
});

test('an outage of every source, and a restart in it, turn nothing green and resolve nothing', async () => {
  const before = await pages();
  expect(before.length).toBeGreaterThanOrEqual(RAISED.length);
  estate.loseCluster();
  await Promise.all(estate.group.sentinels.map((sentinel) => sentinel.kill()));
  const sources = 'driftwatch_source_up{source!="twemproxy"}';
  await evaluatedWith(`max(${sources}) == 0`);
  if (KEEP_FIRING_S > 0) await evaluatedWith(`max(max_over_time(${sources}[${KEEP_FIRING_S + 5}s])) == 0`);
  expect(await green()).toEqual([
    'exporter: Instances down',
    'exporter: Crashed checks',
    'exporter: Rejected reloads',
    'exporter: Findings without a series',
  ]);
  expect(await pages()).toEqual(expect.arrayContaining(before));

  await exporter.daemon.kill('SIGTERM');
  await evaluatedWith('up{job="driftwatch"} == 0');
  expect(Object.entries(await verdicts()).filter(([, value]) => value !== UNKNOWN)).toEqual([
    ['overview: Failovers in this range', 1],
    ['sentinel: Failovers in this range', 1],
    ['exporter: Instances down', 1],
  ]);

  exporter.daemon.start();
  await evaluatedWith('driftwatch_ready == 1');
  // An alert that resolved and fired again would have another `activeAt`.
  expect(await pages()).toEqual(expect.arrayContaining(before));
});

test('removing the sources from the configuration resolves their alerts', async () => {
  const spare = lab.write('spare.json', { apiVersion: 'v1', kind: 'Node', metadata: { name: 'spare' } });
  await exporter.reload({ workspaces: { clusters: [{ name: 'west', file: spare }] } });
  // The failover stays news for its ten minutes.
  await expect.poll(names, PATIENT).toEqual(['SentinelFailover']);
});

test('every rule has run without an error', async () => {
  expect((await prometheus.rules()).filter(({ health }) => health !== 'ok')).toEqual([]);
  expect(prometheus.daemon.log).not.toMatch(
    /Evaluating rule failed|Error on ingesting|Expanding alert template failed/,
  );
});

/** VictoriaMetrics refuses a range in which the two sides of `or on ()` take turns. A panel asks for one moment. */
async function atEachMoment(query: string) {
  const series = new Map<string, { labels: Record<string, string>; values: number[] }>();
  for (let time = began; time < Date.now(); time += 4000) {
    const { result } = await prometheus.api<{ result: any[] }>('query', { query, time: String(time / 1000) });
    for (const { metric: labels, value } of result) {
      const key = JSON.stringify(labels);
      series.set(key, { labels, values: [...(series.get(key)?.values ?? []), Number(value[1])] });
    }
  }
  return [...series.values()];
}

const isKnown = (value: number) => Number.isFinite(value) && value !== UNKNOWN;

describe.each(all)('over that time, $uid', (board) => {
  test('has data in every panel, with the labels of its legend', async () => {
    const faults = [];
    const withData = new Set<string>();
    for (const { title, expr, legend, instant } of board.queries) {
      const query = interpolate(expr, board);
      const series = instant && ON_VMALERT ? await atEachMoment(query) : await prometheus.queryRange(query, began);
      const named = legendLabels(legend).filter((label) => label !== 'severity');
      const legends = new Set(series.map(({ labels }) => named.map((label) => labels[label]).join()));
      const isRow = ({ labels }: (typeof series)[number]) => labels.alert !== undefined;
      if (series.some((one) => isRow(one) || one.values.some(isKnown))) withData.add(title);
      if (named.length > 0 && legends.size < series.length) faults.push(`${title}: series share a legend`);
      const missing = named.filter((label) => series.some(({ labels }) => !labels[label]));
      faults.push(...missing.map((label) => `${title}: no ${label}`));
    }
    faults.push(...board.queries.flatMap(({ title }) => (withData.has(title) ? [] : `${title}: no data`)));
    expect(faults).toEqual([]);
  });

  test('has values for every variable, and keeps its data when one of each is chosen', async () => {
    const chosen: Record<string, string> = {};
    for (const variable of board.variables.filter(({ type }) => type === 'query')) {
      const { selector, label } = labelValuesOf(variable);
      const match = new URLSearchParams({ 'match[]': interpolate(selector, board, chosen) });
      const values = await prometheus.api<string[]>(`label/${label}/values?${match.toString()}`);
      expect(values, variable.name).not.toEqual([]);
      chosen[variable.name] = values[0]!;
    }
    expect(await prometheus.queryRange(interpolate(board.queries.at(-1)!.expr, board, chosen), began)).not.toEqual([]);
  });
});

test("the sidecars' memory is that of the proxy's own containers", async () => {
  const board = all.find(({ uid }) => uid === 'driftwatch-twemproxy')!;
  const { expr } = board.queries.find(({ title }) => title === 'Memory')!;
  const series = await prometheus.queryRange(interpolate(expr, board), began);
  const memory = series.map(({ labels, values }) => `${labels.pod} ${values[0]}`);
  expect(memory.toSorted()).toEqual(['web-canary 1000000', 'web-main 1000000']);
});
