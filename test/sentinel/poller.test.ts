/** The connection is faked, to count commands and to land a change between two of them. */
import { expect, onTestFinished, test, vi } from 'vitest';
import { type Command, Refusal } from '../../src/sentinel/source/connection.ts';
import { Poller } from '../../src/sentinel/source/poller.ts';
import { infoText, masterEntry, replicaEntry, SENTINEL_INFO } from './wire.ts';

const NONE = new Set<string>();

function fakeSentinel(shards: number) {
  const names = Array.from({ length: shards }, (_, index) => `shard${index}`);
  const answers: Record<string, (shard: string) => unknown> = {
    INFO: () => SENTINEL_INFO,
    MASTERS: () => names.map((name) => masterEntry(name)),
    REPLICAS: () => [replicaEntry(2)],
    CKQUORUM: () => Buffer.from('OK 3 usable Sentinels.'),
    'INFO-CACHE': (shard) => [
      Buffer.from(shard),
      [
        [0, infoText({ run_id: 'run-1' })],
        [0, infoText({ run_id: 'run-2', slave_read_only: 1 })],
      ],
    ],
  };
  let asked: string[][] = [];
  const sizes: number[] = [];
  async function ask(commands: readonly Command[]) {
    const words = commands.map((command) => command.filter((word) => word !== 'SENTINEL').map(String));
    asked.push(...words);
    sizes.push(commands.length);
    return words.map(([command, shard]) => answers[command!]!(shard!));
  }
  const poller = new Poller({ ask }, 5000);
  async function recorded(read: () => ReturnType<Poller['poll']>) {
    asked = [];
    const reading = await read();
    const shardsOf = (command: string) => asked.filter(([name]) => name === command).map(([, shard]) => shard);
    return { ...reading, shardsOf };
  }
  return {
    names,
    answers,
    sizes,
    poll: (full = true, named = NONE) => recorded(() => poller.poll(full, named)),
    pollOnce: () => recorded(() => poller.pollOnce(new AbortController().signal)),
  };
}

test('asks for the INFO of a small group at every poll', async () => {
  const sentinel = fakeSentinel(20);
  await sentinel.poll();
  expect((await sentinel.poll()).shardsOf('INFO-CACHE')).toHaveLength(20);
});

test('asks for the INFO of a large group at first, and then in turns over 30 s', async () => {
  const sentinel = fakeSentinel(180);
  expect((await sentinel.poll()).shardsOf('INFO-CACHE')).toHaveLength(180);
  const turns = [];
  for (let poll = 0; poll < 6; poll++) turns.push((await sentinel.poll()).shardsOf('INFO-CACHE'));
  expect(turns.map(({ length }) => length)).toEqual([30, 30, 30, 30, 30, 30]);
  expect(new Set(turns.flat()).size).toBe(180);
});

test('goes on with the turns after the clock has stepped back', async () => {
  const sentinel = fakeSentinel(60);
  await sentinel.poll();
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() - 3_600_000);
  onTestFinished(() => clock.mockRestore());
  const turns = [];
  for (let poll = 0; poll < 3; poll++) turns.push(...(await sentinel.poll()).shardsOf('INFO-CACHE'));
  expect(new Set(turns).size).toBe(60);
});

test('asks for the INFO of a restarted replica out of turn', async () => {
  const sentinel = fakeSentinel(100);
  await sentinel.poll();
  sentinel.answers.REPLICAS = (shard) => [replicaEntry(2, shard === 'shard99' ? { runid: 'restarted' } : {})];
  expect((await sentinel.poll()).shardsOf('INFO-CACHE')).toContain('shard99');
});

test('after an event, reads only the shard that it names and those whose master has changed', async () => {
  const sentinel = fakeSentinel(100);
  await sentinel.poll();
  sentinel.answers.MASTERS = () =>
    sentinel.names.map((name) => masterEntry(name, name === 'shard9' ? { port: 3 } : {}));
  const { shards, shardsOf } = await sentinel.poll(false, new Set(['shard5']));
  expect([shards.size, shardsOf('REPLICAS')]).toEqual([100, ['shard5', 'shard9']]);
});

test.each([
  ['has only just been listed', { runid: '', 'last-ping-sent': 5 }, ['shard0', 'shard1', 'shard1']],
  ['has never answered', { runid: '', 'last-ping-sent': 1500 }, ['shard0', 'shard1']],
  ['has answered', {}, ['shard0', 'shard1']],
])('a single poll reads a shard again only if it is too early to tell: its replica %s', async (_, entry, read) => {
  const sentinel = fakeSentinel(2);
  sentinel.answers.REPLICAS = (shard) => [replicaEntry(2, shard === 'shard1' ? entry : {})];
  const { shards, shardsOf } = await sentinel.pollOnce();
  expect([shards.size, shardsOf('REPLICAS')]).toEqual([2, read]);
});

test('reads again when the sentinel switches between MASTERS and REPLICAS', async () => {
  const sentinel = fakeSentinel(1);
  sentinel.answers.REPLICAS = () => {
    sentinel.answers.MASTERS = () => [masterEntry('shard0', { port: 2 })];
    return [replicaEntry(1)];
  };
  expect((await sentinel.poll()).shards.get('shard0')).toMatchObject({
    master: { name: '127.0.0.1:2' },
    replicas: [{ name: '127.0.0.1:1' }],
  });
});

test('reads again when a replica is promoted between MASTERS and REPLICAS', async () => {
  const sentinel = fakeSentinel(1);
  sentinel.answers.REPLICAS = () => {
    sentinel.answers.MASTERS = () => [masterEntry('shard0', { 'config-epoch': 5 })];
    return [replicaEntry(2, { flags: 'slave,promoted', 'role-reported': 'master' })];
  };
  expect((await sentinel.poll()).shards.get('shard0')?.master.epoch).toBe(5);
});

test("keeps the last reading of a shard if the second try, too, is split by the leader's switch", async () => {
  const sentinel = fakeSentinel(1);
  await sentinel.poll();
  sentinel.answers.MASTERS = () => [masterEntry('shard0', { 'config-epoch': 5, flags: 'master,failover_in_progress' })];
  sentinel.answers.REPLICAS = () => [replicaEntry(1)];
  expect((await sentinel.poll()).shards.get('shard0')?.master.epoch).toBe(4);
});

test('gives a master that stays listed among its replicas one role', async () => {
  const sentinel = fakeSentinel(1);
  sentinel.answers.REPLICAS = () => [replicaEntry(1), replicaEntry(2), replicaEntry(2)];
  expect((await sentinel.poll()).shards.get('shard0')?.replicas).toMatchObject([{ name: '127.0.0.1:2' }]);
});

test('drops a shard that is removed in the middle of a poll', async () => {
  const sentinel = fakeSentinel(2);
  await sentinel.poll();
  sentinel.answers.REPLICAS = (shard) => (shard === 'shard0' ? new Refusal('ERR No such master with that name') : []);
  expect([...(await sentinel.poll()).shards.keys()]).toEqual(['shard1']);
});

test('refuses more shards than the limit', async () => {
  await expect(fakeSentinel(2001).poll()).rejects.toThrow('monitors more than the limit of 2000 shards');
});

test('refuses more servers than the limit', async () => {
  const sentinel = fakeSentinel(41);
  const replicas = Array.from({ length: 500 }, (_, index) => replicaEntry(index + 2));
  sentinel.answers.REPLICAS = () => replicas;
  await expect(sentinel.poll()).rejects.toThrow('lists more than the limit of 20000 servers');
});

test('asks about fewer shards at a time when they list many replicas', async () => {
  const sentinel = fakeSentinel(3);
  sentinel.answers.MASTERS = () => sentinel.names.map((name) => masterEntry(name, { 'num-slaves': 150 }));
  await sentinel.poll();
  // INFO and MASTERS; then REPLICAS and CKQUORUM, and INFO-CACHE, for two shards and for one.
  expect(sentinel.sizes).toEqual([2, 4, 2, 2, 1]);
});
