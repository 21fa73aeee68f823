import type { Query } from '../../kubernetes/cluster.ts';
import { CLAIMS, JOBS, PODS } from '../../kubernetes/kinds.ts';
import { type Job, projectJob } from '../model/job.ts';
import { loosePodQuery, withLoosePods } from '../model/loose-pods.ts';
import { type Pod, projectPod } from '../model/pod.ts';
import type { PodState } from '../model/pod-state.ts';
import { withRefusal } from '../model/refusal.ts';
import { type Claim, claimQuery, otherPodQuery } from '../model/volume.ts';
import { projectObject, type WorkspaceObject } from '../model/workspace-object.ts';
import { type Platform, selectorOf } from '../platforms/platform.ts';
import type { WorkspaceRecord } from '../model/record.ts';

/** What is asked of a cluster for one platform: one query for each kind. */
export interface PlatformQueries {
  readonly records: Query<WorkspaceRecord> | undefined;
  readonly pods: Query<Pod>;
  readonly jobs: Query<Job> | undefined;
  readonly others: readonly Query<WorkspaceObject>[];
  readonly claims: Query<Claim> | undefined;
  readonly otherPods: Query<PodState>;
  readonly loosePods: Query<Pod>;
}

export function queriesOf(platform: Platform): PlatformQueries {
  const { resource, kinds, idLabel, namespace } = platform;
  const scope = { namespace, labelSelector: selectorOf(platform) };
  return {
    records: resource,
    pods: { kind: PODS, ...scope, project: (pod, identity) => projectPod(platform, pod, identity) },
    jobs: kinds.includes(JOBS)
      ? { kind: JOBS, ...scope, project: (job, identity) => projectJob(platform, job, identity) }
      : undefined,
    others: kinds
      .filter((kind) => kind !== JOBS)
      .map((kind) => ({
        kind,
        namespace,
        labelSelector: selectorOf(platform, undefined, kind),
        project: (object, identity) =>
          withLoosePods(platform, withRefusal(projectObject(platform, object, identity), object), object),
      })),
    claims: kinds.includes(CLAIMS) ? { ...claimQuery(platform.isCommonClaim), namespace } : undefined,
    otherPods: { ...otherPodQuery(idLabel), namespace },
    loosePods: loosePodQuery(platform),
  };
}
