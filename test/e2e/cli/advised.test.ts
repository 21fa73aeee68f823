/** Each `driftwatch` command that a user is told to run, run as written by a shell, on the sample cluster. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SAMPLE_CLUSTER } from '../../demo/stack.ts';
import { driftwatch } from '../../lab/exporter.ts';
import { ROOT } from '../../lab/installers.ts';
import { suiteLab } from '../../lab/scope.ts';
import { driftwatchIn } from '../../lab/shell.ts';

const lab = suiteLab();
const config = lab.write('driftwatch.yaml', { workspaces: { clusters: [{ name: 'east', file: SAMPLE_CLUSTER }] } });
lab.write('test/demo/cluster.yaml', readFileSync(SAMPLE_CLUSTER));

const read = (file: string) => readFileSync(join(ROOT, file), 'utf8');
const runbooks = readdirSync(join(ROOT, 'alerts/runbooks')).map((name) => `alerts/runbooks/${name}`);
const COMMAND = /(?<=^|["`])driftwatch (?:check|fix \w|generate -|--)(?:"\$\{\w+:\?\}"|"\$\w+"|[^"`#\n\\])*/gm;
const commandsIn = (text: string) => (text.match(COMMAND) ?? []).map((command) => command.trim());

// What keeps running is started by the tests of serve and of the controller. An alert's own values are not known here.
const advised = [
  'README.md',
  'docs/fix-orphans.md',
  'docs/fix-scale-down.md',
  'alerts/driftwatch.rules.yaml',
  ...runbooks,
]
  .flatMap((file) => commandsIn(read(file)))
  .filter((command) => !command.includes('--watch') && !command.includes('{{'));

async function outcomeOf(command: string) {
  const variables = `export DRIFTWATCH_CONFIG_FILE=${config}; CONFIG=${config}; CLUSTER=east; ID=workspace5f0c; NAMESPACE=team-a`;
  const { code, stdout, stderr } = await driftwatchIn(
    lab,
    `${variables}; ${command.replace('driftwatch', '"$@"')}`,
    [],
  );
  return [0, 1].includes(code!) && /\d findings|Changes: \d+ planned|Nothing to change|is valid|Wrote/.test(stdout)
    ? 'ran'
    : stdout + stderr;
}

test.concurrent.for([...new Set(advised)])('%s', async (command) => {
  expect(await outcomeOf(command)).toBe('ran');
});

test('the commands in findings', async () => {
  const { stdout } = await driftwatch(['check', '--config.file', config]);
  const commands = [...new Set(commandsIn(stdout))];
  expect(commands.length).toBeGreaterThan(1);
  for (const command of commands) expect(await outcomeOf(command), command).toBe('ran');
});

test('no runbook names a file that a pod lacks, and the README does not ask npm for our name', () => {
  expect(runbooks.filter((file) => read(file).includes('driftwatch.yaml'))).toEqual([]);
  expect(read('README.md')).not.toContain('npx driftwatch');
});

test('with no configuration at all, a plan is for the default cluster', async () => {
  const { code, stderr } = await driftwatch(['fix', 'orphans']);
  expect([code, stderr]).toEqual([3, expect.stringContaining('no cluster configured')]);
});
