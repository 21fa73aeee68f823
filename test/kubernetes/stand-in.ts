import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Lab } from '../lab/lab.ts';

export type Handler = (query: URLSearchParams, response: ServerResponse, request: IncomingMessage) => unknown;

/** An HTTP server in the place of an API server, for replies and delays that a real one will not give on demand. */
export async function startStandIn(lab: Lab, handle: Handler, { path = '', cluster = {} } = {}) {
  const port = await lab.port();
  const server = createServer((request, response) => {
    void handle(new URL(request.url!, 'http://127.0.0.1').searchParams, response, request);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  lab.defer(() => server.close().closeAllConnections());
  return lab.write(`stand-in-${port}.kubeconfig`, {
    clusters: [{ name: 'c', cluster: { server: `http://127.0.0.1:${port}${path}`, ...cluster } }],
    users: [{ name: 'u', user: { token: 'hunter2' } }],
    contexts: [{ name: 'x', context: { cluster: 'c', user: 'u' } }],
    'current-context': 'x',
  });
}
