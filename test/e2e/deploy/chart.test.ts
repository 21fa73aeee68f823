import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadConfig } from '../../../src/config/config.ts';
import { ROOT } from '../../lab/installers.ts';
import type { Manifest } from '../../lab/kubernetes.ts';
import { suiteLab } from '../../lab/scope.ts';
import { CHART, EVERYTHING, helm, one, podTemplateOf, template, warnings } from './helm.ts';

const lab = suiteLab();
const SENTINEL = [{ name: 'storage', addresses: ['127.0.0.1'] }];
const EXAMPLES = readFileSync(join(ROOT, 'docs/helm.md'), 'utf8').match(/^# values\.yaml\n[^`]*/gm)!;

const configOf = (objects: Manifest[]) => one(objects, 'ConfigMap', 'driftwatch').data['driftwatch.yaml'];
const podOf = (objects: Manifest[]) => podTemplateOf(one(objects, 'Deployment', 'driftwatch'));

describe.concurrent('the chart', () => {
  it("passes Helm's strict lint with everything on", async ({ expect }) => {
    const values = lab.write('everything.json', EVERYTHING);
    expect(await helm(lab, ['lint', '--strict', CHART, `--values=${values}`])).toContain('0 chart(s) failed');
  });

  it.for([
    ['nothing', undefined, { workspaces: true, groups: 0 }],
    ['only bundle settings', { bundle: { runbookBaseUrl: 'http://localhost/' } }, { workspaces: true, groups: 0 }],
    ['only Sentinel', { sentinel: SENTINEL }, { workspaces: false, groups: 1 }],
    ['empty sections', { workspaces: null, twemproxy: null, sentinel: SENTINEL }, { workspaces: true, groups: 1 }],
  ] as const)('makes a valid configuration of %s', async ([name, config, expected], { expect }) => {
    const objects = await template(lab, { config });
    const { workspaces, sentinel } = await loadConfig(lab.write(`${name}.yaml`, configOf(objects)));
    expect({ workspaces: workspaces !== undefined, groups: sentinel.length }).toEqual(expected);
    expect(podOf(objects).spec.automountServiceAccountToken).toBe(expected.workspaces);
    expect(objects.some(({ kind }) => kind.includes('Role'))).toBe(expected.workspaces);
  });

  it('keeps a configuration file as it was saved, and reads its namespaces', async ({ expect }) => {
    const text =
      '\uFEFF# {{ not a template }}\r\nworkspaces:\r\n  clusters:\r\n    - {name: 1.10, namespaces: [a]}\r\n';
    const objects = await template(lab, {}, { flags: [`--set-file=config=${lab.write('saved.yaml', text)}`] });
    expect(configOf(objects)).toBe(text);
    expect(one(objects, 'Role').metadata.namespace).toBe('a');
  });

  it('takes a value that is left empty for one that is left out', async ({ expect }) => {
    const keys = ['webConfig', 'extraArgs', 'extraFiles', 'existingSecrets', 'affinity', 'resources', 'podLabels'];
    const more = [
      'podAnnotations',
      'commonLabels',
      'livenessProbe',
      'tolerations',
      'prometheusJob',
      'fullnameOverride',
    ];
    const empty = Object.fromEntries([...keys, ...more].map((key) => [key, null]));
    const objects = await template(lab, { ...empty, serviceMonitor: { enabled: true, labels: null, endpoint: null } });
    expect(podOf(objects).spec.containers[0]).toMatchObject({ resources: {}, livenessProbe: { httpGet: {} } });
  });

  it.for([
    [{}, [expect.stringContaining('--max-old-space-size=384 ')]],
    [{ resources: { limits: { memory: '1.5Gi' } } }, [expect.stringContaining('--max-old-space-size=1152 ')]],
    [{ resources: { limits: { memory: 2 ** 30 } }, heapPercent: 50 }, [expect.stringContaining('-size=512 ')]],
    [{ resources: { limits: null } }, []],
    [{ extraEnv: [{ name: 'NODE_OPTIONS', value: '--mine' }] }, ['--mine']],
  ] as const)('sizes the heap by the memory limit, with %j', async ([values, options], { expect }) => {
    const { env } = podOf(await template(lab, values)).spec.containers[0];
    expect(env.flatMap(({ name, value }: any) => (name === 'NODE_OPTIONS' ? value : []))).toEqual(options);
  });

  it('rolls the pods when the last user of basic auth is removed', async ({ expect }) => {
    const { webConfig } = EVERYTHING;
    const guarded = await template(lab, { webConfig: { ...webConfig, basic_auth_users: { prometheus: 'hash' } } });
    expect(podOf(await template(lab, { webConfig }))).not.toEqual(podOf(guarded));
  });

  it.for(EXAMPLES.map((text, index) => ({ text, index })))(
    'renders example $index of the manual, with a valid configuration',
    async ({ text, index }, { expect }) => {
      const objects = await template(lab, {}, { flags: [`--values=${lab.write(`example-${index}.yaml`, text)}`] });
      await expect(loadConfig(lab.write(`config-${index}.yaml`, configOf(objects)))).resolves.toHaveProperty('bundle');
    },
  );

  it('probes the port that driftwatch listens on', async ({ expect }) => {
    const [{ ports }] = podOf(await template(lab, { service: { port: 80 } })).spec.containers;
    expect(ports).toEqual([{ name: 'metrics', containerPort: 10_180 }]);
  });

  it('keeps the instances apart beside an affinity for nodes', async ({ expect }) => {
    const nodeAffinity = { preferredDuringSchedulingIgnoredDuringExecution: [] };
    const { affinity } = podOf(await template(lab, { affinity: { nodeAffinity } })).spec;
    const terms = affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution;
    expect(affinity.nodeAffinity).toEqual(nodeAffinity);
    expect(terms.map((term: any) => term.podAffinityTerm.topologyKey)).toEqual([
      'kubernetes.io/hostname',
      'topology.kubernetes.io/zone',
    ]);
  });

  it.for([
    [{ repository: 'localhost/dw', tag: '1.10' }, 'localhost/dw:1.10'],
    [{ tag: 'v1', digest: `sha256:${'a'.repeat(64)}` }, `driftwatch@sha256:${'a'.repeat(64)}`],
  ] as const)('names the image %o', async ([image, expected], { expect }) => {
    expect(podOf(await template(lab, { image })).spec.containers[0].image).toBe(expected);
  });

  it("selects each component's own pods, whatever labels are added", async ({ expect }) => {
    const labels = { 'app.kubernetes.io/name': 'other', team: 'sre' };
    const objects = await template(lab, { ...EVERYTHING, commonLabels: labels, podLabels: labels });
    const workloads = objects.filter(({ kind }) => ['Deployment', 'CronJob'].includes(kind));
    const selected = (selector: object) =>
      workloads
        .filter((each) =>
          Object.entries(selector).every(([key, is]) => podTemplateOf(each).metadata.labels[key] === is),
        )
        .map(({ metadata }) => metadata.name);
    const selecting = objects.filter(({ spec }) => spec?.selector);
    expect(selecting).toHaveLength(7);
    for (const { metadata, spec } of selecting) {
      expect(selected(spec.selector.matchLabels ?? spec.selector)).toEqual([metadata.name]);
    }
    expect(selected(one(objects, 'NetworkPolicy').spec.podSelector.matchLabels)).toHaveLength(3);
    expect(objects.filter(({ metadata }) => metadata.labels.team !== 'sre')).toEqual([]);
  });

  const PROMETHEUS = { 'app.kubernetes.io/name': 'prometheus' };
  const NGINX = { 'app.kubernetes.io/name': 'ingress-nginx' };
  const ROUTER = { 'policy-group.network.openshift.io/ingress': '' };
  const TEST = {
    'app.kubernetes.io/name': 'driftwatch',
    'app.kubernetes.io/instance': 'driftwatch',
    'app.kubernetes.io/component': 'test',
  };
  const HUB = {
    config: {
      workspaces: { platforms: [{ type: 'jupyterhub', url: 'http://127.0.0.1', tokenFile: 't', namespace: 'jhub' }] },
    },
  };
  it.for<[string, object, string, object, object, boolean]>([
    ['Prometheus', {}, 'monitoring', {}, PROMETHEUS, true],
    ['vmagent', {}, 'vm', {}, { 'app.kubernetes.io/name': 'vmagent' }, true],
    ['Alloy', {}, 'alloy', {}, { 'app.kubernetes.io/name': 'alloy' }, true],
    ['helm test', {}, 'ops', {}, TEST, true],
    ["a workspace with helm test's labels", {}, 'team-a', {}, TEST, false],
    ['a workspace', {}, 'team-a', {}, {}, false],
    [
      "a Che user's pod that is labelled as Prometheus",
      {},
      'ann-che',
      { 'app.kubernetes.io/component': 'workspaces-namespace' },
      PROMETHEUS,
      false,
    ],
    ["a hub user's pod that is labelled as Prometheus", HUB, 'jhub', {}, PROMETHEUS, false],
    ['an ingress controller, with no Ingress', {}, 'ingress', {}, NGINX, false],
    ['an ingress controller', { ingress: EVERYTHING.ingress }, 'ingress', {}, NGINX, true],
    ["OpenShift's router", { route: EVERYTHING.route }, 'openshift-ingress', ROUTER, {}, true],
  ])(
    'has a network policy that judges %s',
    async ([, values, namespace, labels, podLabels, isAdmitted], { expect }) => {
      const fits = ({ matchLabels = {}, matchExpressions = [] }: any = {}, given: any) =>
        Object.entries(matchLabels).every(([key, value]) => given[key] === value) &&
        matchExpressions.every(
          ({ key, operator, values: listed }: any) => listed.includes(given[key]) === (operator === 'In'),
        );
      const admits = ({ namespaceSelector, podSelector }: any) =>
        fits(podSelector, podLabels) &&
        (namespaceSelector
          ? fits(namespaceSelector, { 'kubernetes.io/metadata.name': namespace, ...labels })
          : namespace === 'ops');
      expect(one(await template(lab, values), 'NetworkPolicy').spec.ingress[0].from.some(admits)).toBe(isAdmitted);
    },
  );

  it('lets nobody in when the network policy names no source', async ({ expect }) => {
    const { spec } = one(await template(lab, { networkPolicy: { enabled: true, from: [] } }), 'NetworkPolicy');
    expect(spec).toEqual({ podSelector: expect.anything(), policyTypes: ['Ingress'] });
  });

  it('mounts the Secret that the ExternalSecret fills, but not in a fix that has its own', async ({ expect }) => {
    const fix = { orphans: { enabled: true, existingSecrets: [{ name: 'writer' }] } };
    const objects = await template(lab, { externalSecret: EVERYTHING.externalSecret, fix });
    const secretsOf = (kind: string) =>
      podTemplateOf(one(objects, kind)).spec.volumes[0].projected.sources.flatMap(
        (each: any) => each.secret?.name ?? [],
      );
    expect(secretsOf('Deployment')).toEqual([one(objects, 'ExternalSecret').spec.target.name]);
    expect(secretsOf('CronJob')).toEqual(['writer']);
  });

  it('ships each dashboard as it was generated, or as the user gives it', async ({ expect }) => {
    const [replaced, ...kept] = readdirSync(join(CHART, 'files/dashboards'));
    const own = '{"title":"{{ mine }}"}';
    const flags = [`--set-file=dashboards.files.${replaced!.replace('.json', '')}=${lab.write('own.json', own)}`];
    const objects = await template(lab, { dashboards: EVERYTHING.dashboards }, { flags });
    const expected = [own, ...kept.map((name) => readFileSync(join(ROOT, 'dashboards', name), 'utf8'))];
    const sidecar = objects.filter(({ metadata }) => metadata.labels.grafana_dashboard === '1');
    expect(sidecar.flatMap(({ data }) => Object.values(data))).toEqual(expected);
    expect(objects.filter(({ kind }) => kind === 'GrafanaDashboard').map(({ spec }) => spec.json)).toEqual(expected);
  });

  it("passes on the operators' own fields", async ({ expect }) => {
    const target = { template: { data: { password: '{{ .secret | trim }}' } } };
    const objects = await template(lab, {
      podMonitor: { enabled: true, namespace: 'monitoring', sampleLimit: 1_000_000 },
      dashboards: { grafanaOperator: { enabled: true, folderRef: 'sre' } },
      externalSecret: { ...EVERYTHING.externalSecret, target },
    });
    expect(one(objects, 'PodMonitor')).toMatchObject({
      metadata: { namespace: 'monitoring' },
      spec: { sampleLimit: 1_000_000, namespaceSelector: { matchNames: ['ops'] } },
    });
    expect(one(objects, 'GrafanaDashboard', 'driftwatch-dashboard-overview').spec).toEqual({
      folderRef: 'sre',
      instanceSelector: {},
      allowCrossNamespaceImport: true,
      json: expect.any(String),
    });
    expect(one(objects, 'ExternalSecret').spec.target).toEqual({ name: 'driftwatch-external', ...target });
  });

  const needing = (passwordFile: string) => ({ config: { sentinel: [{ ...SENTINEL[0], passwordFile }] } });
  const renamed = [{ name: 'redis', items: [{ key: 'password', path: 'secret' }] }];
  const host = 'driftwatch.example.com';
  it.for<[object, string[]]>([
    [{}, []],
    [needing('secret'), ['config.sentinel[0].passwordFile names the file "secret", which no Secret provides']],
    [{ ...needing('/etc/driftwatch/password'), existingSecrets: renamed }, ['"password", which no Secret']],
    [{ ...needing('./secret'), existingSecrets: renamed }, []],
    [{ ...needing('secret'), existingSecrets: [{ name: 'redis' }] }, []],
    [{ ...needing('secret'), existingSecrets: [{ name: 'redis', folder: 'shop' }] }, ['"secret"']],
    [{ ...needing('sentinel-password'), externalSecret: EVERYTHING.externalSecret }, []],
    [{ ...needing('secret'), externalSecret: EVERYTHING.externalSecret }, ['"secret"']],
    [{ ...needing('a/b/c'), extraVolumeMounts: [{ name: 'own', mountPath: '/etc/driftwatch/a' }] }, []],
    [needing('/vault/secrets/redis'), []],
    [{ config: { workspaces: { clusters: [{ name: 'west', kubeconfig: 'west' }] } } }, ['clusters[0].kubeconfig']],
    [{ webConfig: { tls_server_config: { cert_file: 'tls.crt' } } }, ['webConfig.tls_server_config.cert_file']],
    [{ prometheusRule: { enabled: true } }, ['runbook_url is a relative path']],
    [{ prometheusRule: { enabled: true }, ingress: { enabled: true, host } }, ['to whoever reaches it']],
    [{ dashboards: { grafanaOperator: { enabled: true } } }, ['instanceSelector cannot be changed later']],
  ])('with %j warns of %j', async ([values, expected], { expect }) => {
    expect(await warnings(lab, values)).toEqual(expected.map((words) => expect.stringContaining(words)));
  });

  it.for([
    [{ replicas: 2 }, "'replicas' not allowed"],
    [{ image: { tag: 1.1 } }, '/image/tag'],
    [{ config: { sentinal: [] } }, "'sentinal' not allowed"],
    [{ config: { sentinel: [{ ...SENTINEL[0], pollInterval: 5 }] } }, '/config/sentinel/0/pollInterval'],
    [{ config: 'driftwatch.yaml' }, 'give it with --set-file'],
    [{ config: 'bundle: {}' }, 'names nothing to watch'],
    [{ config: 'workspaces: { platforms: [{ type: che }] }' }, 'no platform of type "che"'],
    [{ podDisruptionBudget: { maxUnavailable: 0 } }, '/podDisruptionBudget/maxUnavailable'],
    [{ serviceMonitor: { enabled: true }, podMonitor: { enabled: true } }, 'scraped twice'],
    [{ externalSecret: { enabled: true } }, 'needs data or dataFrom'],
    [{ prometheusRule: { enabled: true, rules: 'alerts/driftwatch.rules.yaml' } }, 'give it with --set-file'],
    [{ prometheusRule: { enabled: true }, config: { bundle: { forgetAfter: '2d' } } }, 'config.bundle (forgetAfter)'],
    [{ prometheusRule: { enabled: true }, config: { bundle: { labels: { cluster: 'a' } } } }, '(labels.cluster)'],
    [
      { prometheusRule: { enabled: true }, config: { bundle: { alerts: { WorkspaceOrphaned: { threshold: 2 } } } } },
      '(alerts.WorkspaceOrphaned.threshold)',
    ],
    [{ ingress: { enabled: true } }, 'ingress.host is required'],
    [{ serviceMonitor: { samplelimit: 1 } }, "'samplelimit' not allowed"],
    [{ dashboards: { grafanaOperator: { folderRef: 'a', folderUID: 'b' } } }, 'not both'],
    [{ dashboards: { files: { mine: 'mine.json' } } }, 'give it with --set-file'],
    [{ config: { sentinel: SENTINEL }, fix: { orphans: { enabled: true } } }, 'needs a workspaces section'],
    [
      { config: { workspaces: { platforms: [{ type: 'devworkspace' }] } }, fix: { scaleDown: { enabled: true } } },
      'protectNodes',
    ],
    [{ fix: { scaleDown: { enabled: true, serviceAccount: { name: 'driftwatch' } } } }, 'cannot share'],
    [{ fix: { orphans: { enabled: true, extraArgs: ['--delete-volumes'] } } }, "'extraArgs' not allowed"],
    [{ fix: { orphans: { enabled: true, minAge: '1h --delete-volumes' } } }, '/fix/orphans/minAge'],
  ] as const)('refuses %j', async ([values, message], { expect }) => {
    await expect(template(lab, values)).rejects.toThrow(message);
  });

  it("gives the CronJob none of the exporter's extra flags", async ({ expect }) => {
    const objects = await template(lab, { extraArgs: ['--delete-volumes'], fix: { orphans: { enabled: true } } });
    expect(JSON.stringify(one(objects, 'CronJob'))).not.toContain('--delete-volumes');
  });
});
