/** Claims, their volumes, and who mounts them. Neither a common claim nor a pod that mounts it need carry an id. */
import { compareText, groupBy, uniqueBy } from '../../core/grouping.ts';
import { intern } from '../../core/intern.ts';
import type { Query, RawObject } from '../../kubernetes/cluster.ts';
import { CLAIMS, PERSISTENT_VOLUMES, PODS } from '../../kubernetes/kinds.ts';
import { recordAt, stringAt, stringsAt, timeAt } from '../../kubernetes/raw.ts';
import { claimsOf } from './metadata.ts';
import { type PodState, podState } from './pod-state.ts';
import { quantityAt } from './quantity.ts';
import { claimSize } from './workspace-object.ts';

export interface Claim {
  readonly namespace: string;
  readonly name: string;
  /** How far the volume can be shared. */
  readonly reach: 'pod' | 'node' | 'cluster';
  readonly unbound: boolean;
  /** Kept only once it is being deleted. */
  readonly volume: string | undefined;
  readonly storageClass: string | undefined;
  /** It holds the files of all of a platform's workspaces in its namespace. */
  readonly common: boolean;
  readonly bytes: number;
  readonly created: number | undefined;
  readonly deletion: number | undefined;
}

export interface Claims {
  readonly all: readonly Claim[];
  named(namespace: string, name: string): Claim | undefined;
}

const claimKey = (namespace: string, name: string): string => `${namespace}/${name}`;

/** The index is built at the first question, since a healthy fleet asks none. */
export function indexClaims(all: readonly Claim[]): Claims {
  let byKey: Map<string, Claim> | undefined;
  return {
    all,
    named(namespace, name) {
      byKey ??= new Map(all.map((claim) => [claimKey(claim.namespace, claim.name), claim]));
      return byKey.get(claimKey(namespace, name));
    },
  };
}

export function claimQuery(isCommon: (claim: RawObject) => boolean = () => false): Query<Claim> {
  return {
    kind: CLAIMS,
    project(claim, { namespace, name, created, deletion }) {
      // The status has the modes of the bound volume, which may allow more than was asked for.
      const modes = [...stringsAt(claim, 'spec', 'accessModes'), ...stringsAt(claim, 'status', 'accessModes')];
      const shared = modes.includes('ReadWriteMany') || modes.includes('ReadOnlyMany');
      const phase = stringAt(claim, 'status', 'phase');
      return {
        namespace,
        name,
        reach: modes.includes('ReadWriteOncePod') ? 'pod' : shared ? 'cluster' : 'node',
        unbound: phase === 'Pending' || phase === 'Lost',
        volume: deletion === undefined ? undefined : stringAt(claim, 'spec', 'volumeName'),
        storageClass: intern(stringAt(claim, 'spec', 'storageClassName') || undefined),
        common: isCommon(claim),
        bytes: claimSize(claim),
        created,
        deletion,
      };
    },
  };
}

/** A PersistentVolume whose claim has been deleted. */
export interface ReleasedVolume {
  readonly name: string;
  readonly claim: { readonly namespace: string; readonly name: string };
  readonly labels: readonly string[];
  readonly bytes: number;
  /** When it was released or, before Kubernetes 1.29, created. */
  readonly since: number | undefined;
}

export const RELEASED_VOLUMES: Query<ReleasedVolume> = {
  kind: PERSISTENT_VOLUMES,
  optional: true,
  project(volume, { name, created, deletion }) {
    if (stringAt(volume, 'status', 'phase') !== 'Released' || deletion !== undefined) return undefined;
    const claim = recordAt(volume, 'spec', 'claimRef');
    return {
      name,
      claim: { namespace: stringAt(claim, 'namespace') ?? '', name: stringAt(claim, 'name') ?? '' },
      labels: Object.keys(recordAt(volume, 'metadata', 'labels')),
      bytes: quantityAt(volume, 'spec', 'capacity', 'storage'),
      since: timeAt(volume, 'status', 'lastPhaseTransitionTime') ?? created,
    };
  },
};

/** The source of a lookup that asks for a platform's `otherPodQuery`. No platform can have this name. */
export const OTHER_PODS = 'other pods';

/** The unfinished pods that carry no workspace id, and mount a claim or are a Job's, as a backup's are. */
export function otherPodQuery(idLabel: string): Query<PodState> {
  return {
    kind: PODS,
    labelSelector: `!${idLabel}`,
    fieldSelector: 'status.phase!=Succeeded,status.phase!=Failed',
    project(pod, identity) {
      const claims = claimsOf(recordAt(pod, 'spec'));
      const state = podState(pod, identity);
      if (claims.length === 0 && state.job === undefined) return undefined;
      const { namespace, name, uid, created } = identity;
      return { namespace, name, uid, created, claims, ...state };
    },
  };
}

export interface Volumes {
  claim(namespace: string, name: string): Claim | undefined;
  /** The unfinished pods that mount a claim: those that run first, then by name. */
  mountersOf(namespace: string, claim: string): readonly PodState[];
  /** Enough of those on a node to find one that is another pod, or on another node, whichever pod asks. */
  holdersOf(namespace: string, claim: string): readonly PodState[];
}

/** The pods are indexed at the first question, since a healthy fleet asks none. */
export function volumesOf(claims: Claims | undefined, ...pods: readonly (readonly PodState[] | undefined)[]): Volumes {
  let mounts: Map<string, { readonly pod: PodState }[]> | undefined;
  const isPending = ({ phase }: PodState): number => Number(phase === 'pending');
  const mountersOf = remembering((key) => {
    mounts ??= groupBy(
      pods
        .flatMap((list) => list?.filter(({ phase }) => phase !== 'finished') ?? [])
        .flatMap((pod) => pod.claims.map((name) => ({ pod, key: claimKey(pod.namespace, name) }))),
      (mount) => mount.key,
    );
    const mounters = mounts.get(key)?.map(({ pod }) => pod) ?? [];
    return mounters.sort((a, b) => isPending(a) - isPending(b) || compareText(a.name, b.name));
  });
  const holdersOf = remembering((key) => {
    const placed = mountersOf(key).filter(({ node }) => node !== undefined);
    return [...placed.slice(0, 2), ...uniqueBy(placed, ({ node = '' }) => node).slice(0, 2)];
  });
  return {
    claim: (namespace, name) => claims?.named(namespace, name),
    mountersOf: (namespace, claim) => mountersOf(claimKey(namespace, claim)),
    holdersOf: (namespace, claim) => holdersOf(claimKey(namespace, claim)),
  };
}

function remembering<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}
