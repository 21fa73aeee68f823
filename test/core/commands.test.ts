import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { fill } from '../../src/core/commands.ts';
import { stepsFor } from '../../src/core/runbooks.ts';
import type { Values } from '../../src/core/topic.ts';
import { aimKubectl, KUBECTL } from '../../src/kubernetes/kubectl.ts';

const filled = (commands: string, values: Values) => fill(commands, { subject: {}, message: '', values }, false);

test('writes a plain value in place, and leaves one that it lacks to stop the command', () => {
  expect(
    filled('kubectl -n "${NAMESPACE:?}" logs "job/${ID:?}" "${NODE:?}"', { NAMESPACE: 'a', ID: 'w1', NODE: '' }),
  ).toEqual({
    text: 'kubectl -n "a" logs "job/w1" "${NODE:?}"',
    unset: ['NODE'],
  });
});

test.each([
  'a b',
  "it's",
  '"',
  '""',
  '$(echo x)',
  '`echo x`',
  '\\',
  '*',
  '~',
  'wow!now',
  '[::1]:6379',
  '$&',
  'é',
  '-n',
  '${ID:?}',
])('an interactive shell gets the value %s as it is', (SHARD) => {
  const { text } = filled(`printf '%s\\n' "\${SHARD:?}" "a/\${SHARD:?}/b"`, { SHARD });
  const shell = spawnSync('bash', ['--norc', '-i'], {
    input: `${text}\n`,
    encoding: 'utf8',
    env: { HISTFILE: '/dev/null' },
    detached: true,
  });
  expect(shell.stdout).toBe(`${SHARD}\na/${SHARD}/b\n`);
});

test.each(['a\nb', 'a\u001b[2J', 'a\u202eb'])('leaves out the value %j, which a terminal would not show', (SHARD) => {
  expect(filled('echo "${SHARD:?}"', { SHARD }).unset).toEqual(['SHARD']);
});

test('repeats a command for each item of a list', () => {
  expect(filled('a "${S:?}" &&\n  b "${S:?}"\nc', { S: ['1', '2'] }).text).toBe(
    'a "1" &&\n  b "1"\na "2" &&\n  b "2"\nc',
  );
});

test('runs no part of a chain whose last command lacks a value, and drops the guard otherwise', () => {
  const chain = ': "${B:?}" &&\n  echo "${A:?}" &&\n  echo "${B:?}"';
  expect(spawnSync('sh', ['-c', filled(chain, { A: 'a' }).text], { encoding: 'utf8' }).stdout).toBe('');
  const { text } = filled(chain, { A: 'a', B: 'b' });
  expect([text.startsWith('echo'), execFileSync('sh', ['-c', text], { encoding: 'utf8' })]).toEqual([true, 'a\nb\n']);
});

test.each([
  [{ context: 'east 1', kubeconfig: '/k' }, false, "kubectl --kubeconfig=/k --context='east 1' get"],
  [{}, true, 'kubectl get'],
  [{}, false, `${KUBECTL} get`],
])('kubectl with %j, where only reading is %s, is %s', (flags, isReadOnly, expected) => {
  expect(aimKubectl(`${KUBECTL} get`, flags, isReadOnly)).toBe(expected);
});

test("a runbook keeps the sections of a topic's reason and cases, and all of them for no topic", () => {
  const book =
    '## M\n### `a`, `b`\n1\n#### X <!-- x -->\n2\n#### Y <!-- !x -->\n3\n### `c`\n4\n#### X <!-- x -->\n5\n### All\n6\n';
  const steps = (topic?: object) =>
    stepsFor(book, topic && { subject: {}, message: '', ...topic })
      .match(/\d|<!/g)
      ?.join('');
  expect([steps({ reason: 'b', cases: ['x'] }), steps({ reason: 'a' }), steps()]).toEqual(['126', '136', '123456']);
});
