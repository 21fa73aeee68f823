import * as z from 'zod';
import { duration, flag, number, type Parsed, uniqueNames } from '../core/fields.ts';
import { labelMap, TARGET_LABELS } from '../core/labels.ts';
import { type ClusterConfig, clusterSchema, DEFAULT_CLUSTER } from '../kubernetes/schema.ts';
import { labelKey, labelSelector } from '../kubernetes/selector.ts';
import { discoverablePlatforms, type PlatformConfig, platformSchema, type Purpose } from './platforms/schema.ts';

export type Grace = Parsed<typeof graceSchema>;
export type OutageSettings = Parsed<typeof outageSchema>;
export type WorkspacesConfig = Parsed<typeof workspacesSchema>;

/** The configured platforms or, with none, those that this command looks for. */
export function platformsOf({ platforms }: WorkspacesConfig, purpose: Purpose = 'check'): readonly PlatformConfig[] {
  return platforms.length > 0 ? platforms : discoverablePlatforms(purpose);
}

function graceSchema() {
  const period = (fallback: string, text: string): z.ZodPrefault<z.ZodType<number, string>> =>
    duration().prefault(fallback).describe(text);
  return z
    .strictObject({
      orphan: period('10m', 'Age of the oldest untracked object, or time since the workspace stopped.'),
      unprotectedNode: period('1m', 'Age of the oldest workspace on a node that may be scaled down.'),
      postStart: period('5m', 'Time since a container started whose postStart hook has not returned.'),
      terminating: period('5m', "Time past a pod's deletionTimestamp."),
      cleanup: period('5m', 'Age of an unfinished storage cleanup.'),
      backup: period('1h', 'Time that a Gitpod workspace has been Stopping.'),
      start: period('10m', 'Time that a workspace has been starting, or a backup Job has waited to run.'),
      stop: period('10m', 'Time since a stop or deletion was requested, while its pod is not being deleted.'),
      storage: period('7d', 'Age of a claim that no workspace uses, or time since a volume was released.'),
    })
    .prefault({});
}

function outageSchema() {
  return z
    .strictObject({
      minWorkspaces: number({ min: 2, whole: true }).prefault(3).describe('How many must fail in one way.'),
      window: duration({ min: 1000 }).prefault('30m').describe('How long a start that has failed counts.'),
    })
    .prefault({});
}

export function workspacesSchema(folder: string) {
  return z
    .strictObject({
      clusters: z
        .array(z.lazy(() => clusterSchema(folder)))
        .superRefine(uniqueNames)
        .prefault([])
        .transform((clusters) => (clusters.length > 0 ? clusters : [DEFAULT_CLUSTER]))
        .describe('The clusters to check, each with the keys of `clusters`. Default: one, named default.'),
      platforms: z
        .array(z.lazy(() => platformSchema(folder)))
        .superRefine(uniqueNames)
        .prefault([])
        .describe('Default: devworkspace, gitpod, kubeflow and agent-sandbox, wherever they are found.'),
      grace: graceSchema().describe("How old a state must be to count, by the objects' own timestamps."),
      outage: outageSchema().describe('When failures count as one outage.'),
      perWorkspaceSeries: flag()
        .prefault(false)
        .describe('Exports the phase, start, last activity and size of every workspace that has a pod.'),
      pinnedNodeSelector: labelSelector()
        .optional()
        .describe('A label selector for nodes whose scale-down is disabled on purpose. They are never `pinned`.'),
      namespaceLabels: labelMap(labelKey(), TARGET_LABELS)
        .prefault({})
        .describe("Labels for findings and alerts, each from this label or annotation of the workspace's namespace."),
      ownerNames: flag().prefault(true).describe('False leaves owners out of details, series and logs.'),
      maxSeries: number({ min: 1, whole: true })
        .prefault(500)
        .describe(
          'The most findings that get series and alerts, per cluster, platform, check and reason. The counts stay exact.',
        ),
    })
    .superRefine(({ clusters, platforms }, context) => {
      const names = clusters.map(({ name }) => name);
      for (const [index, platform] of platforms.entries()) {
        for (const [position, name] of (platform.clusters ?? []).entries()) {
          if (names.includes(name)) continue;
          const message = `no cluster "${name}"; the clusters are: ${names.join(', ')}`;
          context.addIssue({ code: 'custom', path: ['platforms', index, 'clusters', position], message });
        }
        const message = misplacedHub(platform, platforms.slice(0, index), clusters);
        if (message) context.addIssue({ code: 'custom', path: ['platforms', index, 'namespace'], message });
      }
    });
}

/** A hub takes every user's pod in its namespace for its own, so it must be clear which namespace that is. */
function misplacedHub(hub: PlatformConfig, others: readonly PlatformConfig[], clusters: readonly ClusterConfig[]) {
  if (hub.type !== 'jupyterhub') return undefined;
  if (!hub.clusters && clusters.length > 1) return 'may be in any of the clusters; give the hub its `clusters`';
  const runs = (platform: PlatformConfig, { name }: ClusterConfig) => platform.clusters?.includes(name) ?? true;
  for (const cluster of clusters.filter((each) => runs(hub, each))) {
    if (cluster.namespaces?.includes(hub.namespace) === false)
      return `is not among the \`namespaces\` of cluster ${cluster.name}`;
    const rival = others.find(
      (other) =>
        other.type === hub.type &&
        other.namespace === hub.namespace &&
        runs(other, cluster) &&
        (!other.selector || !hub.selector || other.selector === hub.selector),
    );
    if (rival)
      return `is also that of the hub ${rival.name}, and each would take the other's pods for orphans; give each its own \`selector\``;
  }
  return undefined;
}
