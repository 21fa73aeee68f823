import { CHECKS } from '../domains.ts';
import type { Metric } from '../metrics/declare.ts';
import { ALERTS } from './alerts/list.ts';

const INTRODUCTION = `# Metrics

<!-- Generated from the declarations by \`npm run generate\`. -->

Look up a metric here before you write a query. These rules apply to all of them:

- A counter exists at 0 from the moment its subject is known. It keeps its value through an outage and a reload, and disappears with its subject.
- A gauge is absent while one of its inputs is unknown. An old value is never exported as a current one.
- Labels in brackets are on some of the series only.
- \`role\` is \`master\` or \`slave\`, in Sentinel's words. \`shard\` is the name that Sentinel monitors. \`redis_server\` and \`sentinel\` are \`host:port\`.
- No series carries \`job\`, \`instance\`, \`namespace\`, \`pod\` or \`cluster\`, which belong to Prometheus.
- driftwatch instances are independent. Combine gauges with \`max by (…)\`. For a counter, take each instance's increase first. The maximum of the raw counters falls at a rollout, and \`rate()\` reads that as an event.
`;

const code = (name: string): string => `\`${name}\``;
const runbook = (name: string): string => `[${name}](../alerts/runbooks/${name}.md)`;

function section(title: string, header: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`);
  return `\n## ${title}\n\n${lines.join('')}`;
}

export function metricsReference(bySubject: Readonly<Record<string, readonly Metric[]>>): string {
  const row = ({ name, type, labels, optionalLabels, help }: Metric): string[] => {
    const names = [...labels.map(code), ...optionalLabels.map((label) => `[${code(label)}]`)];
    return [code(name), type, names.join(', '), help.replaceAll(/[|<]|(?<!\w)_/g, '\\$&')];
  };
  const sections = Object.entries(bySubject).map(([subject, metrics]) =>
    section(subject, ['Metric', 'Type', 'Labels', 'Meaning'], metrics.map(row)),
  );
  return INTRODUCTION + sections.join('');
}

export function findingsReference(): string {
  const findings = CHECKS.flatMap((check) =>
    check.reasons.map(({ reason, severity, when, alert }) => [
      code(check.name),
      code(reason),
      severity,
      when,
      runbook(alert.name),
      check.labels.map(code).join(', '),
    ]),
  );
  const alerts = ALERTS.map(({ name, severity, when, ...alert }) => [runbook(name), severity, alert.for, when]);
  return [
    '# Findings and alerts\n\n<!-- Generated from the declarations by `npm run generate`. -->\n',
    '\nLook up a finding or an alert here. The name of each alert links to its runbook.\n',
    section('Findings', ['Check', 'Reason', 'Severity', 'When', 'Alert', 'Subject'], findings),
    section('Alerts', ['Alert', 'Severity', '`for`', 'Fires when'], alerts),
  ].join('');
}
