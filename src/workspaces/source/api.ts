/** What the readers of platforms' REST APIs share. */
import { parseRetryAfter } from '../../core/backoff.ts';
import { describeError } from '../../core/errors.ts';
import { readSecret, readText } from '../../core/files.ts';
import { send } from '../../core/http.ts';
import { parseJson } from '../../core/json.ts';
import { RetryLater } from '../model/record.ts';
import type { ApiConfig } from '../platforms/record-schema.ts';

const LONGEST_RETRY_AFTER_MS = 600_000;
const CA_LIMIT_BYTES = 2 ** 20;
const ANSWER_LIMIT_BYTES = 32 * 2 ** 20;

/** A whole list may take this many times a request's timeout. */
export const LIST_TIMEOUTS = 30;

export interface Api {
  readonly product: string;
  /** Its path below the configured url. */
  readonly root: string;
  readonly headers: (token: string) => Readonly<Record<string, string>>;
}

interface JsonResponse {
  readonly status: number;
  /** From Retry-After, in milliseconds; 0 without it. */
  readonly retryAfter: number;
  /** Undefined if it is not JSON. */
  readonly body: unknown;
  readonly text: string;
}

/** A GET or, with a body, a POST. */
export type Call = (path: string, body?: object) => Promise<JsonResponse>;

/** Makes some calls with the token as its file now holds it. An error names the server. */
export async function session<T>(
  api: Api,
  { url, tokenFile, caFile, timeout }: ApiConfig,
  signal: AbortSignal,
  use: (call: Call) => Promise<T>,
): Promise<T> {
  try {
    const headers = api.headers((await readSecret(tokenFile)).trim());
    const ca = caFile === undefined ? undefined : await readText(caFile, CA_LIMIT_BYTES);
    return await use(async (path, body) => {
      const reply = await send(`${url}/${api.root}/${path}`, {
        method: body ? 'POST' : 'GET',
        headers: { accept: 'application/json', ...(body && { 'content-type': 'application/json' }), ...headers },
        body: body && JSON.stringify(body),
        ca,
        timeout,
        signal,
      });
      const retryAfter = parseRetryAfter(reply.headers['retry-after']);
      const text = await reply.text(ANSWER_LIMIT_BYTES);
      return { status: reply.status, retryAfter, text, body: parseJson(text) };
    });
  } catch (error) {
    const message = `${api.product} at ${url}: ${describeError(error)}`;
    throw error instanceof RetryLater ? new RetryLater(message, error.milliseconds) : new Error(message);
  }
}

/** The errors leave out the server's own text, which may repeat the request. */
export function bodyOf({ status, body, retryAfter }: JsonResponse, what: string): unknown {
  if (status === 200 && body !== undefined) return body;
  if (status === 200) throw new Error(`${what} is not JSON; check the url`);
  if (status === 401) throw new Error('the token was refused (HTTP 401); it may have expired');
  const message = `HTTP ${status} for ${what}${status >= 300 && status < 400 ? '; redirects are not followed, so check the url' : ''}`;
  throw retryAfter ? new RetryLater(message, Math.min(retryAfter, LONGEST_RETRY_AFTER_MS)) : new Error(message);
}
