/** The table that `check` prints, a finding at a time. */
import { formatAge } from '../core/duration.ts';
import type { Finding } from '../core/finding.ts';
import { lazyMap } from '../core/json.ts';
import { counted } from '../core/wording.ts';
import type { Outcome } from '../runtime/outcome.ts';
import { detailLines, type Order, orphansTotal, sorted } from './sizes.ts';
import { alignRow, columnWidths, printable } from './table.ts';

const HEADER = ['SEVERITY', 'CHECK', 'REASON', 'AGE', 'SUBJECT'];

export function* tablePieces(outcome: Outcome, order: Order, now: number): Iterable<string> {
  const findings = sorted(outcome.findings(), order);
  const accepted = sorted(outcome.accepted(), order);
  if (findings.length > 0) yield* rowsOf(findings, now);
  if (accepted.length > 0) {
    yield `${counted(accepted.length, 'accepted finding')}:\n`;
    yield* rowsOf(accepted, now);
  }
  const caveats = outcome.caveats.map((caveat) => `But in ${printable(caveat)}.`);
  yield [summary(outcome, findings.length), ...caveats, ...orphansTotal(findings)].join('\n');
}

/** A row for each finding, with its message on the line below, where it has room. An empty line ends them. */
function* rowsOf(findings: readonly Finding[], now: number): Iterable<string> {
  const cellsOf = ({ severity, check, reason, since, subject }: Finding): string[] => [
    severity,
    check,
    reason,
    since === null ? '-' : formatAge(now - since),
    Object.values(subject).filter(Boolean).join(' / '),
  ];
  const widths = columnWidths(lazyMap(findings, cellsOf), columnWidths([HEADER]));
  yield `${alignRow(HEADER, widths)}\n`;
  for (const finding of findings) {
    const { message, details, accepted } = finding;
    const lines = [accepted === undefined ? message : `Accepted: ${accepted}`, ...detailLines(details)];
    yield `${alignRow(cellsOf(finding), widths)}\n${lines.map((line) => `    ${printable(line)}\n`).join('')}`;
  }
  yield '\n';
}

function summary(outcome: Outcome, count: number): string {
  const found = count === 0 ? 'No findings' : counted(count, 'finding');
  if (!outcome.complete)
    return count === 0 ? `${found}, but not everything could be read.` : `${found} in what could be read.`;
  const off = outcome.unchecked().map(({ target, check, reasons }) => `${check} (${reasons.join(', ')}) in ${target}`);
  return off.length === 0 ? `${found}.` : `${found}. Not checked: ${printable(off.join('; '))}.`;
}
