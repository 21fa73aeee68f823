import { once } from 'node:events';
import type { Socket } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import type { Redis, RedisOptions } from 'ioredis';
import type { Address } from '../../core/address.ts';
import { formatDuration } from '../../core/duration.ts';
import { describeError, isConnectionCut } from '../../core/errors.ts';
import { readSecret } from '../../core/files.ts';
import type { TlsConfig } from '../schema.ts';
import { describeSocketError, dial, isTlsError, loadTls } from './dial.ts';
import { RespGuard } from './resp-guard.ts';

export interface ConnectionSettings {
  readonly address: Address;
  /** The host as configured, which a certificate must name. `address` may be one of those that it stands for. */
  readonly configuredHost: string;
  readonly username: string | undefined;
  readonly passwordFile: string | undefined;
  /** From `$REDISCLI_AUTH`, for a group that the command line names. */
  readonly password?: string | undefined;
  readonly tls: TlsConfig | undefined;
  readonly timeout: number;
}

interface Credentials {
  readonly password: string | undefined;
  readonly tlsOptions: ConnectionOptions | undefined;
}

export type Command = readonly [string, ...(string | Buffer)[]];

/** An error reply. It is an answer, and leaves the connection usable. */
export class Refusal extends Error {
  readonly deniesAccess: boolean;

  constructor(message: string, deniesAccess = false) {
    super(message);
    this.deniesAccess = deniesAccess;
  }
}

/** driftwatch cannot log in, for its password, rights or certificates. It is no sign that the sentinel is down. */
export class LoginError extends Error {}

const ACCESS_DENIED = /^(?:NOAUTH|WRONGPASS|NOPERM|ERR (?:invalid password|AUTH |unknown command .auth.))/i;

const CLIENT_OPTIONS = {
  // RESP3 lets one connection carry both events and polls. ioredis falls back to RESP2 for Redis 4 and 5.
  protocol: 3,
  replyMapping: 'legacy',
  lazyConnect: true,
  retryStrategy: null,
  enableOfflineQueue: false,
  enableReadyCheck: false,
  disableClientInfo: true,
  // With these on, a server could send the client to an address that the user never named.
  maintNotifications: 'disabled',
} satisfies RedisOptions;

const CLOSED = 'the connection was closed';

function isErrorReply(error: unknown): error is Error {
  return error instanceof Error && error.name === 'ReplyError';
}

async function readCredentials({
  passwordFile,
  password: given,
  tls,
  configuredHost,
}: ConnectionSettings): Promise<Credentials> {
  try {
    const password = passwordFile === undefined ? given : await readSecret(passwordFile);
    return { password, tlsOptions: tls && (await loadTls(tls, configuredHost)) };
  } catch (error) {
    throw new LoginError(describeError(error), { cause: error });
  }
}

/** One connection to one sentinel. It never reconnects: its first failure ends it. */
export class Connection {
  readonly #settings: ConnectionSettings;
  readonly #onEnd: () => void;
  readonly #guard = new RespGuard();
  #socket: Socket | undefined;
  #redis: Redis | undefined;
  #password: string | undefined;
  #failure: Error | undefined;

  constructor(settings: ConnectionSettings, onEnd: () => void) {
    this.#settings = settings;
    this.#onEnd = onEnd;
  }

  /** Connects and signs in, with the password and certificates that the files hold now. */
  async open(): Promise<void> {
    const { address, username, tls } = this.#settings;
    // A bundle gives a CommonJS module that it loads late only as the default.
    const { Redis, AbstractConnector } = (await import('ioredis')).default;
    const { password, tlsOptions } = await readCredentials(this.#settings);
    if (this.#failure) throw this.#failure;

    const socket = dial(address, tlsOptions, (chunk) => this.#guard.check(chunk));
    socket.on('error', (error) => this.#fail(error)).on('close', () => this.close());
    class Connector extends AbstractConnector {
      connect(): Promise<Socket> {
        return Promise.resolve(socket);
      }
    }
    const redis = new Redis({ ...CLIENT_OPTIONS, username, password, Connector: Connector.bind(null, 0) });
    redis.on('error', (error) => this.#fail(error));
    [this.#socket, this.#redis, this.#password] = [socket, redis, password];
    await this.#withDeadline(async () => {
      await once(socket, tls ? 'secureConnect' : 'connect');
      await redis.connect();
    });
  }

  /** Sends the commands in one write, and gives each one's reply or `Refusal`. Strings come as Buffers. */
  ask(commands: readonly Command[]): Promise<unknown[]> {
    return this.#withDeadline(() => {
      this.#socket?.cork();
      const replies = commands.map(([name, ...words]) => this.#answer(this.#redis?.callBuffer(name, words)));
      this.#socket?.uncork();
      return Promise.all(replies);
    });
  }

  /** Whether it can still be polled once it has subscribed. */
  get speaksResp3(): boolean {
    return this.#redis?.condition?.protocol === 3;
  }

  onMessage(listener: (channel: string, payload: string) => void): void {
    this.#guard.allowMessages(this.speaksResp3 ? 3 : 2);
    this.#redis?.on('message', listener);
  }

  async subscribe(channels: readonly string[]): Promise<Refusal | undefined> {
    const reply = await this.#withDeadline(() => this.#answer(this.#redis?.subscribe(...channels)));
    return reply instanceof Refusal ? reply : undefined;
  }

  /** Ends the connection at once. Whatever is asked, now or later, fails with the first `reason` given. */
  close(reason: string | LoginError = this.#closedByPeer()): void {
    if (this.#failure) return;
    this.#failure = typeof reason === 'string' ? new Error(reason) : reason;
    this.#socket?.destroy(this.#failure);
    this.#onEnd();
  }

  async #answer(reply: Promise<unknown> | undefined): Promise<unknown> {
    try {
      return await reply;
    } catch (error) {
      if (isErrorReply(error)) return new Refusal(this.#explainRefusal(error), ACCESS_DENIED.test(error.message));
      throw error;
    }
  }

  async #withDeadline<T>(exchange: () => Promise<T>): Promise<T> {
    if (this.#failure) throw this.#failure;
    const { timeout } = this.#settings;
    let done = false;
    const expire = (): void => {
      if (!done) this.close(`no answer within ${formatDuration(timeout)}`);
    };
    // Timers run before sockets are read, so after a stall of this process an answer may be waiting.
    const timer = setTimeout(() => setImmediate(expire), timeout);
    this.#guard.renew();
    try {
      return await exchange();
    } catch (error) {
      throw this.#fail(error);
    } finally {
      done = true;
      clearTimeout(timer);
    }
  }

  #fail(error: unknown): Error | undefined {
    const text = describeSocketError(error);
    const closed = isConnectionCut(error) || text.startsWith('Connection is closed');
    if (isErrorReply(error)) {
      const reason = this.#explainRefusal(error);
      this.close(ACCESS_DENIED.test(error.message) ? new LoginError(reason) : reason);
    } else if (isTlsError(error)) this.close(new LoginError(text));
    else if (text.startsWith('Command queue state error')) this.close('sent a reply that nothing asked for');
    else this.close(closed ? undefined : text);
    return this.#failure;
  }

  #closedByPeer(): string {
    // A TLS port closes a plain connection with no reply.
    const mayWantTls = !this.#settings.tls && this.#socket?.bytesRead === 0;
    return mayWantTls ? `${CLOSED} before any reply; if the port takes TLS, write rediss://` : CLOSED;
  }

  #explainRefusal({ message }: Error): string {
    const { username = 'default', passwordFile = '$REDISCLI_AUTH' } = this.#settings;
    if (message.startsWith('NOAUTH'))
      return 'a password is required; give it with passwordFile, or for --sentinel in $REDISCLI_AUTH';
    if (/^(?:WRONGPASS|ERR invalid password)/.test(message)) {
      return `the password in ${passwordFile} was refused for the user ${username}`;
    }
    if (/^ERR unknown command .auth./i.test(message)) return 'it is too old to take a password; remove passwordFile';
    // Some error replies repeat the command's arguments.
    return describeError(this.#password ? message.replaceAll(this.#password, '***') : message).slice(0, 200);
  }
}
