/** What `fix orphans` and `fix scale-down` share. */
import type { Command } from '@commander-js/extra-typings';
import { DEFAULT_CONFIG, loadConfig } from '../config/config.ts';
import { type Acceptance, AcceptList } from '../core/accept.ts';
import { UsageError } from '../core/errors.ts';
import { createAuditLog, type Log } from '../core/log.ts';
import { ignoresKubeconfig } from '../kubernetes/live/kubeconfig.ts';
import type { ClusterConfig } from '../kubernetes/schema.ts';
import { notesOnAccept } from '../runtime/accept-notes.ts';
import type { Outcome } from '../runtime/outcome.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { WorkspacesConfig } from '../workspaces/schema.ts';
import { type ClusterFlags, CONTEXT, KUBECONFIG, withClusterFlags } from './cluster-flags.ts';
import { CONFIG_FILE, LOG_FORMAT, LOG_LEVEL, type LogFlags, OUTPUT, repeated, StrictCommand } from './flags.ts';
import { failWrite } from './process.ts';

export type FixFlags = LogFlags &
  Omit<ClusterFlags, 'namespace'> & {
    readonly 'config.file'?: string;
    readonly apply?: true;
    readonly cluster?: readonly string[];
    readonly output: 'table' | 'json';
  };

/** A command with the flags that both fixes have. */
export function fixCommand(name: string): Command<[], FixFlags> {
  return new StrictCommand(name)
    .addOption(CONFIG_FILE)
    .addOption(KUBECONFIG)
    .addOption(CONTEXT)
    .option('--apply', 'Changes the cluster, and needs a configuration file. Without it, the plan is only printed.')
    .option('--cluster <NAME>', 'Only this cluster of the configuration. May be repeated.', repeated)
    .addOption(OUTPUT)
    .addOption(LOG_LEVEL)
    .addOption(LOG_FORMAT);
}

export interface Scope {
  readonly config: WorkspacesConfig;
  readonly accept: AcceptList;
  /** Those that `--cluster` leaves. */
  readonly clusters: readonly ClusterConfig[];
}

/** The notes that `check` would give. Only an entry of `accept` for this check and these clusters can be judged. */
export function notesOf(look: Outcome | undefined, { config, accept, clusters }: Scope, check: string): string[] {
  if (!look) return [];
  const isLookedFor = ({ check: accepted, subject }: Acceptance): boolean =>
    accepted === check &&
    (clusters.length === config.clusters.length || clusters.some(({ name }) => name === subject.workspace_cluster));
  const evaluations = look.targets.map(({ evaluation }) => evaluation);
  return [...look.notes, ...notesOnAccept(accept, evaluations, Date.now(), { isLookedFor })];
}

export async function loadScope({
  'config.file': file,
  cluster: wanted = [],
  apply,
  kubeconfig,
  context,
}: FixFlags): Promise<Scope> {
  if (file === undefined && apply) {
    throw new UsageError(
      `--config.file is required with --apply, or ${CONFIG_FILE.envVar}: a command that writes never guesses its cluster`,
    );
  }
  const { workspaces: config, accept } = withClusterFlags(
    file === undefined ? DEFAULT_CONFIG : await loadConfig(file),
    { kubeconfig, context },
  );
  if (!config) throw new UsageError(`${file}: has no workspaces section, so there is nothing to fix`);
  const names = config.clusters.map(({ name }) => name);
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`--cluster: no cluster "${unknown}"; the clusters are: ${names.join(', ')}`);
  const clusters = config.clusters.filter(({ name }) => wanted.length === 0 || wanted.includes(name));
  const guessed = apply && clusters.find((cluster) => cluster.file === undefined && ignoresKubeconfig(cluster));
  if (guessed) {
    throw new UsageError(
      `cluster ${guessed.name}: --apply would write to this pod's own cluster, but $KUBECONFIG is set; give the cluster its kubeconfig or context, or unset KUBECONFIG`,
    );
  }
  return { config, accept: new AcceptList(accept), clusters };
}

/** No `--log.level` silences the audit lines, and the run stops at the first that cannot be written. */
export function auditLog(flags: LogFlags): Log {
  return createAuditLog(flags['log.format'], (error) => failWrite('the audit log', error));
}

/** Undefined if the run is interrupted first. */
export function firstLook(runtime: Runtime, signal: AbortSignal): Promise<Outcome | undefined> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) resolve(undefined);
    signal.addEventListener('abort', () => resolve(undefined));
    runtime.firstLook().then(resolve, reject);
  });
}
