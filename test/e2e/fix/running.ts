/** Runs the built `driftwatch fix` against a real API server, with no more rights than it declares. */
import type { Right } from '../../../src/workspaces/fixes/rights.ts';
import { platformSchema } from '../../../src/workspaces/platforms/schema.ts';
import { driftwatch } from '../../lab/exporter.ts';
import type { Kubernetes, Manifest } from '../../lab/kubernetes.ts';

export interface FixReport {
  clusters: { name: string; server: string | null; credentials: string | null; file: string | null }[];
  applied: boolean;
  refused: string | null;
  steps: {
    action: string;
    reason: string | null;
    subject: Record<string, string>;
    object: { kind: string; namespace: string | null; name: string; uid: string };
    detail: string;
    result: string | null;
    why: string | null;
  }[];
  sources: { source: string; target: string; up: boolean; error: string | null }[];
  notes: string[];
}

export const parsePlatform = (platform: object) => platformSchema('.').parse(platform);

export const toRules = (rights: readonly Right[]) =>
  rights.map(({ kind, verb }) => ({ apiGroups: [kind.group], resources: [kind.plural], verbs: [verb] }));

export const auditLines = (log: string) =>
  log
    .split('\n')
    .filter((line) => line.includes('"msg":"audit"'))
    .map((line) => JSON.parse(line));

export async function runFix(command: string, configFile: string, flags: string[], env = {}) {
  const args = ['fix', command, `--config.file=${configFile}`, '--output=json', '--log.format=json', ...flags];
  const { code, stdout, stderr } = await driftwatch(args, { env });
  if (!stdout.startsWith('{')) throw new Error(`fix exited with ${code}:\n${stdout}${stderr}`);
  const report: FixReport = JSON.parse(stdout);
  return {
    ...report,
    code,
    stderr,
    /** Without those on the namespaces of these tests, which `check` gives too. */
    ownNotes: report.notes.filter((note) => !/no Namespace objects are read|holds no workspace/.test(note)),
    /** Each step as `delete Pod name: done`. */
    rows: report.steps.map(
      ({ action, object, result }) => `${action} ${object.kind} ${object.name}${result ? `: ${result}` : ''}`,
    ),
    on: (name: string) => report.steps.find(({ object }) => object.name === name)!,
    audit: auditLines(stderr),
  };
}

/** The Events that driftwatch made, as `Reason name`, sorted. */
export async function eventsIn({ admin }: Kubernetes, namespace: string): Promise<string[]> {
  const { items } = await admin.request(
    'GET',
    `/api/v1/namespaces/${namespace}/events?fieldSelector=source%3Ddriftwatch`,
  );
  return items.map(({ reason, involvedObject }: Manifest) => `${reason} ${involvedObject.name}`).sort();
}
