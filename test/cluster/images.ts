/** No registry is used. The base images are made from programs that are here, and driftwatch's is built on one by buildah. */
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { VERSION } from '../../src/core/version.ts';
import { output, run } from '../lab/daemon.ts';
import { installConda, ROOT } from '../lab/installers.ts';
import type { Lab } from '../lab/lab.ts';
import { condaClient, onPath, program } from '../lab/programs.ts';
import { runtimeProgram } from './programs.ts';

/** Holds busybox and Redis. */
export const IMAGE = 'lab.invalid/tools:1';
const CERTIFICATES = '/etc/ssl/certs/ca-certificates.crt';

/** A file system with busybox, and with these programs and their libraries. Busybox's own sh would prefer its applets to them. */
async function rootWith(lab: Lab, name: string, programs: Record<string, string>) {
  const root = join(lab.folder, name);
  for (const folder of ['bin', 'tmp', 'etc', 'usr/bin']) mkdirSync(join(root, folder), { recursive: true });
  const copy = (from: string, to: string) => cpSync(from, join(root, to), { dereference: true });
  const busybox = runtimeProgram('busybox');
  for (const [to, from] of Object.entries({ 'bin/busybox': busybox, 'bin/sh': onPath('dash')!, ...programs })) {
    copy(from, to);
    // A program from conda-forge looks for its own in ../lib.
    for (const [library] of (await run('ldd', [from])).stdout.matchAll(/\/\S+(?= \(0x)/g)) {
      copy(library, library.replace(`${dirname(from)}/..`, 'usr/local'));
    }
  }
  for (const applet of (await output(busybox, ['--list'])).trim().split('\n')) {
    if (!existsSync(join(root, 'bin', applet))) symlinkSync('busybox', join(root, 'bin', applet));
  }
  symlinkSync('/bin/busybox', join(root, 'usr/bin/env'));
  return root;
}

/** Writes an image of one layer, and gives the archive's path. */
async function pack(lab: Lab, root: string, tag: string, env: string[] = []) {
  const folder = `${root}-image`;
  const inFolder = (file: string) => join(folder, file).slice(lab.folder.length);
  mkdirSync(folder);
  await output('tar', ['-cf', join(folder, 'layer.tar'), '-C', root, '.']);
  const digest = createHash('sha256')
    .update(readFileSync(join(folder, 'layer.tar')))
    .digest('hex');
  lab.write(inFolder('config.json'), {
    architecture: process.arch === 'x64' ? 'amd64' : process.arch,
    os: 'linux',
    config: { Env: ['PATH=/usr/local/bin:/bin', ...env], Cmd: ['sleep', '86400'] },
    rootfs: { type: 'layers', diff_ids: [`sha256:${digest}`] },
    history: [{ created_by: 'lab' }],
  });
  lab.write(inFolder('manifest.json'), [{ Config: 'config.json', RepoTags: [tag], Layers: ['layer.tar'] }]);
  await output('tar', ['-cf', `${root}.tar`, '-C', folder, 'config.json', 'manifest.json', 'layer.tar']);
  return `${root}.tar`;
}

export async function buildTools(lab: Lab) {
  const server = program('redis-server');
  const programs = {
    'usr/local/bin/redis-server': server,
    'usr/local/bin/redis-cli': join(dirname(server), 'redis-cli'),
  };
  return pack(lab, await rootWith(lab, 'tools', programs), IMAGE);
}

/** Stands in for the Dockerfile's base image, with glibc in place of musl. */
async function buildBase(lab: Lab) {
  const bin = await installConda(condaClient()!, ['nodejs=24']);
  const root = await rootWith(lab, 'node', { 'usr/local/bin/node': join(bin, 'node') });
  cpSync(join(bin, '../lib/node_modules/npm'), join(root, 'usr/local/lib/node_modules/npm'), { recursive: true });
  symlinkSync('../lib/node_modules/npm/bin/npm-cli.js', join(root, 'usr/local/bin/npm'));
  cpSync(process.env.NODE_EXTRA_CA_CERTS ?? CERTIFICATES, join(root, CERTIFICATES), { dereference: true });
  const registry = (await output('npm', ['config', 'get', 'registry'])).trim();
  const name = /^ARG NODE_IMAGE=(.*)/m.exec(readFileSync(join(ROOT, 'deploy/Dockerfile'), 'utf8'))![1];
  return pack(lab, root, `docker.io/library/${name}`, [
    `npm_config_cafile=${CERTIFICATES}`,
    `npm_config_registry=${registry}`,
  ]);
}

/** Builds deploy/Dockerfile as it is, under the name that the chart asks for. buildah's own files end with its mounts. */
export async function buildDriftwatch(lab: Lab) {
  const [archive, tag] = [join(lab.folder, 'driftwatch.tar'), `docker.io/library/driftwatch:${VERSION}`];
  const policy = lab.write('policy.json', { default: [{ type: 'insecureAcceptAnything' }] });
  const settings = lab.write(
    'containers.conf',
    `[engine]\nhelper_binaries_dir = ["${dirname(runtimeProgram('netavark'))}"]\n`,
  );
  const script = `
    for folder in /var/lib /var/cache /run; do mount -t tmpfs tmpfs $folder; done
    b() { step=$1; shift; "$BUILDAH" --storage-driver overlay $step --signature-policy "$POLICY" "$@"; }
    b pull --quiet "docker-archive:$BASE"
    b build --pull=never --isolation chroot --ulimit "nofile=$(ulimit -Hn):$(ulimit -Hn)" --ulimit "nproc=$(ulimit -Hu):$(ulimit -Hu)" --file deploy/Dockerfile --tag "$TAG" .
    b push --quiet "$TAG" "docker-archive:$ARCHIVE:$TAG"`;
  const env = {
    BUILDAH: program('buildah'),
    POLICY: policy,
    BASE: await buildBase(lab),
    TAG: tag,
    ARCHIVE: archive,
    CONTAINERS_CONF: settings,
  };
  console.log('Building deploy/Dockerfile');
  await output('unshare', ['--mount', 'bash', '-euc', script], { cwd: ROOT, env });
  return archive;
}
