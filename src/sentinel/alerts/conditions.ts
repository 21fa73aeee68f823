/** Alerts on a state of a group that is no finding. */
import { type Alert, type AlertContext, held, mostly } from '../../bundle/alerts/alert.ts';
import type { Vector } from '../../bundle/promql.ts';
import { THE_SHARD } from '../checks/check.ts';
import * as metrics from '../metrics.ts';
import { groupHold, labelledBy } from './hold.ts';

/** The groups of which no sentinel can be read: either those where a login has failed, or the others. */
function unreadGroups(context: AlertContext, loginFailed: boolean): Vector<string> {
  const reachable = context.from.select(metrics.reachableSentinels);
  const none = reachable.max('redis_group').is('== bool', 0);
  const unread = loginFailed ? none.is('==', 1) : mostly(none, context.wait);
  const lockedOut = context.from.select(metrics.failedLogins).is('>', 0).on('redis_group');
  const fault = loginFailed ? unread.and(lockedOut) : unread.unless(lockedOut);
  return held(context, fault, {
    known: [reachable.on('redis_group')],
    labelledBy,
    candidates: reachable.aggregate('group', ['redis_group']),
  });
}

export const sentinelAlerts: readonly Alert[] = [
  {
    name: 'SentinelGroupUnreachable',
    severity: 'critical',
    for: '2m',
    when: 'No sentinel of a group answers, and no failed login explains it.',
    summary: 'No sentinel of {redis_group} answers',
    description: 'If they are down, clients cannot find their masters and no failover can happen.',
    expr: (context) => unreadGroups(context, false),
  },
  {
    name: 'DriftwatchLoginFailed',
    severity: 'warning',
    for: '2m',
    when: 'No sentinel of a group can be read, because a password, a right or a certificate is missing or wrong.',
    summary: 'driftwatch cannot log in to the sentinels of {redis_group}',
    description: 'The group is not being checked, but it may be up. Check passwordFile, the ACL and the certificates.',
    expr: (context) => unreadGroups(context, true),
  },
  {
    name: 'SentinelReplicaDown',
    // Sentinel never forgets a replica, so every pod that is replaced leaves a dead one behind.
    severity: 'info',
    for: '10m',
    when: "Most sentinels mark a replica as down, as they do a replaced pod's old address.",
    summary: `${THE_SHARD} has lost its replica {redis_server}`,
    description:
      'Most sentinels mark it as down (s_down). If it was replaced at a new address, run SENTINEL RESET as the runbook says.',
    expr(context) {
      const { from } = context;
      const server = [...metrics.SHARD, 'redis_server'] as const;
      const masters = from.select(metrics.serverInfo, { role: 'master' });
      const down = from.select(metrics.serverState, { state: 'down' }).unless(masters.on(...server, 'instance'));
      // A shard's counters last until it is known to be gone, so one that has them and no master is unknown.
      const unknown = [...groupHold(from).unknown, from.select(metrics.failovers).on(...metrics.SHARD)];
      return held(context, down.max(...server), { unknown, known: [masters.on(...metrics.SHARD)], labelledBy });
    },
  },
  {
    name: 'SentinelEventsUnheard',
    severity: 'warning',
    for: '15m',
    when: 'A sentinel answers, but refuses the subscription.',
    summary: 'driftwatch cannot subscribe to the sentinel {sentinel} of {redis_group}',
    description: 'Failovers that this sentinel aborts are not reported. Its ACL is the usual cause.',
    expr(context) {
      const sentinel = ['redis_group', 'sentinel'] as const;
      const answering = context.from.select(metrics.sentinelUp).is('==', 1);
      const subscribed = context.from.select(metrics.subscribed).and(answering);
      return held(context, subscribed.max(...sentinel).is('==', 0), {
        unknown: [context.from.select(metrics.sentinelUp).on(...sentinel), ...groupHold(context.from).unknown],
        known: [answering.on(...sentinel)],
        labelledBy,
      });
    },
  },
];
