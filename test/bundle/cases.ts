/** For each alert: its fault, the nearest harmless case, and what an outage and a removal look like. */
import type { AlertName } from '../../src/bundle/defaults.ts';
import type { Metric } from '../../src/metrics/declare.ts';
import { reloadSuccessful, sourceUp } from '../../src/metrics/exporter.ts';
import * as sentinel from '../../src/sentinel/metrics.ts';
import * as twemproxy from '../../src/twemproxy/metrics.ts';
import * as workspaces from '../../src/workspaces/metrics.ts';
import { type Phase, sample, type World } from './simulation.ts';
import {
  A,
  B,
  backend,
  CLUSTER,
  cluster,
  discovered,
  epoch,
  GROUP,
  groupOutage,
  lastFailover,
  POOL,
  pool,
  reachable,
  role,
  SENTINELS,
  SHARD,
  shard,
} from './worlds.ts';

export interface Case {
  /** The labels that name the culprit. */
  culprit: Record<string, string>;
  fault: Phase[1];
  healthy: World;
  /** What it is, and what the exporter shows of it. */
  harmless: [string, Phase[]];
  /** Ways in which the subject can be unknown while the exporter runs. */
  outages: Record<string, World>;
  /** The subject is gone, or no longer configured. */
  removals: Record<string, World>;
}

/** Longer than any `for`. */
const LONG = 35;
const PLATFORM = { ...CLUSTER, platform: 'gitpod' };
const WORKSPACE = { ...PLATFORM, workspace_namespace: 'team-a', workspace_id: 'ws-5f0c' };
const platform = (up: boolean) => sample(sourceUp, { source: 'platform', target: 'east/gitpod' }, up);

const inCluster = {
  outages: { 'the cluster': [cluster(false)], "the platform's records": [cluster(), platform(false)] },
  removals: {
    'the platform': [cluster()],
    'the cluster, beside one that is down': [sample(sourceUp, { source: 'kubernetes', target: 'west' }, 0)],
  },
};

/** `near` is another reason of the same check, which is another alert's; without one, the harmless case is a short one. */
function finding(total: Metric, info: Metric, subject: Record<string, string>, reason: string, near?: string): Case {
  const owner = 'platform' in subject ? PLATFORM : CLUSTER;
  const found = (why: string) => [sample(total, { ...owner, reason: why }), sample(info, { ...subject, reason: why })];
  const healthy = [cluster(), sample(total, { ...owner, reason }, 0)];
  const fault = [cluster(), ...found(reason)];
  const harmless: Case['harmless'] = near
    ? [`the reason ${near}`, [[LONG, [...healthy, ...found(near)]]]]
    : ['a finding that clears in nine minutes', [[9, fault]]];
  return { culprit: { ...subject, reason }, fault, healthy, harmless, ...inCluster };
}

/** Of ten starts a minute, `failures` fail, in the workspaces that `ids` gives. */
export function starts(failures: number, ids: (tick: number) => number[]): World {
  const labels = { ...PLATFORM, reason: 'timeout' };
  return (tick) => [
    cluster(),
    sample(workspaces.workspaceStarts, PLATFORM, 10),
    sample(workspaces.postStartFailures, labels, failures),
    sample(workspaces.postStartProblems, labels, ids(tick).length),
    ...ids(tick).map((id) =>
      sample(workspaces.postStartProblemInfo, { ...WORKSPACE, ...labels, workspace_id: `ws-${id}` }),
    ),
  ];
}
export const manyWorkspaces = (tick: number) => [1, 2, 3].map((id) => id + 3 * Math.floor(tick / 20));

const inGroup = {
  outages: { 'every sentinel': groupOutage },
  removals: { 'the shard': [reachable()], 'the group': [] },
};
const inShard = { ...inGroup, outages: { ...inGroup.outages, "the shard's verdict": shard() } };

function risk(reason: string, minutes: number): Case {
  const at = (value: number) => [
    ...shard(),
    role(A, 'master'),
    sample(sentinel.shardAtRisk, { ...SHARD, reason }, value),
  ];
  return {
    culprit: SHARD,
    fault: at(1),
    healthy: at(0),
    harmless: ['a passing state', [[minutes, at(1)]]],
    ...inShard,
  };
}

const failingOver = (rise: number) => [...shard(rise), epoch(rise), role(B, 'master'), lastFailover(A, B)];
const aborts = (count: number) => [
  ...shard(),
  sample(sentinel.failoverAborts, { ...SHARD, reason: 'no-good-slave' }, count),
];
const unsynced = (count: number) => [...shard(), sample(sentinel.unsyncedReplicas, SHARD, count)];
const heldDownBy = (count: number) => [
  ...shard(),
  ...SENTINELS.map((name, index) =>
    sample(sentinel.subjectivelyDown, { ...SHARD, sentinel: name, redis_server: B, role: 'slave' }, index < count),
  ),
];
const SENTINEL = { ...GROUP, sentinel: SENTINELS[0] };
const hearing = (up: boolean, subscribed: boolean) => [
  reachable(),
  sample(sentinel.sentinelUp, SENTINEL, up),
  sample(sentinel.subscribed, SENTINEL, subscribed),
];

const inPool = {
  outages: { "the proxy's file": [discovered(false)], "the pool's verdict": pool(false) },
  removals: { 'the pool': [discovered()], 'the proxy': [] },
};

/** A pool that is mended points at another server. */
function misrouted(metric: twemproxy.BackendMetric, minutes: number, culprit = backend(A)): Case {
  const fault = [...pool(), sample(metric, culprit)];
  const healthy = [...pool(), sample(metric, backend(B), 0)];
  return { culprit, fault, healthy, harmless: ['the moments after a failover', [[minutes, fault]]], ...inPool };
}

const stale = (value: boolean) => [...pool(), sample(twemproxy.configStale, POOL, value)];
const loaded = (value: boolean) => [sample(reloadSuccessful, {}, value)];
const NODE = { ...CLUSTER, node: 'node-7' };
const { scaleDownMismatches, scaleDownMismatchInfo, backupProblems, backupProblemInfo } = workspaces;

export const CASES: Record<AlertName, Case> = {
  WorkspaceOrphaned: finding(workspaces.orphanedWorkspaces, workspaces.orphanedWorkspaceInfo, WORKSPACE, 'untracked'),
  WorkspaceBackupFailed: finding(backupProblems, backupProblemInfo, WORKSPACE, 'node-lost', 'slow'),
  WorkspaceBackupSlow: finding(backupProblems, backupProblemInfo, WORKSPACE, 'slow', 'failed'),
  WorkspacePostStartFailing: {
    culprit: PLATFORM,
    fault: starts(9, manyWorkspaces),
    healthy: starts(0, () => []),
    harmless: ['one developer who retries a broken hook', [[15, starts(9, () => [0])]]],
    ...inCluster,
  },
  WorkspacePostStartHung: finding(
    workspaces.postStartProblems,
    workspaces.postStartProblemInfo,
    WORKSPACE,
    'hung',
    'failed',
  ),
  WorkspaceStuckTerminating: finding(
    workspaces.stuckTerminatingPods,
    workspaces.stuckTerminatingPodInfo,
    { ...WORKSPACE, workspace_pod: 'ws-5f0c-0' },
    'finalizer',
  ),
  WorkspaceCleanupBlocked: finding(
    workspaces.blockedCleanups,
    workspaces.blockedCleanupInfo,
    { ...WORKSPACE, expected_node: 'node-7' },
    'wrong-node',
  ),
  NodeScaleDownUnprotected: finding(scaleDownMismatches, scaleDownMismatchInfo, NODE, 'unprotected', 'pinned'),
  NodeScaleDownPinned: finding(scaleDownMismatches, scaleDownMismatchInfo, NODE, 'pinned'),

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
    harmless: ['a failover and one back', [[2, failingOver(1)]]],
    ...inGroup,
  },
  SentinelMasterDown: { ...risk('master-down', 1), culprit: { ...SHARD, redis_server: A } },
  SentinelNoPromotableReplica: risk('no-promotable-replica', 4),
  SentinelNoQuorum: risk('no-quorum', 4),
  SentinelsDisagree: risk('sentinels-disagree', 1),
  SentinelGroupUnreachable: {
    culprit: GROUP,
    fault: [reachable(0)],
    healthy: [reachable()],
    harmless: ['one sentinel left', [[10, [reachable(1)]]]],
    outages: {},
    removals: { 'the group': [] },
  },
  SentinelReplicaDown: {
    culprit: { ...SHARD, redis_server: B },
    fault: heldDownBy(2),
    healthy: heldDownBy(0),
    harmless: ['the word of one sentinel in three', [[15, heldDownBy(1)]]],
    ...inShard,
  },
  SentinelReplicaUnsynced: {
    culprit: SHARD,
    fault: unsynced(1),
    healthy: unsynced(0),
    harmless: ['a first sync of ten minutes', [[10, unsynced(1)]]],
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

  TwemproxySlaveRwUsingMaster: misrouted(twemproxy.slaveRwUsingMaster, 1),
  TwemproxySlaveRwUsingReadOnly: misrouted(twemproxy.slaveRwUsingReadOnly, 4),
  TwemproxyMastersUsingReplica: misrouted(twemproxy.mastersUsingReplica, 1),
  TwemproxyBackendDown: misrouted(twemproxy.backendDown, 1),
  TwemproxyUnknownBackend: misrouted(twemproxy.unknownBackend, 9, { ...backend(A), shard: '' }),
  TwemproxyConfigStale: {
    culprit: POOL,
    fault: stale(true),
    healthy: stale(false),
    harmless: ['a rollout of nine minutes', [[9, stale(true)]]],
    ...inPool,
  },

  DriftwatchSourceDown: {
    culprit: { source: 'kubernetes', target: 'east' },
    fault: [cluster(false)],
    healthy: [cluster()],
    harmless: ['a restart of the source', [[4, [cluster(false)]]]],
    outages: {},
    removals: { 'the source': [] },
  },
  DriftwatchMissing: {
    culprit: {},
    fault: 'down',
    healthy: [],
    harmless: ['a restart', [[4, 'down']]],
    outages: {},
    removals: {},
  },
  DriftwatchReplicaDown: {
    culprit: { instance: 'a' },
    fault: 'down',
    healthy: [],
    harmless: ['a restart', [[10, 'down']]],
    outages: {},
    removals: {},
  },
  DriftwatchReloadRejected: {
    culprit: {},
    fault: loaded(false),
    healthy: loaded(true),
    harmless: ['a typo that is corrected at once', [[4, loaded(false)]]],
    outages: {},
    removals: {},
  },
};
