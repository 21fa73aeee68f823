import * as metrics from '../../twemproxy/metrics.ts';
import type { Match, Source } from '../promql.ts';
import { type Alert, type AlertContext, type Alerts, held, type Name, type Wording } from './alert.ts';

const POOL = ['proxy', 'pool'] as const;
/** Without the pod: a fleet of sidecars pages once, and its rollouts change nothing. */
const BACKEND = [...POOL, 'shard', 'redis_server'] as const;

type Pool = (typeof POOL)[number];

const pool = (name: Name<Pool>): string => `Pool ${name('pool')} of proxy ${name('proxy')}`;

function poolInDoubt(from: Source): Match<Pool>[] {
  return [
    from.select(metrics.discovered).is('==', 0).on('proxy'),
    from
      .select(metrics.poolJudged)
      .is('==', 0)
      .on(...POOL),
  ];
}

/** One replica has judged the pool in all of its pods. */
function poolKnown(from: Source): Match<Pool> {
  const judged = from.select(metrics.poolJudged).aggregate('min', [...POOL, 'instance']);
  return judged
    .is('==', 1)
    .and(from.select(metrics.discovered).is('==', 1).on('proxy', 'instance'))
    .on(...POOL);
}

function misrouted(
  context: AlertContext,
  metric: metrics.BackendMetric,
  wording: Wording<(typeof BACKEND)[number]>,
): Alert {
  const backends = context.from.select(metric);
  return held(context, {
    fault: backends.max(...BACKEND).is('>', 0),
    unknown: poolInDoubt(context.from),
    // A pool that is corrected points elsewhere, so the old series ends without going to 0.
    known: [backends.on(...BACKEND), poolKnown(context.from)],
    ...wording,
  });
}

export const twemproxyAlerts = {
  TwemproxySlaveRwUsingMaster: (context) =>
    misrouted(context, metrics.slaveRwUsingMaster, {
      summary: (name) => `${pool(name)} points at the master of shard ${name('shard')}`,
      description: (name) =>
        `It is meant for a writable replica, but uses ${name('redis_server')}, where one slow command blocks the whole shard.`,
    }),

  TwemproxySlaveRwUsingReadOnly: (context) =>
    misrouted(context, metrics.slaveRwUsingReadOnly, {
      summary: (name) => `${pool(name)} points at a read-only replica of shard ${name('shard')}`,
      description: (name) => `${name('redis_server')} answers every write from this pool with READONLY.`,
    }),

  TwemproxyMastersUsingReplica: (context) =>
    misrouted(context, metrics.mastersUsingReplica, {
      summary: (name) => `${pool(name)} points at a replica of shard ${name('shard')}`,
      description: (name) => `Writes go to ${name('redis_server')}, which refuses them or loses them at its next sync.`,
    }),

  TwemproxyBackendDown: (context) =>
    misrouted(context, metrics.backendDown, {
      summary: (name) => `${pool(name)} points at a dead server of shard ${name('shard')}`,
      description: (name) => `Sentinel holds ${name('redis_server')} to be down, so requests for its keys fail.`,
    }),

  TwemproxyUnknownBackend: (context) =>
    misrouted(context, metrics.unknownBackend, {
      summary: (name) => `${pool(name)} points at a server that Sentinel does not know`,
      description: (name) =>
        `${name('redis_server')} is in no shard of the group, so nothing will replace it if it fails.`,
    }),

  TwemproxyConfigStale: (context) =>
    held(context, {
      fault: context.from
        .select(metrics.configStale)
        .max(...POOL)
        .is('>', 0),
      unknown: poolInDoubt(context.from),
      known: [poolKnown(context.from)],
      summary: (name) => `${pool(name)} uses other backends than its file names`,
      description: () => 'twemproxy never reloads its file. Restart it.',
    }),
} satisfies Alerts;
