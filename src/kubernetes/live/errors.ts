import { STATUS_CODES } from 'node:http';
import { parseRetryAfter } from '../../core/backoff.ts';
import { describeError } from '../../core/errors.ts';
import { OutOfMemoryError } from '../../core/memory.ts';
import type { Selection } from '../cluster.ts';
import type { Failure } from '../followers.ts';
import { resourceName } from '../kinds.ts';
import { numberAt, stringAt } from '../raw.ts';

const LONGEST_WAIT_MS = 300_000;

/** The server's refusal. `code` is the HTTP status: 404 gone already, 409 a precondition failed, 410 expired. */
export class ApiError extends Error {
  readonly code: number;
  /** The server's own words, if it sent a Status. */
  readonly detail: string | undefined;
  /** The object that the server says it speaks of. */
  readonly objectName: string | undefined;
  /** How long the server asked us to wait, in milliseconds; 0 if it did not. */
  readonly retryAfter: number;

  /** `status` is the reply's body. Anything but a Status is some proxy's page, and is not repeated. */
  constructor(code: number, status: unknown, retryAfterHeader?: string) {
    const detail = stringAt(status, 'kind') === 'Status' ? stringAt(status, 'message')?.slice(0, 400) : undefined;
    const title = STATUS_CODES[code] ?? '';
    super(`HTTP ${code} ${title}`.trim() + (detail && detail !== title ? `: ${detail}` : ''));
    this.code = code;
    this.detail = detail;
    this.objectName = stringAt(status, 'details', 'name');
    const asked = retryAfterHeader ?? String(numberAt(status, 'details', 'retryAfterSeconds'));
    this.retryAfter = Math.min(parseRetryAfter(asked), LONGEST_WAIT_MS);
  }
}

/** The server could not be reached, or there were no credentials. This affects every request. */
export class UnreachableError extends Error {}

export class TooManyWatchesError extends Error {}

/** The process cannot hold the cluster, whichever request found that out. */
export function isTooMuch(error: unknown): error is Error {
  return error instanceof OutOfMemoryError || error instanceof TooManyWatchesError;
}

/** Whether a request may be sent again as it was. Otherwise its version, its page or its kind may be gone. */
export function isPassing(error: unknown): boolean {
  if (error instanceof UnreachableError) return true;
  return error instanceof ApiError && (error.code >= 500 || hasStatus(error, 401, 403, 405, 408, 429));
}

export function hasStatus(error: unknown, ...codes: number[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.code);
}

/** The right that RBAC's refusal names in a text, as in `delete deployments.apps in namespace team-a`. */
export function missingRightIn(text: string): string | undefined {
  const refusal = /cannot (\w+) resource "(.+?)" in API group "(.*?)"(?: in the namespace "(.+?)")?/.exec(text);
  if (!refusal) return undefined;
  const [, verb, resource, group, namespace] = refusal;
  return `${verb} ${resource}${group ? `.${group}` : ''}${namespace ? ` in namespace ${namespace}` : ''}`;
}

/** Why a list or a watch failed, worded so that resources with the same trouble can share a line. */
export function explain(error: unknown, { kind, namespace }: Selection): Failure {
  const resource = resourceName(kind);
  if (error instanceof UnreachableError) return { resource: undefined, cause: error.message };
  if (hasStatus(error, 401)) {
    return { resource: undefined, cause: `${error.message}; the credentials are wrong or have expired` };
  }
  if (hasStatus(error, 404)) return { resource, cause: `${error.message}; is this the address of an API server?` };
  const refusal = hasStatus(error, 403) && /User "(.*)" cannot (\w+) resource/.exec(error.detail ?? '');
  if (!refusal) return { resource, cause: describeError(error) };
  const scope = namespace === undefined ? 'across the cluster' : `in namespace ${namespace}`;
  return { resource, cause: `forbidden (403): ${refusal[1]} may not ${refusal[2]} them ${scope}` };
}
