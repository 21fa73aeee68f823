/** The least that each fix needs of Kubernetes. The tests run with exactly these, and the chart grants them. */
import { uniqueBy } from '../../core/grouping.ts';
import type { ResourceKind } from '../../kubernetes/cluster.ts';
import {
  CLAIMS,
  DEPLOYMENTS,
  EVENTS,
  JOBS,
  NAMESPACES,
  NODES,
  PODS,
  REPLICA_SETS,
  resourceName,
  STATEFUL_SETS,
} from '../../kubernetes/kinds.ts';
import { platformFor } from '../platforms/catalogue.ts';
import type { Platform } from '../platforms/platform.ts';
import type { PlatformConfig } from '../platforms/schema.ts';

export interface Right {
  readonly kind: ResourceKind;
  readonly verb: 'get' | 'list' | 'watch' | 'create' | 'patch' | 'delete';
  /** Where it is needed in one namespace only. */
  readonly namespace?: string;
}

/** Kubernetes keeps the Events of nodes here. */
export const NODE_EVENTS_NAMESPACE = 'default';

const ALWAYS_SURVEYED = [CLAIMS, DEPLOYMENTS, STATEFUL_SETS, REPLICA_SETS, JOBS];
const CRON_JOBS: ResourceKind = { ...JOBS, kind: 'CronJob', plural: 'cronjobs' };
const DAEMON_SETS: ResourceKind = { ...DEPLOYMENTS, kind: 'DaemonSet', plural: 'daemonsets' };

/** The kinds whose objects carry a platform's workspace ids. */
export function objectKinds({ kinds }: Platform): readonly ResourceKind[] {
  return [PODS, ...kinds];
}

/** The platform as `fix orphans` sees it where it may read every kind. */
export function withOptionalKinds(platform: Platform): Platform {
  return { ...platform, kinds: [...platform.kinds, ...(platform.optionalKinds ?? [])] };
}

/** The kinds that are searched for what a deletion would take with it, and for the users of a volume claim. */
export function surveyedKinds(platform: Platform, deleteVolumes: boolean): readonly ResourceKind[] {
  const kinds = [
    ...recordKinds(platform).filter(({ namespaced }) => namespaced),
    ...objectKinds(platform),
    ...ALWAYS_SURVEYED,
    ...(deleteVolumes ? [CRON_JOBS, DAEMON_SETS] : []),
  ];
  return uniqueBy(kinds, resourceName);
}

/** The kinds of owner that `fix orphans` knows: it reads them, or they are the platform's own. */
export function followedKinds(platform: Platform, deleteVolumes: boolean): readonly ResourceKind[] {
  return [...surveyedKinds(withOptionalKinds(platform), deleteVolumes), ...recordKinds(platform)];
}

export function orphanRights(config: PlatformConfig, { apply = false, deleteVolumes = false }): readonly Right[] {
  const platform = withOptionalKinds(platformFor(config));
  const objects = objectKinds(platform);
  const deletable = objects.filter((kind) => kind !== CLAIMS || deleteVolumes);
  const read = [...surveyedKinds(platform, deleteVolumes), ...recordKinds(platform)];
  const toApply = [
    ...may('watch', read),
    ...may('patch', objects),
    ...may('delete', deletable),
    ...may('create', [EVENTS]),
  ];
  const forOwners = platform.namespaceOwnerLabel ? [NAMESPACES] : [];
  return [...may('list', [...read, ...forOwners]), ...(apply ? toApply : [])];
}

export function scaleDownRights(config: PlatformConfig, { apply = false, watch = false }): readonly Right[] {
  if (!config.protectNodes) return [];
  const read = [NODES, PODS, ...recordKinds(platformFor(config))];
  const events: Right = { kind: EVENTS, verb: 'create', namespace: NODE_EVENTS_NAMESPACE };
  return [
    ...may('list', read),
    ...(watch ? may('watch', read) : []),
    ...(apply ? [...may('get', [NODES]), ...may('patch', [NODES]), events] : []),
  ];
}

function may(verb: Right['verb'], kinds: readonly ResourceKind[]): Right[] {
  return kinds.map((kind) => ({ kind, verb }));
}

function recordKinds({ resource }: Platform): ResourceKind[] {
  return resource ? [resource.kind] : [];
}
