/** The alerts that were written for 3scale's tools, unchanged, over the compatibility rules. */
import { describe, expect, test } from 'vitest';
import { bundleSchema } from '../../../src/bundle/schema.ts';
import * as sentinel from '../../../src/sentinel/metrics.ts';
import { compatFile } from '../../../src/twemproxy/compat.ts';
import * as twemproxy from '../../../src/twemproxy/metrics.ts';
import { inputSeries, type Phase, type Sample, sample, seriesName } from '../../bundle/simulation.ts';
import { A, B, backend, POOL, PROXY, role, SENTINELS, SHARD } from '../../bundle/worlds.ts';
import { suiteLab } from '../../lab/scope.ts';
import { testRules } from './promtool.ts';

const lab = suiteLab();
const compat = compatFile(bundleSchema.parse({})).group.rules;
const { slaveRwUsingMaster, slaveRwUsingReadOnly } = twemproxy;

const LEGACY = [
  { alert: 'Sdown', expr: 'rate(saas_redis_sentinel_sdown_count[1m]) > 0' },
  { alert: 'UsingMaster', expr: 'rate(saas_twemproxy_slave_rw_using_master[1m]) > 0', for: '1m' },
  { alert: 'NotSlave', expr: 'boxy_is_slave{boxy_role="slave"} < 1', for: '5m' },
  { alert: 'ReadOnly', expr: 'boxy_read_only_slave{boxy_role="slave"} > 0', for: '5m' },
];
const VIEW = { ...SHARD, sentinel: SENTINELS[0] };

describe.each([15, 30])('with a scrape every %i s', (seconds) => {
  const ticks = (minutes: number) => (minutes * 60) / seconds;
  const showing = ({ sdown = 0, onMaster = false, readOnly = false } = {}) => [
    sample(sentinel.sdowns, { ...VIEW, redis_server: A }, sdown),
    sample(sentinel.sdowns, { ...VIEW, redis_server: B }, 0),
    sample(slaveRwUsingMaster, backend(B), onMaster),
    sample(slaveRwUsingReadOnly, backend(B), readOnly),
    sample(twemproxy.slaveRwUsingMasterSeconds, { ...POOL, shard: SHARD.shard }, onMaster ? seconds : 0),
  ];
  const calm = (minutes: number): Phase => [ticks(minutes), showing()];
  const sdown: Phase = [1, showing({ sdown: 1 })];
  const onMaster = (minutes: number): Phase => [ticks(minutes), showing({ onMaster: true })];
  const away = (minutes: number, how: 'gone' | 'down' | 'unscraped' = 'gone'): Phase => [ticks(minutes), how];
  /** Leaves counters that are above 0, and no alert by the fifth minute. */
  const past: Phase[] = [calm(0.5), [ticks(1), showing({ sdown: 1, onMaster: true })], calm(3.5)];

  /** Which alerts fire between two minutes, each with its culprit and the number of its series. */
  const firing = ([first, last]: [number, number], ...alerts: Record<string, string>[]) => ({
    eval_time: `${last}m`,
    expr: `count by (alertname, redis_server, slave) (count_over_time(ALERTS{alertstate="firing"}[${last - first}m]))`,
    exp_samples: alerts.map((labels) => ({ labels: seriesName('', labels), value: 1 })),
  });
  const unbroken = (alertname: string, [first, last]: [number, number]) => ({
    eval_time: `${last}m`,
    expr: `sum(count_over_time(ALERTS{alertname="${alertname}", alertstate="firing"}[${last - first}m1s]))`,
    exp_samples: [{ labels: '{}', value: (last - first) * 4 + 1 }],
  });
  const total = (value: number) => ({
    eval_time: '20m',
    expr: `sum(saas_redis_sentinel_sdown_count - saas_redis_sentinel_sdown_count offset 15m15s)`,
    exp_samples: [{ labels: '{}', value }],
  });
  const SDOWN = { alertname: 'Sdown', redis_server: A };
  const twice = (...phases: Phase[]) => [
    [...past, ...phases],
    [[1, 'gone'] as Phase, ...past, ...phases],
  ];

  test.each<[string, Phase[][], object[]]>([
    [
      'a server going down fires once, and counts once',
      twice(sdown, calm(1)),
      [firing([5, 7], SDOWN), firing([8, 20]), total(1)],
    ],
    [
      'a pool on the master fires its two alerts',
      twice(onMaster(10), calm(1)),
      [
        firing([5, 15], { alertname: 'UsingMaster' }, { alertname: 'NotSlave', slave: B }),
        unbroken('UsingMaster', [7, 14]),
        firing([18, 20]),
      ],
    ],
    [
      'a read-only replica fires its own',
      twice([ticks(10), showing({ readOnly: true })], calm(1)),
      [firing([5, 15], { alertname: 'ReadOnly', slave: B }), firing([17, 20])],
    ],
    [
      'a rollout of two replicas fires nothing',
      [
        [...past, calm(2), away(1)],
        [away(1), ...past, calm(2), away(1)],
        [away(6), calm(1)],
        [away(7.5), calm(1)],
      ],
      [firing([5, 20]), total(0)],
    ],
    [
      'a restart and a failed scrape fire nothing',
      [[...past, away(0.5, 'down'), calm(3), away(0.5, 'unscraped'), calm(3), away(3, 'down'), calm(1)]],
      [firing([5, 20]), total(0)],
    ],
    [
      'the first event after a rollout fires, although the old replica had counted more',
      [
        [...past, calm(3), away(1)],
        [away(6), calm(3), sdown, calm(1)],
      ],
      [firing([5, 8]), firing([9, 11], SDOWN), total(1)],
    ],
    [
      'the first event after a restart fires',
      [[...past, away(0.5, 'down'), calm(1), sdown, calm(1)]],
      [firing([6, 8], SDOWN), total(1)],
    ],
    [
      'a replica that missed events fires on the next',
      [
        [...past, away(1)],
        [calm(9), sdown, calm(1)],
      ],
      [firing([5, 8]), firing([9, 11], SDOWN), total(1)],
    ],
    [
      'a rollout does not break a page',
      [
        [...past, onMaster(8), away(1)],
        [away(12), onMaster(1)],
      ],
      [unbroken('UsingMaster', [7, 20]), unbroken('NotSlave', [11, 20])],
    ],
  ])('%s', async (_, replicas, expectations) => {
    const story = {
      interval: `${seconds}s`,
      input_series: inputSeries(
        replicas.map((phases, index) => ({ instance: `replica-${index}`, phases })),
        ticks(20) + 1,
      ),
      promql_expr_test: expectations,
    };
    expect(await testRules(lab, [compat, LEGACY], [story], '15s')).toBe('SUCCESS');
  });
});

test("gives every series of the operator once, in the operator's units", async () => {
  const [master, replica] = [
    { ...VIEW, redis_server: A, role: 'master' },
    { ...VIEW, redis_server: B, role: 'slave' },
  ];
  const stands = (one: Sample) => ({ ...one, grows: undefined });
  const world = [
    sample(sentinel.failovers, SHARD, 2),
    sample(sentinel.failoverAborts, { ...SHARD, reason: 'no-good-slave' }, 3),
    sample(sentinel.failoverAborts, { ...SHARD, reason: 'not-elected' }, 9),
    sample(sentinel.sdowns, { ...VIEW, redis_server: B }, 4),
    sample(sentinel.sdownsCleared, { ...VIEW, redis_server: B }, 5),
    sample(sentinel.peerSdowns, VIEW, 6),
    sample(sentinel.peerSdownsCleared, VIEW, 7),
    sample(sentinel.lastOkPingReply, replica, 0.25),
    sample(sentinel.roleReported, replica, 90),
    sample(sentinel.masterLinkDown, replica, 1.5),
    sample(sentinel.pendingCommands, replica, 8),
    sample(sentinel.replicationOffset, replica, 4096),
    sample(sentinel.subjectivelyDown, master, 1),
    sample(sentinel.knownSentinels, VIEW, 3),
    sample(sentinel.readOnly, replica, 1),
    role(A, 'master'),
    role(B, 'slave'),
    sample(sentinel.replicas, { ...SHARD, kind: 'read-only' }, 1),
    sample(sentinel.replicas, { ...SHARD, kind: 'writable' }, 0),
    sample(twemproxy.proxyInfo, { ...PROXY, redis_group: 'storage', twemproxy_config: 'backend' }),
    sample(twemproxy.proxyInfo, { proxy: 'from-a-file', redis_group: 'storage' }),
    sample(slaveRwUsingMaster, backend(A), 1),
    sample(slaveRwUsingMaster, { ...backend(B), proxy: 'from-a-file' }, 0),
  ].map(stands);

  const host = (address: string) => ({
    redis_server: address,
    redis_server_host: address,
    redis_server_alias: address,
  });
  const status = { ...SHARD, resource: 'storage' };
  const expected: [string, Record<string, string>, number][] = [
    ['saas_redis_sentinel_switch_master_count', SHARD, 2],
    ['saas_redis_sentinel_failover_abort_no_good_slave_count', SHARD, 3],
    ['saas_redis_sentinel_sdown_count', { ...VIEW, ...host(B) }, 4],
    ['saas_redis_sentinel_sdown_cleared_count', { ...VIEW, ...host(B) }, 5],
    ['saas_redis_sentinel_sdown_sentinel_count', VIEW, 6],
    ['saas_redis_sentinel_sdown_cleared_sentinel_count', VIEW, 7],
    ['saas_redis_sentinel_last_ok_ping_reply', { ...replica, ...host(B) }, 250],
    ['saas_redis_sentinel_role_reported_time', { ...replica, ...host(B) }, 90_000],
    ['saas_redis_sentinel_master_link_down_time', { ...replica, ...host(B) }, 1500],
    ['saas_redis_sentinel_link_pending_commands', { ...replica, ...host(B) }, 8],
    ['saas_redis_sentinel_slave_repl_offset', { ...replica, ...host(B) }, 4096],
    ['saas_redis_sentinel_num_other_sentinels', { ...master, ...host(A) }, 2],
    ['saas_redis_cluster_status_server_info', { ...status, ...host(A), role: 'master', read_only: 'no' }, 1],
    ['saas_redis_cluster_status_server_info', { ...status, ...host(B), role: 'slave', read_only: 'yes' }, 1],
    ['saas_redis_cluster_status_ro_slave_count', status, 1],
    ['saas_redis_cluster_status_rw_slave_count', status, 0],
    ['saas_twemproxyconfig_slave_rw_configured', { twemproxy_config: 'backend', shard: SHARD.shard }, 0],
    ['saas_twemproxyconfig_slave_rw_configured', { twemproxy_config: 'from-a-file', shard: SHARD.shard }, 1],
  ];
  const story = {
    input_series: inputSeries(
      ['a', 'b'].map((instance) => ({ instance, phases: [[1, world]] })),
      4,
    ),
    promql_expr_test: [
      {
        eval_time: '3m',
        expr: '{__name__=~"saas_.*"}',
        exp_samples: expected.map(([name, labels, value]) => ({
          labels: seriesName(name, { job: 'driftwatch', ...labels }),
          value,
        })),
      },
    ],
  };
  expect(await testRules(lab, [compat], [story])).toBe('SUCCESS');
});

test('gives a server the role that it reports, and a dead one the role that Sentinel assigns', async () => {
  const servers = [
    { redis_server: A, assigned: 'master', reportsMaster: 0, role: 'slave' },
    { redis_server: B, assigned: 'slave', reportsMaster: 1, role: 'master' },
    { redis_server: '127.0.0.13:6379', assigned: 'slave', reportsMaster: undefined, role: 'slave' },
  ];
  const world = servers.flatMap(({ redis_server, assigned, reportsMaster }) => {
    const labels = { ...VIEW, redis_server, role: assigned };
    return [
      sample(sentinel.serverInfo, { ...SHARD, redis_server, role: assigned }),
      sample(sentinel.pendingCommands, labels),
      ...(reportsMaster === undefined ? [] : [sample(sentinel.reportsMaster, labels, reportsMaster)]),
    ];
  });
  const story = {
    input_series: inputSeries([{ instance: 'a', phases: [[1, world]] }], 4),
    promql_expr_test: ['saas_redis_sentinel_link_pending_commands', 'saas_redis_cluster_status_server_info'].map(
      (name) => ({
        eval_time: '3m',
        expr: `count by (redis_server, role) (${name})`,
        exp_samples: servers.map(({ redis_server, role }) => ({
          labels: seriesName('', { redis_server, role }),
          value: 1,
        })),
      }),
    ),
  };
  expect(await testRules(lab, [compat], [story])).toBe('SUCCESS');
});
