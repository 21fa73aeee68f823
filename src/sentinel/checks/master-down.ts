import { earliest } from '../../core/grouping.ts';
import { isSameServer } from '../model/consensus.ts';
import { most } from '../model/majority.ts';
import { findPromotionProblem } from '../model/promotion.ts';
import { findQuorumProblem } from '../model/quorum.ts';
import { isDown } from '../model/replica-state.ts';
import type { Listing } from '../model/snapshot.ts';
import { shardCheck, type ShardInput, THE_SHARD } from './check.ts';

/** Sentinel sends PING every second. */
const MAX_REPLY_AGE_MS = 2000;
/** It reads its clock anew for each age that it gives. */
const CLOCK_JITTER_MS = 100;

function answersWithErrors({ master: { disconnected, replyAge, okPingAge } }: Listing): boolean {
  return !disconnected && replyAge < MAX_REPLY_AGE_MS && okPingAge > replyAge + CLOCK_JITTER_MS;
}

interface Explanation {
  readonly text: string;
  /** The same for the page, with no names or counts. */
  readonly note: string;
}

function whyNoFailover(shard: ShardInput): Explanation {
  const promotion = findPromotionProblem(shard);
  const quorum = findQuorumProblem(shard.listings, shard.roster);
  const obstacles: Explanation[] = [];
  if (typeof promotion === 'object') {
    obstacles.push({ text: `no replica can be promoted (${promotion.cause})`, note: 'No replica can be promoted.' });
  }
  if (typeof quorum === 'object') {
    obstacles.push({ text: `a failover ${quorum.cause}`, note: `There is no quorum: ${quorum.kind}.` });
  }
  if (obstacles.length > 0) {
    const text = obstacles.map((one) => one.text).join(', and ');
    const note = obstacles.map((one) => one.note).join(' ');
    return { text: `${text}; bring the master back, or remove what blocks the failover`, note };
  }
  if (shard.failingOver) {
    const text = "a failover is under way; if it does not end, read the chosen replica's log";
    return { text, note: 'A failover has started and not ended.' };
  }
  const wait = 'after a failed attempt Sentinel waits twice its failover-timeout';
  return {
    text: `nothing seems to block a failover, but ${wait}`,
    note: `Nothing seems to block a failover, but ${wait}.`,
  };
}

export const masterDown = shardCheck({
  name: 'shard-at-risk',
  title: 'Masters down',
  reasons: {
    'master-down': {
      severity: 'critical',
      when: 'Shards whose master has been silent for `down-after-milliseconds`, and has not been replaced.',
      alert: {
        name: 'SentinelMasterDown',
        for: '1m',
        summary: `${THE_SHARD} has no working master`,
        description: '{redis_server} is down and no replica has taken over, so writes to the shard fail.',
      },
    },
  },
  find(shard) {
    const { name, master, listings } = shard;
    if (!master.down) return { problems: [] };
    const silent = listings.filter((one) => isSameServer(one.master, master) && isDown(one.master));
    const starts = silent.map(
      ({ readAt, master: own }) => readAt - Math.max(own.sdownAge, own.silence - own.downAfter),
    );
    const state = most(silent, answersWithErrors)
      ? "answers Sentinel's PING with errors (a wrong auth-pass, a busy script or a failing disk)"
      : 'is down';
    const { text, note } = whyNoFailover(shard);
    const cases = [typeof findPromotionProblem(shard) === 'object' ? 'no-replica' : 'promotable'];
    const message = `The master ${master.name} of ${name} ${state} and no replica has taken over: ${text}.`;
    const page = { note, labels: { redis_server: master.name } };
    return { problems: [{ reason: 'master-down', message, page, cases, since: earliest(starts) }] };
  },
});
