/** Joins the addresses that Sentinel gives to pods. */
import { isIP } from 'node:net';
import { type Address, formatAddress } from '../../core/address.ts';
import { groupBy } from '../../core/grouping.ts';

export interface RedisPod {
  readonly namespace: string;
  readonly name: string;
  readonly uid: string;
  /** Its host name, and its addresses. */
  readonly hosts: readonly string[];
  readonly ports: readonly number[];
  readonly node: string | undefined;
  /** Those of its labels that may tell its role, each as `KEY=VALUE`. */
  readonly roles: readonly string[];
  readonly isDeleted: boolean;
  /** Its address is then no longer its own. */
  readonly isFinished: boolean;
}

/** The pods that may run a group's servers and sentinels. */
export class Pods {
  readonly #byUid: ReadonlyMap<string, RedisPod>;
  readonly #byHost: ReadonlyMap<string, readonly { readonly pod: RedisPod }[]>;
  /** Each poll asks again, and thousands of pods can share a host name or a node's address. */
  readonly #answers = new Map<string, RedisPod | undefined>();

  constructor(pods: readonly RedisPod[]) {
    this.#byUid = new Map(pods.map((pod) => [pod.uid, pod]));
    const live = [...this.#byUid.values()].filter(({ isFinished }) => !isFinished);
    this.#byHost = groupBy(
      live.flatMap((pod) => pod.hosts.map((host) => ({ host, pod }))),
      ({ host }) => host,
    );
  }

  at(address: Address): RedisPod | undefined {
    const key = formatAddress(address);
    if (!this.#answers.has(key)) this.#answers.set(key, this.#find(address));
    return this.#answers.get(key);
  }

  isDeleted(uid: string): boolean {
    return this.#byUid.get(uid)?.isDeleted ?? true;
  }

  /** Pods on the host's network share an address, and then the port decides. */
  #find({ host, port }: Address): RedisPod | undefined {
    // POD.SERVICE.NAMESPACE.svc.cluster.local, or the start of that.
    const [name = '', , namespace] = isIP(host) === 0 ? host.split('.') : [host];
    const pods = (this.#byHost.get(name) ?? [])
      .map(({ pod }) => pod)
      .filter((pod) => (namespace ?? pod.namespace) === pod.namespace);
    const chosen = pods.length > 1 ? pods.filter(({ ports, isDeleted }) => ports.includes(port) && !isDeleted) : pods;
    return chosen.length === 1 ? chosen[0] : undefined;
  }
}
