/** The entries of `accept`: findings that are known and meant to stay. */
import type { Finding } from './finding.ts';
import { groupBy } from './grouping.ts';

export interface Acceptance {
  readonly check: string;
  readonly reason?: string | undefined;
  /** By label: a pattern in which `*` matches any text. */
  readonly subject: Readonly<Record<string, string>>;
  readonly because: string;
  /** When it ends, in epoch milliseconds. */
  readonly until?: number | undefined;
}

type Candidate = Pick<Finding, 'check' | 'reason' | 'subject'>;

/** Entries by a text that one label of the subject must hold. All of these texts have the same length. */
interface Shelf {
  readonly label: string;
  readonly length: number;
  readonly byText: ReadonlyMap<string, readonly { readonly position: number }[]>;
}

/** Finds a finding's entries without trying each, since thousands of findings can meet thousands of entries. */
export class AcceptList {
  readonly entries: readonly Acceptance[];
  /** By check. */
  readonly #shelves = new Map<string, Shelf[]>();
  readonly #ends: readonly number[];

  constructor(entries: readonly Acceptance[] = []) {
    this.entries = entries;
    this.#ends = [...new Set(entries.flatMap(({ until }) => until ?? []))].sort((a, b) => a - b);
    const clues = entries.map(cluesOf);
    const sharing = groupBy(clues.flat(), ({ text }) => text);
    const shared = ({ text }: Clue): number => (text === '' ? Infinity : (sharing.get(text)?.length ?? 0));
    const rarest = clues.map((own) => own.reduce((best, clue) => (shared(clue) < shared(best) ? clue : best)));
    for (const alike of groupBy(rarest, ({ check, label, text }) => `${check} ${label} ${text.length}`).values()) {
      const [{ check, label, text }] = alike;
      const shelf = { label, length: text.length, byText: groupBy(alike, (clue) => clue.text) };
      this.#shelves.set(check, [...(this.#shelves.get(check) ?? []), shelf]);
    }
  }

  /** In their order, with those that have ended. */
  matching(finding: Candidate): Acceptance[] {
    const positions = new Set<number>();
    for (const { label, length, byText } of this.#shelves.get(finding.check) ?? []) {
      const value = finding.subject[label] ?? '';
      for (let start = 0; start + length <= value.length; start++) {
        for (const { position } of byText.get(value.slice(start, start + length)) ?? []) positions.add(position);
      }
    }
    const candidates = [...positions].sort((a, b) => a - b).flatMap((position) => this.entries[position] ?? []);
    return candidates.filter((entry) => matches(entry, finding));
  }

  /** The first entry that accepts the finding at this time. */
  find(finding: Candidate, now: number): Acceptance | undefined {
    return this.matching(finding).find((entry) => !hasEnded(entry, now));
  }

  /** When the next entry ends. Until then, `find` gives the same answers. */
  nextEnd(now: number): number {
    return this.#ends.find((until) => until > now) ?? Infinity;
  }
}

interface Clue {
  readonly position: number;
  readonly check: string;
  readonly label: string;
  readonly text: string;
}

/** The texts between an entry's stars. The first is empty, and so in every subject. */
function cluesOf({ check, subject }: Acceptance, position: number): Clue[] {
  return Object.entries({ '': '', ...subject }).flatMap(([label, pattern]) =>
    pattern.split('*').map((text) => ({ position, check, label, text })),
  );
}

export function hasEnded({ until = Infinity }: Acceptance, now: number): boolean {
  return until <= now;
}

export function covers(entry: Acceptance, { check, reason }: Omit<Candidate, 'subject'>): boolean {
  return entry.check === check && (entry.reason === undefined || entry.reason === reason);
}

export function matches(entry: Acceptance, finding: Candidate): boolean {
  if (!covers(entry, finding)) return false;
  return Object.entries(entry.subject).every(([label, pattern]) => fits(finding.subject[label] ?? '', pattern));
}

/** Not a regular expression, which several stars would make slow on a name that a user chose. */
function fits(text: string, pattern: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === pattern;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.slice(position).endsWith(last);
}
