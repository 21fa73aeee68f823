/**
 * Stands in for the Prometheus Operator under kube-prometheus-stack's defaults, since no operator runs here. It reads
 * the monitors, rules and AlertmanagerConfigs once, and starts a real Prometheus and Alertmanager on them. Every `for`
 * and `group_wait` is shortened.
 */
import { join } from 'node:path';
import { startAlertmanager } from '../../lab/alertmanager.ts';
import { ROOT } from '../../lab/installers.ts';
import type { Kubernetes, Manifest } from '../../lab/kubernetes.ts';
import type { Lab } from '../../lab/lab.ts';
import { startPrometheus } from '../../lab/prometheus.ts';

const GROUP = 'monitoring.coreos.com';
const RELEASE = 'labelSelector=release%3Dkube-prometheus-stack';
const KINDS = { Prometheus: 'v1', ServiceMonitor: 'v1', PrometheusRule: 'v1', AlertmanagerConfig: 'v1alpha1' };

export async function installDefinitions({ admin }: Kubernetes) {
  const pluralOf = (kind: string) => `${kind.toLowerCase()}${kind.endsWith('s') ? 'es' : 's'}`;
  await Promise.all(
    Object.entries(KINDS).map(([kind, version]) =>
      admin.installCrd({ group: GROUP, version, kind, plural: pluralOf(kind), namespaced: true }),
    ),
  );
  const selector = { matchLabels: { release: 'kube-prometheus-stack' } };
  await admin.create({
    apiVersion: `${GROUP}/v1`,
    kind: 'Prometheus',
    metadata: { namespace: 'monitoring', name: 'main' },
    spec: { ruleSelector: selector, serviceMonitorSelector: selector },
  });
}

/** The operator keeps each AlertmanagerConfig to the alerts of its namespace, and prefixes its receivers. */
async function convert({ admin }: Kubernetes, { metadata: { namespace, name }, spec }: Manifest) {
  const matchers = (given: any[]) =>
    [...given, { name: 'namespace', matchType: '=', value: namespace }].map(
      (each) => `${each.name}${each.matchType}${JSON.stringify(each.value)}`,
    );
  const receivers = spec.receivers.map(async (receiver: any) => {
    const [{ apiURL, sendResolved, titleLink, ...texts }] = receiver.slackConfigs;
    const secret = await admin.get({ apiVersion: 'v1', kind: 'Secret', metadata: { namespace, name: apiURL.name } });
    const api_url = Buffer.from(secret!.data[apiURL.key], 'base64').toString();
    const slack = { api_url, send_resolved: sendResolved, title_link: titleLink, ...texts };
    return { name: `${namespace}/${name}/${receiver.name}`, slack_configs: [slack] };
  });
  return {
    route: {
      receiver: `${namespace}/${name}/${spec.route.receiver}`,
      matchers: matchers(spec.route.matchers),
      group_by: spec.route.groupBy,
      continue: true,
    },
    receivers: await Promise.all(receivers),
    inhibitRules: spec.inhibitRules.map(({ sourceMatch, targetMatch, equal }: any) => ({
      source_matchers: matchers(sourceMatch),
      target_matchers: matchers(targetMatch),
      equal,
    })),
  };
}

/** `port` is that of the one pod behind the monitored Service. */
export async function startMonitoringStack(lab: Lab, kubernetes: Kubernetes, port: number) {
  const list = async (path: string): Promise<Manifest[]> =>
    (await kubernetes.admin.request('GET', `/apis/${GROUP}/${path}`)).items;

  const teams = await Promise.all(
    (await list('v1alpha1/alertmanagerconfigs')).map((each) => convert(kubernetes, each)),
  );
  const alertmanager = await startAlertmanager(lab, {
    config: () => ({
      templates: [join(ROOT, 'alerts/driftwatch.tmpl')],
      route: { receiver: 'null', group_wait: '1s', group_interval: '1s', routes: teams.map(({ route }) => route) },
      receivers: [{ name: 'null' }, ...teams.flatMap(({ receivers }) => receivers)],
      inhibit_rules: teams.flatMap(({ inhibitRules }) => inhibitRules),
    }),
  });

  const ruleFiles = (await list(`v1/prometheusrules?${RELEASE}`)).map(({ metadata, spec }) =>
    lab.write(
      `${metadata.uid}.rules.json`,
      JSON.stringify(spec, (key, value) => (key === 'for' ? '1s' : value)),
    ),
  );
  const [monitor] = await list(`v1/servicemonitors?${RELEASE}`);
  const job = monitor!.spec.endpoints[0].relabelings.find(({ targetLabel }: any) => targetLabel === 'job').replacement;
  const { namespace, name } = monitor!.metadata;
  const targetLabels = { namespace, service: name, pod: `${name}-0`, container: 'driftwatch', endpoint: 'metrics' };
  return startPrometheus(lab, { jobs: { [job]: [port] }, targetLabels, ruleFiles, alertmanager });
}
