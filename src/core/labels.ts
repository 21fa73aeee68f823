/** The labels that users put on alerts, and on the subjects that alerts are about. */
import * as z from 'zod';
import { text } from './fields.ts';

export type UserLabels = Readonly<Record<string, string>>;

/** The labels that tell driftwatch's instances apart. An alert that kept one would page once for each. */
export const INSTANCE_LABELS: readonly string[] = ['instance', 'pod'];

/** The rules carry these labels with no configuration, so that the committed file serves most users. */
export const USUAL_LABELS: readonly string[] = ['namespace', 'region', 'team'];

export interface Labelled {
  readonly subject: UserLabels;
  readonly labels?: UserLabels | undefined;
}

/** The labels that the configuration gives to the findings and sources of one target. */
export interface Labelling {
  /** For all of them. */
  readonly labels: UserLabels | undefined;
  /** What its alerts can be about. The labels of each come on top, for whatever has that subject. */
  readonly subjects?: readonly Labelled[];
  /** The labels of a subject on which its routing labels depend. */
  readonly keys?: readonly string[];
  /** Labels of driftwatch's own that each of its alerts has, such as a proxy's Redis group. */
  readonly common?: UserLabels;
}

/** On a series, so that no label of the scrape target can take its place. */
export const onSeries = (name: string): string => `label_${name}`;

/** Those that a finding has of its own, from its namespace, win. */
export function labelsOf(about: Labelled, labelling: Labelling | undefined): UserLabels {
  const labels = { ...labelling?.labels };
  for (const { subject, labels: own } of labelling?.subjects ?? []) {
    if (Object.entries(subject).every(([key, value]) => about.subject[key] === value)) Object.assign(labels, own);
  }
  return Object.assign(labels, about.labels);
}

/** The labels that a series carries for an alert about this. */
export function routingOf(about: Labelled, labelling: Labelling | undefined): UserLabels {
  const renamed = Object.entries(labelsOf(about, labelling)).map(([name, value]) => [onSeries(name), value] as const);
  return { ...labelling?.common, ...Object.fromEntries(renamed) };
}

/** A configuration may already use any other name, so this list must not grow with the metrics. */
const OWN_LABELS = new Set(
  `check expected_node from intent kind node node_version phase platform pool proxy proxy_namespace proxy_pod
reason redis_group redis_server role sentinel server shard source target to track twemproxy_config version
workspace_cluster workspace_id workspace_namespace workspace_pod`.split(/\s/),
);

export function labelProblem(name: string, forbidden: readonly string[] = []): string | undefined {
  if (!/^(?!__)[a-zA-Z_]\w*$/.test(name)) {
    return `"${name}" is not a label name; use letters, digits and _, and begin with neither a digit nor __`;
  }
  if (name === 'severity') return 'severity is set for each alert, under bundle.alerts';
  if (name === 'alertname' || name === 'alertstate') return `the label ${name} belongs to Prometheus`;
  if (OWN_LABELS.has(name)) return `the label ${name} belongs to driftwatch's own metrics; choose another`;
  if (forbidden.includes(name))
    return `the label ${name} identifies driftwatch's scrape targets in the alerts; choose another`;
  return undefined;
}

export function labelMap<T extends z.ZodType>(value: T, forbidden: readonly string[]): z.ZodRecord<z.ZodString, T> {
  return z.record(z.string(), value).superRefine((given, context) => {
    for (const name of Object.keys(given)) {
      const message = labelProblem(name, forbidden);
      if (message !== undefined) context.addIssue({ code: 'custom', path: [name], message });
    }
  });
}

/** The rules match an alert with its own series by `cluster` and `job`, so no subject may change those. */
export const TARGET_LABELS: readonly string[] = [...INSTANCE_LABELS, 'cluster', 'job'];

/** The key `labels` of a cluster, platform, group or proxy. */
export const subjectLabelsField = labelMap(text(), TARGET_LABELS)
  .optional()
  .describe('Labels for its findings and alerts.');
