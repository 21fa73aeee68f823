import { describeDetails } from '../../core/details.ts';
import type { Finding } from '../../core/finding.ts';
import { nameSome } from '../../core/wording.ts';
import { age, badge, html, type Markup } from '../../core/html.ts';
import { linkTo, type ListName } from './query.ts';
import { rowId, type Status } from './status.ts';

export interface RowContext {
  readonly status: Status;
  readonly query: URLSearchParams;
  /** Links to where the domains draw a subject. */
  readonly linksTo: (subject: Finding['subject']) => Markup;
}

export function findingRow(finding: Finding, list: ListName, { status, query, linksTo }: RowContext): Markup {
  const { severity, reason, since, subject, labels, message, alert, details = {}, accepted } = finding;
  const id = rowId(finding);
  const tone = accepted === undefined ? severity : 'quiet';
  const facts = describeDetails({ ...details, name: undefined });
  const label = ([name, value]: [string, string]): Markup | false =>
    value !== '' &&
    html`<div><dt>${name}</dt><dd><a href="${linkTo(list, query, { [name]: value })}"><code>${value}</code></a></dd></div>`;
  return html`<li class="finding row ${tone}" id="${id}">
    <div class="line">
      ${badge(tone, severity)}
      <h4>${reason}${details.name !== undefined && `: ${details.name}`}</h4>
      ${since !== null && html`<small>for ${age(since, status.now)}</small>`}
      <span class="line end">
        ${linksTo(subject)} ${runbookLinks(alert, id, status)}
      </span>
    </div>
    <p>${message}</p>
    ${accepted !== undefined && html`<div class="because"><b>Accepted:</b> ${accepted}</div>`}
    ${facts !== '' && html`<div class="facts">${facts}</div>`}
    ${details.objects && html`<div class="muted">${nameSome(details.objects, 4)}</div>`}
    <dl class="line">${Object.entries({ ...subject, ...labels }).map(label)}</dl>
  </li>`;
}

/** A user's own runbook cannot be filled in, so ours is offered beside it. */
export function runbookLinks(alert: string, id: string, { runbookBaseUrl }: Status): Markup {
  const filled = `runbooks/${alert}.md?for=${id}`;
  if (runbookBaseUrl === undefined) return html`<a href="${filled}">Runbook</a>`;
  return html`<a href="${filled}">Commands</a> <a href="${runbookBaseUrl}${alert}.md">Runbook</a>`;
}
