/** Runs the tests of this folder on other versions of Redis, and on Valkey, each installed from conda-forge. */
import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { output } from '../../lab/daemon.ts';
import { installConda, ROOT } from '../../lab/installers.ts';
import { Lab } from '../../lab/lab.ts';
import { condaClient } from '../../lab/programs.ts';

const USUAL = ['redis-server=6.2', 'redis-server=8', 'valkey-server=9'];

const client = condaClient();
if (!client) {
  console.error('This needs micromamba, mamba or conda on PATH.');
  process.exit(2);
}

const packages = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
const results = [];
for (const spec of packages) {
  const folder = await installConda(client, [spec]);
  // The lab takes the first redis-server on PATH, and the redis-cli beside it. Valkey has both names too.
  const lab = new Lab();
  for (const name of ['redis-server', 'redis-cli']) symlinkSync(join(folder, name), join(lab.folder, name));
  const env = { ...process.env, PATH: lab.folder + delimiter + process.env.PATH };
  const args = ['vitest', 'run', '--project', 'e2e', import.meta.dirname];
  const { status } = spawnSync('npx', args, { cwd: ROOT, env, stdio: 'inherit' });
  await lab.stop();
  const version = /v=(\S+)/.exec(await output(join(folder, 'redis-server'), ['--version']))?.[1];
  results.push({ package: spec, version, passed: status === 0 });
}
console.table(results);
process.exitCode = results.every(({ passed }) => passed) ? 0 : 1;
