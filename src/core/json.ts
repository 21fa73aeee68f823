/** Writes large JSON in pieces, so that neither the text nor a copy of the data is ever in memory whole. */

const PIECE_LENGTH = 32 * 1024;

/** What JSON leaves as it is, though a terminal acts on it or it reorders the text around it. */
const UNPRINTABLE = /[\u007f-\u009f\p{Bidi_Control}\u2028\u2029\ufeff\ufffe\uffff]/gu;

/** The same JSON, safe to show. */
export function escapeUnprintable(json: string): string {
  return json.replaceAll(UNPRINTABLE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Undefined if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Like `map`, but each item is made only when it is written. */
export function* lazyMap<T, R extends object>(items: readonly T[], convert: (item: T) => R): Iterable<R> {
  for (const item of items) yield convert(item);
}

/** Joined, the pieces are what `JSON.stringify(fields, null, indent)` gives, with any iterable as an array. */
export function* jsonPieces(fields: object, indent = 0): Iterable<string> {
  const lineAt = (depth: number): string => (indent === 0 ? '' : `\n${' '.repeat(indent * depth)}`);
  const textAt = (depth: number, value: unknown): string =>
    escapeUnprintable(JSON.stringify(value, null, indent)).replaceAll('\n', lineAt(depth));

  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  let piece = '{';
  for (const [index, [key, value]] of entries.entries()) {
    piece += `${index > 0 ? ',' : ''}${lineAt(1)}${JSON.stringify(key)}:${indent > 0 ? ' ' : ''}`;
    if (!isList(value)) {
      piece += textAt(1, value);
      continue;
    }
    let isEmpty = true;
    for (const item of value) {
      piece += `${isEmpty ? '[' : ','}${lineAt(2)}${textAt(2, item)}`;
      isEmpty = false;
      if (piece.length < PIECE_LENGTH) continue;
      yield piece;
      piece = '';
    }
    piece += isEmpty ? '[]' : `${lineAt(1)}]`;
  }
  yield `${piece}${entries.length > 0 ? lineAt(0) : ''}}`;
}

function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}
