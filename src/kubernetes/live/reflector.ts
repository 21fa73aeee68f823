import { setMaxListeners } from 'node:events';
import { backoff, pause } from '../../core/backoff.ts';
import type { Log } from '../../core/log.ts';
import type { Query, RawObject, ResourceKind } from '../cluster.ts';
import type { Failure } from '../followers.ts';
import { PODS, resourceName } from '../kinds.ts';
import { identityOf, stringAt } from '../raw.ts';
import type { ApiClient, OpenWatch } from './client.ts';
import { ApiError, explain, hasStatus, UnreachableError } from './errors.ts';
import type { WatchEvent } from './reply.ts';

/** How long the items stay in use with no watch open: about the age of a large list when its last page arrives. */
const CATCH_UP_MS = 5000;
/** A watch that ends sooner than this did not work. The shortest that is ever asked for is a second. */
const SHORT_WATCH_MS = 500;
const SHORT_WATCHES_ALLOWED = 2;

export type Reflection<T> =
  | { readonly state: 'loading' | 'absent' }
  | { readonly state: 'ready'; readonly items: ReadonlyMap<string, T> }
  | ({ readonly state: 'failed' } & Failure);

export interface ReflectorContext {
  readonly client: ApiClient;
  readonly log: Log;
  readonly once: boolean;
  readonly itemsChanged: () => void;
  readonly stateChanged: () => void;
}

/**
 * Lists a query in one namespace or in all, then watches it, without end. After any failure it lists afresh, because
 * a resumed watch would pass through old states, and never says when it has caught up.
 */
export class Reflector<T> {
  readonly #query: Query<T>;
  readonly #context: ReflectorContext;
  readonly #stopped = new AbortController();
  #reflection: Reflection<T> = { state: 'loading' };
  #tried = false;
  #version = '';
  #failures = 0;
  #shortWatches = 0;
  #watchRefused = false;
  #wasServed = false;
  #catchUp: NodeJS.Timeout | undefined;

  constructor(query: Query<T>, context: ReflectorContext) {
    this.#query = query;
    this.#context = context;
    setMaxListeners(0, this.#stopped.signal);
  }

  get reflection(): Reflection<T> {
    return this.#reflection;
  }

  /** Whether the first try has ended. */
  get tried(): boolean {
    return this.#tried;
  }

  async run(): Promise<void> {
    const { signal } = this.#stopped;
    while (!signal.aborted) {
      let retryAfter = 0;
      try {
        await this.#listAndWatch();
      } catch (error) {
        if (signal.aborted) return;
        if (hasStatus(error, 410) && ++this.#shortWatches <= SHORT_WATCHES_ALLOWED) {
          this.#context.log.debug({ resource: resourceName(this.#query.kind) }, 'resource version expired');
          continue;
        }
        this.#show(
          (await this.#isAbsent(error)) ? { state: 'absent' } : { state: 'failed', ...explain(error, this.#query) },
        );
        if (error instanceof ApiError) retryAfter = error.retryAfter;
      }
      if (this.#context.once) return;
      await pause(Math.max(retryAfter, backoff(++this.#failures)), signal);
    }
  }

  stop(): void {
    this.#stopped.abort();
    clearTimeout(this.#catchUp);
  }

  async #listAndWatch(): Promise<void> {
    const { client, once } = this.#context;
    // Two cheap questions, so that a large list is not fetched again and again in vain.
    if (this.#reflection.state === 'absent' && !(await this.#mayServe(this.#query.kind))) return;
    if (this.#watchRefused) (await this.#openWatch()).close();

    const items = new Map<string, T>();
    this.#version = await client.list(this.#query, (object) => this.#store(items, object), this.#stopped.signal);
    this.#wasServed = true;
    if (once) return this.#show({ state: 'ready', items });
    for (;;) await this.#watch(items);
  }

  async #openWatch(): Promise<OpenWatch> {
    this.#watchRefused = false;
    try {
      return await this.#context.client.watch(this.#query, this.#version, this.#stopped.signal);
    } catch (error) {
      this.#watchRefused = hasStatus(error, 403, 405, 429);
      throw error;
    }
  }

  async #watch(items: Map<string, T>): Promise<void> {
    const watch = await this.#openWatch();
    const opened = performance.now();
    const show = (): void => this.#show({ state: 'ready', items });
    // After watches that did not work, this one must last before it is believed.
    const probation = this.#shortWatches > SHORT_WATCHES_ALLOWED ? setTimeout(show, SHORT_WATCH_MS) : undefined;
    if (!probation) show();
    let worked = false;
    try {
      await watch.follow((event) => this.#apply(items, event));
    } catch (error) {
      // Load balancers cut long connections. If the server is gone, the next request says so at once.
      if (!(error instanceof UnreachableError && error.cause !== undefined)) throw error;
    } finally {
      clearTimeout(probation);
      worked = performance.now() - opened >= SHORT_WATCH_MS;
      if (worked) this.#failures = this.#shortWatches = 0;
      else this.#shortWatches++;
      if (this.#reflection.state === 'ready' && !this.#stopped.signal.aborted) {
        this.#catchUp = setTimeout(() => this.#show({ state: 'loading' }), CATCH_UP_MS);
      }
    }
    if (this.#shortWatches > SHORT_WATCHES_ALLOWED) throw new Error('each watch is closed as soon as it opens');
  }

  #apply(items: Map<string, T>, { type, object }: WatchEvent): void {
    this.#version = stringAt(object, 'metadata', 'resourceVersion') ?? this.#version;
    if (type === 'BOOKMARK') return;
    if (type === 'DELETED' ? items.delete(keyOf(object)) : this.#store(items, object)) this.#context.itemsChanged();
  }

  /** Gives whether the items changed. */
  #store(items: Map<string, T>, object: RawObject): boolean {
    const item = this.#query.project(object, identityOf(object, this.#query.kind.kind));
    if (item === undefined) return items.delete(keyOf(object));
    items.set(keyOf(object), item);
    return true;
  }

  #show(reflection: Reflection<T>): void {
    clearTimeout(this.#catchUp);
    const before = this.#reflection;
    const isSame =
      before.state === 'ready' && reflection.state === 'ready'
        ? before.items === reflection.items
        : before.state === reflection.state && JSON.stringify(before) === JSON.stringify(reflection);
    if (isSame || this.#stopped.signal.aborted) return;
    this.#reflection = reflection;
    this.#tried = true;
    this.#context.stateChanged();
  }

  async #isAbsent(error: unknown): Promise<boolean> {
    const { kind } = this.#query;
    if (kind.group === '') return false;
    // Any web server says 404. Only one that serves pods is believed.
    if (hasStatus(error, 404)) return this.#mayServe(PODS);
    // Rights are checked first, so a kind that is not installed gives 403 to a role that does not name it.
    if (!hasStatus(error, 403) || (await this.#mayServe(kind))) return false;
    // A server that is starting gives the same answers for a moment, so a kind that was there gets another try.
    const wasServed = this.#wasServed;
    this.#wasServed = false;
    return !wasServed;
  }

  #mayServe(kind: ResourceKind): Promise<boolean> {
    return this.#context.client.serves(kind).catch(() => true);
  }
}

function keyOf(object: RawObject): string {
  return `${stringAt(object, 'metadata', 'namespace') ?? ''}/${stringAt(object, 'metadata', 'name')}`;
}
