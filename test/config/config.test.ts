import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { loadConfig } from '../../src/config/config.ts';
import { suiteLab } from '../lab/scope.ts';

const lab = suiteLab();
const load = (content: string | Buffer) => loadConfig(lab.write('driftwatch.yaml', content));

const CLEAN = `sentinel:
  - name: storage
    addresses: ["127.0.0.1:26379", "127.0.0.2:26379"]
    pollInterval: 2s
  - name: "1.10"
    addresses: ["127.0.0.3:26379"]
    pollInterval: 2s
twemproxy:
  - name: system
    sentinel: storage
    configFile: nutcracker.yml
    pools: { reports: slaves-rw }
    probe: true
    probeHost: 127.0.0.1
    probePorts: { reports: 22121 }
`;

test('starts relative paths at the folder of the file', async () => {
  expect((await load(CLEAN)).twemproxy[0]?.configFile).toBe(join(lab.folder, 'nutcracker.yml'));
});

describe('reads as the clean file', () => {
  test.each([
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['a byte-order mark', `\ufeff${CLEAN}`],
    ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    ['JSON', JSON.stringify(parse(CLEAN))],
    ['JSON indented with tabs', JSON.stringify(parse(CLEAN), null, '\t')],
    ['document markers', `# ours\n---\n${CLEAN}---\n`],
    ['an anchor', CLEAN.replace('2s', '&poll 2s').replace(': 2s', ': *poll')],
    ['a merge', CLEAN.replace('- name', '- &first\n    name').replace('pollInterval: 2s\ntwem', '<<: *first\ntwem')],
    ['an empty section', `${CLEAN}bundle:\n`],
    ['an empty key', CLEAN.replace('    probe:', '    timeout:\n    probe:')],
    ['redis:// addresses', CLEAN.replaceAll('"127', '"redis://127')],
    ['addresses with no port', CLEAN.replaceAll(':26379', '')],
    ['a quoted number', CLEAN.replace('22121', '"22121"')],
    ['a name that looks like a number', CLEAN.replace('"1.10"', '1.10')],
    ['yes for true', CLEAN.replace('true', 'yes')],
  ])('%s', async (_, content) => {
    expect(content).not.toBe(CLEAN);
    expect(await load(content)).toEqual(await load(CLEAN));
  });

  test('a file with only comments, or only empty lists', async () => {
    expect(await load('# nothing yet\n')).toEqual(await load('sentinel:\ntwemproxy:\n'));
  });

  test('an empty workspaces section, which is on', async () => {
    expect((await load('workspaces:\n')).workspaces?.clusters).toMatchObject([{ name: 'default' }]);
    expect((await load('{}')).workspaces).toBeUndefined();
  });
});

test.each([
  [
    CLEAN.replace('sentinel: storage', 'sentinel: storge'),
    '10: twemproxy[0].sentinel: no group "storge"; the groups are: storage, 1.10',
  ],
  [CLEAN.replace('2s', '2'), '4: sentinel[0].pollInterval: 2 has no unit; write 2s for seconds or 2m for minutes'],
  [
    CLEAN.replace('pollInterval', 'pollIntervall'),
    '4: sentinel[0].pollIntervall: unknown key; the keys here are: name, addresses,',
  ],
  [`${CLEAN}workspace:\n`, '16: workspace: unknown key'],
  [CLEAN.replace('    addresses: ["127.0.0.3:26379"]\n', ''), '5: sentinel[1].addresses: is required'],
  [
    CLEAN.replace('["127.0.0.3:26379"]', '127.0.0.3'),
    '6: sentinel[1].addresses: expected a list, but found a single value',
  ],
  [CLEAN.replace('slaves-rw', 'slaves'), '12: twemproxy[0].pools.reports: must be one of: masters, slaves-rw'],
  [CLEAN.replace('"1.10"', 'storage'), '5: sentinel[1].name: "storage" is used twice'],
  [CLEAN.replace('22121', '22,121x'), '15: twemproxy[0].probePorts.121x: '],
  [CLEAN.replace('true', 'maybe'), '13: twemproxy[0].probe: "maybe" is neither true nor false'],
  ['workspaces:\n  platforms:\n    - type: che\n', '3: workspaces.platforms[0].type: must be one of: '],
  [`${CLEAN}sentinel: []\n`, '16: not valid YAML: this key is given twice'],
  [CLEAN.replace('    probe:', '\tprobe:'), '13: not valid YAML: Tabs are not allowed'],
  [`${CLEAN}---\nbundle: {}\n`, '16: a second YAML document'],
  ['- sentinel\n', '1: (top level): expected keys with values, but found a list'],
  ['['.repeat(100_000), '1: not valid YAML: nested more than 64 deep'],
  [CLEAN.replace('name: system', 'name:\u00a0system'), '9: not valid YAML: a no-break space'],
  ['sentinel: *none\n', '1: not valid YAML: an alias with no anchor'],
  ['sentinel: &loop [*loop]\n', ' not valid YAML: it holds itself'],
  [`#${' '.repeat(2 ** 20)}`, ' larger than the limit of 1024 KiB'],
])('names the file, line, key and cause (%#)', async (content, message) => {
  await expect(load(content)).rejects.toThrow(`driftwatch.yaml:${message}`);
});

test('points into the anchor that a merged value came from', async () => {
  const merged = CLEAN.replace('- name', '- &first\n    name').replace('pollInterval: 2s\ntwem', '<<: *first\ntwem');
  await expect(load(merged.replace('2s', '2'))).rejects.toThrow('driftwatch.yaml:5: sentinel[1].pollInterval');
});

test.each([
  ['in an address', CLEAN.replace('127.0.0.3', 'redis://:hunter2@127.0.0.3')],
  ['under a key of its own', CLEAN.replace('pollInterval: 2s', 'password: hunter2')],
  ['that begins with a sign of YAML', CLEAN.replace('pollInterval: 2s', 'password: |hunter2')],
  ['in broken YAML', CLEAN.replace('pollInterval: 2s', 'password: "hunter2')],
])('does not repeat a password %s', async (_, content) => {
  const error = await load(content).catch((cause) => cause);
  expect(error.message).toMatch(/driftwatch\.yaml:\d+: /);
  expect(error.message).not.toContain('hunter2');
});

test('refuses aliases that expand without bound', async () => {
  const levels = Array.from({ length: 30 }, (_, n) => `l${n + 1}: &l${n + 1} [*l${n}, *l${n}, *l${n}]`);
  await expect(load(['l0: &l0 [x]', ...levels].join('\n'))).rejects.toThrow('Excessive alias count');
});
