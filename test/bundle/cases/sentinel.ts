import * as sentinel from '../../../src/sentinel/metrics.ts';
import { sample } from '../simulation.ts';
import { A, B, epoch, GROUP, groupOutage, reachable, role, SENTINELS, SHARD, shard, unplanned } from '../worlds.ts';
import type { Case } from './case.ts';

const inGroup = {
  outages: { 'every sentinel': groupOutage },
  removals: { 'the shard': [reachable()], 'the group': [] },
};
const inShard = { ...inGroup, outages: { ...inGroup.outages, "the shard's result": shard() } };

const failingOver = (rise: number) => [
  ...shard(rise),
  epoch(rise),
  unplanned(rise),
  role(B, 'master'),
  sample(sentinel.lastFailoverInfo, { ...SHARD, from: A, to: B }),
  { ...sample(sentinel.lastFailoverTimestamp, SHARD, rise), grows: 'world' as const },
];
const aborts = (count: number) => [
  ...shard(),
  sample(sentinel.failoverAborts, { ...SHARD, reason: 'no-good-slave' }, count),
];
const states = (master: string, replica: string) => [
  ...shard(),
  role(A, 'master'),
  sample(sentinel.serverState, { ...SHARD, redis_server: A, state: master }),
  sample(sentinel.serverState, { ...SHARD, redis_server: B, state: replica }),
];
const lockedOut = (count: number, read = 0) => [reachable(read), sample(sentinel.failedLogins, GROUP, count)];
const SENTINEL = { ...GROUP, sentinel: SENTINELS[0] };
const hearing = (up: boolean, subscribed: boolean) => [
  reachable(),
  sample(sentinel.sentinelUp, SENTINEL, up),
  sample(sentinel.subscribed, SENTINEL, subscribed),
];

export const sentinelCases: Record<string, Case> = {
  SentinelFailover: {
    culprit: { ...SHARD, from: A, to: B },
    fault: failingOver(1),
    healthy: failingOver(0),
    harmless: ['a failover of long ago', [[15, failingOver(0)]]],
    ...inGroup,
  },
  SentinelFailoverAborted: {
    culprit: { ...SHARD, reason: 'no-good-slave' },
    fault: aborts(1),
    healthy: aborts(0),
    harmless: ['a failover that succeeds', [[1, [...aborts(0), epoch(1)]]]],
    ...inGroup,
  },
  SentinelShardFlapping: {
    culprit: SHARD,
    fault: failingOver(1),
    healthy: failingOver(0),
    harmless: [
      'a failover and one back, and then five that are planned',
      [
        [2, failingOver(1)],
        [5, [...shard(1), epoch(1), unplanned(0)]],
      ],
    ],
    ...inGroup,
  },
  DriftwatchLoginFailed: {
    culprit: GROUP,
    fault: lockedOut(3),
    healthy: lockedOut(0, 3),
    harmless: ['sentinels that do not answer', [[10, lockedOut(0)]]],
    outages: {},
    removals: { 'the group': [] },
  },
  SentinelGroupUnreachable: {
    culprit: GROUP,
    fault: lockedOut(0),
    healthy: lockedOut(0, 3),
    harmless: [
      'one sentinel left, and then a wrong password',
      [
        [5, lockedOut(0, 1)],
        [5, lockedOut(3)],
      ],
    ],
    outages: {},
    removals: { 'the group': [] },
  },
  SentinelReplicaDown: {
    culprit: { ...SHARD, redis_server: B },
    fault: states('up', 'down'),
    healthy: states('up', 'up'),
    harmless: ['a master that is down', [[15, states('down', 'link-down')]]],
    ...inShard,
  },
  SentinelEventsUnheard: {
    culprit: SENTINEL,
    fault: hearing(true, false),
    healthy: hearing(true, true),
    harmless: ['a sentinel that is down', [[20, hearing(false, false)]]],
    outages: { 'the sentinel': hearing(false, false), 'every sentinel': groupOutage },
    removals: { 'the sentinel': [reachable()] },
  },
};
