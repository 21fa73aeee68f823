import { formatTime } from '../../core/duration.ts';
import { type RowContext, runbookLinks } from './finding-row.ts';
import { age, badge, html, type Markup } from '../../core/html.ts';
import { eventId } from './status.ts';

const EVENTS_SHOWN = 5;

export function eventsSection({ status, linksTo }: RowContext): Markup {
  const rows = status.outcome.events.map((event) => {
    const { type, time, subject, message, alert } = event;
    return html`<li class="event row" id="${eventId(event)}">
      <div class="line">
        ${badge('warning', type)} <code>${Object.values(subject).filter(Boolean).join('/')}</code>
        <small>${age(time, status.now)} ago, at ${formatTime(time)}</small>
        <span class="line end">
          ${linksTo(subject)}
          ${alert !== undefined && runbookLinks(alert, eventId(event), status)}
        </span>
      </div>
      <p>${message}</p>
    </li>`;
  });
  const earlier = rows.slice(EVENTS_SHOWN);
  return html`<section id="events" class="stack">
    <h2>Events <small>${rows.length === 0 ? 'none' : 'the latest'} since this instance began to watch, ${age(status.startedAt, status.now)} ago</small></h2>
    ${rows.length > 0 && html`<ul class="card">${rows.slice(0, EVENTS_SHOWN)}</ul>`}
    ${earlier.length > 0 && html`<details id="earlier-events"><summary>${earlier.length} earlier</summary><ul class="card">${earlier}</ul></details>`}
  </section>`;
}
