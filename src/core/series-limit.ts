import { type Finding, findingKey } from './finding.ts';
import { compareText } from './grouping.ts';

/** Chooses which findings get series. One that has a series keeps it, or its alert would resolve. */
export class SeriesLimit {
  readonly #most: number;
  /** By list: the findings that were chosen last. */
  readonly #chosen: Map<string, readonly Finding[]>;

  constructor(most: number, previous?: SeriesLimit) {
    this.#most = most;
    this.#chosen = new Map(previous && previous.#chosen);
  }

  /** `list` names one scope's findings of one reason. While they are not all known, the last choice is kept. */
  choose(list: string, findings: readonly Finding[], areAllKnown: boolean): readonly Finding[] {
    const chosen = findings.length <= this.#most ? findings : this.#chooseAmong(findings, this.#chosen.get(list) ?? []);
    if (areAllKnown || chosen.length === this.#most) this.#chosen.set(list, chosen);
    return chosen;
  }

  #chooseAmong(findings: readonly Finding[], last: readonly Finding[]): readonly Finding[] {
    const same = new Set(last);
    let kept = findings.filter((finding) => same.has(finding));
    if (kept.length < last.length) {
      const keys = new Set(last.map(findingKey));
      kept = findings.filter((finding) => keys.has(findingKey(finding)));
    }
    if (kept.length >= this.#most) return kept.slice(0, this.#most);
    const taken = new Set(kept);
    const others = findings.filter((finding) => !taken.has(finding));
    return kept.concat(oldest(others, this.#most - kept.length));
  }
}

/** So that instances choose alike. Most are passed over after one comparison, where a sort would take fifteen. */
function oldest(all: readonly Finding[], count: number): readonly Finding[] {
  if (all.length <= count) return all;
  let kept: Finding[] = [];
  let youngest: Finding | undefined;
  for (const finding of all) {
    if (youngest && olderFirst(finding, youngest) >= 0) continue;
    if (kept.push(finding) < 2 * count) continue;
    kept = kept.sort(olderFirst).slice(0, count);
    youngest = kept.at(-1);
  }
  return kept.sort(olderFirst).slice(0, count);
}

function olderFirst(a: Finding, b: Finding): number {
  return (a.since ?? 0) - (b.since ?? 0) || compareText(findingKey(a), findingKey(b));
}
