/** The one list of domains. The configuration, the runtime, the bundle and the commands all read it. */
import type { Check } from './core/check.ts';
import type { Fields } from './core/fields.ts';
import type { Obtain } from './core/target.ts';
import type { Domain } from './domain.ts';
import { type ClusterSection, clustersSchema } from './kubernetes/schema.ts';
import type { Metric } from './metrics/declare.ts';
import { exporterMetrics, perFindingMetrics, subjectLabels } from './metrics/exporter.ts';
import { sentinel, type SentinelSections, sentinelSections } from './sentinel/index.ts';
import { twemproxy, type TwemproxySections, twemproxySections } from './twemproxy/index.ts';
import { workspaces, type WorkspacesSections, workspacesSections } from './workspaces/index.ts';

export type Sections = Pick<ClusterSection, 'clusters'> & WorkspacesSections & SentinelSections & TwemproxySections;

export const DOMAINS: readonly Domain<Sections>[] = [workspaces, sentinel, twemproxy];

/** A section's schema is built when a file has that section, since thousands of schemas take time and memory. */
export function sectionSchemas(folder: string): Fields<Sections> {
  return {
    clusters: clustersSchema(folder).default([]),
    ...workspacesSections(folder),
    ...sentinelSections(folder),
    ...twemproxySections(folder),
  };
}

export const CHECKS: readonly Check[] = DOMAINS.flatMap(({ checks }) => checks);

/** Every label that the subject of a finding can have. */
export const SUBJECT_LABELS: readonly string[] = [...new Set(CHECKS.flatMap(({ labels }) => labels))];

export const LABEL_KEYS: readonly string[] = DOMAINS.flatMap(({ labelKeys }) => labelKeys);

/** Declares the labels that a metric of the exporter takes from the subjects of any domain. */
export function withSubjectLabels(metric: Metric): Metric {
  const more = metric === subjectLabels ? LABEL_KEYS : perFindingMetrics.includes(metric) ? SUBJECT_LABELS : [];
  return more.length > 0 ? { ...metric, optionalLabels: [...metric.optionalLabels, ...more] } : metric;
}

/** Every metric that `serve` exports, by subject, in the order of the scrape and of the reference page. */
export const metricsBySubject: Readonly<Record<string, readonly Metric[]>> = {
  'The exporter': exporterMetrics.map(withSubjectLabels),
  ...Object.fromEntries(DOMAINS.map(({ title, metrics }) => [title, metrics])),
};

export const allMetrics: readonly Metric[] = Object.values(metricsBySubject).flat();

export function watchesNothing(config: Sections): boolean {
  return !DOMAINS.some(({ isConfigured }) => isConfigured(config));
}

/** Opens everything that a configuration names. */
export function openTargets(config: Sections, obtain: Obtain): void {
  for (const { open } of DOMAINS) open(config, obtain);
}

/** The names of the labels that a configuration puts on some subject, which the rules must carry. */
export function labelNames(config: Sections): string[] {
  const maps = DOMAINS.flatMap(({ labelsIn }) => labelsIn(config));
  return [...new Set(maps.flatMap((labels) => Object.keys(labels ?? {})))];
}
