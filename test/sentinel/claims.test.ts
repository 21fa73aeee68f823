import { expect, test } from 'vitest';
import { Claims } from '../../src/sentinel/model/claims.ts';
import { agreeOnShard } from '../../src/sentinel/model/consensus.ts';
import type { Replica } from '../../src/sentinel/model/snapshot.ts';
import { master, replica, shard } from './builders.ts';

/** A shard whose one replica is server 9. */
function ledBy(port: number, changes: Partial<Replica> = {}) {
  const listing = { ...shard(master(port), [replica(9, changes)]), sentinel: 's1', inTilt: false };
  return agreeOnShard('a', [listing], { time: 30_000, bytes: 1000 });
}

test.for([
  ['has another master', ledBy(2), ['blog', 'shop']],
  ['has just been disconnected from it', ledBy(2, { disconnected: true }), ['blog', 'shop']],
  ['has it down', ledBy(2, { disconnected: true, sdown: true, sdownAge: 5000 }), undefined],
  ['has the same master', ledBy(1), undefined],
] as const)('the claims on a server that a second group lists, which %s', ([, other, groups]) => {
  const claims = new Claims();
  const own = ledBy(1);
  claims.stake({}, 'shop', [own], () => {});
  claims.stake({}, 'blog', [other], () => {});
  expect(
    claims
      .contestedIn(own)
      ?.get('run-9')
      ?.map(({ group }) => group),
  ).toEqual(groups);
});
