/** The plain manifests: the chart as Helm renders it, less what only Helm uses. */
import { execFileSync } from 'node:child_process';
import { parseAllDocuments, stringify } from 'yaml';
import { z } from 'zod';

const NAME = 'driftwatch';
const HEADER = '# Rendered from the Helm chart by `npm run generate`. Make your changes in an overlay.\n';
const HELM_KEYS = ['helm.sh/chart', 'app.kubernetes.io/managed-by', 'checksum/config'];
const MONITORING = ['serviceMonitor.enabled', 'prometheusRule.enabled', 'dashboards.configMaps.enabled'];

const manifestSchema = z.looseObject({
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.looseObject({ name: z.string() }),
  data: z.record(z.string(), z.string()).optional(),
});
type Manifest = z.output<typeof manifestSchema>;

function withoutHelm(key: unknown, value: unknown): unknown {
  const isEmptied = key === 'annotations' && Object.keys(value ?? {}).length === 0;
  return isEmptied || HELM_KEYS.includes(String(key)) ? undefined : value;
}

function render(helm: string, chart: string, switches: readonly string[]): Manifest[] {
  // A heap of a fixed size would not follow an overlay that changes the memory limit.
  const flags = [
    `--namespace=${NAME}`,
    '--skip-tests',
    '--set=heapPercent=0',
    ...switches.map((key) => `--set=${key}=true`),
  ];
  const text = execFileSync(helm, ['template', NAME, chart, ...flags], { encoding: 'utf8', maxBuffer: 2 ** 26 });
  return parseAllDocuments(text, { version: '1.1' }).map((each) =>
    manifestSchema.parse(each.toJS({ reviver: withoutHelm })),
  );
}

/** Written again, so that the text does not depend on the version of Helm. Kubernetes reads YAML 1.1. */
function toText(documents: readonly object[]): string {
  const options = { version: '1.1', lineWidth: 0, aliasDuplicateObjects: false } as const;
  return HEADER + documents.map((document) => stringify(document, options)).join('---\n');
}

function fileOf({ kind }: Manifest): string {
  if (kind === 'ConfigMap') return 'dashboards.yaml';
  return /Role|ServiceAccount/.test(kind) ? 'rbac.yaml' : `${kind.toLowerCase()}.yaml`;
}

function kustomization(folder: string, manifests: readonly Manifest[], more: object = {}): [string, string][] {
  const resources = [...new Set(manifests.map(fileOf))];
  const index = { apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', resources, ...more };
  return [
    [`${folder}kustomization.yaml`, toText([index])],
    ...resources.map((file): [string, string] => [
      folder + file,
      toText(manifests.filter((manifest) => fileOf(manifest) === file)),
    ]),
  ];
}

/** Text by path within manifests/. */
export function manifestFiles(helm: string, chart: string): Map<string, string> {
  const identity = ({ kind, metadata }: Manifest): string => `${kind}/${metadata.name}`;
  const base = render(helm, chart, []);
  const monitoring = render(helm, chart, MONITORING).filter((each) => !base.map(identity).includes(identity(each)));
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: NAME, labels } };
  const configuration = base.find(({ kind }) => kind === 'ConfigMap')?.data ?? {};
  return new Map([
    // A generated ConfigMap has a hash in its name, so a new configuration rolls the pods.
    ...kustomization('', [namespace, ...base.filter(({ kind }) => kind !== 'ConfigMap')], {
      configMapGenerator: [{ name: NAME, namespace: NAME, files: Object.keys(configuration) }],
    }),
    ...Object.entries(configuration),
    ...kustomization('monitoring/', monitoring),
  ]);
}
