import { describe, expect, test } from 'vitest';
import { subjectLabels } from '../../../src/metrics/exporter.ts';
import * as sentinel from '../../../src/sentinel/metrics.ts';
import { alertsAt, ruleOf, throughout } from '../../bundle/expectations.ts';
import { type Phase, type Replica, sample } from '../../bundle/simulation.ts';
import { A, B, GROUP, groupOutage, lastFailover, role, SHARD, shard } from '../../bundle/worlds.ts';
import { suiteLab } from '../../lab/scope.ts';
import { check } from './promtool.ts';

const lab = suiteLab();

const at = (epoch: number, master: string, counted = 0) => [
  ...shard(counted),
  sample(sentinel.configEpoch, SHARD, epoch),
  sample(sentinel.unplannedEpoch, SHARD, epoch),
  role(master, 'master'),
];
/** An instance that sees the failover from A to B in its first minute, and remembers it for the rest. */
const seen = (minutes: number, epoch = 8, [from, to] = [A, B]): Phase[] => [
  [1, [...at(epoch, to, 1), ...lastFailover(from, to, epoch)]],
  [minutes - 1, [...at(epoch, to), ...lastFailover(from, to, epoch)]],
];

describe('a failover', () => {
  const rule = ruleOf('SentinelFailover');
  const [both, newOnly] = [
    { ...SHARD, from: A, to: B },
    { ...SHARD, to: B },
  ];
  const before: Phase = [20, at(7, A)];
  const after: Phase = [1, at(8, B)];
  const pagesOnceFrom = (minute: number, culprit: Record<string, string>) => [
    throughout([0, minute - 1], rule),
    throughout([minute, minute + 8], rule, culprit),
    alertsAt(minute, rule, culprit),
    throughout([minute + 11, minute + 60], rule),
  ];

  test.each<[string, Phase[][], number, Record<string, string>]>([
    [
      'that two replicas see a minute apart',
      [
        [before, ...seen(5)],
        [[21, at(7, A)], ...seen(5)],
      ],
      20,
      both,
    ],
    [
      'whose witness dies before the other replica has seen it',
      [
        [before, ...seen(1), [1, 'down']],
        [[22, at(7, A)], ...seen(5)],
      ],
      20,
      both,
    ],
    [
      'that an instance which remembers an older one has not counted',
      [
        [
          [20, [...at(7, A), ...lastFailover('10.0.0.9:6379', B, 3)]],
          [1, [...at(8, B), ...lastFailover('10.0.0.9:6379', B, 3)]],
        ],
      ],
      20,
      newOnly,
    ],
    ['followed by a restart', [[before, ...seen(2), [1, 'starting'], after]], 20, both],
    [
      'followed by a rollout',
      [
        [before, ...seen(2), [1, 'gone']],
        [[22, 'gone'], after],
      ],
      20,
      both,
    ],
    ['that fell in a restart', [[before, [2, 'down'], [1, 'starting'], after]], 23, newOnly],
    [
      'that fell between two pods',
      [
        [before, [1, 'gone']],
        [[22, 'gone'], after],
      ],
      22,
      newOnly,
    ],
    ['that fell in an outage of three hours', [[before, [180, 'gone'], after]], 200, newOnly],
    [
      'that fell in a long outage after a run of two minutes',
      [[[1, 'gone'], [2, at(7, A)], [30, 'gone'], after]],
      33,
      newOnly,
    ],
    ['that fell in a restart just after the first start', [[[2, at(7, A)], [1, 'down'], after]], 3, newOnly],
    [
      'that a restarted replica reports before the one that saw it',
      [
        [[19, at(7, A)], [1, 'down'], after],
        [[21, at(7, A)], ...seen(5)],
      ],
      20,
      newOnly,
    ],
    [
      'that a replica which was cut off counts half an hour late',
      [
        [before, ...seen(5)],
        [[19, at(7, A)], [31, groupOutage], ...seen(5)],
      ],
      20,
      both,
    ],
    ['after the shard was removed and monitored again', [[[17, at(7, A)], [3, at(0, A)], ...seen(5, 1)]], 20, both],
  ])('%s pages once', async (_, replicas, minute, culprit) => {
    expect(await check(lab, [rule], replicas, ...pagesOnceFrom(minute, culprit))).toBe('SUCCESS');
  });

  test('and one back are two pages', async () => {
    const replica = [before, ...seen(3), ...seen(3, 9, [B, A])];
    expect(
      await check(
        lab,
        [rule],
        [replica],
        alertsAt(22, rule, both),
        alertsAt(23, rule, both, { ...SHARD, from: B, to: A }),
      ),
    ).toBe('SUCCESS');
  });

  test('and one back that fell in a restart are two pages', async () => {
    const replica: Phase[] = [before, ...seen(3), [1, 'down'], [1, at(9, A)]];
    const expectations = [alertsAt(23, rule, both), alertsAt(24, rule, both, { ...SHARD, to: A })];
    expect(await check(lab, [rule], [replica], ...expectations)).toBe('SUCCESS');
  });

  const C = '127.0.0.13:6379';
  const page = (from: string, to: string) => ({ ...SHARD, from, to });

  test('to a server that was master two failovers ago is a page of its own', async () => {
    const replica = [before, ...seen(3), ...seen(3, 9, [B, C]), ...seen(3, 10, [C, B])];
    const lagging: Phase[] = [[1, at(7, A)], ...replica];
    const expectations = [
      alertsAt(25, rule, both, page(B, C)),
      throughout([26, 34], rule, both, page(B, C), page(C, B)),
    ];
    expect(await check(lab, [rule], [replica, lagging], ...expectations, throughout([39, 45], rule))).toBe('SUCCESS');
  });

  test.each<[string, Phase[]]>([
    ['repeats the first', [...seen(3, 9, [B, A]), ...seen(3, 10)]],
    ['falls in a restart', [...seen(2, 9, [B, C]), [1, 'down'], [1, at(10, B)]]],
  ])('leaves no newer page that names another server, when the third %s', async (_, later) => {
    const replica = [before, ...seen(3), ...later];
    expect(await check(lab, [rule], [replica], throughout([26, 34], rule, both))).toBe('SUCCESS');
  });

  test('twice, in a shard that is new, is no flapping', async () => {
    const flapping = ruleOf('SentinelShardFlapping');
    const replica: Phase[] = [[10, []], [2, at(7, A)], ...seen(3), ...seen(3, 9, [B, A])];
    expect(await check(lab, [flapping], [replica], throughout([0, 45], flapping))).toBe('SUCCESS');
  });

  test('is noticed across an outage of nearly forgetAfter, however long the epoch had stood', async () => {
    const brief = ruleOf('SentinelFailover', { forgetAfter: '48m' });
    const replica: Phase[] = [[121, at(7, A)], [48, 'gone'], after];
    const expectations = [throughout([0, 168], brief), throughout([169, 177], brief, newOnly)];
    expect(await check(lab, [brief], [replica], ...expectations)).toBe('SUCCESS');
  });

  test('in an outage is noticed by its own installation, where a fixed label replaces a target label', async () => {
    const rules = ['red', 'blue'].map((env) =>
      ruleOf('SentinelFailover', { selector: `job="driftwatch", env="${env}"`, labels: { env } }),
    );
    const team = sample(subjectLabels, { kind: 'sentinel', ...GROUP, label_team: 'shop' });
    const replica = (env: string, epoch: number): Replica => ({
      instance: 'a',
      target: { job: 'driftwatch', env },
      phases: [
        [2, at(epoch, A)],
        [20, 'gone'],
        [1, [...at(8, B), team]],
      ],
    });
    const page = throughout([24, 30], rules[0]!, { ...newOnly, team: 'shop' });
    expect(await check(lab, rules, [replica('red', 7), replica('blue', 8)], page)).toBe('SUCCESS');
  });

  test('is not told again after a long outage', async () => {
    const replica: Phase[] = [before, ...seen(2), [30, 'gone'], after];
    expect(await check(lab, [rule], [replica], throughout([52, 60], rule))).toBe('SUCCESS');
  });

  test('is not seen in an epoch that is set back', async () => {
    const replicas: Phase[][] = [
      [before, [1, at(0, A)]],
      [
        [21, at(7, A)],
        [1, at(0, A)],
      ],
    ];
    expect(await check(lab, [rule], replicas, throughout([0, 45], rule))).toBe('SUCCESS');
  });

  test('for the third time is flapping, although no instance saw more than one', async () => {
    const flapping = ruleOf('SentinelShardFlapping');
    const replicas: Phase[][] = [
      [before, ...seen(4), [1, 'gone']],
      [[24, 'gone'], [2, at(8, B)], ...seen(4, 9, [B, A]), [1, 'down'], [1, at(12, B)]],
    ];
    expect(
      await check(lab, [flapping], replicas, throughout([0, 30], flapping), throughout([31, 48], flapping, SHARD)),
    ).toBe('SUCCESS');
  });
});
