/** The annotations that say since when an object has been known as an orphan's. */
import { createHash } from 'node:crypto';
import { timeAt } from '../../../kubernetes/raw.ts';
import { MARK_PREFIX } from '../../model/metadata.ts';
import { changedAt, type WorkspaceObject } from '../../model/workspace-object.ts';
import type { Orphan } from '../../model/orphans.ts';
import type { Annotations } from '../step.ts';

export const ORPHANED_SINCE = `${MARK_PREFIX}orphaned-since`;
export const FINGERPRINT = `${MARK_PREFIX}orphan-fingerprint`;

export const UNMARK: Annotations = { [ORPHANED_SINCE]: null, [FINGERPRINT]: null };

/**
 * Ties a mark to one object, and to one period in which it is an orphan. It differs on a copy or a restored object, and once the
 * workspace has been started and stopped again, even if no run saw that. No two clocks are compared.
 */
function fingerprint({ reason, since }: Orphan, object: WorkspaceObject): string {
  // `changedAt` is the last resort: it also moves with any other write by whoever set the replicas.
  const spell = reason === 'stopped' ? (since ?? changedAt(object)) : undefined;
  const facts = JSON.stringify([object.uid, object.key, reason, spell]);
  return createHash('sha256').update(facts).digest('hex').slice(0, 16);
}

export function markFor(orphan: Orphan, object: WorkspaceObject, since: number): Annotations {
  return { [ORPHANED_SINCE]: new Date(since).toISOString(), [FINGERPRINT]: fingerprint(orphan, object) };
}

/** When the object was marked; undefined if its mark is missing, malformed, in the future or not its own. */
export function markedAt(orphan: Orphan, object: WorkspaceObject, now: number): number | undefined {
  const since = timeAt(object.marks, ORPHANED_SINCE);
  const isOwn = object.marks[FINGERPRINT] === fingerprint(orphan, object);
  return isOwn && since !== undefined && since <= now ? since : undefined;
}

export function hasMark({ marks }: WorkspaceObject): boolean {
  return ORPHANED_SINCE in marks || FINGERPRINT in marks;
}
