/** What `check` prints: the findings by cause, and then what it read. */
import { describeDetails, describeSize, type Order, totalSize } from '../core/details.ts';
import { formatAge } from '../core/duration.ts';
import { type Finding, findingKey } from '../core/finding.ts';
import { groupBy } from '../core/grouping.ts';
import { lazyMap } from '../core/json.ts';
import { counted, nameSome } from '../core/wording.ts';
import type { Outcome } from '../runtime/outcome.ts';
import type { Report } from '../runtime/report.ts';
import { orphanedWorkspace } from '../workspaces/checks/orphaned-workspace.ts';
import { alignRow, columnWidths, printable } from './table.ts';
import { type Look, wrap } from './terminal.ts';

const HEADER = ['SEVERITY', 'CHECK', 'REASON', 'AGE', 'SUBJECT'];
const COLOURS = { critical: 'red', warning: 'yellow', info: 'blue' } as const;
const INDENT = '    ';
/** Of more findings of one reason than `whole`, this many are shown in full, and the others by name. */
const SHOWN = { whole: 10, bySeverity: 3, bySize: 10 };
const NAMES_WIDTH = 120;
const MOST_OBJECTS = 10;

export interface Layout extends Look {
  readonly order: Order;
  readonly now: number;
}

const culpritOf = ({ subject, scope, check }: Finding): string =>
  subject[scope.culprits.find((label) => subject[label]) ?? ''] ?? check;

export function* tablePieces(report: Report, outcome: Outcome, layout: Layout): Iterable<string> {
  const { findings, accepted } = report;
  if (findings.length > 0) yield* rowsOf(findings, layout);
  if (accepted.length > 0) {
    yield `${counted(accepted.length, 'accepted finding')}:\n`;
    yield* rowsOf(accepted, layout);
  }
  const caveats = outcome.caveats.map((caveat) => `But in ${caveat}.`);
  const lines = [
    summary(report),
    ...caveats,
    orphansTotal(findings),
    whatWasRead(report),
    whatIsPending(report, layout.now),
  ];
  for (const line of lines) if (line) yield wrap(printable(line), layout.width);
}

/** Each finding has a row, with its message below, where that has room. An empty line ends them. */
function* rowsOf(findings: readonly Finding[], { paint, width, order, now }: Layout): Iterable<string> {
  const cellsOf = ({ severity, check, reason, since, subject }: Finding): string[] => [
    severity,
    check,
    reason,
    since === null ? '-' : formatAge(now - since),
    Object.values(subject).filter(Boolean).join(' / '),
  ];
  const names = (opening: string, some: readonly Finding[]): string =>
    wrap(printable(`${opening}: ${some.map(culpritOf).join(', ')}`), width ?? NAMES_WIDTH, INDENT);
  const explained = groupBy(findings, ({ explainedBy }) => explainedBy && findingKey(explainedBy));
  // The one finding that an outage explains is what `--id` asked for.
  const unexplained = findings.filter(
    ({ explainedBy }) => !explainedBy || explained.get(findingKey(explainedBy))?.length === 1,
  );
  const kinds = groupBy(unexplained, ({ check, reason }) => `${check} ${reason}`);
  const most = order === 'severity' ? SHOWN.bySeverity : SHOWN.bySize;
  const folded = new Map(
    [...kinds.values()].filter(({ length }) => length > SHOWN.whole).map((own) => [own[most - 1], own.slice(most)]),
  );
  const hidden = new Set([...folded.values()].flat());
  const shown = unexplained.filter((finding) => !hidden.has(finding));

  const widths = columnWidths(lazyMap(shown, cellsOf), columnWidths([HEADER]));
  // A subject that does not fit beside the other cells goes below them.
  const row = (cells: readonly string[]): string => {
    const line = alignRow(cells, widths);
    return line.length <= (width ?? Infinity)
      ? `${line}\n`
      : `${alignRow(cells.slice(0, -1), widths)}\n${wrap(printable(cells.at(-1) ?? ''), width, '  ')}`;
  };
  yield paint('bold', row(HEADER));
  for (const finding of shown) {
    const { severity, message, details = {}, accepted } = finding;
    const objects = nameSome(details.objects ?? [], MOST_OBJECTS);
    const lines = [
      accepted === undefined ? message : `Accepted: ${accepted}`,
      describeDetails(details),
      objects && `Objects: ${objects}.`,
    ];
    yield paint(COLOURS[severity], severity) + row(cellsOf(finding)).slice(severity.length);
    for (const line of lines) if (line) yield wrap(printable(line), width, INDENT);
    const [effects, rest] = [explained.get(findingKey(finding)), folded.get(finding)];
    if (effects && effects.length > 1) yield names(`It explains ${counted(effects.length, 'finding')}`, effects);
    if (rest) yield names(`${rest.length} more are ${finding.reason}, which --id or -o json show in full`, rest);
  }
  yield '\n';
}

function summary({ complete, findings: { length: count }, unchecked }: Report): string {
  const found = count === 0 ? 'No findings' : counted(count, 'finding');
  if (!complete) return count === 0 ? `${found}, but not everything could be read.` : `${found} in what could be read.`;
  const off = unchecked.map(({ target, check, reasons }) => `${check} (${reasons.join(', ')}) in ${target}`);
  return off.length === 0 ? `${found}.` : `${found}. Not checked: ${off.join('; ')}.`;
}

function orphansTotal(findings: readonly Finding[]): string {
  const orphans = findings.filter(({ check }) => check === orphanedWorkspace.name);
  const size = describeSize(totalSize(orphans.map(({ details = {} }) => details)));
  return size && `Held by ${counted(orphans.length, 'orphan')} in total: ${size}.`;
}

function whatWasRead({ checked }: Report): string {
  const some = Object.entries(checked).filter(([, count]) => count > 0);
  const counts = some.map(([kind, count]) => counted(count, kind.replace(/s$/, '')));
  return `Read ${nameSome(counts) || 'no workspace, node or shard'}.`;
}

function whatIsPending({ pending }: Report, now: number): string {
  const kinds = [...groupBy(pending, ({ check, reason }) => `${check}/${reason}`)].map(
    ([kind, own]) => `${own.length} ${kind} (${own.length > 1 ? 'the first ' : ''}in ${formatAge(own[0].due - now)})`,
  );
  return kinds.length === 0 ? '' : `Within their grace periods, and findings if nothing changes: ${kinds.join(', ')}.`;
}
