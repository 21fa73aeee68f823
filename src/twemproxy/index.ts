import * as z from 'zod';
import type { Fields } from '../core/fields.ts';
import type { Obtain } from '../core/target.ts';
import type { Domain } from '../domain.ts';
import { openCluster } from '../kubernetes/open.ts';
import { checkClusterReference, type ClusterSection, clustersOf } from '../kubernetes/schema.ts';
import { mayHaveGroup, openSentinelGroup, type SentinelSections } from '../sentinel/index.ts';
import { TWEMPROXY_CHECKS } from './checks/index.ts';
import { twemproxyMetrics } from './metrics.ts';
import { type ProxyConfig, twemproxySchema } from './schema.ts';
import { poolsPart } from './status.ts';
import { Twemproxy } from './target.ts';

export interface TwemproxySections {
  readonly twemproxy: readonly ProxyConfig[];
}

/** A proxy names a Sentinel group, and may name a cluster. */
type Sections = TwemproxySections & SentinelSections & ClusterSection;

export const twemproxySections = (folder: string): Fields<TwemproxySections> => ({
  twemproxy: z.lazy(() => twemproxySchema(folder)).default([]),
});

export const twemproxy: Domain<Sections> = {
  name: 'twemproxy',
  title: 'twemproxy',
  checks: TWEMPROXY_CHECKS,
  metrics: twemproxyMetrics,
  labelKeys: ['proxy'],
  bundle: async () => (await import('./bundle.ts')).bundle,
  status: poolsPart,
  isConfigured: (config) => config.twemproxy.length > 0,
  labelsIn: (config) => config.twemproxy.map(({ labels }) => labels),
  checkReferences,
  open: (config, obtain) => config.twemproxy.forEach((proxy) => openProxy(proxy, config, obtain)),
};

function openProxy(proxy: ProxyConfig, config: Sections, obtain: Obtain): void {
  const group = openSentinelGroup(proxy.sentinel, config, obtain);
  const clusterConfig = clustersOf(config).find(({ name }) => name === proxy.cluster);
  if (!group) return;
  const cluster = clusterConfig && openCluster(clusterConfig, obtain);
  obtain({
    type: Twemproxy,
    kind: 'twemproxy',
    noun: 'proxy',
    name: proxy.name,
    settings: proxy,
    labelling: {
      labels: { ...clusterConfig?.labels, ...group.labels, ...proxy.labels },
      keys: ['proxy'],
      common: { redis_group: group.name },
      subjects: [{ subject: { proxy: proxy.name } }],
    },
    needs: cluster ? [group, cluster] : [group],
    open: (context, previous) => new Twemproxy(proxy, group, cluster, context, previous),
  });
}

function checkReferences(config: Sections, context: z.RefinementCtx): void {
  config.twemproxy.forEach(({ sentinel, cluster }, index) => {
    checkClusterReference(config, cluster, ['twemproxy', index, 'cluster'], context);
    if (mayHaveGroup(config, sentinel)) return;
    const names = config.sentinel.map(({ name }) => name);
    if (config.sentinelDiscovery.length > 0) names.push('NAMESPACE/VALUE in the namespaces of sentinelDiscovery');
    const known = names.length > 0 ? `the groups are: ${names.join(', ')}` : 'there is no sentinel section';
    context.addIssue({
      code: 'custom',
      path: ['twemproxy', index, 'sentinel'],
      message: `no group "${sentinel}"; ${known}`,
    });
  });
}
