/** Makes one workspace's plan again, from what the API server and the platform say at this moment. */
import { describeError } from '../../../core/errors.ts';
import type { SourceStatus } from '../../../core/target.ts';
import type { Doubts } from '../../model/doubts.ts';
import { Memo } from '../../model/memo.ts';
import type { CheckContext, PlatformSnapshot } from '../../model/snapshot.ts';
import type { WorkspaceObject } from '../../model/workspace-object.ts';
import { rereadRecords } from '../../source/readers.ts';
import type { Executor } from '../executor.ts';
import { type OrphanOptions, planOrphans, type WorkspacePlan } from './plan.ts';
import type { Survey } from './survey.ts';

export interface Recheck {
  /** Undefined if there is nothing to do for the workspace any more. */
  readonly plan: WorkspacePlan | undefined;
  readonly hasRecord: boolean;
  readonly objects: readonly WorkspaceObject[];
}

/** A source that answered when the plan was made, and has failed since. */
export class SourceError extends Error {
  readonly status: SourceStatus;

  constructor(source: SourceStatus['source'], target: string, cause: unknown) {
    super(describeError(cause), { cause });
    this.status = { source, target, error: this.message };
  }
}

/** The record is read last, just before the writes, whose preconditions show that the objects have not changed since. */
export async function recheck(
  plan: WorkspacePlan,
  { cluster, grace }: CheckContext,
  doubts: Doubts,
  executor: Executor,
  survey: Survey,
  options: OrphanOptions,
  signal: AbortSignal,
): Promise<Recheck> {
  const { platform } = plan;
  const fail = (error: unknown): never => {
    throw new SourceError('kubernetes', cluster.name, error);
  };
  const found = await survey.around(plan, signal).catch(fail);
  const now = await executor.now().catch(fail);
  const objects = found.flatMap(({ object }) => (object?.key === plan.key ? object : []));
  const records = await rereadRecords(
    platform,
    plan,
    objects,
    (kind, namespace) => survey.records(kind, namespace, plan, signal),
    signal,
  ).catch((error: unknown) => {
    throw new SourceError('platform', platform.resource ? `${cluster.name}/${platform.name}` : platform.name, error);
  });

  const snapshot: PlatformSnapshot = {
    platform,
    records: { ...records, asOf: now },
    objects: [objects],
    memo: new Memo(),
    complete: true,
    pods: undefined,
    podsMissing: false,
    jobs: undefined,
    claims: undefined,
    otherPods: undefined,
    departed: new Set(),
    failedBackups: [],
  };
  const context = { cluster: { ...cluster, platforms: [snapshot] }, now, grace };
  const around = { neighbours: found.map(({ neighbour }) => neighbour), doubts };
  const hasRecord = [plan.key, ...objects.map(({ recordKey }) => recordKey)].some((key) => records.byKey.has(key));
  return { plan: planOrphans(snapshot, context, around, options)[0], hasRecord, objects };
}
