import { expect, test } from 'vitest';
import type { Phase } from '../../src/workspaces/model/record.ts';
import type { Call } from '../../src/workspaces/source/api.ts';
import { HubFailures } from '../../src/workspaces/source/hub-failures.ts';

const progress = (async () => ({
  text: 'data: {"failed": true, "message": "Spawn failed: Timeout"}\n',
})) as unknown as Call;

test.each<[Phase[], string[]]>([
  [['starting'], ['ann']],
  [['starting', 'stopping', 'stopping'], ['ann']],
  [['starting', 'running', 'stopping'], []],
  [['stopping'], []],
])('a server that is listed as %j, and then not at all, gives the failures %j', async (phases, expected) => {
  const failures = new HubFailures();
  const server = { id: 'ann', home: '', key: 'ann', idle: false, since: undefined, ownerName: 'ann' };
  for (const phase of phases) await failures.beside([{ ...server, phase }], new Set(['ann']), progress);
  expect((await failures.beside([], new Set(['ann']), progress)).map(({ id }) => id)).toEqual(expected);
});
