import { expect, test } from 'vitest';
import { Flags } from '../../src/cli/flags.ts';
import { alignColumns } from '../../src/cli/table.ts';

const flags = {
  'config.file': { value: 'FILE', help: '' },
  'from-file': { value: 'DUMP', multiple: true, help: '' },
  apply: { help: '' },
} as const;
const parse = (line: string) => new Flags(line.split(' '), { flags });

test('takes --flag value and --flag=value, and - as a value', () => {
  const parsed = parse('--config.file=a=b --from-file - --from-file=c --apply');
  expect([parsed.text('config.file'), parsed.all('from-file'), parsed.isOn('apply')]).toEqual([
    'a=b',
    ['-', 'c'],
    true,
  ]);
});

test('--apply=false does not apply', () => {
  expect(parse('--apply=false').isOn('apply')).toBe(false);
});

test.each([
  ['--confg.file a', 'unknown flag --confg.file'],
  ['--constructor', 'unknown flag --constructor'],
  ['--config.file', '--config.file needs a value'],
  ['--config.file --apply', '--config.file needs a value'],
  ['--config.file a --config.file b', '--config.file is given twice'],
  ['--apply=no', '--apply takes no value'],
  ['--apply false', 'unexpected argument "false"'],
])('refuses %s', (line, message) => {
  expect(() => parse(line)).toThrow(message);
});

test('a table shows control characters as text', () => {
  expect(
    alignColumns([
      ['a\n\u001b[2J', 'b'],
      ['c', 'd'],
    ]),
  ).toEqual(['a\\u{a}\\u{1b}[2J  b', 'c                d']);
});
