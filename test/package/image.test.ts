/**
 * Without root, the Dockerfile's instructions are carried out on this host, with a folder for each stage. That proves its
 * steps and its choice of files. The drill builds it with buildah, and runs it in a cluster.
 */
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { VERSION } from '../../src/core/version.ts';
import { output, run } from '../lab/daemon.ts';
import { NO_CLUSTER } from '../lab/exporter.ts';
import { ROOT } from '../lab/installers.ts';
import { suiteLab } from '../lab/scope.ts';

// As in a container, whatever the developer's own.
process.umask(0o022);
const lab = suiteLab();
const linesOf = (path: string) => readFileSync(join(ROOT, path), 'utf8').match(/^[^#\n].*/gm)!;

interface Stage {
  root: string;
  workdir: string;
  env: Record<string, string>;
  settings: Record<string, string>;
}

function buildContext() {
  const [first, ...exceptions] = linesOf('.dockerignore');
  if (first !== '*') throw new Error('.dockerignore must leave out everything but what it names');
  const context = join(lab.folder, 'context');
  for (const line of exceptions) cpSync(join(ROOT, line.slice(1)), join(context, line.slice(1)), { recursive: true });
  chmodSync(join(context, 'package.json'), 0o600);
  return context;
}

function copy(from: string, words: string[], { workdir }: Stage) {
  const destination = words.at(-1)!;
  for (const source of words.slice(0, -1)) {
    const target = join(workdir, destination, destination.endsWith('/') ? basename(source) : '');
    cpSync(join(from, source), target, { recursive: true, verbatimSymlinks: true });
  }
}

async function build() {
  const context = buildContext();
  const stages = new Map<string, Stage>();
  // npm puts the checkout's own tools on PATH, which would hide a step that lacks them.
  const PATH = process.env.PATH!.replaceAll(/[^:]*node_modules[^:]*:/g, '');
  let stage!: Stage;
  for (const line of linesOf('deploy/Dockerfile')) {
    const [instruction, ...words] = line.split(' ') as [string, ...string[]];
    const rest = words.join(' ');
    if (instruction === 'FROM') {
      const root = join(lab.folder, `stage-${stages.size}`);
      stage = { root, workdir: root, env: { PATH, npm_config_prefer_offline: 'true' }, settings: {} };
      stages.set(`--from=${words.at(-1)}`, stage);
    } else if (instruction === 'WORKDIR') {
      mkdirSync((stage.workdir = join(stage.root, rest)), { recursive: true });
    } else if (instruction === 'COPY') {
      const earlier = stages.get(words[0]!);
      copy(earlier?.root ?? context, earlier ? words.slice(1) : words, stage);
    } else if (instruction === 'RUN') {
      if (/\s\//.test(rest)) throw new Error(`an absolute path would reach this host's own files: ${line}`);
      await output('/bin/sh', ['-c', rest], { cwd: stage.workdir, env: stage.env });
    } else if (instruction === 'ENV') {
      for (const [name, value] of words.map((word) => word.split('=') as [string, string])) {
        stage.env[name] = value.replace(/^\//, `${stage.root}/`).replace('$PATH', PATH);
      }
    } else if (['USER', 'EXPOSE', 'ENTRYPOINT', 'CMD'].includes(instruction)) {
      stage.settings[instruction] = rest;
    } else if (instruction !== 'ARG') {
      throw new Error(`this test cannot carry out: ${line}`);
    }
  }
  return stage;
}

let image: Stage;
beforeAll(async () => {
  image = await build();
}, 300_000);

const container = (args: string[]): Parameters<typeof lab.spawn> => [
  '/usr/bin/env',
  [...JSON.parse(image.settings.ENTRYPOINT!), ...args],
  { cwd: image.workdir, env: { ...image.env, ...NO_CLUSTER } },
];

it('holds no compiler or source, and runs as any user but root', () => {
  const files = readdirSync(image.root, { recursive: true, encoding: 'utf8' });
  expect(['src', 'node_modules/typescript'].filter((path) => existsSync(join(image.workdir, path)))).toEqual([]);
  expect(files.filter((path) => (statSync(join(image.root, path)).mode & 0o004) === 0)).toEqual([]);
  expect(image.settings.USER).toMatch(/^[1-9]\d*:\d+$/);
});

it('serves with every client library, shows a runbook, and stops cleanly', async () => {
  const [address, closed] = [`127.0.0.1:${await lab.port()}`, `127.0.0.1:${await lab.port()}`];
  const kubeconfig = lab.write('kubeconfig', {
    clusters: [{ name: 'a', cluster: { server: `https://${closed}` } }],
    contexts: [{ name: 'a', context: { cluster: 'a' } }],
  });
  const config = lab.write('driftwatch.yaml', {
    workspaces: {
      clusters: [{ name: 'east', kubeconfig, context: 'a' }],
      platforms: [{ type: 'che7', database: { url: `postgres://che@${closed}/che` } }],
    },
    sentinel: [{ name: 'storage', addresses: [closed] }],
  });
  const flags = [`--config.file=${config}`, `--web.listen-address=${address}`];
  const daemon = lab.spawn(...container([...JSON.parse(image.settings.CMD!), ...flags]));
  await daemon.ready(async () => (await fetch(`http://${address}/-/ready`)).ok);

  const { sources }: any = await (await fetch(`http://${address}/api/v1/findings`)).json();
  expect(sources.map(({ error }: any) => error)).toEqual(Array(3).fill(expect.stringMatching(/refused/i)));
  expect((await fetch(`http://${address}/runbooks/WorkspaceOrphaned.md`)).status).toBe(200);
  expect(await daemon.kill('SIGTERM')).toBe(0);
});

it('tells its version, and generates the bundle', async () => {
  expect((await run(...container(['--version']))).stdout).toContain(VERSION);
  expect(await run(...container(['generate', `--out=${lab.folder}/bundle`]))).toMatchObject({ code: 0, stderr: '' });
});
