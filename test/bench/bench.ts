/** `npm run bench [-- PART...]`: driftwatch beside its peers, in one run on real servers. It exits 1 on a missed target. */
import { cpus, totalmem } from 'node:os';
import { Lab } from '../lab/lab.ts';
import { provide } from '../lab/programs.ts';
import { benchClients } from './clients.ts';
import { benchCluster } from './cluster.ts';
import { benchDumpFile, benchDumps } from './dumps.ts';
import { benchFix } from './fix.ts';
import { benchGrowth } from './growth.ts';
import { benchHub } from './hub.ts';
import { benchFleet, benchNamespaces, benchOrphans } from './large-fleet.ts';
import { benchGroups, benchLargeFix, benchRows } from './limits.ts';
import { progress } from './measure.ts';
import { benchRules } from './rules.ts';
import { benchSandboxes } from './sandboxes.ts';
import { benchSentinel, benchSeries, benchSmall } from './sentinel.ts';
import { benchStart } from './start.ts';

const PARTS = new Map(
  Object.entries({
    sentinel: benchSentinel,
    series: benchSeries,
    small: benchSmall,
    start: benchStart,
    rules: benchRules,
    cluster: benchCluster,
    fleet: benchFleet,
    orphans: benchOrphans,
    namespaces: benchNamespaces,
    dumps: benchDumps,
    file: benchDumpFile,
    clients: benchClients,
    hub: benchHub,
    fix: benchFix,
    sandboxes: benchSandboxes,
    growth: benchGrowth,
    rows: benchRows,
    plan: benchLargeFix,
    groups: benchGroups,
  }),
);

const wanted = process.argv.length > 2 ? process.argv.slice(2) : [...PARTS.keys()];
if (wanted.some((name) => !PARTS.has(name))) {
  console.error(`Usage: npm run bench [-- ${[...PARTS.keys()].join('|')}]`);
  process.exit(2);
}
await provide(
  [
    'redis-server',
    'prometheus',
    'promtool',
    'etcd',
    'kube-apiserver',
    'helm',
    'openssl',
    'curl',
    'jupyterhub',
    'postgres',
    'initdb',
  ],
  progress,
);

const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${cpus().length} × ${cpus()[0]?.model}, ${memory} GiB, Node.js ${process.versions.node}\n`);
console.log('| Work | Measured | Result | Target |\n| --- | --- | --- | --- |');
for (const name of wanted) {
  const lab = new Lab();
  await PARTS.get(name)!(lab).finally(() => lab.stop());
}
