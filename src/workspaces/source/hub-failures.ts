import { parseJson } from '../../core/json.ts';
import { booleanAt, stringAt } from '../../kubernetes/raw.ts';
import type { WorkspaceRecord } from '../model/record.ts';
import { reportedFailure } from '../model/starts/report.ts';
import type { Call } from './api.ts';

/** Long enough for every cluster's evaluation to have seen a failure, through an outage of its own. */
const KEEP_MS = 15 * 60_000;

/** A hub lists a server whose start failed as stopped, or not at all. Only the progress of that start tells why. */
export class HubFailures {
  #starting: readonly WorkspaceRecord[] = [];
  readonly #failed = new Map<string, WorkspaceRecord>();

  /** Gives a record for each server that is not among the active `servers`, because its start has just failed. */
  async beside(
    servers: readonly WorkspaceRecord[],
    users: ReadonlySet<string>,
    call: Call,
  ): Promise<WorkspaceRecord[]> {
    const active = new Set(servers.filter(({ idle }) => !idle).map(({ key }) => key));
    const ended = this.#starting.filter(({ key }) => !active.has(key));
    const were = new Set(this.#starting.map(({ key }) => key));
    // The hub stops a server whose start has failed, which takes as long as its pod's deletion.
    this.#starting = servers.filter(
      ({ phase, key }) => phase === 'starting' || (phase === 'stopping' && were.has(key)),
    );
    for (const record of ended) {
      const message = await failureOf(record, call);
      const failure = message === undefined ? undefined : reportedFailure(message, Date.now());
      if (failure) this.#failed.set(record.key, { ...record, phase: 'stopped', idle: true, since: undefined, failure });
    }
    for (const [key, { failure, ownerName = '' }] of this.#failed) {
      if (active.has(key) || !users.has(ownerName) || Date.now() - (failure?.time ?? 0) > KEEP_MS)
        this.#failed.delete(key);
    }
    return [...this.#failed.values()];
  }
}

async function failureOf({ ownerName = '', workspaceName }: WorkspaceRecord, call: Call): Promise<string | undefined> {
  const server = workspaceName === undefined ? 'server' : `servers/${encodeURIComponent(workspaceName)}`;
  // If the user has just tried again, the stream stays open. That must not fail the list.
  const response = await call(`users/${encodeURIComponent(ownerName)}/${server}/progress`).catch(() => undefined);
  const events = [...(response?.text ?? '').matchAll(/^data: (.*)$/gm)].map(([, data = '']) => parseJson(data));
  const failed = events.find((event) => booleanAt(event, 'failed'));
  return failed === undefined ? undefined : (stringAt(failed, 'message') ?? '');
}
