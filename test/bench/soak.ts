/** `npm run soak`: thousands of workspaces and dozens of failovers, after which nothing may have been lost or kept. */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LONGEST_GAP_MS } from '../../src/runtime/flicker.ts';
import { DEV_WORKSPACES } from '../../src/workspaces/platforms/devworkspace.ts';
import { proxyConfig } from '../demo/stack.ts';
import { type Exporter, startExporter } from '../lab/exporter.ts';
import { type Kubernetes, startKubernetes } from '../lab/kubernetes.ts';
import { Lab } from '../lab/lab.ts';
import { provide } from '../lab/programs.ts';
import { type LabGroup, startSentinelGroup } from '../lab/sentinel.ts';
import { startTwemproxy } from '../lab/twemproxy.ts';
import { until } from '../lab/wait.ts';
import { forEachIndex, runningWorkspace } from './fleet.ts';
import { median, openSockets, progress } from './measure.ts';

const WORKSPACES_PER_ROUND = 500;
/** An even number, so that each shard ends a round with the master that it began with. */
const FAILOVERS_PER_SHARD_AND_ROUND = 2;
const SHARDS = 2;
/** The baseline is taken after these, once the code is compiled and each shard flaps, which takes three killed masters. */
const WARM_UP_ROUNDS = 3;
const ROUNDS = 12;
const DEADLINE_MS = 30 * 60_000;
const LOOKS = 25;
const HEAP_TOLERANCE = 1.1;

/** Each workspace runs, is orphaned, and goes. */
async function turnOver({ admin }: Kubernetes, exporter: Exporter, round: number) {
  const each = (work: (workspace: ReturnType<typeof runningWorkspace>) => Promise<unknown>) =>
    forEachIndex(round * WORKSPACES_PER_ROUND, (round + 1) * WORKSPACES_PER_ROUND, (n) => work(runningWorkspace(n)));
  const orphans = (count: number) =>
    until(`${count} orphans`, async () => {
      return (await exporter.value('driftwatch_orphaned_workspaces', { reason: 'untracked' })) === count;
    });
  await each(async ({ record, pod }) => [await admin.create(record), await admin.create(pod)]);
  await each(({ record }) => admin.delete(record));
  await orphans(WORKSPACES_PER_ROUND);
  await each(({ pod }) => admin.delete(pod, { gracePeriodSeconds: 0 }));
  await orphans(0);
}

/** A master is killed and comes back, and a manual failover then returns its role. */
async function failOver(group: LabGroup, name: string) {
  const { from } = await group.killMaster(name);
  await from.restart();
  await group.settled(name);
  await group.failover(name);
  await group.settled(name);
}

/** Takes several looks: Sentinel needs seconds to meet its servers again, and a renewed watch has spare sockets. */
async function measure(exporter: Exporter) {
  await until('no finding but that each shard keeps failing over', async () => {
    const { findings } = await exporter.report();
    return findings.length === SHARDS && findings.every(({ reason }) => reason === 'flapping');
  });
  const looks = [];
  while (looks.length < LOOKS) {
    await sleep(1000);
    looks.push({ scrape: await exporter.scrape(), sockets: openSockets(exporter.daemon.pid) });
  }
  exporter.daemon.log = '';
  exporter.daemon.signal('SIGUSR2');
  const [, heap] = await until('the heap', () => /^heap (\d+)\n/m.exec(exporter.daemon.log)!);
  return {
    series: median(looks.map(({ scrape }) => scrape.all.length)),
    sockets: Math.min(...looks.map(({ sockets }) => sockets)),
    heap: Number(heap) / 2 ** 20,
    scrape: looks.at(-1)!.scrape,
  };
}

async function soak(lab: Lab) {
  const cluster = await startKubernetes(lab);
  await cluster.admin.installCrd(DEV_WORKSPACES);
  const group = await startSentinelGroup(lab, { shards: SHARDS, servers: { writable: true }, downAfter: 3000 });
  const proxy = await startTwemproxy(lab, {
    reports: group.shards.map(({ replicas }) => replicas[0]!),
    writes: group.shards.map(({ master }) => master),
  });
  const clusters = [{ name: 'soak', kubeconfig: cluster.kubeconfig }];
  const config = {
    workspaces: { clusters, platforms: [{ type: 'devworkspace' }], grace: { orphan: '0s' } },
    sentinel: [{ name: 'storage', addresses: group.addresses, pollInterval: '1s' }],
    twemproxy: [proxyConfig(proxy)],
  };
  const nodeArgs = ['--expose-gc', '--import', join(import.meta.dirname, 'heap-probe.mjs')];
  const exporter = await startExporter(lab, config, { nodeArgs });

  const play = async (from: number, to: number) => {
    for (let round = from; round < to; round++) {
      progress(`round ${round + 1} of ${ROUNDS}`);
      await Promise.all([turnOver(cluster, exporter, round), ...group.shards.map(({ name }) => failOver(group, name))]);
    }
    // For this long, a finding that has gone is remembered.
    await sleep(LONGEST_GAP_MS);
    return measure(exporter);
  };
  const start = await play(0, WARM_UP_ROUNDS);
  const end = await play(WARM_UP_ROUNDS, ROUNDS);
  const total = (name: string) => end.scrape.series(name).reduce((sum, { value }) => sum + value, 0);
  const exact = (what: string, expected: number, seen: number) => ({ what, expected, seen, ok: seen === expected });
  const rounded = (value: number) => Number(value.toFixed(1));
  return [
    exact('failovers', ROUNDS * SHARDS * FAILOVERS_PER_SHARD_AND_ROUND, total('driftwatch_sentinel_failovers_total')),
    exact('workspace starts', ROUNDS * WORKSPACES_PER_ROUND, total('driftwatch_workspace_starts_total')),
    exact('series', start.series, end.series),
    exact('sockets', start.sockets, end.sockets),
    {
      what: 'heap, MiB',
      expected: rounded(start.heap),
      seen: rounded(end.heap),
      ok: end.heap < start.heap * HEAP_TOLERANCE,
    },
  ];
}

await provide(['redis-server', 'nutcracker', 'etcd', 'kube-apiserver', 'openssl'], progress);
const lab = new Lab();
setTimeout(() => {
  console.error('The soak ran out of time.');
  void lab.stop().then(() => process.exit(1));
}, DEADLINE_MS).unref();
const results = await soak(lab).finally(() => lab.stop());
console.table(results);
process.exitCode = results.every(({ ok }) => ok) ? 0 : 1;
