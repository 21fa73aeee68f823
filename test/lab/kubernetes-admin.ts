/** The tests' own way into an API server. It shares no code with the client that they test. */
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ResourceKind } from '../../src/kubernetes/cluster.ts';
import { until } from './wait.ts';

export interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; [key: string]: any };
  [key: string]: any;
}

export interface Rule {
  apiGroups: string[];
  resources: string[];
  verbs: string[];
}

export function readRules(kinds: readonly ResourceKind[], verbs = ['get', 'list', 'watch']): Rule[] {
  return kinds.map(({ group, plural }) => ({ apiGroups: [group], resources: [plural], verbs }));
}

const RBAC = 'rbac.authorization.k8s.io';
const root = (apiVersion: string) => (apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`);
const definitionOf = ({ plural, group }: ResourceKind) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${plural}.${group}` },
});

function remember<T>(known: Map<string, Promise<T>>, key: string, find: () => Promise<T>) {
  if (!known.has(key)) known.set(key, find());
  return known.get(key)!;
}

/** Each method takes a manifest; only `create` and `apply` read more of it than its kind, namespace and name. */
export class Admin {
  readonly #agent: Agent;
  readonly #plurals = new Map<string, Promise<string>>();
  readonly #namespaces = new Map<string, Promise<unknown>>();

  constructor(
    readonly url: string,
    ca: Buffer,
    readonly bearer: string,
  ) {
    this.#agent = new Agent({ ca, keepAlive: true, maxSockets: 16, timeout: 4000 });
  }

  /** Gives the reply, parsed if it is JSON. An error carries the HTTP status as `status`. */
  async request(method: string, path: string, body?: object, type = 'application/json'): Promise<any> {
    const payload = body ? JSON.stringify(body) : '';
    const headers = {
      authorization: `Bearer ${this.bearer}`,
      'content-type': type,
      'content-length': Buffer.byteLength(payload),
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(this.url + path, { method, headers, agent: this.#agent }, resolve)
        .on('error', reject)
        .end(payload);
    });
    const [status, reply] = [response.statusCode!, await text(response)];
    if (status === 429) return sleep(200).then(() => this.request(method, path, body, type));
    if (status >= 300) throw Object.assign(new Error(`${method} ${path}: ${status} ${reply}`), { status });
    return response.headers['content-type']?.includes('json') ? JSON.parse(reply) : reply;
  }

  async #collection({ apiVersion, kind, metadata }: Manifest) {
    const plural = await remember(this.#plurals, `${apiVersion}/${kind}`, () =>
      until(`${apiVersion} ${kind} to be served`, async () => {
        const { resources } = await this.request('GET', root(apiVersion));
        return resources.find((resource: any) => resource.kind === kind && !resource.name.includes('/'))?.name;
      }),
    );
    return `${root(apiVersion)}${metadata.namespace ? `/namespaces/${metadata.namespace}` : ''}/${plural}`;
  }

  async #path(object: Manifest) {
    return `${await this.#collection(object)}/${object.metadata.name}`;
  }

  /** Makes the namespace if it is not there. */
  namespace(name: string): Promise<unknown> {
    return remember(this.#namespaces, name, () =>
      this.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }),
    );
  }

  /** Creates the object, and its namespace if need be, then writes its `status` if it has one. */
  async create(object: Manifest): Promise<Manifest> {
    if (object.metadata.namespace) await this.namespace(object.metadata.namespace);
    const created = await this.request('POST', await this.#collection(object), object);
    return object.status ? this.setStatus(object, object.status) : created;
  }

  /** Creates the object or updates it, by server-side apply. */
  async apply(object: Manifest): Promise<Manifest> {
    if (object.metadata.namespace) await this.namespace(object.metadata.namespace);
    const path = `${await this.#path(object)}?fieldManager=lab&force=true`;
    return this.request('PATCH', path, object, 'application/apply-patch+yaml');
  }

  /** The object as it is now, or undefined if it is gone. */
  async get(object: Manifest): Promise<Manifest | undefined> {
    return this.request('GET', await this.#path(object)).catch((error) => {
      if (error.status !== 404) throw error;
    });
  }

  /** A JSON merge patch: null removes a key, and a list is replaced whole. */
  async patch(object: Manifest, patch: object): Promise<Manifest> {
    return this.request('PATCH', await this.#path(object), patch, 'application/merge-patch+json');
  }

  async setStatus(object: Manifest, status: object): Promise<Manifest> {
    return this.request('PATCH', `${await this.#path(object)}/status`, { status }, 'application/merge-patch+json');
  }

  /** With `gracePeriodSeconds: 0`, a pod that is bound to a node goes at once. */
  async delete(object: Manifest, options: { gracePeriodSeconds?: number } = {}) {
    await this.request('DELETE', await this.#path(object), { propagationPolicy: 'Background', ...options });
  }

  /** Installs a CRD that accepts any fields and has a status, and waits until it is served. */
  async installCrd(kind: ResourceKind) {
    const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
    await this.apply({
      ...definitionOf(kind),
      spec: {
        group: kind.group,
        scope: kind.namespaced ? 'Namespaced' : 'Cluster',
        names: { kind: kind.kind, plural: kind.plural },
        versions: [{ name: kind.version, served: true, storage: true, subresources: { status: {} }, schema }],
      },
    });
    const path = `/apis/${kind.group}/${kind.version}`;
    await until(`${kind.plural} to be served`, async () => {
      await this.request('GET', `${path}/${kind.plural}?limit=1`);
      return (await this.request('GET', path)).resources.some(({ name }: any) => name === kind.plural);
    });
  }

  async removeCrd(kind: ResourceKind) {
    await this.delete(definitionOf(kind));
    await until(`${kind.plural} to go`, async () => !(await this.get(definitionOf(kind))));
  }

  /** Gives a user exactly these rules, across the cluster or in `namespaces`, and waits until they are in force. */
  async grant(user: string, rules: Rule[], namespaces?: string[]) {
    const apiVersion = `${RBAC}/v1`;
    const name = `lab-${user.replaceAll(':', '-')}`;
    // The authorizer reads a cache. A right to something unique shows when that holds this version of the role.
    const marker = `marker-${process.hrtime.bigint()}`;
    const marked = [...rules, { apiGroups: ['lab.example'], resources: [marker], verbs: ['get'] }];
    await this.apply({ apiVersion, kind: 'ClusterRole', metadata: { name }, rules: marked });
    for (const namespace of namespaces ?? [undefined]) {
      await this.apply({
        apiVersion,
        kind: namespace ? 'RoleBinding' : 'ClusterRoleBinding',
        metadata: { name, namespace },
        roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name },
        subjects: [{ apiGroup: RBAC, kind: 'User', name: user }],
      });
      const spec = { user, resourceAttributes: { namespace, group: 'lab.example', resource: marker, verb: 'get' } };
      await until(`the rights of ${user}`, async () => {
        const review = await this.request('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', { spec });
        return review.status.allowed;
      });
    }
  }

  /** A fresh token of a service account. */
  async token(namespace: string, name: string): Promise<string> {
    const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`;
    return (await this.request('POST', path, { spec: { expirationSeconds: 86_400 } })).status.token;
  }

  close() {
    this.#agent.destroy();
  }
}
