/** Why the scheduler has not placed a pod. Of its message, only the phrases listed here are kept. */
import type { RawObject } from '../../kubernetes/cluster.ts';
import { recordsAt, stringAt } from '../../kubernetes/raw.ts';

export interface Unscheduled {
  /** In the scheduler's own words; empty if it gave none that is known. */
  readonly causes: readonly string[];
  /** No node would do, since a claim is `missing`, or `unusable` as it is. */
  readonly claim: 'missing' | 'unusable' | undefined;
}

const MOST_CAUSES = 4;
const MOST_TEXT = 4096;

const NODE_CAUSES = [
  /Insufficient (?:cpu|memory|ephemeral-storage|hugepages-\d{1,4}[KMG]i|[a-z\d.-]{1,40}\/[\w.-]{1,40}\b)/,
  /Too many pods/,
  /untolerated taint|had taint/,
  /were unschedulable/,
  /didn't match (?:Pod's node affinity\/selector|PersistentVolume's node affinity|node selector)/,
  /didn't match pod (?:affinity rules|anti-affinity rules|topology spread constraints)/,
  /didn't have free ports/,
  /volume node affinity conflict/,
  /exceed max volume count/,
  /didn't find available persistent volumes to bind/,
  /did not have enough free storage/,
  /no nodes available/,
  /non-empty scheduling gates/,
];
const NODE_CAUSE = new RegExp(NODE_CAUSES.map(({ source }) => source).join('|'), 'g');
const MISSING_CLAIM = /persistentvolumeclaim "[^"]{1,253}" not found/;
const CLAIM_CAUSE = /unbound immediate PersistentVolumeClaims|persistentvolumeclaim "|ReadWriteOncePod|binding volumes/;

export function whyUnscheduled(pod: RawObject): Unscheduled | undefined {
  if (stringAt(pod, 'spec', 'nodeName')) return undefined;
  const condition = recordsAt(pod, 'status', 'conditions').find((each) => stringAt(each, 'type') === 'PodScheduled');
  if (stringAt(condition, 'status') !== 'False') return undefined;
  return parseSchedulerMessage(stringAt(condition, 'message') ?? '');
}

/** What no node has, or else what keeps the pod from the nodes. A GPU is rarer than memory, and so says more. */
export function shortageOf({ causes }: Unscheduled): string | undefined {
  const resources = causes.flatMap((cause) => /^Insufficient (.*)/.exec(cause)?.[1] ?? []);
  const other = causes.includes('Too many pods') ? 'pods' : 'nodes';
  if (causes.includes('non-empty scheduling gates')) return undefined;
  return resources.find((name) => name.includes('/')) ?? resources.toSorted().at(-1) ?? other;
}

export function parseSchedulerMessage(message: string): Unscheduled {
  // What follows this word tells why no other pod could make room.
  const [text = ''] = message.slice(0, MOST_TEXT).split('preemption:');
  const claim = MISSING_CLAIM.test(text) ? 'missing' : CLAIM_CAUSE.test(text) ? 'unusable' : undefined;
  return { causes: [...new Set(text.match(NODE_CAUSE))].slice(0, MOST_CAUSES), claim };
}
