/** Reads the bodies of replies: one object, a page of a list, the events of a watch. */
import type { IncomingMessage } from 'node:http';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { formatDuration } from '../../core/duration.ts';
import { describeError, errorCode } from '../../core/errors.ts';
import type { RawObject } from '../cluster.ts';
import { JsonSplitter, OBJECT_LIMIT, TextError } from '../json-splitter.ts';
import { isRecord, listAt, numberAt, recordAt, stringAt } from '../raw.ts';
import { ApiError, UnreachableError } from './errors.ts';

const NOT_JSON = 'the reply is not JSON; is this the address of an API server?';
const NOT_A_LIST = 'the reply is not a Kubernetes list';
const EVENT_TYPES = ['ADDED', 'MODIFIED', 'DELETED', 'BOOKMARK'] as const;
/** The API server itself gives a request a minute, which is four of the default timeouts. */
const TIMEOUTS_PER_PAGE = 4;
/** A fast socket delivers megabytes in one turn of the event loop, and scrapes would wait for all of them. */
const CHARACTERS_PER_TURN = 64 * 1024;

export interface WatchEvent {
  readonly type: (typeof EVENT_TYPES)[number];
  readonly object: RawObject;
}

/** A reply whose body has yet to be read. */
export class Reply {
  readonly #response: IncomingMessage;
  readonly #origin: string;

  constructor(response: IncomingMessage, origin: string) {
    // An error that comes before the body is read is thrown by the reading.
    this.#response = response.setEncoding('utf8').on('error', () => {});
    this.#origin = origin;
  }

  /** Passes on the body as it arrives. It fails after `patience` ms in which `take` has not returned true. */
  async read(patience: number, take: (text: string) => boolean): Promise<void> {
    const stalled = new UnreachableError(`${this.#origin}: the reply stalled for ${formatDuration(patience)}`);
    const timer = setTimeout(() => this.#response.destroy(stalled), patience);
    let allowance = CHARACTERS_PER_TURN;
    try {
      for await (const chunk of this.#response) {
        const text = String(chunk);
        if (take(text)) timer.refresh();
        if ((allowance -= text.length) < 0) allowance = await yieldTurn(CHARACTERS_PER_TURN);
      }
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      throw new UnreachableError(`${this.#origin}: ${describeError(error)}`, { cause: error });
    } finally {
      clearTimeout(timer);
    }
  }

  async json(patience: number, limit = OBJECT_LIMIT): Promise<unknown> {
    let body = '';
    await this.read(patience, (text) => {
      if ((body += text).length > limit) throw new Error('the reply is too long');
      return false;
    });
    return parseReply(body);
  }

  discard(): void {
    this.#response.destroy();
  }
}

function parseReply(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(NOT_JSON);
  }
}

interface PageReader {
  /** The token of the next page, if the server names it ahead of the items. */
  readonly next: (token: string) => void;
  readonly item: (object: RawObject) => void;
}

/** Gives the list's metadata, once the page has come whole. */
export async function readPage(reply: Reply, timeout: number, reader: PageReader): Promise<RawObject> {
  const deadline = performance.now() + TIMEOUTS_PER_PAGE * timeout;
  let metadata: RawObject | undefined;
  let started = false;
  const splitter = new JsonSplitter({
    head: (fields) => {
      const token = stringAt(fields, 'metadata', 'continue');
      if (token) reader.next(token);
    },
    item: (object) => {
      if (!isRecord(object) || !stringAt(object, 'metadata', 'name')) throw new Error(NOT_A_LIST);
      reader.item(object);
    },
    document: (list) => {
      // An empty answer from something else must not pass for "there are none".
      const isList = stringAt(list, 'kind')?.endsWith('List') && stringAt(list, 'metadata', 'resourceVersion');
      if (!isList) throw new Error(NOT_A_LIST);
      for (const left of listAt(list, 'items')) {
        if (!isRecord(left)) throw new Error(NOT_A_LIST);
        reader.item(left);
      }
      metadata = recordAt(list, 'metadata');
    },
  });
  await reply
    .read(timeout, (text) => {
      if (!started && /^\s*[^\s{]/.test(text)) throw new Error(NOT_JSON);
      started ||= text.includes('{');
      if ((metadata ? text : splitter.write(text))?.trim()) throw new Error(NOT_JSON);
      return !metadata && performance.now() < deadline;
    })
    .catch((error: unknown) => {
      throw error instanceof TextError ? new Error(`the reply cannot be read: ${error.message}`) : error;
    });
  if (!metadata) throw new Error('the reply ends in the middle of the list');
  return metadata;
}

/** A watch sends one event a line. An ERROR event is thrown, like the status that it holds. */
export async function readEvents(reply: Reply, patience: number, take: (event: WatchEvent) => void): Promise<void> {
  let unfinished = '';
  await reply.read(patience, (text) => {
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    if (unfinished.length > OBJECT_LIMIT) throw new Error('the reply is too long');
    const events = lines.filter((line) => line.trim() !== '');
    for (const line of events) take(parseEvent(line));
    return events.length > 0;
  });
  if (unfinished.trim() !== '') take(parseEvent(unfinished));
}

function parseEvent(line: string): WatchEvent {
  const event = parseReply(line);
  const object = recordAt(event, 'object');
  const named = stringAt(event, 'type');
  if (named === 'ERROR') throw new ApiError(numberAt(object, 'code') ?? 500, object);
  const type = EVENT_TYPES.find((known) => known === named);
  if (!type || !stringAt(object, 'metadata', type === 'BOOKMARK' ? 'resourceVersion' : 'name')) {
    throw new Error('the reply is not a Kubernetes watch');
  }
  return { type, object };
}
