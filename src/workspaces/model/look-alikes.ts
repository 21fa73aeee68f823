/** Finds the record that an id may be a slug of, or the other way round: a sign that the join is wrong. */
import type { Records, WorkspaceRecord } from './record.ts';
import type { WorkspaceRef } from './workspace-object.ts';

/** How some slugs write a space, `+`, `-`, `.`, `@` and `_`. */
const ESCAPED_PUNCTUATION = /[-_](?:20|2b|2d|2e|40|5f)(?=[a-z])/gi;
/** A suffix begins at punctuation, or where digits follow a letter. So `ws-1` is not like `ws-12`. */
const WORD_END = /[^\p{L}\p{N}]+|(?<=\p{L})(?=\p{N})/u;

interface Spellings {
  /** The id without case, accents and punctuation. */
  readonly whole: readonly string[];
  /** The same, less each possible suffix. */
  readonly stems: readonly string[];
}

/** `withoutId` is by namespace. Such a record may be that of any workspace there. */
type Index = Record<keyof Spellings | 'withoutId', Map<string, WorkspaceRecord>>;

export type LookAlikes = (workspace: WorkspaceRef) => WorkspaceRecord | undefined;

/** The records are indexed at the first question. */
export function lookAlikesIn({ byKey }: Records): LookAlikes {
  let index: Index | undefined;
  return (workspace) => lookAlikeOf(workspace, (index ??= indexOf(byKey)));
}

function lookAlikeOf(workspace: WorkspaceRef, index: Index): WorkspaceRecord | undefined {
  const { whole, stems } = spellingsOf(workspace);
  const candidates = [
    ...[...whole, ...stems].map((spelling) => index.whole.get(spelling)),
    ...whole.map((spelling) => index.stems.get(spelling)),
    index.withoutId.get(workspace.home) ?? index.withoutId.get(''),
  ];
  return candidates.find((record) => record !== undefined);
}

function indexOf(byKey: Records['byKey']): Index {
  const index: Index = { whole: new Map(), stems: new Map(), withoutId: new Map() };
  for (const record of byKey.values()) {
    if (record.id === '') index.withoutId.set(record.home, record);
    const { whole, stems } = spellingsOf(record);
    for (const spelling of whole) index.whole.set(spelling, record);
    for (const spelling of stems) index.stems.set(spelling, record);
  }
  return index;
}

/** Each begins with the namespace, where the key does. */
function spellingsOf({ id, key }: WorkspaceRef): Spellings {
  const scope = key.endsWith(id) ? key.slice(0, key.length - id.length) : '';
  const variants = [...new Set([id, id.replaceAll(ESCAPED_PUNCTUATION, '-')])].map(wordsOf);
  const spell = (words: readonly string[]): string => scope + words.join('');
  return {
    whole: variants.map(spell),
    stems: variants.flatMap((words) => words.slice(1).map((_, last) => spell(words.slice(0, last + 1)))),
  };
}

function wordsOf(id: string): string[] {
  const plain = id.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase();
  return plain.split(WORD_END).filter(Boolean);
}
