import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SAMPLE_CLUSTER } from '../../demo/stack.ts';
import { driftwatch, startExporter } from '../../lab/exporter.ts';
import { suiteLab } from '../../lab/scope.ts';

const lab = suiteLab();

test('shows its version, and help for each command', async () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(await driftwatch(['--version'])).toEqual({ code: 0, stdout: `driftwatch ${version}\n`, stderr: '' });
  expect((await driftwatch(['--help'])).stdout).toMatch(/serve.*check.*generate.*--web\.listen-address/s);
  expect((await driftwatch(['check', '--help'])).stdout).toContain('--from-file DUMP');
});

test.each([
  [['chek'], 'unknown command "chek"; the commands are: serve, check'],
  [['check', '--output', 'yaml'], '--output yaml: must be one of: table, json'],
  [['check', '--now', '2026-02-30T00:00:00Z'], 'is not an RFC 3339 time'],
  [['--web.listen-address', '10180'], '--web.listen-address 10180: write host:port or :port'],
  [['--config.check', '--config.file', 'none.yaml'], 'none.yaml: no such file'],
  [['check', '--config.file', lab.write('empty.yaml', '')], 'names nothing to check'],
  [
    ['check', '--config.file', lab.write('bad.yaml', 'sentinel:\n  - nme: a\n')],
    'bad.yaml:2: sentinel[0].nme: unknown key',
  ],
])('exits 2 on %j, with no stack trace', async (args, message) => {
  const { code, stdout, stderr } = await driftwatch(args);
  expect({ code, stdout, stderr }).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(stderr).toMatch(/^(driftwatch: .*\n)+$/);
});

test('check gives the findings that serve gives', async () => {
  const exporter = await startExporter(lab, { workspaces: { clusters: [{ name: 'default', file: SAMPLE_CLUSTER }] } });
  const { code, stdout } = await driftwatch(['check', '--from-file', '-', '--output=json'], {
    input: readFileSync(SAMPLE_CLUSTER),
  });
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toEqual(await exporter.report());
});

test('check exits 3 when a source is down, and still prints what it could judge', async () => {
  const address = `127.0.0.1:${await lab.port()}`;
  const config = lab.write('down.yaml', {
    workspaces: { clusters: [{ name: 'east', file: SAMPLE_CLUSTER }] },
    sentinel: [{ name: 'storage', addresses: [address] }],
  });
  const { code, stdout, stderr } = await driftwatch(['check', '--config.file', config]);
  expect(code).toBe(3);
  expect(stdout).toMatch(
    /^SEVERITY +CHECK +REASON +AGE +SUBJECT\ncritical .*orphaned-workspace.*in what could be read\.\n$/s,
  );
  expect(stderr).toContain(`error: sentinel ${address}: connection refused`);

  const fromDump = await driftwatch(['check', '--config.file', config, '--from-file', SAMPLE_CLUSTER]);
  expect(fromDump.code, 'a dump leaves the sentinels alone').toBe(1);
});

test('check without a cluster says so', async () => {
  const { code, stderr } = await driftwatch(['check']);
  expect([code, stderr]).toEqual([3, expect.stringMatching(/^error: kubernetes default: no cluster configured/m)]);
});
