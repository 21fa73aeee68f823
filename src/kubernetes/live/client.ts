import type { Reply } from '../../core/http.ts';
import { requireMemory } from '../../core/memory.ts';
import { type RawObject, READ_LESS, type ResourceKind, type Selection } from '../cluster.ts';
import { apiVersion, EVENTS } from '../kinds.ts';
import { recordsAt, stringAt } from '../raw.ts';
import type { ClusterConfig } from '../schema.ts';
import { withBookmark } from './bookmark.ts';
import { hasStatus } from './errors.ts';
import { type Surroundings, surroundings } from './kubeconfig.ts';
import { collectionPath, groupPath, type ObjectName, objectPath, selectionPath } from './paths.ts';
import { RequestQueue } from './queue.ts';
import { type OpenWatch, readEvents, readObject, readPage } from './reply.ts';
import { type Call, type Identity, Transport } from './transport.ts';
import { WatchBudget } from './watch-budget.ts';

const PAGE_SIZE = 500;
/** With the limit on one object and on memory, this ends a list that would never end by itself. */
const PAGE_LIMIT = 10_000;
/** Enough for all queries of a cluster without `namespaces` to run at once. */
const CONCURRENCY = 24;
/** Long enough for the watches of many namespaces to share one request. */
const DISCOVERY_TTL_MS = 2000;

const PATCH_TYPES = { merge: 'application/merge-patch+json', json: 'application/json-patch+json' } as const;

export interface DeleteOptions {
  /** The server answers 409 unless these still hold. */
  readonly preconditions?: { readonly uid?: string; readonly resourceVersion?: string };
  readonly propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
}

/** Lets a list that was interrupted go on from the page that failed, whose objects then come a second time. */
export interface ListProgress {
  /** Empty for the first. */
  nextPage: string;
}

/** Requests to one live cluster. A refusal is thrown as an `ApiError`, and no answer as an `UnreachableError`. */
export class ApiClient {
  readonly budget = new WatchBudget();
  /** The objects that lists have given so far. */
  listed = 0;
  readonly #config: ClusterConfig;
  readonly #transport: Transport;
  readonly #lists = new RequestQueue(CONCURRENCY);
  /** Apart from the lists, so that a long list holds up no renewal. */
  readonly #watchOpenings = new RequestQueue(CONCURRENCY);
  readonly #discovery = new Map<string, { readonly until: number; readonly resources: Promise<unknown> }>();

  constructor(config: ClusterConfig, where: Surroundings = surroundings()) {
    this.#config = config;
    this.#transport = new Transport(config, where);
  }

  get context(): string | undefined {
    return this.#transport.context;
  }

  get answered(): number | undefined {
    return this.#transport.answered;
  }

  /** The object as it is now, or undefined if there is none. */
  get(kind: ResourceKind, object: ObjectName): Promise<RawObject | undefined> {
    return this.#object({ method: 'GET', path: objectPath(kind, object) }).catch((error: unknown) => {
      // The 404 of a gateway, or for a kind that is not served, says nothing of the object.
      if (hasStatus(error, 404) && error.objectName === object.name) return undefined;
      throw error;
    });
  }

  /** Creates the object in its `metadata.namespace`. */
  create(kind: ResourceKind, object: RawObject): Promise<RawObject> {
    const value = { apiVersion: apiVersion(kind), kind: kind.kind, ...object };
    const path = collectionPath(kind, stringAt(object, 'metadata', 'namespace'));
    return this.#object({ method: 'POST', path, body: { type: 'application/json', value } });
  }

  /** A merge patch, or a JSON patch if it is an array. `metadata.resourceVersion` in it is a precondition. */
  patch(kind: ResourceKind, object: ObjectName, patch: object): Promise<RawObject> {
    const body = { type: PATCH_TYPES[Array.isArray(patch) ? 'json' : 'merge'], value: patch };
    return this.#object({ method: 'PATCH', path: objectPath(kind, object), body });
  }

  async delete(kind: ResourceKind, object: ObjectName, options: DeleteOptions = {}): Promise<void> {
    // Left to itself, the server keeps the pods of a deleted Job.
    const body = { type: 'application/json', value: { propagationPolicy: 'Background', ...options } };
    await this.#object({ method: 'DELETE', path: objectPath(kind, object), body });
  }

  /** Passes on each object as it arrives, page after page, and gives the resource version to watch from. */
  list(
    selection: Selection,
    take: (object: RawObject) => void,
    signal?: AbortSignal,
    progress: ListProgress = { nextPage: '' },
  ): Promise<string> {
    return this.#lists.run(() => this.#list(selection, take, signal, progress), signal);
  }

  async #list(
    selection: Selection,
    take: (object: RawObject) => void,
    signal: AbortSignal | undefined,
    progress: ListProgress,
  ): Promise<string> {
    const request = (token: string): Promise<Reply> => {
      const path = selectionPath(selection, { limit: String(PAGE_SIZE), continue: token });
      const reply = this.#transport.send({ method: 'GET', path, signal });
      // It may fail while the page before it is still being read.
      reply.catch(() => {});
      return reply;
    };
    let next: Promise<Reply> | undefined = request(progress.nextPage);
    try {
      for (let pages = 0; pages < PAGE_LIMIT; pages++) {
        const reply: Reply = await next;
        next = undefined;
        const metadata = await readPage(reply, this.#config.timeout, {
          // Built-in kinds name the next page first, so the server can prepare it while this one is parsed.
          next: (token) => void (next = request(token)),
          item: (object) => {
            requireMemory(READ_LESS);
            this.listed++;
            take(object);
          },
        });
        const token = stringAt(metadata, 'continue');
        if (!token) return stringAt(metadata, 'resourceVersion') ?? '';
        if (token === progress.nextPage) break;
        progress.nextPage = token;
        next ??= request(token);
      }
      throw new Error('the pages of the list never end');
    } finally {
      next?.then((unread) => unread.discard()).catch(() => {});
    }
  }

  /** Throws unless the process can hold the watches that are planned, by what the server says of HTTP/2. */
  async requireRoomForWatches(signal: AbortSignal): Promise<void> {
    const areShared =
      this.budget.isCrowded && (await this.#watchOpenings.run(() => this.#transport.canShare(), signal));
    this.budget.require(areShared);
  }

  /** `isRenewal`: its objects are in use, so it goes ahead of the watches that have not begun yet. */
  async watch(
    selection: Selection,
    resourceVersion: string,
    signal?: AbortSignal,
    isRenewal = false,
  ): Promise<OpenWatch> {
    const { timeout } = this.#config;
    const watchTimeout = Math.max(this.#config.watchTimeout, this.budget.shortestWatch);
    // Of differing lengths, so that the watches are not all renewed at once.
    const seconds = Math.ceil((watchTimeout / 1000) * (1 - Math.random() / 4));
    const query = { watch: '1', allowWatchBookmarks: 'true', resourceVersion, timeoutSeconds: String(seconds) };
    const call: Call = { method: 'GET', path: selectionPath(selection, query), signal, shared: this.budget.isCrowded };
    const reply = await this.#watchOpenings.run(() => this.#transport.send(call), signal, isRenewal);
    const follow: OpenWatch = (take) => readEvents(reply, watchTimeout + timeout, take);
    const hasBookmarks = selection.kind.kind !== EVENTS.kind;
    return hasBookmarks ? follow : withBookmark(follow, () => this.latestVersion(selection, signal), seconds * 1000);
  }

  /** A list for one name in one namespace costs the server one key, and has the store's version like any list. */
  latestVersion({ kind, namespace = 'default' }: Selection, signal?: AbortSignal): Promise<string> {
    return this.list({ kind, namespace, fieldSelector: 'metadata.name=driftwatch' }, () => {}, signal);
  }

  /** Whether the server has this kind. Discovery needs no rights, so this tells a missing CRD from a missing role. */
  async serves(kind: ResourceKind): Promise<boolean> {
    const path = groupPath(kind);
    let known = this.#discovery.get(path);
    if (!known || performance.now() > known.until) {
      const resources = this.#object({ method: 'GET', path }).catch((error: unknown) => {
        if (!hasStatus(error, 404)) throw error;
      });
      this.#discovery.set(path, (known = { until: performance.now() + DISCOVERY_TTL_MS, resources }));
    }
    return recordsAt(await known.resources, 'resources').some(({ name }) => name === kind.plural);
  }

  /** Whom the requests go to, and as whom. It asks the server nothing. */
  identify(): Promise<Identity> {
    return this.#transport.identify();
  }

  /** The API server's clock in epoch milliseconds, cut to a whole second. */
  serverTime(): Promise<number> {
    return this.#transport.serverTime();
  }

  /** Ends the requests under way, but for those that have a signal of their own. */
  close(): void {
    this.#transport.close();
  }

  async #object(call: Call): Promise<RawObject> {
    return readObject(await this.#transport.send(call));
  }
}
