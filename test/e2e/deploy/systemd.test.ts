/** No systemd runs here: the unit's commands are run as it would run them, without its sandbox. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { run } from '../../lab/daemon.ts';
import { MAIN, NO_CLUSTER, type Report } from '../../lab/exporter.ts';
import { ROOT } from '../../lab/installers.ts';
import { testLab } from '../../lab/scope.ts';

const UNIT = readFileSync(join(ROOT, 'deploy/driftwatch.service'), 'utf8');

it('starts driftwatch, reloads a good file, and fails the reload of a bad one', async () => {
  const lab = testLab();
  const [address, closed] = [`127.0.0.1:${await lab.port()}`, `127.0.0.1:${await lab.port()}`];
  const commands = (key: string, pid = 0) =>
    [...UNIT.matchAll(new RegExp(`^${key}=(.*)`, 'gm'))].map(([, line]) => {
      const [path, ...words] = line!
        .replace(' driftwatch ', ` ${MAIN} `)
        .replace('/etc/driftwatch', lab.folder)
        .replace('$ARGS', `--web.listen-address=${address}`)
        .replace('$MAINPID', String(pid))
        .split(' ');
      return [path!, words, { env: NO_CLUSTER }] as const;
    });
  const targets = async () => {
    const { sources } = (await (await fetch(`http://${address}/api/v1/findings`)).json()) as Report;
    return sources.map(({ target }) => target);
  };

  lab.write('driftwatch.yaml', 'sentinel: []');
  const daemon = lab.spawn(...commands('ExecStart')[0]!);
  await daemon.ready(async () => (await fetch(`http://${address}/-/healthy`)).ok);
  const [check, hangUp] = commands('ExecReload', daemon.pid);

  lab.write('driftwatch.yaml', 'sentinal: []');
  expect(await run(...check!)).toMatchObject({ code: 2, stderr: expect.stringContaining('driftwatch.yaml:1') });

  lab.write('driftwatch.yaml', { sentinel: [{ name: 'storage', addresses: [closed] }] });
  expect(await run(...check!)).toMatchObject({ code: 0 });
  expect(await run(...hangUp!)).toMatchObject({ code: 0 });
  await expect.poll(targets).toEqual([closed]);
  expect(await daemon.kill('SIGTERM')).toBe(0);
});
