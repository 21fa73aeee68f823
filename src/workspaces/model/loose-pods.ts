/** Pods that lack the id, and belong to a workspace through a workload that has it. */
import type { Query, RawObject } from '../../kubernetes/cluster.ts';
import { DEPLOYMENTS, PODS, REPLICA_SETS, STATEFUL_SETS } from '../../kubernetes/kinds.ts';
import { stringAt } from '../../kubernetes/raw.ts';
import { ownersOf } from '../../kubernetes/owners.ts';
import type { Platform } from '../platforms/platform.ts';
import { type Pod, projectPod } from './pod.ts';
import { isWorkload } from './runners.ts';
import { objectKey, type WorkspaceObject } from './workspace-object.ts';

type Workload = WorkspaceObject & { readonly hasLoosePods?: true };

export function withLoosePods(
  { idLabel, features }: Platform,
  object: WorkspaceObject | undefined,
  raw: RawObject,
): Workload | undefined {
  if (!object || !features.includes('loose-pods') || !isWorkload(object)) return object;
  const label = stringAt(raw, 'spec', 'template', 'metadata', 'labels', idLabel);
  return label === undefined ? { ...object, hasLoosePods: true } : object;
}

/** Until it is joined, a pod's id is the key of its workload. */
export function loosePodQuery({ idLabel, namespace }: Platform): Query<Pod> {
  const idOf: Platform['idOf'] = (_, pod) => {
    const owner = ownersOf(pod).find(({ kind }) => kind === REPLICA_SETS.kind || kind === STATEFUL_SETS.kind);
    if (owner?.kind !== REPLICA_SETS.kind) return owner && objectKey({ ...owner, namespace: pod.namespace });
    // A ReplicaSet has its Deployment's name and a hash.
    return objectKey({ kind: DEPLOYMENTS.kind, namespace: pod.namespace, name: owner.name.replace(/-\w+$/, '') });
  };
  const labelling = { idLabel, idOf, namespacedIds: false };
  return {
    kind: PODS,
    namespace,
    labelSelector: `!${idLabel}`,
    project: (pod, identity) => projectPod(labelling, pod, identity),
  };
}

/** Joins such pods to their workspaces. Each list is the same object until something in it changes. */
export class LoosePods {
  readonly #joined = new WeakMap<Pod, Pod>();
  #lists: readonly (readonly Workload[] | undefined)[] = [];
  #workloads: ReadonlyMap<string, Workload> = new Map();
  #last:
    { readonly inputs: readonly unknown[]; readonly loose: readonly Pod[]; readonly all: readonly Pod[] } | undefined;

  /** Takes the platform's objects, and tells whether any has loose pods. */
  areIn(lists: readonly (readonly Workload[] | undefined)[]): boolean {
    if (lists.some((list, index) => list !== this.#lists[index])) {
      const workloads = lists.flatMap((list) => list?.filter(({ hasLoosePods }) => hasLoosePods) ?? []);
      [this.#lists, this.#workloads] = [lists, new Map(workloads.map((workload) => [objectKey(workload), workload]))];
    }
    return this.#workloads.size > 0;
  }

  join(labelled: readonly Pod[], candidates: readonly Pod[]): { loose: readonly Pod[]; all: readonly Pod[] } {
    const inputs = [labelled, candidates, this.#workloads];
    if (this.#last?.inputs.every((input, index) => input === inputs[index])) return this.#last;
    const loose = candidates.flatMap((pod) => {
      const workload = this.#workloads.get(pod.id);
      if (!workload) return [];
      const { id, key, home, recordKey } = workload;
      const known = this.#joined.get(pod);
      const joined = known?.key === key ? known : { ...pod, id, key, home, recordKey };
      this.#joined.set(pod, joined);
      return joined;
    });
    this.#last = { inputs, loose, all: labelled.concat(loose) };
    return this.#last;
  }
}
