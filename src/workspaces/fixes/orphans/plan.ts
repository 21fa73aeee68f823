/** Turns the orphans that the check finds into steps. It does no I/O. */
import type { AcceptList } from '../../../core/accept.ts';
import { formatAge, formatDuration } from '../../../core/duration.ts';
import { groupBy, latest } from '../../../core/grouping.ts';
import { requireMemory } from '../../../core/memory.ts';
import { CLAIMS } from '../../../kubernetes/kinds.ts';
import { orphanedWorkspace } from '../../checks/orphaned-workspace.ts';
import { detailsIn } from '../../model/details.ts';
import { type Doubts, mayBeWrong } from '../../model/doubts.ts';
import { findOrphans, type Orphan } from '../../model/orphans.ts';
import type { CheckContext, PlatformSnapshot } from '../../model/snapshot.ts';
import { type WorkspaceObject, type WorkspaceRef, workspaceSubject } from '../../model/workspace-object.ts';
import type { Platform } from '../../platforms/platform.ts';
import { followedKinds, objectKinds } from '../rights.ts';
import { PLAN_LESS, type Step } from '../step.ts';
import { decideActions, type Decision, isOptional } from './decisions.ts';
import { hasMark, markedAt, markFor, UNMARK } from './marks.ts';
import { comesAndGoes, type Neighbour, Neighbourhood } from './neighbours.ts';

export interface OrphanOptions {
  /** Milliseconds. */
  readonly minAge: number;
  readonly deleteVolumes: boolean;
  readonly trustRecords: boolean;
  /** Empty for all, like `ids`. */
  readonly namespaces: readonly string[];
  readonly ids: readonly string[];
  readonly accept: AcceptList;
}

export interface WorkspacePlan extends WorkspaceRef {
  readonly platform: Platform;
  /** Undefined for a workspace that has come back. */
  readonly reason: Orphan['reason'] | undefined;
  readonly steps: readonly Step[];
  /** Something of it is deleted or scaled down, by this run or once its wait is over. */
  readonly isDoomed: boolean;
}

/** What a plan needs to know besides the workspaces themselves. */
export interface Surroundings {
  readonly neighbours: readonly Neighbour[];
  /** From the whole cluster, also where one workspace is planned again. */
  readonly doubts: Doubts;
}

type Draft = Pick<Step, 'action' | 'annotations' | 'detail'> & { readonly object: WorkspaceObject };

function isSelected({ id, home }: WorkspaceRef, { ids, namespaces }: OrphanOptions): boolean {
  return (ids.length === 0 || ids.includes(id)) && (namespaces.length === 0 || namespaces.includes(home));
}

/** The orphans, less the objects that the filters leave out. */
export function selectOrphans(orphans: readonly Orphan[], options: OrphanOptions): Orphan[] {
  return orphans.flatMap((orphan) => {
    const objects = orphan.objects.filter((object) => isSelected(object, options));
    return objects[0] ? [{ ...orphan, home: objects[0].home, objects }] : [];
  });
}

/** Whether the run acts on the word of records that the cluster does not vouch for. */
export function trustsRecords({ trustRecords, ids }: OrphanOptions): boolean {
  return trustRecords || ids.length > 0;
}

export function planOrphans(
  snapshot: PlatformSnapshot,
  context: CheckContext,
  { neighbours, doubts }: Surroundings,
  options: OrphanOptions,
): WorkspacePlan[] {
  const { platform, records } = snapshot;
  const { now, cluster } = context;
  const orphans = selectOrphans(findOrphans(snapshot, context).orphans, options);
  const around = new Neighbourhood(neighbours, followedKinds(platform, options.deleteVolumes));
  const detailsOf = detailsIn(snapshot, cluster);
  const subjectOf = (workspace: WorkspaceRef): Step['subject'] => ({
    workspace_cluster: cluster.name,
    platform: platform.name,
    ...workspaceSubject(workspace),
  });
  function toPlan({ id, home, key }: WorkspaceRef, reason: WorkspacePlan['reason'], drafts: Draft[]): WorkspacePlan {
    const [subject, details] = [subjectOf({ id, home, key }), reason && detailsOf({ id, home, key })];
    const steps = drafts.flatMap((draft) => {
      const kind = objectKinds(platform).find((candidate) => candidate.kind === draft.object.kind);
      return kind
        ? [{ ...draft, subject, details, reason: reason ?? null, kind, isOptional: isOptional(draft.object, platform) }]
        : [];
    });
    return { id, home, key, platform, reason, steps, isDoomed: false };
  }

  const orphaned = new Set(orphans.flatMap(({ objects }) => objects));
  const hasReturned = (object: WorkspaceObject): boolean =>
    isMarked(object) && !orphaned.has(object) && (records?.byKey.has(object.recordKey) ?? false);
  const returned = groupBy(
    snapshot.objects.flat().filter((object) => hasReturned(object) && isSelected(object, options)),
    ({ key }) => key,
  );
  const unmarkReturned = (object: WorkspaceObject): Draft =>
    unmark(object, `${platform.name} no longer sees it as an orphan.`);

  const plans = orphans.map((found) => {
    requireMemory(PLAN_LESS);
    const orphan = { ...found, caveat: doubts.caveatOf(found) };
    const finding = { check: orphanedWorkspace.name, reason: orphan.reason, subject: subjectOf(orphan) };
    const accepted = options.accept.find(finding, now);
    if (accepted) {
      // Without its marks, it waits for --min-age again when the entry ends or is removed.
      const detail = `it is accepted: ${accepted.because}`;
      const spare = (object: WorkspaceObject): Draft =>
        isMarked(object) ? unmark(object, detail) : { object, action: 'keep', detail };
      return toPlan(orphan, orphan.reason, orphan.objects.map(spare));
    }
    const why = unproven(orphan, platform, doubts, options);
    const decisions: readonly Decision[] =
      why === undefined
        ? decideActions(orphan, around, { ...options, platform, isNamed: options.ids.includes(orphan.id) })
        : orphan.objects.map((object) => ({ object, action: 'keep', why }));
    // One that came back as stopped is still an orphan, but only by what runs.
    const kept = returned.get(orphan.key) ?? [];
    returned.delete(orphan.key);
    const lastAccepted = latest(options.accept.matching(finding).map(({ until }) => until));
    const drafts = schedule(orphan, platform, decisions, around, { now, minAge: options.minAge, lastAccepted });
    const plan = toPlan(orphan, orphan.reason, [...drafts, ...kept.map(unmarkReturned)]);
    return { ...plan, isDoomed: decisions.some(({ action }) => action !== 'keep') };
  });
  // Marks come off first: an interrupted run must not leave one that would count later.
  const unmarked = [...returned.values()].map((objects) => toPlan(objects[0], undefined, objects.map(unmarkReturned)));
  return [...unmarked, ...plans];
}

const isMarked = (object: WorkspaceObject): boolean => hasMark(object) && object.deletion === undefined;

function unmark(object: WorkspaceObject, detail: string): Draft {
  return { object, action: 'unmark', annotations: UNMARK, detail };
}

function unproven(orphan: Orphan, { name }: Platform, doubts: Doubts, options: OrphanOptions): string | undefined {
  const rival = doubts.rivalOf(orphan);
  if (rival !== undefined) return `${rival} has a record of it`;
  if (mayBeWrong(doubts.tally) && !trustsRecords(options)) return `the records of ${name} may be wrong`;
  const { id, caveat } = orphan;
  return caveat === undefined || options.ids.includes(id) ? undefined : `${caveat}; if you are sure, name it with --id`;
}

export function deletesClaim({ steps }: WorkspacePlan): boolean {
  return steps.some(({ kind, action }) => kind === CLAIMS && action === 'delete');
}

interface Clock {
  readonly now: number;
  readonly minAge: number;
  /** When its acceptance ended. No run may have seen that entry in force, so a mark from before is void. */
  readonly lastAccepted: number | undefined;
}

/** A workspace is due when the newest mark is old enough. An object without a mark makes it start again. */
function schedule(
  orphan: Orphan,
  platform: Platform,
  decisions: readonly Decision[],
  around: Neighbourhood,
  { now, minAge, lastAccepted = -Infinity }: Clock,
): Draft[] {
  function markOf(object: WorkspaceObject): number | undefined {
    const time = markedAt(orphan, object, now);
    return time !== undefined && time >= lastAccepted ? time : undefined;
  }
  // A claim that stays is marked too, so that its wait is over when someone comes to delete it.
  const isMarkable = ({ object, action }: Decision): boolean =>
    action !== 'keep' ||
    (object.kind === CLAIMS.kind && object.deletion === undefined && !around.isSpared(object, orphan));
  const markable = decisions.filter(isMarkable).map(({ object }) => object);
  // The mark of an optional kind may be one that the role does not allow.
  const lasting = markable.filter((object) => !comesAndGoes(object) && !isOptional(object, platform));
  const times = (lasting.length > 0 ? lasting : markable).map(markOf);
  const isNew = times.includes(undefined);
  const remaining = minAge - (isNew ? 0 : now - (latest(times) ?? now));
  const cause =
    orphan.reason === 'untracked'
      ? `${platform.name} has no record of workspace ${orphan.id}${orphan.caveat ? `, but ${orphan.caveat}` : ''}`
      : `${platform.name} says that workspace ${orphan.id} is stopped`;

  return decisions.map((decision): Draft => {
    const { object, action, why } = decision;
    // Without its marks, it waits for --min-age again when the exemption is removed.
    if (action === 'keep' && isMarked(object) && around.isSpared(object, orphan)) return unmark(object, `${why}.`);
    const marked = markOf(object);
    const say = (...clauses: (string | undefined)[]): string => `${[...clauses, why].filter(Boolean).join('; ')}.`;
    const outlook = action === 'keep' ? undefined : `it will be ${action === 'scale' ? 'scaled to zero' : 'deleted'}`;
    if (action !== 'keep' && remaining <= 0) {
      const isOver = action === 'scale' && orphan.reason === 'stopped';
      return { object, action, detail: say(cause), ...(isOver && { annotations: UNMARK }) };
    }
    if (isNew && marked === undefined && isMarkable(decision)) {
      const detail = say(cause, outlook && `${outlook} after ${formatDuration(minAge)}, unless annotated as exempt`);
      return { object, action: 'mark', annotations: markFor(orphan, object, now), detail };
    }
    return {
      object,
      action: outlook ? 'wait' : 'keep',
      detail: say(outlook && `${outlook} in ${formatAge(remaining)}`),
    };
  });
}
