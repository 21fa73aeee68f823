/** The findings by check. A long list shows a few of each reason, so that no kind pushes another out. */
import { describeSize, ORDERS, totalSize } from '../../core/details.ts';
import { counted } from '../../core/wording.ts';
import { matching, orderOf, SEARCH, SORT } from '../../runtime/query.ts';
import { type Finding, sortFindings } from '../../core/finding.ts';
import { earliest, groupBy, uniqueBy } from '../../core/grouping.ts';
import { findingRow, type RowContext } from './finding-row.ts';
import { age, html, type Markup } from '../../core/html.ts';
import { linkTo, type ListName, PAGE_KEYS, unpaged, without } from './query.ts';

const PAGE_SIZE = 20;
/** A list that is no longer than this is shown whole. */
const SHORT_LIST = 15;
const SHOWN_PER_REASON = 3;

export function findingsSection(context: RowContext): Markup | false {
  const { status, query } = context;
  const all = status.outcome.findings();
  const asked = unpaged(query);
  const filters = without(asked, SEARCH, SORT);
  if (all.length + status.outcome.accepted().length === 0 && query.size === 0) return false;
  const found = matching(all, asked);
  const search = query.get(SEARCH) ?? '';
  const chosen = [...filters, ...(search === '' ? [] : [[SEARCH, search] as const])].map(
    ([key, value]) =>
      html`<a class="badge info" href="${linkTo('findings', query, { [key]: undefined })}" title="Remove this filter">${key === SEARCH ? `“${value}”` : `${key}=${value}`} ×</a>`,
  );
  return html`<section id="findings" class="stack">
    <h2 class="line">
      Findings <small>${chosen.length > 0 ? `${found.length} of ${all.length}` : all.length}</small>
      <small class="end"><a href="api/v1/findings${asked.size > 0 && `?${asked.toString()}`}">JSON</a></small>
    </h2>
    <form role="search" action="./#findings">
      ${[...without(asked, SEARCH)].map(([key, value]) => html`<input type="hidden" name="${key}" value="${value}" />`)}
      <input type="search" name="${SEARCH}" value="${search}" aria-label="Search" placeholder="Name, owner, shard…" />
      <button>Search</button>
    </form>
    ${chosen.length > 0 && html`<p class="line filters">${chosen}</p>`}
    ${chosen.length > 0 && found.length === 0 && html`<p class="muted">No finding matches.</p>`}
    ${sizes(found, query)}
    ${byCheck('findings', chosen.length > 0 ? found : found.filter(({ explainedBy }) => !explainedBy), context)}
  </section>`;
}

/** What the workspaces hold together, and links that put the largest first. */
function sizes(findings: readonly Finding[], query: URLSearchParams): Markup | false {
  // A workspace with two findings holds its cores once.
  const sized = uniqueBy(
    findings.filter(({ details }) => details),
    ({ subject, details }) => `${subject.workspace_cluster} ${subject.workspace_namespace} ${details?.objects?.[0]}`,
  );
  const total = describeSize(totalSize(sized.map(({ details = {} }) => details)));
  const links = ORDERS.map((order) =>
    order === orderOf(query)
      ? html`<b>${order}</b>`
      : html`<a href="${linkTo('findings', query, { [SORT]: order })}">${order}</a>`,
  );
  return (
    total !== '' &&
    html`<p class="line" id="sizes"><span>In total: ${total}.</span> <span class="line end"><span class="muted">Sort by</span> ${links}</span></p>`
  );
}

/** What was last seen of the checks that cannot run now. */
export function lastKnownSection(context: RowContext): Markup | false {
  const { lastKnown, now } = context.status;
  const found = matching(sortFindings(lastKnown.map(({ finding }) => finding)), unpaged(context.query));
  const since = earliest(lastKnown.map(({ at }) => at));
  if (found.length === 0 || since === undefined) return false;
  return html`<section id="last-known" class="stack">
    <h2>Last known <small>${counted(found.length, 'finding')} that could not be checked for ${age(since, now)}</small></h2>
    <ul class="card">${found.slice(0, PAGE_SIZE).map((finding) => findingRow(finding, 'findings', context, true))}</ul>
  </section>`;
}

export function acceptedSection(context: RowContext): Markup | false {
  const { outcome } = context.status;
  const found = matching(outcome.accepted(), unpaged(context.query));
  if (found.length + outcome.acceptNotes.length === 0) return false;
  return html`<section id="accepted" class="stack">
    <h2>Accepted <small>${found.length}, which raise no alert</small></h2>
    ${outcome.acceptNotes.map((note) => html`<p class="banner warning">${note}</p>`)}
    ${byCheck('accepted', found, context)}
  </section>`;
}

function byCheck(list: ListName, findings: readonly Finding[], context: RowContext): Markup[] {
  const { query } = context;
  const checks = groupBy(findings, ({ check }) => check);
  return [...checks].map(([check, own]) => {
    const reasons = [...groupBy(own, ({ reason }) => reason).values()];
    const isOrdered = query.has(SORT) || query.has(SEARCH);
    const isPaged = checks.size === 1 && (query.has('check') || reasons.length === 1 || isOrdered);
    const isWhole = findings.length <= SHORT_LIST;
    const few = (isOrdered ? [own] : reasons).flatMap((some) => some.slice(0, isWhole ? undefined : SHOWN_PER_REASON));
    const more =
      few.length < own.length && html`<a href="${linkTo(list, query, { check })}">Show all ${own.length}</a>`;
    const { rows, footer } = isPaged ? pageOf(list, own, query) : { rows: few, footer: more };
    const counts = reasons.map((some) => {
      const [{ reason, severity }] = some;
      const tone = list === 'accepted' ? 'quiet' : severity;
      return html`<a class="badge ${tone}" href="${linkTo(list, query, { check, reason })}">${reason} ${some.length}</a>`;
    });
    // Without an id of its own, an update would take the footer for a new row, and rebuild all rows before it.
    return html`<ul class="card ${!isWhole && 'long'}" id="${list}-${check}">
      <li class="line"><h3>${check}</h3><small>${own.length}</small> ${counts}</li>
      ${rows.map((finding) => findingRow(finding, list, context))}
      ${footer && html`<li class="line" id="${list}-${check}-end">${footer}</li>`}
    </ul>`;
  });
}

function pageOf(
  list: ListName,
  findings: readonly Finding[],
  query: URLSearchParams,
): { rows: Finding[]; footer: Markup | false } {
  const pages = Math.ceil(findings.length / PAGE_SIZE);
  // A page past the end, as when findings have cleared, is the last one.
  const page = Math.min(Math.max(1, Math.floor(Number(query.get(PAGE_KEYS[list]))) || 1), pages);
  const link = (to: number, text: string): Markup =>
    html`<a href="${linkTo(list, query, { [PAGE_KEYS[list]]: String(to) })}">${text}</a>`;
  const footer = html`${page > 1 && link(page - 1, 'Previous')} <span class="muted">Page ${page} of ${pages}</span>
    ${page < pages && link(page + 1, 'Next')}`;
  return { rows: findings.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), footer: pages > 1 && footer };
}
