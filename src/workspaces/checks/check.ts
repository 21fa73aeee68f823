import { checksOf, type Problem, type Result } from '../../core/check.ts';
import type { Finding } from '../../core/finding.ts';
import type { Variable } from '../model/aim.ts';
import type { OutageSettings } from '../schema.ts';
import type { Failure, Troubles } from '../model/starts/failures.ts';
import type { Trial } from '../model/starts/outages.ts';
import type { Doubts } from '../model/doubts.ts';
import type { Occupancy } from '../model/occupancy.ts';
import type { Orphans } from '../model/orphans.ts';
import type { CheckContext, ClusterInputs, PlatformSnapshot } from '../model/snapshot.ts';
import { OTHER_PODS } from '../model/volume.ts';
import { workspaceKey } from '../model/workspace-object.ts';
import type { Platform } from '../platforms/platform.ts';

export interface ClusterInput extends CheckContext, ClusterInputs {
  readonly occupancy: Occupancy;
  /** Of every platform, with those that are not due yet. */
  readonly failures: readonly Failure[];
  readonly trials: () => readonly Trial[];
  readonly outage: OutageSettings;
}

export interface PlatformInput extends CheckContext, ClusterInputs, PlatformSnapshot, Troubles {
  readonly outage: OutageSettings;
  readonly orphans: Orphans;
  readonly doubts: Doubts;
}

export const nodeCheck = checksOf<ClusterInput, Variable>({
  labels: ['workspace_cluster'],
  culprits: ['node'],
  board: 'nodes',
  variables: ['workspace_cluster', 'node'],
});

export const clusterCheck = checksOf<ClusterInput, Variable>({
  labels: ['workspace_cluster'],
  culprits: ['cause'],
  board: 'workspaces',
  variables: ['workspace_cluster', 'platform'],
});

export const platformCheck = checksOf<PlatformInput, Variable>({
  labels: ['workspace_cluster', 'platform'],
  unit: 'platform',
  culprits: ['workspace_id', 'persistentvolumeclaim'],
  board: 'workspaces',
  variables: ['workspace_cluster', 'platform'],
});

/** The labels of `workspaceSubject`, and how an alert words them. */
export const WORKSPACE = ['workspace_namespace', 'workspace_id'] as const;
export const THE_WORKSPACE = '{workspace_id} in {workspace_cluster}/{workspace_namespace}';

/** `S` are the labels of its subject besides those of the workspace. */
export type WorkspaceProblem<R extends string, S extends string = never> = Problem<
  R,
  (typeof WORKSPACE)[number] | S,
  Variable
>;

/** The keys of the workspaces that these findings are about. */
export function keysOf(findings: readonly Finding[], platform: Platform): Set<string> {
  return new Set(
    findings.map(({ subject }) =>
      workspaceKey(platform, subject.workspace_namespace ?? '', subject.workspace_id ?? ''),
    ),
  );
}

/** The part of a result that asks for `otherPods`, and says that the answer waits for them. */
export function otherPodsOf({ name }: Platform): Pick<Result<never>, 'lookups' | 'unchecked'> {
  return { lookups: [{ source: OTHER_PODS, name }], unchecked: 'all' };
}
