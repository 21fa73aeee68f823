import { checksOf, type Problem, type Result } from '../../core/check.ts';
import type { Finding } from '../../core/finding.ts';
import type { Doubts } from '../model/doubts.ts';
import type { Occupancy } from '../model/occupancy.ts';
import type { Orphans } from '../model/orphans.ts';
import type { CheckContext, ClusterInputs, PlatformSnapshot } from '../model/snapshot.ts';
import { OTHER_PODS } from '../model/volume.ts';
import type { Platform } from '../platforms/platform.ts';

interface ClusterInput extends CheckContext, ClusterInputs {
  readonly occupancy: Occupancy;
}

export interface PlatformInput extends CheckContext, ClusterInputs, PlatformSnapshot {
  readonly orphans: Orphans;
  readonly doubts: Doubts;
  /** What the checks before this one have found in the cluster. */
  readonly findings: readonly Finding[];
}

export const clusterCheck = checksOf<ClusterInput>({ name: 'cluster', labels: ['workspace_cluster'] });

export const platformCheck = checksOf<PlatformInput>({ name: 'platform', labels: ['workspace_cluster', 'platform'] });

/** The part of a result that asks for `otherPods`, and says that the answer waits for them. */
export function otherPodsOf({ name }: Platform): Pick<Result<never>, 'lookups' | 'unchecked'> {
  return { lookups: [{ source: OTHER_PODS, name }], unchecked: 'all' };
}

/** Makes the alert quote the message, which must then be fit for a label. */
export function noted<P extends Problem>(problem: P): P {
  return { note: problem.message, ...problem };
}

/** The labels of `workspaceSubject`, and how an alert words them. */
export const WORKSPACE = ['workspace_namespace', 'workspace_id'];
export const THE_WORKSPACE = '{workspace_id} in {workspace_cluster}/{workspace_namespace}';
