import * as z from 'zod';
import type { Fields } from '../core/fields.ts';
import type { Labelled, Labelling, UserLabels } from '../core/labels.ts';
import type { Obtain } from '../core/target.ts';
import type { Domain } from '../domain.ts';
import type { Cluster } from '../kubernetes/cluster.ts';
import { openCluster, openDumps } from '../kubernetes/open.ts';
import { workspaceRefinements } from './alerts.ts';
import { WORKSPACE_CHECKS } from './checks/index.ts';
import { workspaceMetrics } from './metrics.ts';
import { platformFor } from './platforms/catalogue.ts';
import { BY_RESOURCE_ONLY, type PlatformConfig, type Purpose } from './platforms/schema.ts';
import { platformsOf, type WorkspacesConfig, workspacesSchema } from './schema.ts';
import type { OpenPlatform } from './source/platform-feed.ts';
import { PolledRecords } from './source/polled.ts';
import { readerFor } from './source/readers.ts';
import { ClusterWorkspaces } from './target.ts';

export interface WorkspacesSections {
  readonly workspaces?: WorkspacesConfig | undefined;
}

export const workspacesSections = (folder: string): Fields<WorkspacesSections> => ({
  workspaces: z.lazy(() => workspacesSchema(folder)).optional(),
});

const LABEL_KEYS = ['workspace_cluster', 'platform', 'workspace_namespace'];

export const workspaces: Domain<WorkspacesSections> = {
  name: 'workspaces',
  title: 'Workspaces',
  checks: WORKSPACE_CHECKS,
  metrics: workspaceMetrics,
  labelKeys: LABEL_KEYS,
  refinements: workspaceRefinements,
  bundle: async () => (await import('./bundle.ts')).bundle,
  isConfigured: (config) => config.workspaces !== undefined,
  labelsIn: ({ workspaces: config }) =>
    config ? [config.namespaceLabels, ...[...config.clusters, ...config.platforms].map(({ labels }) => labels)] : [],
  open({ workspaces: config }, obtain) {
    const clusters = config?.clusters.map((cluster) => openCluster(cluster, obtain)) ?? [];
    if (config) openWorkspaces(config, clusters, obtain);
  },
};

/** Opens dumps in place of the configured clusters. Nothing is dialled but a platform's database or API. */
export function openDumpTargets(
  config: WorkspacesSections,
  dumps: readonly string[],
  obtain: Obtain,
  namespaces?: readonly string[],
): void {
  openWorkspaces(config.workspaces ?? workspacesSchema('.').parse({}), [openDumps(dumps, obtain, namespaces)], obtain);
}

/** Opens the platforms' databases and APIs, and a target for each cluster. */
export function openWorkspaces(
  config: WorkspacesConfig,
  clusters: readonly Cluster[],
  obtain: Obtain,
  purpose: Purpose = 'check',
): readonly ClusterWorkspaces[] {
  const { clusters: _, platforms: named, ...common } = config;
  const discover = named.length === 0;
  const configs = platformsOf(config, purpose);

  return clusters.map((cluster) => {
    // Dumps on the command line stand in for whichever cluster they were taken from.
    const isConfigured = config.clusters.some(({ name }) => name === cluster.name);
    const here = configs.filter((platform) => !isConfigured || (platform.clusters?.includes(cluster.name) ?? true));
    const platforms = here.map((platform) => ({
      ...openPlatform(platform, config, obtain),
      takesUnplaced: !isConfigured || (platform.clusters?.[0] ?? config.clusters[0]?.name) === cluster.name,
      isByResourceOnly: discover && BY_RESOURCE_ONLY.includes(platform.type),
    }));
    const settings = { ...common, discover, labelling: labellingOf(cluster.name, here, config) };
    return obtain({
      type: ClusterWorkspaces,
      kind: 'workspaces',
      noun: 'cluster',
      name: cluster.name,
      settings: { ...settings, platforms: here },
      labelling: settings.labelling,
      needs: [cluster, ...platforms.flatMap(({ polled }) => polled ?? [])],
      open: (context, previous) => new ClusterWorkspaces(cluster, platforms, settings, context, previous),
    });
  });
}

function labellingOf(cluster: string, platforms: readonly PlatformConfig[], { clusters }: WorkspacesConfig): Labelling {
  const ofPlatforms = platforms.flatMap(({ name, labels }): Labelled[] => [
    { subject: { workspace_cluster: cluster, platform: name }, labels },
    { subject: { source: 'platform', target: `${cluster}/${name}` }, labels },
  ]);
  return {
    // A dump on the command line is of the configured cluster, if there is only one.
    labels: (clusters.length === 1 ? clusters[0] : clusters.find(({ name }) => name === cluster))?.labels,
    keys: LABEL_KEYS,
    subjects: [{ subject: { workspace_cluster: cluster } }, ...ofPlatforms],
  };
}

/** A database or API serves all of the platform's clusters, so it takes the labels that those agree on. */
function sharedLabels({ clusters: names, labels }: PlatformConfig, { clusters }: WorkspacesConfig): UserLabels {
  const served = clusters.filter(({ name }) => names?.includes(name) ?? true);
  const agreed = Object.entries(served[0]?.labels ?? {}).filter(([name, value]) =>
    served.every((cluster) => cluster.labels?.[name] === value),
  );
  return { ...Object.fromEntries(agreed), ...labels };
}

function openPlatform(config: PlatformConfig, section: WorkspacesConfig, obtain: Obtain): OpenPlatform {
  const platform = platformFor(config);
  const reader = readerFor(config);
  if (!reader || !('pollInterval' in config)) return { platform, polled: undefined };
  const { name, allowEmpty, pollInterval } = config;
  const polled = obtain({
    type: PolledRecords,
    kind: 'platform',
    name,
    settings: config,
    labelling: { labels: sharedLabels(config, section) },
    open: ({ changed, once }) => new PolledRecords({ name, reader, pollInterval, allowEmpty, once, changed }),
  });
  return { platform, polled };
}
