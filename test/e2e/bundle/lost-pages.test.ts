/** Faults that stand and must page, on a real Prometheus that scrapes the real exporter. */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { test, type TestContext } from 'vitest';
import { driftwatch, startExporter } from '../../lab/exporter.ts';
import type { Lab } from '../../lab/lab.ts';
import { startPrometheus } from '../../lab/prometheus.ts';
import { startRelay } from '../../lab/relay.ts';
import { testLab } from '../../lab/scope.ts';
import { startSentinelGroup } from '../../lab/sentinel.ts';
import { until } from '../../lab/wait.ts';
import * as make from '../../workspaces/fixtures.ts';
import { asList } from '../../workspaces/look.ts';

const PATIENT = { timeout: 60_000, interval: 250 };

async function monitor(lab: Lab, sections: object, wait: string) {
  const exporter = await startExporter(lab, { ...sections, bundle: { atMost: { for: wait, keepFiringFor: '0s' } } });
  await driftwatch(['generate', '--config.file', exporter.configFile, '--out', lab.folder]);
  const ruleFiles = [join(lab.folder, 'alerts/driftwatch.rules.yaml')];
  const prometheus = await startPrometheus(lab, { jobs: { driftwatch: [exporter.port] }, ruleFiles });
  const firing = async (name: string) =>
    (await prometheus.alerts()).filter(({ labels, state }) => labels.alertname === name && state === 'firing');
  /** Resolves once the rules have run on a scrape that was made after the call, and which has such a series. */
  async function evaluatedWith(series: string, comparison = '') {
    // Of anything but a selector, VictoriaMetrics rounds the timestamp down to a step.
    const query = `max(timestamp(${series}) > ${Date.now() / 1000} and ${series} ${comparison})`;
    const seenAt = await until(query, () => prometheus.value(query));
    await until('an evaluation', async () => {
      const { groups } = await prometheus.api<{ groups: { lastEvaluation: string }[] }>('rules');
      return Date.parse(groups[0]!.lastEvaluation) > seenAt * 1000 + 2000;
    });
  }
  return { exporter, firing, evaluatedWith };
}

async function monitorDump(context: TestContext, objects: object[], wait: string, settings: object = {}) {
  const lab = testLab(context);
  const show = (next: object[]) => lab.write('cluster.json', asList(next));
  const workspaces = { clusters: [{ name: 'east', file: show(objects) }], ...settings };
  return { show, ...(await monitor(lab, { workspaces }, wait)) };
}

/** Makes a fault stand for four seconds in five, so never for as long as its `for`, until it has paged. */
function flicker(hide: () => unknown, reveal: () => unknown, hasPaged: () => Promise<unknown[]>) {
  const round = async () => {
    await hide();
    await sleep(2000);
    await reveal();
    await sleep(8000);
    return (await hasPaged()).length > 0;
  };
  return until('a page', round, { timeout: 90_000 });
}

test.concurrent('a dead master pages, though its sentinels answer only now and then', async (context) => {
  const { expect } = context;
  const lab = testLab(context);
  const group = await startSentinelGroup(lab, { replicas: [{ priority: 0 }] });
  const relays = await Promise.all(group.sentinels.map(({ port }) => startRelay(lab, port)));
  const sentinel = [{ name: 'g', addresses: relays.map(({ address }) => address), pollInterval: '200ms' }];
  const { firing } = await monitor(lab, { sentinel }, '20s');
  await group.shard('shard01').master.kill();
  const each = (act: 'cut' | 'restore') => () => relays.forEach((relay) => relay[act]());
  await flicker(each('cut'), each('restore'), () => firing('SentinelMasterDown'));
  expect(await firing('SentinelGroupUnreachable')).toEqual([]);
});

test.concurrent('a finding that comes and goes pages, if it stands most of the time', async (context) => {
  const { expect } = context;
  const lab = testLab(context);
  const group = await startSentinelGroup(lab, { downAfter: 60_000 });
  const sentinel = [{ name: 'g', addresses: group.addresses, pollInterval: '200ms' }];
  const { firing } = await monitor(lab, { sentinel }, '20s');
  const quorumOf = (quorum: number) => () =>
    Promise.all(group.sentinels.map((one) => one.call('SENTINEL', 'SET', 'shard01', 'quorum', quorum)));
  expect(await flicker(quorumOf(2), quorumOf(4), () => firing('SentinelNoQuorum'))).toBe(true);
});

test.concurrent('past maxSeries, a firing alert keeps its series, and the rest are paged as one', async (context) => {
  const { expect } = context;
  const orphan = (id: string, age: string) => make.devWorkspaceObjects(id, { created: make.ago(age) });
  const first = [make.devWorkspace('fine'), ...orphan('fine', '1h'), ...orphan('young', '1h')];
  const { show, firing } = await monitorDump(context, first, '0s', { maxSeries: 1 });
  await expect.poll(() => firing('WorkspaceOrphaned'), PATIENT).toHaveLength(1);
  const before = await firing('WorkspaceOrphaned');

  show([...first, ...orphan('old', '9h')]);
  const summary = 'No alert names 1 finding of orphaned-workspace (untracked) in east';
  await expect
    .poll(() => firing('DriftwatchFindingsOmitted'), PATIENT)
    .toMatchObject([{ labels: { severity: 'warning' }, annotations: { summary } }]);
  expect(await firing('WorkspaceOrphaned')).toEqual(before);
});

test.concurrent("a restart does not end a failed backup's page, whose record is gone", async (context) => {
  const { expect } = context;
  const rest = [make.node('n1', { protected: true }), make.gitpodWorkspace('fine', { node: 'n1' })];
  const failed = make.gitpodWorkspace('lost', { node: 'n1', phase: 'Stopping', conditions: { BackupFailure: true } });
  const { show, exporter, firing, evaluatedWith } = await monitorDump(context, [...rest, failed], '0s');
  await expect.poll(() => firing('WorkspaceBackupFailed'), PATIENT).toHaveLength(1);
  const before = await firing('WorkspaceBackupFailed');
  show(rest);
  await evaluatedWith('driftwatch_finding_until_timestamp_seconds');

  await exporter.daemon.kill();
  exporter.daemon.start();
  await evaluatedWith('driftwatch_findings{check="workspace-backup", reason="failed"}', '== 0');
  expect(await firing('WorkspaceBackupFailed')).toEqual(before);
});
