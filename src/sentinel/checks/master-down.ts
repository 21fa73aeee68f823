import { earliest } from '../../core/grouping.ts';
import { isSameServer } from '../model/consensus.ts';
import { findPromotionProblem, REFUSALS } from '../model/promotion.ts';
import { findQuorumProblem } from '../model/quorum.ts';
import { isDown } from '../model/replica-state.ts';
import { shardCheck, type ShardInput, THE_SHARD } from './check.ts';

/** Sentinels ask each other every second whether they have the master down too. */
const AGREEING_MS = 3000;

const STATES = {
  down: 'is down',
  'cannot-save': "answers Sentinel's PING with errors, because it cannot save (MISCONF),",
  'locked-out': "answers Sentinel's PING with errors (a wrong auth-pass, or a busy script)",
};

/** Enough sentinels have the master down, and none of them hears that from the others. */
function cannotAgree({ listings }: ShardInput): boolean {
  const sure = listings.filter(({ master, inTilt }) => master.sdownAge > AGREEING_MS && !inTilt);
  return sure.length >= listings[0].master.quorum && !listings.some(({ master }) => master.odown);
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
  if (obstacles.length === 0 && cannotAgree(shard)) {
    const why =
      'check that they may ask each other (sentinel-pass, sentinel-user, and its right to is-master-down-by-addr)';
    obstacles.push({
      text: `each sentinel has it down, but none gets the others' word, so ${why}`,
      note: `The sentinels get no votes from each other: ${why}.`,
    });
  }
  if (obstacles.length === 0 && shard.listings.some(({ inTilt }) => inTilt)) {
    const why = 'as when a DNS lookup of a lost host blocks them (resolve-hostnames)';
    obstacles.push({ text: `sentinels stall, ${why}`, note: `Sentinels stall, ${why}.` });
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
      when: 'The master has been silent for `down-after-milliseconds`, and has not been replaced.',
      alert: {
        name: 'SentinelMasterDown',
        for: '1m',
        summary: `${THE_SHARD} has no working master`,
        description: '{redis_server} does not serve and no replica has taken over, so writes to the shard fail.',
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
    const state = STATES[master.refusal ?? 'down'];
    const { text, note } = whyNoFailover(shard);
    const cases = [master.refusal ?? (typeof findPromotionProblem(shard) === 'object' ? 'no-replica' : 'promotable')];
    const message = `The master ${master.name} of ${name} ${state} and no replica has taken over: ${text}.`;
    const page = {
      note: master.refusal ? `It ${REFUSALS[master.refusal]}. ${note}` : note,
      labels: { redis_server: master.name },
    };
    return { problems: [{ reason: 'master-down', message, page, cases, since: earliest(starts) }] };
  },
});
