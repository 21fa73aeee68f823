import { describe, expect, test } from 'vitest';
import { unchecked } from '../../src/metrics/exporter.ts';
import * as metrics from '../../src/sentinel/metrics.ts';
import { at, Bench, info, ledBy, master, NOW, replica, shard, TICK } from './builders.ts';

const reasons = (bench: Bench) => bench.evaluate().findings.map(({ reason }) => reason);
const message = (bench: Bench) => bench.evaluate().findings[0]?.message;

function servers(bench: Bench) {
  const { view } = bench.evaluate();
  return view.state === 'ready' ? view.value[0]!.servers.map(({ name, role }) => `${role} ${name}`) : view.state;
}

describe('a replica is promotable', () => {
  const outage = { sdown: true, sdownAge: 4000 };
  test.for([
    ['when healthy', {}, {}, 1],
    ['not at priority 0', { priority: 0 }, {}, 0],
    ['not when down', { sdown: true }, {}, 0],
    ['not when disconnected', { disconnected: true }, {}, 0],
    ['5 s after its last PING', { okPingAge: 5000 }, {}, 1],
    ['not later than that', { okPingAge: 5001 }, {}, 0],
    ['30 s after its last INFO', { infoAge: 30_000 }, {}, 1],
    ['not with older INFO', { infoAge: 30_001 }, {}, 0],
    ['not with INFO over 5 s old while the master is down', { infoAge: 5001 }, outage, 0],
    ['with such INFO if the master has only just gone', { infoAge: 9000 }, { sdown: true, sdownAge: 20 }, 1],
    ['cut off for ten times down-after', { linkUp: false, linkDownAge: 10_000 }, {}, 1],
    ['not cut off for longer', { linkUp: false, linkDownAge: 11_000 }, {}, 0],
    ['unless the master has been down for the difference', { linkUp: false, linkDownAge: 14_000 }, outage, 1],
    ['even if it has never synced', { linkUp: false, linkDownAge: -1000 }, {}, 1],
  ] as const)('%s', ([, own, head, expected]) => {
    const bench = new Bench().allSay(shard(master(1, head), [replica(2, own)]));
    expect(bench.value(metrics.promotableReplicas)).toBe(expected);
    expect(bench.evaluate().findings.filter(({ reason }) => reason === 'no-promotable-replica')).toHaveLength(
      1 - expected,
    );
  });

  test.for([
    ['when unannounced', {}, 1],
    ['not when unannounced at priority 0', { priority: 0 }, 0],
    ['not when unannounced and silent', { receivedAt: TICK - 16_000 }, 0],
  ] as const)('%s', ([, own, expected]) => {
    const hidden = shard(master(1, { knownReplicas: 1 }), [], {
      infos: new Map([info(2, { announced: false, ...own })]),
    });
    expect(new Bench().allSay(hidden).value(metrics.promotableReplicas)).toBe(expected);
  });
});

describe('shard-at-risk', () => {
  const down = ledBy(1, { sdown: true, sdownAge: 7000 });

  test('needs most of the reachable sentinels, and a tie is not most', () => {
    const bench = new Bench().allSay(ledBy(1)).says('s1', down);
    expect(reasons(bench)).toEqual([]);
    expect(reasons(bench.lose('s3'))).toEqual([]);
    expect(bench.lose('s2').evaluate().findings).toMatchObject([
      { reason: 'master-down', subject: { redis_group: 'g', shard: 'a' }, since: NOW - 7000 },
    ]);
  });

  test.each(['s1', 's3'])('%s, which follows another master of the same epoch, does not hide a dead one', (stray) => {
    const trying = ledBy(1, { sdown: true, sdownAge: 7000, failoverInProgress: true });
    expect(reasons(new Bench().allSay(trying).says(stray, shard(master(9), [])))).toContain('master-down');
  });

  test('gives every reason that holds', () => {
    const quorumCheck = { reachable: false, usableSentinels: 1 };
    const bare = (port: number) => shard(master(port, { sdown: true }), [], { quorumCheck });
    expect(reasons(new Bench().allSay(bare(1)).says('s3', bare(2)))).toEqual([
      'master-down',
      'no-promotable-replica',
      'no-quorum',
      'sentinels-disagree',
    ]);
  });

  test('says why each replica cannot be promoted', () => {
    const replicas = [{ sdown: true }, { priority: 0 }, { linkDownAge: 99_000 }, { sdown: true }];
    const broken = shard(
      master(1),
      replicas.map((changes, position) => replica(position + 2, changes)),
    );
    expect(message(new Bench().allSay(broken))).toContain(
      `(${at(2)} is down, ${at(3)} has replica-priority 0, ${at(4)} has lost its master, and 1 more)`,
    );
  });

  test('is not raised in the moment after a switch, before the replicas have been met', () => {
    const met = (roleAge: number) =>
      shard(master(1), [replica(2, { runId: '', disconnected: true, roleAge, silence: roleAge })]);
    expect(reasons(new Bench().allSay(met(50)))).toEqual([]);
    expect(reasons(new Bench().allSay(met(1500)))).toEqual(['no-promotable-replica']);
  });

  test.for([
    [{ knownSentinels: 6 }, 'needs 4 sentinels, with 3 of 6 usable; bring the others back'],
    [{ quorum: 4 }, 'needs 4 sentinels, with 3 of 3 usable; add sentinels or lower the quorum'],
  ] as const)('tells stale entries from a quorum that is set too high: %o', ([head, expected]) => {
    const short = ledBy(1, head, { quorumCheck: { reachable: false, usableSentinels: 3 } });
    expect(message(new Bench().allSay(short))).toContain(expected);
  });

  test('sees no disagreement during a failover, or between a name and an address of one server', () => {
    const split = new Bench().allSay(ledBy(1)).says('s2', ledBy(2));
    expect(message(split)).toContain(`(s2 names ${at(2)}, the rest ${at(1)})`);
    expect(reasons(split.says('s1', ledBy(1, { failoverInProgress: true })))).toEqual([]);
    const byName = new Bench().allSay(ledBy(1)).says('s2', ledBy(1, { name: 'localhost:1' }));
    expect(reasons(byName)).toEqual([]);
  });

  test('leaves a reason unchecked where a sentinel refuses what it needs', () => {
    const refused = shard(master(1, { knownReplicas: 1 }), [], { quorumCheck: undefined });
    const bench = new Bench().allSay(refused);
    expect(bench.evaluate().unchecked.map(({ reason }) => reason)).toEqual([
      'no-promotable-replica',
      'no-quorum',
      'writes-refused',
      'restarted-empty',
      'lagging',
      'cannot-save',
      'replica-too-small',
      'writes-to-replica',
      'clients-refused',
    ]);
    expect(bench.value(unchecked, { reason: 'no-quorum', check_scope: 'a', state: 'unknown' })).toBe(1);
  });
});

describe("the group's view", () => {
  test('follows most sentinels, and the latest epoch in a tie', () => {
    const bench = new Bench().allSay(ledBy(1)).says('s3', ledBy(2, { epoch: 1 }));
    expect(servers(bench)).toEqual([`master ${at(1)}`, `slave ${at(2)}`, `slave ${at(3)}`]);
    expect(servers(bench.lose('s2'))).toEqual([`master ${at(2)}`, `slave ${at(1)}`, `slave ${at(3)}`]);
  });

  test('leaves out a replica that only a minority lists, and a second name of one server', () => {
    const usual = [replica(2), replica(2, { name: 'localhost:2' })];
    const bench = new Bench().allSay(shard(master(1), usual)).says('s1', shard(master(1), [...usual, replica(3)]));
    expect(servers(bench)).toEqual([`master ${at(1)}`, `slave ${at(2)}`]);
  });

  test('is loading until most sentinels have answered or all were tried', () => {
    const bench = new Bench().says('s1', ledBy(1));
    expect(bench.evaluate(false).view.state).toBe('loading');
    expect(bench.says('s2', ledBy(1)).evaluate(false).view.state).toBe('ready');
  });

  test('is unknown with no sentinel in reach, or only one that has lost its shards', () => {
    const bench = new Bench().allSay(ledBy(1)).lose('s1', 's2', 's3');
    expect(bench.evaluate()).toMatchObject({ view: { state: 'failed' }, checked: [] });
    expect(bench.value(metrics.reachableSentinels)).toBe(0);
    expect(bench.says('s1', []).evaluate()).toMatchObject({ view: { state: 'failed' }, checked: [] });
  });

  test('puts each replica in one kind', () => {
    const replicas = [replica(2), replica(3), replica(4, { sdown: true }), replica(5)];
    const infos = new Map([info(2), info(3, { readOnly: false }), info(4)]);
    const bench = new Bench().allSay(shard(master(1, { knownReplicas: 5 }), replicas, { infos }));
    expect(bench.samples(metrics.replicas).map(({ value }) => value)).toEqual([1, 1, 1, 1, 1]);
  });
});

test('leaves out the last word of a dead replica', () => {
  const bench = new Bench(['s1']).allSay(shard(master(1), [replica(2, { sdown: true })]));
  const present = metrics.sentinelMetrics.filter((one) => bench.samples(one, { sentinel: 's1', role: 'slave' }).length);
  expect(present).toEqual([
    metrics.lastOkPingReply,
    metrics.roleReported,
    metrics.pendingCommands,
    metrics.subjectivelyDown,
    metrics.disconnected,
  ]);
});

test('hands out the same label objects at each evaluation', () => {
  const bench = new Bench(['s1']).allSay(ledBy(1));
  const labels = () => bench.samples(metrics.lastOkPingReply)[0]!.labels;
  const first = labels();
  bench.allSay(ledBy(1));
  expect(labels()).toBe(first);
});
