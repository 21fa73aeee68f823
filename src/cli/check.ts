import { z } from 'zod';
import { DEFAULT_CONFIG, loadConfig, watchesNothing } from '../config/config.ts';
import { formatAge } from '../core/duration.ts';
import { UsageError } from '../core/errors.ts';
import { createLog } from '../core/log.ts';
import type { Outcome } from '../runtime/outcome.ts';
import { toReport } from '../runtime/report.ts';
import { Runtime } from '../runtime/runtime.ts';
import { openDumpTargets, openTargets } from '../runtime/targets.ts';
import { type Command, CONFIG_FLAG, EXIT, type Flags } from './flags.ts';
import { alignColumns, printable } from './table.ts';

export const check: Command = {
  usage: 'check [--config.file FILE] [--from-file DUMP]... [flags]',
  summary: 'Looks once, prints the findings and exits. With no file of either kind, it looks at the default cluster.',
  flags: {
    ...CONFIG_FLAG,
    'from-file': {
      value: 'DUMP',
      multiple: true,
      help: 'What `kubectl get -o yaml` or `-o json` wrote; - is standard input. Several make one cluster.',
    },
    now: { value: 'TIME', help: 'Judges ages as of this RFC 3339 time, such as when the dump was made.' },
    output: { value: 'FORMAT', help: 'table (the default) or json.' },
  },
  run,
};

async function run(flags: Flags): Promise<number> {
  const output = flags.choice('output', ['table', 'json'], 'table');
  const fixedTime = flags.parsed('now', parseTime);
  const now = (): number => fixedTime ?? Date.now();
  const [file, dumps] = [flags.text('config.file'), flags.all('from-file')];
  const config = file === undefined ? DEFAULT_CONFIG : await loadConfig(file);
  if (dumps.length === 0 && watchesNothing(config)) {
    throw new UsageError(`${file}: names nothing to check; add a workspaces, sentinel or twemproxy section`);
  }

  const runtime = new Runtime({ log: createLog('error', 'plain'), once: true, now });
  runtime.apply((obtain) => (dumps.length > 0 ? openDumpTargets(config, dumps, obtain) : openTargets(config, obtain)));
  const outcome = await runtime.firstLook();
  runtime.stop();

  process.stdout.write(`${output === 'json' ? JSON.stringify(toReport(outcome), null, 2) : table(outcome, now())}\n`);
  printCaveats(outcome);
  if (!outcome.complete) return EXIT.unreadable;
  return outcome.findings().length > 0 ? EXIT.findings : EXIT.clean;
}

function parseTime(text: string): number {
  const time = text.toUpperCase().replace(' ', 'T');
  if (z.iso.datetime({ offset: true }).safeParse(time).success) return Date.parse(time);
  throw new Error(`"${text}" is not an RFC 3339 time; write it as 2026-03-01T09:00:00Z`);
}

/** Says on standard error what was not judged, and why. */
export function printCaveats({ notes, sources }: Pick<Outcome, 'notes' | 'sources'>): void {
  const lines = [
    ...notes.map((note) => `note: ${note}`),
    ...sources.flatMap(({ source, target, error }) => (error === null ? [] : [`error: ${source} ${target}: ${error}`])),
  ];
  for (const line of lines) process.stderr.write(`${printable(line)}\n`);
}

/** A row for each finding, with its message on the line below, where it has room. */
function table(outcome: Outcome, now: number): string {
  const findings = outcome.findings();
  const caveat = outcome.complete ? '.' : ' in what could be read.';
  if (findings.length === 0)
    return outcome.complete ? 'No findings.' : 'No findings, but not everything could be read.';
  const [header, ...rows] = alignColumns([
    ['SEVERITY', 'CHECK', 'REASON', 'AGE', 'SUBJECT'],
    ...findings.map(({ severity, check, reason, since, subject }) => [
      severity,
      check,
      reason,
      since === null ? '-' : formatAge(now - since),
      Object.values(subject).filter(Boolean).join(' / '),
    ]),
  ]);
  const entries = findings.map(({ message }, index) => `${rows[index]}\n    ${printable(message)}`);
  return [header, ...entries, '', `${findings.length} finding${findings.length === 1 ? '' : 's'}${caveat}`].join('\n');
}
