/** Finds a cluster's address and credentials, by kubectl's rules. */
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { isatty } from 'node:tty';
import type { Cluster, User } from '@kubernetes/client-node';
import { formatAddress } from '../../core/address.ts';
import { homeFolder, readText } from '../../core/files.ts';
import type { RawObject } from '../cluster.ts';
import { TextError } from '../json-splitter.ts';
import { isRecord, recordAt, recordsAt, stringAt, stringsAt } from '../raw.ts';
import type { ClusterConfig } from '../schema.ts';
import { parseYaml } from '../yaml.ts';
import type { Plugin } from './plugin.ts';
import { proxyFromEnvironment } from './proxy.ts';

const KUBECONFIG_LIMIT_BYTES = 8 * 2 ** 20;

/** Where the default cluster is looked for. */
export interface Surroundings {
  readonly env: NodeJS.ProcessEnv;
  readonly home: string | undefined;
  readonly serviceAccount: string;
}

export function surroundings(): Surroundings {
  return { env: process.env, home: homeFolder(), serviceAccount: '/var/run/secrets/kubernetes.io/serviceaccount' };
}

/** A context in client-node's terms, with what client-node leaves out. Paths are absolute. */
export interface Login {
  /** Where the credentials come from, in words for a user. */
  readonly origin: string;
  /** Undefined for a service account. */
  readonly context?: string;
  readonly cluster: Cluster;
  readonly user: User;
  readonly plugin?: Plugin | undefined;
  readonly tokenFile: string | undefined;
  readonly impersonateGroups: readonly string[];
}

interface Kubeconfig {
  readonly path: string;
  readonly content: RawObject;
}

type Choice = Pick<ClusterConfig, 'kubeconfig' | 'context'>;

function usesServiceAccount({ kubeconfig, context }: Choice, { env, serviceAccount }: Surroundings): boolean {
  if (kubeconfig !== undefined || context !== undefined || !env.KUBERNETES_SERVICE_HOST) return false;
  return existsSync(join(serviceAccount, 'token'));
}

/** Whether `$KUBECONFIG` is set to no effect, so that kubectl in the same pod would speak to another cluster. */
export function ignoresKubeconfig(choice: Choice, where: Surroundings = surroundings()): boolean {
  return Boolean(where.env.KUBECONFIG) && usesServiceAccount(choice, where);
}

export function notesOnLogin(choice: Choice, where?: Surroundings): string[] {
  if (!ignoresKubeconfig(choice, where)) return [];
  return [
    "the pod's service account is used, and $KUBECONFIG is ignored; to use it, set the cluster's kubeconfig or context",
  ];
}

export async function findLogin(choice: Choice, where: Surroundings): Promise<Login> {
  const { kubeconfig, context } = choice;
  const { env, home, serviceAccount } = where;
  if (kubeconfig !== undefined) return selectContext([await readKubeconfig(kubeconfig)], context);
  const host = env.KUBERNETES_SERVICE_HOST;
  if (host && usesServiceAccount(choice, where)) {
    const server = `https://${formatAddress({ host, port: Number(env.KUBERNETES_SERVICE_PORT || 443) })}`;
    return {
      origin: `the pod's service account${env.KUBECONFIG ? ', not $KUBECONFIG' : ''}`,
      cluster: { name: 'in-cluster', server, caFile: join(serviceAccount, 'ca.crt'), skipTLSVerify: false },
      user: { name: 'service account' },
      tokenFile: join(serviceAccount, 'token'),
      impersonateGroups: [],
    };
  }
  const paths = env.KUBECONFIG
    ? env.KUBECONFIG.split(delimiter).filter(Boolean)
    : [join(home ?? '/', '.kube', 'config')];
  const present = paths.filter((path) => existsSync(path));
  if (present.length === 0) {
    const account = host && context === undefined ? 'the pod has no service account token, and ' : '';
    throw new Error(
      `no cluster configured: ${account}there is no ${paths.join(' or ')}; set KUBECONFIG, or the cluster's kubeconfig`,
    );
  }
  return selectContext(await Promise.all(present.map(readKubeconfig)), context);
}

async function readKubeconfig(path: string): Promise<Kubeconfig> {
  try {
    const content = parseYaml(await readText(path, KUBECONFIG_LIMIT_BYTES)).value ?? {};
    if (!isRecord(content)) throw new Error(`${path}: not a kubeconfig`);
    return { path, content };
  } catch (error) {
    throw error instanceof TextError ? new Error(`${path}:${error.line ?? 1}: ${error.message}`) : error;
  }
}

/** Of several files, the first to define a name wins. */
function selectContext(files: readonly Kubeconfig[], wanted: string | undefined): Login {
  const where = files.map(({ path }) => path).join(', ');

  function lookUp(section: 'context' | 'cluster' | 'user', name: string): { fields: RawObject; folder: string } {
    const entries = files.flatMap(({ path, content }) =>
      recordsAt(content, `${section}s`).map((entry) => ({ entry, folder: dirname(path) })),
    );
    const found = entries.find(({ entry }) => entry.name === name);
    if (found) return { fields: recordAt(found.entry, section), folder: found.folder };
    const known = entries.slice(0, 20).map(({ entry }) => stringAt(entry, 'name'));
    throw new Error(`${where}: no ${section} "${name}"; the ${section}s are: ${known.join(', ') || 'none'}`);
  }

  const name = wanted ?? files.map(({ content }) => stringAt(content, 'current-context')).find(Boolean);
  if (name === undefined) {
    throw new Error(`no cluster configured: ${where} has no current-context; set one, or the cluster's context`);
  }
  const context = lookUp('context', name).fields;
  const cluster = lookUp('cluster', stringAt(context, 'cluster') ?? '');
  const userName = stringAt(context, 'user');
  const user = userName ? lookUp('user', userName) : { fields: {}, folder: '' };
  const server = stringAt(cluster.fields, 'server')?.replace(/\/$/, '') ?? '';
  if (!/^https?:\/\//i.test(server)) {
    throw new Error(`${where}: the server of context "${name}" is not an https:// or http:// address`);
  }

  const pathOf = ({ fields, folder }: typeof user, key: string): string | undefined => {
    const path = stringAt(fields, key);
    return path ? resolve(folder, path) : undefined;
  };
  const caData = stringAt(cluster.fields, 'certificate-authority-data');
  return {
    origin: `context "${name}" in ${where}`,
    context: name,
    cluster: {
      name,
      server,
      caData,
      caFile: pathOf(cluster, 'certificate-authority'),
      skipTLSVerify: cluster.fields['insecure-skip-tls-verify'] === true,
      tlsServerName: stringAt(cluster.fields, 'tls-server-name'),
      proxyUrl:
        stringAt(cluster.fields, 'proxy-url') ||
        (URL.canParse(server) ? proxyFromEnvironment(new URL(server)) : undefined),
    },
    user: {
      name,
      token: textOf(user.fields.token),
      username: textOf(user.fields.username),
      password: textOf(user.fields.password),
      certData: stringAt(user.fields, 'client-certificate-data'),
      certFile: pathOf(user, 'client-certificate'),
      keyData: stringAt(user.fields, 'client-key-data'),
      keyFile: pathOf(user, 'client-key'),
      impersonateUser: textOf(user.fields.as),
      authProvider: user.fields['auth-provider'],
    },
    plugin: isRecord(user.fields.exec)
      ? pluginOf(user.fields.exec, user.folder, cluster.fields, pathOf(cluster, 'certificate-authority'))
      : undefined,
    tokenFile: pathOf(user, 'tokenFile') ?? pathOf(user, 'token-file'),
    impersonateGroups: stringsAt(user.fields, 'as-groups'),
  };
}

/** A token of digits that has no quotes is a number to YAML. */
function textOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

function pluginOf(exec: RawObject, folder: string, cluster: RawObject, caFile: string | undefined): Plugin {
  const command = stringAt(exec, 'command') ?? '';
  const variables = recordsAt(exec, 'env').map(
    (one) => [stringAt(one, 'name') ?? '', textOf(one.value) ?? ''] as const,
  );
  return {
    command: command.includes('/') ? resolve(folder, command) : command,
    args: stringsAt(exec, 'args'),
    env: Object.fromEntries(variables),
    apiVersion: stringAt(exec, 'apiVersion'),
    installHint: stringAt(exec, 'installHint'),
    isInteractive: exec.interactiveMode !== 'Never' && isatty(0),
    cluster: exec.provideClusterInfo === true ? clusterInfoOf(cluster, caFile) : undefined,
  };
}

function clusterInfoOf(cluster: RawObject, caFile: string | undefined): RawObject {
  const keys = ['server', 'tls-server-name', 'insecure-skip-tls-verify', 'certificate-authority-data', 'proxy-url'];
  const own = recordsAt(cluster, 'extensions').find(({ name }) => name === 'client.authentication.k8s.io/exec');
  return {
    ...Object.fromEntries(keys.map((key) => [key, cluster[key]])),
    ...(caFile !== undefined && { 'certificate-authority-data': readFileSync(caFile, 'base64') }),
    config: own?.extension,
  };
}
