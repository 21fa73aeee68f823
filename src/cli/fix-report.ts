/** Prints what a fix planned and did, and gives the exit status. */
import { describeDetails } from '../core/details.ts';
import { groupBy } from '../core/grouping.ts';
import { jsonPieces, lazyMap } from '../core/json.ts';
import type { SourceStatus } from '../core/target.ts';
import { firstFew } from '../core/wording.ts';
import { CLAIMS } from '../kubernetes/kinds.ts';
import { missingRightIn } from '../kubernetes/live/errors.ts';
import { type Outcome, sourceKey } from '../runtime/outcome.ts';
import { reportSources } from '../runtime/report.ts';
import { type Destination, INTERRUPTED, type Result, resultOf, type Run, type Step } from '../workspaces/fixes/step.ts';
import { printNotes } from './check.ts';
import type { FixFlags } from './fix.ts';
import { EXIT, print, printPieces } from './process.ts';
import { alignColumns, printable } from './table.ts';

export const NOT_BEGUN: Run = { clusters: [], steps: [], refused: INTERRUPTED, lost: [], notes: [] };

const RESULTS: readonly Result[] = ['done', 'skipped', 'failed', 'left', 'planned'];

/** `look` is undefined if the run ended before every source had been tried. */
export function report(run: Run, look: Outcome | undefined, flags: FixFlags): number {
  const { output, apply = false } = flags;
  const sources = [...new Map([...(look?.sources ?? []), ...run.lost].map((each) => [sourceKey(each), each])).values()];
  const complete = (look?.complete ?? true) && run.lost.length === 0;
  printPieces(output === 'json' ? jsonPieces(toJson(run, sources, apply), 2) : table(run, complete, apply));
  print('\n');
  printNotes({ notes: run.notes, sources });

  if (!complete) return EXIT.unreadable;
  const isOpen = (step: Step): boolean =>
    apply ? ['planned', 'left', 'failed'].includes(resultOf(step) ?? '') : step.action !== 'keep';
  return run.refused !== undefined || run.steps.some(isOpen) ? EXIT.findings : EXIT.clean;
}

function toJson({ clusters, steps, refused, notes }: Run, sources: readonly SourceStatus[], apply: boolean): object {
  return {
    clusters,
    applied: apply && refused === undefined,
    refused: refused ?? null,
    steps: lazyMap(steps, (step) => {
      const { action, reason, subject, details = {}, object, detail, outcome } = step;
      const { kind, namespace, name, uid } = object;
      const ending = { result: resultOf(step) ?? null, why: outcome?.why ?? null };
      return {
        action,
        reason,
        subject,
        details,
        object: { kind, namespace: namespace || null, name, uid },
        detail,
        ...ending,
      };
    }),
    sources: reportSources(sources),
    notes,
  };
}

/** A heading for each workspace, or for each cluster's nodes, and a row for each object. */
function* table(run: Run, complete: boolean, apply: boolean): Generator<string> {
  if (run.clusters.length > 0) yield `${run.clusters.map(destination).map(printable).join('\n')}\n\n`;
  for (const [title, steps] of groupBy(run.steps, heading)) {
    const details = [describeDetails(steps[0].details ?? {})].filter(Boolean).map(printable);
    const rows = alignColumns(steps.map((step) => row(step, apply && run.refused === undefined)));
    yield `${[printable(title), ...details, ...rows].join('\n  ')}\n\n`;
  }
  yield summary(run, complete, apply);
}

function destination({ name, server, credentials, file }: Destination): string {
  if (file !== null) return `Cluster ${name}: the dump ${file}`;
  return `Cluster ${name}: ${server === null ? 'its API server is not known' : `${server}, with ${credentials}`}`;
}

function heading({ subject, reason }: Step): string {
  if ('node' in subject) return `${subject.workspace_cluster}: nodes`;
  return `${Object.values(subject).filter(Boolean).join(' / ')}: ${reason ?? 'no longer an orphan'}`;
}

function row(step: Step, withResult: boolean): string[] {
  const { action, subject, object, detail, outcome } = step;
  const isAway = object.namespace !== '' && object.namespace !== subject.workspace_namespace;
  const name = `${object.kind} ${isAway ? `${object.namespace}/` : ''}${object.name}`;
  return [action, name, ...(withResult ? [resultOf(step) ?? '-'] : []), outcome?.why ?? detail];
}

function summary({ steps, refused }: Run, complete: boolean, apply: boolean): string {
  if (refused !== undefined)
    return `${apply ? 'Refused' : '--apply would be refused'}: ${refused}. Nothing was changed.`;
  const count = (result: Result): number => steps.filter((step) => resultOf(step) === result).length;
  const counts = RESULTS.filter(count).map((result) => `${count(result)} ${result}`);
  if (counts.length === 0) {
    if (!complete) return 'Nothing to change in what could be read.';
    return steps.some(({ action }) => action === 'wait') ? 'Nothing to change yet.' : 'Nothing to change.';
  }
  if (!apply) return `Changes: ${counts.join(', ')}. Nothing was changed; add --apply.`;
  const unfinished = count('failed') + count('left') > 0 ? ` ${wayToFinish(steps)}` : '';
  // A claim that stays is marked too, and no later run deletes that unasked.
  const marked = steps.some((step) => step.action === 'mark' && step.kind !== CLAIMS && resultOf(step) === 'done');
  const later = marked
    ? ' What was marked is still there: a later run with --apply deletes or stops it, once --min-age has passed.'
    : '';
  return `Changes: ${counts.join(', ')}.${unfinished}${later}`;
}

/** Another run would meet the same refusal. */
function wayToFinish(steps: readonly Step[]): string {
  const causes = steps.flatMap(({ outcome }) => (outcome?.result === 'skipped' ? [] : (outcome?.why ?? [])));
  const missing = causes.flatMap((why) => missingRightIn(why) ?? []);
  if (missing.length > 0) return `These credentials lack the right to ${firstFew(missing, ', ')}; grant that first.`;
  const isRefused = causes.some((why) => why.includes('HTTP 403'));
  return isRefused ? 'The API server forbids a change, and its row says why.' : 'Run it again to finish.';
}
