/** Carries many watches over few connections, with HTTP/2. */
import { once } from 'node:events';
import { type ClientHttp2Session, type ClientHttp2Stream, connect, type OutgoingHttpHeaders } from 'node:http2';
import { isIP } from 'node:net';
import { connect as connectTls, type ConnectionOptions } from 'node:tls';
import { isConnectionCut } from '../../core/errors.ts';
import { noAnswer, Reply, type ReplyHead } from '../../core/http.ts';
import type { ClusterConfig } from '../schema.ts';
import { hostOf } from './proxy.ts';

/** kube-apiserver allows 100. This bounds what one lost connection takes with it where a server allows more. */
const MOST_STREAMS = 250;
/** How long a server that had no HTTP/2 is taken to have none. */
const ASK_AGAIN_MS = 60_000;

export interface TlsRoute {
  readonly server: URL;
  readonly options: ConnectionOptions;
  /** Differs when a connection would go elsewhere, or as someone else. */
  readonly key: string;
}

interface Connection {
  readonly key: string;
  readonly session: ClientHttp2Session;
  streams: number;
}

export class Multiplexer {
  readonly #config: Pick<ClusterConfig, 'timeout' | 'watchTimeout'>;
  readonly #closed: AbortSignal;
  readonly #connections = new Set<Connection>();
  #connecting: Promise<void> | undefined;
  #lacksHttp2Until = 0;

  constructor(config: ClusterConfig, closed: AbortSignal) {
    this.#config = config;
    this.#closed = closed;
  }

  async isSupported(route: TlsRoute): Promise<boolean> {
    if (performance.now() < this.#lacksHttp2Until) return false;
    if (![...this.#connections].some(({ key }) => key === route.key)) await this.#addConnection(route);
    return performance.now() >= this.#lacksHttp2Until;
  }

  /** A GET. Gives undefined if the server has no HTTP/2. */
  async get(
    route: TlsRoute,
    path: string,
    headers: OutgoingHttpHeaders,
    signal: AbortSignal,
  ): Promise<Reply | undefined> {
    // A load balancer may cut all connections at once, and one that is being opened. A server that is gone cuts more.
    let cutsAllowed = this.#connections.size + 1;
    for (;;) {
      try {
        return await this.#send(route, path, headers, signal);
      } catch (error) {
        if (!isConnectionCut(error) || cutsAllowed === 0) throw error;
        cutsAllowed--;
      }
    }
  }

  async #send(
    route: TlsRoute,
    path: string,
    headers: OutgoingHttpHeaders,
    signal: AbortSignal,
  ): Promise<Reply | undefined> {
    while (performance.now() >= this.#lacksHttp2Until) {
      const connection = [...this.#connections].find((each) => each.key === route.key && hasRoom(each));
      if (!connection) {
        await this.#addConnection(route);
        continue;
      }
      const stream = connection.session.request({ ...headers, ':path': path }, { signal });
      connection.streams++;
      stream.once('close', () => connection.streams--);
      return replyTo(stream, route.server.origin, this.#config.timeout);
    }
    return undefined;
  }

  /** One at a time, since each has room for many. */
  #addConnection(route: TlsRoute): Promise<void> {
    return (this.#connecting ??= this.#connect(route).finally(() => (this.#connecting = undefined)));
  }

  async #connect({ server, options, key }: TlsRoute): Promise<void> {
    const host = hostOf(server);
    const address = { host, port: Number(server.port || 443), ...(!isIP(host) && { servername: host }) };
    const socket = connectTls({ ...address, ...options, ALPNProtocols: ['h2', 'http/1.1'] });
    const close = (): void => void socket.destroy(new Error('the client was closed'));
    this.#closed.addEventListener('abort', close);
    // Each stream gets the error too.
    socket.on('error', () => {}).once('close', () => this.#closed.removeEventListener('abort', close));
    const timer = setTimeout(() => socket.destroy(noAnswer(this.#config.timeout)), this.#config.timeout);
    try {
      await once(socket, 'secureConnect');
      if (socket.alpnProtocol !== 'h2') {
        this.#lacksHttp2Until = performance.now() + ASK_AGAIN_MS;
        socket.destroy();
        return;
      }
      const session = connect(server.origin, { createConnection: () => socket });
      await new Promise((resolve, reject) => {
        session.once('remoteSettings', resolve).on('error', reject);
        session.once('close', () => reject(connectionReset()));
      });
      const connection = { key, session, streams: 0 };
      if (!hasRoom(connection)) throw new Error('the server allows no HTTP/2 stream');
      this.#keep(connection);
    } catch (error) {
      socket.destroy();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Pings tell a dead connection from quiet watches, however long those last. One that is idle is closed. */
  #keep(connection: Connection): void {
    const { session } = connection;
    const { timeout, watchTimeout } = this.#config;
    let unanswered: NodeJS.Timeout | undefined;
    const pings = setInterval(() => {
      if (unanswered || session.destroyed) return;
      if (connection.streams === 0) return session.destroy();
      unanswered = setTimeout(() => session.destroy(noAnswer(timeout)), timeout);
      session.ping(() => {
        clearTimeout(unanswered);
        unanswered = undefined;
      });
    }, watchTimeout);
    this.#connections.add(connection);
    session.once('close', () => {
      clearInterval(pings);
      this.#connections.delete(connection);
    });
  }
}

function hasRoom({ session, streams }: Connection): boolean {
  if (session.closed || session.destroyed) return false;
  return streams < Math.min(MOST_STREAMS, session.remoteSettings.maxConcurrentStreams ?? Infinity);
}

const connectionReset = (): Error => Object.assign(new Error('connection reset'), { code: 'ECONNRESET' });

function replyTo(stream: ClientHttp2Stream, origin: string, timeout: number): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => stream.destroy(noAnswer(timeout)), timeout);
    let hasReplied = false;
    stream.on('error', reject).once('close', () => {
      clearTimeout(timer);
      if (!hasReplied) reject(connectionReset());
    });
    stream.once('response', (headers) => {
      hasReplied = true;
      resolve(new StreamReply({ origin, status: headers[':status'] ?? 0, headers }, stream, timer));
    });
  });
}

/** Node.js ends the body of a stream that was cancelled, or whose connection was cut, as if it were whole. */
class StreamReply extends Reply {
  readonly #stream: ClientHttp2Stream;

  constructor(head: ReplyHead, stream: ClientHttp2Stream, timer: NodeJS.Timeout) {
    super(head, stream, timer);
    this.#stream = stream;
  }

  override async stream(patience: number, take: (text: string) => boolean): Promise<void> {
    await super.stream(patience, take);
    if (this.#stream.rstCode) throw connectionReset();
  }
}
