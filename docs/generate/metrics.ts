import { metricsBySubject, SUBJECT_LABELS } from '../../src/domains.ts';
import type { Metric } from '../../src/metrics/declare.ts';
import { fixMetrics } from '../../src/workspaces/fixes/metrics.ts';
import { code, page, plain, table } from './markdown.ts';

const RULES = `- A name that ends in \`_total\` is a counter. It starts at 0 with its subject, keeps its value through outages and reloads, and ends with its subject.
- A gauge is absent while one of its inputs is unknown. "Whether" is 1 or 0, and a timestamp is in seconds since the epoch.
- Labels in brackets are on some series only. \`SUBJECT\` stands for the [subject](findings.md) of a finding.
- \`role\` is \`master\` or \`slave\`, in Sentinel's words. \`redis_server\` is \`host:port\`.
- No series has \`job\`, \`instance\`, \`namespace\`, \`pod\` or \`cluster\`, which belong to Prometheus.
- Combine the gauges of instances with \`max by (…)\`. For a counter, take each instance's increase first: the maximum of raw counters falls at a rollout, and \`rate()\` reads that as an event.`;

function row({ name, type, labels, optionalLabels, help }: Metric): string[] {
  const others = optionalLabels.filter((label) => !SUBJECT_LABELS.includes(label));
  const hasSubject = optionalLabels.length - others.length === SUBJECT_LABELS.length;
  const optional = hasSubject ? [...others, 'SUBJECT'] : optionalLabels;
  const all = [...labels, ...(optional.length > 0 ? [`[${optional.join(',')}]`] : [])];
  const meaning = plain(type === 'histogram' ? `A histogram. ${help}` : help);
  return [all.length > 0 ? `${code(name)}<br>${code(`{${all.join(',')}}`)}` : code(name), meaning];
}

export function metricsPage(): string {
  const sections = Object.entries({ ...metricsBySubject, 'The controller, `fix scale-down --watch`': fixMetrics });
  return page('Metrics', [
    RULES,
    ...sections.flatMap(([title, metrics]) => [`## ${title}`, table(['Metric', 'Meaning'], metrics.map(row))]),
  ]);
}
