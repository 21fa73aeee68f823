/** The last release, built from the repository's history. */
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { output } from '../lab/daemon.ts';
import { CACHE, ROOT } from '../lab/installers.ts';
import { progress } from './measure.ts';

const RELEASE_COMMIT = '36a70d7';

/** Its folder is left as the image had it: built, and with the libraries that it runs on. */
export async function buildRelease() {
  const cwd = join(CACHE, `release-${RELEASE_COMMIT}`);
  const archive = join(cwd, 'source.tar');
  const release = { folder: cwd, main: join(cwd, 'dist/cli/main.js') };
  if (existsSync(release.main) && !existsSync(archive)) return release;
  progress('building the last release');
  mkdirSync(cwd, { recursive: true });
  await output('git', ['archive', '--output', archive, RELEASE_COMMIT], { cwd: ROOT });
  await output('tar', ['-xf', archive], { cwd });
  await output('npm', ['ci'], { cwd });
  await output('npm', ['prune', '--omit=dev', '--ignore-scripts'], { cwd });
  rmSync(archive);
  return release;
}
