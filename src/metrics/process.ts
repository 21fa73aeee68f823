import { collectDefaultMetrics, Registry } from 'prom-client';
import { processMetrics } from './exporter.ts';
import type { Series } from './series.ts';

/** Gives a function that adds the process's own figures. Only the declared ones: some others fail promtool's lint. */
export function processCollector(): (series: Series) => Promise<void> {
  const register = new Registry();
  // The event loop's delay is not exported, so its sampling timer need hardly run.
  collectDefaultMetrics({ register, eventLoopMonitoringPrecision: 60_000 });
  return async (series) => {
    // All at once: some take their value only when another is collected.
    const collected = await register.getMetricsAsJSON();
    for (const metric of processMetrics) {
      series.add(metric, {}, collected.find(({ name }) => name === metric.name)?.values[0]?.value);
    }
  };
}
