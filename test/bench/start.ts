/** What it costs to install driftwatch and to start it, beside the last release. */
import { join } from 'node:path';
import { output } from '../lab/daemon.ts';
import { MAIN } from '../lab/exporter.ts';
import { ROOT } from '../lab/installers.ts';
import type { Lab } from '../lab/lab.ts';
import { fullWorkspace } from './fleet.ts';
import { median, ratio, usageOf } from './measure.ts';
import { buildRelease } from './release.ts';

const RUNS = 21;

/** Of the code and of the libraries that it runs on, which is what the image adds to Node.js. */
async function installedMB(cwd: string) {
  const libraries = (await output('npm', ['ls', '--omit=dev', '--all', '--parseable'], { cwd })).trim().split('\n');
  const sizes = await output('du', ['--bytes', '--total', '--summarize', join(cwd, 'dist'), ...libraries.slice(1)]);
  return Number(/(\d+)\ttotal/.exec(sizes)![1]) / 1e6;
}

export async function benchStart(lab: Lab) {
  const release = await buildRelease();
  const workspaces = Array.from({ length: 10 }, (_, index) => fullWorkspace(index));
  const items = workspaces.flatMap(({ record, objects }, index) => (index === 0 ? objects : [record, ...objects]));
  const dump = lab.write('small.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  const cpuOf = async (main: string) => {
    const { cpu, stdout } = await usageOf([main, 'check', `--from-file=${dump}`]);
    if (!stdout.includes('orphaned-workspace')) throw new Error(`No orphan was found:\n${stdout}`);
    return cpu;
  };
  const runs = [];
  while (runs.length < RUNS) runs.push({ ours: await cpuOf(MAIN), theirs: await cpuOf(release.main) });
  const [ours, theirs] = [median(runs.map((run) => run.ours)), median(runs.map((run) => run.theirs))];
  ratio("CPU of `check` on a dump of 10 workspaces, beside the release's", ours, theirs, 's', 0.5);
  ratio("Installed size, beside the release's", await installedMB(ROOT), await installedMB(release.folder), 'MB');
}
