import type { Metric } from '../metrics/declare.ts';
import { exporterMetrics } from '../metrics/exporter.ts';
import { sentinelMetrics } from '../sentinel/metrics.ts';
import { twemproxyMetrics } from '../twemproxy/metrics.ts';
import { workspaceMetrics } from '../workspaces/metrics.ts';

/** Every metric that `serve` exports, by subject, in the order of the scrape and of the reference page. */
export const metricsBySubject: Readonly<Record<string, readonly Metric[]>> = {
  'The exporter': exporterMetrics,
  Workspaces: workspaceMetrics,
  Sentinel: sentinelMetrics,
  twemproxy: twemproxyMetrics,
};

export const allMetrics: readonly Metric[] = Object.values(metricsBySubject).flat();
