import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHANNELS, parseEvent } from '../../src/sentinel/source/events.ts';

const SETTINGS = { seed: 26_379, numRuns: 500 };

test.for([
  ['+sdown', 'master a 127.0.0.1 6379', 'server', '127.0.0.1:6379'],
  ['-sdown', 'slave 127.0.0.2:6380 127.0.0.2 6380 @ a 127.0.0.1 6379', 'server', '127.0.0.2:6380'],
  ['+sdown', 'slave [::1]:6380 ::1 6380 @ a ::1 6379', 'server', '[::1]:6380'],
  ['+sdown', 'sentinel 0f3c 127.0.0.3 26379 @ a 127.0.0.1 6379', 'peer', '127.0.0.3:26379'],
  ['+odown', 'master a localhost 6379 #quorum 3/2', 'server', 'localhost:6379'],
  ['+monitor', 'master a 127.0.0.1 6379 quorum 2', 'server', '127.0.0.1:6379'],
  ['-role-change', 'master a 127.0.0.1 6379 new reported role is slave', 'server', '127.0.0.1:6379'],
  ['+switch-master', 'a 127.0.0.1 6379 127.0.0.2 6380', 'server', '127.0.0.2:6380'],
] as const)('reads %s %s', ([channel, payload, about, name]) => {
  expect(parseEvent(channel, payload)).toEqual({ channel, shard: 'a', about, name });
});

test.for([
  ['+tilt', '#tilt mode entered'],
  ['+sdown', ''],
  ['+sdown', 'master 127.0.0.1 6379'],
  ['+sdown', 'master a 127.0.0.1 port'],
  ['+sdown', 'slave 127.0.0.2:6380 127.0.0.2 6380 a 127.0.0.1 6379'],
  ['+switch-master', '127.0.0.1 6379 127.0.0.2 6380'],
] as const)('finds no shard in %s %s', ([channel, payload]) => {
  expect(parseEvent(channel, payload)).toBeUndefined();
});

const word = fc.oneof(fc.constantFrom('@', 'master', 'slave', 'sentinel', '', '6379', '#quorum'), fc.string());

test('gives back any name of a shard, even one that imitates the words around it', () => {
  const name = fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => words.join(' '));
  const property = fc.property(name, (shard) => {
    const events = [
      parseEvent('+sdown', `master ${shard} 127.0.0.1 1`),
      parseEvent('+odown', `master ${shard} 127.0.0.1 1 #quorum 2/2`),
      parseEvent('+sdown', `slave 127.0.0.1:1 127.0.0.1 1 @ ${shard} 127.0.0.1 2`),
      parseEvent('+switch-master', `${shard} 127.0.0.1 2 127.0.0.1 1`),
    ];
    for (const event of events) expect(event).toMatchObject({ shard, about: 'server', name: '127.0.0.1:1' });
  });
  fc.assert(property, SETTINGS);
});

test('gives nothing, or a shard that the payload holds, for any payload', () => {
  const property = fc.property(fc.constantFrom(...CHANNELS), fc.array(word, { maxLength: 12 }), (channel, words) => {
    const payload = words.join(' ');
    expect(payload).toContain(parseEvent(channel, payload)?.shard ?? '');
  });
  fc.assert(property, SETTINGS);
});

test('passes over a payload too long to name a shard', () => {
  expect(parseEvent('+sdown', `master ${'a'.repeat(1024)} 127.0.0.1 1`)).toBeDefined();
  expect(parseEvent('+sdown', `master ${'a'.repeat(5000)} 127.0.0.1 1`)).toBeUndefined();
});
