/** The API server refuses the pods of a workload or Job. */
import { groupBy } from '../../core/grouping.ts';
import type { Query, RawObject } from '../../kubernetes/cluster.ts';
import { EVENTS, REPLICA_SETS } from '../../kubernetes/kinds.ts';
import { recordsAt, stringAt } from '../../kubernetes/raw.ts';
import { type Occurrence, occurrence } from './event.ts';
import type { WorkspaceObject } from './workspace-object.ts';

export type Refusal = { readonly by: 'quota' | 'other' } | { readonly by: 'admission'; readonly name: string };

export interface RefusalEvent extends Occurrence {
  readonly refusal: Refusal;
}

interface Workload extends WorkspaceObject {
  readonly refusal?: Refusal;
}

const ADMISSION =
  /(?:webhook \\?"|ValidatingAdmissionPolicy ')([\w.-]{1,253})|violates (PodSecurity)|any (security context constraint)/;

/** Of the message, only the name of a webhook or policy is kept. */
export function refusalIn(message = ''): Refusal {
  if (/\b(?:exceeded|failed|insufficient) quota\b/.test(message)) return { by: 'quota' };
  const name = ADMISSION.exec(message)?.slice(1).find(Boolean);
  return name === undefined ? { by: 'other' } : { by: 'admission', name };
}

export const REFUSAL_EVENTS: Query<RefusalEvent> = {
  kind: EVENTS,
  fieldSelector: 'reason=FailedCreate',
  project(event, identity) {
    const about = occurrence(event, identity);
    // A ReplicaSet has its Deployment's name and a hash.
    const isReplicaSet = stringAt(event, 'involvedObject', 'kind') === REPLICA_SETS.kind;
    return {
      ...about,
      name: isReplicaSet ? about.name.replace(/-\w+$/, '') : about.name,
      refusal: refusalIn(stringAt(event, 'message')),
    };
  },
};

/** A Deployment also says so in a condition, which outlasts the events. */
export function withRefusal(object: WorkspaceObject | undefined, raw: RawObject): Workload | undefined {
  const failure = recordsAt(raw, 'status', 'conditions').find(
    (condition) => stringAt(condition, 'type') === 'ReplicaFailure' && stringAt(condition, 'status') === 'True',
  );
  return object && failure ? { ...object, refusal: refusalIn(stringAt(failure, 'message')) } : object;
}

/** By `NAMESPACE/NAME` of the workload or Job. */
export type Refusals = ReadonlyMap<string, readonly RefusalEvent[]>;

export function indexRefusals(events: readonly RefusalEvent[]): Refusals {
  return groupBy(events, ({ namespace, name }) => `${namespace}/${name}`);
}

/** Events from before `since` are of an earlier start. */
export function refusalOf(workload: Workload, events: Refusals | undefined, since = 0): Refusal | undefined {
  if (!workload.running && workload.role !== 'job') return undefined;
  const recent = events?.get(`${workload.namespace}/${workload.name}`)?.filter(({ time = 0 }) => time >= since) ?? [];
  return workload.refusal ?? recent.toSorted((a, b) => (b.time ?? 0) - (a.time ?? 0))[0]?.refusal;
}
