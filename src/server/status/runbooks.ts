/** The runbooks as pages, and their index. */
import { ALERTS } from '../../bundle/alerts/list.ts';
import { formatTime } from '../../core/duration.ts';
import { firstFew } from '../../core/wording.ts';
import { groupBy } from '../../core/grouping.ts';
import type { Topic } from '../../core/topic.ts';
import { age, badge, compareNames, html, type Markup } from '../../core/html.ts';
import type { Page } from './layout.ts';
import { renderRunbook } from './markdown.ts';
import { COPY_BUTTONS } from './scripts.ts';
import { eventId, rowId, type Status, topicId } from './status.ts';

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
  const topics = topicsIn(status);
  const about = id === null ? undefined : topics.find((one) => one.id() === id);
  const intro = about
    ? html`<div class="banner info"><b>The commands are filled in for this:</b> ${about.topic.message}</div>${about.doubt}`
    : choices(
        topics.filter(({ topic }) => topic.alert === alert),
        alert,
        id !== null,
      );
  const text = await renderRunbook(alert, markdown, about?.topic, about ? `?for=${id}` : '');
  const main = html`<article class="runbook">${intro}${text}</article>`;
  return { title: `${alert} · driftwatch`, root: '../', main, script: () => COPY_BUTTONS };
}

/** Something that a runbook can be filled in for. */
interface Choice {
  readonly topic: Topic;
  readonly id: () => string;
  readonly time?: number;
  /** Why it may no longer be so. */
  readonly doubt?: Markup;
}

function topicsIn({ outcome, lastKnown, now }: Status): Choice[] {
  const others = outcome.targets.flatMap(({ evaluation }) =>
    [evaluation.sourceTopic ?? [], evaluation.topics?.() ?? []].flat(),
  );
  const errors = outcome.sources.flatMap(({ target, error }) => (error === null ? [] : `${target}: ${error}`));
  const causesFor = (target: string): string[] =>
    outcome.targets
      .filter(({ name }) => name === target)
      .flatMap(({ evaluation }) =>
        evaluation.sources.flatMap(({ target: source, error }) => (error === null ? [] : `${source}: ${error}`)),
      );
  return [
    ...[...outcome.findings(), ...outcome.accepted()].map((topic) => ({ topic, id: () => rowId(topic) })),
    ...lastKnown.map(({ finding, target, at }) => ({
      topic: finding,
      id: () => rowId(finding),
      get doubt() {
        const why = firstFew([...causesFor(target), ...errors], '; ', 2) || 'an input of its check is missing';
        return html`<div class="banner warning">It cannot be checked now, and was last seen ${age(at, now)} ago: ${why}</div>`;
      },
    })),
    ...outcome.events.map((topic) => ({
      topic: { ...topic, details: undefined },
      id: () => eventId(topic),
      time: topic.time,
    })),
    ...others.map((topic) => ({ topic, id: () => topicId(topic) })),
  ];
}

/** For a reader who comes from a page, whose link names no finding. */
function choices(all: readonly Choice[], alert: string, isGone: boolean): Markup | false {
  if (all.length === 0 && !isGone) return false;
  const links = all.slice(0, CHOICES_SHOWN).map(({ topic, id, time }) => {
    const name = Object.values(topic.subject).filter(Boolean).join('/');
    return html`<li><a href="?for=${id()}">${name}</a>${time !== undefined && ` at ${formatTime(time)}`}</li>`;
  });
  const more = all.length - links.length;
  return html`<div class="banner quiet">
    ${isGone && 'That finding is no longer reported.'} ${links.length > 0 && html`<b>Fill in the commands for:</b>`}
    <ul>${links} ${more > 0 && html`<li><a href="../?q=${alert}#findings">One of ${more} more</a></li>`}</ul>
  </div>`;
}
