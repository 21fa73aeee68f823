/**
 * A protected node names the kinds of workspace that it is protected for, as arguments of `kubectl get`. A run with
 * another configuration can so look for them itself, and needs no lease or leader to leave the node alone.
 */
import type { Query } from '../../../kubernetes/cluster.ts';
import { PODS, resourceName } from '../../../kubernetes/kinds.ts';
import { stringAt } from '../../../kubernetes/raw.ts';
import { MARK_PREFIX } from '../../model/metadata.ts';
import { AUTOSCALER_ANNOTATION, KARPENTER_ANNOTATION, type Node } from '../../model/node.ts';
import { occupancy } from '../../model/occupancy.ts';
import type { ClusterSnapshot } from '../../model/snapshot.ts';
import { hasFinished } from '../../model/workspace-object.ts';
import { gitpod, GITPOD_WORKSPACES } from '../../platforms/gitpod.ts';
import { type Platform, selectorOf } from '../../platforms/platform.ts';
import { queriesOf } from '../../source/queries.ts';

/** Names the annotations on the node that are ours, with commas between them. */
export const PROTECTED_WITH = `${MARK_PREFIX}protected-with`;

export const PROTECTED_FOR = `${MARK_PREFIX}protected-for`;

/** No selector can hold a semicolon. */
const SEPARATOR = '; ';
const GITPOD_HOLDER = `${resourceName(GITPOD_WORKSPACES)} -A`;

/** The protections in force that fix set or adopted. */
export function ownProtections({ protections, marks }: Node): string[] {
  const claimed = marks[PROTECTED_WITH]?.split(',') ?? [];
  return [AUTOSCALER_ANNOTATION, KARPENTER_ANNOTATION].filter(
    (key) => protections.includes(key) && claimed.includes(key),
  );
}

/** Each holder that this configuration counts, with the nodes that it is on. */
export type Holders = ReadonlyMap<string, ReadonlySet<string>>;

export function holdersIn(cluster: ClusterSnapshot): Holders {
  const holders = new Map<string, ReadonlySet<string>>();
  for (const snapshot of cluster.platforms) {
    const holder = holderOf(snapshot.platform);
    const { byNode } = occupancy({ ...cluster, platforms: [snapshot] });
    holders.set(holder, new Set([...(holders.get(holder) ?? []), ...byNode.keys()]));
  }
  return holders;
}

export function holdersOf(platforms: readonly Platform[]): Holders {
  return new Map(platforms.map((platform) => [holderOf(platform), new Set()]));
}

function holderOf(platform: Platform): string {
  if (platform.features.includes('backups')) return GITPOD_HOLDER;
  const { namespace, labelSelector } = queriesOf(platform).pods;
  return `pods ${namespace === undefined ? '-A' : `-n ${namespace}`} -l ${labelSelector}`;
}

export const joinHolders = (holders: readonly string[]): string => holders.join(SEPARATOR);

export function holdersNamedOn({ marks }: Node): string[] {
  return marks[PROTECTED_FOR]?.split(SEPARATOR) ?? [];
}

/** The holders that the node names and this configuration does not count. */
export function otherHolders(node: Node, holders: Holders): string[] {
  return holdersNamedOn(node).filter((holder) => !holders.has(holder));
}

/** The value of the annotation, with the holders that are on the node now added to those that it names. */
export function protectedFor(node: Node, holders: Holders): string {
  const present = [...holders].filter(([, nodes]) => nodes.has(node.name)).map(([holder]) => holder);
  return joinHolders([...new Set([...holdersNamedOn(node), ...present])]);
}

/** Together they give the node of each of a holder's workspaces. */
export function nodeQueries(holder: string): Query<string>[] {
  const project: Query<string>['project'] = (pod) => (hasFinished(pod) ? undefined : stringAt(pod, 'spec', 'nodeName'));
  if (holder === GITPOD_HOLDER) {
    return [
      { kind: GITPOD_WORKSPACES, project: (object, identity) => gitpod.resource?.project(object, identity).node },
      { kind: PODS, labelSelector: selectorOf(gitpod), project },
    ];
  }
  const [, namespace, labelSelector] = /^pods (?:-A|-n (\S+)) -l (.+)$/.exec(holder) ?? [];
  if (labelSelector === undefined) throw new Error('it is not a form that this version knows');
  return [{ kind: PODS, namespace, labelSelector, project }];
}
