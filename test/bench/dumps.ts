import { dump as toYaml } from 'js-yaml';
import { run } from '../lab/daemon.ts';
import { MAIN } from '../lab/exporter.ts';
import type { Lab } from '../lab/lab.ts';
import { runningWorkspace } from './fleet.ts';
import { median, progress, ratio } from './measure.ts';

const REPORT_PEAK = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;

const FORMATS = {
  JSON: (list: object) => JSON.stringify(list, null, 4),
  YAML: (list: object) => toYaml(list, { noArrayIndent: true, skipInvalid: true, noRefs: true, sortKeys: true }),
};

/** Every hundredth workspace has lost its record, so the findings grow with the input too. */
function fleet(size: number) {
  const items = Array.from({ length: size }, (_, index) => runningWorkspace(index)).flatMap(({ record, pod }, index) =>
    index % 100 === 0 ? [pod] : [record, pod],
  );
  return { apiVersion: 'v1', items, kind: 'List' };
}

async function check(file: string, orphans: number) {
  const runs = [];
  while (runs.length < 3) {
    const started = performance.now();
    const args = ['--import', REPORT_PEAK, MAIN, 'check', '--from-file', file, '--output', 'json'];
    const { stdout, stderr } = await run(process.execPath, args);
    if (JSON.parse(stdout).findings.length !== orphans) throw new Error(`Expected ${orphans} findings:\n${stderr}`);
    runs.push({ time: performance.now() - started, peak: Number(/^peak (\d+)/m.exec(stderr)![1]) / 1024 });
  }
  return { time: median(runs.map(({ time }) => time)), peak: median(runs.map(({ peak }) => peak)) };
}

export async function benchDumps(lab: Lab) {
  for (const [format, write] of Object.entries(FORMATS)) {
    progress(`checking ${format} dumps`);
    const small = await check(lab.write('small', write(fleet(1000))), 10);
    const large = await check(lab.write('large', write(fleet(10_000))), 100);
    ratio(`\`check\` on a ${format} dump, 10,000 workspaces beside 1,000`, large.time, small.time, 'ms', 10);
    ratio('Peak memory for that', large.peak, small.peak, 'MiB', 10);
  }
}
