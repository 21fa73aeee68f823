import type { Metric } from '../metrics/declare.ts';

const INTRODUCTION = `# Metrics

<!-- Generated from the declarations by \`npm run generate\`. -->

- A counter exists at 0 from the moment its subject is known. It outlives an outage and a reload, and goes when its subject does.
- A gauge is absent while one of its inputs is unknown. No old value passes for a current one.
- Labels in brackets are on some of the series only.
- \`role\` is \`master\` or \`slave\`, in Sentinel's words. \`shard\` is the name that Sentinel monitors. \`redis_server\` and \`sentinel\` are \`host:port\`.
- No series carries \`job\`, \`instance\`, \`namespace\`, \`pod\` or \`cluster\`, which belong to Prometheus.
- Replicas of the exporter are independent. Combine gauges with \`max by (…)\`. For a counter, take each replica's increase first: the maximum of raw counters falls at a rollout, and \`rate()\` reads that as an event.
`;

/** The reference page of the metrics, in Markdown. */
export function metricsReference(bySubject: Readonly<Record<string, readonly Metric[]>>): string {
  const sections = Object.entries(bySubject).map(([subject, metrics]) =>
    [
      `## ${subject}`,
      '',
      '| Metric | Type | Labels | Meaning |',
      '| --- | --- | --- | --- |',
      ...metrics.map(row),
      '',
    ].join('\n'),
  );
  return [INTRODUCTION, ...sections].join('\n');
}

function row({ name, type, labels, optionalLabels, help }: Metric): string {
  const names = [...labels.map((label) => `\`${label}\``), ...optionalLabels.map((label) => `[\`${label}\`]`)];
  return `| \`${name}\` | ${type} | ${names.join(', ')} | ${help.replaceAll(/[|<]|(?<!\w)_/g, '\\$&')} |`;
}
