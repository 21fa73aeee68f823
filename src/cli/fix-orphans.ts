import { Option } from '@commander-js/extra-typings';
import { parseDuration } from '../core/duration.ts';
import { UsageError } from '../core/errors.ts';
import { Runtime } from '../runtime/runtime.ts';
import { orphanedWorkspace } from '../workspaces/checks/orphaned-workspace.ts';
import { fixOrphans, type RunOptions } from '../workspaces/fixes/orphans/run.ts';
import { openSites } from '../workspaces/fixes/orphans/site.ts';
import { NOT_BEGUN, report } from './fix-report.ts';
import { auditLog, firstLook, fixCommand, loadScope, notesOf } from './fix.ts';
import { openLog, parsedBy, repeated } from './flags.ts';
import { stopSignal } from './process.ts';

export const orphans = fixCommand('orphans')
  .description('Marks orphaned workspaces, and deletes or stops those that were marked long enough ago.')
  .addOption(
    new Option('--min-age <DURATION>', 'How long an orphan stays marked; 0s acts at once.')
      .argParser(parsedBy(parseDuration))
      .default(parseDuration('24h'), '24h'),
  )
  .option(
    '--max <COUNT>',
    'Refuses a plan that deletes or stops more workspaces than this, now or after --min-age.',
    parsedBy(parseCount),
    10,
  )
  .option('-n, --namespace <NAME>', 'Only the workspaces of this namespace. May be repeated.', repeated)
  .option('--id <ID>', 'Only this workspace. May be repeated.', repeated)
  .option('--delete-volumes', 'Also deletes the volume claims of the workspaces that --id names.')
  .option('--trust-records', "Acts on the platform's records even if most of what runs is against them.");

orphans.action(async (flags) => {
  const signal = stopSignal();
  const given = readOptions(flags);
  const runtime = new Runtime({ log: openLog(flags), once: true });
  const scope = await loadScope(flags);
  const { config, clusters, accept } = scope;
  const options = { ...given, accept };
  // A hub's id is a user's name, which may hold commas and spaces.
  if (!config.platforms.some(({ type }) => type === 'jupyterhub')) refuseLists('id', options.ids);

  const sites = runtime.apply((obtain) => openSites(config, clusters, options, auditLog(flags), obtain));
  const look = await firstLook(runtime, signal);
  const done = look ? await fixOrphans(sites, look.complete, options, signal) : NOT_BEGUN;
  runtime.stop();
  for (const site of sites) site.close();
  const notes = notesOf(look, scope, orphanedWorkspace.name).filter(
    (note) => !sites.some((site) => site.isOwnNote(note)),
  );
  process.exitCode = report({ ...done, notes: [...notes, ...done.notes] }, look, flags);
});

function readOptions(flags: ReturnType<typeof orphans.opts>): Omit<RunOptions, 'accept'> {
  const { apply = false, minAge, max, namespace: namespaces = [], id: ids = [], deleteVolumes = false } = flags;
  if (deleteVolumes && ids.length === 0) {
    throw new UsageError('--delete-volumes needs each workspace named with --id: its volume can be the only copy');
  }
  refuseLists('namespace', namespaces);
  return { apply, minAge, max, namespaces, ids, deleteVolumes, trustRecords: flags.trustRecords ?? false };
}

function refuseLists(flag: string, values: readonly string[]): void {
  const list = values.find((value) => /[\s,]/.test(value));
  if (list !== undefined) throw new UsageError(`--${flag} "${list}": takes one name; repeat the flag for more`);
}

function parseCount(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new Error(`"${text}" is not a count; write a whole number, 0 or more`);
}
