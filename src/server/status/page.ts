import { formatTime } from '../../core/duration.ts';
import { groupBy } from '../../core/grouping.ts';
import type { StatusPart } from '../../core/status-part.ts';
import { DOMAINS } from '../../domains.ts';
import { eventsSection } from './events.ts';
import type { RowContext } from './finding-row.ts';
import { acceptedSection, findingsSection, lastKnownSection } from './findings.ts';
import { html } from '../../core/html.ts';
import type { Page } from './layout.ts';
import { keepCurrent } from './scripts.ts';
import { sourcesSection, watchedIn } from './sources.ts';
import { rowId, type Status } from './status.ts';
import { bannerOf } from './banner.ts';

export function statusPage(status: Status, query: URLSearchParams): Page {
  const watched = watchedIn(status);
  const parts = domainParts(status);
  const {
    headline,
    tone,
    markup: banner,
  } = bannerOf(
    watched,
    status,
    parts.flatMap(({ remarks = [] }) => remarks),
  );
  const linksTo: RowContext['linksTo'] = (subject) => html`${parts.map(({ linkTo }) => linkTo?.(subject))}`;
  const byCause = groupBy(status.outcome.findings(), ({ explainedBy }) => explainedBy && rowId(explainedBy));
  const explained = new Map([...byCause].map(([id, { length }]) => [id, length]));
  const context = { status, query, linksTo, explained };
  const sections = Object.entries({
    Findings: findingsSection(context),
    'Last known': lastKnownSection(context),
    Events: eventsSection(context),
    ...Object.fromEntries(parts.flatMap(({ section }) => (section ? [[section.title, section.markup] as const] : []))),
    Accepted: acceptedSection(context),
    Sources: sourcesSection(watched, status),
  }).filter(([, section]) => section);
  const main = html`<a id="state" class="${tone}" href="#banner" aria-hidden="true" tabindex="-1">${headline}</a>
    ${banner}
    <nav class="line" id="sections">
      ${sections.map(([name]) => html`<a href="#${name.toLowerCase().replace(' ', '-')}">${name}</a>`)}
      <small class="end">as of ${formatTime(status.now)}</small>
    </nav>
    ${sections.map(([, section]) => section)}`;
  return { title: `${headline} · driftwatch`, root: './', main, script: keepCurrent };
}

/** From the last to the first, since a domain can add to the drawing of one that it builds on. */
function domainParts({ outcome, now }: Status): StatusPart[] {
  const parts: StatusPart[] = [];
  for (const { status } of DOMAINS.toReversed()) {
    const overlays = parts.flatMap(({ overlay }) => overlay ?? []);
    if (status)
      parts.unshift(
        status({ samples: (metric) => outcome.samples(metric), findings: outcome.findings(), overlays, now }),
      );
  }
  return parts;
}
