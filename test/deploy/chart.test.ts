import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { PLATFORM_TYPES, samplePlatform } from '../../deploy/render/samples.ts';
import { PACKAGE_ROOT, VERSION } from '../../src/core/version.ts';
import { resourceName } from '../../src/kubernetes/kinds.ts';
import { objectKinds } from '../../src/workspaces/fixes/rights.ts';
import { platformFor } from '../../src/workspaces/platforms/catalogue.ts';

const read = (path: string) => readFileSync(new URL(path, PACKAGE_ROOT), 'utf8');
const chartFile = (name: string) => parse(read(`deploy/helm/driftwatch/${name}`));
const quoted = (text: string) => [...text.matchAll(/`([^`]+)`/g)].map(([, word]) => word!);

/** The cells of the table under a heading. */
function table(page: string, heading: string) {
  const section = read(page).split(`# ${heading}\n`)[1]!.split('\n#')[0]!;
  return section.match(/^\| `.*/gm)!.map((row) => row.split('|').slice(1));
}

test("the chart and the manual's commands have the package's version", () => {
  expect(chartFile('Chart.yaml')).toMatchObject({ version: VERSION, appVersion: VERSION });
  expect(new Set(read('docs/install.md').match(/(?<=IMAGE:|driftwatch-)\d+\.\d+\.\d+/g))).toEqual(new Set([VERSION]));
});

test('the manual lists the kinds that each platform reads', () => {
  const listed = table('docs/rights.md', 'Kinds by platform').map((cells) => cells.slice(0, 3).map(quoted));
  const read = PLATFORM_TYPES.map((type) => {
    const platform = platformFor(samplePlatform(type)!);
    const records = platform.resource ? [platform.resource.kind] : [];
    return [[type], objectKinds(platform).map(resourceName), records.map(resourceName)];
  });
  expect(new Set(listed)).toEqual(new Set(read));
});
