/** The findings by check. A long list shows a few of each reason, so that no kind pushes another out. */
import type { Finding } from '../../core/finding.ts';
import { groupBy } from '../../core/grouping.ts';
import { findingRow, type RowContext } from './finding-row.ts';
import { html, type Markup } from '../../core/html.ts';
import { filtersOf, linkTo, type ListName, matching, PAGE_KEYS, SEARCH } from './query.ts';

const PAGE_SIZE = 50;
/** A list that is no longer than this is shown whole. */
const SHORT_LIST = 20;
const SHOWN_PER_REASON = 3;

export function findingsSection(context: RowContext): Markup | false {
  const { status, query } = context;
  const all = status.outcome.findings();
  const filters = filtersOf(query);
  if (all.length + status.outcome.accepted().length === 0 && query.size === 0) return false;
  const found = matching(all, query);
  const search = query.get(SEARCH) ?? '';
  const chosen = [...filters, ...(search === '' ? [] : [[SEARCH, search] as const])].map(
    ([key, value]) =>
      html`<a class="badge info" href="${linkTo('findings', query, { [key]: undefined })}" title="Remove this filter">${key === SEARCH ? `“${value}”` : `${key}=${value}`} ×</a>`,
  );
  return html`<section id="findings" class="stack">
    <h2 class="line">
      Findings <small>${chosen.length > 0 ? `${found.length} of ${all.length}` : all.length}</small>
      <small class="end"><a href="api/v1/findings${filters.size > 0 && `?${filters.toString()}`}">JSON</a></small>
    </h2>
    <form role="search" action="./#findings">
      ${[...filters].map(([key, value]) => html`<input type="hidden" name="${key}" value="${value}" />`)}
      <input type="search" name="${SEARCH}" value="${search}" aria-label="Search" placeholder="Name, owner, shard…" />
      <button>Search</button>
    </form>
    ${chosen.length > 0 && html`<p class="line filters">${chosen}</p>`}
    ${chosen.length > 0 && found.length === 0 && html`<p class="muted">No finding matches.</p>`}
    ${byCheck('findings', found, context)}
  </section>`;
}

export function acceptedSection(context: RowContext): Markup | false {
  const found = matching(context.status.outcome.accepted(), context.query);
  if (found.length === 0) return false;
  return html`<section id="accepted" class="stack">
    <h2>Accepted <small>${found.length}, which raise no alert</small></h2>
    ${byCheck('accepted', found, context)}
  </section>`;
}

function byCheck(list: ListName, findings: readonly Finding[], context: RowContext): Markup[] {
  const { query } = context;
  const checks = groupBy(findings, ({ check }) => check);
  return [...checks].map(([check, own]) => {
    const reasons = [...groupBy(own, ({ reason }) => reason).values()];
    const isPaged = checks.size === 1 && (query.has('check') || reasons.length === 1);
    const isWhole = findings.length <= SHORT_LIST;
    const few = reasons.flatMap((some) => some.slice(0, isWhole ? undefined : SHOWN_PER_REASON));
    const more =
      few.length < own.length && html`<a href="${linkTo(list, query, { check })}">Show all ${own.length}</a>`;
    const { rows, footer } = isPaged ? pageOf(list, own, query) : { rows: few, footer: more };
    const counts = reasons.map((some) => {
      const [{ reason, severity }] = some;
      const tone = list === 'accepted' ? 'quiet' : severity;
      return html`<a class="badge ${tone}" href="${linkTo(list, query, { check, reason })}">${reason} ${some.length}</a>`;
    });
    // Without an id of its own, an update would take the footer for a new row, and rebuild all rows before it.
    return html`<ul class="card" id="${list}-${check}">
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
