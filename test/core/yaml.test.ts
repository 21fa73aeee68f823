import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readYaml } from '../../src/core/yaml.ts';

test.each([
  ['['.repeat(500_000), 'nested more than 64 deep'],
  ['- '.repeat(500_000), 'nested more than 64 deep'],
  ['a: '.repeat(300_000), 'nested more than 64 deep'],
  [']'.repeat(1_000_000), 'Unexpected flow-seq-end token in YAML document'],
  [`a: &a b\nc: [${'*a,'.repeat(300_000)}]`, 'more than 1000 aliases'],
  ['---\n'.repeat(200_000), 'more than 100 documents'],
])('stops early on absurd input (%#)', (text, cause) => {
  expect(readYaml(text).problem?.cause).toBe(cause);
});

test('gives any text documents or a cause, and repeats none of it', () => {
  const signs = [
    'hunter2',
    'a: ',
    '- ',
    '\n',
    '\n  ',
    '\t',
    '? ',
    '---\n',
    '...',
    '!!',
    ...'[]{},:"\'|>&*!%@#\\ '.split(''),
  ];
  const property = fc.property(fc.array(fc.constantFrom(...signs), { maxLength: 12 }), (parts) => {
    const { problem, lineAt } = readYaml(parts.join(''));
    expect(problem?.cause ?? '').not.toContain('unter');
    expect(lineAt(problem?.offset ?? 0)).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 3, numRuns: 3000 });
});
