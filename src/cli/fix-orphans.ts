import { parseDuration } from '../core/duration.ts';
import { UsageError } from '../core/errors.ts';
import { Runtime } from '../runtime/runtime.ts';
import { fixOrphans, type RunOptions } from '../workspaces/fixes/orphans/run.ts';
import { openSites } from '../workspaces/fixes/orphans/site.ts';
import { NOT_BEGUN, report } from './fix-report.ts';
import { auditLog, firstLook, FIX_FLAGS, interruption, loadScope } from './fix.ts';
import { type Command, type Flags, LOG_FLAGS } from './flags.ts';

const DEFAULT_MIN_AGE = '24h';
const DEFAULT_MAX = 10;

export const orphans: Command = {
  usage: 'fix orphans --config.file FILE [--apply] [flags]',
  summary: 'Marks orphaned workspaces, and deletes or stops those that were marked long enough ago.',
  flags: {
    ...FIX_FLAGS,
    'min-age': {
      value: 'DURATION',
      help: `How long an orphan stays marked. Default: ${DEFAULT_MIN_AGE}; 0s acts at once.`,
    },
    max: { value: 'COUNT', help: `Refuses a plan that changes more workspaces than this. Default: ${DEFAULT_MAX}.` },
    namespace: { value: 'NAME', multiple: true, help: 'Only the workspaces of this namespace. May be repeated.' },
    id: { value: 'ID', multiple: true, help: 'Only this workspace. May be repeated.' },
    'delete-volumes': { help: 'Also deletes the volume claims of the workspaces that --id names.' },
    ...LOG_FLAGS,
  },
  run,
};

async function run(flags: Flags): Promise<number> {
  const signal = interruption();
  const output = flags.choice('output', ['table', 'json'], 'table');
  const options = readOptions(flags);
  const runtime = new Runtime({ log: flags.log(), once: true });
  const { config, clusters } = await loadScope(flags);

  const sites = runtime.apply((obtain) => openSites(config, clusters, options, auditLog(flags), obtain));
  const look = await firstLook(runtime, signal);
  const done = look ? await fixOrphans(sites, look.complete, options, signal) : NOT_BEGUN;
  runtime.stop();
  for (const site of sites) site.close();
  return report(done, look, { output, apply: options.apply });
}

function readOptions(flags: Flags): RunOptions {
  const [ids, deleteVolumes] = [flags.all('id'), flags.isOn('delete-volumes')];
  if (deleteVolumes && ids.length === 0) {
    throw new UsageError('--delete-volumes needs each workspace named with --id: its volume can be the only copy');
  }
  for (const name of ['id', 'namespace']) {
    const list = flags.all(name).find((value) => /[\s,]/.test(value));
    if (list !== undefined) throw new UsageError(`--${name} "${list}": takes one name; repeat the flag for more`);
  }
  return {
    apply: flags.isOn('apply'),
    minAge: flags.parsed('min-age', parseDuration) ?? parseDuration(DEFAULT_MIN_AGE),
    max: flags.parsed('max', parseCount) ?? DEFAULT_MAX,
    namespaces: flags.all('namespace'),
    ids,
    deleteVolumes,
  };
}

function parseCount(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new Error(`"${text}" is not a count; write a whole number, 0 or more`);
}
