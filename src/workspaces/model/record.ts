import type { HookCause } from './hook-message.ts';
import type { ReportedFailure } from './starts/report.ts';
import type { WorkspaceRef } from './workspace-object.ts';

export const PHASES = ['starting', 'running', 'stopping', 'stopped', 'failed', 'deleting', 'unknown'] as const;
export type Phase = (typeof PHASES)[number];

/** The phase that a platform means by its word for it, in any case. `synonyms` are in lower case. */
export function phaseNamed(word: string | undefined, synonyms: Readonly<Record<string, Phase>> = {}): Phase {
  const name = word?.trim().toLowerCase() ?? '';
  return (Object.hasOwn(synonyms, name) ? synonyms[name] : PHASES.find((phase) => phase === name)) ?? 'unknown';
}

export interface Backup {
  /** `pending`: there is work that has not been backed up yet. `settled`: it has been, or there is none. */
  readonly state: 'pending' | 'settled' | 'failed' | 'node-lost';
  /** When it failed; while pending, when the pod began to stop. */
  readonly since: number | undefined;
}

export interface Request {
  readonly state: 'starting' | 'stopping' | 'deleting';
  readonly since: number | undefined;
}

/** What a platform says of one workspace. From a database or API, `home` is empty. */
export interface WorkspaceRecord extends WorkspaceRef {
  readonly phase: Phase;
  /** Nothing of it should run: it is stopped or failed, and asks for no start. */
  readonly idle: boolean;
  /** When it entered its phase. */
  readonly since: number | undefined;
  /** As its owner knows it. */
  readonly workspaceName?: string | undefined;
  readonly ownerName?: string | undefined;
  /** Another key under which its pod may be: a hub's user can be renamed while their server runs. */
  readonly alias?: string | undefined;
  /** Coder: the kind of each resource that its stop has kept and that may run pods, or `unknown`. */
  readonly keptByStop?: readonly string[] | undefined;
  /** What has been asked of it, where its phase does not show that, or not since when. */
  readonly request?: Request | undefined;
  readonly created?: number | undefined;
  readonly deletion?: number | undefined;
  readonly finalizers?: readonly string[];
  /** A failed start is kept on purpose. */
  readonly debugging?: boolean;
  /** Its latest start failed in a postStart hook. */
  readonly hookFailure?: HookCause | undefined;
  /** The platform gave up on its latest start. */
  readonly failure?: ReportedFailure | undefined;
  /** Coder: no provisioner has taken its build yet. */
  readonly isQueued?: boolean;
  /** Coder: an agent that is not connected, with the time that it left if it ever was. */
  readonly lostAgent?: { readonly name: string; readonly disconnected: number | undefined } | undefined;
  readonly lastActivity?: number | undefined;
  /** When the platform means to stop it. */
  readonly deadline?: number | undefined;
  /** It is kept ready for a user who has yet to come. */
  readonly waitsOnPurpose?: boolean;
  readonly cleanupFailed?: boolean;
  readonly node?: string | undefined;
  readonly backup?: Backup;
  /** How its last scheduled backup ended. */
  readonly lastBackup?: { readonly failed: boolean; readonly time: number | undefined } | undefined;
}

/** Every record of a platform, read in full. */
export interface Records {
  readonly byKey: ReadonlyMap<string, WorkspaceRecord>;
  /** When the read began: the records say nothing of what happened later. Infinity where they are watched. */
  readonly asOf: number;
  /** Where the list can miss a workspace: the keys that were looked up one by one, and have no record. */
  readonly confirmedGone?: ReadonlyMap<string, Absence>;
}

/** `foreign`: the platform would remember a workspace of its own, so this one may be another installation's. */
export type Absence = 'gone' | 'foreign';

export type Answer = WorkspaceRecord | Absence;

export function withAnswers(listed: Records, answers: ReadonlyMap<string, Answer>): Records {
  const found = new Map(listed.byKey);
  const confirmedGone = new Map<string, Absence>();
  for (const [key, answer] of answers) {
    if (typeof answer === 'string') confirmedGone.set(key, answer);
    else found.set(key, answer);
  }
  return { byKey: found, asOf: listed.asOf, confirmedGone };
}

export function byKey(records: readonly WorkspaceRecord[]): Map<string, WorkspaceRecord> {
  const index = new Map<string, WorkspaceRecord>();
  for (const record of records) {
    // Where a query gives a workspace twice, the row that lets it run wins.
    if (!record.idle || !index.has(record.key)) index.set(record.key, record);
  }
  return index;
}

/** A database or API. Each call has a deadline, and throws an error that is fit for a log line. */
export interface RecordReader {
  /** Whether `list` can miss a workspace, so that only `lookUp` proves one gone. */
  readonly lossy: boolean;
  /** Whether a workspace that is gone may come back under its id. */
  readonly reusesIds: boolean;
  /** It may give the records of the `earlier` list again, where they have not changed. */
  list(signal: AbortSignal, earlier?: Records['byKey']): Promise<WorkspaceRecord[]>;
  /** Gives an answer for each key. */
  lookUp(keys: readonly string[], signal: AbortSignal): Promise<Map<string, Answer>>;
}

/** An error of a server that said when to try again. */
export class RetryLater extends Error {
  readonly milliseconds: number;

  constructor(message: string, milliseconds: number) {
    super(message);
    this.milliseconds = milliseconds;
  }
}

/** The ids that a lossy list neither holds nor has confirmed as gone. */
export function unanswered(ids: readonly string[], { byKey: found, confirmedGone }: Records): string[] {
  return ids.filter((id) => !found.has(id) && !confirmedGone?.has(id));
}
