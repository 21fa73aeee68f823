/** Requests to the API server, with its credentials and its rules for trying again. */
import { addAbortListener, setMaxListeners } from 'node:events';
import { pause } from '../../core/backoff.ts';
import { formatDuration } from '../../core/duration.ts';
import { describeError } from '../../core/errors.ts';
import { type Reply, send } from '../../core/http.ts';
import type { ClusterConfig } from '../schema.ts';
import { type Access, Credentials } from './credentials.ts';
import { ApiError, UnreachableError } from './errors.ts';
import type { Surroundings } from './kubeconfig.ts';
import { Multiplexer } from './multiplexer.ts';

const ERROR_LIMIT = 64 * 1024;

export interface Call {
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly body?: { readonly type: string; readonly value: object };
  readonly signal?: AbortSignal | undefined;
  /** A GET that should share a connection with others, if the server can do that. */
  readonly shared?: boolean;
}

export interface Identity {
  /** The API server's address. */
  readonly server: string;
  /** Where the credentials come from: `the pod's service account`, or `context "east" in FILE`. */
  readonly credentials: string;
}

/** A server behind a gateway, such as Rancher's, has a path of its own. */
function addressOf(server: URL): string {
  return server.origin + server.pathname.replace(/\/$/, '');
}

export class Transport {
  /** When a request last succeeded, in epoch milliseconds. */
  answered: number | undefined;
  readonly #credentials: Credentials;
  readonly #multiplexer: Multiplexer;
  readonly #timeout: number;
  readonly #closed = new AbortController();

  constructor(config: ClusterConfig, surroundings: Surroundings) {
    this.#credentials = new Credentials(config, surroundings);
    this.#multiplexer = new Multiplexer(config, this.#closed.signal);
    this.#timeout = config.timeout;
    setMaxListeners(0, this.#closed.signal);
  }

  get context(): string | undefined {
    return this.#credentials.context;
  }

  /** Gives a successful reply, or throws. A 429 is waited out while the timeout allows; a 401 is tried once more. */
  async send(call: Call): Promise<Reply> {
    const deadline = performance.now() + this.#timeout;
    const signal = call.signal ?? this.#closed.signal;
    // Any number of requests may share it.
    setMaxListeners(0, signal);
    for (let refusals = 0; ;) {
      const reply = await this.#attempt(call, signal);
      const { status, headers } = reply;
      if (status >= 200 && status < 300) {
        this.answered = Date.now();
        return reply;
      }
      const error = new ApiError(status, await reply.json(ERROR_LIMIT).catch(() => undefined), headers['retry-after']);
      const wait = error.retryAfter || 1000;
      if (status === 401) this.#credentials.markStale({ refused: true });
      if (status === 429 && performance.now() + wait < deadline) await pause(wait, signal);
      else if (status !== 401 || ++refusals > 1) throw error;
    }
  }

  /** Whether requests can share a connection. */
  canShare(): Promise<boolean> {
    return this.#reach(
      this.#closed.signal,
      async ({ route }) => route !== undefined && this.#multiplexer.isSupported(route),
    );
  }

  async identify(): Promise<Identity> {
    const { server, origin } = await this.#access(this.#closed.signal);
    return { server: addressOf(server), credentials: origin };
  }

  /** A refusal has a Date too, so this needs no right. */
  async serverTime(): Promise<number> {
    const reply = await this.#attempt({ method: 'GET', path: '/version' }, this.#closed.signal);
    reply.discard();
    const time = Date.parse(reply.headers.date ?? '');
    if (Number.isNaN(time)) throw new Error(`${reply.origin}: the reply has no Date header`);
    return time;
  }

  close(): void {
    this.#closed.abort();
  }

  #attempt({ method, path, body, shared }: Call, signal: AbortSignal): Promise<Reply> {
    return this.#reach(signal, async ({ server, agent, tls, route, headers: credentials }) => {
      const url = addressOf(server) + path;
      const text = body && JSON.stringify(body.value);
      const content = text ? { 'Content-Type': body?.type, 'Content-Length': Buffer.byteLength(text) } : {};
      const headers = { ...credentials, ...content, Accept: 'application/json', 'User-Agent': 'driftwatch' };
      const reply =
        shared && route && (await this.#multiplexer.get(route, url.slice(server.origin.length), headers, signal));
      return reply || send(url, { method, agent, ...tls, signal, timeout: this.#timeout, headers, body: text });
    });
  }

  async #reach<T>(signal: AbortSignal, use: (access: Access) => Promise<T>): Promise<T> {
    let origin: string | undefined;
    try {
      const access = await this.#access(signal);
      origin = access.server.origin;
      return await use(access);
    } catch (error) {
      this.#credentials.markStale();
      throw new UnreachableError(`${origin ? `${origin}: ` : ''}${describeError(error)}`, { cause: error });
    }
  }

  /** A credential plugin may wait for ever, as for a login in a browser. */
  #access(signal: AbortSignal): Promise<Access> {
    return new Promise((resolve, reject) => {
      const late = `the credential plugin gave no answer in ${formatDuration(this.#timeout)}`;
      const timer: NodeJS.Timeout = setTimeout(
        () => (this.#credentials.isPrompting ? timer.refresh() : fail(new Error(late))),
        this.#timeout,
      );
      const listener = addAbortListener(signal, () => fail(new Error('the client was closed')));
      function release(): void {
        clearTimeout(timer);
        listener[Symbol.dispose]();
      }
      function fail(error: Error): void {
        release();
        reject(error);
      }
      void this.#credentials.access().then(resolve, reject).finally(release);
    });
  }
}
