import type { FindingKind } from '../core/finding.ts';

const check = 'shard-at-risk';

export const masterDown: FindingKind = { check, reason: 'master-down', severity: 'critical' };
export const noPromotableReplica: FindingKind = { check, reason: 'no-promotable-replica', severity: 'warning' };
export const noQuorum: FindingKind = { check, reason: 'no-quorum', severity: 'warning' };
/** Critical, because clients that ask different sentinels write to different masters. */
export const sentinelsDisagree: FindingKind = { check, reason: 'sentinels-disagree', severity: 'critical' };

export const sentinelFindings: readonly FindingKind[] = [masterDown, noPromotableReplica, noQuorum, sentinelsDisagree];
