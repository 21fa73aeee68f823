/** Refreshes what is generated under deploy/: the chart's files and values schema, then the plain manifests. */
import { readdir, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { format } from 'prettier';
import { writeFiles } from '../src/bundle/write.ts';
import { howToGet, locate } from '../test/lab/programs.ts';
import { chartFiles } from './render/chart-files.ts';
import { manifestFiles } from './render/manifests.ts';
import { valuesJsonSchema } from './render/values-schema.ts';

const CHART = join(import.meta.dirname, 'helm/driftwatch');

/** Leaves the folder with these files and no others. */
async function refresh(folder: string, files: ReadonlyMap<string, string>): Promise<void> {
  await writeFiles(folder, files);
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && !files.has(relative(folder, path))) await rm(path);
  }
}

await refresh(join(CHART, 'files'), await chartFiles());
const schema = await format(JSON.stringify(valuesJsonSchema()), { parser: 'json', printWidth: 120 });
await writeFiles(CHART, new Map([['values.schema.json', schema]]));
const helm = locate('helm');
if (helm) await refresh(join(import.meta.dirname, 'manifests'), manifestFiles(helm, CHART));
else console.error(`deploy/manifests is left as it was, because it needs Helm: ${howToGet('helm')}`);
