import { expect, test } from 'vitest';
import { backoff } from '../../src/core/backoff.ts';

test('retries soon at first, and never waits longer than 10 s', () => {
  expect(backoff(1)).toBeLessThanOrEqual(250);
  for (const failures of [7, 100, 5000]) {
    expect(backoff(failures)).toBeGreaterThanOrEqual(5000);
    expect(backoff(failures)).toBeLessThanOrEqual(10_000);
  }
});
