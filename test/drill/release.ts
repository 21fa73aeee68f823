/** The chart's release, and the Prometheus and Alertmanager that watch it. Only the Prometheus Operator is played. */
import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { type Cluster, every } from '../cluster/cluster.ts';
import { CHART, helmHomes } from '../e2e/deploy/helm.ts';
import { installDefinitions } from '../e2e/deploy/monitoring-stack.ts';
import { exampleFor, startAlertmanager } from '../lab/alertmanager.ts';
import { output } from '../lab/daemon.ts';
import { driftwatch, MAIN, type Report } from '../lab/exporter.ts';
import type { Lab } from '../lab/lab.ts';
import { program } from '../lab/programs.ts';
import { startPrometheus } from '../lab/prometheus.ts';
import { openRunbook, paste } from '../lab/runbook.ts';
import type { Match } from '../lab/scrape.ts';
import { until } from '../lab/wait.ts';
import { Pager } from './pager.ts';
import { PASSWORD } from './redis.ts';

const NAMESPACE = 'driftwatch';
const SHORT = {
  grace: { orphan: '20s', start: '30s', unprotectedNode: '20s' },
  bundle: { atMost: { for: '30s', keepFiringFor: '30s' } },
  route: { group_wait: '3s', group_interval: '5s' },
};

export async function prepareRelease(lab: Lab, cluster: Cluster, redisNamespaces: string[], isShort: boolean) {
  const { admin } = cluster;
  const command = lab.write('bin/driftwatch', `#!/bin/sh\nexec '${process.execPath}' '${MAIN}' "$@"\n`);
  await output('chmod', ['+x', command]);
  const PATH = [command, program('helm'), program('kubectl')]
    .map((path) => dirname(path))
    .concat(process.env.PATH!)
    .join(delimiter);
  const workspaces = isShort ? { grace: SHORT.grace } : {};
  const withFixes = { ...workspaces, platforms: [{ type: 'devworkspace', protectNodes: true }] };
  /** What an engineer has set, with a configuration for the commands that write. */
  const env = {
    ...helmHomes(lab),
    PATH,
    KUBECONFIG: cluster.kubeconfig,
    CONTEXT: 'lab',
    REDISCLI_AUTH: PASSWORD,
    DRIFTWATCH_CONFIG_FILE: lab.write('own.yaml', { workspaces: withFixes }),
  };
  const shell = (script: string, more: Match = {}) => paste(script, lab.folder, { ...env, ...more });
  // `check` tells of findings, and of a source that is down, by its exit status.
  const pager = new Pager((line) => shell(/driftwatch check/.test(line) ? `${line} || [[ $? == [13] ]]` : line));

  const flags = [`--namespace=${NAMESPACE}`, '--wait', '--timeout=5m'];
  if (isShort) {
    await driftwatch([
      'generate',
      `--config.file=${lab.write('bundle.yaml', { bundle: SHORT.bundle })}`,
      `--out=${lab.folder}`,
    ]);
  }
  const rules = isShort ? readFileSync(join(lab.folder, 'alerts/driftwatch.rules.yaml'), 'utf8') : '';
  const sentinelDiscovery = [
    {
      selector: 'app.kubernetes.io/name=redis',
      namespaces: redisNamespaces,
      passwordFile: 'redis-password',
      namespaceLabels: { namespace: 'kubernetes.io/metadata.name' },
    },
  ];
  function upgrade(section: object, more: object = {}) {
    const values = {
      serviceMonitor: { enabled: true },
      prometheusRule: { enabled: true, rules },
      existingSecrets: [{ name: 'redis' }],
      config: { workspaces: section, sentinelDiscovery },
      ...more,
    };
    return shell(
      `helm upgrade --install driftwatch '${CHART}' ${flags.join(' ')} --values ${lab.write('values.json', values)}`,
    );
  }

  async function exporters(): Promise<any[]> {
    const { items } = await admin.request(
      'GET',
      `/api/v1/namespaces/${NAMESPACE}/pods?labelSelector=app.kubernetes.io/component=exporter`,
    );
    return items.filter(({ status }: any) => status.podIP);
  }
  async function url() {
    const ready = (await exporters()).filter(
      ({ metadata, status }) => !metadata.deletionTimestamp && status.containerStatuses[0].ready,
    );
    return `http://${ready.at(-1).status.podIP}:10180`;
  }
  const report = () =>
    until('a report', async () => (await (await fetch(`${await url()}/api/v1/findings`)).json()) as Report);
  const findingsOf = async ({ alertname, reason, ...labels }: Match) =>
    (await report()).findings.filter(
      (one) =>
        one.alert === alertname &&
        (reason ?? one.reason) === one.reason &&
        Object.entries(one.subject).every(([key, value]) => (labels[key] ?? value) === value),
    );

  async function startMonitoring() {
    const targets = lab.write('targets.json', []);
    every(lab, 2000, async () => {
      const groups = (await exporters()).map(({ metadata, status }) => ({
        targets: [`${status.podIP}:10180`],
        labels: { namespace: NAMESPACE, pod: metadata.name },
      }));
      lab.write('targets.json', groups);
    });
    const { spec } = (await admin.get({
      apiVersion: 'monitoring.coreos.com/v1',
      kind: 'PrometheusRule',
      metadata: { namespace: NAMESPACE, name: 'driftwatch' },
    }))!;
    const alertmanager = await startAlertmanager(lab, {
      config: (webhook) => exampleFor(webhook, isShort ? SHORT.route : {}),
      onNotification: (notification) => pager.receive(notification),
    });
    return startPrometheus(lab, {
      jobs: { [`${NAMESPACE}/driftwatch`]: targets },
      ruleFiles: [lab.write('rules.json', spec)],
      alertmanager,
      interval: isShort ? '5s' : '15s',
    });
  }

  return {
    pager,
    shell,
    report,
    async install() {
      await installDefinitions(cluster);
      await cluster.namespace(NAMESPACE);
      await shell(
        `kubectl --namespace ${NAMESPACE} create secret generic redis --from-literal redis-password=${PASSWORD}`,
      );
      await upgrade(workspaces);
      await shell(`helm test driftwatch --namespace ${NAMESPACE}`);
      return startMonitoring();
    },
    enableFixes: () =>
      upgrade(withFixes, {
        fix: { orphans: { enabled: true, minAge: '0s', suspend: true }, scaleDown: { enabled: true } },
      }),
    /** Pastes the mitigation of a page's finding, and waits until that has ended. */
    mitigate: async ({ labels }: { labels: Match }, values: Match = {}) => {
      const [finding] = await findingsOf(labels);
      const { mitigation } = await openRunbook(await url(), finding!);
      // A plan that is not applied exits with 1.
      for (const block of mitigation)
        await shell(/^driftwatch(?!.*--apply)/.test(block) ? `${block} || [ $? = 1 ]` : block, values);
      await until(`${labels.alertname} to end`, async () => (await findingsOf(labels)).length === 0, {
        timeout: 120_000,
        interval: 1000,
      });
    },
  };
}
