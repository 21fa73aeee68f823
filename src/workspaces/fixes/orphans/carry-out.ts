/** Carries out one workspace's plan, as far as it still holds. */
import { describeError } from '../../../core/errors.ts';
import { objectKey } from '../../model/workspace-object.ts';
import type { Executor } from '../executor.ts';
import { ATTEMPTS, conclude, INTERRUPTED, isChange, resultOf, type Step } from '../step.ts';
import { comesAndGoes } from './neighbours.ts';
import type { WorkspacePlan } from './plan.ts';
import { type Recheck, SourceError } from './recheck.ts';

export interface Progress {
  readonly steps: readonly Step[];
  /** The source that could not be read again. No other workspace may be touched then. */
  readonly lost?: SourceError;
}

/**
 * A step is taken only if both the first plan and a new one have it, for the same object. When an object changes
 * between the read and the write, all is read again, the record included.
 */
export async function carryOut(
  plan: WorkspacePlan,
  readAgain: () => Promise<Recheck>,
  executor: Pick<Executor, 'execute'>,
  signal: AbortSignal,
): Promise<Progress> {
  const steps = [...plan.steps];
  const end = (why: string): Step[] => steps.map((step) => conclude(step, 'left', why));

  for (let attempt = 1; steps.some((step) => resultOf(step) === 'planned'); attempt++) {
    let now: Recheck;
    try {
      signal.throwIfAborted();
      now = await readAgain();
    } catch (error) {
      if (signal.aborted) return { steps: end(INTERRUPTED) };
      if (!(error instanceof SourceError)) throw error;
      return { steps: end(`it could not be checked again: ${describeError(error)}`), lost: error };
    }
    if (plan.reason !== undefined && now.hasRecord && now.plan?.reason === undefined) {
      const why = plan.reason === 'untracked' ? 'the workspace has come back' : 'the workspace is no longer an orphan';
      const unmarked: Step[] = [];
      for (const step of now.plan?.steps ?? []) unmarked.push(await executor.execute(step));
      return { steps: [...steps.map((step) => conclude(step, 'skipped', why)), ...unmarked] };
    }
    const why = reasonToLeave(plan, now);
    if (why) return { steps: end(why) };

    for (const [index, step] of steps.entries()) {
      if (resultOf(step) !== 'planned') continue;
      if (signal.aborted) return { steps: end(INTERRUPTED) };
      const current = confirm(step, now);
      const tried = current.outcome ? current : await executor.execute(current);
      const isConflict = !current.outcome && resultOf(tried) === 'left';
      if (isConflict && attempt < ATTEMPTS) break;
      steps[index] = tried;
      // Pods must not go while their controller stays, nor a claim while its pods do.
      const blocks = resultOf(tried) === 'left' || resultOf(tried) === 'failed';
      if (blocks && (step.action === 'delete' || step.action === 'scale')) {
        return { steps: end(`it comes after ${step.kind.kind} ${step.object.name}`) };
      }
    }
  }
  return { steps };
}

/** Someone who makes objects for a workspace still wants it, so none of it is touched. */
function reasonToLeave(plan: WorkspacePlan, now: Recheck): string | undefined {
  if (plan.reason === undefined || !now.plan) return undefined;
  if (now.plan.reason !== plan.reason) return `the workspace is now ${now.plan.reason ?? 'no orphan'}`;
  const planned = new Set(plan.steps.map(({ object }) => object.uid));
  const newcomer = now.plan.steps.find(({ object }) => !planned.has(object.uid) && !comesAndGoes(object));
  return newcomer && `${newcomer.kind.kind} ${newcomer.object.name} is new since the plan was made`;
}

/** The same step on the object as it is now, or else the step with the reason why it is not taken. */
function confirm(step: Step, { plan, objects }: Recheck): Step {
  const object = objects.find((candidate) => objectKey(candidate) === objectKey(step.object));
  if (!object) return conclude(step, 'skipped', 'it is gone, or has lost its label');
  if (object.uid !== step.object.uid) return conclude(step, 'left', 'another object has taken its name');
  if (object.deletion !== undefined) return conclude(step, 'skipped', 'it is being deleted already');
  const current = plan?.steps.find((candidate) => candidate.object.uid === object.uid);
  if (current?.action === step.action) return current;
  const isNeedless = current
    ? step.action === 'mark' && !isChange(current)
    : step.action === 'unmark' || (step.reason === 'stopped' && !object.running);
  if (isNeedless) return conclude(step, 'skipped', 'it is no longer needed');
  const because = current && !isChange(current) ? `: ${current.detail.replace(/\.$/, '')}` : '';
  return conclude(step, 'left', `it has changed since the plan was made${because}`);
}
