import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatAge, formatDuration, parseDuration } from '../../src/core/duration.ts';

test.each([
  ['0', 0],
  ['0s', 0],
  ['250ms', 250],
  ['90s', 90_000],
  ['1h30m', 5_400_000],
  ['1m1ms', 60_001],
  ['1y2w3d', 382 * 86_400_000],
])('reads %s', (text, milliseconds) => {
  expect(parseDuration(text)).toBe(milliseconds);
});

test.each(['', '1.5h', '-5m', '30m1h', '5 m', '5M', 's', '5min', '1e3s', `${'9'.repeat(400)}s`])(
  'refuses "%s"',
  (text) => {
    expect(() => parseDuration(text)).toThrow('is not a duration');
  },
);

test('does not guess the unit of a bare number', () => {
  expect(() => parseDuration('300')).toThrow('300 has no unit; write 300s');
});

test('reads back whatever it writes', () => {
  const property = fc.property(fc.integer({ min: 0, max: 2 ** 40 }), (milliseconds) => {
    expect(parseDuration(formatDuration(milliseconds))).toBe(milliseconds);
  });
  fc.assert(property, { seed: 1 });
});

test('gives any text a value or a short, clear error', () => {
  const texts = fc.tuple(
    fc.string({ unit: fc.constantFrom(...'0159ymswdh. -'.split('')) }),
    fc.constantFrom(1, 1, 1, 10_000),
  );
  const property = fc.property(texts, ([text, times]) => {
    let answer: string;
    try {
      answer = String(parseDuration(text.repeat(times)));
    } catch (error) {
      answer = (error as Error).message;
    }
    expect(answer).toMatch(/^[\d.e+]+$|has no unit|is not a duration/);
    expect(answer.length).toBeLessThan(200);
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test.each([
  [-5000, '0s'],
  [310_400, '5m10s'],
  [3_725_000, '1h2m'],
  [3_605_000, '1h'],
  [277_325_000, '3d5h'],
])('shows an age of %i ms as %s', (milliseconds, text) => {
  expect(formatAge(milliseconds)).toBe(text);
});
