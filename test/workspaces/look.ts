/** Runs the workspace targets in this process, on a dump that a test writes. */
import { silentLog } from '../../src/core/log.ts';
import { openCluster } from '../../src/kubernetes/open.ts';
import type { Metric } from '../../src/metrics/declare.ts';
import type { Outcome } from '../../src/runtime/outcome.ts';
import { toReport } from '../../src/runtime/report.ts';
import { Runtime } from '../../src/runtime/runtime.ts';
import { openWorkspaces } from '../../src/workspaces/open.ts';
import { workspacesSchema } from '../../src/workspaces/schema.ts';
import type { Manifest } from '../lab/kubernetes-admin.ts';
import { Lab } from '../lab/lab.ts';
import { NOW } from './fixtures.ts';

export const asList = (items: object[]) => ({ apiVersion: 'v1', kind: 'List', items });

export function viewOf(outcome: Outcome) {
  const report = toReport(outcome);
  const samples = (metric: Metric, match: Record<string, string> = {}) =>
    outcome
      .samples(metric)
      .filter(({ labels }) => Object.entries(match).every(([key, value]) => labels[key] === value));
  return {
    ...report,
    samples,
    /** Each finding as `check/reason culprit`. */
    found: report.findings.map(
      ({ check, reason, subject }) => `${check}/${reason} ${subject.workspace_id ?? subject.node}`,
    ),
    errors: report.sources.flatMap(({ target, error }) => (error === null ? [] : `${target}: ${error}`)),
    value(metric: Metric, match?: Record<string, string>) {
      const [first, ...others] = samples(metric, match);
      if (others.length > 0) throw new Error(`${others.length + 1} series of ${metric.name} match`);
      return first?.value;
    },
  };
}

export function open(runtime: Runtime, settings: object, folder = '.') {
  const config = workspacesSchema(folder).parse(settings);
  return runtime.apply((obtain) => {
    const clusters = config.clusters.map((cluster) => openCluster(cluster, obtain));
    return openWorkspaces(config, clusters, obtain);
  });
}

/** What `check` sees with these `workspaces` settings. */
export async function lookAt(settings: object, now = NOW) {
  const runtime = new Runtime({ log: silentLog, once: true, now: () => now });
  try {
    const targets = open(runtime, settings);
    return { ...viewOf(await runtime.firstLook()), snapshots: targets.map((target) => target.snapshot()) };
  } finally {
    runtime.stop();
  }
}

/** What `check` sees in a dump of these objects, as the cluster `east`. */
export async function look(
  objects: (Manifest | Manifest[])[],
  { namespaces, ...settings }: Record<string, unknown> = {},
) {
  const lab = new Lab();
  try {
    const file = lab.write('dump.json', asList(objects.flat()));
    return await lookAt({ clusters: [{ name: 'east', file, namespaces }], ...settings });
  } finally {
    await lab.stop();
  }
}
