/** A real JupyterHub on loopback. Only its spawner is played: see jupyterhub_config.py. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Lab } from './lab.ts';
import { program } from './programs.ts';
import { until } from './wait.ts';

interface HubOptions {
  /** The scopes of more tokens, by the name of their service. */
  tokens?: Record<string, string[]>;
  basePath?: string;
  /** More of `c.JupyterHub`. */
  settings?: object;
  /** In seconds. */
  startTimeout?: number;
  /** It starts with this many users, of whom this many run their server. */
  seed?: { users: number; servers: number };
}

async function listen(lab: Lab, port: number, handle: RequestListener) {
  const server = createServer(handle);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  lab.defer(() => server.close().closeAllConnections());
}

/** Stands between driftwatch and the hub, to count requests and to act at an exact point among them. */
async function startGate(lab: Lab, hubUrl: string) {
  const port = await lab.port();
  const hooks = new Map<string, () => unknown>();
  const gate = {
    url: `http://127.0.0.1:${port}`,
    requests: [] as string[],
    /** Sent in place of the client's. */
    token: undefined as string | undefined,
    /** The users that were asked for by name. */
    lookups: () => gate.requests.flatMap((path) => /users\/(.*)\?/.exec(path)?.[1] ?? []),
    /** Holds the next request whose path has this part until `act` is done. */
    before: (part: string, act: () => unknown) => void hooks.set(part, act),
  };
  async function pass({ url = '', headers }: IncomingMessage, response: ServerResponse) {
    gate.requests.push(url);
    for (const [part, act] of hooks) if (url.includes(part) && hooks.delete(part)) await act();
    const authorization = gate.token ? `token ${gate.token}` : headers.authorization!;
    const reply = await fetch(hubUrl + url, { headers: { accept: headers.accept!, authorization } });
    response.writeHead(reply.status).end(await reply.text());
  }
  await listen(lab, port, (request, response) => void pass(request, response).catch(() => response.destroy()));
  return gate;
}

export async function startJupyterHub(
  lab: Lab,
  { tokens = {}, basePath = '', settings, seed, startTimeout = 3600 }: HubOptions = {},
) {
  const port = await lab.port();
  const url = `http://127.0.0.1:${port}${basePath}`;
  const folder = join(lab.folder, `jupyterhub-${port}`);
  mkdirSync(folder);
  const scopes = { lab: ['admin:users', 'admin:servers'], driftwatch: ['list:users', 'read:servers'], ...tokens };
  const secret = randomUUID();
  const tokenOf = (service: string) => `${service}-${secret}`;
  const hub = {
    bind_url: `http://127.0.0.1:${await lab.port()}${basePath}/`,
    hub_ip: '127.0.0.1',
    hub_port: port,
    db_url: `sqlite:///${seed ? 'hub.sqlite' : ':memory:'}`,
    allow_named_servers: true,
    concurrent_spawn_limit: 0,
    last_activity_interval: 0,
    services: Object.keys(scopes).map((name) => ({ name, api_token: tokenOf(name) })),
    load_roles: Object.entries(scopes).map(([name, granted]) => ({ name, scopes: granted, services: [name] })),
    ...settings,
  };
  // The hub waits for each server that it starts to answer. This one answers for all.
  const serverPort = await lab.port();
  await listen(lab, serverPort, (_, response) => response.end());
  const env = { LAB_SETTINGS: JSON.stringify({ hub, serverPort, seed, startTimeout }) };
  const config = join(import.meta.dirname, 'jupyterhub_config.py');
  const daemon = lab.spawn(program('jupyterhub'), [`--config=${config}`], { cwd: folder, env });

  async function request(method: string, path: string, body?: object): Promise<any> {
    const headers = { authorization: `token ${tokenOf('lab')}` };
    const response = await fetch(`${url}/hub/api/${path}`, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  }
  await daemon.ready(() => request('GET', 'user'), 600_000);

  const userPath = (user: string) => `users/${encodeURIComponent(user)}`;
  const serverPath = (user: string, server: string) =>
    `${userPath(user)}/${server ? `servers/${encodeURIComponent(server)}` : 'server'}`;
  const serverOf = async (user: string, server: string) => (await request('GET', userPath(user))).servers[server];
  const tokenFile = (service: string) => lab.write(`jupyterhub-${port}/${service}.token`, `${tokenOf(service)}\n`);

  return {
    url,
    port,
    daemon,
    request,
    tokenOf,
    tokenFile,
    /** It remembers only with a `db_url` that is a file. */
    async restart() {
      await daemon.kill();
      daemon.start();
      await daemon.ready(() => request('GET', 'user'));
    },
    gate: () => startGate(lab, url),
    /** The platform's entry in a configuration, less its `namespace`. */
    settings: { type: 'jupyterhub', url, tokenFile: tokenFile('driftwatch') },
    addUsers: (...usernames: string[]) => request('POST', 'users', { usernames }),
    deleteUser: (user: string) => request('DELETE', userPath(user)),
    async start(user: string, server = '') {
      await request('POST', serverPath(user, server));
      await until(`the server of ${user}`, async () => (await serverOf(user, server)).ready);
    },
    async stop(user: string, server = '') {
      await request('DELETE', serverPath(user, server));
      await until(`the server of ${user} to stop`, async () => !(await serverOf(user, server)));
    },
    /** Asks for a start or stop of the user's default server, which stays pending until the result is called. */
    async hold(user: string, action: 'start' | 'stop') {
      const file = join(folder, `${user}.hold`);
      writeFileSync(file, '');
      await request(action === 'start' ? 'POST' : 'DELETE', serverPath(user, ''));
      return () => rmSync(file);
    },
  };
}

export type JupyterHub = Awaited<ReturnType<typeof startJupyterHub>>;
