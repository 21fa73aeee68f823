/** Orders of replies, and states, that real sentinels give too seldom or too briefly to wait for. */
import { describe, expect, test } from 'vitest';
import * as metrics from '../../src/sentinel/metrics.ts';
import { withFullSilence } from '../../src/sentinel/model/silence.ts';
import type { Master, MasterInfo, Replica, ShardSnapshot } from '../../src/sentinel/model/snapshot.ts';
import { findWriteRefusal } from '../../src/sentinel/model/write-refusal.ts';
import { at, Bench, event, info, ledBy, master, masterInfo, NOW, replica, shard, snapshot, TICK } from './builders.ts';

const reasons = (bench: Bench) => bench.evaluate().findings.map(({ reason }) => reason);
const address = (port: number, host = '127.0.0.1') => ({ host, port });

describe('after a promotion', () => {
  const dead = { sdown: true, sdownAge: 500 };
  const unmet = { runId: '', roleAge: 20, silence: 20, disconnected: true };
  const before = ledBy(1, dead);
  const switched = shard(master(2, { ...unmet, epoch: 1 }), [replica(1, unmet), replica(3, unmet)], {
    readAt: NOW + 100,
  });

  test('the first sentinel to switch speaks for the group, and the old master stays dead', () => {
    const bench = new Bench().allSay(before);
    for (const sentinel of ['s1', 's2', 's3']) {
      bench.says(sentinel, withFullSilence(switched, before));
      expect(reasons(bench)).toEqual([]);
      expect(bench.value(metrics.serverInfo, { redis_server: at(2), role: 'master' })).toBe(1);
      expect(bench.value(metrics.serverState, { redis_server: at(1), state: 'down' })).toBe(1);
    }
  });

  test('a sentinel that has not followed within 5 s disagrees', () => {
    const bench = new Bench().allSay(ledBy(2, { epoch: 1, roleAge: 4000 })).says('s3', ledBy(1));
    expect(reasons(bench)).not.toContain('sentinels-disagree');
    expect(reasons(bench.says('s3', ledBy(1, {}, { readAt: NOW + 1500 })))).toContain('sentinels-disagree');
  });
});

test.for([
  ['in TILT', { silence: 1001 }, true],
  ['that is only slow', { silence: 1000 }, false],
  ['whose flag TILT has frozen', { sdown: true, silence: 0 }, false],
  ['that was reset long after its last INFO', { downAfter: 5000, runId: '', silence: 1500, infoAge: 16_000 }, true],
  ['that has just taken over from a dead one', { downAfter: 5000, runId: '', silence: 20, infoAge: 16_000 }, false],
] as const)('a first poll tells whether a master %s is down', ([, changes, isDown]) => {
  const bench = new Bench().allSay(withFullSilence(ledBy(1, changes), undefined));
  expect(reasons(bench).includes('master-down')).toBe(isDown);
});

describe('the quorum', () => {
  const asked = (usableSentinels: number, changes: Partial<Master> = {}) =>
    ledBy(1, changes, { quorumCheck: { reachable: true, usableSentinels } });
  const five = ['s1', 's2', 's3', 's4', 's5'];

  test.for([
    ['one of three in TILT', () => new Bench().allSay(asked(3)).report('s1', snapshot('s1', [asked(3)], 1)), undefined],
    [
      'one in TILT and one dead',
      () => new Bench().says('s2', asked(2)).report('s1', snapshot('s1', [asked(3)], 1)),
      'in TILT: s1',
    ],
    ['one empty', () => new Bench().allSay(asked(3)).says('s1', []), undefined],
    ['one empty and one dead', () => new Bench().says('s2', asked(2)).says('s1', []), 'not monitoring it: s1'],
    [
      'one empty and one that only driftwatch cannot reach',
      () => new Bench().says('s2', asked(3)).says('s1', []),
      undefined,
    ],
    [
      'two more that monitor other shards',
      () => new Bench(five).allSay(asked(3)).says('s4', []).says('s5', []),
      undefined,
    ],
    [
      'three that have not met',
      () => new Bench().allSay(asked(1, { knownSentinels: 1 })),
      '3 are up, but they have not met',
    ],
    ['three that are cut off', () => new Bench().allSay(asked(1)), '3 are up, but they cannot reach each other'],
  ] as const)('with %s', ([, build, cause]) => {
    const messages = build()
      .evaluate()
      .findings.map(({ message }) => message);
    expect(messages).toHaveLength(cause ? 1 : 0);
    expect(String(messages)).toContain(cause ?? '');
    expect(String(messages)).not.toContain('lower the quorum');
  });
});

test.for([
  [[replica(2, { priority: 0 })], 3, {}, 'No replica can be promoted.'],
  [[replica(2)], 1, {}, 'There is no quorum: sentinels cannot reach each other.'],
  [[replica(2)], 3, { failoverInProgress: true }, 'A failover has started and not ended.'],
] as const)('the page of a dead master says why no failover came: %$', ([replicas, usableSentinels, changes, note]) => {
  const quorumCheck = { reachable: true, usableSentinels };
  const bench = new Bench().allSay(shard(master(1, { sdown: true, ...changes }), [...replicas], { quorumCheck }));
  expect(bench.evaluate().findings[0]).toMatchObject({ reason: 'master-down', page: { note } });
});

describe('a refusal of writes', () => {
  /** The durations after each poll, which comes 5 s after the last. Polls with one `serial` see the same INFO. */
  function durations(polls: [serial: number, Partial<MasterInfo>][], replicas: Replica[] = [replica(2)]) {
    let before: ShardSnapshot | undefined;
    return polls.map(([serial, own], index) => {
      const infos = new Map([masterInfo(1, own, { commandsProcessed: serial, receivedAt: TICK + serial * 5000 })]);
      const now = shard(master(1), replicas, { infos, readAt: NOW + index * 5000 });
      before = { ...now, writeRefusal: findWriteRefusal(now, before) };
      return before.writeRefusal?.duration;
    });
  }
  const [none, one] = [{ goodReplicas: 0 }, { goodReplicas: 1 }];

  test('does not last just because one INFO stays in the cache', () => {
    expect(
      durations([
        [0, one],
        [1, none],
        [1, none],
        [3, one],
      ]),
    ).toEqual([undefined, 0, 0, undefined]);
  });

  test('lasts from the first INFO that shows it to the latest', () => {
    expect(
      durations([
        [0, one],
        [1, none],
        [1, none],
        [3, none],
      ]),
    ).toEqual([undefined, 0, 0, 10_000]);
  });

  test('has lasted since the last replica went, at a first poll', () => {
    expect(durations([[0, none]], [replica(2, { silence: 7000 }), replica(3, { silence: 50_000 })])).toEqual([7000]);
  });

  test('holds while errors keep coming, and not for old ones', () => {
    const errors = (noReplicasErrors: number) => ({ ...one, noReplicasErrors });
    const polls = durations([
      [0, errors(5)],
      [1, errors(6)],
      [1, errors(6)],
      [3, errors(9)],
      [4, errors(9)],
    ]);
    expect(polls).toEqual([undefined, 0, 0, 10_000, undefined]);
  });
});

describe('a restart', () => {
  function running(
    runId: string,
    own: Partial<MasterInfo>,
    changes: Partial<Master> = {},
    later = 0,
    uptime = 3_600_000,
  ) {
    const infos = new Map([[runId, masterInfo(1, own, { receivedAt: TICK + later, uptime })[1]]]);
    return shard(master(1, { runId, ...changes }), [replica(9)], { infos, readAt: NOW + later });
  }
  const full = () => new Bench().allSay(running('old', { keys: 100 }));

  test('counts once, though sentinels learn of it in turn', () => {
    const bench = full()
      .says('s1', running('new', {}, {}, 1000))
      .says('s2', running('old', { keys: 100 }, {}, 2000));
    expect(bench.allSay(running('new', {}, {}, 3000)).value(metrics.masterRestarts)).toBe(1);
    expect(bench.events).toMatchObject([{ type: 'master-restarted', subject: { redis_server: at(1) } }]);
  });

  test.for([
    ['together with sentinels that lose their epoch', { epoch: 0 }, 4000, 1],
    ['at a new address', { epoch: 1, name: at(2) }, 4000, 1],
    ['not when an older server is monitored in its place', { epoch: 1, name: at(2) }, 60_000, 0],
    ['not after a failover there and back', { epoch: 3 }, 4000, 0],
  ] as const)('counts %s', ([, changes, uptime, expected]) => {
    const bench = new Bench().allSay(running('old', { keys: 100 }, { epoch: 1 }));
    bench.allSay(running('new', {}, changes, 10_000, uptime));
    expect([bench.value(metrics.masterRestarts), reasons(bench).length]).toEqual([expected, expected]);
  });

  test.for([
    [{ keys: 0, keysAtStart: 0 }, ['restarted-empty']],
    [{ keys: 100, keysAtStart: 0 }, ['restarted-empty']],
    [{ keys: 49, keysAtStart: 49 }, ['restarted-empty']],
    [{ keys: 50, keysAtStart: 50 }, []],
  ] as const)('is checked once the master has loaded: %o', ([own, expected]) => {
    const bench = full().allSay(running('new', { loading: true }, {}, 1000));
    expect(reasons(bench)).toEqual([]);
    expect(reasons(bench.allSay(running('new', own, {}, 2000)))).toEqual(expected);
  });

  test('that lost the keys shows for 15 minutes, or until a replica that has them is promoted', () => {
    const emptied = () => full().allSay(running('new', {}, {}, 1000));
    expect(reasons(emptied().allSay(running('new', { keys: 100 }, {}, 900_000)))).toEqual(['restarted-empty']);
    expect(reasons(emptied().allSay(running('new', {}, {}, 902_000)))).toEqual([]);
    const promoted = (keys: number) => running('other', { keys }, { name: at(2), epoch: 1 }, 5000);
    expect(reasons(emptied().allSay(promoted(100)))).toEqual([]);
    expect(reasons(emptied().allSay(promoted(0)))).toEqual(['restarted-empty']);
  });
});

describe('a replica', () => {
  const cutOff = (linkDownAge: number) => ({ linkUp: false, linkDownAge });
  test.for([
    ['cut off for ten times down-after', cutOff(10_000), {}, []],
    ['cut off for longer', cutOff(11_000), {}, ['link-down']],
    ['cut off from a dead master', cutOff(11_000), { sdown: true }, ['master-down']],
    ['that is dead', { ...cutOff(11_000), sdown: true }, {}, []],
    ['that follows the master by name', { follows: address(1, 'redis-0') }, {}, []],
    ['cut off from the master of that name', { ...cutOff(11_000), follows: address(1, 'redis-0') }, {}, ['link-down']],
    [
      'that follows an address where nothing answers',
      { ...cutOff(1000), follows: address(1, '127.0.0.9') },
      {},
      ['wrong-master'],
    ],
    ['that follows another replica', { follows: address(3) }, {}, ['wrong-master']],
    ['that has yet to be moved after a switch', { follows: address(3) }, { roleAge: 1000 }, []],
  ] as const)('%s', ([, own, head, expected]) => {
    const infos = new Map([masterInfo(1), info(2), info(3)]);
    expect(reasons(new Bench().allSay(shard(master(1, head), [replica(2, own), replica(3)], { infos })))).toEqual(
      expected,
    );
  });

  test('counts once, at the address that answers, whatever each sentinel calls it', () => {
    const called = (name: string) => shard(master(1), [replica(2, { name: 'a:2', sdown: true }), replica(2, { name })]);
    const bench = new Bench().says('s1', called('b:2')).says('s2', called('c:2')).says('s3', called('d:2'));
    expect(bench.samples(metrics.serverState).map(({ labels }) => `${labels.redis_server} ${labels.state}`)).toEqual([
      `${at(1)} up`,
      'b:2 up',
    ]);
  });
});

test('calls no shard missing on the word of a minority', () => {
  const bench = new Bench().says('s1', ledBy(1));
  bench.expect = { shards: ['a', 'b'] };
  expect(reasons(bench)).toEqual([]);
  expect(bench.says('s2', ledBy(1)).evaluate().findings).toMatchObject([
    { reason: 'shard-missing', subject: { shard: 'b' } },
  ]);
});

test('perSentinelSeries turns the series of each sentinel and shard off, and on again, at a reload', () => {
  const bench = new Bench().allSay(ledBy(1));
  const names = () =>
    metrics.sentinelMetrics
      .filter((metric) => bench.samples(metric, { sentinel: 's1', shard: 'a' }).length > 0)
      .map(({ name }) => name);
  const all = names();
  expect(all).toContain(metrics.sdowns.name);

  bench.config.perSentinelSeries = false;
  bench.reload().allSay(ledBy(1, { sdown: true }));
  bench.says('s1', ledBy(1, { sdown: true }), [event('+odown', 1), event('-failover-abort-not-elected', 1)]);
  expect([names(), reasons(bench)]).toEqual([[], ['master-down']]);
  expect(bench.value(metrics.failoverAborts, { reason: 'not-elected' })).toBe(1);

  bench.config.perSentinelSeries = true;
  bench.reload().allSay(ledBy(1));
  expect(names()).toEqual(all);
});
