/** The banner: what was found, what is unknown and why, and which checks are off. */
import { type Finding, SEVERITIES } from '../../core/finding.ts';
import { groupBy } from '../../core/grouping.ts';
import { counted, firstFew, nameSome } from '../../core/wording.ts';
import { html, type Markup, type Tone } from '../../core/html.ts';
import type { Watched } from './sources.ts';
import type { Status } from './status.ts';

const LINES_SHOWN = 4;

interface Unknown {
  readonly watched: Watched;
  readonly state: 'cannot be read' | 'can be read only in part' | 'could not be checked' | 'has not been read yet';
  readonly causes: readonly string[];
}

export interface Banner {
  readonly headline: string;
  readonly tone: Tone;
  readonly markup: Markup;
}

/** Green only when the outcome is complete, nothing was found, and the configuration on disk is the one in use. */
export function bannerOf(watched: readonly Watched[], status: Status, remarks: readonly string[]): Banner {
  const { outcome, ready, reloadError } = status;
  const findings = outcome.findings();
  const unknown = watched.flatMap((one) => unknownOf(one) ?? []);
  const unchecked = watched.map((one) => ({ one, checks: uncheckedIn(one) })).filter(({ checks }) => checks.length > 0);
  const isComplete = ready && outcome.complete;
  const off = isComplete ? new Set(outcome.unchecked().map(({ check }) => check)).size : 0;

  const sentences = [
    findings.length > 0 && describeFindings(findings),
    findings.length === 0 && isComplete && 'No findings, and every source is up.',
    unknown.length > 0 && describeUnknown(unknown),
    remarks.length > 0 && `${firstFew(remarks, '; ', 1)}.`,
    watched.length === 0 && (ready ? 'The configuration names nothing to watch.' : 'driftwatch is starting.'),
    reloadError !== undefined && 'The last reload was rejected.',
    isComplete && outcome.caveats.length > 0 && 'Nothing was seen where something was expected.',
    findings.length === 0 && off > 0 && `${counted(off, 'check')} ${off === 1 ? 'is' : 'are'} off.`,
  ];
  const headline = sentences.filter(Boolean).join(' ');

  const hasFailure = reloadError !== undefined || unknown.some(({ state }) => state !== 'has not been read yet');
  const worst = findings[0]?.severity;
  let tone: Tone = worst ?? (isComplete && outcome.caveats.length === 0 ? 'good' : 'quiet');
  if (tone === 'good' && remarks.length > 0) tone = 'info';
  if (hasFailure && worst !== 'critical') tone = 'warning';

  const unknownLines = unknown.map(
    ({ watched: one, state, causes }) =>
      html`<li>${link(one)} ${state}${causes.length > 0 ? `: ${firstFew(causes, '; ', 2)}` : '.'}</li>`,
  );
  const uncheckedLines = unchecked
    .filter(({ one }) => !unknown.some((each) => each.watched === one && each.state !== 'can be read only in part'))
    .map(
      ({ one, checks }) =>
        html`<li>${isComplete ? 'Off' : 'Not checked'} in ${link(one)}: ${checks.join(', ')}. ${isComplete && whyOff(one)}</li>`,
    );
  const markup = html`<div id="banner" class="banner ${tone}" role="status">
    <h1>${headline}</h1>
    <ul>
      ${
        reloadError !== undefined &&
        html`<li>The configuration before it <a href="runbooks/DriftwatchReloadRejected.md">stays in use</a>: ${reloadError}</li>`
      }
      ${firstLines(unknownLines)} ${firstLines(outcome.caveats.map((caveat) => html`<li>In ${caveat}.</li>`))}
      ${firstLines(uncheckedLines)}
    </ul>
  </div>`;
  return { headline, tone, markup };
}

function unknownOf(watched: Watched): Unknown | undefined {
  const { targets, sources, down } = watched;
  const notesOf = (some: typeof targets): string[] => some.flatMap(({ evaluation }) => evaluation.notes ?? []);
  const crashed = targets.filter(({ failed }) => failed);
  if (crashed.length > 0) return { watched, state: 'could not be checked', causes: notesOf(crashed) };
  if (down.length > 0) {
    // A cluster's platforms fail with its API server, whose error says it all.
    const server = down.find(({ source }) => source === 'kubernetes');
    const causes = server ? [`${server.error}`] : down.map(({ target, error }) => `${target}: ${error}`);
    return {
      watched,
      state: server || down.length === sources.length ? 'cannot be read' : 'can be read only in part',
      causes,
    };
  }
  if (targets.some(({ evaluation }) => !evaluation.settled))
    return { watched, state: 'has not been read yet', causes: [] };
  const partial = targets.filter(({ evaluation }) => evaluation.isPartial);
  return partial.length > 0 ? { watched, state: 'can be read only in part', causes: notesOf(partial) } : undefined;
}

function whyOff({ targets }: Watched): Markup | false {
  const causes = targets.flatMap(
    ({ evaluation }) => evaluation.whyOff ?? evaluation.notes?.filter((note) => /\boff\b|refuses/.test(note)) ?? [],
  );
  return causes.length > 0 && html`<span class="muted">${firstFew(causes, '; ')}</span>`;
}

/** A check's name, followed by its reasons if its others were checked. */
function uncheckedIn({ targets }: Watched): string[] {
  const checked = new Set(targets.flatMap(({ evaluation }) => evaluation.checked ?? []).map(({ check }) => check));
  const kinds = targets.flatMap(({ evaluation }) => evaluation.unchecked ?? []);
  return [...groupBy(kinds, ({ check }) => check)].map(([check, own]) =>
    checked.has(check) ? `${check} (${own.map(({ reason }) => reason).join(', ')})` : check,
  );
}

function describeFindings(findings: readonly Finding[]): string {
  const bySeverity = groupBy(findings, ({ severity }) => severity);
  const counts = SEVERITIES.filter((name) => bySeverity.has(name)).map(
    (name) => `${bySeverity.get(name)?.length} ${name}`,
  );
  return `${counted(findings.length, 'finding')}: ${counts.join(', ')}.`;
}

function describeUnknown(unknown: readonly Unknown[]): string {
  const parts = [...groupBy(unknown, ({ state }) => state)].map(([state, some]) => {
    const names = some.map(({ watched }) => watched.title);
    return `${nameSome(names, 2)} ${names.length > 1 ? state.replace(/^has/, 'have') : state}`;
  });
  return `Not everything is known: ${parts.join('; ')}.`;
}

const link = ({ id, title }: Watched): Markup => html`<a href="#${id}">${title}</a>`;

function firstLines(lines: readonly Markup[]): readonly Markup[] {
  if (lines.length <= LINES_SHOWN + 1) return lines;
  const rest = html`<li><details><summary>And ${lines.length - LINES_SHOWN} more</summary><ul>${lines.slice(LINES_SHOWN)}</ul></details></li>`;
  return [...lines.slice(0, LINES_SHOWN), rest];
}
