import { Option } from '@commander-js/extra-typings';
import { z } from 'zod';
import { DEFAULT_CONFIG, loadConfig } from '../config/config.ts';
import { policyOf } from '../config/policy.ts';
import { UsageError } from '../core/errors.ts';
import { SEVERITIES } from '../core/finding.ts';
import { createLog } from '../core/log.ts';
import { openTargets, watchesNothing } from '../domains.ts';
import type { Outcome } from '../runtime/outcome.ts';
import { reportJson, toReport } from '../runtime/report.ts';
import { Runtime } from '../runtime/runtime.ts';
import { openDumpTargets } from '../workspaces/index.ts';
import { tablePieces } from './check-table.ts';
import { CONFIG_FILE, OUTPUT, parsedBy, repeated, StrictCommand } from './flags.ts';
import { ORDERS, sorted } from './sizes.ts';
import { EXIT, print, printPieces } from './process.ts';
import { printable } from './table.ts';

export const check = new StrictCommand('check')
  .description(
    'Checks once, prints the findings and exits. With no configuration and no dump, it reads the default cluster.',
  )
  .addOption(CONFIG_FILE)
  .option(
    '--from-file <DUMP>',
    'What `kubectl get -o yaml` or `-o json` wrote; - is standard input. Several make one cluster.',
    repeated,
  )
  .option('--now <TIME>', 'Calculates ages at this RFC 3339 time, such as when the dump was made.', parsedBy(parseTime))
  .addOption(
    new Option('--fail-on <SEVERITY>', 'The lowest severity that gives exit status 1.')
      .choices(SEVERITIES)
      .default('info' as const),
  )
  .addOption(
    new Option('--sort <ORDER>', 'Sorts by severity, or by the size of the workspace.')
      .choices(ORDERS)
      .default('severity' as const),
  )
  .addOption(OUTPUT);

check.action(async ({ 'config.file': file, fromFile: dumps = [], now: fixedTime, failOn, sort, output }) => {
  const now = (): number => fixedTime ?? Date.now();
  const config = file === undefined ? DEFAULT_CONFIG : await loadConfig(file);
  if (dumps.length === 0 && watchesNothing(config)) {
    throw new UsageError(`${file}: names nothing to check; add a workspaces, sentinel or twemproxy section`);
  }

  const runtime = new Runtime({ log: createLog('error', 'plain'), once: true, now });
  runtime.judgeBy(policyOf(config));
  runtime.apply((obtain) => (dumps.length > 0 ? openDumpTargets(config, dumps, obtain) : openTargets(config, obtain)));
  const outcome = await runtime.firstLook();
  runtime.stop();

  const report = toReport(outcome);
  if (output === 'json') printPieces(reportJson({ ...report, findings: sorted(report.findings, sort) }, 2));
  else printPieces(tablePieces(outcome, sort, now()));
  print('\n');
  const isShown = (note: string): boolean => output === 'table' && outcome.caveats.includes(note);
  printNotes({ sources: outcome.sources, notes: outcome.notes.filter((note) => !isShown(note)) });
  const failing = SEVERITIES.slice(0, SEVERITIES.indexOf(failOn) + 1);
  if (!outcome.complete) process.exitCode = EXIT.unreadable;
  else if (outcome.findings().some(({ severity }) => failing.includes(severity))) process.exitCode = EXIT.findings;
});

function parseTime(text: string): number {
  const time = text.toUpperCase().replace(' ', 'T');
  if (z.iso.datetime({ offset: true }).safeParse(time).success) return Date.parse(time);
  throw new Error(`"${text}" is not an RFC 3339 time; write it as 2026-03-01T09:00:00Z`);
}

/** Says on standard error what was not checked, and why. */
export function printNotes({ notes, sources }: Pick<Outcome, 'notes' | 'sources'>): void {
  const lines = [
    ...notes.map((note) => `note: ${note}`),
    ...sources.flatMap(({ source, target, error }) => (error === null ? [] : [`error: ${source} ${target}: ${error}`])),
  ];
  for (const line of lines) process.stderr.write(`${printable(line)}\n`);
}
