/** HTTP to the API server. Every wait has a deadline, and every reply a limit. */
import { setMaxListeners } from 'node:events';
import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import { pause } from '../../core/backoff.ts';
import { formatDuration } from '../../core/duration.ts';
import { describeError, errorCode } from '../../core/errors.ts';
import type { ClusterConfig } from '../schema.ts';
import { type Access, Credentials } from './credentials.ts';
import { ApiError, UnreachableError } from './errors.ts';
import type { Surroundings } from './kubeconfig.ts';
import { Reply } from './reply.ts';

const ERROR_LIMIT = 64 * 1024;

export interface Call {
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly body?: { readonly type: string; readonly value: object };
  readonly signal?: AbortSignal | undefined;
}

export class Transport {
  readonly #credentials: Credentials;
  readonly #timeout: number;
  readonly #closed = new AbortController();
  readonly #open = new Set<() => void>();

  constructor(config: ClusterConfig, surroundings: Surroundings) {
    this.#credentials = new Credentials(config, surroundings);
    this.#timeout = config.timeout;
    setMaxListeners(0, this.#closed.signal);
  }

  /** Gives a successful reply, or throws. A 429 is waited out while the timeout allows; a 401 is tried once more. */
  async send(call: Call): Promise<Reply> {
    const deadline = performance.now() + this.#timeout;
    for (let refusals = 0; ;) {
      const { response, reply } = await this.#attempt(call);
      const code = response.statusCode ?? 0;
      if (code >= 200 && code < 300) return reply;
      const status = await reply.json(this.#timeout, ERROR_LIMIT).catch(() => undefined);
      const error = new ApiError(code, status, response.headers['retry-after']);
      const wait = error.retryAfter || 1000;
      if (code === 401) this.#credentials.doubt({ refused: true });
      if (code === 429 && performance.now() + wait < deadline) await pause(wait, call.signal ?? this.#closed.signal);
      else if (code !== 401 || ++refusals > 1) throw error;
    }
  }

  close(): void {
    this.#closed.abort();
    for (const cancel of this.#open) cancel();
  }

  async #attempt(call: Call): Promise<{ response: IncomingMessage; reply: Reply }> {
    let origin: string | undefined;
    try {
      const access = await this.#inTime(this.#credentials.access());
      origin = access.server.origin;
      const response = await this.#request(access, call);
      return { response, reply: new Reply(response, origin) };
    } catch (error) {
      this.#credentials.doubt();
      throw new UnreachableError(`${origin ? `${origin}: ` : ''}${describeError(error)}`, { cause: error });
    }
  }

  /** A credential plugin may wait for ever, as for a login in a browser. */
  #inTime(access: Promise<Access>): Promise<Access> {
    return new Promise((resolve, reject) => {
      const settled = this.#guard(`the credential plugin gave no answer in ${formatDuration(this.#timeout)}`, reject);
      void access.then(resolve, reject).finally(settled.release);
    });
  }

  #request({ server, agent, headers }: Access, call: Call): Promise<IncomingMessage> {
    const body = call.body && JSON.stringify(call.body.value);
    const content = body ? { 'Content-Type': call.body?.type, 'Content-Length': Buffer.byteLength(body) } : {};
    // A server behind a gateway, such as Rancher's, has a path of its own.
    const url = server.origin + server.pathname.replace(/\/$/, '') + call.path;
    return new Promise((resolve, reject) => {
      this.#closed.signal.throwIfAborted();
      const request = (server.protocol === 'https:' ? https : http)(url, {
        method: call.method,
        agent,
        signal: call.signal,
        headers: { ...headers, ...content, Accept: 'application/json', 'User-Agent': 'driftwatch' },
      });
      const guard = this.#guard(`no answer in ${formatDuration(this.#timeout)}`, (error) => {
        reject(error);
        request.destroy(error);
      });
      let answered = false;
      request.once('close', guard.release).once('response', (response) => {
        answered = true;
        guard.disarm();
        resolve(response);
      });
      request.on('error', (error) => {
        // The server may close a pooled connection just as it is taken.
        const raced = !answered && request.reusedSocket && errorCode(error) === 'ECONNRESET' && call.method === 'GET';
        if (raced) resolve(this.#request({ server, agent, headers }, call));
        else reject(error);
      });
      request.end(body);
    });
  }

  /** Calls `fail` at the timeout, until disarmed, and when the transport closes, until released. */
  #guard(late: string, fail: (error: Error) => void): { disarm: () => void; release: () => void } {
    const timer = setTimeout(() => fail(new Error(late)), this.#timeout);
    const cancel = (): void => {
      clearTimeout(timer);
      fail(new Error('the client was closed'));
    };
    this.#open.add(cancel);
    return {
      disarm: () => clearTimeout(timer),
      release: () => {
        clearTimeout(timer);
        this.#open.delete(cancel);
      },
    };
  }
}
