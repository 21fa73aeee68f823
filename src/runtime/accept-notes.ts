import { type Acceptance, covers, hasEnded, matches } from '../core/accept.ts';
import { formatTime } from '../core/duration.ts';
import type { Evaluation } from '../core/target.ts';

/** Names the entries of `accept` that do nothing. While its check cannot run, an entry may yet match. */
export function notesOnAccept(
  entries: readonly Acceptance[],
  evaluations: readonly Evaluation[],
  now: number,
  isLookedFor: (entry: Acceptance) => boolean = () => true,
): string[] {
  const mayMatch = (entry: Acceptance): boolean =>
    evaluations.some(
      ({ settled, unchecked = [], findings = [] }) =>
        !settled ||
        unchecked.some((kind) => covers(entry, kind)) ||
        findings.some((finding) => matches(entry, finding)),
    );
  return entries.flatMap((entry, index) => {
    const name = `accept[${index}] (${entry.check}: ${entry.because})`;
    if (hasEnded(entry, now))
      return `${name} ended at ${formatTime(entry.until ?? now)}; remove it, or set a later date`;
    return !isLookedFor(entry) || mayMatch(entry) ? [] : `${name} matches no finding`;
  });
}
