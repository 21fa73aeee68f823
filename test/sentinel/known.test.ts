import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { draftOf } from '../../src/cli/init-text.ts';
import type { Survey } from '../../src/cli/survey.ts';
import { loadConfig } from '../../src/config/config.ts';
import { DEFAULT_CLUSTER } from '../../src/kubernetes/schema.ts';
import { matchesLabels, parseLabelSelector } from '../../src/kubernetes/selector.ts';
import { seenSentinel } from '../../src/sentinel/known.ts';
import { suiteLab } from '../lab/scope.ts';

const lab = suiteLab();
const K = 'app.kubernetes.io';

function seen(labels: object, containerPort = 26_379) {
  const metadata = { namespace: 'shop', name: 'pod-0', uid: '1', labels };
  const containers = [{ name: 'main', ports: [{ containerPort }] }];
  return seenSentinel({ metadata, spec: { containers }, status: { phase: 'Running' } }, {
    ...metadata,
    owners: '',
  } as never);
}

async function drafted(survey: Partial<Survey>) {
  const { lines, needs } = draftOf({ platforms: [], sentinels: [], ...survey } as Survey, DEFAULT_CLUSTER, false);
  for (const [file] of needs) lab.write(file, 'secret');
  const text = lines.join('\n');
  return { text, needs, config: await loadConfig(lab.write('driftwatch.yaml', text)) };
}

test.each([
  ['Bitnami', { [`${K}/name`]: 'valkey', [`${K}/instance`]: 'cart' }],
  ['Spotahome', { [`${K}/part-of`]: 'redis-failover', [`${K}/component`]: 'sentinel', [`${K}/name`]: 'cart' }],
  ['Opstree', { redis_setup_type: 'sentinel', app: 'cart' }],
  ['redis-ha', { app: 'redis-ha', release: 'cart' }],
  ["sentinel's port", { app: 'home-made', release: 'cart' }],
])('init writes an entry that finds the group again: %s', async (title, labels: Record<string, string>) => {
  const { text, config } = await drafted({ sentinels: [seen(labels)!] });
  const [{ selector, groupLabel }] = config.sentinelDiscovery as [any];
  expect([matchesLabels(parseLabelSelector(selector), labels), labels[groupLabel]]).toEqual([true, 'cart']);
  expect(text).toContain(title);
});

test('a Redis with no sentinel is no group', () => {
  expect(seen({ [`${K}/name`]: 'redis', [`${K}/instance`]: 'cart' }, 6379)).toBeUndefined();
});

test('init writes each platform so that the file loads, and names each token', async () => {
  const hubs = ['a', 'no'].map((release) => ({ type: 'jupyterhub', namespace: 'hubs', release }));
  const others = ['coder', 'che7', 'kubeflow'].map((type) => ({ type, namespace: 'tools' }));
  const { needs, text } = await drafted({ platforms: [...hubs, ...others] });
  expect(needs.map(([file]) => file)).toEqual(['hub-hubs-a-token', 'hub-hubs-no-token', 'coder-token', 'che-password']);
  expect(parse(text).workspaces.platforms).toHaveLength(5);
  expect((await drafted({})).config.workspaces).toBeDefined();
});
