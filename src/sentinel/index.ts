import * as z from 'zod';
import type { Fields } from '../core/fields.ts';
import type { Labelling } from '../core/labels.ts';
import type { Obtain } from '../core/target.ts';
import type { Domain } from '../domain.ts';
import { openCluster } from '../kubernetes/open.ts';
import { checkClusterReference, type ClusterSection, clustersOf } from '../kubernetes/schema.ts';
import { sentinelAlerts } from './alerts/conditions.ts';
import { failoverAlerts, shardFlapping } from './alerts/failovers.ts';
import { SENTINEL_CHECKS } from './checks/index.ts';
import { type DiscoveryConfig, discoverySchema } from './discovery-schema.ts';
import { SentinelDiscovery } from './discovery.ts';
import { sentinelMetrics } from './metrics.ts';
import { looksIn } from './model/discovered.ts';
import type { SentinelGroup } from './model/group-view.ts';
import { type GroupConfig, type SentinelConfig, sentinelSchema } from './schema.ts';
import { configuredEndpoints } from './source/endpoints.ts';
import { PodEndpoints } from './source/pod-endpoints.ts';
import { shardsPart } from './status/shards.ts';
import { WatchedGroup } from './target.ts';

export interface SentinelSections {
  readonly sentinel: readonly SentinelConfig[];
  readonly sentinelDiscovery: readonly DiscoveryConfig[];
}

type Sections = SentinelSections & ClusterSection;

export const sentinelSections = (folder: string): Fields<SentinelSections> => ({
  sentinel: z.lazy(() => sentinelSchema(folder)).default([]),
  sentinelDiscovery: z.lazy(() => discoverySchema(folder)).default([]),
});

export const sentinel: Domain<Sections> = {
  name: 'sentinel',
  title: 'Sentinel',
  checks: SENTINEL_CHECKS,
  metrics: sentinelMetrics,
  labelKeys: ['redis_group'],
  alerts: [...failoverAlerts, ...sentinelAlerts],
  refinements: { SentinelShardFlapping: shardFlapping },
  bundle: async () => (await import('./bundle.ts')).bundle,
  status: shardsPart,
  isConfigured: (config) => config.sentinel.length > 0 || config.sentinelDiscovery.length > 0,
  labelsIn: (config) => [
    ...[...config.sentinel, ...config.sentinelDiscovery, ...config.clusters].map(({ labels }) => labels),
    ...config.sentinelDiscovery.map(({ namespaceLabels }) => namespaceLabels),
  ],
  checkReferences(config, context) {
    for (const [index, { cluster }] of config.sentinelDiscovery.entries()) {
      checkClusterReference(config, cluster, ['sentinelDiscovery', index, 'cluster'], context);
    }
  },
  open(config, obtain) {
    for (const group of config.sentinel) openConfigured(group, obtain);
    if (config.sentinelDiscovery.length === 0) return;
    const discovery = openDiscovery(config, obtain);
    for (const [name, { entry }] of discovery.groups) openDiscovered(name, entry, config, discovery, obtain);
  },
};

/** Whether a group of this name is configured, or could be discovered. */
export function mayHaveGroup({ sentinel: groups, sentinelDiscovery }: SentinelSections, name: string): boolean {
  return groups.some((group) => group.name === name) || sentinelDiscovery.some((entry) => looksIn(entry, name));
}

/** A group that has not been discovered yet is opened all the same, and is down. */
export function openSentinelGroup(name: string, config: Sections, obtain: Obtain): SentinelGroup | undefined {
  const configured = config.sentinel.find((group) => group.name === name);
  if (configured) return openConfigured(configured, obtain);
  const discovery = openDiscovery(config, obtain);
  const entry = discovery.groups.get(name)?.entry ?? config.sentinelDiscovery.find((each) => looksIn(each, name));
  return entry && openDiscovered(name, entry, config, discovery, obtain);
}

function labellingOf({ name, labels }: GroupConfig): Labelling {
  return {
    labels,
    keys: ['redis_group'],
    common: { redis_group: name },
    subjects: [{ subject: { redis_group: name } }],
  };
}

function openConfigured(config: SentinelConfig, obtain: Obtain): SentinelGroup {
  return obtain({
    type: WatchedGroup,
    kind: 'sentinel',
    noun: 'Redis group',
    name: config.name,
    settings: config,
    labelling: labellingOf(config),
    open: (context, previous) =>
      new WatchedGroup(config, (listeners) => configuredEndpoints(config, listeners), context, previous),
  });
}

function openDiscovery(config: Sections, obtain: Obtain): SentinelDiscovery {
  const entries = config.sentinelDiscovery.flatMap((entry) => {
    const cluster = clustersOf(config).find(({ name }) => name === entry.cluster);
    return cluster ? [{ entry, cluster: openCluster(cluster, obtain) }] : [];
  });
  const configured = config.sentinel.map(({ name }) => name);
  return obtain({
    type: SentinelDiscovery,
    kind: 'sentinel',
    noun: 'Redis group',
    name: 'sentinelDiscovery',
    settings: [config.sentinelDiscovery, configured],
    needs: entries.map(({ cluster }) => cluster),
    open: (context, previous) => new SentinelDiscovery(entries, configured, context, previous),
  });
}

function openDiscovered(
  name: string,
  entry: DiscoveryConfig,
  sections: Sections,
  discovery: SentinelDiscovery,
  obtain: Obtain,
): SentinelGroup {
  const cluster = clustersOf(sections).find((each) => each.name === entry.cluster);
  const config = {
    ...entry,
    name,
    labels: { ...cluster?.labels, ...entry.labels, ...discovery.groups.get(name)?.labels },
  };
  const members = discovery.membersOf(name);
  return obtain({
    type: WatchedGroup,
    kind: 'sentinel',
    noun: 'Redis group',
    name,
    settings: config,
    labelling: labellingOf(config),
    needs: [discovery],
    open: (context, previous) =>
      new WatchedGroup(config, (listeners) => new PodEndpoints(name, entry, members, listeners), context, previous),
  });
}
