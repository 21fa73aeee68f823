import type { Context, Middleware } from 'koa';
import { CONTENT_TYPE, type Exposition } from '../metrics/exposition.ts';
import { clientOf } from './by-client.ts';
import type { WarnOfClient } from './client-log.ts';
import { CONNECTION_LIMIT } from './connections.ts';
import { Downloads } from './downloads.ts';
import { Turns } from './turns.ts';

export interface Route {
  /** GET also answers HEAD. */
  readonly methods: readonly string[];
  readonly handle: (context: Context) => void | Promise<void>;
}

/** What a command serves, given the server's way to log a client's trouble. */
export type Routes = (warn: WarnOfClient) => Middleware;

export function get(handle: Route['handle']): Route {
  return { methods: ['GET', 'HEAD'], handle };
}

export function router(routes: Readonly<Record<string, Route>>): Middleware {
  return async (context, next) => {
    const route = Object.hasOwn(routes, context.path) ? routes[context.path] : undefined;
    if (!route) {
      await next();
    } else if (route.methods.includes(context.method)) {
      await route.handle(context);
    } else {
      context.status = 405;
      context.set('Allow', route.methods.join(', '));
    }
  };
}

export function reply(context: Context, status: number, line: string): void {
  context.status = status;
  context.type = 'text/plain';
  context.body = `${line}\n`;
}

export function replyBusy(context: Context, cause: string): void {
  context.set('Retry-After', '1');
  reply(context, 429, `${cause} Try again shortly.`);
}

/** Gives a wrapper for costly handlers. Those that it wraps run one at a time, and not for a client that has left. */
export function takingTurns(): (handle: Route['handle']) => Route['handle'] {
  const turns = new Turns(CONNECTION_LIMIT);
  return (handle) => async (context) => {
    const hadTurn = await turns.take(clientOf(context.req.socket), async () => {
      if (context.writable) await handle(context);
      return true;
    });
    if (!hadTurn) replyBusy(context, 'Too many requests are waiting.');
  };
}

export function probes(isReady: () => boolean): Middleware {
  return router({
    '/-/healthy': get((context) => reply(context, 200, 'driftwatch is healthy.')),
    '/-/ready': get((context) =>
      isReady()
        ? reply(context, 200, 'driftwatch is ready.')
        : reply(context, 503, 'driftwatch is not ready: some sources have not been tried yet.'),
    ),
  });
}

/** Whether the client takes gzip. If so, the reply's headers now say that it gets it. */
export function agreeOnGzip(context: Context): boolean {
  const isAccepted = context.acceptsEncodings('gzip', 'identity') === 'gzip';
  context.vary('Accept-Encoding');
  if (isAccepted) context.set('Content-Encoding', 'gzip');
  return isAccepted;
}

export function metricsRoute(exposition: Exposition, warn: WarnOfClient): Route {
  const downloads = new Downloads(warn);
  return get(async (context) => {
    await exposition.published;
    context.set('Content-Type', CONTENT_TYPE);
    const body = agreeOnGzip(context) ? exposition.gzipped() : exposition.plain();
    downloads.add(context, body);
    context.body = body;
  });
}
