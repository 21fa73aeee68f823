/** Every command and route at two sizes, ten times apart, on shapes in which everything goes wrong at once. */
import { setTimeout as sleep } from 'node:timers/promises';
import { MAIN, startExporter } from '../lab/exporter.ts';
import type { Manifest } from '../lab/kubernetes-admin.ts';
import type { Lab } from '../lab/lab.ts';
import * as make from '../workspaces/fixtures.ts';
import { startManyShards } from './many-shards.ts';
import { cpuSeconds, milliseconds, progress, ratio, usageOf } from './measure.ts';

const STARTING = { phase: 'Starting' };
const ROUTES = [
  '/',
  '/?q=team-1&sort=cpu',
  '/api/v1/findings',
  '/api/v1/findings?q=w1',
  '/metrics',
  '/runbooks/WorkspaceStuck.md',
];

const workspace = (n: number, record: make.DevWorkspaceOptions | undefined, options: make.PodOptions = {}) => {
  const meta = { namespace: `team-${n % 7}`, ...options };
  const pod = make.pod(`w${n}-pod`, { node: 'node', labels: make.labelled.devworkspace(`w${n}`), ...meta });
  return record ? [make.devWorkspace(`w${n}`, { ...record, namespace: meta.namespace }), pod] : [pod];
};
const unpulled = (image: string) => ({ containers: [{ image, waiting: 'ImagePullBackOff' }] });

/** By what it shows: the check that must find it, and the objects of one workspace. */
const SHAPES: Record<string, [string, (n: number) => Manifest[]]> = {
  'stuck starts that share one claim': [
    'stuck-workspace',
    (n) => [
      ...workspace(n, STARTING, {
        namespace: 'all',
        node: `n${n}`,
        claims: ['data'],
        containers: [{ waiting: 'ContainerCreating' }],
      }),
      ...(n === 0 ? [make.claim('data', { namespace: 'all' })] : []),
    ],
  ],
  'starts with one bad image': ['workspace-outage', (n) => workspace(n, STARTING, unpulled('a.invalid/b:1'))],
  'starts with a bad image for every four': [
    'workspace-outage',
    (n) => workspace(n, STARTING, { ...unpulled(`r${n >> 2}.invalid/b:1`), node: `n${n % 50}` }),
  ],
  'failed starts': [
    'failed-start',
    (n) => workspace(n, { phase: 'Failed', failure: `cause ${n}`, since: new Date().toISOString() }).slice(0, 1),
  ],
  'workspaces on lost nodes': [
    'broken-workspace',
    (n) => [
      ...workspace(n, {}, { node: `n${n >> 2}` }),
      ...(n % 4 ? [] : [make.node(`n${n >> 2}`, { ready: 'Unknown' })]),
    ],
  ],
  'sandboxes past their deadline': [
    'overdue-workspace',
    (n) => [make.sandbox(`w${n}`, { spec: { shutdownTime: make.ago('1h') } }), ...make.sandboxObjects(`w${n}`)],
  ],
  orphans: ['orphaned-workspace', (n) => workspace(n, n % 3 ? {} : undefined, { namespace: 'all' })],
};

const entries = (length: number) =>
  Array.from({ length }, (_, n) => ({
    check: 'orphaned-workspace',
    subject: { workspace_id: `*x${n}*` },
    because: 'Gone',
  }));

type Times = Map<string, number>;

/** The CPU seconds of each command, and the seconds of each route at its best. */
async function timeAll(lab: Lab, config: object, commands: string[], expected: string, isIdleTimed = false) {
  const flag = `--config.file=${lab.write('growth.yaml', config)}`;
  const times: Times = new Map();
  for (const command of ['check', 'check -o json', ...commands]) {
    const { cpu, stdout } = await usageOf([MAIN, ...command.split(' '), flag]);
    if (command === 'check -o json' && !stdout.includes(expected)) throw new Error(`The report lacks ${expected}`);
    times.set(command, cpu);
  }
  const exporter = await startExporter(lab, config);
  for (const route of ROUTES) {
    const gets = [];
    while (gets.length < 7)
      gets.push(await milliseconds(async () => (await fetch(exporter.url + route)).arrayBuffer()));
    times.set(`GET ${route}`, Math.min(...gets) / 1000);
  }
  if (isIdleTimed) {
    const before = cpuSeconds(exporter.daemon.pid);
    await sleep(20_000);
    const idle = cpuSeconds(exporter.daemon.pid) - before;
    ratio('CPU when idle, with 1,000 `accept` entries that match nothing, beside one core', idle, 20, 's', 0.05);
  }
  await exporter.daemon.kill();
  return times;
}

function timeWorkspaces(lab: Lab, [check, partsOf]: (typeof SHAPES)[string], size: number) {
  const items = [make.node('node'), ...Array.from({ length: size }, (_, n) => partsOf(n)).flat()];
  const file = lab.write('dump.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  const config = { workspaces: { clusters: [{ name: 'bench', file }] }, accept: entries(size / 10) };
  const isOrphans = check === 'orphaned-workspace';
  const commands = isOrphans ? ['fix orphans', 'fix scale-down', 'check --id w3'] : [];
  return timeAll(lab, config, commands, `"check": "${check}"`, isOrphans && size > 1000);
}

/** Each shard has a replica too few. */
async function timeShards(lab: Lab, size: number) {
  const group = { name: 'bench', addresses: await startManyShards(lab, size), timeout: '1m', expect: { replicas: 3 } };
  return timeAll(lab, { sentinel: [group] }, [], '"reason": "too-few-replicas"');
}

function compare(what: string, small: Times, large: Times) {
  const all = [...large].map(([work, time]) => ({ work, time, before: small.get(work)! }));
  progress(all.map(({ work, time, before }) => `${work} ${before.toFixed(3)} to ${time.toFixed(3)} s`).join(', '));
  const { work, time, before } = all.toSorted((a, b) => b.time / b.before - a.time / a.before)[0]!;
  // Sorting alone grows 13 times.
  ratio(`${what}, at worst: \`${work}\``, time, before, 's', 15);
}

export async function benchGrowth(lab: Lab) {
  for (const [name, shape] of Object.entries(SHAPES)) {
    const small = await timeWorkspaces(lab, shape, 1000);
    compare(`10,000 ${name} beside 1,000`, small, await timeWorkspaces(lab, shape, 10_000));
  }
  compare('1,000 shards with a finding each beside 100', await timeShards(lab, 100), await timeShards(lab, 1000));
}
