/**
 * A real etcd and kube-apiserver on loopback, with RBAC. No controller or kubelet runs: nothing makes pods, collects
 * garbage or writes a status, and a deleted pod that is bound to a node stays Terminating unless it is forced.
 */
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { createAuthority } from './certificates.ts';
import { output } from './daemon.ts';
import { Admin, type Rule } from './kubernetes-admin.ts';
import type { Lab } from './lab.ts';
import { program } from './programs.ts';

export { type Manifest, readRules, type Rule } from './kubernetes-admin.ts';

interface KubeconfigOptions {
  /** Another port to dial, such as a relay's. */
  port?: number;
  /** More keys for the kubeconfig's `cluster`. */
  cluster?: object;
}

async function startEtcd(lab: Lab, folder: string) {
  const [url, peer] = [`http://127.0.0.1:${await lab.port()}`, `http://127.0.0.1:${await lab.port()}`];
  const daemon = lab.spawn(program('etcd'), [
    `--data-dir=${join(lab.folder, folder, 'etcd')}`,
    `--listen-client-urls=${url}`,
    `--advertise-client-urls=${url}`,
    `--listen-peer-urls=${peer}`,
    `--initial-advertise-peer-urls=${peer}`,
    `--initial-cluster=default=${peer}`,
    '--unsafe-no-fsync',
  ]);
  await daemon.ready(async () => (await fetch(`${url}/health`)).ok);
  return { url, daemon };
}

/** `args` are more flags for kube-apiserver, and `altNames` those of its certificate. */
export async function startKubernetes(
  lab: Lab,
  { args = [] as string[], altNames = undefined as string | undefined, hasControllers = false } = {},
) {
  const port = await lab.port();
  const folder = `kubernetes-${port}`;
  const [etcd, authority] = await Promise.all([startEtcd(lab, folder), createAuthority(lab, `${folder}-ca`)]);
  const { certFile, keyFile } = await authority.issue(folder, altNames);
  const adminToken = randomUUID();
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const signingKey = lab.write(`${folder}/signing.key`, privateKey.export({ type: 'sec1', format: 'pem' }));
  const url = `https://127.0.0.1:${port}`;

  const daemon = lab.spawn(
    program('kube-apiserver'),
    [
      `--etcd-servers=${etcd.url}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      '--endpoint-reconciler-type=none',
      `--secure-port=${port}`,
      `--tls-cert-file=${certFile}`,
      `--tls-private-key-file=${keyFile}`,
      `--client-ca-file=${authority.caFile}`,
      `--token-auth-file=${lab.write(`${folder}/tokens.csv`, `${adminToken},admin,admin,system:masters\n`)}`,
      `--service-account-issuer=${url}`,
      `--service-account-key-file=${signingKey}`,
      `--service-account-signing-key-file=${signingKey}`,
      '--service-cluster-ip-range=127.96.0.0/16',
      '--authorization-mode=RBAC',
      // Each of these waits for a controller: to make an account, to lift a taint, to remove a finalizer.
      ...(hasControllers
        ? []
        : ['--disable-admission-plugins=ServiceAccount,TaintNodesByCondition,StorageObjectInUseProtection']),
      '--profiling=false',
      ...args,
    ],
    { env: { GOGC: '300' } },
  );
  const admin = new Admin(url, readFileSync(authority.caFile), adminToken);
  lab.defer(() => admin.close());
  const ready = () => daemon.ready(() => admin.request('GET', '/readyz'), 150_000);
  await ready();

  /** Writes a kubeconfig with this `user`, and gives its path. */
  function writeKubeconfig(name: string, user: object, options: KubeconfigOptions = {}) {
    const server = `https://127.0.0.1:${options.port ?? port}`;
    const content = {
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'lab', cluster: { server, 'certificate-authority': authority.caFile, ...options.cluster } }],
      users: [{ name, user }],
      contexts: [{ name: 'lab', context: { cluster: 'lab', user: name } }],
      'current-context': 'lab',
    };
    return lab.write(`${folder}/${name}.kubeconfig`, stringify(content));
  }
  const kubeconfig = writeKubeconfig('admin', { token: adminToken });

  return {
    url,
    port,
    daemon,
    etcd,
    authority,
    signingKey,
    admin,
    adminToken,
    /** The admin's. */
    kubeconfig,
    writeKubeconfig,
    kubectl: (words: string[], input?: string) =>
      output(
        program('kubectl'),
        [`--kubeconfig=${kubeconfig}`, `--cache-dir=${join(lab.folder, folder, 'cache')}`, ...words],
        { input },
      ),

    /** Makes a service account with `rules`, across the cluster or only in `namespaces`. */
    async account(name: string, rules: Rule[], options: KubeconfigOptions & { namespaces?: string[] } = {}) {
      await admin.create({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { namespace: 'default', name } });
      const user = `system:serviceaccount:default:${name}`;
      await admin.grant(user, rules, options.namespaces);
      const token = await admin.token('default', name);
      return {
        user,
        token,
        kubeconfig: writeKubeconfig(name, { token }, options),
        /** Replaces its rules; `[]` revokes them all. */
        setRules: (next: Rule[]) => admin.grant(user, next, options.namespaces),
      };
    },

    /** Kills kube-apiserver; etcd keeps the objects. */
    kill: () => daemon.kill(),
    async restart() {
      await daemon.kill();
      daemon.start();
      await ready();
    },
  };
}

export type Kubernetes = Awaited<ReturnType<typeof startKubernetes>>;
