import type { UserLabels } from '../core/labels.ts';
import type { Obtain } from '../core/target.ts';
import type { Cluster } from './cluster.ts';
import { DumpCluster, type DumpSettings } from './dump/dump-cluster.ts';
import { LiveCluster } from './live/live-cluster.ts';
import { type ClusterConfig, DEFAULT_CLUSTER } from './schema.ts';

export function openCluster(config: ClusterConfig, obtain: Obtain): Cluster {
  const { name, file, namespaces, labels, kubectlContext } = config;
  if (file !== undefined) return openDump({ name, paths: [file], namespaces, kubectlContext }, obtain, labels);
  return obtain({
    type: LiveCluster,
    kind: 'kubernetes',
    noun: 'cluster',
    name,
    settings: config,
    labelling: { labels },
    open: (context) => new LiveCluster(config, context),
  });
}

/** One cluster from several files. `-` is standard input. */
export function openDumps(paths: readonly string[], obtain: Obtain, namespaces?: readonly string[]): Cluster {
  return openDump({ name: DEFAULT_CLUSTER.name, paths: [...new Set(paths)], namespaces }, obtain);
}

function openDump(settings: DumpSettings, obtain: Obtain, labels?: UserLabels): Cluster {
  const { name } = settings;
  return obtain({
    type: DumpCluster,
    kind: 'kubernetes',
    noun: 'cluster',
    name,
    settings,
    labelling: { labels },
    open: (context) => new DumpCluster(settings, context),
  });
}
