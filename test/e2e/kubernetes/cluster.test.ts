import { chmodSync, readFileSync } from 'node:fs';
import { connect as dial } from 'node:net';
import { beforeAll, describe, expect, test } from 'vitest';
import { CONFIG_MAPS, EVENTS, NODES, PODS, SERVICES } from '../../../src/kubernetes/kinds.ts';
import { ApiClient } from '../../../src/kubernetes/live/client.ts';
import { labelOf, stringAt } from '../../../src/kubernetes/raw.ts';
import { configMap, configOf, open, pod, WIDGETS } from '../../kubernetes/following.ts';
import { createAuthority } from '../../lab/certificates.ts';
import { type Kubernetes, readRules, startKubernetes } from '../../lab/kubernetes.ts';
import { startTcpServer } from '../../lab/relay.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';

const lab = suiteLab();
let kube: Kubernetes;
const audit = `${lab.folder}/audit.log`;

beforeAll(async () => {
  const policy = lab.write('audit.json', {
    apiVersion: 'audit.k8s.io/v1',
    kind: 'Policy',
    rules: [{ level: 'Metadata', users: ['system:serviceaccount:default:counted'] }],
  });
  kube = await startKubernetes(lab, { args: [`--audit-policy-file=${policy}`, `--audit-log-path=${audit}`] });
});

const requestsOfCounted = () =>
  readFileSync(audit, 'utf8')
    .split('\n')
    .filter((line) => line.includes('"RequestReceived"'))
    .map((line) => JSON.parse(line).verb);

describe.concurrent('a live cluster', () => {
  test('follows objects as they come, change and go', async (context) => {
    const { expect } = context;
    await kube.admin.create(pod('flow', 'first', { flow: 'yes' }));
    const east = open(testLab(context), { kubeconfig: kube.kubeconfig });
    const pods = east.follow({ kind: PODS, labelSelector: 'flow=yes' });
    expect(pods.now()).toBe('loading');
    expect(east.evaluate()).toEqual({ settled: false, sources: [] });
    await expect.poll(pods.now).toEqual(['first']);
    expect(east.evaluate()).toEqual({
      settled: true,
      sources: [{ source: 'kubernetes', target: 'east', error: null }],
    });
    expect(pods.watch.listing()).toBe(pods.watch.listing());

    const second = await kube.admin.create(pod('flow', 'second', { flow: 'yes' }));
    await kube.admin.patch(pod('flow', 'first'), { metadata: { labels: { flow: 'no' } } });
    await kube.admin.delete(second);
    await expect.poll(pods.now).toEqual([]);
    expect(pods.history.slice(0, 3)).toEqual([['first'], ['first', 'second'], ['second']]);
  });

  test('drops an object once the projection no longer wants it', async (context) => {
    const { expect } = context;
    const object = await kube.admin.create(pod('dropped', 'one', { keep: 'yes' }));
    const { cluster } = open(testLab(context), { kubeconfig: kube.kubeconfig, namespaces: ['dropped'] });
    const watch = cluster.watch(
      { kind: PODS, project: (raw, id) => (labelOf(raw, 'keep') ? id : undefined) },
      () => {},
    );
    await expect
      .poll(() => watch.listing())
      .toMatchObject({ items: [{ kind: 'Pod', namespace: 'dropped', name: 'one', uid: object.metadata.uid }] });
    await kube.admin.patch(object, { metadata: { labels: { keep: null } } });
    await expect.poll(() => watch.listing()).toEqual({ state: 'ready', items: [] });
  });

  test('pages through a long list, shows it only whole, and shares it between followers', async (context) => {
    const { expect } = context;
    const names = Array.from({ length: 1100 }, (_, index) => `map-${index}`);
    await Promise.all(names.map((name) => kube.admin.create(configMap('many', name, { text: 'é"\\{[☃' }))));
    const { kubeconfig } = await kube.account('counted', readRules([CONFIG_MAPS]));
    const { cluster } = open(testLab(context), { kubeconfig, watchTimeout: '1h' });
    const query = { kind: CONFIG_MAPS, namespace: 'many', project: (raw: any) => raw.data.text };
    const seen: unknown[] = [];
    const first = cluster.watch(query, () => seen.push(first.listing()));
    const second = cluster.watch(query, () => {});
    await expect.poll(() => seen).toEqual([{ state: 'ready', items: names.map(() => 'é"\\{[☃') }]);
    expect(second.listing()).toBe(first.listing());
    expect(requestsOfCounted()).toEqual(['list', 'list', 'list', 'watch']);

    first.close();
    await kube.admin.delete(configMap('many', 'map-0'));
    await expect.poll(() => second.listing()).toHaveProperty('items.length', 1099);
    expect(seen).toHaveLength(1);
  });

  test('needs only Roles for a list of namespaces, and turns nodes off', async (context) => {
    const { expect } = context;
    for (const namespace of ['team-a', 'team-b', 'team-c']) await kube.admin.create(pod(namespace, `in-${namespace}`));
    const namespaces = ['team-a', 'team-b'];
    const { kubeconfig } = await kube.account('tenant', readRules([PODS]), { namespaces });
    const east = open(testLab(context), { kubeconfig, namespaces });
    const [pods, nodes] = [east.follow({ kind: PODS }), east.follow({ kind: NODES })];
    await east.settled();
    expect([pods.now(), nodes.now(), east.error()]).toEqual([['in-team-a', 'in-team-b'], 'off', null]);
    expect(pods.history.filter(Array.isArray)).toEqual([['in-team-a', 'in-team-b']]);

    const greedy = open(testLab(context), { kubeconfig, namespaces: ['team-a', 'team-c'] });
    const partial = greedy.follow({ kind: PODS });
    await greedy.settled();
    expect(partial.history.filter(Array.isArray)).toEqual([]);
    expect(greedy.error()).toBe(
      'pods: forbidden (403): system:serviceaccount:default:tenant may not list them in namespace team-c',
    );
  });

  test('names the forbidden resources, spares the rest, and is up once nobody follows them', async (context) => {
    const { expect } = context;
    const { kubeconfig, user } = await kube.account('narrow', readRules([PODS]));
    const east = open(testLab(context), { kubeconfig });
    const pods = east.follow({ kind: PODS, labelSelector: 'nothing' });
    const forbidden = [east.follow({ kind: SERVICES }), east.follow({ kind: NODES })];
    await east.settled();
    expect(pods.now()).toEqual([]);
    expect(east.error()).toBe(`nodes, services: forbidden (403): ${user} may not list them across the cluster`);
    for (const { watch } of forbidden) watch.close();
    await expect.poll(east.error).toBeNull();
  });

  test('is never ready with the right to list but not to watch, though one look works', async (context) => {
    const { expect } = context;
    const { kubeconfig } = await kube.account('lister', readRules([PODS], ['list']));
    const [east, look] = [false, true].map((once) => open(testLab(context), { kubeconfig }, { once }));
    const [pods, looked] = [east!, look!].map((each) => each.follow({ kind: PODS, labelSelector: 'nothing' }));
    await Promise.all([east!.settled(), look!.settled()]);
    expect(east!.error()).toContain('may not watch them');
    expect([pods!.history, looked!.history]).toEqual([['failed'], [[]]]);
  });

  test('picks up a CRD that is installed later, and lets go of one that is removed', async (context) => {
    const { expect } = context;
    const { kubeconfig } = await kube.account('widgets', readRules([WIDGETS]));
    const east = open(testLab(context), { kubeconfig });
    const widgets = east.follow({ kind: WIDGETS });
    await east.settled();
    expect([widgets.now(), east.error()]).toEqual(['absent', null]);
    await kube.admin.installCrd(WIDGETS);
    await kube.admin.create({ apiVersion: 'lab.example/v1', kind: 'Widget', metadata: { namespace: 'w', name: 'a' } });
    await expect.poll(widgets.now).toEqual(['a']);
    await kube.admin.removeCrd(WIDGETS);
    await expect.poll(widgets.now).toBe('absent');
    expect(widgets.history).not.toContain('failed');
  });

  test('tells a CRD that is not installed from one that the role does not name', async (context) => {
    const { expect } = context;
    const kind = { ...WIDGETS, group: 'other.example' };
    const { kubeconfig } = await kube.account('unnamed', []);
    const east = open(testLab(context), { kubeconfig });
    const widgets = east.follow({ kind });
    await east.settled();
    expect([widgets.now(), east.error()]).toEqual(['absent', null]);
    await kube.admin.installCrd(kind);
    await expect.poll(east.error).toMatch(/^widgets\.other\.example: forbidden/);
  });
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

  test('an exec plugin that waits for ever', async (context) => {
    const { expect } = context;
    const error = await look(context, plugin('waits', 'read answer'), { timeout: '1s' });
    expect(error).toBe('the credential plugin gave no answer in 1s');
  });

  test('a server that another authority signed is refused, unless the kubeconfig waives the check', async (context) => {
    const { expect } = context;
    const { caFile } = await createAuthority(lab, 'stranger');
    const user = { token: kube.adminToken };
    const doubting = kube.writeKubeconfig('doubting', user, { cluster: { 'certificate-authority': caFile } });
    expect(await look(context, doubting)).toMatch(/^https:\/\/127\.0\.0\.1:\d+: unable to verify/);
    const cluster = { 'certificate-authority': undefined, 'insecure-skip-tls-verify': true };
    expect(await look(context, kube.writeKubeconfig('waiving', user, { cluster }))).toBeNull();
  });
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

  test('does not take a kind that is not served for an object that is gone', async () => {
    for (const group of ['none.example', 'apps']) {
      await expect(connect().get({ ...WIDGETS, group }, name)).rejects.toMatchObject({ code: 404 });
    }
  });

  test.each(['', '.', '..'])('refuses the name "%s", which would address more than one object', async (bad) => {
    await expect(connect().delete(CONFIG_MAPS, { ...name, name: bad })).rejects.toThrow('is not a name');
  });
});

describe("kubectl's dump beside the live cluster", () => {
  const namespace = 'same';
  const event = (name: string, reason: string, kind: string) => ({
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { namespace, name },
    involvedObject: { kind, namespace, name: 'a' },
    reason,
    message: `yes: "no"\n- items:\n---\nWarning: ${name} `,
    count: 3,
    lastTimestamp: '2026-03-01T09:00:00Z',
    source: { component: 'kubelet' },
  });
  const labels = ['', 'tier', '!tier', 'tier=web', 'tier!=web', 'tier=', 'tier in (web,db)', 'tier notin (db,)'];
  const fields = [
    'metadata.name=a',
    'spec.nodeName=',
    'spec.nodeName!=n1,status.phase==Pending',
    'spec.hostNetwork=false',
  ];
  const eventFields = [
    '',
    'reason=Started,involvedObject.kind=Pod',
    'reason!=Started',
    'source=kubelet',
    'reason=a\\,b',
  ];
  const selections = [
    ...[...labels, 'size>2', 'size<3, tier', 'constructor'].map((labelSelector) => ({ kind: PODS, labelSelector })),
    ...fields.map((fieldSelector) => ({ kind: PODS, fieldSelector })),
    ...eventFields.map((fieldSelector) => ({ kind: EVENTS, fieldSelector })),
  ];

  async function answers(settings: object) {
    const east = open(testLab(), { ...settings, namespaces: [namespace] }, { once: true });
    const project = (raw: any, identity: object) => [
      identity,
      raw.message,
      raw.count,
      raw.lastTimestamp,
      raw.involvedObject,
    ];
    const watches = selections.map((selection) => east.cluster.watch({ ...selection, project }, () => {}));
    await east.settled();
    expect(east.error()).toBeNull();
    return watches.map((watch) => watch.listing());
  }

  beforeAll(async () => {
    for (const object of [
      pod(namespace, 'a', { tier: 'web', size: '2' }),
      pod(namespace, 'b', { tier: 'db', size: '10' }),
      pod(namespace, 'c', { tier: '', size: 'big' }),
      pod(namespace, 'd', {}, { spec: { ...pod('', '').spec, nodeName: 'n1', hostNetwork: true } }),
      event('e', 'Started', 'Pod'),
      event('f', 'Started', 'Job'),
      event('g', 'a,b', 'Pod'),
    ]) {
      await kube.admin.create(object);
    }
  });

  test.each([
    ['json', 'events'],
    ['yaml', 'events'],
    ['yaml', 'events.events.k8s.io'],
  ])('gives the same answer to every selector, as %s with %s', async (format, events) => {
    const file = lab.write('dump', await kube.kubectl(['get', `pods,${events}`, '-n', namespace, '-o', format]));
    const live = await answers({ kubeconfig: kube.kubeconfig });
    expect(live[0]).toHaveProperty('items.length', 4);
    expect(await answers({ file })).toEqual(live);
  });

  test.each([[['get', 'pods']], [['get', 'pods,events']], [['get', 'pods', '-o', 'name']], [['describe', 'pods']]])(
    'refuses the output of kubectl %j',
    async (words) => {
      const east = open(testLab(), [lab.write('table', await kube.kubectl([...words, '-n', namespace]))]);
      await east.settled();
      expect(east.error()).toContain("table:1: this is kubectl's table");
    },
  );
});
