import type { Moment } from '../../core/clock.ts';
import { earliest } from '../../core/grouping.ts';
import type { Records, WorkspaceRecord } from '../model/record.ts';
import type { PlatformSnapshot } from '../model/snapshot.ts';

/** Long enough for a scrape, the alert and its notification, with one of them retried. */
const KEEP_MS = 15 * 60_000;

interface Failure {
  readonly record: WorkspaceRecord;
  /** When its record was first missed, on the monotonic clock. */
  gone?: number | undefined;
  /** Epoch milliseconds. */
  shownUntil?: number;
}

/** Gitpod deletes a Workspace within seconds of a failed backup. This keeps the failure for longer. */
export class BackupHistory {
  readonly #failures = new Map<string, Failure>();
  #fresh: WorkspaceRecord[] = [];
  #listed = false;

  /** Takes each version of a record, since one can come and go between two evaluations. */
  notice(record: WorkspaceRecord): WorkspaceRecord {
    const state = record.backup?.state;
    if (state === 'failed' || state === 'node-lost') {
      if (!this.#failures.has(record.key)) this.#fresh.push(record);
      this.#failures.set(record.key, { record });
    } else {
      this.#failures.delete(record.key);
    }
    return record;
  }

  /** Gives the failures that are new since the last call, but for those of the first list, and when to call again. */
  update({ byKey }: Records, { now, monotonic }: Moment): { fresh: WorkspaceRecord[]; nextRun: number | undefined } {
    const fresh = this.#listed ? this.#fresh : [];
    this.#fresh = [];
    this.#listed = true;
    const expiries = [];
    for (const [key, failure] of this.#failures) {
      if (byKey.has(key)) continue;
      failure.gone ??= monotonic;
      failure.shownUntil ??= now + KEEP_MS;
      const left = failure.gone + KEEP_MS - monotonic;
      if (left > 0) expiries.push(now + left);
      else this.#failures.delete(key);
    }
    return { fresh, nextRun: earliest(expiries) };
  }

  /** The last version of each record whose backup failed, whether or not it is still there. */
  failed(): PlatformSnapshot['failedBackups'] {
    return [...this.#failures.values()].map(({ record, shownUntil }) => ({ ...record, shownUntil }));
  }
}
