/** What is known of one cluster at one moment, as the checks and the fixes see it. */
import type { KubectlFlags } from '../../kubernetes/kubectl.ts';
import type { Platform } from '../platforms/platform.ts';
import type { Grace } from '../schema.ts';
import type { PodEvents } from './event.ts';
import type { Job } from './job.ts';
import type { Memo } from './memo.ts';
import type { NamespaceValues } from '../../kubernetes/namespaces.ts';
import type { Node } from './node.ts';
import type { Pod } from './pod.ts';
import type { PodState } from './pod-state.ts';
import type { Records, WorkspaceRecord } from './record.ts';
import type { Refusals } from './refusal.ts';
import type { Claims, ReleasedVolume } from './volume.ts';
import type { Workspace } from './workspace-index.ts';
import type { WorkspaceObject } from './workspace-object.ts';

/** A field is undefined while it is unknown. */
export interface PlatformSnapshot {
  readonly platform: Platform;
  readonly records: Records | undefined;
  /** The objects that carry an id, pods and Jobs among them: a list for each kind that could be read. */
  readonly objects: readonly (readonly WorkspaceObject[])[];
  readonly memo: Memo;
  /** Whether `objects` has every kind. */
  readonly complete: boolean;
  readonly pods: readonly Pod[] | undefined;
  /** `pods` is empty only because the dump has none of any kind, so that it proves nothing. */
  readonly podsMissing: boolean;
  /** Those of `pods` that lack the id, and belong to a workload that has it. It is one of the lists of `objects`. */
  readonly loosePods?: readonly Pod[] | undefined;
  /** Whether a record that has no object in any cluster is reported in this one. */
  readonly takesUnplaced?: boolean;
  readonly jobs: readonly Job[] | undefined;
  /** Every claim, with an id or without. */
  readonly claims: Claims | undefined;
  /** The pods with no id that mount a claim. They are read only once a check has asked for them. */
  readonly otherPods: readonly PodState[] | undefined;
  /** The keys of the workspaces whose last pod has gone since the records were read. */
  readonly departed: ReadonlySet<string>;
  /** The records whose backup failed, with those that were deleted a short while ago. */
  readonly failedBackups: readonly (WorkspaceRecord & { readonly shownUntil?: number | undefined })[];
}

/** The workspaces that have objects, by key. Use it at once: another snapshot of the platform changes it. */
export function workspacesIn({ objects, records, memo }: PlatformSnapshot): ReadonlyMap<string, Workspace> {
  return memo.index.of(objects, records?.byKey);
}

/** A field is undefined while it is unknown, and where it is not to be had, as from a dump that lacks it. */
export interface ClusterInputs {
  /** By name. */
  readonly nodes: ReadonlyMap<string, Node> | undefined;
  readonly podEvents: PodEvents | undefined;
  readonly refusals: Refusals | undefined;
  readonly releasedVolumes: readonly ReleasedVolume[] | undefined;
  /** The inputs that are loading or have failed. */
  readonly unknown: ReadonlySet<string>;
}

export interface ClusterSnapshot extends ClusterInputs {
  readonly name: string;
  readonly origin: 'live' | 'dump';
  readonly kubectl?: KubectlFlags | undefined;
  /** The namespaces that were listed; undefined for all. */
  readonly namespaces: readonly string[] | undefined;
  readonly namespaceValues: NamespaceValues | undefined;
  /** Whether owners may be named. */
  readonly ownerNames: boolean;
  /** The platforms that this cluster runs. */
  readonly platforms: readonly PlatformSnapshot[];
  /** False while platforms are being looked for, and there may be one more. */
  readonly allPlatformsKnown: boolean;
}

export interface CheckContext {
  readonly cluster: ClusterSnapshot;
  readonly grace: Grace;
  /** Epoch milliseconds. */
  readonly now: number;
}
