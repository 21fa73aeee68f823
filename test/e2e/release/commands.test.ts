/** What 0.1.0 accepted and printed, against the built program. Additions pass. */
import { expect, test } from 'vitest';
import { loadConfig } from '../../../src/config/config.ts';
import { SAMPLE_CLUSTER } from '../../demo/stack.ts';
import { driftwatch, startExporter } from '../../lab/exporter.ts';
import { suiteLab } from '../../lab/scope.ts';
import { fieldsOf, released } from '../../release/surface.ts';

const lab = suiteLab();
const config = {
  workspaces: {
    clusters: [
      { name: 'east', file: SAMPLE_CLUSTER },
      { name: 'west', file: 'absent.yaml' },
    ],
  },
};
const configFile = lab.write('driftwatch.yaml', config);

const missingFields = (name: string, document: unknown) =>
  released('json')[name].filter((field: string) => !fieldsOf(document).includes(field));

test.each(Object.entries<string[]>(released('flags')))('%s has its released flags', async (command, flags) => {
  const { stdout } = await driftwatch([...command.split(' '), '--help']);
  const current = [...stdout.matchAll(/^ +(?:-\w, )?(--\S+(?: <?[A-Z]+\b)?)/gm)].map(([, flag]) =>
    flag!.replace('<', ''),
  );
  expect(current).toEqual(expect.arrayContaining(flags));
});

test.each(Object.entries<string>(released('configurations')))('loads the example %s', async (name, text) => {
  await expect(loadConfig(lab.write(`${name}.yaml`, text))).resolves.toHaveProperty('bundle');
});

test.each(['check', 'fix orphans', 'fix scale-down'])('the JSON of %s has its released fields', async (command) => {
  const { stdout } = await driftwatch([...command.split(' '), '--config.file', configFile, '--output', 'json']);
  expect(missingFields(command, JSON.parse(stdout))).toEqual([]);
});

test('/api/v1/findings has the released fields of check', async () => {
  const exporter = await startExporter(lab, config);
  expect(missingFields('check', await exporter.report())).toEqual([]);
});
