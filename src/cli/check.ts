import { Option } from '@commander-js/extra-typings';
import * as z from 'zod';
import { type Config, DEFAULT_CONFIG, loadConfig } from '../config/config.ts';
import { policyOf } from '../config/policy.ts';
import { ORDERS } from '../core/details.ts';
import { UsageError } from '../core/errors.ts';
import { SEVERITIES } from '../core/finding.ts';
import { createLog } from '../core/log.ts';
import type { Obtain, Target } from '../core/target.ts';
import type { Subject } from '../core/topic.ts';
import { openTargets, watchesNothing } from '../domains.ts';
import { LiveCluster } from '../kubernetes/live/live-cluster.ts';
import type { Outcome } from '../runtime/outcome.ts';
import { type Report, reportJson, toReport } from '../runtime/report.ts';
import { Runtime } from '../runtime/runtime.ts';
import { sentinelSchema } from '../sentinel/schema.ts';
import { type Explained, explainWorkspace } from '../workspaces/explain.ts';
import { openDumpTargets } from '../workspaces/index.ts';
import { ClusterWorkspaces } from '../workspaces/target.ts';
import { tablePieces } from './check-table.ts';
import { CONTEXT, KUBECONFIG, NAMESPACE, namespacesOf, withClusterFlags } from './cluster-flags.ts';
import { CONFIG_FILE, OUTPUT, parsedBy, repeated, StrictCommand } from './flags.ts';
import { EXIT, print, printPieces } from './process.ts';
import { openSurvey } from './survey.ts';
import { printable } from './table.ts';
import { lookOf, withProgress, wrap } from './terminal.ts';
import { describeUnwatched } from './unwatched.ts';

export const check = new StrictCommand('check')
  .description(
    'Checks once, prints the findings and exits. With no configuration and no dump, it reads the default cluster.',
  )
  .addOption(CONFIG_FILE)
  .addOption(KUBECONFIG)
  .addOption(CONTEXT)
  .addOption(NAMESPACE)
  .option('--id <ID>', 'Explains one workspace, by its id or name.')
  .option(
    '--sentinel <HOST[:PORT]>',
    'Checks the group of this sentinel, with no file and no cluster. May be repeated. A password comes from $REDISCLI_AUTH.',
    repeated,
  )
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

type Flags = ReturnType<typeof check.opts>;

check.action(async (flags) => {
  const { 'config.file': file, fromFile: dumps, failOn, sort, output, id } = flags;
  const now = (): number => flags.now ?? Date.now();
  const config = await configOf(flags);
  const runtime = new Runtime({ log: createLog('error', 'plain'), once: true, now });
  const targets = new Set<Target>();
  const opened = <T>(type: abstract new (...args: never[]) => T): T[] =>
    [...targets].flatMap((one) => (one instanceof type ? one : []));
  runtime.judgeBy(policyOf(config));
  const surveys = runtime.apply((obtainAny) => {
    const obtain: Obtain = (plan) => {
      const target = obtainAny(plan);
      targets.add(target);
      return target;
    };
    if (dumps) openDumpTargets(config, dumps, obtain, namespacesOf(flags));
    else openTargets(config, obtain);
    return id === undefined ? opened(LiveCluster).map((cluster) => openSurvey(cluster, 'brief', obtain)) : [];
  });
  const outcome = await withProgress(runtime.firstLook(), () => {
    const count = opened(LiveCluster).reduce((sum, { listed }) => sum + listed, 0);
    return count > 0 ? `Reading the cluster: ${count.toLocaleString('en')} objects` : undefined;
  });
  const unwatched = describeUnwatched(surveys, config, flags, file !== undefined);
  const explained =
    id === undefined ? undefined : opened(ClusterWorkspaces).flatMap((one) => explainWorkspace(one.snapshot(), id));
  runtime.stop();

  const whole = toReport(outcome, new URLSearchParams({ sort }));
  const report = id === undefined ? whole : narrowed(whole, id, explained ?? []);
  if (explained?.length === 0 && report.findings.length === 0 && outcome.complete) {
    throw new UsageError(
      `--id ${id}: none of the ${whole.checked.workspaces} workspaces that were read has this id or name`,
    );
  }
  const look = lookOf(process.stdout);
  const printLines = (lines: readonly string[]): void =>
    printPieces(lines.map((line) => wrap(printable(line), look.width)));
  if (output === 'json') {
    printPieces(reportJson({ ...report, notes: [...report.notes, ...(unwatched ? [unwatched] : [])] }, 2));
    print('\n');
  } else {
    printLines(explained?.flatMap(({ lines }) => [...lines, '']) ?? []);
    printPieces(tablePieces(report, outcome, { ...look, order: sort, now: now() }));
    printLines(unwatched ? [unwatched] : []);
  }
  const isShown = (note: string): boolean => output === 'table' && outcome.caveats.includes(note);
  printNotes({ sources: outcome.sources, notes: outcome.notes.filter((note) => !isShown(note)) });
  const failing = SEVERITIES.slice(0, SEVERITIES.indexOf(failOn) + 1);
  if (!outcome.complete) process.exitCode = EXIT.unreadable;
  else if (report.findings.some(({ severity }) => failing.includes(severity))) process.exitCode = EXIT.findings;
});

async function configOf(flags: Flags): Promise<Config> {
  const { 'config.file': file, fromFile, kubeconfig, context, namespace, id, sentinel: addresses } = flags;
  if (addresses) {
    // In driftwatch's own pod, the environment always names a file.
    const isFileGiven = check.getOptionValueSource('config.file') === 'cli';
    if (isFileGiven || (fromFile ?? kubeconfig ?? context ?? namespace ?? id) !== undefined) {
      throw new UsageError('--sentinel checks one group by itself; give no file, dump, cluster or --id beside it');
    }
    const { data, error } = sentinelSchema('.').safeParse([{ name: 'sentinel', addresses }]);
    if (error) throw new UsageError(`--sentinel: ${error.issues[0]?.message}`);
    const sentinel = data.map((group) => ({ ...group, password: process.env.REDISCLI_AUTH || undefined }));
    return { ...DEFAULT_CONFIG, workspaces: undefined, sentinel };
  }
  if (fromFile && (kubeconfig ?? context) !== undefined)
    throw new UsageError('--from-file reads no cluster, so it takes no --kubeconfig or --context');
  const config = file === undefined ? DEFAULT_CONFIG : await loadConfig(file);
  if (!fromFile && watchesNothing(config)) {
    throw new UsageError(`${file}: names nothing to check; add a workspaces, sentinel or twemproxy section`);
  }
  return withClusterFlags(config, flags);
}

/** What is about one workspace, with the outage that it is part of. */
function narrowed(report: Report, id: string, explained: readonly Explained[]): Report {
  const ids = new Set([id, ...explained.map((one) => one.id)]);
  const isOwn = ({ subject }: { readonly subject: Subject }): boolean => ids.has(subject.workspace_id ?? '');
  const own = report.findings.filter(isOwn);
  const causes = new Set(own.flatMap(({ explainedBy }) => explainedBy ?? []));
  return {
    ...report,
    findings: [...causes, ...own],
    pending: report.pending.filter(isOwn),
    accepted: report.accepted.filter(isOwn),
  };
}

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
