import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ALERT_NAMES } from '../../../src/bundle/alerts/list.ts';
import { CASES } from '../../bundle/cases.ts';
import { labelsOf as labelsOfAlert, ruleOf } from '../../bundle/expectations.ts';
import { A, B, GROUP } from '../../bundle/worlds.ts';
import { EXAMPLE, exampleFor, startAlertmanager } from '../../lab/alertmanager.ts';
import { output } from '../../lab/daemon.ts';
import { program } from '../../lab/programs.ts';
import { startTcpServer } from '../../lab/relay.ts';
import { testLab } from '../../lab/scope.ts';

const example = readFileSync(EXAMPLE, 'utf8');

/** The labels that the alert has in its promtool tests. */
const labelsOf = (alertname: string, changes = {}) => ({
  alertname,
  ...labelsOfAlert(ruleOf(alertname), CASES[alertname]!.culprit),
  ...changes,
});

async function startWithExample(change = (config: any) => config) {
  const alertmanager = await startAlertmanager(testLab(), {
    config: (url) => change(exampleFor(url, { group_wait: '2s' })),
  });
  const api = `${alertmanager.url}/api/v2/alerts`;
  return {
    ...alertmanager,
    async send(alerts: object[], annotationsOf?: (labels: any) => object) {
      const body = JSON.stringify(alerts.map((labels) => ({ labels, annotations: annotationsOf?.(labels) })));
      const response = await fetch(api, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
      if (!response.ok) throw new Error(await response.text());
    },
    async inhibited() {
      const alerts = (await (await fetch(`${api}?active=false`)).json()) as { labels: object }[];
      return alerts.map(({ labels }) => labels);
    },
  };
}

test('amtool accepts the example, and every alert that it names exists', async () => {
  expect(await output(program('amtool'), ['check-config', EXAMPLE])).toContain('SUCCESS');
  const named = [...example.matchAll(/alertname=~?"(.*?)"/g)].flatMap(([, names]) => names!.split('|'));
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter((name) => !ALERT_NAMES.some((alert) => RegExp(`^${name}$`).test(alert)))).toEqual([]);
});

test.each([
  ['critical', 'pager'],
  ['warning', 'chat'],
  ['info', 'nobody'],
])('%s goes to %s', async (severity, receiver) => {
  const route = await output(program('amtool'), [
    'config',
    'routes',
    'test',
    `--config.file=${EXAMPLE}`,
    `severity=${severity}`,
  ]);
  expect(route.trim()).toBe(receiver);
});

test('a hundred orphans are one notification, and a dead master is one page, with why no failover came', async () => {
  const alertmanager = await startWithExample();
  const orphans = Array.from({ length: 100 }, (_, id) =>
    labelsOf('WorkspaceOrphaned', { workspace_id: `ws-${id}`, workspace_namespace: `user-${id}` }),
  );
  const symptoms = [
    'SentinelFailoverAborted',
    'SentinelNoPromotableReplica',
    'SentinelNoQuorum',
    'TwemproxyBackendDown',
  ].map((name) => labelsOf(name, GROUP));
  await alertmanager.send([labelsOf('SentinelMasterDown'), ...symptoms, ...orphans]);

  const received = () =>
    alertmanager.notifications
      .map(({ receiver, groupLabels, alerts }) => [receiver, groupLabels.alertname, alerts.length].join(' '))
      .sort();
  await expect.poll(() => received().length).toBeGreaterThanOrEqual(5);
  // Whatever was due with the first five has been sent by the time that a later alert is.
  await alertmanager.send([labelsOf('DriftwatchReloadRejected')]);
  await expect
    .poll(received)
    .toEqual([
      'chat DriftwatchReloadRejected 1',
      'chat SentinelFailoverAborted 1',
      'chat SentinelNoPromotableReplica 1',
      'chat SentinelNoQuorum 1',
      'chat WorkspaceOrphaned 100',
      'pager SentinelMasterDown 1',
    ]);
});

test.each<[string, string, object, object]>([
  ['SentinelMasterDown', 'TwemproxyBackendDown', { ...GROUP, redis_server: A }, { redis_server: B }],
  ['SentinelMasterDown', 'TwemproxyBackendDown', { ...GROUP, redis_server: A }, { redis_group: 'queues' }],
  ['SentinelShardFlapping', 'SentinelFailover', {}, { redis_group: 'queues' }],
  ['SentinelGroupUnreachable', 'DriftwatchSourceDown', { ...GROUP, source: 'sentinel' }, { source: 'kubernetes' }],
  ['SentinelGroupUnreachable', 'DriftwatchSourceDown', { ...GROUP, source: 'sentinel' }, { redis_group: 'queues' }],
  ['DriftwatchLoginFailed', 'DriftwatchSourceDown', { ...GROUP, source: 'sentinel' }, { redis_group: 'queues' }],
  ['TwemproxySlaveRwUsingMaster', 'TwemproxyConfigStale', {}, { pool: 'writes' }],
  ['WorkspaceStuckTerminating', 'WorkspaceCleanupBlocked', {}, { workspace_id: 'another' }],
  ['DriftwatchMissing', 'DriftwatchReplicaDown', {}, { job: 'another' }],
])('%s holds back %s, for its own subject only', async (cause, symptom, same, other) => {
  const alertmanager = await startWithExample();
  await alertmanager.send([labelsOf(symptom, { ...same, ...other }), labelsOf(symptom, same), labelsOf(cause)]);
  await expect.poll(() => alertmanager.inhibited()).toEqual([labelsOf(symptom, same)]);
});

test('a phone gets the summary, the cause, the command and the links, briefly and as text', async () => {
  let mail = '';
  const smtp = await startTcpServer(testLab(), (socket) => {
    let isBody = false;
    socket.setEncoding('utf8').write('220 lab\r\n');
    socket.on('data', (text: string) => {
      if (isBody) mail += text;
      if (isBody && !mail.endsWith('\r\n.\r\n')) return;
      isBody = text.startsWith('DATA');
      socket.write(isBody ? '354 go\r\n' : text.startsWith('QUIT') ? '221 bye\r\n' : '250 ok\r\n');
    });
  });
  const alertmanager = await startWithExample((config) => {
    Object.assign(config.receivers[2].email_configs[0], { smarthost: smtp.address, require_tls: false });
    const routes = ['pager', 'chat', 'mail'].map((receiver) => ({ receiver, continue: true }));
    return { ...config, route: { ...config.route, routes } };
  });
  const orphans = Array.from({ length: 200 }, (_, id) => labelsOf('WorkspaceOrphaned', { workspace_id: `ws-${id}` }));
  await alertmanager.send(orphans, ({ workspace_id }) => ({
    summary: `Workspace ${workspace_id} is orphaned`,
    description: 'Owner: <!channel>.',
    command: 'kubectl get pods',
    runbook_url: 'https://driftwatch.invalid/runbooks/WorkspaceOrphaned.md',
    dashboard_url: 'd/driftwatch-workspaces',
  }));

  await expect
    .poll(() => [Object.keys(alertmanager.messages).sort(), mail.endsWith('\r\n.\r\n')])
    .toEqual([['/pagerduty', '/slack'], true]);
  const title = 'Workspace ws-0 is orphaned (200 alerts)';
  const [slack] = alertmanager.messages['/slack']![0].attachments;
  const { payload } = alertmanager.messages['/pagerduty']![0];
  expect([slack.title, slack.fallback, payload.summary, /^Subject: (.*)/m.exec(mail)![1]]).toEqual(
    Array(4).fill(title),
  );
  expect(slack.text).toMatch(/^Owner: &lt;!channel&gt;.\n```kubectl get pods```\n<https:.*\|Runbook> \n/);
  expect(payload.custom_details.firing).toMatch(
    /^Workspace ws-0 is orphaned\nOwner: <!channel>.\nRun: kubectl get pods\nRunbook: https:/,
  );
  expect(mail).toContain('<p>Owner: &lt;!channel&gt;.</p>');
  for (const text of [slack.text, JSON.stringify(payload), mail]) {
    expect(text).toContain('These are 3 of 200');
    expect(text.length).toBeLessThan(4000);
  }
});
