/** The parts of a whole installation, on real servers. The demo and the end-to-end test put them together. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Alertmanager } from '../lab/alertmanager.ts';
import { driftwatch, type Exporter } from '../lab/exporter.ts';
import type { Lab } from '../lab/lab.ts';
import { startPrometheus } from '../lab/prometheus.ts';
import { startSentinelGroup } from '../lab/sentinel.ts';
import { until } from '../lab/wait.ts';

export const SAMPLE_CLUSTER = join(import.meta.dirname, 'cluster.yaml');

const SAMPLE_TAKEN = Date.parse('2025-03-03T10:20:00Z');

/** A copy of the sample as if it had been dumped just now, so that its ages are hours and days. */
export function freshSample(lab: Lab) {
  const shift = Date.now() - SAMPLE_TAKEN;
  const shifted = (time: string) => new Date(Date.parse(time) + shift).toISOString();
  return lab.write('cluster.yaml', readFileSync(SAMPLE_CLUSTER, 'utf8').replaceAll(/\d{4}-[\d-]+T[\d:]+Z/g, shifted));
}

/** Alerts that wait minutes in production wait seconds here. */
export const HURRIED_BUNDLE = { atMost: { for: '3s', keepFiringFor: '0s', window: '30s' } };

/**
 * Two shards behind three sentinels. The pool `reports` reads from the replica of each shard that Sentinel would
 * promote first, so a failover leaves it on a master.
 */
export async function startStorage(lab: Lab) {
  const group = await startSentinelGroup(lab, {
    shards: 2,
    replicas: [{ priority: 1 }, {}],
    servers: { writable: true },
    downAfter: 3000,
  });
  return {
    group,
    pools: {
      reports: group.shards.map(({ replicas }) => replicas[0]!),
      writes: group.shards.map(({ master }) => master),
    },
    config: { name: 'storage', addresses: group.addresses, pollInterval: '1s' },
  };
}

export function proxyConfig({ configFile, statsAddress }: { configFile: string; statsAddress?: string }) {
  const pools = { reports: 'slaves-rw', writes: 'masters' };
  return { name: 'system', sentinel: 'storage', configFile, statsAddress, pools, pollInterval: '1s', timeout: '10s' };
}

/** Generates the rules from the exporter's own configuration, and returns once Prometheus has scraped it. */
export async function startAlerting(lab: Lab, exporter: Exporter, alertmanager: Alertmanager | undefined) {
  const bundle = join(lab.folder, 'bundle');
  const { code, stderr } = await driftwatch(['generate', '--config.file', exporter.configFile, '--out', bundle]);
  if (code !== 0) throw new Error(stderr);
  const ruleFiles = [join(bundle, 'alerts/driftwatch.rules.yaml')];
  const prometheus = await startPrometheus(lab, { jobs: { driftwatch: [exporter.port] }, ruleFiles, alertmanager });
  await until(
    'Prometheus to scrape the exporter',
    async () => (await prometheus.value('count_over_time(driftwatch_ready[1m])'))! > 2,
  );
  return prometheus;
}
