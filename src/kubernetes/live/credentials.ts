import { readFile } from 'node:fs/promises';
import { Agent as HttpAgent, type OutgoingHttpHeaders } from 'node:http';
import { Agent as HttpsAgent, type RequestOptions } from 'node:https';
import type { SecureContext } from 'node:tls';
import type { KubeConfig } from '@kubernetes/client-node';
import { describeError, errorCode } from '../../core/errors.ts';
import { readSecret } from '../../core/files.ts';
import { stringAt } from '../raw.ts';
import type { ClusterConfig } from '../schema.ts';
import { findLogin, type Login, type Surroundings } from './kubeconfig.ts';
import type { TlsRoute } from './multiplexer.ts';
import { secureContextOf } from './trust.ts';

/** How often kubeconfigs and certificates are read again while all is well. */
const REFRESH_MS = 60_000;
/** Keeps a dozen failing watches from running a credential plugin, or reading the system's authorities, a dozen times. */
const REST_MS = 3000;
/** client-node cannot end a plugin that hangs, so the next one is started only after this long. */
const PLUGIN_PATIENCE_MS = 300_000;
/** The pool's `timeout` closes idle connections before a load balancer can drop them unannounced. */
const POOL = { keepAlive: true, timeout: 4000 };

/** All that a request needs. */
export interface Access {
  readonly server: URL;
  readonly origin: string;
  readonly agent: RequestOptions['agent'];
  readonly secureContext?: SecureContext;
  readonly headers: OutgoingHttpHeaders;
  /** For connections without the agent. There is none over plain HTTP, or through a proxy. */
  readonly route?: TlsRoute | undefined;
}

/** An agent, and what the kubeconfig or a plugin gives for its connections. */
type Connecting = Pick<RequestOptions, 'agent' | 'ca' | 'cert' | 'key'> & Pick<Access, 'headers'>;

interface Loaded extends Access {
  readonly tokenFile: string | undefined;
}

/** Keeps a cluster's credentials current. */
export class Credentials {
  readonly #config: ClusterConfig;
  readonly #surroundings: Surroundings;
  #loaded: Promise<Loaded> | undefined;
  #context: string | undefined;
  #expires = 0;
  #restsUntil = 0;
  /** It holds a plugin's token, so it is kept while the login stays the same. */
  #library: { readonly login: string; readonly kubeConfig: KubeConfig } | undefined;

  constructor(config: ClusterConfig, surroundings: Surroundings) {
    this.#config = config;
    this.#surroundings = surroundings;
  }

  /** The kubeconfig's context that was last used. */
  get context(): string | undefined {
    return this.#context;
  }

  async access(): Promise<Access> {
    if (!this.#loaded || performance.now() >= this.#expires) {
      this.#expires = this.#restsUntil = performance.now() + PLUGIN_PATIENCE_MS;
      this.#loaded = this.#load();
    }
    const { tokenFile, ...access } = await this.#loaded;
    if (tokenFile === undefined) return access;
    return { ...access, headers: { ...access.headers, Authorization: bearer(await readSecret(tokenFile)) } };
  }

  /** The files may have changed, so they are read again. `refused` also drops a plugin's token. */
  markStale({ refused = false } = {}): void {
    this.#expires = Math.min(this.#expires, this.#restsUntil);
    if (refused) this.#library = undefined;
  }

  async #load(): Promise<Loaded> {
    let rest = 0;
    let hasFailed = false;
    try {
      const login = await findLogin(this.#config, this.#surroundings);
      const { origin, cluster, user } = login;
      this.#context = login.context;
      const server = serverOf(cluster.server);
      const needsLibrary = Boolean(user.exec || user.authProvider || user.username || cluster.proxyUrl);
      if (needsLibrary || !(cluster.caData || cluster.caFile)) rest = REST_MS;
      // As kubectl does, send no credentials in the clear; client-node lets this setting allow it.
      if (server.protocol === 'http:' && !cluster.skipTLSVerify) {
        return { server, origin, agent: new HttpAgent(POOL), headers: {}, tokenFile: undefined };
      }
      const { agent, headers, ...tls } = await (needsLibrary ? this.#throughLibrary(login) : direct(login, server));
      const trusted = cluster.skipTLSVerify ? { ...tls, ca: [] } : tls;
      const secureContext = await secureContextOf(trusted, this.#surroundings.env);
      const groups = login.impersonateGroups.length > 0 ? { 'Impersonate-Group': [...login.impersonateGroups] } : {};
      const key = JSON.stringify([cluster, String(tls.cert)]);
      const isDirect = server.protocol === 'https:' && !cluster.proxyUrl;
      const route = isDirect ? { server, key, options: { ...verificationOf(cluster), secureContext } } : undefined;
      const { tokenFile } = login;
      return { server, origin, agent, secureContext, route, headers: { ...headers, ...groups }, tokenFile };
    } catch (error) {
      hasFailed = true;
      throw error;
    } finally {
      this.#restsUntil = performance.now() + rest;
      this.#expires = hasFailed ? this.#restsUntil : performance.now() + REFRESH_MS;
    }
  }

  async #throughLibrary(login: Login): Promise<Connecting> {
    const text = JSON.stringify(login);
    const kubeConfig =
      this.#library?.login === text
        ? this.#library.kubeConfig
        : new (await import('@kubernetes/client-node')).KubeConfig();
    if (this.#library?.kubeConfig !== kubeConfig) kubeConfig.loadFromClusterAndUser(login.cluster, login.user);
    this.#library = { login: text, kubeConfig };

    const headers: OutgoingHttpHeaders = {};
    const options: RequestOptions = { headers };
    try {
      await kubeConfig.applyToHTTPSOptions(options);
    } catch (error) {
      this.#library = undefined;
      throw new Error(describeLoginError(login, error), { cause: error });
    }
    if (options.auth) headers.Authorization = `Basic ${Buffer.from(options.auth).toString('base64')}`;
    const { agent, ca, cert, key } = options;
    return { agent, headers, ca, cert, key };
  }
}

function describeLoginError({ user }: Login, error: unknown): string {
  const command = stringAt(user.exec, 'command');
  const who = command ? `credential plugin ${command}` : `credentials of context "${user.name}"`;
  // A parser's message quotes the plugin's output, which is the secret.
  if (error instanceof SyntaxError || error instanceof TypeError) return `${who}: the answer is not a credential`;
  if (command && errorCode(error) === 'ENOENT' && stringAt(error, 'path') === command) {
    const hint = stringAt(user.exec, 'installHint');
    return `${who}: not found${hint ? `. ${hint}` : ''}`;
  }
  return `${who}: ${describeError(error).slice(0, 300) || 'failed and gave no reason'}`;
}

/**
 * A token or a certificate needs no code from client-node, whose KubeConfig cannot be imported without the whole
 * generated API. That costs tens of MiB, and holds up scrapes while it loads.
 */
async function direct({ cluster, user }: Login, server: URL): Promise<Connecting> {
  const headers: OutgoingHttpHeaders = {};
  if (user.token) headers.Authorization = bearer(user.token);
  if (user.impersonateUser) headers['Impersonate-User'] = user.impersonateUser;
  if (server.protocol === 'http:') return { agent: new HttpAgent(POOL), headers };
  const agent = new HttpsAgent({ ...POOL, ...verificationOf(cluster) });
  const ca = await pem(cluster.caData, cluster.caFile);
  return {
    agent,
    headers,
    ca,
    cert: await pem(user.certData, user.certFile),
    key: await pem(user.keyData, user.keyFile),
  };
}

function verificationOf({
  skipTLSVerify,
  tlsServerName,
}: Login['cluster']): Pick<RequestOptions, 'rejectUnauthorized' | 'servername'> {
  return { rejectUnauthorized: !skipTLSVerify, ...(tlsServerName ? { servername: tlsServerName } : {}) };
}

async function pem(base64: string | undefined, path: string | undefined): Promise<Buffer | undefined> {
  if (base64) return Buffer.from(base64, 'base64');
  if (!path) return undefined;
  return readFile(path).catch((error: unknown) => Promise.reject(new Error(`${path}: ${describeError(error)}`)));
}

function bearer(token: string): string {
  return `Bearer ${token.trim()}`;
}

function serverOf(address: string): URL {
  if (!URL.canParse(address)) throw new Error("the kubeconfig's server is not a URL");
  return new URL(address);
}
