import { readFile } from 'node:fs/promises';
import { Agent as HttpAgent, type OutgoingHttpHeaders } from 'node:http';
import { Agent as HttpsAgent, type RequestOptions } from 'node:https';
import { checkServerIdentity, type SecureContext } from 'node:tls';
import { describeError } from '../../core/errors.ts';
import { readSecret } from '../../core/files.ts';
import type { ClusterConfig } from '../schema.ts';
import { findLogin, type Login, type Surroundings } from './kubeconfig.ts';
import type { TlsRoute } from './multiplexer.ts';
import { PLUGIN_PATIENCE_MS, type PluginCredential, runPlugin } from './plugin.ts';
import { hostOf, proxyAgent } from './proxy.ts';
import { secureContextOf } from './trust.ts';

/** How often kubeconfigs and certificates are read again while all is well. */
const REFRESH_MS = 60_000;
/** Keeps a dozen failing watches from running a credential plugin, or reading the system's authorities, a dozen times. */
const REST_MS = 3000;
/** The pool's `timeout` closes idle connections before a load balancer can drop them unannounced. */
const POOL = { keepAlive: true, timeout: 4000 };

/** All that a request needs. */
export interface Access {
  readonly server: URL;
  readonly origin: string;
  readonly agent: RequestOptions['agent'];
  readonly tls?: Verification & { readonly secureContext: SecureContext };
  readonly headers: OutgoingHttpHeaders;
  /** For connections without the agent. There is none over plain HTTP, or through a proxy. */
  readonly route?: TlsRoute | undefined;
}

type Verification = Pick<RequestOptions, 'rejectUnauthorized' | 'servername' | 'checkServerIdentity'>;

/** What a plugin or an auth provider adds to the kubeconfig's own credentials. */
type Granted = Partial<Omit<PluginCredential, 'expires'>>;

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
  /** Kept while the login stays the same. */
  #granted: { readonly login: string; readonly credential: PluginCredential } | undefined;
  /** Whether a plugin has the terminal just now. */
  isPrompting = false;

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
    if (refused) this.#granted = undefined;
  }

  async #load(): Promise<Loaded> {
    let rest = 0;
    let hasFailed = false;
    try {
      const login = await findLogin(this.#config, this.#surroundings);
      const { origin, cluster, user } = login;
      this.#context = login.context;
      const server = serverOf(cluster.server);
      if (login.plugin || user.authProvider || !(cluster.caData || cluster.caFile)) rest = REST_MS;
      // As kubectl does, send no credentials in the clear; client-node lets this setting allow it.
      if (server.protocol === 'http:' && !cluster.skipTLSVerify) {
        return { server, origin, agent: new HttpAgent(POOL), headers: {}, tokenFile: undefined };
      }
      const granted = await this.#grant(login);
      const cert = granted.cert ?? (await pem(user.certData, user.certFile));
      const key = granted.key ?? (await pem(user.keyData, user.keyFile));
      const ca = cluster.skipTLSVerify ? [] : await pem(cluster.caData, cluster.caFile);
      const secureContext = await secureContextOf({ ca, cert, key }, this.#surroundings.env);
      const tls = { ...verificationOf(cluster, server), secureContext };
      const isSecure = server.protocol === 'https:';
      const agent = cluster.proxyUrl
        ? await proxyAgent(cluster.proxyUrl, { keepAlive: true })
        : new (isSecure ? HttpsAgent : HttpAgent)(POOL);
      const route =
        isSecure && !cluster.proxyUrl
          ? { server, key: JSON.stringify([cluster, String(cert)]), options: tls }
          : undefined;
      return { server, origin, agent, tls, route, headers: headersOf(login, granted), tokenFile: login.tokenFile };
    } catch (error) {
      hasFailed = true;
      throw error;
    } finally {
      this.#restsUntil = performance.now() + rest;
      const lasts = Math.min(REFRESH_MS, (this.#granted?.credential.expires ?? Infinity) - Date.now());
      this.#expires = hasFailed ? this.#restsUntil : performance.now() + Math.max(rest, lasts);
    }
  }

  async #grant(login: Login): Promise<Granted> {
    if (!login.plugin) return login.user.authProvider ? throughProvider(login) : {};
    const text = JSON.stringify(login);
    if (this.#granted?.login === text && this.#granted.credential.expires > Date.now()) return this.#granted.credential;
    this.isPrompting = login.plugin.isInteractive;
    const credential = await runPlugin(login.plugin).finally(() => (this.isPrompting = false));
    this.#granted = { login: text, credential };
    return credential;
  }
}

/** Loaded only here, since client-node's KubeConfig cannot be imported without the whole generated API. */
async function throughProvider({ cluster, user }: Login): Promise<Granted> {
  const kubeConfig = new (await import('@kubernetes/client-node')).KubeConfig();
  kubeConfig.loadFromClusterAndUser(cluster, user);
  const headers: OutgoingHttpHeaders = {};
  await kubeConfig.applyToHTTPSOptions({ headers }).catch((error: unknown) => {
    // A parser's message quotes the provider's output, which is the secret.
    const cause =
      error instanceof SyntaxError || error instanceof TypeError
        ? 'the answer is not a credential'
        : describeError(error).slice(0, 300);
    throw new Error(`credentials of context "${user.name}": ${cause}`);
  });
  return { token: headers.Authorization?.toString().replace(/^Bearer /, '') };
}

function headersOf({ user, impersonateGroups }: Login, { token = user.token }: Granted): OutgoingHttpHeaders {
  const headers: OutgoingHttpHeaders = {};
  if (user.username)
    headers.Authorization = `Basic ${Buffer.from(`${user.username}:${user.password}`).toString('base64')}`;
  if (token) headers.Authorization = bearer(token);
  if (user.impersonateUser) headers['Impersonate-User'] = user.impersonateUser;
  if (impersonateGroups.length > 0) headers['Impersonate-Group'] = [...impersonateGroups];
  return headers;
}

function verificationOf({ skipTLSVerify, tlsServerName, proxyUrl }: Login['cluster'], server: URL): Verification {
  // Through a proxy, Node.js would check a server that is named by its address against "localhost".
  const name = tlsServerName ?? hostOf(server);
  return {
    rejectUnauthorized: !skipTLSVerify,
    ...(tlsServerName && { servername: tlsServerName }),
    ...(proxyUrl && { checkServerIdentity: (_, certificate) => checkServerIdentity(name, certificate) }),
  };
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
