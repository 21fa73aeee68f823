/** What selectors match is compared with a real API server in the end-to-end tests. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseFieldSelector } from '../../src/kubernetes/dump/field-selector.ts';
import { identityOf, stringAt, timeAt } from '../../src/kubernetes/raw.ts';
import { matchesLabels, parseLabelSelector } from '../../src/kubernetes/selector.ts';

const SEEDED = { seed: 1, numRuns: 500 };
const soup = (...parts: string[]) => fc.string({ unit: fc.constantFrom(...parts), maxLength: 12 });

function outcome(parse: (text: string) => unknown, text: string) {
  try {
    return Array.isArray(parse(text)) && 'parsed';
  } catch (error) {
    return (error as Error).message;
  }
}

describe('a label selector', () => {
  test.each([
    ['a=b,', 'expected a label name, found the end'],
    ['a b', 'expected an operator or ",", found "b"'],
    ['a in b', 'expected "(", found "b"'],
    ['a in (b', 'expected "," or ")", found the end'],
    ['a=b*', 'expected a label value, found "b*"'],
    ['a: b', 'expected a label name, found "a:"'],
    ['a/b/c', 'expected a label name'],
    ['!a=b', 'found "="'],
    ['a>b', 'expected a number'],
  ])('%s is refused', (selector, error) => {
    expect(() => parseLabelSelector(selector)).toThrow(error);
  });

  test('matches exactly the labels that its opposite does not', () => {
    const key = fc.constantFrom('a', 'in', 'example.com/b', 'constructor');
    const value = fc.constantFrom('', 'x', 'notin', '1.2_3');
    const property = fc.property(fc.dictionary(key, value), key, value, (labels, name, wanted) => {
      const matches = (selector: string) => matchesLabels(parseLabelSelector(selector), labels);
      const [equal, present] = [labels[name] === wanted, Object.hasOwn(labels, name)];
      expect([`${name}=${wanted}`, ` ${name} in ( y, ${wanted})`, name].map(matches)).toEqual([equal, equal, present]);
      expect([`${name} != ${wanted}`, `${name} notin (${wanted})`, `!${name}`].map(matches)).toEqual([
        !equal,
        !equal,
        !present,
      ]);
    });
    fc.assert(property, SEEDED);
  });

  test('is parsed or clearly refused, whatever the text', () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      soup('a', '/', ' in ', '(', ')', ',', '!', '=', '<', '1', ' '),
    );
    fc.assert(
      fc.property(text, (selector) => {
        expect(outcome(parseLabelSelector, selector)).toMatch(/^parsed$|is not a label selector: expected/);
      }),
      SEEDED,
    );
  });
});

describe('a field selector', () => {
  test('keeps any value that is escaped', () => {
    const property = fc.property(soup('a', '\\', ',', '=', '!', ' ', '\n'), (value) => {
      expect(parseFieldSelector(`a.b!=${value.replaceAll(/[\\,=]/g, '\\$&')},c==`)).toEqual([
        { field: 'a.b', equal: false, value },
        { field: 'c', equal: true, value: '' },
      ]);
    });
    fc.assert(property, SEEDED);
  });

  test('is parsed or clearly refused, whatever the text', () => {
    fc.assert(
      fc.property(soup('a', '.', '\\', ',', '=', '!', ' '), (selector) => {
        expect(outcome(parseFieldSelector, selector)).toMatch(/^parsed$|is not a field selector/);
      }),
      SEEDED,
    );
  });
});

test.each(['a', 'a,', 'a.', '(', '\\', 'a=b,', ' '])('a megabyte of "%s" gets an answer from both parsers', (unit) => {
  for (const parse of [parseLabelSelector, parseFieldSelector]) {
    expect(outcome(parse, unit.repeat(2 ** 20 / unit.length))).toMatch(/^parsed$|is not a \w+ selector/);
  }
});

describe('reading an object', () => {
  test('gives an identity for any shape', () => {
    const metadata = fc.dictionary(fc.constantFrom('name', 'ownerReferences', 'creationTimestamp'), fc.jsonValue());
    fc.assert(
      fc.property(fc.oneof(metadata, fc.jsonValue()), (shape) => {
        const { name, owners, created } = identityOf({ metadata: shape }, 'Pod');
        expect([typeof name, typeof owners, Number.isNaN(created)]).toEqual(['string', 'string', false]);
      }),
      SEEDED,
    );
  });

  test('sees no inherited key, and only RFC 3339 times', () => {
    expect(stringAt(Object.create({ a: 'b' }), 'a')).toBeUndefined();
    const times = ['2026-03-01T10:00:00.250000+01:00', '2026-03-01T09:00:00', '2026-13-01T09:00:00Z', '1', 1];
    expect(times.map((time) => timeAt(time) ?? null)).toEqual([
      Date.UTC(2026, 2, 1, 9, 0, 0, 250),
      null,
      null,
      null,
      null,
    ]);
  });
});
