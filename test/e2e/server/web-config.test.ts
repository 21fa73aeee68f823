import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { request, type RequestOptions } from 'node:https';
import type { TLSSocket } from 'node:tls';
import { hashSync } from 'bcryptjs';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { createAuthority } from '../../lab/certificates.ts';
import { driftwatch, MAIN, startExporter } from '../../lab/exporter.ts';
import type { Lab } from '../../lab/lab.ts';
import { testLab } from '../../lab/scope.ts';
import { accepts } from '../../lab/wait.ts';

async function startSecure(lab: Lab, tls: object) {
  const authority = await createAuthority(lab);
  const server = await authority.issue('server');
  const web = lab.write(
    'web.yaml',
    stringify({ tls_server_config: { cert_file: 'server.crt', key_file: 'server.key', ...tls } }),
  );
  const port = await lab.port();
  const flags = ['--config.file', lab.write('empty.yaml', ''), '--web.config.file', web];
  const daemon = lab.spawn(process.execPath, [MAIN, ...flags, `--web.listen-address=127.0.0.1:${port}`]);
  await daemon.ready(() => accepts(port));
  const ca = readFileSync(authority.caFile);
  const get = (path: string, options: RequestOptions = {}) =>
    new Promise<{ status?: number; subject: unknown; cipher: string }>((resolve, reject) => {
      request({ host: '127.0.0.1', port, path, ca, agent: false, ...options }, (response) => {
        const socket = response.socket as TLSSocket;
        const subject = socket.getPeerCertificate().subject.CN;
        resolve({ status: response.resume().statusCode, subject, cipher: socket.getCipher().standardName });
      })
        .on('error', reject)
        .end();
    });
  return { authority, server, daemon, port, get };
}

const as = ({ certFile, keyFile }: { certFile: string; keyFile: string }) => ({
  cert: readFileSync(certFile),
  key: readFileSync(keyFile),
});

test.concurrent('serves TLS only, and takes a new certificate without a restart', async (context) => {
  const suite = 'TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384';
  const tls = { max_version: 'TLS12', cipher_suites: [suite], curve_preferences: ['CurveP256'] };
  const { authority, server, daemon, port, get } = await startSecure(testLab(context), tls);
  expect(await get('/metrics')).toEqual({ status: 200, subject: 'server', cipher: suite });
  await expect(fetch(`http://127.0.0.1:${port}/metrics`)).rejects.toThrow('fetch failed');

  const next = await authority.issue('renewed');
  copyFileSync(next.certFile, server.certFile);
  await context.expect.poll(() => daemon.log).toContain('web configuration rejected');
  expect((await get('/metrics')).subject, 'half a rotation keeps the old pair').toBe('server');
  copyFileSync(next.keyFile, server.keyFile);
  await context.expect.poll(async () => (await get('/metrics')).subject).toBe('renewed');
});

test.concurrent('wants a trusted client certificate with an allowed name, except on the probes', async (context) => {
  const lab = testLab(context);
  const [clients, others] = [await createAuthority(lab, 'clients'), await createAuthority(lab, 'others')];
  const good = as(await clients.issue('prometheus', 'DNS:prometheus.localhost'));
  const misnamed = as(await clients.issue('laptop', 'DNS:laptop.localhost'));
  const foreign = as(await others.issue('foreign', 'DNS:prometheus.localhost'));
  const { get } = await startSecure(lab, {
    client_auth_type: 'RequireAndVerifyClientCert',
    client_ca_file: 'clients.crt',
    client_allowed_sans: ['prometheus.localhost'],
  });
  const statuses = () =>
    Promise.all([good, misnamed, foreign, {}].map(async (who) => (await get('/metrics', who)).status));
  expect(await statuses()).toEqual([200, 403, 403, 403]);
  expect((await get('/-/healthy')).status).toBe(200);

  writeFileSync(clients.caFile, readFileSync(others.caFile));
  await context.expect.poll(statuses).toEqual([403, 403, 200, 403]);
});

test.concurrent('knows an allowed name of each type, and an IPv6 address however it is written', async (context) => {
  const lab = testLab(context);
  const clients = await createAuthority(lab, 'clients');
  const { get } = await startSecure(lab, {
    client_auth_type: 'RequireAndVerifyClientCert',
    client_ca_file: 'clients.crt',
    client_allowed_sans: ['::1', '2001:0DB8::0A', '127.0.0.2', 'spiffe://lab/a', 'me@lab.example', '1.2.3'],
  });
  const status = async (name: string) => (await get('/metrics', as(await clients.issue('client', name)))).status;
  for (const name of ['IP:::1', 'IP:2001:db8::a', 'IP:127.0.0.2', 'URI:spiffe://lab/a', 'email:me@lab.example']) {
    expect(await status(`DNS:other.localhost,${name}`), name).toBe(200);
  }
  for (const name of ['IP:::2', 'RID:1.2.3']) expect(await status(name), name).toBe(403);
});

test.concurrent.for([
  ['RequireAndVerifyClientCert', [], [403, 403]],
  ['VerifyClientCertIfGiven', ['a.localhost'], [200, 403]],
  ['VerifyClientCertIfGiven', undefined, [200, 200]],
] as const)('%s with the allowed names %j fails closed', async ([type, names, statuses], context) => {
  const lab = testLab(context);
  const clients = await createAuthority(lab, 'clients');
  const { get } = await startSecure(lab, {
    client_auth_type: type,
    client_ca_file: 'clients.crt',
    client_allowed_sans: names,
  });
  const replies = [await get('/metrics', as(await clients.issue('client', 'DNS:a.localhost'))), await get('/metrics')];
  const { expect } = context;
  expect(replies.map(({ status }) => status)).toEqual(statuses);
});

test.concurrent('wants a password, except on the probes, and takes a new one without a restart', async (context) => {
  const lab = testLab(context);
  const withPassword = (password: string) =>
    lab.write('web.yaml', {
      // htpasswd writes the prefix $2y$.
      basic_auth_users: { prometheus: hashSync(password, 4).replace('$2b$', '$2y$') },
      http_server_config: { headers: { 'X-Frame-Options': 'deny' } },
    });
  const { url, daemon } = await startExporter(lab, {}, { args: ['--web.config.file', withPassword('pä:ss')] });
  const get = (path: string, credentials: string) =>
    fetch(url + path, { headers: { authorization: `Basic ${Buffer.from(credentials).toString('base64')}` } });

  for (const path of ['/', '/metrics', '/api/v1/findings', '/-/reload'])
    expect((await fetch(url + path)).status).toBe(401);
  for (const wrong of ['prometheus:pass', 'nobody:pä:ss', 'prometheus'])
    expect((await get('/', wrong)).status).toBe(401);
  const accepted = await get('/metrics', 'prometheus:pä:ss');
  expect([accepted.status, accepted.headers.get('x-frame-options')]).toEqual([200, 'deny']);

  withPassword('second');
  await context.expect.poll(async () => (await get('/metrics', 'prometheus:second')).status).toBe(200);
  expect((await get('/metrics', 'prometheus:pä:ss')).status).toBe(401);
  expect(daemon.log).not.toMatch(/pä:ss|second|\$2y/);
});

test.concurrent(
  '300 wrong passwords stop neither a known password nor a new one, and log two lines',
  async (context) => {
    const { expect } = context;
    const lab = testLab(context);
    const hash = hashSync('secret', 4);
    const web = lab.write('web.yaml', { basic_auth_users: { prometheus: hash, ann: hash } });
    const { url, daemon } = await startExporter(lab, {}, { args: ['--web.config.file', web] });
    const status = async (credentials: string) =>
      (await fetch(`${url}/metrics`, { headers: { authorization: `Basic ${btoa(credentials)}` } })).status;
    expect(await status('prometheus:secret')).toBe(200);

    const guesses = Array.from({ length: 300 }, (_, n) => status(`prometheus:guess-${n}`));
    await expect.poll(() => daemon.log).toContain('too many new passwords');
    expect([await status('prometheus:secret'), (await fetch(`${url}/-/healthy`)).status]).toEqual([200, 200]);
    expect(new Set(await Promise.all(guesses))).toEqual(new Set([401, 429]));
    expect(await status('ann:secret')).toBe(200);
    expect(daemon.log.match(/msg="(?:basic auth failed|too many new).* client=127.0.0.1/g)).toHaveLength(2);
    expect(daemon.log).not.toContain('guess');
  },
);

test.concurrent('stays locked when the file is emptied while it runs', async (context) => {
  const lab = testLab(context);
  const web = lab.write('web.yaml', { basic_auth_users: { prometheus: hashSync('secret', 4) } });
  const { url, daemon } = await startExporter(lab, {}, { args: ['--web.config.file', web] });
  writeFileSync(web, '');
  await context.expect.poll(() => daemon.log).toContain('needs a restart');
  expect((await fetch(`${url}/metrics`)).status).toBe(401);
});

test.for([
  ['basic_auth_users:\n  me: hunter2\n', 'web.yaml:2: basic_auth_users.me: is not a bcrypt hash'],
  ['tls_server_config:\n  cert_file: a\n', 'web.yaml:1: tls_server_config.key_file: is required'],
  ['tls_server_config:\n  cert_file: a\n  key_file: b\n', '/a: no such file'],
  ['tls_server_config: { cert: a, key: b, client_ca: c }\n', 'client_auth_type: verifies no client'],
])('refuses a bad web configuration (%#)', async ([content, message], context) => {
  const lab = testLab(context);
  const files = ['--config.file', lab.write('empty.yaml', ''), '--web.config.file', lab.write('web.yaml', content)];
  const { code, stderr } = await driftwatch(['--config.check', ...files]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message!)]);
  expect(stderr).not.toContain('hunter2');
});
