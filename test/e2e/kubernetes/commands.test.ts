/** What only a whole process shows. */
import { expect, test } from 'vitest';
import { pod } from '../../kubernetes/following.ts';
import { startStandIn } from '../../kubernetes/stand-in.ts';
import { driftwatch, startExporter } from '../../lab/exporter.ts';
import { testLab } from '../../lab/scope.ts';

async function check(args: string[], input?: string | Buffer) {
  const { code, stdout } = await driftwatch(['check', '--output=json', ...args], { input });
  return { code, error: JSON.parse(stdout).sources.find(({ source }: any) => source === 'kubernetes').error };
}

test('check reads a dump from standard input', async () => {
  const dump = JSON.stringify({ apiVersion: 'v1', items: [pod('a', 'b')], kind: 'List' });
  expect(await check(['--from-file=-'], Buffer.from(`\uFEFF${dump}`, 'utf16le'))).toEqual({ code: 0, error: null });
  expect(await check(['--from-file=-'], dump.slice(0, 90))).toEqual({
    code: 3,
    error: 'standard input:1: the JSON stops in the middle, so the dump is truncated',
  });
});

test('check with no cluster says so', async () => {
  expect(await check([])).toEqual({ code: 3, error: expect.stringMatching(/^no cluster configured/) });
});

test('SIGTERM during the first sync ends the exporter cleanly', async () => {
  const lab = testLab();
  let requests = 0;
  // A real server cannot be held in the middle of a list.
  const kubeconfig = await startStandIn(lab, (_, response) => response.write('{"items":[', () => requests++));
  const clusters = [{ name: 'east', kubeconfig, timeout: '10m' }];
  const exporter = await startExporter(lab, { workspaces: { clusters } }, { waitUntilReady: false });
  await expect.poll(() => requests).toBeGreaterThan(0);
  expect((await fetch(`${exporter.url}/-/ready`)).status).toBe(503);
  expect(await exporter.daemon.kill('SIGTERM')).toBe(0);
});
