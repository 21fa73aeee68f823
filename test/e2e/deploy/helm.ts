/** The real Helm, kept away from the developer's own clusters and settings. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { output } from '../../lab/daemon.ts';
import { NO_CLUSTER } from '../../lab/exporter.ts';
import { ROOT } from '../../lab/installers.ts';
import type { Kubernetes, Manifest } from '../../lab/kubernetes.ts';
import type { Lab } from '../../lab/lab.ts';
import { program } from '../../lab/programs.ts';

export const CHART = join(ROOT, 'deploy/helm/driftwatch');

export function helmHomes(lab: Lab) {
  const homes = ['CACHE', 'CONFIG', 'DATA'].map((home) => [`HELM_${home}_HOME`, join(lab.folder, 'helm')]);
  return { ...NO_CLUSTER, ...Object.fromEntries(homes), KUBECACHEDIR: join(lab.folder, 'helm') };
}

export function helm(lab: Lab, words: string[]) {
  return output(program('helm'), words, { env: helmHomes(lab) });
}

export interface ReleaseOptions {
  name?: string;
  namespace?: string;
  flags?: string[];
}

function releaseWords(
  lab: Lab,
  values: object,
  { name = 'driftwatch', namespace = 'ops', flags = [] }: ReleaseOptions,
) {
  return [name, CHART, `--namespace=${namespace}`, `--values=${lab.write(`${randomUUID()}.json`, values)}`, ...flags];
}

export function parseManifests(text: string): Manifest[] {
  return parseAllDocuments(text, { version: '1.1' }).flatMap((document) => document.toJS() ?? []);
}

export async function template(lab: Lab, values: object, options: ReleaseOptions = {}) {
  return parseManifests(await helm(lab, ['template', '--skip-tests', ...releaseWords(lab, values, options)]));
}

/** Installs or upgrades a release, and gives the objects that Helm applied. */
export async function install(lab: Lab, kubernetes: Kubernetes, values: object, options: ReleaseOptions = {}) {
  const flags = ['--install', '--create-namespace', '--output=json', `--kubeconfig=${kubernetes.kubeconfig}`];
  const release = JSON.parse(await helm(lab, ['upgrade', ...releaseWords(lab, values, options), ...flags]));
  return parseManifests(release.manifest);
}

/** The warnings in the notes that Helm prints. Without a cluster, nothing is looked up. */
export async function warnings(lab: Lab, values: object, options: ReleaseOptions = {}, kubernetes?: Kubernetes) {
  const flags = kubernetes ? ['--dry-run=server', `--kubeconfig=${kubernetes.kubeconfig}`] : ['--dry-run=client'];
  const release = JSON.parse(
    await helm(lab, ['install', ...releaseWords(lab, values, options), '--output=json', ...flags]),
  );
  return (release.info.notes as string).match(/(?<=^WARNING: ).*/gm) ?? [];
}

/** The one object of a kind, and of a name if there are several. */
export function one(objects: Manifest[], kind: string, name?: string) {
  const found = objects.filter((each) => each.kind === kind && (name === undefined || each.metadata.name === name));
  if (found.length !== 1) throw new Error(`${found.length} objects match ${kind} ${name ?? ''}`);
  return found[0]!;
}

export const podTemplateOf = ({ spec }: Manifest) => (spec.jobTemplate?.spec ?? spec).template;

/** Values that turn on every optional object, save the PodMonitor, which excludes the ServiceMonitor. */
export const EVERYTHING = {
  webConfig: { http_server_config: { headers: { 'X-Frame-Options': 'deny' } } },
  externalSecret: {
    enabled: true,
    secretStoreRef: { name: 'vault' },
    data: [{ secretKey: 'sentinel-password', remoteRef: { key: 'redis', property: 'password' } }],
  },
  ingress: { enabled: true, host: 'driftwatch.example.com', className: 'nginx', tls: { enabled: true } },
  route: { enabled: true },
  networkPolicy: { enabled: true, egress: [{ ports: [{ port: 443 }] }] },
  serviceMonitor: { enabled: true },
  prometheusRule: { enabled: true, compat: { enabled: true } },
  dashboards: { configMaps: { enabled: true }, grafanaOperator: { enabled: true } },
  fix: { orphans: { enabled: true }, scaleDown: { enabled: true } },
};
