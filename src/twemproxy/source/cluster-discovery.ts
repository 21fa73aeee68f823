/** Finds a proxy in Kubernetes, where saas-operator keeps a TwemproxyConfig, a ConfigMap of its name, and sidecars. */
import { isIP } from 'node:net';
import { failed, LOADING, type Reading, ready } from '../../core/reading.ts';
import type {
  Cluster,
  Listing,
  ObjectIdentity,
  Query,
  RawObject,
  ResourceKind,
  Watch,
} from '../../kubernetes/cluster.ts';
import { CONFIG_MAPS, PODS } from '../../kubernetes/kinds.ts';
import { deploymentOf } from '../../kubernetes/owners.ts';
import { labelOf, recordsAt, stringAt, timeAt, valueAt } from '../../kubernetes/raw.ts';
import { configuredIntents, type Discovery, type Intents, type Pod, type PoolIntent } from '../model/snapshot.ts';
import { INTENTS, type ProxyConfig } from '../schema.ts';
import { parseFile } from './file-discovery.ts';
import { TWEMPROXY_CONFIGS } from './kinds.ts';

const SYNC_LABEL = 'saas.3scale.net/twemproxyconfig.sync';
/** Kubernetes' own convention, then the operator's: its canary Deployments' names end in `-canary`. */
const TRACK_LABELS = ['track', 'deployment'];

export function discoverInCluster(config: ProxyConfig, cluster: Cluster, changed: () => void): Discovery {
  const {
    namespace = '',
    twemproxyConfig,
    configMap = twemproxyConfig ?? '',
    configMapKey = 'nutcracker.yml',
  } = config;
  const file = `ConfigMap ${namespace}/${configMap}, ${configMapKey}`;
  const watches: Watch<unknown>[] = [];

  function follow<T>(query: Query<T>): () => Reading<readonly T[]> {
    const watch = cluster.watch({ ...query, namespace }, changed);
    watches.push(watch);
    return () => itemsOf(watch.listing(), cluster);
  }

  /** The server picks the object by name, so no other ConfigMap is ever sent. */
  function followOne<T>(
    kind: ResourceKind,
    name: string,
    project: (object: RawObject) => Reading<T>,
  ): () => Reading<T> {
    const items = follow({ kind, fieldSelector: `metadata.name=${name}`, project });
    return () => {
      const reading = items();
      if (reading.state !== 'ready') return reading;
      return reading.value[0] ?? failed(`cluster ${cluster.name} has no ${kind.kind} ${namespace}/${name}`);
    };
  }

  const intents =
    twemproxyConfig === undefined
      ? () => ready(configuredIntents(config))
      : followOne(TWEMPROXY_CONFIGS, twemproxyConfig, (resource) =>
          intentsOf(resource, `TwemproxyConfig ${namespace}/${twemproxyConfig}`),
        );
  const contents = followOne(CONFIG_MAPS, configMap, (object) => {
    const text = stringAt(object, 'data', configMapKey);
    return text === undefined
      ? failed(`${file}: no such key; set configMapKey`)
      : parseFile(text, file, timeOfChange(object, configMapKey));
  });
  const labelSelector = config.pods?.selector ?? (twemproxyConfig && `${SYNC_LABEL}=${twemproxyConfig}`);
  const trackLabels = config.pods?.trackLabel === undefined ? TRACK_LABELS : [config.pods.trackLabel];
  const pods =
    labelSelector === undefined
      ? undefined
      : follow({ kind: PODS, labelSelector, project: (pod, identity) => runningPod(pod, identity, trackLabels) });

  return {
    layout: () => ({ fileName: file, intents: intents(), file: contents(), pods: pods?.() }),
    stop: () => watches.forEach((watch) => watch.close()),
  };
}

/** No pod has read an older file than the one that its ConfigMap was created with. */
function timeOfChange(configMap: RawObject, key: string): number {
  const created = timeAt(configMap, 'metadata', 'creationTimestamp');
  const writes = recordsAt(configMap, 'metadata', 'managedFields')
    .filter((entry) => valueAt(entry, 'fieldsV1', 'f:data', `f:${key}`) !== undefined)
    .flatMap((entry) => timeAt(entry, 'time') ?? []);
  const written = Math.max(...writes.filter((time) => time !== created));
  // The API server gives whole seconds.
  return Math.min(written + 1000, Date.now());
}

function itemsOf<T>(listing: Listing<T>, cluster: Cluster): Reading<readonly T[]> {
  if (listing.state === 'loading') return LOADING;
  if (listing.state === 'failed') return failed(`cluster ${cluster.name}: ${listing.error}`);
  return ready(listing.value ?? []);
}

function intentsOf(resource: RawObject, what: string): Reading<Intents> {
  const intents = new Map<string, PoolIntent>();
  for (const pool of recordsAt(resource, 'spec', 'serverPools')) {
    const name = stringAt(pool, 'name');
    if (name === undefined) return failed(`${what}: a pool has no name`);
    const intent = INTENTS.find((known) => known === (stringAt(pool, 'target') ?? 'masters'));
    if (!intent) return failed(`${what}: the target of pool "${name}" is neither ${INTENTS.join(' nor ')}`);
    const topology = recordsAt(pool, 'topology').map(
      (entry) => [stringAt(entry, 'shardName') ?? '', stringAt(entry, 'physicalShard') ?? ''] as const,
    );
    intents.set(name, { intent, topology: new Map(topology) });
  }
  return intents.size > 0 ? ready(intents) : failed(`${what}: spec.serverPools is empty`);
}

/** A pod that is being deleted is let go at once, so that the probe's connection does not hold up its draining. */
function runningPod(
  pod: RawObject,
  { name, uid, deletion, owners }: ObjectIdentity,
  trackLabels: readonly string[],
): Pod | undefined {
  const ip = stringAt(pod, 'status', 'podIP') ?? '';
  if (deletion !== undefined || stringAt(pod, 'status', 'phase') !== 'Running' || isIP(ip) === 0) return undefined;
  const track = trackLabels.map((key) => labelOf(pod, key)).find((value) => value !== undefined) ?? '';
  const readiness = recordsAt(pod, 'status', 'conditions').find((condition) => condition.type === 'Ready');
  return {
    name,
    uid,
    ip,
    track: /(?:^|[-_.])canary$/.test(track) ? 'canary' : 'main',
    isReady: readiness?.status !== 'False',
    deployment: deploymentOf(pod, owners),
  };
}
