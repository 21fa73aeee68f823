import type { FindingKind } from '../../core/finding.ts';
import * as findings from '../../sentinel/findings.ts';
import * as metrics from '../../sentinel/metrics.ts';
import type { Match, Source, Vector } from '../promql.ts';
import { type Alert, type AlertContext, type Alerts, held, type Name, type Wording } from './alert.ts';

export const SHARD = ['redis_group', 'shard'] as const;
export type Shard = (typeof SHARD)[number];

interface Verdict<K extends string> {
  readonly unknown: readonly Match<K>[];
  readonly known: readonly Match<K>[];
}

export const shard = (name: Name<Shard>): string => `Shard ${name('shard')} of ${name('redis_group')}`;

/** A group is known while any of its sentinels answers. */
export function groupVerdict(from: Source): Verdict<'redis_group'> {
  const reachable = from.select(metrics.reachableSentinels);
  return { unknown: [reachable.is('==', 0).on('redis_group')], known: [reachable.is('>', 0).on('redis_group')] };
}

/** A shard's counters last until it is known to be gone, so a shard that has them and no `gauge` is unknown. */
function shardVerdict(from: Source, gauge: Match<Shard>): Verdict<Shard> {
  return { unknown: [...groupVerdict(from).unknown, from.select(metrics.failovers).on(...SHARD)], known: [gauge] };
}

function atRisk(context: AlertContext, { reason }: FindingKind, wording: Wording<Shard>): Alert {
  const risk = context.from.select(metrics.shardAtRisk, { reason });
  const fault: Vector<Shard> = risk.max(...SHARD).is('>', 0);
  return held(context, { fault, ...shardVerdict(context.from, risk.on(...SHARD)), ...wording });
}

export const sentinelAlerts = {
  SentinelMasterDown: (context) => {
    const risk = context.from.select(metrics.shardAtRisk, { reason: findings.masterDown.reason });
    const down = risk.is('>', 0);
    const master = context.from.select(metrics.serverInfo, { role: 'master' }).and(down.on(...SHARD, 'instance'));
    return held(context, {
      fault: master.or(down.on(...SHARD)).max(...SHARD, 'redis_server'),
      ...shardVerdict(context.from, risk.on(...SHARD)),
      summary: (name) => `${shard(name)} has no working master`,
      description: (name) =>
        `${name('redis_server', 'The master')} is down and no replica has taken over, so writes to the shard fail.`,
    });
  },

  SentinelNoPromotableReplica: (context) =>
    atRisk(context, findings.noPromotableReplica, {
      summary: (name) => `${shard(name)} has no replica that Sentinel would promote`,
      description: () => 'If the master fails now, the shard stays down. Bring a replica back, or add one.',
    }),

  SentinelNoQuorum: (context) =>
    atRisk(context, findings.noQuorum, {
      summary: (name) => `${shard(name)} has too few sentinels to fail over`,
      description: () =>
        'The sentinels that are up cannot make both the quorum and a majority. Bring the others back, or have the dead ones forgotten.',
    }),

  SentinelsDisagree: (context) =>
    atRisk(context, findings.sentinelsDisagree, {
      summary: (name) => `${shard(name)} has sentinels that name different masters`,
      description: () => 'Clients may be writing to two masters, and the writes to one of them will be discarded.',
    }),

  SentinelGroupUnreachable: (context) => {
    const reachable = context.from.select(metrics.reachableSentinels);
    return held(context, {
      fault: reachable.max('redis_group').is('==', 0),
      known: [reachable.on('redis_group')],
      summary: (name) => `No sentinel of ${name('redis_group')} answers`,
      description: () => 'If they are down, clients cannot find their masters and no failover can happen.',
    });
  },

  SentinelReplicaDown: (context) => {
    const views = context.from.select(metrics.subjectivelyDown, { role: 'slave' });
    const server = [...SHARD, 'redis_server'] as const;
    const shareOfSentinels = views.aggregate('avg', [...server, 'instance']).max(...server);
    return held(context, {
      fault: shareOfSentinels.is('>', 0.5),
      ...shardVerdict(context.from, context.from.select(metrics.subjectivelyDown).on(...SHARD)),
      summary: (name) => `${shard(name)} has lost its replica ${name('redis_server')}`,
      description: () => 'Most sentinels hold it to be down. If it was replaced at a new address, have them forget it.',
    });
  },

  SentinelReplicaUnsynced: (context) => {
    const unsynced = context.from.select(metrics.unsyncedReplicas);
    return held(context, {
      fault: unsynced.max(...SHARD).is('>', 0),
      ...shardVerdict(context.from, unsynced.on(...SHARD)),
      summary: (name) => `${shard(name)} has a promotable replica that has never synced`,
      description: () => 'A failover could promote it, and the other servers would then copy its empty or old data.',
    });
  },

  SentinelEventsUnheard: (context) => {
    const sentinel = ['redis_group', 'sentinel'] as const;
    const answering = context.from.select(metrics.sentinelUp).is('==', 1);
    const subscribed = context.from.select(metrics.subscribed).and(answering);
    return held(context, {
      fault: subscribed.max(...sentinel).is('==', 0),
      unknown: [context.from.select(metrics.sentinelUp).on(...sentinel), ...groupVerdict(context.from).unknown],
      known: [answering.on(...sentinel)],
      summary: (name) => `driftwatch cannot subscribe to the sentinel ${name('sentinel')} of ${name('redis_group')}`,
      description: () => 'Failovers that this sentinel aborts go unreported. Its ACL is the usual cause.',
    });
  },
} satisfies Alerts;
