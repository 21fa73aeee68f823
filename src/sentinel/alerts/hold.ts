import type { Hold } from '../../bundle/alerts/alert.ts';
import type { Source } from '../../bundle/promql.ts';
import { reachableSentinels } from '../metrics.ts';

export const labelledBy = { kind: 'sentinel', keys: ['redis_group'] };

/** A group is known while any of its sentinels answers. */
export function groupHold(from: Source): Required<Omit<Hold<'redis_group'>, 'candidates'>> {
  const reachable = from.select(reachableSentinels);
  const [unknown, known] = [reachable.is('==', 0), reachable.is('>', 0)];
  return { unknown: [unknown.on('redis_group')], known: [known.on('redis_group')], labelledBy };
}
