/** Whether Sentinel has a replica to promote, and if not, why. */
import type { Server, Shard } from './consensus.ts';
import { most } from './majority.ts';
import { countPromotable, isNewlyListed } from './replica-state.ts';

const MAX_REPLICAS_NAMED = 3;

export const REFUSALS = { 'cannot-save': 'runs but cannot save', 'locked-out': 'runs but refuses the sentinels' };

function whyPassedOver({ name, runId, down, refusal, link }: Server, contested: Shard['contested']): string {
  if (refusal) return `${name} ${REFUSALS[refusal]}`;
  if (contested?.has(runId)) return `${name} is claimed by another shard too`;
  if (down) return `${name} is down`;
  if (link?.priority === 0) return `${name} has replica-priority 0`;
  if (link?.neverSynced) return `${name} has never synced`;
  if (link && link.linkDownAge > 0) return `${name} has lost its master`;
  return `${name} is not answering`;
}

/** Why most sentinels have no replica to promote; `unknown` if they will not show the unannounced ones. */
export function findPromotionProblem({
  replicas,
  listings,
  contested,
}: Shard): { readonly cause: string } | 'unknown' | undefined {
  if (!most(listings, (one) => countPromotable(one, contested) === 0 && !one.replicas.some(isNewlyListed)))
    return undefined;
  if (most(listings, (one) => one.unannounced > 0 && one.infos.size === 0)) return 'unknown';
  const causes = replicas.slice(0, MAX_REPLICAS_NAMED).map((replica) => whyPassedOver(replica, contested));
  if (replicas.length > causes.length) causes.push(`and ${replicas.length - causes.length} more`);
  return { cause: causes.join(', ') || 'Sentinel lists none' };
}
