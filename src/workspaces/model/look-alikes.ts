/** Finds the record that an id may be a slug of, or the other way round: a sign that the join is wrong. */
import type { Records, WorkspaceRecord } from './record.ts';
import type { WorkspaceRef } from './workspace-object.ts';

/** How some slugs write a space, `+`, `-`, `.`, `@` and `_`. */
const ESCAPED_PUNCTUATION = /[-_](?:20|2b|2d|2e|40|5f)(?=[a-z])/gi;
const PUNCTUATION = /[^\p{L}\p{N}]+/gu;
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

/** It answers for the `untracked` only. At the first question, the records that look like any of them are indexed. */
export function lookAlikesIn({ byKey }: Records, untracked: () => readonly WorkspaceRef[]): LookAlikes {
  let index: Index | undefined;
  return (workspace) => lookAlikeOf(workspace, (index ??= indexOf(byKey, untracked().map(spellingsOf))));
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

function indexOf(byKey: Records['byKey'], sought: readonly Spellings[]): Index {
  const index: Index = { whole: new Map(), stems: new Map(), withoutId: new Map() };
  const wholes = new Set(sought.flatMap(({ whole }) => whole));
  const any = new Set([...wholes, ...sought.flatMap(({ stems }) => stems)]);
  const lengths = [...new Set([...wholes].map(({ length }) => length))];
  const isNear = (spelling: string): boolean =>
    any.has(spelling) || lengths.some((length) => length < spelling.length && wholes.has(spelling.slice(0, length)));
  for (const record of byKey.values()) {
    if (record.id === '') index.withoutId.set(record.home, record);
    if (!variantsOf(record).some((plain) => isNear(scopeOf(record) + plain.replaceAll(PUNCTUATION, '')))) continue;
    const { whole, stems } = spellingsOf(record);
    for (const spelling of whole) if (any.has(spelling)) index.whole.set(spelling, record);
    for (const spelling of stems) if (wholes.has(spelling)) index.stems.set(spelling, record);
  }
  return index;
}

function spellingsOf(workspace: WorkspaceRef): Spellings {
  const variants = variantsOf(workspace).map((plain) => plain.split(WORD_END).filter(Boolean));
  const spell = (words: readonly string[]): string => scopeOf(workspace) + words.join('');
  return {
    whole: variants.map(spell),
    stems: variants.flatMap((words) => words.slice(1).map((_, last) => spell(words.slice(0, last + 1)))),
  };
}

/** The namespace, where the key begins with it. */
function scopeOf({ id, key }: WorkspaceRef): string {
  return key.endsWith(id) ? key.slice(0, key.length - id.length) : '';
}

function variantsOf({ id }: WorkspaceRef): string[] {
  const unescaped = id.replaceAll(ESCAPED_PUNCTUATION, '-');
  const variants = unescaped === id ? [id] : [id, unescaped];
  return variants.map((text) => text.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase());
}
