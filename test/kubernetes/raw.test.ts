import { expect, test } from 'vitest';
import { booleanAt, numberAt } from '../../src/kubernetes/raw.ts';

test('reads a quoted number or boolean as the plain one, and nothing else as either', () => {
  expect([0, '0', '12', '', '1x', null].map((replicas) => numberAt({ replicas }, 'replicas'))).toEqual([
    0,
    0,
    12,
    undefined,
    undefined,
    undefined,
  ]);
  expect([true, 'true', 'false', 'maybe'].map((started) => booleanAt({ started }, 'started'))).toEqual([
    true,
    true,
    false,
    undefined,
  ]);
});
