/** What may be done to each object of an orphan, once it is due. */
import { nameSome } from '../../../core/wording.ts';
import type { ObjectIdentity } from '../../../kubernetes/cluster.ts';
import { CLAIMS, DEPLOYMENTS, PODS, REPLICA_SETS } from '../../../kubernetes/kinds.ts';
import { ownersOf } from '../../../kubernetes/owners.ts';
import { EXEMPT, isExempt } from '../../model/metadata.ts';
import type { Orphan } from '../../model/orphans.ts';
import { isPod } from '../../model/pod.ts';
import { objectKey, WORKLOAD_KINDS, type WorkspaceObject } from '../../model/workspace-object.ts';
import type { Platform } from '../../platforms/platform.ts';
import type { Neighbour, Neighbourhood } from './neighbours.ts';

export interface Decision {
  readonly object: WorkspaceObject;
  readonly action: 'delete' | 'scale' | 'keep';
  /** Why it is not simply deleted, or what will hold it up. */
  readonly why?: string;
}

export interface Rules {
  readonly platform: Platform;
  readonly deleteVolumes: boolean;
  /** Whether `--id` names the workspace. */
  readonly isNamed: boolean;
}

interface Scene {
  readonly orphan: Orphan;
  readonly around: Neighbourhood;
  readonly decisions: ReadonlyMap<string, Decision>;
}

const NEEDS_DELETE_VOLUMES = 'a volume claim is deleted only with --delete-volumes and --id';

const named = ({ kind, name }: Pick<ObjectIdentity, 'kind' | 'name'>): string => `${kind} ${name}`;

export function isOptional(object: ObjectIdentity, { optionalKinds = [] }: Platform): boolean {
  return optionalKinds.some(({ kind }) => kind === object.kind);
}

/** What would make other objects again comes first, then controllers before pods, and volume claims last. */
export function decideActions(orphan: Orphan, around: Neighbourhood, rules: Rules): Decision[] {
  const rank = (object: WorkspaceObject): number =>
    isOptional(object, rules.platform) ? -1 : Number(object.kind === CLAIMS.kind);
  const objects = orphan.objects.toSorted((a, b) => rank(a) - rank(b));
  const decisions = new Map(objects.map((object) => [objectKey(object), decideAlone(object, orphan, around, rules)]));
  // One object that stays can hold back others. A decision only ever gets milder, so this ends.
  for (let changed = true; changed;) {
    changed = false;
    for (const [key, decision] of decisions) {
      const milder = heldBack(decision, { orphan, around, decisions });
      if (milder) decisions.set(key, milder);
      changed ||= milder !== undefined;
    }
  }
  return [...decisions.values()];
}

function decideAlone(
  object: WorkspaceObject,
  { reason, mayStay }: Orphan,
  around: Neighbourhood,
  rules: Rules,
): Decision {
  const keep = (why: string): Decision => ({ object, action: 'keep', why });
  const finalizers = around.finalizersOf(object);
  const held = finalizers.length > 0 ? `it waits for ${nameSome(finalizers)}, which fix never removes` : undefined;
  if (object.deletion !== undefined) return keep(`it is being deleted already${held ? `; ${held}` : ''}`);
  if (isExempt(object)) return keep(`it is annotated ${EXEMPT}`);
  if (mayStay?.includes(object)) return keep('it may be meant to keep running; if it is not, stop it yourself');
  const ancestors = around.ancestorsOf(object);
  const exemptOwner = ancestors.find(isExempt);
  if (exemptOwner) return keep(`it belongs to ${named(exemptOwner)}, which is exempt`);
  // A record that has lost its id, as with its status, still owns its objects.
  const { resource, keepsWorkloads, claimCaveat } = rules.platform;
  const record = ancestors.find(({ kind }) => kind === resource?.kind.kind);
  if (record && reason === 'untracked') return keep(`it belongs to ${named(record)}, which exists`);
  if (object.kind === CLAIMS.kind && !rules.deleteVolumes) return keep(claimCaveat ?? NEEDS_DELETE_VOLUMES);
  const unseen = rules.isNamed ? undefined : around.unseenOwnerOf(object);
  if (unseen) return keep(`it belongs to ${named(unseen)}, which fix cannot read; if you are sure, name it with --id`);
  if (reason === 'stopped' && keepsWorkloads && !isPod(object)) return { object, action: 'scale' };
  return held ? { object, action: 'delete', why: held } : { object, action: 'delete' };
}

/** A milder decision, if this one would harm something that must stay, or achieve nothing. */
function heldBack({ object, action }: Decision, scene: Scene): Decision | undefined {
  if (action === 'keep') return undefined;
  const need = neededBy(object, scene);
  if (need) return { object, action: 'keep', why: need };
  const [harm] = scene.around.casualtiesOf(object, action).flatMap((casualty) => mustStay(casualty, scene) ?? []);
  const risk = action === 'delete' ? unseenHarm(object, scene) : undefined;
  const why = harm ? `${action === 'delete' ? 'deleting it' : 'scaling it down'} would also delete ${harm}` : risk;
  if (why === undefined) return undefined;
  const canStop = action === 'delete' && object.running && WORKLOAD_KINDS.includes(object.kind);
  return { object, action: canStop ? 'scale' : 'keep', why };
}

function unseenHarm(object: WorkspaceObject, scene: Scene): string | undefined {
  const { orphan, around } = scene;
  for (const exposed of around.exposedBy(object, orphan)) {
    const harm = mustStay(exposed, scene);
    const owner = harm && around.unseenOwnerOf(exposed);
    if (owner) return `deleting it may also delete ${harm}, whose owner ${named(owner)} fix cannot read`;
  }
  return undefined;
}

function mustStay(casualty: Neighbour, { orphan, decisions }: Scene): string | undefined {
  if (isExempt(casualty)) return `${named(casualty)}, which is exempt`;
  if (casualty.id !== undefined && casualty.id !== orphan.id) return `${named(casualty)} of workspace ${casualty.id}`;
  const isKeptClaim = casualty.kind === CLAIMS.kind && decisions.get(objectKey(casualty))?.action !== 'delete';
  return isKeptClaim && casualty.deletion === undefined ? named(casualty) : undefined;
}

function neededBy(object: WorkspaceObject, scene: Scene): string | undefined {
  if (object.kind === CLAIMS.kind) {
    const users = scene.around.usersOf(object).filter((user) => !isLeaving(user, scene));
    return users.length > 0 ? `it is used by ${nameSome(users.map(named))}` : undefined;
  }
  const isReplaced = isPod(object) ? object.phase !== 'finished' : object.kind === REPLICA_SETS.kind;
  const controller = scene.around.ancestorsOf(object).find((owner) => goesOn(owner, scene));
  return isReplaced && controller ? `${named(controller)} stays, and would replace it` : undefined;
}

/** A ReplicaSet does what its Deployment says, so the Deployment decides. */
function followsDeployment({ kind, owners }: Neighbour): boolean {
  return kind === REPLICA_SETS.kind && ownersOf({ owners }).some((owner) => owner.kind === DEPLOYMENTS.kind);
}

function goesOn(owner: Neighbour, { decisions }: Scene): boolean {
  if (!owner.makesPods || owner.deletion !== undefined || followsDeployment(owner)) return false;
  return (decisions.get(objectKey(owner))?.action ?? 'keep') === 'keep';
}

function isLeaving(user: Neighbour, { orphan, decisions }: Scene): boolean {
  if (decisions.get(objectKey(user))?.action === 'delete') return true;
  if (user.id !== orphan.id || isExempt(user)) return false;
  return followsDeployment(user) || (user.kind === PODS.kind && user.deletion !== undefined);
}
