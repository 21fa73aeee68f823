import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { output, run } from '../lab/daemon.ts';
import { NO_CLUSTER } from '../lab/exporter.ts';
import { ROOT } from '../lab/installers.ts';
import { onPath } from '../lab/programs.ts';
import { suiteLab } from '../lab/scope.ts';

const lab = suiteLab();
const repository = join(lab.folder, 'repository');
const sample = join(ROOT, 'test/demo/cluster.yaml');
const git = (cwd: string, ...args: string[]) => output(onPath('git')!, args, { cwd });
const npm = (cwd: string, ...args: string[]) => output(onPath('npm')!, [...args, '--prefer-offline'], { cwd });

// A repository of the working tree as it is now: packing it builds it, which must not disturb the other tests.
beforeAll(async () => {
  const files = (await git(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  await git(repository, 'init', '--quiet');
  await git(repository, 'add', '.');
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@localhost', '-c', 'commit.gpgsign=false'];
  await git(repository, ...author, 'commit', '--quiet', '--message=Test');
  symlinkSync(join(ROOT, 'node_modules'), join(repository, 'node_modules'));
});

async function tarball() {
  const name = (await npm(repository, 'pack', '--silent', '--pack-destination', lab.folder)).trim();
  return join(lab.folder, name);
}

test.for([
  { from: 'tarball', source: tarball },
  { from: 'git', source: async () => `git+file://${repository}` },
])('installed from $from, it checks, generates and serves', { timeout: 300_000 }, async ({ from, source }) => {
  const cwd = join(lab.folder, from);
  mkdirSync(cwd);
  lab.write(`${from}/package.json`, { private: true });
  await npm(cwd, 'install', '--no-audit', '--no-fund', await source());
  const bin = join(cwd, 'node_modules/.bin/driftwatch');
  const options = { cwd, env: NO_CLUSTER };

  const checked = await run(bin, ['check', '--from-file', sample], options);
  expect([checked.code, checked.stdout]).toEqual([1, expect.stringContaining('orphaned-workspace')]);

  expect(await output(join(cwd, 'node_modules/.bin/kubectl-driftwatch'), ['version'], options)).toMatch(/^driftwatch /);

  await output(bin, ['generate', '--out', 'bundle'], options);
  for (const folder of ['dashboards', 'alerts/runbooks']) {
    expect(readdirSync(join(cwd, 'bundle', folder))).toEqual(readdirSync(join(ROOT, folder)));
  }

  const address = `127.0.0.1:${await lab.port()}`;
  const config = lab.write(`${from}/driftwatch.yaml`, { workspaces: { clusters: [{ name: 'sample', file: sample }] } });
  const daemon = lab.spawn(bin, ['serve', '--config.file', config, '--web.listen-address', address], options);
  await daemon.ready(async () => (await fetch(`http://${address}/-/ready`)).ok);
  expect(await (await fetch(`http://${address}/metrics`)).text()).toContain(
    'driftwatch_finding_since_timestamp_seconds{',
  );
  expect(await daemon.kill('SIGTERM')).toBe(0);
});
