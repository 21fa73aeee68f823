/** What is particular to single alerts, and to a user's settings. */
import { describe, expect, test } from 'vitest';
import { sourceFailures, subjectLabels } from '../../../src/metrics/exporter.ts';
import { noQuorum } from '../../../src/sentinel/checks/no-quorum.ts';
import { restartedEmpty } from '../../../src/sentinel/checks/restarted-empty.ts';
import { proxyMisrouted } from '../../../src/twemproxy/checks/proxy-misrouted.ts';
import { orphanedWorkspace } from '../../../src/workspaces/checks/orphaned-workspace.ts';
import { orphanedWorkspaces } from '../../../src/workspaces/metrics.ts';
import { CASES } from '../../bundle/cases.ts';
import { problemOf, showing } from '../../bundle/cases/findings.ts';
import { manyWorkspaces, starts } from '../../bundle/cases/workspaces.ts';
import { alertsAt, LAG, ruleOf, throughout } from '../../bundle/expectations.ts';
import { inputSeries, type Phase, type Replica, type Sample, sample } from '../../bundle/simulation.ts';
import { A, backend, cluster, GROUP, reachable } from '../../bundle/worlds.ts';
import { suiteLab } from '../../lab/scope.ts';
import { check, testRules } from './promtool.ts';

const lab = suiteLab();

const groupOutage = showing(noQuorum, { isLost: true });

describe('postStart failures', () => {
  const rule = ruleOf('WorkspacePostStartFailing');

  test.each<[string, Phase[][]]>([
    ['one start in ten, in many workspaces', [[[1, starts(1, manyWorkspaces)]]]],
    [
      'three bad minutes, which are all that a new replica has seen',
      [
        [
          [40, starts(0, () => [])],
          [1, 'gone'],
        ],
        [
          [39, 'gone'],
          [4, starts(9, manyWorkspaces)],
          [1, starts(0, manyWorkspaces)],
        ],
      ],
    ],
    [
      'one developer, beside workspaces that failed long ago',
      [
        [
          [40, starts(0, () => [1, 2, 3])],
          [1, starts(9, () => [0, 1, 2, 3])],
        ],
      ],
    ],
  ])('raise nothing for %s', async (_, replicas) => {
    expect(await check(lab, [rule], replicas, throughout([0, 80], rule))).toBe('SUCCESS');
  });
});

describe('sidecars', () => {
  const rule = ruleOf('TwemproxySlaveRwUsingMaster');
  const onMaster = (proxy_pod: string) =>
    problemOf(proxyMisrouted, 'slave-rw-using-master', { subject: { proxy_pod } });

  test('page once, until the last that used the master is known to be gone', async () => {
    const phases: Phase[] = [
      [5, showing(proxyMisrouted, { problems: [onMaster('old-1'), onMaster('old-2')] })],
      [10, showing(proxyMisrouted, { problems: [onMaster('old-2')] })],
      [20, showing(proxyMisrouted, { unchecked: 'all' })],
      [1, showing(proxyMisrouted)],
    ];
    expect(
      await check(
        lab,
        [rule],
        [phases],
        throughout([1 + LAG, 34], rule, { ...backend(A), ...GROUP }),
        throughout([41 + LAG, 45], rule),
      ),
    ).toBe('SUCCESS');
  });
});

describe('a missing exporter', () => {
  const rule = ruleOf('DriftwatchMissing', { forgetAfter: '30m' });
  const inJob = (job: string, ...phases: Phase[]) => ({ instance: 'a', target: { job }, phases });

  test('that was never scraped is reported', async () => {
    expect(await check(lab, [rule], [inJob('other', [1, []])], throughout([5, 20], rule, { job: '' }))).toBe('SUCCESS');
  });

  test('pages once for two instances that fail and then vanish', async () => {
    const phases: Phase[] = [
      [2, []],
      [10, 'down'],
      [1, 'gone'],
    ];
    expect(await check(lab, [rule], [phases, phases], throughout([7, 60], rule, {}))).toBe('SUCCESS');
  });

  test('is not one instance that is down, nor a rollout with a gap', async () => {
    const replicas: Phase[][] = [
      [[1, 'down']],
      [
        [20, []],
        [1, 'gone'],
      ],
      [
        [23, 'gone'],
        [1, []],
      ],
    ];
    expect(await check(lab, [rule], replicas, throughout([0, 40], rule))).toBe('SUCCESS');
  });

  test('is reported beside another job that is up, until it is forgotten with its alerts', async () => {
    const { fault, culprit } = CASES.SentinelNoQuorum;
    const quorum = ruleOf('SentinelNoQuorum', { forgetAfter: '30m' });
    const jobs = [inJob('driftwatch', [10, fault], [1, 'gone']), inJob('driftwatch-west', [1, []])];
    const expectations = [
      throughout([15, 38], rule, {}),
      throughout([5 + LAG, 38], quorum, culprit),
      throughout([46, 50], rule),
      throughout([46 + LAG, 50], quorum),
    ];
    expect(await check(lab, [rule, quorum], jobs, ...expectations)).toBe('SUCCESS');
  });
});

describe('installations that share a Prometheus', () => {
  const name = 'SentinelNoQuorum';
  const { fault, healthy, culprit } = CASES[name]!;
  const inOutage = (label: string): Replica[] => [
    {
      instance: 'a',
      target: { job: 'driftwatch', [label]: 'red' },
      phases: [
        [10, fault],
        [20, groupOutage],
        [20, 'down'],
        [1, healthy],
      ],
    },
    {
      instance: 'a',
      target: { job: 'driftwatch', [label]: 'blue' },
      phases: [
        [20, healthy],
        [1, groupOutage],
      ],
    },
  ];
  const labelled = (env: string) => ruleOf(name, { selector: `job="driftwatch", env="${env}"`, labels: { env } });

  test.each([
    ['the cluster label of a federation', 'cluster', [ruleOf(name)]],
    ['keepLabels', 'region', [ruleOf(name, { keepLabels: ['region'] })]],
    ['a label of the selector', 'env', [ruleOf(name, { selector: 'env=~"red|blue", instance="a"' })]],
    ['a selector and a fixed label each', 'env', [labelled('red'), labelled('blue')]],
  ])('are kept apart by %s', async (_, label, rules) => {
    const expectations = [
      throughout([5 + LAG, 49], rules[0]!, { ...culprit, [label]: 'red' }),
      throughout([56 + LAG, 60], rules[0]!),
    ];
    expect(await check(lab, rules, inOutage(label), ...expectations)).toBe('SUCCESS');
  });
});

describe("a user's settings", () => {
  test('a threshold holds back fewer orphans than that', async () => {
    const rule = ruleOf('WorkspaceOrphaned', { alerts: { WorkspaceOrphaned: { threshold: 2, for: '1m' } } });
    const total = { workspace_cluster: 'east', platform: 'gitpod', reason: 'stopped' };
    const orphan = (workspace_id: string) => ({ ...total, workspace_namespace: 'team-a', workspace_id });
    const orphans = (...ids: string[]) => [
      sample(orphanedWorkspaces, total, ids.length),
      ...showing(orphanedWorkspace, {
        problems: ids.map((id) => problemOf(orphanedWorkspace, 'stopped', { subject: orphan(id) })),
      }),
    ];
    const phases: Phase[] = [
      [5, orphans('a')],
      [5, orphans('a', 'b')],
      [1, showing(orphanedWorkspace, { isLost: true })],
    ];
    expect(
      await check(
        lab,
        [rule],
        [phases],
        throughout([0, 5], rule),
        throughout([6 + LAG, 30], rule, orphan('a'), orphan('b')),
      ),
    ).toBe('SUCCESS');
  });

  test('stay text in the query, the labels and the link', async () => {
    const text = `a"} or vector(1) # \\ {{ $value }} {{{ '\`: no\n\u2028é`;
    const settings = {
      selector: `job=${JSON.stringify(text)}`,
      labels: { team: text, cluster: text },
      runbookBaseUrl: 'https://wiki.invalid/{{ $value }}',
    };
    const rule = ruleOf('SentinelNoQuorum', settings);
    const { fault, culprit } = CASES.SentinelNoQuorum;
    const replica: Replica = {
      instance: 'a',
      target: { job: text },
      phases: [
        [6, fault],
        [1, groupOutage],
      ],
    };
    const expected = {
      ...rule,
      labels: { ...rule.labels, team: text, cluster: text },
      annotations: {
        ...rule.annotations,
        runbook_url: 'https://wiki.invalid/%7B%7B%20$value%20%7D%7D/SentinelNoQuorum.md',
      },
    };
    expect(await check(lab, [rule], [replica], alertsAt(20, expected, { ...culprit, job: text }))).toBe('SUCCESS');
  });
});

describe('blips of the API server', () => {
  const rule = ruleOf('WorkspaceOrphaned');
  const { fault, healthy, culprit } = CASES.WorkspaceOrphaned!;
  const down = showing(orphanedWorkspace, { isLost: true });
  const every = (up: number, outage: number): Phase[] =>
    Array.from({ length: 10 }, (): Phase[] => [
      [up, fault],
      [outage, down],
    ]).flat();

  test.each([
    [11, 1],
    [4, 1],
    [6 + LAG, 4],
  ])('after each %d minutes, for %d, do not keep an orphan from paging', async (up, outage) => {
    expect(await check(lab, [rule], [every(up, outage)], throughout([15 + LAG, 45], rule, culprit))).toBe('SUCCESS');
  });

  test.each<[string, Phase[]]>([
    [
      'a long outage',
      [
        [9, fault],
        [60, down],
      ],
    ],
    [
      'a blip that ends with the orphan gone',
      [
        [12, fault],
        [2, down],
        [1, healthy],
      ],
    ],
  ])('raise nothing where a pending orphan meets %s', async (_, phases) => {
    expect(await check(lab, [rule], [phases], throughout([0, 60], rule))).toBe('SUCCESS');
  });

  test('page as a source that keeps failing', async () => {
    const flapping = ruleOf('DriftwatchSourceFlapping');
    const expectations = [
      throughout([0, 46], flapping),
      throughout([48, 110], flapping, { source: 'kubernetes', target: 'east' }),
    ];
    const failures = (count: number) => sample(sourceFailures, { source: 'kubernetes', target: 'east' }, count);
    const source = every(11, 1).map(([minutes, world]): Phase => [
      minutes,
      [cluster(world === fault), failures(Number(world !== fault))],
    ]);
    expect(await check(lab, [flapping], [source], ...expectations)).toBe('SUCCESS');
  });
});

describe("a subject's labels", () => {
  const given = { label_team: 'shop', label_namespace: 'shop', label_tier: 'gold' };
  const taken = { team: 'shop', namespace: 'shop', tier: 'gold' };
  const platform = { kind: 'workspaces', workspace_cluster: 'east', platform: 'gitpod' };
  const withLabels = (one: Sample) =>
    one.name.endsWith('note_info') ? { ...one, labels: { ...one.labels, ...given } } : one;
  const target = { job: 'driftwatch', namespace: 'monitoring', team: 'of-the-pod' };

  test.each([
    ['WorkspaceOrphaned', { ...platform, workspace_namespace: 'team-a' }, {}],
    ['NodeScaleDownUnprotected', { kind: 'workspaces', workspace_cluster: 'east' }, {}],
    ['SentinelFailover', { kind: 'sentinel', redis_group: 'storage' }, {}],
    ['TwemproxyBackendDown', { kind: 'twemproxy', proxy: 'system' }, { redis_group: 'storage' }],
    ['DriftwatchSourceDown', { kind: 'source', source: 'kubernetes', target: 'east' }, {}],
  ])('reach %s, win over the default, and stay while the exporter is down', async (name, subject, group) => {
    const rule = ruleOf(name, { labels: { team: 'platform' } }, Object.keys(taken));
    const { fault, culprit } = CASES[name]!;
    const world = [...(fault as Sample[]).map(withLabels), sample(subjectLabels, { ...subject, ...group, ...given })];
    const replicas = ['a', 'b'].map((instance): Replica => ({
      instance,
      target,
      phases: [
        [20, world],
        [1, 'down'],
      ],
    }));
    const page = throughout(
      [16 + LAG, 45],
      { ...rule, labels: { ...rule.labels, ...taken } },
      { ...culprit, ...group },
    );
    expect(await check(lab, [rule], replicas, page)).toBe('SUCCESS');
  });

  test("leave another subject with the default, and not with the scrape target's", async () => {
    const rule = ruleOf('SentinelNoQuorum', { labels: { team: 'platform' } }, ['team']);
    const { fault, culprit } = CASES.SentinelNoQuorum!;
    const world = [...(fault as Sample[]), sample(subjectLabels, { kind: 'sentinel', redis_group: 'other', ...given })];
    const page = throughout([6 + LAG, 10], { ...rule, labels: { ...rule.labels, team: 'platform' } }, culprit);
    expect(await check(lab, [rule], [{ instance: 'a', target, phases: [[1, world]] }], page)).toBe('SUCCESS');
  });
});

test('a page keeps its wait and its identity while its note changes', async () => {
  const rule = ruleOf('SentinelNoQuorum');
  const noted = (note: string) =>
    showing(noQuorum, { problems: [problemOf(noQuorum, 'no-quorum', { page: { note } })] });
  const phases: Phase[] = [
    [3, noted('First.')],
    [4, noted('Second.')],
    [1, noted('A note.')],
  ];
  const { culprit } = CASES.SentinelNoQuorum!;
  expect(
    await check(lab, [rule], [phases], throughout([6 + LAG, 12], rule, culprit), alertsAt(12, rule, culprit)),
  ).toBe('SUCCESS');
});

test("a page about a group takes the exporter's command for it", async () => {
  const rule = ruleOf('SentinelGroupUnreachable');
  const { fault, culprit } = CASES.SentinelGroupUnreachable!;
  const command = 'redis-cli -u "redis://s0:26379" INFO sentinel';
  const world = [...(fault as Sample[]), sample(subjectLabels, { kind: 'sentinel', ...GROUP, command })];
  const expected = { ...rule, annotations: { ...rule.annotations, command } };
  expect(await check(lab, [rule], [[[1, world]]], alertsAt(4, expected, culprit))).toBe('SUCCESS');
});

describe('a finding that only one process remembers', () => {
  const rule = ruleOf('SentinelMasterRestartedEmpty', {
    alerts: { SentinelMasterRestartedEmpty: { keepFiringFor: '0s' } },
  });
  const { culprit, healthy } = CASES.SentinelMasterRestartedEmpty!;
  const lasting = (minutes: number) =>
    showing(restartedEmpty, {
      problems: [problemOf(restartedEmpty, 'restarted-empty', { page: { until: minutes * 60_000 } })],
    });

  test('pages until its end, through a restart', async () => {
    const phases: Phase[] = [
      [3, lasting(15)],
      [1, 'starting'],
      [1, healthy],
    ];
    expect(await check(lab, [rule], [phases], throughout([2, 14], rule, culprit), throughout([18, 40], rule))).toBe(
      'SUCCESS',
    );
  });

  test('ends early when that process says so', async () => {
    const ended = lasting(3).filter(({ name }) => name.includes('until'));
    const phases: Phase[] = [
      [3, lasting(15)],
      [5, [...(healthy as Sample[]), ...ended]],
      [1, healthy],
    ];
    expect(await check(lab, [rule], [phases], throughout([6, 20], rule))).toBe('SUCCESS');
  });
});

test.each([
  ['most of the time pages', 5, 1, true],
  ['seldom does not', 1, 5, false],
] as const)('a group that is unreachable %s', async (_, down, up, pages) => {
  const rule = ruleOf('SentinelGroupUnreachable', { alerts: { SentinelGroupUnreachable: { keepFiringFor: '0s' } } });
  const phases = Array.from({ length: 130 }, (): Phase[] => [
    [down, [reachable(0)]],
    [up, [reachable(2)]],
  ]).flat();
  const story = {
    input_series: inputSeries([{ instance: 'a', phases }], 130),
    promql_expr_test: [
      {
        eval_time: '25m',
        expr: 'count(ALERTS{alertstate="firing"})',
        exp_samples: pages ? [{ labels: '{}', value: 1 }] : [],
      },
    ],
  };
  expect(await testRules(lab, [[rule]], [story], '15s')).toBe('SUCCESS');
});
