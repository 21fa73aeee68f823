/**
 * Work on long lists of immutable objects, of which few change from one evaluation to the next. Items are compared by
 * identity and never looked into, since reading tens of thousands of objects costs more than all else.
 */

export interface Changes<T> {
  readonly removed: readonly T[];
  readonly added: readonly T[];
}

const NEW = -1;
/** The longest run of removals that is passed over quickly. A longer one costs time, and gives the same answer. */
const LOOKAHEAD = 64;

/** For each item of `after`, its index in `before`, or NEW. */
function placesIn<T>(before: readonly T[], after: readonly T[]): Int32Array {
  const places = new Int32Array(after.length).fill(NEW);
  if (before.length === 0) return places;
  const passedOver = new Map<T | undefined, number>();
  let next = 0;
  let unmatched = 0;
  for (let index = 0; index < after.length; index++) {
    // The items that did not match were either inserted, or took the place of as many others.
    // Object.is compares addresses first, where === reads each object to see that it is no string.
    const place = Object.is(before[next + unmatched], after[index])
      ? next + unmatched
      : placeNear(before, next, after[index]);
    places[index] = place;
    unmatched = place === NEW ? unmatched + 1 : 0;
    for (; next <= place; next++) if (next < place) passedOver.set(before[next], next);
  }
  for (; next < before.length; next++) passedOver.set(before[next], next);
  // Some have only moved.
  for (let index = places.indexOf(NEW); index !== -1; index = places.indexOf(NEW, index + 1)) {
    places[index] = passedOver.get(after[index]) ?? NEW;
  }
  return places;
}

function placeNear<T>(items: readonly T[], from: number, item: T | undefined): number {
  const end = Math.min(items.length, from + LOOKAHEAD);
  for (let place = from; place < end; place++) if (items[place] === item) return place;
  return NEW;
}

export function changesBetween<T extends object>(before: readonly T[], after: readonly T[]): Changes<T> {
  if (before === after) return { removed: [], added: [] };
  const places = placesIn(before, after);
  const isKept = new Uint8Array(before.length);
  for (const place of places) if (place !== NEW) isKept[place] = 1;
  return {
    removed: before.filter((_, index) => !isKept[index]),
    added: after.filter((_, index) => places[index] === NEW),
  };
}

/** `map` that reuses its last result for each item that is still there. */
export class IncrementalMap<T extends object, R extends object | null> {
  #items: readonly T[] = [];
  #inputs: readonly unknown[] = [];
  #results: readonly R[] = [];

  /** `inputs` must hold all else that `compute` reads. */
  map(items: readonly T[], inputs: readonly unknown[], compute: (item: T) => R): readonly R[] {
    const isUsable = inputs.every((input, index) => input === this.#inputs[index]);
    const places = placesIn(isUsable ? this.#items : [], items);
    const results = items.map((item, index) => {
      const place = places[index] ?? NEW;
      const known = place === NEW ? undefined : this.#results[place];
      return known === undefined ? compute(item) : known;
    });
    [this.#items, this.#inputs, this.#results] = [items, inputs, results];
    return results;
  }
}
