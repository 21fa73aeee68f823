/** What the planners make and the executor takes. */
import type { Details } from '../../core/finding.ts';
import type { SourceStatus } from '../../core/target.ts';
import type { ObjectIdentity, ResourceKind } from '../../kubernetes/cluster.ts';

export type Change = 'mark' | 'unmark' | 'delete' | 'scale' | 'protect' | 'unprotect' | 'adopt';

/** Annotations to set, or with null to remove. */
export type Annotations = Readonly<Record<string, string | null>>;

/**
 * `planned`: not tried, since the run does not apply it. `skipped`: no longer needed. `left`: not tried or not
 * possible this time, so another run has to look again.
 */
export type Result = 'planned' | 'done' | 'skipped' | 'left' | 'failed';

export interface Step {
  /** The workspace or the node, as in a finding. */
  readonly subject: Readonly<Record<string, string>>;
  /** As in an orphan's finding. */
  readonly details?: Details | undefined;
  /** The finding's reason; null where a step only tidies up. */
  readonly reason: string | null;
  readonly kind: ResourceKind;
  readonly object: ObjectIdentity;
  readonly action: Change | 'wait' | 'keep';
  readonly annotations?: Annotations;
  /** A role need not allow it, so a refusal holds nothing else back. */
  readonly isOptional?: boolean;
  /** Why, for the plan, the audit line and the Event. */
  readonly detail: string;
  /** Undefined while it is only planned, and for a step that changes nothing. */
  readonly outcome?: { readonly result: Result; readonly why?: string };
}

export function isChange(step: Step): step is Step & { readonly action: Change } {
  return step.action !== 'wait' && step.action !== 'keep';
}

export function resultOf(step: Step): Result | undefined {
  return isChange(step) ? (step.outcome?.result ?? 'planned') : undefined;
}

/** Gives a change its outcome. A step that changes nothing, or has one already, stays as it is. */
export function conclude(step: Step, result: Result, why?: string): Step {
  return isChange(step) && !step.outcome
    ? { ...step, outcome: why === undefined ? { result } : { result, why } }
    : step;
}

export const INTERRUPTED = 'the run was interrupted';

/** How often an object is read again when it has changed between the read and the write. */
export const ATTEMPTS = 5;

/** A cluster of the run: its API server and whose credentials are used there, or the dump that stands for it. */
export interface Destination {
  readonly name: string;
  /** Null for a dump, or if the credentials could not be loaded. */
  readonly server: string | null;
  readonly credentials: string | null;
  readonly file: string | null;
}

/** What came of one run of a fix. */
export interface Run {
  readonly clusters: readonly Destination[];
  readonly steps: readonly Step[];
  /** Why nothing was applied, or would be. */
  readonly refused: string | undefined;
  /** The sources that failed after the first look. */
  readonly lost: readonly SourceStatus[];
  readonly notes: readonly string[];
}

export function dumpNote(cluster: string): string {
  return `cluster ${cluster}: it is a dump, so nothing is applied to it; leave it out with --cluster`;
}

/** The way out of a plan that does not fit in memory. */
export const PLAN_LESS = 'narrow the run with --namespace or --id';
