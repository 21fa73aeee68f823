/** The only code in driftwatch that writes to a cluster. */
import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { describeError } from '../../core/errors.ts';
import { auditFailure, type Log } from '../../core/log.ts';
import { OutOfMemoryError } from '../../core/memory.ts';
import type { Query } from '../../kubernetes/cluster.ts';
import { apiVersion, EVENTS, NODES, resourceName } from '../../kubernetes/kinds.ts';
import { ApiClient } from '../../kubernetes/live/client.ts';
import { hasStatus } from '../../kubernetes/live/errors.ts';
import { Reflector } from '../../kubernetes/live/reflector.ts';
import type { Identity } from '../../kubernetes/live/transport.ts';
import { identityOf } from '../../kubernetes/raw.ts';
import type { ClusterConfig } from '../../kubernetes/schema.ts';
import { NODE_EVENTS_NAMESPACE } from './rights.ts';
import { type Change, conclude, type Destination, isChange, PLAN_LESS, type Step } from './step.ts';

/** Short, since a watch that has gone silent shows only when it fails to end. */
const WATCH_TIMEOUT_MS = 10_000;

const EVENT_REASONS: Readonly<Record<Change, string>> = {
  mark: 'OrphanMarked',
  unmark: 'OrphanUnmarked',
  delete: 'OrphanDeleted',
  scale: 'OrphanScaledToZero',
  protect: 'ScaleDownDisabled',
  unprotect: 'ScaleDownEnabled',
  adopt: 'ScaleDownAdopted',
};

/** Asks the executor itself, since that is where the writes go. Why it cannot tell is among the run's sources. */
export async function destinationOf(
  { name, file }: ClusterConfig,
  executor: Executor | undefined,
): Promise<Destination> {
  const identity = await executor?.identify().catch(() => undefined);
  return { name, server: null, credentials: null, ...identity, file: file ?? null };
}

/** Reads one live cluster past the watches of the first look, and carries out steps in it. */
export class Executor {
  readonly #client: ApiClient;
  readonly #audit: Log;

  constructor(config: ClusterConfig, audit: Log) {
    this.#client = new ApiClient({ ...config, watchTimeout: WATCH_TIMEOUT_MS });
    this.#audit = audit;
  }

  identify(): Promise<Identity> {
    return this.#client.identify();
  }

  /** The time by the API server. It tells only the second, so within that second this machine's clock is used. */
  async now(): Promise<number> {
    const second = await this.#client.serverTime();
    return Math.min(Math.max(Date.now(), second), second + 999);
  }

  /** A new and complete list. It throws if the list cannot be read. */
  async list<T>(query: Query<T>, signal: AbortSignal): Promise<T[]> {
    const items: T[] = [];
    try {
      await this.#client.list(
        query,
        (object) => {
          const item = query.project(object, identityOf(object, query.kind.kind));
          if (item !== undefined) items.push(item);
        },
        signal,
      );
    } catch (error) {
      const cause = error instanceof OutOfMemoryError ? new OutOfMemoryError(PLAN_LESS) : error;
      throw new Error(`${resourceName(query.kind)}: ${describeError(cause)}`, { cause: error });
    }
    return items;
  }

  /** Like `list`, but a kind that the cluster does not serve has no objects. */
  async listIfServed<T>(query: Query<T>, signal: AbortSignal): Promise<T[]> {
    return (await this.#client.serves(query.kind)) ? this.list(query, signal) : [];
  }

  /** Starts a new list and watch. The caller stops it. */
  watch<T>(query: Query<T>, changed: () => void): Reflector<T> {
    const context = { client: this.#client, log: this.#audit, once: false, watchTimeout: WATCH_TIMEOUT_MS };
    const reflector = new Reflector(query, { ...context, itemsChanged: changed, stateChanged: changed });
    reflector.start();
    return reflector;
  }

  /** A cluster-scoped object as it is now, or undefined if it is gone. */
  async get<T>({ kind, project }: Query<T>, name: string): Promise<T | undefined> {
    const object = await this.#client.get(kind, { name });
    return object && project(object, identityOf(object, kind.kind));
  }

  /**
   * Writes, provided that the object is still exactly as the step saw it; if not, the result is `left`. No signal
   * cuts a write short, since its outcome would then be unknown.
   */
  async execute(step: Step): Promise<Step> {
    if (!isChange(step)) return step;
    const { action, kind, object, subject, reason, detail } = step;
    const { namespace, name, uid } = object;
    const fields = { action, ...subject, reason, kind: kind.kind, namespace: namespace || undefined, name, uid };
    // Only a line that has been written shows that the log can take one, and it stands even if the next is lost.
    this.#audit.info(fields, 'about to write');
    const failure = await auditFailure();
    if (failure !== undefined) return conclude(step, 'failed', `the audit log cannot be written: ${failure}`);
    try {
      await this.#write(step);
    } catch (error) {
      if (hasStatus(error, 409)) return conclude(step, 'left', 'it kept changing');
      // A gateway's 404 carries no Status, and says nothing of the object.
      if (hasStatus(error, 404) && error.detail !== undefined) return conclude(step, 'skipped', 'it is gone');
      this.#audit.error({ ...fields, result: 'failed', error: describeError(error) }, 'audit');
      return conclude(step, step.isOptional && hasStatus(error, 403) ? 'skipped' : 'failed', describeError(error));
    }
    this.#audit.info({ ...fields, result: 'done', detail }, 'audit');
    return this.#recordEvent(step).then(
      () => conclude(step, 'done'),
      (error: unknown) => {
        this.#audit.warn({ ...fields, error: describeError(error) }, 'the Event could not be created');
        return conclude(step, 'done', 'its Event could not be created');
      },
    );
  }

  close(): void {
    this.#client.close();
  }

  async #write({ action, kind, object, annotations }: Step): Promise<void> {
    const { uid, resourceVersion } = object;
    // The server takes an empty precondition for none.
    if (!uid || !resourceVersion) throw new Error('the server gave no uid or resource version');
    if (action === 'delete') return this.#client.delete(kind, object, { preconditions: { uid, resourceVersion } });
    const spec = action === 'scale' ? { replicas: 0 } : undefined;
    await this.#client.patch(kind, object, { metadata: { resourceVersion, annotations }, spec });
  }

  async #recordEvent({ action, kind, object, detail }: Step & { readonly action: Change }): Promise<void> {
    const { namespace, name, uid } = object;
    const now = new Date().toISOString();
    await this.#client.create(EVENTS, {
      metadata: {
        namespace: namespace || NODE_EVENTS_NAMESPACE,
        name: `${name.slice(0, 200).replace(/[.-]+$/, '')}.${randomBytes(8).toString('hex')}`,
      },
      involvedObject: { apiVersion: apiVersion(kind), kind: kind.kind, namespace, name, uid },
      type: action === 'mark' ? 'Warning' : 'Normal',
      reason: kind === NODES && action === 'unmark' ? 'ScaleDownUnmarked' : EVENT_REASONS[action],
      message: detail,
      source: { component: 'driftwatch' },
      reportingComponent: 'driftwatch',
      reportingInstance: hostname(),
      firstTimestamp: now,
      lastTimestamp: now,
      count: 1,
    });
  }
}
