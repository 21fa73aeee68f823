import type { Metric } from '../metrics/declare.ts';
import { groupMetrics } from './declarations/group.ts';
import { perSentinelMetrics } from './declarations/per-sentinel.ts';

export * from './declarations/group.ts';
export * from './declarations/per-sentinel.ts';

export const sentinelMetrics: readonly Metric[] = [...groupMetrics, ...perSentinelMetrics];
