import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesBetween, IncrementalMap } from '../../src/core/changes.ts';

const ITEMS = Array.from({ length: 300 }, (_, id) => ({ id }));
const list = fc.oneof(fc.subarray(ITEMS), fc.shuffledSubarray(ITEMS));

test('two lists differ by what only one of them holds, in whatever order', () => {
  fc.assert(
    fc.property(list, list, (before, after) => {
      expect(changesBetween(before, after)).toEqual({
        removed: before.filter((item) => !after.includes(item)),
        added: after.filter((item) => !before.includes(item)),
      });
    }),
  );
});

test('a map works out only new items, and all of them for another input', () => {
  fc.assert(
    fc.property(list, list, fc.boolean(), (before, after, sameInput) => {
      const [map, computed] = [new IncrementalMap<object, object>(), [] as object[]];
      map.map(before, [true], (item) => ({ item }));
      const results = map.map(after, [sameInput], (item) => {
        computed.push(item);
        return { item };
      });
      expect(results).toEqual(after.map((item) => ({ item })));
      expect(computed).toEqual(after.filter((item) => !(sameInput && before.includes(item))));
    }),
  );
});
