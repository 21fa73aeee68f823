/** A proxy in file mode against a view that the test sets, with the clock in the test's hands. */
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { failed, ready } from '../../src/core/reading.ts';
import { Counters } from '../../src/metrics/counters.ts';
import type { Metric } from '../../src/metrics/declare.ts';
import type { GroupView, SentinelGroup, ServerView } from '../../src/sentinel/model/group-view.ts';
import * as metrics from '../../src/twemproxy/metrics.ts';
import { twemproxySchema } from '../../src/twemproxy/schema.ts';
import { Twemproxy } from '../../src/twemproxy/target.ts';
import { silentLog } from '../core/silent-log.ts';
import { testLab } from '../lab/scope.ts';
import { nutcrackerFile, type PoolPlans } from '../lab/twemproxy.ts';
import { until } from '../lab/wait.ts';
import { slaveRwUsingMaster, slaveRwUsingReadOnly } from '../../src/twemproxy/metrics.ts';
import { master, replica, shard } from './builders.ts';

const ONE = { host: '127.0.0.1', port: 1 };
const TWO = { host: '127.0.0.2', port: 1 };
const fileOf = (pools: PoolPlans) => nutcrackerFile(pools, () => '127.0.0.1:22121');
const viewOf = (...servers: ServerView[]): GroupView => ready([shard('s', ...servers)]);

async function open(pools: Record<string, string>, file: string | Buffer, view: GroupView) {
  const lab = testLab();
  const path = lab.write('n.yml', file);
  const [config] = twemproxySchema(lab.folder).parse([
    { name: 'x', sentinel: 'g', configFile: 'n.yml', pools, pollInterval: '100ms', timeout: '20s' },
  ]);
  const [world, counters] = [{ view }, new Counters()];
  const group = { name: 'g', aim: () => undefined, view: () => world.view } as SentinelGroup;
  const proxy = new Twemproxy(
    config!,
    group,
    undefined,
    { changed() {}, counters, log: silentLog, once: false },
    undefined,
  );
  lab.defer(() => proxy.stop());
  proxy.start();

  function look(seconds = 0) {
    const moment = { now: seconds * 1000, monotonic: seconds * 1000 };
    const { settled, sources, findings = [], checked = [], gauges, nextRun, lookups = [] } = proxy.evaluate(moment);
    proxy.lookUp(lookups);
    return {
      settled,
      findings,
      next: nextRun,
      source: sources[0],
      error: sources[0]?.error,
      reasons: findings.map(({ reason }) => reason),
      checkedReasons: checked.map(({ reason }) => reason),
      values: (metric: Metric) => [...gauges!.samples(metric), ...counters.samples(metric)].map(({ value }) => value),
    };
  }
  await until('the first look', () => look().settled, { interval: 20 });
  return { lab, path, world, look };
}

const soon = { timeout: 20_000, interval: 20 };

describe('the check', () => {
  it('gives each kind of server its one reason', async () => {
    const { world, look } = await open({ r: 'slaves-rw', w: 'masters' }, fileOf({ r: [ONE], w: [ONE] }), viewOf());
    const cases: [ServerView, string[]][] = [
      [master('127.0.0.1:1'), ['r slave-rw-using-master']],
      [replica('127.0.0.1:1'), ['w masters-using-replica']],
      [replica('127.0.0.1:1', { readOnly: true }), ['r slave-rw-using-read-only', 'w masters-using-replica']],
      [master('127.0.0.1:1', { down: true }), ['r backend-down', 'w backend-down']],
      [replica('127.0.0.1:1', { down: true, readOnly: true }), ['r backend-down', 'w backend-down']],
      [replica('127.0.0.1:1', { reportedRole: 'master' }), ['r slave-rw-using-master', 'w masters-using-replica']],
      [master('127.0.0.1:1', { reportedRole: 'slave' }), ['w masters-using-replica']],
      [replica('127.0.0.1:1', { degraded: 'link-down' }), ['r degraded-replica', 'w masters-using-replica']],
      [master('127.0.0.2:1', { aliases: [ONE] }), ['r slave-rw-using-master']],
      [master('127.0.0.2:1'), ['r unknown-backend', 'w unknown-backend']],
    ];
    for (const [server, expected] of cases) {
      world.view = viewOf(server);
      expect(look().findings.map(({ subject, reason }) => `${subject.pool} ${reason}`)).toEqual(expected);
      expect(look().checkedReasons).toHaveLength(6);
    }
  });

  it('names the server that a pool ought to use', async () => {
    const { world, look } = await open({ r: 'slaves-rw', w: 'masters' }, fileOf({ r: [ONE], w: [ONE] }), viewOf());
    const [dead, next] = [replica('127.0.0.1:1', { down: true }), master('127.0.0.2:1')];
    const cases: [ServerView[], reports: string, writes: string][] = [
      [[next, dead, replica('127.0.0.3:1')], 'the writable replica 127.0.0.3:1.', 'the master, 127.0.0.2:1.'],
      [[next, dead, replica('127.0.0.3:1', { degraded: 'lagging' })], 'no healthy writable replica', '127.0.0.2:1'],
      [
        [master('127.0.0.1:1', { down: true }), replica('127.0.0.3:1', { readOnly: true })],
        'no healthy',
        'no working master',
      ],
      [
        [master('127.0.0.1:1', { reportedRole: 'slave', readOnly: true, follows: TWO })],
        'no healthy',
        'follows, 127.0.0.2:1.',
      ],
    ];
    for (const [servers, ...advice] of cases) {
      world.view = viewOf(...servers);
      expect(look().findings.map(({ message }) => message)).toEqual(
        advice.map((words) => expect.stringContaining(words)),
      );
    }
  });

  it('leaves out only the read-only result while Sentinel cannot tell', async () => {
    const { look } = await open(
      { r: 'slaves-rw' },
      fileOf({ r: [ONE] }),
      viewOf(replica('127.0.0.1:1', { readOnly: undefined })),
    );
    expect(look().values(slaveRwUsingReadOnly)).toEqual([]);
    expect(look().values(slaveRwUsingMaster)).toEqual([0]);
    expect(look().values(metrics.poolJudged)).toEqual([0]);
    expect(look().checkedReasons).toEqual([
      'slave-rw-using-master',
      'masters-using-replica',
      'backend-down',
      'unknown-backend',
      'degraded-replica',
    ]);
  });

  it('checks nothing, and stays up, while no sentinel is in reach', async () => {
    const { look } = await open({ r: 'slaves-rw' }, fileOf({ r: [ONE] }), failed('no sentinel answers'));
    expect(look()).toMatchObject({ error: null, reasons: [], checkedReasons: [] });
    expect(look().values(metrics.backendInfo)).toEqual([]);
    expect(look().values(metrics.poolJudged)).toEqual([0]);
  });
});

describe('the time on the master', () => {
  const seconds = metrics.slaveRwUsingMasterSeconds;

  it('grows once for all logical shards, and only while the state is known to last', async () => {
    const { world, look } = await open(
      { r: 'slaves-rw' },
      fileOf({ r: [ONE, ONE, ONE] }),
      viewOf(replica('127.0.0.1:1')),
    );
    expect(look(10).values(seconds)).toEqual([0]);
    expect(look(10).next).toBe(Infinity);
    world.view = viewOf(master('127.0.0.1:1'));
    expect(look(20).values(seconds)).toEqual([0]);
    expect(look(25).values(seconds)).toEqual([5]);
    expect(look(25).next).toBe(25_100);
    expect(look(24).values(seconds), 'a clock that was set back').toEqual([5]);
    world.view = failed('no sentinel answers');
    expect(look(30).values(seconds)).toEqual([5]);
    world.view = viewOf(master('127.0.0.1:1'));
    expect(look(90).values(seconds)).toEqual([5]);
    expect(look(92).values(seconds)).toEqual([7]);
  });

  it('outlasts a SENTINEL RESET, and ends with its shard', async () => {
    const { world, look } = await open(
      { r: 'slaves-rw' },
      fileOf({ r: [TWO] }),
      viewOf(master('127.0.0.1:1'), replica('127.0.0.2:1')),
    );
    world.view = viewOf(master('127.0.0.1:1'));
    expect(look().values(seconds)).toEqual([0]);
    world.view = ready([]);
    expect(look().values(seconds)).toEqual([]);
  });

  it('ends when the pool leaves the shard', async () => {
    const shards = [shard('s', replica('127.0.0.1:1')), shard('t', replica('127.0.0.2:1'))];
    const { lab, look } = await open({ r: 'slaves-rw' }, fileOf({ r: [ONE, TWO] }), ready(shards));
    expect(look().values(seconds)).toEqual([0, 0]);
    lab.write('n.yml', fileOf({ r: [ONE] }));
    await expect.poll(() => look().values(seconds), soon).toEqual([0]);
  });
});

describe('the file', () => {
  it('gives the time of its last good read, with no new evaluation', async () => {
    const { path, look } = await open({ r: 'slaves-rw' }, fileOf({ r: [ONE] }), viewOf());
    const { source } = look();
    const evaluatedAt = Date.now();
    await expect.poll(() => source!.answered, soon).toBeGreaterThan(evaluatedAt);

    rmSync(path);
    await expect.poll(() => look().error, soon).not.toBeNull();
    expect(look().source!.answered).toBeGreaterThan(evaluatedAt);
  });

  const view = viewOf(master('127.0.0.1:1'), replica('127.0.0.2:1'));

  it('that lacks a pool is an error, and its other pools are checked', async () => {
    const { path, look } = await open({ r: 'slaves-rw', typo: 'masters' }, fileOf({ r: [ONE], w: [ONE] }), view);
    expect(look().error).toBe(`${path}: no pool "typo"; its pools are: r, w`);
    expect(look().reasons).toEqual(['slave-rw-using-master']);
    expect(look().values(metrics.poolJudged)).toEqual([1, 0]);
    expect(look().checkedReasons).toEqual([]);
  });

  it.each([
    ['half written', fileOf({ r: [ONE] }).slice(0, -14), 'expected host:port:weight'],
    ['empty', '', 'holds no pool'],
    ['too large', '#'.repeat(2 ** 20 + 1), 'larger than the limit of 1024 KiB'],
    ['gone', undefined, 'no such file'],
  ])('that is %s leaves out the gauges and keeps the counter', async (_, text, error) => {
    const { lab, path, look } = await open({ r: 'slaves-rw' }, fileOf({ r: [ONE] }), view);
    expect(look(3).values(metrics.slaveRwUsingMasterSeconds)).toEqual([3]);
    if (text === undefined) rmSync(path);
    else lab.write('n.yml', text);
    await expect.poll(() => look(3).error, soon).toContain(error);
    expect(look(9)).toMatchObject({ reasons: [], checkedReasons: [] });
    expect(look(9).values(slaveRwUsingMaster)).toEqual([]);

    lab.write('n.yml', fileOf({ r: [TWO] }));
    await expect.poll(() => look(9).values(slaveRwUsingMaster), soon).toEqual([0]);
    expect(look(9).error).toBeNull();
    expect(look(9).values(metrics.slaveRwUsingMasterSeconds)).toEqual([3]);
  });

  it('may be saved as UTF-16', async () => {
    const { look } = await open({ r: 'slaves-rw' }, Buffer.from(`\uFEFF${fileOf({ r: [ONE] })}`, 'utf16le'), view);
    expect(look().reasons).toEqual(['slave-rw-using-master']);
  });

  it('is followed through a swapped link, as a ConfigMap volume has it', async () => {
    const { lab, path, look } = await open({ r: 'slaves-rw' }, fileOf({ r: [ONE] }), view);
    symlinkSync(lab.write('v2/n.yml', fileOf({ r: [TWO] })), join(lab.folder, 'link'));
    renameSync(join(lab.folder, 'link'), path);
    await expect.poll(() => look().values(slaveRwUsingMaster), soon).toEqual([0]);
  });
});
