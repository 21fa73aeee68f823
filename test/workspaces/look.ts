/** Runs the workspace targets in this process. */
import { randomUUID } from 'node:crypto';
import { openCluster } from '../../src/kubernetes/open.ts';
import type { Metric } from '../../src/metrics/declare.ts';
import type { Outcome } from '../../src/runtime/outcome.ts';
import { type Report, reportJson, toReport } from '../../src/runtime/report.ts';
import { Runtime } from '../../src/runtime/runtime.ts';
import { openWorkspaces } from '../../src/workspaces/index.ts';
import { workspacesSchema } from '../../src/workspaces/schema.ts';
import { silentLog } from '../core/silent-log.ts';
import type { Lab } from '../lab/lab.ts';
import { NOW } from './fixtures.ts';
import { type Objects, Stage } from './stage.ts';

export const asList = (items: object[]) => ({ apiVersion: 'v1', kind: 'List', items });

export function viewOf(outcome: Outcome) {
  const report: Report = JSON.parse([...reportJson(toReport(outcome))].join(''));
  const samples = (metric: Metric, match: Record<string, string> = {}) =>
    outcome
      .samples(metric)
      .filter(({ labels }) => Object.entries(match).every(([key, value]) => labels[key] === value));
  return {
    ...report,
    samples,
    pageNotes: outcome.findings().map(({ page }) => page?.note),
    /** The subjects of the findings that have series. */
    listed: outcome.targets.flatMap(({ evaluation }) => evaluation.listed ?? []).map(({ subject }) => subject),
    /** Each finding as `check/reason culprit`. */
    found: report.findings.map(
      ({ check, reason, subject }) => `${check}/${reason} ${subject.workspace_id ?? subject.node}`,
    ),
    errors: report.sources.flatMap(({ target, error }) => (error === null ? [] : `${target}: ${error}`)),
    value: (metric: Metric, match?: Record<string, string>) => {
      const [first, ...others] = samples(metric, match);
      if (others.length > 0) throw new Error(`${others.length + 1} series of ${metric.name} match`);
      return first?.value;
    },
  };
}

function open(runtime: Runtime, settings: object) {
  const config = workspacesSchema('.').parse(settings);
  return runtime.apply((obtain) => {
    const clusters = config.clusters.map((cluster) => openCluster(cluster, obtain));
    return openWorkspaces(config, clusters, obtain);
  });
}

/** What `check` sees with these `workspaces` settings. */
export async function lookAt(settings: object, now = NOW) {
  const runtime = new Runtime({ log: silentLog, once: true, now: () => now });
  try {
    open(runtime, settings);
    return viewOf(await runtime.firstLook());
  } finally {
    runtime.stop();
  }
}

/** The same, with one cluster, `east`, that is a dump file of these objects. */
export function lookAtFile(lab: Lab, objects: Objects, settings: object) {
  const file = lab.write(`${randomUUID()}.json`, asList(objects.flat()));
  return lookAt({ clusters: [{ name: 'east', file }], ...settings });
}

/** What `check` sees in a dump of these objects, as the cluster `east`. */
export async function look(objects: Objects, settings: Record<string, unknown> = {}) {
  const stage = new Stage(settings, 'dump');
  return { ...viewOf(await stage.show(objects)), snapshot: stage.target.snapshot() };
}

/** The same, for tests whose records need not have a pod. */
export async function lookPastStuck(...scene: Parameters<typeof look>) {
  const view = await look(...scene);
  const findings = view.findings.filter(({ check }) => check !== 'stuck-workspace');
  return { ...view, findings, found: view.found.filter((name) => !name.startsWith('stuck-workspace')) };
}
