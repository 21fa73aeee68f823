import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'vitest';
import { parse } from 'yaml';
import { ALERTS } from '../../../src/bundle/alerts/list.ts';
import { run } from '../../lab/daemon.ts';
import { driftwatch } from '../../lab/exporter.ts';
import { program } from '../../lab/programs.ts';
import { suiteLab } from '../../lab/scope.ts';
import { CHART, one, type ReleaseOptions, template } from './helm.ts';

const lab = suiteLab();
const promtool = (...words: string[]) => run(program('promtool'), words);
const rulesOf = ({ groups }: any): any[] => groups.flatMap((group: any) => group.rules);

/** A release's rule file, and the labels that its monitor has Prometheus give to a target. */
async function release(values: object, options: ReleaseOptions = {}, monitor = 'ServiceMonitor') {
  const enabled = { [monitor === 'PodMonitor' ? 'podMonitor' : 'serviceMonitor']: { enabled: true } };
  const prometheusRule = { enabled: true, compat: { enabled: true } };
  const objects = await template(lab, { ...enabled, prometheusRule, ...values }, options);
  const { metadata, spec } = one(objects, monitor);
  const [{ relabelings }] = spec.endpoints ?? spec.podMetricsEndpoints;
  const job = relabelings.find(({ targetLabel }: any) => targetLabel === 'job').replacement;
  const ruleFile = one(objects, 'PrometheusRule').spec;
  const target = `job="${job}", namespace="${metadata.namespace}"`;
  return { job, target, rules: rulesOf(ruleFile), path: lab.write(`${randomUUID()}.json`, ruleFile) };
}

describe.concurrent("the chart's PrometheusRule", () => {
  it("passes promtool, keeps the alerts' templates, and labels each with the namespace", async ({ expect }) => {
    const { path, rules } = await release({}, { namespace: '123' });
    const generated = rulesOf(parse(readFileSync(join(CHART, 'files/alerts/driftwatch.rules.yaml'), 'utf8')));
    expect(await promtool('check', 'rules', '--lint-fatal', path)).toMatchObject({ code: 0, stderr: '' });
    expect(rules.filter(({ alert }) => alert)).toEqual(
      generated
        .filter(({ alert }) => alert)
        .map((rule) => ({
          ...rule,
          expr: expect.any(String),
          labels: { ...rule.labels, namespace: '{{ or $labels.namespace "123" }}' },
          annotations: {
            ...rule.annotations,
            command: rule.annotations.command.replace(
              /(?<=^|")driftwatch /,
              'kubectl -n 123 exec deploy/driftwatch -- $&',
            ),
          },
        })),
    );
    expect(rules.filter(({ expr }) => expr.includes('job=~'))).toEqual([]);
  });

  it('alerts and records for its own release alone, and holds a page through an outage', async ({ expect }) => {
    const alertsOnly = { prometheusRule: { enabled: true } };
    const [faulty, namesake, neighbour] = await Promise.all([
      release({}, { namespace: 'east' }),
      release(alertsOnly, { namespace: 'west' }, 'PodMonitor'),
      release({ ...alertsOnly, fullnameOverride: 'second' }, { namespace: 'east', name: 'second' }),
    ]);
    const orphans = 'check="orphaned-workspace", reason="untracked", target="default"';
    const series = (name: string, { target } = faulty, labels = '') => `${name}{${target}, instance="a", ${labels}}`;
    const input = {
      [series('up')]: '1x16 0x13',
      [series('driftwatch_finding_note_info', faulty, `${orphans}, alert="WorkspaceOrphaned", finding_id="a"`)]: '1x16',
      [series('driftwatch_sentinel_failovers_total', faulty, 'redis_group="g", shard="s"')]: '0x2 1x13',
      [series('up', namesake)]: '1x30',
      [series('driftwatch_findings', namesake, orphans)]: '0x30',
      [series('up', neighbour)]: '1x30',
    };
    const expectation = (at: string, expr: string, ...labels: string[]) => ({
      eval_time: at,
      expr,
      exp_samples: labels.map((each) => ({ labels: `{${faulty.target}, ${each}}`, value: 1 })),
    });
    const firing = 'count by (job, namespace, alertname) (ALERTS{alertstate="firing"})';
    const tests = [
      {
        interval: '1m',
        input_series: Object.entries(input).map(([name, values]) => ({ series: name, values })),
        promql_expr_test: [
          expectation('16m', firing, 'alertname="WorkspaceOrphaned"'),
          expectation('16m', 'sum by (job, namespace, shard) (saas_redis_sentinel_switch_master_count)', 'shard="s"'),
          expectation('29m', firing, 'alertname="WorkspaceOrphaned"', 'alertname="DriftwatchMissing"'),
        ],
      },
    ];
    const file = lab.write('releases.json', { rule_files: [faulty.path, namesake.path, neighbour.path], tests });
    expect(await promtool('test', 'rules', file)).toMatchObject({ code: 0, stderr: '' });
    expect(neighbour.job, 'the dashboards look for this word').toContain('driftwatch');
  });

  it('takes the rules that a user generates with their own settings', async ({ expect }) => {
    const bundle = {
      labels: { team: 'sre' },
      disabled: ['WorkspaceOrphaned'],
      alerts: { SentinelNoQuorum: { for: '7m' } },
    };
    const config = lab.write('own.yaml', { workspaces: {}, bundle });
    await driftwatch(['generate', `--config.file=${config}`, `--out=${lab.folder}/own`]);
    const flags = [`--set-file=config=${config},prometheusRule.rules=${lab.folder}/own/alerts/driftwatch.rules.yaml`];
    const { path, rules } = await release({ prometheusJob: 'mine' }, { flags });
    expect(await promtool('check', 'rules', path)).toMatchObject({ code: 0 });
    expect(rules.map(({ alert }) => alert)).not.toContain('WorkspaceOrphaned');
    expect(rules.find(({ alert }) => alert === 'SentinelNoQuorum')).toMatchObject({
      for: '7m',
      expr: expect.stringContaining('job="mine"'),
      labels: { team: expect.stringContaining('"sre"'), namespace: expect.stringContaining('"ops"') },
    });
  });

  it("lets a subject's labels, of any name, win over the chart's and the bundle's", async ({ expect }) => {
    const sentinel = [{ name: 'owned', addresses: ['127.0.0.1'], labels: { namespace: 'shop', squad: 'red' } }];
    const config = JSON.stringify({ sentinel, bundle: { labels: { squad: 'sre' } } });
    const { path, target } = await release({ config, prometheusRule: { enabled: true } });
    const input = {
      'driftwatch_labels{kind="sentinel", redis_group="owned", label_namespace="shop", label_squad="red"': 1,
      'driftwatch_sentinel_reachable_sentinels{redis_group="owned"': 0,
      'driftwatch_sentinel_reachable_sentinels{redis_group="other"': 0,
    };
    const story = {
      interval: '1m',
      input_series: Object.entries(input).map(([name, value]) => ({
        series: `${name}, ${target}}`,
        values: `${value}x5`,
      })),
      promql_expr_test: [
        {
          eval_time: '4m',
          expr: 'count by (redis_group, namespace, squad) (ALERTS{alertname="SentinelGroupUnreachable"})',
          exp_samples: [
            { labels: '{redis_group="owned", namespace="shop", squad="red"}', value: 1 },
            { labels: '{redis_group="other", namespace="ops", squad="sre"}', value: 1 },
          ],
        },
      ],
    };
    const file = lab.write('labels.json', { rule_files: [path], tests: [story] });
    expect(await promtool('test', 'rules', file)).toMatchObject({ code: 0, stderr: '' });
  });

  const host = 'driftwatch.example.com';
  it.for([
    [
      { config: { bundle: { runbookBaseUrl: 'http://localhost/books' } }, route: { enabled: true, host } },
      'http://localhost/books/',
    ],
    [{ ingress: { enabled: true, host } }, `http://${host}/runbooks/`],
    [{ ingress: { enabled: true, host, tls: { secretName: 'tls' } } }, `https://${host}/runbooks/`],
    [{ route: { enabled: true, host } }, `https://${host}/runbooks/`],
    [{ route: { enabled: true }, ingress: { host } }, 'runbooks/'],
  ] as const)('with %j links to the runbooks in %s', async ([values, folder], { expect }) => {
    const alerts = (await release(values)).rules.filter(({ alert }) => alert);
    expect(alerts.map(({ annotations }) => annotations.runbook_url)).toEqual(
      alerts.map(({ alert }) => `${folder}${alert}.md`),
    );
  });

  it('gives the same rules as `generate` for the settings that it follows by itself', async ({ expect }) => {
    const bundle = {
      labels: { team: 'sre', note: 'a "{{ $value }}"' },
      annotations: { owner: '{{ $labels.team }}' },
      grafanaUrl: 'http://localhost/grafana',
      disabled: ['WorkspaceOrphaned', ...ALERTS.filter(({ group }) => group === 'twemproxy').map(({ name }) => name)],
      alerts: {
        SentinelNoQuorum: { severity: 'critical', for: '7m', keepFiringFor: '1h', labels: { team: 'data' } },
        DriftwatchMissing: { annotations: { owner: 'sre', summary: 'Blind' } },
      },
    };
    const config = lab.write('same.yaml', { workspaces: {}, bundle });
    await driftwatch(['generate', `--config.file=${config}`, `--out=${lab.folder}/same`]);
    const flags = [`--set-file=prometheusRule.rules=${lab.folder}/same/alerts/driftwatch.rules.yaml`];
    const [patched, generated] = await Promise.all([release({ config: { bundle } }), release({}, { flags })]);
    expect(patched.rules.filter(({ alert }) => alert)).toEqual(generated.rules.filter(({ alert }) => alert));
  });

  it('keeps the labels of every alert when a routing label is removed, so that none pages again', async ({
    expect,
  }) => {
    const withLabels = async (labels: object) => {
      const config = {
        sentinel: [{ name: 'a', addresses: ['127.0.0.1'], labels }],
        bundle: { labels: { squad: 'sre' } },
      };
      return (await release({ config })).rules.flatMap(({ alert, labels: own }) => (alert ? [[alert, own]] : []));
    };
    expect(await withLabels({ namespace: 'shop', squad: 'red' })).toEqual(await withLabels({}));
  });

  it('refuses rules that were generated for another version', async ({ expect }) => {
    const text = readFileSync(join(CHART, 'files/alerts/driftwatch.rules.yaml'), 'utf8').replace(/^#.*\n/, '');
    const flags = [`--set-file=prometheusRule.rules=${lab.write('old.yaml', text)}`];
    await expect(release({}, { flags })).rejects.toThrow(/prometheusRule.rules was not generated for driftwatch/);
  });
});
