import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { driftwatch } from '../../lab/exporter.ts';
import { ROOT } from '../../lab/installers.ts';
import { testLab } from '../../lab/scope.ts';
import { promtool } from './promtool.ts';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));

test('writes the committed files from any folder, leaves others alone, and changes nothing the second time', async () => {
  const lab = testLab();
  const own = ['out/alerts/mine.rules.yaml', 'out/alerts/runbooks/Mine.md', 'out/dashboards/overview.json'].map(
    (name) => lab.write(name, 'mine'),
  );
  lab.write('out/alerts/driftwatch.rules.yaml', 'stale');
  const generate = () => driftwatch(['generate', '--out', 'out'], { cwd: lab.folder });
  const first = await generate();

  const out = join(lab.folder, 'out');
  const written = filesIn(out).filter((name) => !own.includes(join(out, name)));
  expect(first).toEqual({
    code: 0,
    stdout: `Wrote ${written.length} of ${written.length} files in out; 0 were up to date.\n`,
    stderr: '',
  });
  expect(written.filter((name) => read(out, name) !== read(ROOT, name))).toEqual([]);
  expect(own.map((path) => read(path))).toEqual(['mine', 'mine', 'mine']);
  expect((await generate()).stdout).toContain('Wrote 0 of');
});

test("writes a user's odd text so that Prometheus loads it", async () => {
  const lab = testLab();
  const text = 'a "b" \\ {{ .X }} $job: #\n\u2028\u0085é';
  const bundle = {
    selector: `job=${JSON.stringify(text)}`,
    labels: { team: text, plain: '\u2028a\u007fb' },
    disabled: ['SentinelFailover'],
  };
  const { code } = await driftwatch([
    'generate',
    '--config.file',
    lab.write('driftwatch.yaml', { bundle }),
    '--out',
    lab.folder,
  ]);

  expect(code).toBe(0);
  const rules = ['driftwatch', 'compat'].map((name) => join(lab.folder, `alerts/${name}.rules.yaml`));
  expect(await promtool('check', 'rules', ...rules)).toBe('SUCCESS');
  expect(read(rules[0]!)).not.toContain('alert: SentinelFailover\n');
});

test('names the line of a bad setting, and writes nothing', async () => {
  const lab = testLab();
  const config = lab.write('driftwatch.yaml', 'bundle:\n  alerts:\n    SentinelNoQuorum:\n      for: 5\n');
  const { code, stderr } = await driftwatch(['generate', '--config.file', config, '--out', join(lab.folder, 'out')]);
  expect([code, existsSync(join(lab.folder, 'out'))]).toEqual([2, false]);
  expect(stderr).toContain('driftwatch.yaml:4: bundle.alerts.SentinelNoQuorum.for: 5 has no unit');
});

test('says so when the folder is a file', async () => {
  const file = testLab().write('out', 'mine');
  const { code, stderr } = await driftwatch(['generate', '--out', file]);
  expect([code, read(file)]).toEqual([2, 'mine']);
  expect(stderr).toMatch(/cannot write .*: a part of the path is not a folder\n$/);
});
