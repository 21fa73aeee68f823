import { describeSize } from '../../core/details.ts';
import { formatTime } from '../../core/duration.ts';
import { escapeUnprintable } from '../../core/json.ts';
import type { Finding } from '../../core/finding.ts';
import { counted, nameSome } from '../../core/wording.ts';
import { age, badge, html, type Markup } from '../../core/html.ts';
import { linkTo, type ListName } from './query.ts';
import { rowId, type Status } from './status.ts';

export interface RowContext {
  readonly status: Status;
  readonly query: URLSearchParams;
  /** Links to where the domains draw a subject. */
  readonly linksTo: (subject: Finding['subject']) => Markup;
  /** By row: how many findings it explains. */
  readonly explained: ReadonlyMap<string, number>;
}

/** As it goes under `accept` in the configuration. The pods of a fleet come and go, so it names none. */
function acceptEntry({ check, reason, subject, scope }: Finding): string {
  const named = Object.entries(subject).filter(([label, value]) => value !== '' && !scope.podLabels?.includes(label));
  const labels = named.map(([label, value]) => `${label}: ${escapeUnprintable(JSON.stringify(value))}`);
  return `accept:\n  - check: ${check}\n    reason: ${reason}\n    subject: { ${labels.join(', ')} }\n    because: # say why`;
}

export function findingRow(finding: Finding, list: ListName, context: RowContext, isStale = false): Markup {
  const { status, query, linksTo, explained } = context;
  const { severity, reason, since, subject, labels, message, alert, details = {}, accepted, acceptedUntil } = finding;
  const id = rowId(finding);
  const tone = accepted === undefined && !isStale ? severity : 'quiet';
  const filter = (name: string, value: string): Markup =>
    html`<a href="${linkTo(list, query, { [name]: value })}"><code>${value}</code></a>`;
  const label = ([name, value]: [string, string]): Markup | false =>
    value !== '' && html`<div><dt>${name}</dt><dd>${filter(name, value)}</dd></div>`;
  const size = describeSize(details);
  const culprit = details.name ?? subject.workspace_id ?? subject.node;
  const folded = explained.get(id);
  return html`<li class="finding row ${tone}" id="${id}">
    <div class="line">
      ${badge(tone, isStale ? `last known: ${severity}` : severity)}
      <h4>${reason}${culprit !== undefined && `: ${culprit}`}</h4>
      ${since !== null && html`<small>for ${age(since, status.now)}</small>`}
      <span class="line end">
        ${linksTo(subject)} ${accepted === undefined && runbookLinks(alert, id, status)}
      </span>
    </div>
    <p>${accepted === undefined ? message : withoutAdvice(message)}</p>
    ${accepted !== undefined && html`<div class="because"><b>Accepted${acceptedUntil !== undefined && ` until ${formatTime(acceptedUntil)}`}:</b> ${accepted}</div>`}
    <div class="facts">${details.owner !== undefined && html`Owner: ${filter('owner', details.owner)}. `}${size !== '' && `Holds ${size}.`}</div>
    ${folded !== undefined && html`<a href="${linkTo(list, query, { cause: subject.cause })}">Show the ${counted(folded, 'finding')} that it explains</a>`}
    <details>
      <summary class="muted">Details${accepted === undefined && ', and how to accept it'}</summary>
      <dl class="line">${Object.entries({ ...subject, ...labels }).map(label)}</dl>
      ${details.objects && html`<div class="muted">${nameSome(details.objects, 4)}</div>`}
      ${accepted === undefined && html`<div class="commands"><pre><code>${acceptEntry(finding)}</code></pre><small>Add it to the configuration.</small><button type="button">Copy</button></div>`}
    </details>
  </li>`;
}

/** A message says what is wrong, and after a semicolon what to do. */
const withoutAdvice = (message: string): string => message.replace(/; .*/s, '.');

/** A user's own runbook cannot be filled in, so ours is offered beside it. */
export function runbookLinks(alert: string, id: string, { runbookBaseUrl }: Status): Markup {
  const filled = `runbooks/${alert}.md?for=${id}`;
  if (runbookBaseUrl === undefined) return html`<a href="${filled}">Runbook</a>`;
  return html`<a href="${filled}">Commands</a> <a href="${runbookBaseUrl}${alert}.md">Runbook</a>`;
}
