/** The runbooks as pages, and their index. */
import { ALERTS } from '../../bundle/alerts/list.ts';
import { groupBy } from '../../core/grouping.ts';
import type { Topic } from '../../core/topic.ts';
import { badge, compareNames, html, type Markup } from '../../core/html.ts';
import type { Page } from './layout.ts';
import { renderRunbook } from './markdown.ts';
import { COPY_BUTTONS } from './scripts.ts';
import { eventId, rowId, type Status } from './status.ts';

const CHOICES_SHOWN = 10;

export function runbookIndex(): Page {
  const groups = [...groupBy(ALERTS, ({ group }) => group)].map(([group, alerts]) => {
    const rows = alerts
      .toSorted((a, b) => compareNames(a.name, b.name))
      .map(
        ({ name, severity, when }) =>
          html`<li><div class="line"><a href="${name}.md">${name}</a> ${badge(severity, severity)}</div><p class="muted">${when}</p></li>`,
      );
    return html`<h2>${group}</h2><ul class="card">${rows}</ul>`;
  });
  return {
    title: 'Runbooks · driftwatch',
    root: '../',
    main: html`<div class="stack"><h1>Runbooks</h1></div>${groups}`,
  };
}

/** `id` names a finding or an event. The URL holds no values, so no link can put words into an engineer's shell. */
export async function runbookPage(alert: string, markdown: string, id: string | null, status: Status): Promise<Page> {
  const about = id === null ? undefined : lookUp(id, status);
  const intro = about
    ? html`<div class="banner info"><b>The commands are filled in for this:</b> ${about.message}</div>`
    : choices(alert, id !== null, status);
  const text = await renderRunbook(alert, markdown, about, about ? `?for=${id}` : '');
  const main = html`<article class="runbook">${intro}${text}</article>`;
  return { title: `${alert} · driftwatch`, root: '../', main, script: COPY_BUTTONS };
}

function lookUp(id: string, { outcome }: Status): Topic | undefined {
  const finding = [...outcome.findings(), ...outcome.accepted()].find((one) => rowId(one) === id);
  return finding ?? outcome.events.find((one) => eventId(one) === id);
}

/** For a reader who comes from a page, whose link names no finding. */
function choices(alert: string, isGone: boolean, { outcome }: Status): Markup | false {
  const findings = outcome.findings().filter((finding) => finding.alert === alert);
  if (findings.length === 0 && !isGone) return false;
  const links = findings.slice(0, CHOICES_SHOWN).map((finding) => {
    const name = Object.values(finding.subject).filter(Boolean).join('/');
    return html`<li><a href="?for=${rowId(finding)}">${name}</a></li>`;
  });
  const more = findings.length - links.length;
  return html`<div class="banner quiet">
    ${isGone && 'That finding is no longer reported.'} ${links.length > 0 && html`<b>Fill in the commands for:</b>`}
    <ul>${links} ${more > 0 && html`<li><a href="../?q=${alert}#findings">One of ${more} more</a></li>`}</ul>
  </div>`;
}
