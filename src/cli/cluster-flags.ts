/** kubectl's flags, and what they do to a configuration. */
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Option } from '@commander-js/extra-typings';
import type { Config } from '../config/config.ts';
import { UsageError } from '../core/errors.ts';
import { type ClusterConfig, DEFAULT_CLUSTER, namespaceName } from '../kubernetes/schema.ts';
import { repeated } from './flags.ts';

export const KUBECONFIG = new Option('--kubeconfig <FILE>', 'As in kubectl.');
export const CONTEXT = new Option('--context <NAME>', 'As in kubectl.');
export const NAMESPACE = new Option(
  '-n, --namespace <NAME>',
  'Only this namespace. May be repeated. Default: all.',
).argParser(repeated);

export interface ClusterFlags {
  readonly kubeconfig?: string;
  readonly context?: string;
  readonly namespace?: readonly string[];
}

export function namespacesOf({ namespace }: ClusterFlags): string[] | undefined {
  const wrong = namespace?.find((name) => !namespaceName().safeParse(name).success);
  if (wrong !== undefined)
    throw new UsageError(`--namespace "${wrong}": takes the name of one namespace; repeat the flag for more`);
  return namespace && [...new Set(namespace)].sort();
}

export function clusterOf(flags: ClusterFlags): ClusterConfig {
  const { kubeconfig, context } = flags;
  const isFromFlags = (kubeconfig ?? context) !== undefined;
  return {
    ...DEFAULT_CLUSTER,
    kubeconfig: kubeconfig && resolve(kubeconfig),
    context,
    namespaces: namespacesOf(flags),
    isFromFlags,
  };
}

export function withClusterFlags(config: Config, flags: ClusterFlags): Config {
  const given = clusterOf(flags);
  if (!given.isFromFlags && !given.namespaces) return config;
  const { workspaces, sentinelDiscovery } = config;
  const namesClusters =
    config.clusters.length > 0 || !isDeepStrictEqual(workspaces?.clusters ?? [DEFAULT_CLUSTER], [DEFAULT_CLUSTER]);
  if (namesClusters && given.isFromFlags) {
    throw new UsageError(
      '--kubeconfig and --context cannot stand beside a file that names its clusters; set them in the file',
    );
  }
  const within = (own: readonly string[] | undefined): string[] | undefined =>
    given.namespaces?.filter((name) => own?.includes(name) ?? true) ?? own?.slice();
  const narrowed = <T extends { readonly namespaces?: readonly string[] | undefined }>(entries: readonly T[]): T[] =>
    entries.map((entry) => ({ ...entry, namespaces: within(entry.namespaces) }));
  const clusters = (own: readonly ClusterConfig[]): ClusterConfig[] => (namesClusters ? narrowed(own) : [given]);
  return {
    ...config,
    clusters: workspaces && !namesClusters ? [] : clusters(config.clusters),
    workspaces: workspaces && { ...workspaces, clusters: clusters(workspaces.clusters) },
    sentinelDiscovery: narrowed(sentinelDiscovery),
  };
}
