/** The state of the status page, all of which is in its URL: the keys of the JSON, and the pages. */

/** The key of each list's page number. */
export const PAGE_KEYS = { findings: 'page', accepted: 'accepted_page' } as const;
export type ListName = keyof typeof PAGE_KEYS;

export function without(query: URLSearchParams, ...keys: readonly string[]): URLSearchParams {
  return new URLSearchParams([...query].filter(([key]) => !keys.includes(key)));
}

export const unpaged = (query: URLSearchParams): URLSearchParams => without(query, ...Object.values(PAGE_KEYS));

/** A link to a list with some keys set, or removed where undefined. It leads to the first page unless one is named. */
export function linkTo(
  list: ListName,
  query: URLSearchParams,
  changes: Readonly<Record<string, string | undefined>>,
): string {
  const next = without(unpaged(query), ...Object.keys(changes));
  for (const [key, value] of Object.entries(changes)) if (value !== undefined) next.set(key, value);
  return `./${next.size > 0 ? '?' : ''}${next.toString()}#${list}`;
}
