import { chmodSync, readFileSync } from 'node:fs';
import { connect as dial } from 'node:net';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { CONFIG_MAPS, EVENTS, NODES, PODS, SERVICES } from '../../../src/kubernetes/kinds.ts';
import { ApiClient } from '../../../src/kubernetes/live/client.ts';
import { stringAt } from '../../../src/kubernetes/raw.ts';
import { configOf, open, pod, WIDGETS } from '../../kubernetes/following.ts';
import { createAuthority } from '../../lab/certificates.ts';
import { type Kubernetes, readRules, startKubernetes } from '../../lab/kubernetes.ts';
import { startTcpServer } from '../../lab/relay.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';

const lab = suiteLab();
let kube: Kubernetes;
let company: Awaited<ReturnType<typeof createAuthority>>;
let intermediate: typeof company;

beforeAll(async () => {
  // A client that asks for the name company.example gets a certificate from a company's intermediate authority.
  company = await createAuthority(lab, 'company');
  intermediate = await createAuthority(lab, 'intermediate', company);
  const { certFile, keyFile } = await intermediate.issue('api', 'DNS:company.example');
  const chain = lab.write('chain.crt', Buffer.concat([readFileSync(certFile), readFileSync(intermediate.caFile)]));
  kube = await startKubernetes(lab, { args: [`--tls-sni-cert-key=${chain},${keyFile}`] });
});

describe.concurrent('credentials', () => {
  async function look(context: Parameters<typeof testLab>[0], kubeconfig: string, settings = {}) {
    const east = open(testLab(context), { kubeconfig, ...settings }, { once: true });
    east.follow({ kind: PODS, labelSelector: 'nothing' });
    await east.settled();
    return east.error();
  }

  function plugin(name: string, script: string) {
    chmodSync(lab.write(`kubernetes-${kube.port}/${name}.sh`, `#!/bin/sh\n${script}\n`), 0o755);
    const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: `./${name}.sh` };
    return kube.writeKubeconfig(name, { exec });
  }

  test('a client certificate, as files or inline', async (context) => {
    const { expect } = context;
    const { certFile, keyFile } = await kube.authority.issue('carol');
    await kube.admin.grant('carol', readRules([PODS]));
    const inline = (path: string) => readFileSync(path).toString('base64');
    for (const user of [
      { 'client-certificate': certFile, 'client-key': keyFile },
      { 'client-certificate-data': inline(certFile), 'client-key-data': inline(keyFile) },
    ]) {
      expect(await look(context, kube.writeKubeconfig('carol', user))).toBeNull();
    }
  });

  test('impersonation', async (context) => {
    const { expect } = context;
    const kubeconfig = kube.writeKubeconfig('masked', { token: kube.adminToken, as: 'dave' });
    expect(await look(context, kubeconfig)).toContain('dave may not list');
    const grouped = { token: kube.adminToken, as: 'dave', 'as-groups': ['system:masters'] };
    expect(await look(context, kube.writeKubeconfig('grouped', grouped))).toBeNull();
  });

  test('tls-server-name is the name that the certificate must have', async (context) => {
    const { expect } = context;
    const named = (name: string) =>
      kube.writeKubeconfig('named', { token: kube.adminToken }, { cluster: { 'tls-server-name': name } });
    expect(await look(context, named('localhost'))).toBeNull();
    expect(await look(context, named('other.example'))).toContain("does not match certificate's altnames");
  });

  test('proxy-url is the way to the server', async (context) => {
    const { expect } = context;
    const asked: string[] = [];
    const proxy = await startTcpServer(testLab(context), (socket) => {
      socket.once('data', (head) => {
        asked.push(String(head).split('\r')[0]!);
        socket.write('HTTP/1.1 200 OK\r\n\r\n');
        socket.pipe(dial(kube.port, '127.0.0.1').on('error', () => {})).pipe(socket);
      });
    });
    const cluster = { 'proxy-url': `http://${proxy.address}` };
    expect(await look(context, kube.writeKubeconfig('proxied', { token: kube.adminToken }, { cluster }))).toBeNull();
    expect(asked).toEqual([`CONNECT 127.0.0.1:${kube.port} HTTP/1.1`]);
  });

  test('a SOCKS proxy-url is the way to a server that is named by its address', async (context) => {
    const { expect } = context;
    const ports: number[] = [];
    const proxy = await startTcpServer(testLab(context), (socket) => {
      socket.once('data', () => {
        socket.write(Buffer.from([5, 0]));
        socket.once('data', (request: Buffer) => {
          ports.push(request.readUInt16BE(request.length - 2));
          socket.write(Buffer.from([5, 0, 0, 1, 127, 0, 0, 1, 0, 0]));
          socket.pipe(dial(kube.port, '127.0.0.1').on('error', () => {})).pipe(socket);
        });
      });
    });
    const cluster = { 'proxy-url': `socks5://${proxy.address}` };
    expect(await look(context, kube.writeKubeconfig('socks', { token: kube.adminToken }, { cluster }))).toBeNull();
    expect(ports).toEqual([kube.port]);
  });

  test("a pod's service account", async (context) => {
    const { expect } = context;
    const { token } = await kube.account('inside', readRules([NODES]));
    lab.write('account/token', `${token}\n`);
    lab.write('account/ca.crt', readFileSync(kube.authority.caFile));
    const env = { KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBERNETES_SERVICE_PORT: String(kube.port) };
    const client = new ApiClient(configOf({}), { env, home: lab.folder, serviceAccount: `${lab.folder}/account` });
    context.onTestFinished(() => client.close());
    expect(await client.get(NODES, { name: 'none' })).toBeUndefined();
    await expect(client.get(PODS, { namespace: 'a', name: 'b' })).rejects.toThrow('default:inside');
  });

  const credential = (token: string) => ({ status: { token, expirationTimestamp: '2999-01-01T00:00:00Z' } });

  test('an exec plugin runs once for all requests, and is told that nobody can answer it', async (context) => {
    const { expect } = context;
    const [answer, runs] = [lab.write('good.json', credential(kube.adminToken)), lab.write('runs', '')];
    const kubeconfig = plugin('good', `echo "$KUBERNETES_EXEC_INFO" >> ${runs}; cat ${answer}`);
    const east = open(testLab(context), { kubeconfig, timeout: '1m' });
    for (const kind of [PODS, NODES, SERVICES]) east.follow({ kind });
    await east.settled();
    expect(east.error()).toBeNull();
    expect(JSON.parse(readFileSync(runs, 'utf8'))).toMatchObject({ spec: { interactive: false } });
  });

  test("an exec plugin may read its input to the end, and is given the cluster's extension", async (context) => {
    const { expect } = context;
    const [answer, told] = [lab.write('read.json', credential(kube.adminToken)), lab.write('told', '')];
    const args = ['-c', `cat > /dev/null; echo "$KUBERNETES_EXEC_INFO" > ${told}; cat ${answer}`];
    const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: 'sh', args, provideClusterInfo: true };
    const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'east' } }];
    const kubeconfig = kube.writeKubeconfig('reads', { exec }, { cluster: { extensions } });
    expect(await look(context, kubeconfig, { timeout: '1m' })).toBeNull();
    expect(JSON.parse(readFileSync(told, 'utf8')).spec.cluster).toEqual({
      server: kube.url,
      'certificate-authority-data': readFileSync(kube.authority.caFile, 'base64'),
      config: { audience: 'east' },
    });
  });

  test('an exec plugin runs again when its token is refused', async (context) => {
    const { expect } = context;
    const kubeconfig = plugin('stale', `cat ${lab.write('stale.json', credential('stale'))}`);
    const east = open(testLab(context), { kubeconfig, timeout: '1m' });
    east.follow({ kind: NODES });
    await east.settled();
    expect(east.error()).toBe('HTTP 401 Unauthorized; the credentials are wrong or have expired');
    lab.write('stale.json', credential(kube.adminToken));
    await expect.poll(east.error).toBeNull();
  });

  test.for([
    ['fails', 'echo "session expired" >&2; exit 1', /^credential plugin .*fails\.sh: session expired$/],
    ['babbles', 'echo hunter2', /^credential plugin .*babbles\.sh: the answer is not a credential$/],
  ] as const)('an exec plugin that %s', async ([name, script, error], context) => {
    const { expect } = context;
    expect(await look(context, plugin(name, script), { timeout: '1m' })).toMatch(error);
  });

  test('an exec plugin that is missing is named, with its installHint on one line', async (context) => {
    const { expect } = context;
    const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: 'driftwatch-no-such-plugin' };
    const hinted = kube.writeKubeconfig('hinted', { exec: { ...exec, installHint: 'Run:\n  brew install it\n' } });
    const missing = 'credential plugin driftwatch-no-such-plugin: not found';
    expect(await look(context, hinted, { timeout: '1m' })).toBe(`${missing}. Run: brew install it`);
    expect(await look(context, kube.writeKubeconfig('bare', { exec }), { timeout: '1m' })).toBe(missing);
  });

  test('an exec plugin that waits for ever', async (context) => {
    const { expect } = context;
    const error = await look(context, plugin('waits', 'exec sleep 5'), { timeout: '1s' });
    expect(error).toBe('the credential plugin gave no answer in 1s');
  });

  test('a server that another authority signed is refused, unless the kubeconfig waives the check', async (context) => {
    const { expect } = context;
    const { caFile } = await createAuthority(lab, 'stranger');
    const user = { token: kube.adminToken };
    const untrusting = kube.writeKubeconfig('untrusting', user, { cluster: { 'certificate-authority': caFile } });
    expect(await look(context, untrusting)).toMatch(/^https:\/\/127\.0\.0\.1:\d+: unable to get local issuer/);
    const cluster = { 'certificate-authority': undefined, 'insecure-skip-tls-verify': true };
    expect(await look(context, kube.writeKubeconfig('waiving', user, { cluster }))).toBeNull();
  });
});

describe.each(['a token', 'a plugin'])("a company's server, with %s,", (login) => {
  async function reach(caFile: string | undefined, env: NodeJS.ProcessEnv = {}) {
    const answer = JSON.stringify({ status: { token: kube.adminToken } });
    const user = login === 'a token' ? { token: kube.adminToken } : { exec: { command: 'echo', args: [answer] } };
    const cluster = { 'certificate-authority': caFile, 'tls-server-name': 'company.example' };
    const kubeconfig = kube.writeKubeconfig('company', user, { cluster });
    const client = new ApiClient(configOf({ kubeconfig, timeout: '1m' }), { env, home: '', serviceAccount: '' });
    testLab().defer(() => client.close());
    return client.serves(PODS).catch(String);
  }

  test('is believed by its root or its intermediate in the kubeconfig, and not by a sibling of that', async () => {
    expect(await reach(company.caFile)).toBe(true);
    expect(await reach(intermediate.caFile)).toBe(true);
    expect(await reach((await createAuthority(lab, 'sibling', company)).caFile)).toContain(
      'unable to get local issuer',
    );
  });

  test("is believed by the system's store, but only if the kubeconfig names no authority", async () => {
    const folder = dirname(lab.write('store/company.crt', readFileSync(company.caFile)));
    expect(await reach(undefined, { SSL_CERT_FILE: company.caFile })).toBe(true);
    expect(await reach(undefined, { SSL_CERT_DIR: `${join(lab.folder, 'none')}:${folder}` })).toBe(true);
    expect(await reach(undefined, { NODE_EXTRA_CA_CERTS: company.caFile })).toBe(true);
    expect(await reach(undefined)).toContain('unable to get local issuer');
    expect(await reach(kube.authority.caFile, { SSL_CERT_FILE: company.caFile })).toContain('unable to get local');
  });
});

test('renewing a quiet watch of events makes the server read none again, and misses none', async () => {
  const metrics = () => kube.admin.request('GET', '/metrics') as Promise<string>;
  const sum = (text: string, series: RegExp) =>
    text.split('\n').reduce((total, line) => total + (series.test(line) ? Number(line.split(' ').at(-1)) : 0), 0);
  const renewals = async () => sum(await metrics(), /^apiserver_request_total.*resource="events".*verb="WATCH"/);
  const eventsRead = async () => sum(await metrics(), /^apiserver_storage_events_received_total.*resource="events"/);
  const readInTwoRenewals = async () => {
    const [before, wanted] = [await eventsRead(), (await renewals()) + 2];
    await expect.poll(renewals, { interval: 500 }).toBeGreaterThanOrEqual(wanted);
    return (await eventsRead()) - before;
  };
  const report = (name: string, reason: string) => {
    const metadata = { namespace: 'noisy', name };
    return kube.admin.create({ apiVersion: 'v1', kind: 'Event', metadata, involvedObject: metadata, reason });
  };

  const account = await kube.account('events', readRules([EVENTS], ['list', 'watch']));
  const east = open(testLab(), { kubeconfig: account.kubeconfig, watchTimeout: '1s' });
  const rare = east.follow({ kind: EVENTS, fieldSelector: 'reason=Rare' });
  await east.settled();
  await Promise.all(Array.from({ length: 200 }, (_, index) => report(`noise-${index}`, 'Noise')));
  await expect.poll(eventsRead, { interval: 500 }).toBeGreaterThanOrEqual(200);
  await expect.poll(readInTwoRenewals).toBe(0);
  await report('rare', 'Rare');
  await expect.poll(rare.now).toEqual(['rare']);
});

test.each(['json', 'yaml'])('a folder from `kubectl cluster-info dump -o %s` is a dump', async (format) => {
  await kube.admin.apply(pod('dumped', 'first'));
  const folder = join(lab.folder, `cluster-info-${format}`);
  await kube.kubectl(['cluster-info', 'dump', '--namespaces=dumped', `--output-directory=${folder}`, '-o', format]);
  const dump = open(testLab(), [folder], { once: true });
  const [pods, nodes] = [dump.follow({ kind: PODS }), dump.follow({ kind: NODES })];
  await dump.settled();
  expect([dump.error(), pods.now(), nodes.now(), dump.evaluate().notes]).toEqual([null, ['first'], [], []]);
});

describe('the request client', () => {
  const connect = () => {
    const client = new ApiClient(configOf({ kubeconfig: kube.kubeconfig }));
    testLab().defer(() => client.close());
    return client;
  };
  const name = { namespace: 'default', name: 'written' };

  test('creates, reads, patches and deletes, under preconditions', async () => {
    const client = connect();
    const created = await client.create(CONFIG_MAPS, { metadata: name, data: { a: '1' } });
    const resourceVersion = stringAt(created, 'metadata', 'resourceVersion');
    await client.patch(CONFIG_MAPS, name, { metadata: { resourceVersion }, data: { b: '2' } });
    await client.patch(CONFIG_MAPS, name, [{ op: 'remove', path: '/data/a' }]);
    expect((await client.get(CONFIG_MAPS, name))?.data).toEqual({ b: '2' });

    const conflict = { code: 409 };
    await expect(client.patch(CONFIG_MAPS, name, { metadata: { resourceVersion } })).rejects.toMatchObject(conflict);
    await expect(client.delete(CONFIG_MAPS, name, { preconditions: { uid: 'other' } })).rejects.toMatchObject(conflict);
    await client.delete(CONFIG_MAPS, name, { preconditions: { uid: stringAt(created, 'metadata', 'uid') } });
    expect(await client.get(CONFIG_MAPS, name)).toBeUndefined();
    await expect(client.delete(CONFIG_MAPS, name)).rejects.toMatchObject({ code: 404 });
  });

  test("names its server and credentials, and tells the server's time even to a refused token", async () => {
    const kubeconfig = kube.writeKubeconfig('refused', { token: 'wrong' });
    const client = new ApiClient(configOf({ kubeconfig }));
    testLab().defer(() => client.close());
    expect(await client.identify()).toEqual({ server: kube.url, credentials: `context "lab" in ${kubeconfig}` });
    const before = Date.now();
    const time = await client.serverTime();
    expect(time).toBeGreaterThan(before - 1000);
    expect(time).toBeLessThanOrEqual(Date.now());
  });

  test('does not take a kind that is not served for an object that is gone', async () => {
    for (const group of ['none.example', 'apps']) {
      await expect(connect().get({ ...WIDGETS, group }, name)).rejects.toMatchObject({ code: 404 });
    }
  });

  test.each(['', '.', '..'])('refuses the name "%s", which would address more than one object', async (bad) => {
    await expect(connect().delete(CONFIG_MAPS, { ...name, name: bad })).rejects.toThrow('is not a name');
  });
});
