import { type Acceptance, type AcceptList, covers, hasEnded } from '../core/accept.ts';
import { formatTime } from '../core/duration.ts';
import type { Finding } from '../core/finding.ts';
import type { Evaluation } from '../core/target.ts';

interface Search {
  /** Which entries can be judged. */
  readonly isLookedFor?: (entry: Acceptance) => boolean;
  /** Which findings an entry may match. */
  readonly isCandidate?: (finding: Finding) => boolean;
}

/** Names the entries of `accept` that do nothing. While its check cannot run, an entry may yet match. */
export function notesOnAccept(
  list: AcceptList | undefined,
  evaluations: readonly Evaluation[],
  now: number,
  { isLookedFor = () => true, isCandidate = () => true }: Search,
): string[] {
  if (!list?.entries.length) return [];
  const isSettled = evaluations.every(({ settled }) => settled);
  const unchecked = [...new Set(evaluations.flatMap((evaluation) => evaluation.unchecked ?? []))];
  const candidates = evaluations.flatMap(({ findings = [] }) => findings.filter(isCandidate));
  const matched = new Set(candidates.flatMap((finding) => list.matching(finding)));
  const mayMatch = (entry: Acceptance): boolean =>
    !isSettled || matched.has(entry) || unchecked.some((kind) => covers(entry, kind));
  return list.entries.flatMap((entry, index) => {
    const name = `accept[${index}] (${entry.check}: ${entry.because})`;
    if (hasEnded(entry, now))
      return `${name} ended at ${formatTime(entry.until ?? now)}; remove it, or set a later date`;
    return !isLookedFor(entry) || mayMatch(entry) ? [] : `${name} matches no finding`;
  });
}
