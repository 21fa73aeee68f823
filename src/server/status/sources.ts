/** The sources and notes of each cluster, platform, Sentinel group and proxy. */
import { groupBy } from '../../core/grouping.ts';
import type { SourceStatus } from '../../core/target.ts';
import { sourceKey, type TargetOutcome } from '../../runtime/outcome.ts';
import { age, badge, compareNames, html, idOf, type Markup } from '../../core/html.ts';
import { type Status, topicId } from './status.ts';

/** What a user thinks of as one thing. A cluster is two targets: its API server, and the workspaces in it. */
export interface Watched {
  /** Such as `cluster east`. */
  readonly title: string;
  readonly id: string;
  readonly targets: readonly TargetOutcome[];
  readonly sources: readonly SourceStatus[];
  readonly down: readonly SourceStatus[];
}

/** Those with a source down come first. */
export function watchedIn({ outcome }: Status): Watched[] {
  return [...groupBy(outcome.targets, ({ noun, name }) => `${noun} ${name}`)]
    .map(([title, targets]) => {
      const sources = targets.flatMap(({ evaluation }) => evaluation.sources);
      return {
        title,
        id: idOf('source', title),
        targets,
        sources,
        down: sources.filter(({ error }) => error !== null),
      };
    })
    .sort((a, b) => Math.sign(b.down.length) - Math.sign(a.down.length) || compareNames(a.title, b.title));
}

function runbookOf(targets: readonly TargetOutcome[]): string {
  if (targets.some(({ failed, evaluation }) => failed || evaluation.crashes?.length))
    return 'DriftwatchCheckCrashed.md';
  const [topic] = targets.flatMap(({ evaluation }) => evaluation.sourceTopic ?? []);
  return topic ? `${topic.alert}.md?for=${topicId(topic)}` : 'DriftwatchSourceDown.md';
}

export function sourcesSection(watched: readonly Watched[], { sources: histories, now }: Status): Markup | false {
  const byKey = new Map(histories.map((history) => [sourceKey(history), history]));

  function sourceRow(status: SourceStatus): Markup {
    const { source, target, error, answered } = status;
    const { lastSuccess, lastError } = byKey.get(sourceKey(status)) ?? {};
    const success = error === null ? answered : lastSuccess;
    return html`<li class="source">
      <div class="line">
        ${error === null ? badge('good', 'up') : badge('critical', 'down')} ${source} <code>${target}</code>
        ${success !== undefined && html`<small class="end">last success ${age(success, now)} ago</small>`}
        ${success === undefined && error !== null && html`<small class="end">no success yet</small>`}
      </div>
      ${error !== null && html`<p class="error">${error}</p>`}
      ${error === null && lastError && html`<p class="muted">Last error, ${age(lastError.at, now)} ago: ${lastError.text}</p>`}
    </li>`;
  }

  function card({ title, id, targets, sources, down }: Watched): Markup {
    const notes = new Set(targets.flatMap(({ evaluation }) => evaluation.notes ?? []));
    return html`<ul class="card row" id="${id}">
      <li class="line">
        <h3>${title}</h3>
        ${targets.some(({ evaluation }) => !evaluation.settled) && badge('quiet', 'not yet read')}
        ${(down.length > 0 || targets.some(({ evaluation }) => evaluation.crashes?.length)) && html`<a class="end" href="runbooks/${runbookOf(targets)}">Runbook</a>`}
      </li>
      ${sources.map(sourceRow)} ${[...notes].map((note) => html`<li class="muted">${note}</li>`)}
    </ul>`;
  }

  return (
    watched.length > 0 &&
    html`<section id="sources"><h2>Sources</h2><div class="grid">${watched.map(card)}</div></section>`
  );
}
