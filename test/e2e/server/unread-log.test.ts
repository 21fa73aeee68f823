/** Nobody reads standard error. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { build } from 'esbuild';
import { test } from 'vitest';
import { MAIN, NO_CLUSTER } from '../../lab/exporter.ts';
import { ROOT } from '../../lab/installers.ts';
import { testLab } from '../../lab/scope.ts';
import { FULL_PIPE } from '../../lab/shell.ts';
import { until } from '../../lab/wait.ts';

/** Runs its arguments with standard error on a terminal that is paused, as by Ctrl-S. */
const PAUSED_TERMINAL = `import os, sys, termios
master, slave = os.openpty()
os.set_inheritable(master, True)
termios.tcflow(slave, termios.TCOOFF)
os.dup2(slave, 2)
os.execv(sys.argv[1], sys.argv[1:])`;

test.concurrent.for([
  ['a full pipe', '/bin/sh', ['-c', `${FULL_PIPE}; exec "$@" 2>&3`, 'sh']],
  ['a paused terminal', 'python3', ['-c', PAUSED_TERMINAL]],
] as const)('serve answers, and SIGTERM ends it, with its log on %s', async ([, program, words], context) => {
  const { expect } = context;
  const lab = testLab(context);
  const address = `127.0.0.1:${await lab.port()}`;
  const flags = ['--config.file', lab.write('empty.yaml', ''), '--web.listen-address', address];
  const daemon = lab.spawn(program, [...words, process.execPath, MAIN, ...flags], { env: NO_CLUSTER });
  await daemon.ready(async () => (await fetch(`http://${address}/metrics`, { signal: AbortSignal.timeout(5000) })).ok);
  expect(await daemon.kill('SIGTERM')).toBe(0);
});

test.concurrent('a log that is not read drops lines, and later says how many', async (context) => {
  const { expect } = context;
  const script = `import { createLog } from './src/core/log.ts';
    const log = createLog('info', 'json');
    for (let n = 0; n < 5000; n++) log.info({}, 'x'.repeat(1000));
    console.log(process.stderr.writableLength);`;
  // Built beforehand: a compiler that the child started would share its standard error, and make that block.
  const lab = testLab(context);
  const outfile = join(lab.folder, 'log.cjs');
  await build({ stdin: { contents: script, resolveDir: ROOT }, bundle: true, platform: 'node', outfile });
  const child = spawn(process.execPath, [outfile]);
  lab.defer(() => child.kill());
  const [backlog] = await once(child.stdout, 'data');
  expect(Number(backlog)).toBeLessThan(1.1 * 2 ** 20);

  let log = '';
  child.stderr.on('data', (text) => (log += text));
  await until('the count', () => log.endsWith('was not read"}\n'));
  const lines = log.trim().split('\n');
  expect(JSON.parse(lines.pop()!).count + lines.length).toBe(5000);
});
