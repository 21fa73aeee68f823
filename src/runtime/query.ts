/** Chooses and orders findings, for the JSON and the status page alike. */
import { type Order, ORDERS, sorted } from '../core/details.ts';
import type { Finding } from '../core/finding.ts';

export const SEARCH = 'q';
export const SORT = 'sort';
/** The keys that are no label. `cause` also chooses what an outage explains. */
const OWN_KEYS = ['check', 'reason', 'severity', 'owner'];

/** Leaves out the keys that no finding can have, such as those that a mail client adds to a link. */
export function knownKeysOf(
  query: URLSearchParams,
  labels: readonly string[],
  more: readonly string[] = [],
): URLSearchParams {
  const known = new Set([...OWN_KEYS, SEARCH, SORT, ...labels, ...more]);
  return new URLSearchParams([...query].filter(([key]) => known.has(key)));
}

function valueOf(finding: Finding, key: string): string | undefined {
  const { check, reason, severity, subject, labels, details, explainedBy } = finding;
  const own: Record<string, string | undefined> = {
    owner: details?.owner,
    cause: explainedBy?.subject.cause,
    ...labels,
    ...subject,
    check,
    reason,
    severity,
  };
  return own[key];
}

function namesOf({ check, reason, severity, alert, subject, labels, details }: Finding): string {
  const values = Object.values({ ...labels, ...subject });
  return [check, reason, severity, alert, values, details?.name, details?.owner, details?.objects]
    .flat()
    .join('\n')
    .toLowerCase();
}

/** Whole words come first, and then parts of names. A part of a word of the message counts only if nothing else does. */
function searched(findings: readonly Finding[], words: readonly string[]): readonly Finding[] {
  const wholes = words.map((word) =>
    RegExp(`(?<![\\p{L}\\p{N}])${word.replaceAll(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}(?![\\p{L}\\p{N}])`, 'u'),
  );
  const ranks: [Finding[], Finding[], Finding[]] = [[], [], []];
  for (const finding of findings) {
    const names = namesOf(finding);
    const text = `${names}\n${finding.message}\n${finding.accepted ?? ''}`.toLowerCase();
    if (!words.every((word) => text.includes(word))) continue;
    const parts = words.filter((_, index) => !wholes[index]?.test(text));
    ranks[parts.length === 0 ? 0 : parts.every((word) => names.includes(word)) ? 1 : 2].push(finding);
  }
  const likely = ranks[0].concat(ranks[1]);
  return likely.length > 0 ? likely : ranks[2];
}

export const orderOf = (query: URLSearchParams): Order =>
  ORDERS.find((order) => order === query.get(SORT)) ?? 'severity';

/** Keeps the findings that have, for each key of the query, one of its values, and every word of the search. */
export function matching(findings: readonly Finding[], query: URLSearchParams): readonly Finding[] {
  if (query.size === 0) return findings;
  const wanted = [...new Set(query.keys())]
    .filter((key) => key !== SEARCH && key !== SORT)
    .map((key) => ({ key, values: query.getAll(key) }));
  const filtered = findings.filter((finding) =>
    wanted.every(({ key, values }) => values.some((value) => value === valueOf(finding, key))),
  );
  const words = (query.get(SEARCH) ?? '').toLowerCase().match(/\S+/g);
  return sorted(words ? searched(filtered, words) : filtered, orderOf(query));
}
