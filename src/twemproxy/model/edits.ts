/** Where no restart can be seen, an edit of the file ends a finding while the process may go on misrouting. */
import { isDeepStrictEqual } from 'node:util';
import type { Pool } from './pools.ts';

export const DOUBTED_FOR_MS = 30 * 60_000;

interface Seen {
  readonly servers: Pool['servers'];
  readonly wasMisrouted: boolean;
  readonly editedAt: number | undefined;
}

export class Edits {
  readonly #byPool = new Map<string, Seen>();

  /** Gives the time of the edit that ended the pool's last finding, while that is still in doubt. */
  follow({ name, servers }: Pool, isMisrouted: boolean, now: number): number | undefined {
    const before = this.#byPool.get(name);
    const isCorrected = before?.wasMisrouted && !isDeepStrictEqual(before.servers, servers);
    const editedAt = isCorrected ? now : before?.editedAt;
    this.#byPool.set(name, { servers, wasMisrouted: isMisrouted, editedAt });
    return editedAt !== undefined && now < editedAt + DOUBTED_FOR_MS && !isMisrouted ? editedAt : undefined;
  }
}
