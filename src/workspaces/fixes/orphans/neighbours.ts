/** What lies beside an orphan in its namespaces, with an id or without: who owns whom, and who mounts which claim. */
import { groupBy } from '../../../core/grouping.ts';
import type { ObjectIdentity, RawObject, ResourceKind } from '../../../kubernetes/cluster.ts';
import { CLAIMS, JOBS, PODS, REPLICA_SETS } from '../../../kubernetes/kinds.ts';
import { type Owner, ownersOf } from '../../../kubernetes/owners.ts';
import { numberAt, recordAt, recordsAt, stringAt, stringsAt } from '../../../kubernetes/raw.ts';
import { claimsOf, isExempt, type Marks, marksOf } from '../../model/metadata.ts';
import type { Orphan } from '../../model/orphans.ts';
import { type Labelling, membershipOf, objectKey, WORKLOAD_KINDS } from '../../model/workspace-object.ts';
import { Exposed } from './exposed.ts';

export interface Neighbour extends ObjectIdentity {
  /** The workspace id that it carries. */
  readonly id: string | undefined;
  readonly marks: Marks;
  readonly finalizers: readonly string[];
  /** It replaces a pod of its own that is deleted. */
  readonly makesPods: boolean;
  readonly claims: readonly string[];
  /** A StatefulSet's claims are named by one of these and an ordinal. */
  readonly claimPrefixes: readonly string[];
  /** What makes a StatefulSet delete its claims, by its retention policy. */
  readonly dropsClaimsOn: { readonly delete: boolean; readonly scale: boolean };
}

export function projectNeighbour(labelling: Labelling, object: RawObject, identity: ObjectIdentity): Neighbour {
  const { kind, name } = identity;
  const spec = recordAt(object, 'spec');
  const podSpecs = [
    spec,
    recordAt(spec, 'template', 'spec'),
    recordAt(spec, 'jobTemplate', 'spec', 'template', 'spec'),
  ];
  const drops = (when: string): boolean => stringAt(spec, 'persistentVolumeClaimRetentionPolicy', when) === 'Delete';
  return {
    ...identity,
    id: membershipOf(labelling, object, identity)?.id,
    marks: marksOf(object),
    finalizers: stringsAt(object, 'metadata', 'finalizers'),
    makesPods: kind === JOBS.kind || (WORKLOAD_KINDS.includes(kind) && (numberAt(spec, 'replicas') ?? 1) > 0),
    claims: podSpecs.flatMap(claimsOf),
    claimPrefixes: recordsAt(spec, 'volumeClaimTemplates').map(
      (template) => `${stringAt(template, 'metadata', 'name')}-${name}-`,
    ),
    dropsClaimsOn: { delete: drops('whenDeleted'), scale: drops('whenScaled') },
  };
}

export class Neighbourhood {
  readonly #byKey: ReadonlyMap<string, Neighbour>;
  readonly #byNamespace: ReadonlyMap<string, readonly Neighbour[]>;
  readonly #dependents = new Map<string, Neighbour[]>();

  /** The claims and exempt objects that have an unseen owner. */
  readonly #exposed: Exposed<Neighbour>;
  readonly #exposedExempt: Exposed<Neighbour>;
  readonly #kinds: ReadonlySet<string>;

  /** `kinds` are those that were looked for. An owner of one of them that is not here is gone. */
  constructor(neighbours: readonly Neighbour[], kinds: readonly ResourceKind[]) {
    this.#kinds = new Set(kinds.map(({ kind }) => kind));
    this.#byKey = new Map(neighbours.map((neighbour) => [objectKey(neighbour), neighbour]));
    this.#byNamespace = groupBy(neighbours, ({ namespace }) => namespace);
    for (const neighbour of neighbours) {
      for (const owner of this.#ownersOf(neighbour).map(objectKey)) {
        const dependents = this.#dependents.get(owner);
        if (dependents) dependents.push(neighbour);
        else this.#dependents.set(owner, [neighbour]);
      }
    }
    const exposed = neighbours.filter(
      (each) => (each.kind === CLAIMS.kind || isExempt(each)) && this.unseenOwnerOf(each),
    );
    this.#exposed = new Exposed(exposed);
    this.#exposedExempt = new Exposed(exposed.filter(isExempt));
  }

  /** An owner, direct or not, of a kind that is not read, such as a Secret. Anything may own that in turn. */
  unseenOwnerOf(object: ObjectIdentity): Owner | undefined {
    const lineage = [object, ...this.ancestorsOf(object)];
    return lineage.flatMap(ownersOf).find(({ kind }) => !this.#kinds.has(kind));
  }

  /** The claims and exempt objects that its deletion may take with it, through an unseen owner. */
  exposedBy(object: ObjectIdentity, orphan: Orphan, among = this.#exposed): Iterable<Neighbour> {
    return comesAndGoes(object) ? [] : among.hangingOn(orphan, object.namespace);
  }

  /** Whether an exemption keeps it: its own, an owner's, or that of something that would or may go with it. */
  isSpared(object: ObjectIdentity & { readonly marks: Marks }, orphan: Orphan): boolean {
    const kin = [object, ...this.ancestorsOf(object), ...this.casualtiesOf(object, 'delete')];
    const [exempt] = this.exposedBy(object, orphan, this.#exposedExempt);
    return exempt !== undefined || kin.some(isExempt);
  }

  finalizersOf(object: ObjectIdentity): readonly string[] {
    return this.#byKey.get(objectKey(object))?.finalizers ?? [];
  }

  /** Its owners and theirs, nearest first. */
  ancestorsOf(object: ObjectIdentity): Neighbour[] {
    return reach(object, (each) => this.#ownersOf(each));
  }

  /** What Kubernetes would delete as a result of an action on the object. */
  casualtiesOf(object: ObjectIdentity, action: 'delete' | 'scale'): Neighbour[] {
    const descendants = this.#descendantsOf(object);
    const pods = descendants.filter(({ kind }) => kind === PODS.kind);
    const self = this.#byKey.get(objectKey(object));
    // Its controller adds the owner references only later, or not at all while it is down.
    const dropped = self?.dropsClaimsOn[action] ? this.#beside(object).filter((each) => isMadeBy(self, each)) : [];
    const owned = action === 'delete' ? descendants : pods.flatMap((pod) => [pod, ...this.#descendantsOf(pod)]);
    return [...owned, ...dropped];
  }

  /** The pods that mount a claim, and the workloads whose pods would, at any number of replicas. */
  usersOf(claim: ObjectIdentity): Neighbour[] {
    return this.#beside(claim).filter((each) => each.claims.includes(claim.name) || isMadeBy(each, claim));
  }

  #beside({ namespace }: ObjectIdentity): readonly Neighbour[] {
    return this.#byNamespace.get(namespace) ?? [];
  }

  #descendantsOf(object: ObjectIdentity): Neighbour[] {
    return reach(object, (each) => this.#dependents.get(objectKey(each)) ?? []);
  }

  #ownersOf({ namespace, owners }: ObjectIdentity): Neighbour[] {
    return ownersOf({ owners }).flatMap(({ kind, name, uid }) => {
      const owner = this.#byKey.get(objectKey({ kind, namespace, name }));
      return owner?.uid === uid ? [owner] : [];
    });
  }
}

function isMadeBy({ claimPrefixes }: Neighbour, { kind, name }: ObjectIdentity): boolean {
  return kind === CLAIMS.kind && claimPrefixes.includes(name.replace(/-\d+$/, '-'));
}

/** All that can be reached from `start`. Owner references may form a cycle. */
function reach(start: ObjectIdentity, next: (object: ObjectIdentity) => readonly Neighbour[]): Neighbour[] {
  const found = new Set(next(start));
  for (const each of found) for (const further of next(each)) found.add(further);
  return [...found];
}

/** Its controller replaces it at will, and a Deployment even overwrites its ReplicaSet's mark with its own. */
export function comesAndGoes({ kind, owners }: ObjectIdentity): boolean {
  return owners.length > 0 && (kind === PODS.kind || kind === REPLICA_SETS.kind);
}
