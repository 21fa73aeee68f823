import { isIP } from 'node:net';
import { failed, LOADING, type Reading, ready } from '../../core/reading.ts';
import type { Cluster, ObjectIdentity, RawObject } from '../../kubernetes/cluster.ts';
import { PODS } from '../../kubernetes/kinds.ts';
import { labelOf, numberAt, recordsAt, stringAt } from '../../kubernetes/raw.ts';
import type { DiscoveryConfig } from '../discovery-schema.ts';
import type { SentinelPod } from '../model/discovered.ts';
import { DEFAULT_PORT } from '../schema.ts';

export interface PodWatch {
  pods(): Reading<readonly SentinelPod[]>;
  close(): void;
}

/** Follows the sentinel pods of one entry. It asks for no pod outside the entry's namespaces. */
export function watchPods(entry: DiscoveryConfig, cluster: Cluster, changed: () => void): PodWatch {
  const project = (pod: RawObject, identity: ObjectIdentity): SentinelPod | undefined =>
    sentinelPod(pod, identity, entry);
  const watches = (entry.namespaces ?? [undefined]).map((namespace) =>
    cluster.watch({ kind: PODS, namespace, labelSelector: entry.selector, project }, changed),
  );
  return {
    pods() {
      const pods: SentinelPod[] = [];
      const listings = watches.map((watch) => watch.listing());
      if (listings.some(({ state }) => state === 'loading')) return LOADING;
      for (const listing of listings) {
        if (listing.state === 'failed') return failed(listing.error);
        if (listing.state === 'ready') pods.push(...listing.value);
      }
      return ready(pods);
    },
    close: () => watches.forEach((watch) => watch.close()),
  };
}

export function sentinelPod(
  pod: RawObject,
  { namespace, name, uid }: ObjectIdentity,
  { groupLabel, port: configuredPort }: Pick<DiscoveryConfig, 'groupLabel' | 'port'>,
): SentinelPod | undefined {
  const declared = declaredPort(pod, configuredPort);
  const port = configuredPort ?? declared?.port;
  // An evicted pod stays listed beside its successor, with an address that is no longer its own.
  const isFinished = ['Succeeded', 'Failed'].includes(stringAt(pod, 'status', 'phase') ?? '');
  if (port === undefined || isFinished) return undefined;
  const host = stringAt(pod, 'status', 'podIP') ?? '';
  const value = labelOf(pod, groupLabel);
  const readiness = recordsAt(pod, 'status', 'conditions').find(({ type }) => type === 'Ready');
  return {
    name: `${namespace}/${name}`,
    uid,
    group: value ? `${namespace}/${value}` : undefined,
    address: isIP(host) === 0 ? undefined : { host, port },
    isReady: readiness === undefined || readiness.status === 'True',
    container: declared?.container,
  };
}

interface Port {
  readonly port: number | undefined;
  readonly name: string;
  readonly container: string | undefined;
}

function declaredPort(pod: RawObject, wanted = DEFAULT_PORT): Port | undefined {
  // A native sidecar is listed among the init containers.
  const containers = [...recordsAt(pod, 'spec', 'containers'), ...recordsAt(pod, 'spec', 'initContainers')];
  const ports = containers.flatMap((container) =>
    recordsAt(container, 'ports').map((each) => ({
      port: numberAt(each, 'containerPort'),
      name: stringAt(each, 'name') ?? '',
      container: stringAt(container, 'name'),
    })),
  );
  return (
    ports.find(({ port }) => port === wanted) ??
    ports.find(({ name }) => name.includes('sentinel') && !/metrics|exporter/.test(name))
  );
}
