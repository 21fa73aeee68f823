import { isIPv6, type Socket, SocketAddress } from 'node:net';
import { TLSSocket } from 'node:tls';
import type { Middleware } from 'koa';
import { clientOf } from './by-client.ts';
import type { WarnOfClient } from './client-log.ts';
import { Passwords } from './passwords.ts';
import { replyBusy } from './routes.ts';
import type { ClientPolicy, WebConfig } from './web-config.ts';

/** Lets a request through only with the client certificate and the password that the web configuration asks for. */
export function requireAccess(current: () => WebConfig, warn: WarnOfClient): Middleware {
  const passwords = new Passwords();
  return async (context, next) => {
    const { tls, users } = current();
    const refusal = tls && refuseCertificate(context.req.socket, tls.clients);
    if (refusal) {
      context.status = 403;
      context.body = `${refusal}\n`;
      return;
    }
    const client = clientOf(context.req.socket);
    const password = users.size > 0 ? await passwords.check(client, context.get('Authorization'), users) : 'right';
    if (password === 'right') {
      await next();
    } else if (password === 'unchecked') {
      warn(client, 'too many new passwords to check; answering 429 to some, while those already accepted still work');
      replyBusy(context, 'Too many passwords are waiting to be checked.');
    } else {
      // The user's name is not logged, since people type passwords there.
      if (password === 'wrong') warn(client, 'basic auth failed: wrong user or password');
      context.status = 401;
      context.set('WWW-Authenticate', 'Basic realm="driftwatch"');
    }
  };
}

/** Checked per request and not in the handshake, so that a kubelet, which has no certificate, reaches the probes. */
function refuseCertificate(socket: Socket, policy: ClientPolicy): string | undefined {
  if (!policy.request) return undefined;
  if (!(socket instanceof TLSSocket)) return 'TLS is required.';
  const certificate = socket.getPeerCertificate();
  const allowed = policy.allowedNames?.map(normalName);
  if (Object.keys(certificate).length === 0) {
    return policy.require || allowed ? 'A client certificate is required.' : undefined;
  }
  if (policy.verify && !socket.authorized) return 'The client certificate is not trusted.';
  if (allowed && !namesIn(certificate.subjectaltname).some((name) => allowed.includes(normalName(name)))) {
    return 'The client certificate has none of the allowed names.';
  }
  return undefined;
}

/** Node writes `DNS:a, IP Address:b`. A name with a comma or a quote is a JSON string, with the comma escaped. */
function namesIn(subjectAltName = ''): string[] {
  return subjectAltName.split(', ').flatMap((entry) => {
    const name = /^(?:DNS|IP Address|URI|email):(.*)/.exec(entry)?.[1];
    if (name === undefined) return [];
    return name.startsWith('"') ? String(JSON.parse(name)) : name;
  });
}

/** Node writes `::1` as `0:0:0:0:0:0:0:1`. */
function normalName(name: string): string {
  return isIPv6(name) ? new SocketAddress({ address: name, family: 'ipv6' }).address : name;
}
