import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { createServer as createTlsServer, Server as TlsServer } from 'node:https';
import { isDeepStrictEqual } from 'node:util';
import { type Address, formatAddress, parseAddress } from '../core/address.ts';
import { pause } from '../core/backoff.ts';
import { describeError, UsageError } from '../core/errors.ts';
import type { Log } from '../core/log.ts';
import { Loop } from '../core/loop.ts';
import { requireAccess } from './access.ts';
import { clientLog } from './client-log.ts';
import { limitConnections, oneAtATime } from './connections.ts';
import { probes, type Routes } from './routes.ts';
import { loadWebConfig, OPEN_WEB_CONFIG, type WebConfig } from './web-config.ts';
import Koa from 'koa';

const REREAD_MS = 1000;
/** Ends a scrape whose client has stopped reading, so that it does not hold its answer in memory for ever. */
const STALLED_MS = 120_000;
/** Longer than any usual scrape interval, so that Prometheus keeps its connection. */
const KEEP_ALIVE_MS = 90_000;
const DRAIN_MS = 2000;

export interface ListenOptions {
  /** An empty host is every interface. */
  readonly address: Address;
  readonly webConfigFile: string | undefined;
  readonly isReady: () => boolean;
  /** Everything but the two probes, which are always open. */
  readonly routes: Routes;
  readonly log: Log;
}

export interface Listener {
  /** Lets the requests under way finish, briefly, and closes. */
  close(): Promise<void>;
}

/** Reads `[host]:port`. Port 0 takes any free port, which the log then names. */
export function parseListenAddress(text: string): Address {
  const [, host, port] = /^(.*):(\d{1,5})$/.exec(text) ?? [];
  try {
    if (host === undefined || Number(port) > 65_535) throw new Error('write host:port or :port');
    return { host: host === '' ? '' : parseAddress(host, 1).host, port: Number(port) };
  } catch (error) {
    throw new UsageError(`--web.listen-address ${text}: ${describeError(error)}`);
  }
}

export async function listen({ address, webConfigFile, isReady, routes, log }: ListenOptions): Promise<Listener> {
  let config = webConfigFile === undefined ? OPEN_WEB_CONFIG : await loadWebConfig(webConfigFile);

  const warnOfClient = clientLog(log);
  const app = new Koa();
  app.on('error', (error: unknown, context: Koa.Context) => {
    // A client that hangs up is no event.
    if (context.writable) log.error({ path: context.path, error: describeError(error) }, 'request failed');
  });
  app.use(async (context, next) => {
    context.set('X-Content-Type-Options', 'nosniff');
    await next();
    context.set(config.headers);
  });
  app
    .use(probes(isReady))
    .use(requireAccess(() => config, warnOfClient))
    .use(routes(warnOfClient));

  const { tls } = config;
  const server: Server = tls
    ? createTlsServer({ ...tls.context, requestCert: tls.clients.request, rejectUnauthorized: false })
    : createServer();
  limitConnections(server, warnOfClient);
  const handle = oneAtATime(app.callback(), warnOfClient);
  server.on('request', (request, response) => void handle(request, response));
  server.timeout = STALLED_MS;
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  await once(server.listen(address.port, address.host || undefined), 'listening').catch((error: unknown) => {
    throw new UsageError(
      `cannot listen on ${formatAddress(address)}: ${describeError(error)}; set --web.listen-address`,
    );
  });
  server.on('error', (error) => log.error({ error: describeError(error) }, 'cannot accept a connection'));
  const bound = server.address();
  const port = typeof bound === 'object' && bound ? bound.port : address.port;
  log.info({ address: formatAddress({ ...address, port }), tls: tls !== undefined }, 'listening');

  const following =
    webConfigFile === undefined
      ? undefined
      : followWebConfig(webConfigFile, log, (next) => {
          if (isDeepStrictEqual(next, config)) return;
          rotate(server, config, next);
          config = next;
          log.info({}, 'web configuration reloaded');
        });
  return {
    async close() {
      following?.stop();
      await Promise.race([once(server.close(), 'close'), pause(DRAIN_MS, new AbortController().signal)]);
      server.closeAllConnections();
    },
  };
}

function rotate(server: Server, from: WebConfig, to: WebConfig): void {
  if (from.tls?.clients.request !== to.tls?.clients.request) {
    throw new Error('turning TLS or client certificates on or off needs a restart');
  }
  // A file that is caught half-written must not turn the protection off.
  if (from.users.size > 0 && to.users.size === 0) throw new Error('turning basic auth off needs a restart');
  if (!(server instanceof TlsServer) || !to.tls || isDeepStrictEqual(from.tls?.context, to.tls.context)) return;
  server.setSecureContext(to.tls.context);
  // Open connections were verified by the old authority.
  if (from.tls?.context.ca !== to.tls.context.ca) server.closeAllConnections();
}

/** Reads the files again and again: a mounted Secret is swapped through links, which file watchers miss. */
function followWebConfig(path: string, log: Log, apply: (config: WebConfig) => void): Loop {
  let lastError: string | undefined;
  const loop = new Loop({
    async attempt() {
      apply(await loadWebConfig(path));
      lastError = undefined;
      return REREAD_MS;
    },
    onError(cause) {
      const error = describeError(cause);
      if (error !== lastError) log.error({ error }, 'web configuration rejected; the previous one stays in use');
      lastError = error;
    },
    longestRetry: REREAD_MS,
  });
  loop.start();
  return loop;
}
