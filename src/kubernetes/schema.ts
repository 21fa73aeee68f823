import * as z from 'zod';
import { duration, filePath, type Parsed, text, uniqueNames } from '../core/fields.ts';
import { uniqueBy } from '../core/grouping.ts';
import { subjectLabelsField } from '../core/labels.ts';

export type ClusterConfig = Parsed<typeof clusterSchema> & {
  /** Its kubeconfig or context came from the command line. */
  readonly isFromFlags?: boolean;
};

export function namespaceName(): z.ZodString {
  return text().regex(
    /^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$/,
    'is not a namespace: one name of lower-case letters, digits and "-", with no wildcard',
  );
}

export function namespaceList() {
  return z
    .array(namespaceName())
    .min(1, 'is empty; leave the key out to read all namespaces')
    .transform((names) => [...new Set(names)].sort());
}

export function clusterSchema(folder: string) {
  return z
    .strictObject({
      name: text().describe('The label workspace_cluster, and the target of the source.'),
      labels: subjectLabelsField,
      kubeconfig: filePath(folder)
        .optional()
        .describe("Default: the pod's service account, else $KUBECONFIG, else ~/.kube/config."),
      context: text().optional().describe("Default: the kubeconfig's current context."),
      kubectlContext: text()
        .optional()
        .describe(
          "The cluster's context in the kubeconfigs of those on call, for commands. Default: the context in use.",
        ),
      namespaces: namespaceList()
        .optional()
        .describe('Read only these namespaces, and no nodes. Default: the whole cluster.'),
      file: filePath(folder)
        .optional()
        .describe(
          'A dump from kubectl, or a folder of dumps, in place of a live cluster. It is read again when it changes.',
        ),
      timeout: duration({ min: 1000, max: 600_000 })
        .prefault('15s')
        .describe('How long the API server may take to answer.'),
      watchTimeout: duration({ min: 1000, max: 3_600_000 })
        .prefault('20s')
        .describe('How often a watch is renewed. One that stays silent for this and `timeout` counts as broken.'),
    })
    .superRefine((cluster, context) => {
      for (const key of ['kubeconfig', 'context'] as const) {
        if (cluster.file !== undefined && cluster[key] !== undefined) {
          context.addIssue({ code: 'custom', path: [key], message: 'is for a live cluster; remove it, or `file`' });
        }
      }
    });
}

/** The cluster that is opened when none is configured. */
export const DEFAULT_CLUSTER: ClusterConfig = clusterSchema('.').parse({ name: 'default' });

export interface ClusterSection {
  /** For proxies and discovery. No workspace check runs in these. */
  readonly clusters: readonly ClusterConfig[];
  readonly workspaces?: { readonly clusters: readonly ClusterConfig[] } | undefined;
}

export function clustersSchema(folder: string) {
  return z
    .array(clusterSchema(folder))
    .superRefine(uniqueNames)
    .describe(
      'Clusters that a proxy or sentinelDiscovery can name. Unlike workspaces.clusters, they turn no check on.',
    );
}

/** The clusters that a proxy or a discovery may name. */
export function clustersOf({ clusters, workspaces }: ClusterSection): readonly ClusterConfig[] {
  return uniqueBy([...clusters, ...(workspaces?.clusters ?? [DEFAULT_CLUSTER])], ({ name }) => name);
}

/** One name is one source, so it cannot stand for two clusters. */
export function checkClusterNames({ clusters, workspaces }: ClusterSection, context: z.RefinementCtx): void {
  clusters.forEach(({ name }, index) => {
    if (!workspaces?.clusters.some((other) => other.name === name)) return;
    const message = `"${name}" is also a cluster of workspaces; give it there only, or use another name`;
    context.addIssue({ code: 'custom', path: ['clusters', index, 'name'], message });
  });
}

export function checkClusterReference(
  config: ClusterSection,
  name: string | undefined,
  path: PropertyKey[],
  context: z.RefinementCtx,
): void {
  const names = clustersOf(config).map((cluster) => cluster.name);
  if (name === undefined || names.includes(name)) return;
  context.addIssue({ code: 'custom', path, message: `no cluster "${name}"; the clusters are: ${names.join(', ')}` });
}
