import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describeError, errorCode, UsageError } from '../core/errors.ts';

/** In one step, since Prometheus or Grafana may be watching the folder. */
async function replace(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, text);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Writes the files that differ from what the folder holds, and gives their number. */
export async function writeFiles(folder: string, files: ReadonlyMap<string, string>): Promise<number> {
  let changed = 0;
  for (const [name, text] of files) {
    const path = join(folder, name);
    if ((await readFile(path, 'utf8').catch(() => undefined)) === text) continue;
    await replace(path, text).catch((error: unknown) => {
      const cause = errorCode(error) === 'EEXIST' ? `${dirname(path)} is not a folder` : describeError(error);
      throw new UsageError(`cannot write ${path}: ${cause}`);
    });
    changed++;
  }
  return changed;
}
