import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ROOT } from '../lab/installers.ts';
import { testLab } from '../lab/scope.ts';
import { accepts } from '../lab/wait.ts';

test('the demo pages for all four signals, serves until Ctrl-C, and leaves nothing behind', async () => {
  const demo = testLab().spawn(process.execPath, ['--import', 'tsx', 'test/demo/demo.ts'], { cwd: ROOT });
  await demo.ready(() => demo.log.includes('Ctrl-C'), 110_000);
  expect(demo.log).toMatch(/failovers_total\{.*shard01"\} 0\n.*Killing the master.*All four signals paged/s);

  const ports = [...new Set(demo.log.match(/(?<=127\.0\.0\.1:)\d+/g))].map(Number);
  const listening = async () => (await Promise.all(ports.map((port) => accepts(port)))).filter(Boolean).length;
  expect(await listening()).toBeGreaterThanOrEqual(4);
  expect(await demo.kill('SIGINT')).toBe(0);
  expect(await listening()).toBe(0);
  expect(existsSync(/Configuration +(.*)/.exec(demo.log)![1]!)).toBe(false);
});
