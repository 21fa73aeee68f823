/**
 * Stands in for Coder, which cannot run here. It follows the handlers in Coder's coderd/workspaces.go: a page is cut
 * before the workspaces with an unreadable template are dropped, and a narrow token simply sees fewer.
 */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { json } from 'node:stream/consumers';
import type { Lab } from './lab.ts';

export interface CoderWorkspace {
  id: string;
  status?: string;
  completedAt?: string;
  deleted?: boolean;
  unreadableTemplate?: boolean;
  /** The Terraform types of what its latest build left. */
  resources?: string[];
  /** More of its `latest_build`. */
  build?: object;
}

/** The nth of a series of workspace ids. */
export const coderId = (n: number) => `00000000-0000-4000-8000-${String(n).padStart(12, '0')}`;

const render = ({ id, status = 'running', completedAt, resources = [], build }: CoderWorkspace) => ({
  id,
  name: `project-${id.slice(-2)}`,
  owner_name: 'ann',
  latest_build: {
    status,
    job: { completed_at: completedAt },
    resources: resources.map((type) => ({ type, name: 'main' })),
    ...build,
  },
});

export async function startCoder(lab: Lab, workspaces: CoderWorkspace[], tls?: { certFile: string; keyFile: string }) {
  const port = await lab.port();
  const token = 'coder-token-secret';
  const coder = {
    workspaces,
    token,
    /** False makes the token one that reads only the first workspace. */
    readsAll: true,
    /** The path and query of each request. */
    requests: [] as string[],
    /** Runs before each request, and gives true if it has taken the response over. */
    intercept: (_url: URL, _response: ServerResponse): unknown => false,
    /** The platform's entry in a configuration. */
    settings: {
      type: 'coder',
      url: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`,
      tokenFile: lab.write(`coder-${port}.token`, `${token}\n`),
    },
  };

  async function answer(request: IncomingMessage, { pathname, searchParams }: URL): Promise<[number, object]> {
    if (request.headers['coder-session-token'] !== coder.token) return [401, { message: 'You are signed out.' }];
    const visible = coder.readsAll ? coder.workspaces : coder.workspaces.slice(0, 1);
    if (pathname === '/api/v2/authcheck' && request.method === 'POST') {
      const { checks } = (await json(request)) as { checks: Record<string, any> };
      const allowed = ({ object, action }: any) =>
        coder.readsAll && object.resource_type === 'workspace' && action === 'read';
      return [200, Object.fromEntries(Object.entries(checks).map(([name, check]) => [name, allowed(check)]))];
    }
    if (pathname === '/api/v2/workspaces') {
      const all = visible.filter(({ deleted }) => !deleted);
      const offset = Number(searchParams.get('offset'));
      const page = all.slice(offset, offset + (Number(searchParams.get('limit')) || all.length));
      return [200, { workspaces: page.filter((each) => !each.unreadableTemplate).map(render), count: all.length }];
    }
    if (!/^\/api\/v2\/workspaces\/[\da-f-]{36}$/.test(pathname)) return [400, { message: 'Invalid UUID.' }];
    const workspace = visible.find(({ id }) => pathname.endsWith(id));
    if (!workspace) return [404, { message: 'Not found.' }];
    if (workspace.deleted) return [410, { message: 'Deleted.' }];
    return workspace.unreadableTemplate ? [403, { message: 'Forbidden.' }] : [200, render(workspace)];
  }

  function handle(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url!, coder.settings.url);
    coder.requests.push(request.url!);
    if (coder.intercept(url, response) === true) return;
    answer(request, url).then(
      ([status, body]) => response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
      () => response.destroy(),
    );
  }

  const server = tls
    ? createTlsServer({ cert: readFileSync(tls.certFile), key: readFileSync(tls.keyFile) }, handle)
    : createServer(handle);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  lab.defer(() => server.close().closeAllConnections());
  return coder;
}
