/** Follows docs/first-page.md: its files are saved, and its commands run in a shell, as they are written. */
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { startWebhook } from '../../lab/alertmanager.ts';
import { output } from '../../lab/daemon.ts';
import { MAIN } from '../../lab/exporter.ts';
import { ROOT } from '../../lab/installers.ts';
import { startKubernetes } from '../../lab/kubernetes.ts';
import { program } from '../../lab/programs.ts';
import { testLab } from '../../lab/scope.ts';
import { startSentinelGroup } from '../../lab/sentinel.ts';
import { bitnamiPod } from '../sentinel/pods.ts';
import { helmHomes } from './helm.ts';
import { installDefinitions, startMonitoringStack } from './monitoring-stack.ts';
import { startPod } from './pod.ts';

const PAGE = readFileSync(join(ROOT, 'docs/first-page.md'), 'utf8');
const STEPS = PAGE.slice(PAGE.indexOf('## 2.'));
const blocks = (language: string) =>
  [...STEPS.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, text]) => text!);
const PATIENT = { timeout: 60_000 };

test("the manual leads from a cluster with no configuration to a team's pages, and to other alerts in driftwatch's own", async () => {
  const lab = testLab();
  const kubernetes = await startKubernetes(lab);
  await installDefinitions(kubernetes);
  const group = await startSentinelGroup(lab, { sentinels: 1, downAfter: 3000 });
  await kubernetes.admin.create(bitnamiPod('shop/cache-0', group.sentinels[0]!));
  const received: Record<'shop' | 'own', { title: string; title_link: string; text: string }[]> = { shop: [], own: [] };
  symlinkSync(MAIN, join(lab.folder, 'driftwatch'));
  const env = {
    ...helmHomes(lab),
    PATH: [lab.folder, dirname(program('helm')), dirname(program('kubectl')), process.env.PATH].join(delimiter),
    KUBECONFIG: kubernetes.kubeconfig,
    IMAGE: 'localhost/driftwatch',
    SHOP_URL: await startWebhook(lab, ({ attachments }: any) => received.shop.push(...attachments)),
    OWN_URL: await startWebhook(lab, ({ attachments }: any) => received.own.push(...attachments)),
  };

  // Here the pod shares the machine's loopback, where only a port of the lab's is sure to be closed.
  const closed = `127.0.0.1:${await lab.port()}`;
  for (const text of blocks('yaml')) lab.write(/^# (\S+)/.exec(text)![1]!, text.replace('127.0.0.1:1', closed));
  symlinkSync(join(ROOT, 'deploy'), join(lab.folder, 'deploy'));
  await output('/bin/sh', ['-e', '-c', blocks('sh').join('\n')], { cwd: lab.folder, env });

  const metadata = { namespace: 'driftwatch', name: 'driftwatch' };
  const exporter = await startPod(lab, kubernetes, { apiVersion: 'apps/v1', kind: 'Deployment', metadata });
  await startMonitoringStack(lab, kubernetes, Number(new URL(exporter.url).port));

  const pagesOf = (team: 'shop' | 'own') => received[team].map(({ title_link }) => title_link);
  const runbook = (alert: string) => `http://driftwatch.example.com/runbooks/${alert}.md`;
  await expect.poll(() => pagesOf('shop'), PATIENT).toContain(runbook('SentinelGroupUnreachable'));
  expect((await fetch(`${exporter.url}/runbooks/SentinelGroupUnreachable.md`)).status).toBe(200);

  await group.killMaster('shard01');
  await expect
    .poll(() => received.shop.find(({ title_link }) => title_link === runbook('SentinelFailover')), PATIENT)
    .toMatchObject({ title: expect.stringContaining('shop/cache'), text: expect.stringContaining('kubectl') });

  await exporter.daemon.kill();
  await expect.poll(() => pagesOf('own'), PATIENT).toContain(runbook('DriftwatchMissing'));
  expect(pagesOf('shop')).not.toContain(runbook('DriftwatchMissing'));
  expect(pagesOf('own').filter((link) => link.includes('Sentinel'))).toEqual([]);
});
