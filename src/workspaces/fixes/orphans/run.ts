/** One run of `fix orphans`, over all of its clusters. */
import { OutOfMemoryError } from '../../../core/memory.ts';
import type { SourceStatus } from '../../../core/target.ts';
import { nameSome } from '../../../core/wording.ts';
import { conclude, dumpNote, INTERRUPTED, resultOf, type Run, type Step } from '../step.ts';
import { carryOut } from './carry-out.ts';
import type { OrphanOptions } from './plan.ts';
import { type Recheck, recheck, SourceError } from './recheck.ts';
import { refusal } from './refusal.ts';
import { type Site, type SitePlan, workspacesOf } from './site.ts';
import { Survey } from './survey.ts';

export interface RunOptions extends OrphanOptions {
  readonly apply: boolean;
  readonly max: number;
}

interface RunProgress {
  readonly steps: Step[];
  readonly lost: SourceStatus[];
  readonly notes: string[];
}

/** `complete`: whether every source was read in full. */
export async function fixOrphans(
  sites: readonly Site[],
  complete: boolean,
  options: RunOptions,
  signal: AbortSignal,
): Promise<Run> {
  const clusters = await Promise.all(sites.map((site) => site.destination()));
  const plans: SitePlan[] = [];
  const lost: SourceStatus[] = [];
  for (const site of sites) {
    try {
      plans.push(await site.plan(signal));
    } catch (error) {
      const failure = error instanceof OutOfMemoryError ? new SourceError('kubernetes', site.name, error) : error;
      if (!(failure instanceof SourceError)) throw error;
      if (!signal.aborted) lost.push(failure.status);
    }
  }
  const isWhole = complete && lost.length === 0 && !signal.aborted;
  const notes = isWhole ? notesOn(plans, options) : [];
  const unread = signal.aborted
    ? INTERRUPTED
    : 'not everything could be read, so nothing can be trusted to be an orphan';
  const refused = isWhole ? refusal(plans, options) : unread;
  if (!options.apply || refused !== undefined) {
    return {
      clusters,
      steps: plans.flatMap(workspacesOf).flatMap(({ steps }) => steps),
      refused,
      lost,
      notes,
    };
  }

  const progress: RunProgress = { steps: [], lost, notes };
  for (const plan of plans) await applyPlan(plan, progress, options, signal);
  return { clusters, refused, ...progress };
}

async function applyPlan(
  site: SitePlan,
  { steps, lost, notes }: RunProgress,
  options: RunOptions,
  signal: AbortSignal,
): Promise<void> {
  const { context, executor } = site;
  if (!executor) return void steps.push(...workspacesOf(site).flatMap((plan) => plan.steps));
  for (const { platform, doubts, workspaces: plans } of site.platforms) {
    const survey = new Survey(platform, plans, executor, options.deleteVolumes);
    const execute = async (step: Step): Promise<Step> => {
      const tried = await executor.execute(step);
      if (resultOf(tried) === 'done' || resultOf(tried) === 'left') survey.expectChange(step);
      return tried;
    };
    for (const plan of plans) {
      if (lost.length > 0) {
        steps.push(...plan.steps.map((step) => conclude(step, 'left', 'a source failed earlier in the run')));
        continue;
      }
      const readAgain = (): Promise<Recheck> => recheck(plan, context, doubts, executor, survey, options, signal);
      const progress = await carryOut(plan, readAgain, { execute }, signal);
      steps.push(...progress.steps);
      if (progress.lost) lost.push(progress.lost.status);
    }
    if (survey.trouble)
      notes.push(
        `cluster ${context.cluster.name}: ${survey.trouble}; the namespace was listed again for each workspace, which is slow`,
      );
    survey.close();
  }
}

function notesOn(plans: readonly SitePlan[], { ids, namespaces, apply }: RunOptions): string[] {
  const planned = new Set(plans.flatMap(workspacesOf).map(({ id }) => id));
  const notes = ids.filter((id) => !planned.has(id)).map((id) => `--id ${id}: no such orphan was found`);
  for (const { context, executor, notes: own } of plans) {
    notes.push(...own);
    const { name, namespaces: listed } = context.cluster;
    const unlisted = namespaces.filter((namespace) => listed?.includes(namespace) === false);
    if (unlisted.length > 0) notes.push(`cluster ${name}: its \`namespaces\` leave out ${nameSome(unlisted)}`);
    if (apply && !executor) notes.push(dumpNote(name));
  }
  return notes;
}
