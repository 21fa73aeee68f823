/** Each sentinel costs a connection and its series, so a selector can find more than one process can watch. */
import type { SourceStatus } from '../../core/target.ts';
import { counted, nameSome } from '../../core/wording.ts';
import type { Discovered } from './discovered.ts';

export interface Room {
  readonly sentinels: number;
  /** How to make more, as in "raise the container's memory limit". */
  readonly advice: string;
}

/** Leaves out the groups that do not fit, and names them as a source that is down. The `known` keep their place. */
export function fitInto(room: Room, discovered: Discovered, known: Discovered['groups']): Discovered {
  const all = [...discovered.groups];
  const groups = new Map(all.filter(([name]) => known.has(name)));
  const weightOf = ({ pods }: { readonly pods: readonly unknown[] }): number => Math.max(1, pods.length);
  let sentinels = [...groups.values()].reduce((sum, group) => sum + weightOf(group), 0);
  const leftOut: string[] = [];
  for (const [name, group] of all.filter(([one]) => !known.has(one))) {
    if (sentinels + weightOf(group) > room.sentinels) leftOut.push(name);
    else {
      sentinels += weightOf(group);
      groups.set(name, group);
    }
  }
  if (leftOut.length === 0) return discovered;
  const refusal: SourceStatus = {
    source: 'sentinel',
    target: 'sentinelDiscovery',
    error: `not watched: ${counted(leftOut.length, 'group')} of ${all.length} (${nameSome(leftOut)}). There is room for ${room.sentinels} sentinels; ${room.advice}, or split the namespaces across several driftwatch instances`,
  };
  return { ...discovered, groups, sources: [...discovered.sources, refusal] };
}
