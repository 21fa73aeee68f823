/**
 * Something of everything to watch: a real Sentinel group, two real twemproxy "pods", and a cluster from a file. No
 * kubelet can run here, so a small server stands in for its container metrics.
 */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { Lab } from '../../lab/lab.ts';
import { startSentinelGroup } from '../../lab/sentinel.ts';
import { startTwemproxy } from '../../lab/twemproxy.ts';
import * as make from '../../workspaces/fixtures.ts';

const { labelled, NAMESPACE } = make;

const HEALTHY = [
  make.node('idle'),
  make.node('busy', { protected: true }),
  make.gitpodWorkspace('at-work', { node: 'busy' }),
  make.gitpodPod('at-work', { node: 'busy' }),
  make.devWorkspace('fine'),
  ...make.devWorkspaceObjects('fine', { node: 'idle' }),
];

const failedHook = { hook: 'make', waiting: 'PostStartHookError', message: make.hookError(143) };
const FAULTS = [
  ...make.devWorkspaceObjects('forgotten', { containers: [{ requests: { cpu: 1, memory: '1Gi' } }] }),
  make.node('exposed'),
  make.node('pinned', { protected: true }),
  make.gitpodWorkspace('unsaved', { node: 'exposed', phase: 'Stopping', conditions: { BackupFailure: true } }),
  make.devWorkspace('hooked', { phase: 'Starting' }),
  make.pod('hooked-pod', { labels: labelled.devworkspace('hooked'), containers: [failedHook] }),
  make.devWorkspace('deleted', {
    phase: 'Terminating',
    deletion: make.ago('1h'),
    finalizers: ['storage.controller.devfile.io'],
  }),
  make.pod('deleted-pod', {
    labels: labelled.devworkspace('deleted'),
    deletion: make.ago('1h'),
    finalizers: ['test.invalid/hold'],
  }),
  make.job('cleanup-deleted', { labels: labelled.devworkspace('deleted'), outcome: 'Failed' }),
];

async function startKubelet(lab: Lab) {
  const containers = [
    ['redis-sentinel-0', 'redis-sentinel'],
    ['web-main', 'twemproxy'],
    ['web-main', 'web'],
    ['web-canary', 'twemproxy'],
    ['unrelated', 'twemproxy'],
  ].map(([pod, container]) => `{namespace="${NAMESPACE}",pod="${pod}",container="${container}"}`);
  const server = createServer((_, response) => {
    const lines = containers.flatMap((labels) => [
      `container_cpu_usage_seconds_total${labels} ${process.uptime()}\n`,
      `container_memory_working_set_bytes${labels} 1000000\n`,
    ]);
    response.setHeader('content-type', 'text/plain').end(lines.join(''));
  });
  const port = await lab.port();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  lab.defer(() => server.close().closeAllConnections());
  return port;
}

export async function startEstate(lab: Lab) {
  // No server dies by accident with so long a patience; the test shortens it when one is to.
  const group = await startSentinelGroup(lab, { servers: { writable: true }, downAfter: 60_000 });
  const { master, replicas } = group.shard('shard01');
  const pools = { reports: replicas, writes: [master] };
  const main = await startTwemproxy(lab, pools, { host: '127.0.0.2' });
  const canary = await startTwemproxy(lab, pools, { host: '127.0.0.3', ports: main.ports, statsPort: main.statsPort });

  const sidecars = Object.entries({ main, canary }).map(([track, { host }]) => ({
    ...make.pod(`web-${track}`, { labels: { app: 'web', track } }),
    status: { phase: 'Running', podIP: host },
  }));
  const file = { ...make.configMap('nutcracker'), data: { 'nutcracker.yml': readFileSync(main.configFile, 'utf8') } };
  const writeCluster = (...more: object[]) =>
    lab.write('cluster.json', { apiVersion: 'v1', kind: 'List', items: [...HEALTHY, ...sidecars, file, ...more] });

  return {
    group,
    kubeletPort: await startKubelet(lab),
    config: {
      workspaces: { clusters: [{ name: 'east', file: writeCluster() }] },
      sentinel: [{ name: 'storage', addresses: group.addresses, pollInterval: '1s' }],
      twemproxy: [
        {
          name: 'system',
          sentinel: 'storage',
          cluster: 'east',
          namespace: NAMESPACE,
          configMap: 'nutcracker',
          pools: { reports: 'slaves-rw', writes: 'masters' },
          pods: { selector: 'app=web', statsPort: main.statsPort },
          pollInterval: '1s',
        },
      ],
    },
    sendTraffic: () => Promise.all([main, canary].map((proxy) => proxy.send('reports', [['GET', 'key']]))),
    breakWorkspaces: () => writeCluster(...FAULTS),
    loseCluster: () => lab.write('cluster.json', '{"apiVersion": "v1", "kind": "List", "items": ['),
  };
}
