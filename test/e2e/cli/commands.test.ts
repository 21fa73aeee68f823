import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SAMPLE_CLUSTER } from '../../demo/stack.ts';
import { driftwatch, startExporter } from '../../lab/exporter.ts';
import { suiteLab } from '../../lab/scope.ts';
import { driftwatchIn } from '../../lab/shell.ts';
import { devWorkspace, devWorkspaceObjects } from '../../workspaces/fixtures.ts';

const lab = suiteLab();
const ORPHAN = [devWorkspace('known', { phase: 'Stopped' }), ...devWorkspaceObjects('forgotten')];

test('shows its version, and help for each command', async () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const args of [['--version'], ['version'], ['check', '--version']]) {
    expect(await driftwatch(args)).toEqual({ code: 0, stdout: `driftwatch ${version}\n`, stderr: '' });
  }
  expect((await driftwatch(['help', 'fix', 'orphans'])).stdout).toContain('--min-age DURATION');
  expect((await driftwatch(['--help'])).stdout).toMatch(/serve.*check.*generate.*--web\.listen-address/s);
  expect((await driftwatch(['check', '--help'])).stdout).toContain('--from-file DUMP');
});

test.each([
  [['chek'], "unknown command 'chek'"],
  [['check', '--output', 'yaml'], 'Allowed choices are table, json'],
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

test('check exits 3 when a source is down, and still prints what it could check', async () => {
  const address = `127.0.0.1:${await lab.port()}`;
  const config = lab.write('down.yaml', {
    workspaces: { clusters: [{ name: 'east', file: SAMPLE_CLUSTER }] },
    sentinel: [{ name: 'storage', addresses: [address] }],
  });
  const { code, stdout, stderr } = await driftwatch(['check', '--config.file', config]);
  expect(code).toBe(3);
  expect(stdout).toMatch(
    /^SEVERITY +CHECK +REASON +AGE +SUBJECT\ncritical .*orphaned-workspace.*in what could be read\.\nHeld by 2 orphans[^\n]*\nRead 5 workspaces and 3 nodes\.\n$/s,
  );
  expect(stderr).toContain(`error: sentinel ${address}: connection refused`);

  const fromDump = await driftwatch(['check', '--config.file', config, '--from-file', SAMPLE_CLUSTER]);
  expect(fromDump.code, 'a dump leaves the sentinels alone').toBe(1);
});

test.for([
  ['critical', 0],
  ['warning', 1],
  ['info', 1],
] as const)('check --fail-on %s exits %i on a warning, and prints it', async ([severity, status]) => {
  const pods = lab.write(`${severity}.json`, { apiVersion: 'v1', kind: 'List', items: ORPHAN });
  const { code, stdout } = await driftwatch(['check', '--from-file', pods, '--fail-on', severity, '-o', 'json']);
  expect([code, JSON.parse(stdout).findings]).toMatchObject([status, [{ severity: 'warning' }]]);
});

test('DRIFTWATCH_CONFIG_FILE names the file, unless the flag does', async () => {
  const env = { DRIFTWATCH_CONFIG_FILE: lab.write('from-env.yaml', '') };
  expect((await driftwatch(['--config.check'], { env })).stdout).toContain('from-env.yaml is valid');
  const flag = `--config.file=${lab.write('from-flag.yaml', '')}`;
  expect((await driftwatch(['--config.check', flag], { env })).stdout).toContain('from-flag.yaml is valid');
});

test.for([
  ['a full disk', '"$@" >/dev/full', 74, 'standard output cannot be written'],
  ['a disk that fills up', 'ulimit -f 1; "$@" >report', 74, 'standard output cannot be written'],
  ['a reader that has left', 'mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; "$@" >&4', 1, /^(?![^]*driftwatch:)/],
] as const)('check with %s', async ([, script, status, message]) => {
  const { code, stderr } = await driftwatchIn(lab, script, ['check', '--from-file', SAMPLE_CLUSTER, '-o', 'json']);
  expect([code, stderr]).toEqual([status, expect.stringMatching(message)]);
});

test.for(['throw new Error("planted")', 'Promise.reject(new Error("planted"))'])('%s exits 70', async (fault) => {
  const nodeArgs = ['--import', lab.write('fault.mjs', `process.on('SIGUSR2', () => { ${fault} });`)];
  const { daemon } = await startExporter(lab, {}, { nodeArgs });
  expect(await daemon.kill('SIGUSR2')).toBe(70);
  await expect.poll(() => daemon.log).toContain('driftwatch: internal error: Error: planted');
});

test('check without a cluster says so', async () => {
  const { code, stderr } = await driftwatch(['check']);
  expect([code, stderr]).toEqual([3, expect.stringMatching(/^error: kubernetes default: no cluster configured/m)]);
});
