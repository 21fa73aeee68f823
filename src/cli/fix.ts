/** What `fix orphans` and `fix scale-down` share. */
import { loadConfig } from '../config/config.ts';
import { UsageError } from '../core/errors.ts';
import { createLog, type Log, LOG_FORMATS } from '../core/log.ts';
import type { ClusterConfig } from '../kubernetes/schema.ts';
import type { Outcome } from '../runtime/outcome.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { WorkspacesConfig } from '../workspaces/schema.ts';
import { CONFIG_FLAG, type Flags } from './flags.ts';
import { stopSignal } from './signals.ts';

export const FIX_FLAGS = {
  ...CONFIG_FLAG,
  apply: { help: 'Changes the cluster. Without it, the plan is only printed.' },
  cluster: { value: 'NAME', multiple: true, help: 'Only this cluster of the configuration. May be repeated.' },
  output: { value: 'FORMAT', help: 'table (the default) or json.' },
} as const;

export interface Scope {
  readonly config: WorkspacesConfig;
  /** Those that `--cluster` leaves. */
  readonly clusters: readonly ClusterConfig[];
}

/** A command that writes never guesses its cluster, so the file is required. */
export async function loadScope(flags: Flags): Promise<Scope> {
  const file = flags.required('config.file');
  const { workspaces: config } = await loadConfig(file);
  if (!config) throw new UsageError(`${file}: has no workspaces section, so there is nothing to fix`);
  const [names, wanted] = [config.clusters.map(({ name }) => name), flags.all('cluster')];
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`--cluster: no cluster "${unknown}"; the clusters are: ${names.join(', ')}`);
  return { config, clusters: config.clusters.filter(({ name }) => wanted.length === 0 || wanted.includes(name)) };
}

/** No `--log.level` silences the audit lines. */
export function auditLog(flags: Flags): Log {
  return createLog('info', flags.choice('log.format', LOG_FORMATS, 'plain'));
}

/** Aborts at the first SIGTERM or SIGINT. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  void stopSignal().then(() => controller.abort());
  return controller.signal;
}

/** Undefined if the run is interrupted first. */
export function firstLook(runtime: Runtime, signal: AbortSignal): Promise<Outcome | undefined> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) resolve(undefined);
    signal.addEventListener('abort', () => resolve(undefined));
    runtime.firstLook().then(resolve, reject);
  });
}
