/** HTTP with a deadline on every wait. It follows no redirect, which would take a token elsewhere. */
import { type IncomingHttpHeaders, type IncomingMessage, request as requestHttp } from 'node:http';
import { request as requestHttps, type RequestOptions } from 'node:https';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { SecureContext } from 'node:tls';
import { formatDuration } from './duration.ts';
import { errorCode } from './errors.ts';
import { parseJson } from './json.ts';
import { limited } from './streams.ts';

/** A fast socket delivers megabytes in one turn of the event loop, and scrapes would wait for all of them. */
const CHARACTERS_PER_TURN = 64 * 1024;

export interface HttpRequest extends RequestOptions {
  readonly secureContext?: SecureContext | undefined;
  readonly body?: string | undefined;
  /** Milliseconds for the whole exchange, unless the reply is streamed. */
  readonly timeout: number;
}

export class TimeoutError extends Error {}

export const noAnswer = (timeout: number): Error => new TimeoutError(`no answer within ${formatDuration(timeout)}`);

/** Resolves when the head of the reply has come, whatever its status. */
export function send(url: string, given: HttpRequest): Promise<Reply> {
  const { body, timeout, ...options } = given;
  return new Promise((resolve, reject) => {
    const request = (url.startsWith('https:') ? requestHttps : requestHttp)(url, options);
    let response: IncomingMessage | undefined;
    const timer = setTimeout(() => {
      const late = noAnswer(timeout);
      // A request that still waits for a proxy's tunnel reports no error of its own.
      reject(late);
      (response ?? request).destroy(late);
    }, timeout);
    request.on('response', (head) => {
      response = head;
      resolve(
        new Reply({ origin: new URL(url).origin, status: head.statusCode ?? 0, headers: head.headers }, head, timer),
      );
    });
    request.on('error', (error) => {
      // The server may close a pooled connection just as it is taken.
      const raced = !response && request.reusedSocket && errorCode(error) === 'ECONNRESET' && request.method === 'GET';
      if (raced) resolve(send(url, given));
      else reject(error);
    });
    request.on('close', () => {
      clearTimeout(timer);
      reject(new Error('connection closed'));
    });
    request.end(body);
  });
}

export interface ReplyHead {
  readonly origin: string;
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
}

/** A reply whose body has not been read yet. */
export class Reply implements ReplyHead {
  readonly origin: string;
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly #response: Readable;
  readonly #timer: NodeJS.Timeout;

  constructor({ origin, status, headers }: ReplyHead, response: Readable, timer: NodeJS.Timeout) {
    this.origin = origin;
    this.status = status;
    this.headers = headers;
    // An error that comes before the body is read is thrown by the reading.
    this.#response = response.on('error', () => {});
    this.#timer = timer;
  }

  text(limit: number): Promise<string> {
    return text(limited(this.#response, limit, `the answer is larger than ${limit / 2 ** 20} MiB`));
  }

  /** The whole body, or undefined if it is not JSON. */
  async json(limit: number): Promise<unknown> {
    return parseJson(await this.text(limit));
  }

  /** Passes on the body as it arrives. It fails after `patience` ms in which `take` has not returned true. */
  async stream(patience: number, take: (text: string) => boolean): Promise<void> {
    clearTimeout(this.#timer);
    const stalled = (): Error => new TimeoutError(`the reply stalled for ${formatDuration(patience)}`);
    const timer = setTimeout(() => this.#response.destroy(stalled()), patience);
    let allowance = CHARACTERS_PER_TURN;
    try {
      for await (const chunk of this.#response.setEncoding('utf8')) {
        const part = String(chunk);
        if (take(part)) timer.refresh();
        allowance -= part.length;
        if (allowance < 0) allowance = await yieldTurn(CHARACTERS_PER_TURN);
      }
    } finally {
      clearTimeout(timer);
    }
  }

  discard(): void {
    this.#response.destroy();
  }
}
