/** Reduces pods and workloads to what discovery reads. */
import { isIP } from 'node:net';
import type { ObjectIdentity, RawObject } from '../../kubernetes/cluster.ts';
import { labelOf, numberAt, recordAt, recordsAt, stringAt } from '../../kubernetes/raw.ts';
import { type LabelSelector, matchesLabels } from '../../kubernetes/selector.ts';
import type { DiscoveryConfig } from '../discovery-schema.ts';
import type { SentinelPod, Workload } from '../model/discovered.ts';
import type { RedisPod } from '../model/pods.ts';
import { DEFAULT_PORT } from '../schema.ts';

type Search = Pick<DiscoveryConfig, 'groupLabel' | 'port'>;

/** An evicted pod stays listed beside its successor, with an address that is no longer its own. */
const isFinished = (pod: RawObject): boolean =>
  ['Succeeded', 'Failed'].includes(stringAt(pod, 'status', 'phase') ?? '');

export function redisPod(
  pod: RawObject,
  { namespace, name, uid, deletion }: ObjectIdentity,
  roleKeys: readonly string[],
): RedisPod {
  const addresses = [
    stringAt(pod, 'status', 'podIP'),
    ...recordsAt(pod, 'status', 'podIPs').map((one) => stringAt(one, 'ip')),
  ];
  return {
    namespace,
    name,
    uid,
    hosts: [...new Set([stringAt(pod, 'spec', 'hostname') ?? name, ...addresses.filter((ip) => ip !== undefined)])],
    ports: portsOf(pod).flatMap(({ port }) => port ?? []),
    node: stringAt(pod, 'spec', 'nodeName'),
    roles: roleKeys.filter((key) => labelOf(pod, key) !== undefined).map((key) => `${key}=${labelOf(pod, key)}`),
    isDeleted: deletion !== undefined,
    isFinished: isFinished(pod),
  };
}

/** A StatefulSet or Deployment whose pods the entry would find. */
export function workloadOf(
  workload: RawObject,
  { namespace }: ObjectIdentity,
  entry: Search,
  selector: LabelSelector,
): Workload | undefined {
  const template = recordAt(workload, 'spec', 'template');
  const value = labelOf(template, entry.groupLabel);
  if (!value || !matchesLabels(selector, recordAt(template, 'metadata', 'labels'))) return undefined;
  if (entry.port === undefined && !declaredPort(template)) return undefined;
  return { group: `${namespace}/${value}`, wanted: numberAt(workload, 'spec', 'replicas') ?? 1 };
}

export function sentinelPod(
  pod: RawObject,
  { namespace, name, uid, deletion, owners }: ObjectIdentity,
  { groupLabel, port: configuredPort }: Search,
): SentinelPod | undefined {
  const declared = declaredPort(pod, configuredPort);
  const port = configuredPort ?? declared?.port;
  if (port === undefined || isFinished(pod)) return undefined;
  const host = stringAt(pod, 'status', 'podIP') ?? '';
  const value = labelOf(pod, groupLabel);
  const readiness = recordsAt(pod, 'status', 'conditions').find(({ type }) => type === 'Ready');
  return {
    name: `${namespace}/${name}`,
    uid,
    group: value ? `${namespace}/${value}` : undefined,
    address: isIP(host) === 0 ? undefined : { host, port },
    isReady: readiness === undefined || readiness.status === 'True',
    isDeleted: deletion !== undefined,
    isOwned: owners.length > 0,
    container: declared?.container,
  };
}

interface Port {
  readonly port: number | undefined;
  readonly name: string;
  readonly container: string | undefined;
}

function portsOf(pod: RawObject): Port[] {
  // A native sidecar is listed among the init containers.
  const containers = [...recordsAt(pod, 'spec', 'containers'), ...recordsAt(pod, 'spec', 'initContainers')];
  return containers.flatMap((container) =>
    recordsAt(container, 'ports').map((each) => ({
      port: numberAt(each, 'containerPort'),
      name: stringAt(each, 'name') ?? '',
      container: stringAt(container, 'name'),
    })),
  );
}

function declaredPort(pod: RawObject, wanted = DEFAULT_PORT): Port | undefined {
  const ports = portsOf(pod);
  return (
    ports.find(({ port }) => port === wanted) ??
    ports.find(({ name }) => name.includes('sentinel') && !/metrics|exporter/.test(name))
  );
}
