/** No operator runs here, and the definitions of their resources accept any fields. */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, it } from 'vitest';
import { createAuthority } from '../../lab/certificates.ts';
import { ROOT } from '../../lab/installers.ts';
import { type Kubernetes, type Manifest, startKubernetes } from '../../lab/kubernetes.ts';
import { startSentinel } from '../../lab/sentinel.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import { EVERYTHING, helm, install, one, parseManifests, podTemplateOf, template, warnings } from './helm.ts';
import { startPod, statusOf } from './pod.ts';

const lab = suiteLab();
let kubernetes: Kubernetes;

const OPERATORS = [
  ['monitoring.coreos.com', 'v1', 'ServiceMonitor'],
  ['monitoring.coreos.com', 'v1', 'PodMonitor'],
  ['monitoring.coreos.com', 'v1', 'PrometheusRule'],
  ['grafana.integreatly.org', 'v1beta1', 'GrafanaDashboard'],
  ['external-secrets.io', 'v1', 'ExternalSecret'],
  ['route.openshift.io', 'v1', 'Route'],
] as const;

beforeAll(async () => {
  kubernetes = await startKubernetes(lab);
  await Promise.all(
    OPERATORS.map(([group, version, kind]) =>
      kubernetes.admin.installCrd({ group, version, kind, plural: `${kind.toLowerCase()}s`, namespaced: true }),
    ),
  );
});

/** Those of the objects that the server holds, as sorted names. */
async function present(objects: Manifest[]) {
  const found = await Promise.all(objects.map((object) => kubernetes.admin.get(object)));
  return [...new Set(found.flatMap((each) => (each ? `${each.kind}/${each.metadata.name}` : [])))].sort();
}

function admit(workload: Manifest) {
  const { metadata, spec } = podTemplateOf(workload);
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { ...metadata, generateName: 'driftwatch-' }, spec };
  return kubernetes.admin.request('POST', '/api/v1/namespaces/strict/pods?dryRun=All&fieldValidation=Strict', pod);
}

describe.concurrent('on a real API server, the chart', () => {
  it('removes each optional object when it is switched off, and the rest on uninstalling', async ({ expect }) => {
    const release = { namespace: 'lifecycle' };
    const all = await install(lab, kubernetes, EVERYTHING, release);
    expect(await present(all)).toHaveLength(all.length);

    const values = { podMonitor: { enabled: true }, podDisruptionBudget: { enabled: false } };
    const seen = [...all, ...(await install(lab, kubernetes, values, release))];
    const core = [
      'ClusterRole/lifecycle:driftwatch',
      'ClusterRoleBinding/lifecycle:driftwatch',
      'ConfigMap/driftwatch',
      'Deployment/driftwatch',
      'NetworkPolicy/driftwatch',
      'Service/driftwatch',
      'ServiceAccount/driftwatch',
    ];
    expect(await present(seen)).toEqual([...core, 'PodMonitor/driftwatch'].sort());

    await kubernetes.admin.namespace('only');
    const config = { workspaces: { clusters: [{ name: 'east', namespaces: ['only'] }] } };
    seen.push(...(await install(lab, kubernetes, { config, podDisruptionBudget: { enabled: false } }, release)));
    expect(await present(seen)).toEqual(core.map((name) => name.replace('ClusterRole', 'Role')).sort());

    await helm(lab, ['uninstall', 'driftwatch', '--namespace=lifecycle', `--kubeconfig=${kubernetes.kubeconfig}`]);
    expect(await present(seen)).toEqual([]);
  });

  it('rolls the pods when the configuration changes, and not otherwise', async ({ expect }) => {
    const podAfter = async (values: object) => {
      const deployment = one(await install(lab, kubernetes, values, { namespace: 'rollout' }), 'Deployment');
      return podTemplateOf((await kubernetes.admin.get(deployment))!);
    };
    const first = await podAfter({});
    expect(await podAfter({ serviceMonitor: { enabled: true } })).toEqual(first);
    expect(await podAfter({ config: { workspaces: { grace: { orphan: '1h' } } } })).not.toEqual(first);
  });

  it('installs beside a release whose long name begins alike', async ({ expect }) => {
    const options = (last: string) => ({ name: `${'a.b-'.repeat(13)}${last}`, namespace: 'long' });
    const objects = [
      ...(await install(lab, kubernetes, EVERYTHING, options('x'))),
      ...(await install(lab, kubernetes, EVERYTHING, options('y'))),
    ];
    expect(await present(objects)).toHaveLength(objects.length);
  });

  it('makes pods that the restricted Pod Security level admits, with no fixed user', async ({ expect }) => {
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
    await kubernetes.admin.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'strict', labels } });
    const workloads = (await template(lab, EVERYTHING)).filter(({ kind }) => ['Deployment', 'CronJob'].includes(kind));
    expect(await Promise.all(workloads.map(admit))).toHaveLength(3);
    expect(JSON.stringify(workloads)).not.toMatch(/runAsUser|runAsGroup|fsGroup/);

    const lax = await template(lab, { securityContext: { allowPrivilegeEscalation: true } });
    await expect(admit(one(lax, 'Deployment'))).rejects.toThrow('violates PodSecurity');
  });

  it('mounts Secrets that have the same key, and warns when they collide or lack one', async (context) => {
    const { expect } = context;
    const release = { namespace: 'keys' };
    const teams = ['shop', 'billing'];
    const sentinel = await Promise.all(
      teams.map(async (name) => {
        const metadata = { ...release, name };
        await kubernetes.admin.create({ apiVersion: 'v1', kind: 'Secret', metadata, stringData: { password: name } });
        const { address } = await startSentinel(lab, { password: name });
        return { name, addresses: [address], passwordFile: `${name}/password` };
      }),
    );
    const apart = { config: { sentinel }, existingSecrets: teams.map((name) => ({ name, folder: name })) };
    const together = { ...apart, existingSecrets: teams.map((name) => ({ name })) };
    expect(await warnings(lab, apart, release, kubernetes)).toEqual([]);
    context
      .expect((await warnings(lab, together, release, kubernetes)).join('\n'))
      .toMatch(/"shop\/password", which no Secret.*"billing\/password".*both the Secret shop and the Secret billing/s);

    const deployment = one(await install(lab, kubernetes, apart, release), 'Deployment');
    const exporter = await startPod(testLab(context), kubernetes, deployment);
    await expect.poll(async () => (await exporter.report()).sources.map(({ up }) => up)).toEqual([true, true]);
  });

  it('serves TLS and basic auth from its Secrets, with probes that still pass', async ({ expect, onTestFinished }) => {
    const { certFile, keyFile } = await (await createAuthority(lab, 'web-ca')).issue('web');
    const stringData = { 'tls.crt': readFileSync(certFile, 'utf8'), 'tls.key': readFileSync(keyFile, 'utf8') };
    const metadata = { namespace: 'secure', name: 'certificate' };
    await kubernetes.admin.create({ apiVersion: 'v1', kind: 'Secret', metadata, stringData });
    const values = {
      existingSecrets: [{ name: 'certificate' }],
      webConfig: {
        tls_server_config: { cert_file: 'tls.crt', key_file: 'tls.key' },
        basic_auth_users: { prometheus: `$2b$04$${'a'.repeat(53)}` },
      },
      serviceMonitor: { enabled: true },
    };
    const objects = await install(lab, kubernetes, values, { namespace: 'secure' });
    const { url } = await startPod(testLab({ onTestFinished }), kubernetes, one(objects, 'Deployment'));
    expect(url).toMatch(/^https:/);
    expect(await statusOf(`${url}/metrics`)).toBe(401);
    expect(one(objects, 'ServiceMonitor').spec.endpoints[0].scheme).toBe('https');
  });
});

describe('the plain manifests', () => {
  it('install an exporter that reads the cluster, and take the overlay of the manual', async ({ expect }) => {
    cpSync(join(ROOT, 'deploy/manifests'), join(lab.folder, 'deploy/manifests'), { recursive: true });
    const apply = async (folder: string) => {
      const words = ['apply', '--kustomize', join(lab.folder, folder), '--warnings-as-errors', '--output=yaml'];
      return parseManifests(await kubernetes.kubectl(words)).flatMap(({ items }) => items as Manifest[]);
    };
    const before = one(await apply('deploy/manifests'), 'Deployment');
    const exporter = await startPod(testLab(), kubernetes, before);
    await expect
      .poll(async () => (await exporter.report()).sources)
      .toEqual([{ source: 'kubernetes', target: 'default', up: true, error: null }]);

    lab.write('overlay/driftwatch.yaml', 'workspaces: { grace: { orphan: 1h } }');
    const manual = readFileSync(join(ROOT, 'docs/install.md'), 'utf8');
    lab.write('overlay/kustomization.yaml', /^# my-overlay\/kustomization\.yaml[^`]*/m.exec(manual)![0]);
    const objects = await apply('overlay');
    const { containers, volumes } = podTemplateOf(one(objects, 'Deployment')).spec;
    expect(containers[0].image).toMatch(/^registry\.example\.com\/driftwatch:/);
    expect(volumes).not.toEqual(podTemplateOf(before).spec.volumes);
    expect(one(objects, 'ConfigMap', volumes[0].projected.sources[0].configMap.name).data['driftwatch.yaml']).toContain(
      '1h',
    );
    expect(objects.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['ServiceMonitor', 'PrometheusRule']));
  });
});
