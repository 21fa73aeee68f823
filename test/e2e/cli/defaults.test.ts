/** What is safe with no setting at all. */
import { expect, test } from 'vitest';
import { run } from '../../lab/daemon.ts';
import { driftwatch, MAIN, NO_CLUSTER } from '../../lab/exporter.ts';
import { suiteLab } from '../../lab/scope.ts';
import { devWorkspace, labelled, service } from '../../workspaces/fixtures.ts';

const lab = suiteLab();

/** Runs driftwatch with some of Node.js's own functions replaced. */
function patched(code: string, args: string[], env = {}) {
  const preload = `import os from 'node:os'; import fs from 'node:fs'; ${code}; (await import('node:module')).syncBuiltinESMExports();`;
  return run(process.execPath, ['--import', lab.write('preload.mjs', preload), MAIN, ...args], {
    env: { ...NO_CLUSTER, ...env },
  });
}

test.for([['serve'], ['fix', 'scale-down']])('%s listens on loopback', async (command) => {
  expect((await driftwatch([...command, '--help'])).stdout).toMatch(/default:\s+"127\.0\.0\.1:10180"/);
});

test('DRIFTWATCH_LISTEN_ADDRESS sets the address', async () => {
  const address = `127.0.0.1:${await lab.port()}`;
  const daemon = lab.spawn(process.execPath, [MAIN], { env: { ...NO_CLUSTER, DRIFTWATCH_LISTEN_ADDRESS: address } });
  await expect.poll(() => daemon.log).toContain(`address=${address}`);
});

test('a user with no home gets an answer, and not a crash', async () => {
  const homeless = 'os.homedir = () => { throw new Error("uv_os_homedir returned ENOENT"); }';
  expect(await patched(homeless, ['check'])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('no cluster configured'),
  });
  const file = lab.write('tilde.yaml', { workspaces: { clusters: [{ name: 'a', kubeconfig: '~/config' }] } });
  expect(await patched(homeless, ['check', `--config.file=${file}`])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('has no home'),
  });
});

test.for(['orphans', 'scale-down'])('in a pod with $KUBECONFIG set, fix %s --apply refuses', async (fix) => {
  const inPod =
    'const { existsSync } = fs; fs.existsSync = (path) => String(path).endsWith("serviceaccount/token") || existsSync(path)';
  const env = { KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBERNETES_SERVICE_PORT: String(await lab.port()) };
  const apply = (cluster: object) => [
    'fix',
    fix,
    '--apply',
    `--config.file=${lab.write('pod.yaml', { workspaces: { clusters: [cluster] } })}`,
  ];
  expect(await patched(inPod, apply({ name: 'a' }), env)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('$KUBECONFIG is set'),
  });
  expect((await patched(inPod, apply({ name: 'a', context: 'chosen' }), env)).stderr).not.toContain(
    '$KUBECONFIG is set',
  );
});

test('characters that a terminal acts on are escaped in the JSON and the log', async () => {
  const name = 'a\u009b2J\u202eb';
  const objects = [
    devWorkspace('idle', { phase: 'Stopped' }),
    service(name, { labels: labelled.devworkspace('lost') }),
  ];
  const file = lab.write('odd.yaml', {
    workspaces: { clusters: [{ name: 'a', file: lab.write('odd.json', objects) }] },
  });
  const { stdout } = await driftwatch(['check', `--config.file=${file}`, '--output=json']);
  expect(JSON.parse(stdout).findings[0].message).toContain(name);
  const logs = ['json', 'plain'].map((format) =>
    lab.spawn(
      process.execPath,
      [MAIN, `--config.file=${file}`, '--web.listen-address=127.0.0.1:0', `--log.format=${format}`],
      { env: NO_CLUSTER },
    ),
  );
  for (const daemon of logs) await expect.poll(() => daemon.log).toContain('a\\u009b2J\\u202eb');
  expect(stdout + logs.map(({ log }) => log).join()).not.toMatch(/[\u009b\u202e]/);
});
