import { appendFileSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { dump as toYaml } from 'js-yaml';
import type { SpawnOptions } from '../lab/daemon.ts';
import { MAIN, startExporter } from '../lab/exporter.ts';
import type { Lab } from '../lab/lab.ts';
import { until } from '../lab/wait.ts';
import { fullWorkspace, surroundings } from './fleet.ts';
import { atMost, peakMiB, progress, ratio, usageOf } from './measure.ts';

const BARE = { NODE_OPTIONS: undefined };
/** As kubectl indents them, this many workspaces take 400 MB of the 1 GiB that one file may have. */
const PER_FILE = 10_000;
const ORPHAN_EVERY = 100;

/** A `List` as kubectl writes it. */
const FORMATS = {
  JSON: {
    start: '{\n    "apiVersion": "v1",\n    "items": [\n',
    items: (items: object[]) => JSON.stringify([items], null, 4).slice('[\n    [\n'.length, -'\n    ]\n]'.length),
    between: ',\n',
    end: '\n    ],\n    "kind": "List"\n}\n',
  },
  YAML: {
    start: 'apiVersion: v1\nitems:\n',
    items: (items: object[]) => toYaml(items, { noArrayIndent: true, skipInvalid: true, noRefs: true, sortKeys: true }),
    between: '',
    end: 'kind: List\n',
  },
};
type Format = keyof typeof FORMATS;

/** Some workspaces have lost their record, so the findings grow with the input too. */
function writeDump(file: string, format: Format, from: number, to: number, orphanEvery = ORPHAN_EVERY) {
  const { start, items, between, end } = FORMATS[format];
  appendFileSync(file, start + items(surroundings()));
  for (let index = from; index < to; index++) {
    const { record, objects } = fullWorkspace(index);
    appendFileSync(file, between + items(index % orphanEvery === 0 ? objects : [record, ...objects]));
  }
  appendFileSync(file, end);
  return file;
}

export async function check(files: string[], orphans: number, env: SpawnOptions['env'] = BARE) {
  const used = await usageOf([MAIN, 'check', ...files.map((file) => `--from-file=${file}`), '-o', 'json'], env);
  if (JSON.parse(used.stdout).findings.length !== orphans)
    throw new Error(`Expected ${orphans} findings:\n${used.stderr}`);
  return used;
}

async function benchCheck(lab: Lab, format: Format) {
  progress(`checking ${format} dumps`);
  const folder = join(lab.folder, format);
  mkdirSync(folder);
  const small = await check([writeDump(join(folder, 'small'), format, 0, 5000)], 5000 / ORPHAN_EVERY);
  const files = [0, 1, 2, 3, 4].map((n) => writeDump(join(folder, `${n}`), format, n * PER_FILE, (n + 1) * PER_FILE));
  const large = await check(files, 50_000 / ORPHAN_EVERY);
  rmSync(folder, { recursive: true });
  ratio(`CPU of \`check\` on a ${format} dump, 50,000 full workspaces beside 5,000`, large.cpu, small.cpu, 's', 10);
  atMost('Peak memory for the 50,000', large.peak, 'MiB', 600);
}

async function benchReplacement(lab: Lab, format: Format) {
  progress(`replacing a ${format} dump`);
  const file = writeDump(join(lab.folder, `cluster-${format}`), format, 0, PER_FILE);
  const next = writeDump(`${file}.new`, format, 0, PER_FILE, ORPHAN_EVERY / 2);
  const exporter = await startExporter(lab, { workspaces: { clusters: [{ name: 'east', file }] } }, { env: BARE });
  const shows = async (orphans: number) => (await exporter.report()).findings.length === orphans;
  await until('the first dump', () => shows(PER_FILE / ORPHAN_EVERY));
  renameSync(next, file);
  await until('the second dump', () => shows((2 * PER_FILE) / ORPHAN_EVERY), { timeout: 300_000, interval: 1000 });
  const work = `Peak memory for a \`file\` of 10,000 full workspaces in ${format}, replaced once`;
  atMost(work, peakMiB(exporter.daemon.pid), 'MiB', 300);
  await exporter.daemon.kill();
  rmSync(file);
}

export async function benchDumps(lab: Lab) {
  for (const format of ['JSON', 'YAML'] as const) await benchCheck(lab, format);
}

export async function benchDumpFile(lab: Lab) {
  for (const format of ['JSON', 'YAML'] as const) await benchReplacement(lab, format);
}
