import { type IncomingMessage, request as requestHttp } from 'node:http';
import { request as requestHttps } from 'node:https';
import { parseRetryAfter } from '../../core/backoff.ts';
import { formatDuration } from '../../core/duration.ts';

const MOST_BYTES = 32 * 2 ** 20;

export interface JsonRequest {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  /** Makes it a POST. */
  readonly body?: object | undefined;
  readonly ca: string | undefined;
  readonly timeout: number;
  readonly signal: AbortSignal;
}

export interface JsonResponse {
  readonly status: number;
  /** From Retry-After, in milliseconds; 0 without it. */
  readonly retryAfter: number;
  /** Undefined if it is not JSON. */
  readonly body: unknown;
}

/** One request, bounded in time and size. It follows no redirect, which would take the token elsewhere. */
export async function requestJson({ url, headers, body, ca, timeout, signal }: JsonRequest): Promise<JsonResponse> {
  const request = (url.startsWith('https:') ? requestHttps : requestHttp)(url, {
    method: body ? 'POST' : 'GET',
    headers: { accept: 'application/json', ...(body && { 'content-type': 'application/json' }), ...headers },
    ca,
    signal,
  });
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    request.destroy();
  }, timeout);
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request.on('response', resolve).on('error', reject);
      request.on('close', () => reject(new Error('connection closed'))).end(body && JSON.stringify(body));
    });
    const status = response.statusCode ?? 0;
    return { status, retryAfter: parseRetryAfter(response.headers['retry-after']), body: await readJson(response) };
  } catch (error) {
    throw late ? new Error(`no answer within ${formatDuration(timeout)}`) : error;
  } finally {
    clearTimeout(timer);
  }
}

async function readJson(response: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    if (!Buffer.isBuffer(chunk)) continue;
    size += chunk.length;
    if (size > MOST_BYTES) throw new Error(`the answer is larger than ${MOST_BYTES / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    return undefined;
  }
}
