/** The ways to get a program. None starts a service, and only apt, as root, writes outside the cache. */
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import type { Release } from './catalogue.ts';

export const ROOT = join(import.meta.dirname, '../..');
export const CACHE = join(ROOT, '.cache/lab');
export const DEBIAN_ROOT = join(CACHE, 'debian/root');

async function sh(command: string, args: string[]) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  await promisify(execFile)(command, args, { env, maxBuffer: 2 ** 26, timeout: 600_000 });
}

let aptUpdated = false;
async function apt(options: string[], args: string[]) {
  if (!aptUpdated) await sh('apt-get', [...options, 'update']);
  aptUpdated = true;
  await sh('apt-get', [...options, 'install', '--yes', '--no-install-recommends', ...args]);
}

export async function installDebian(name: string) {
  // Debian starts a service as it installs it, on every interface, unless this file forbids it.
  const policy = '/usr/sbin/policy-rc.d';
  const ours = !existsSync(policy);
  if (ours) await writeFile(policy, '#!/bin/sh\nexit 101\n', { mode: 0o755 });
  try {
    await apt(['-o', 'DPkg::Lock::Timeout=300'], [name]);
  } finally {
    if (ours) await rm(policy);
  }
}

/** Without root: downloads a package and the dependencies that the machine lacks, and unpacks them into the cache. */
export async function unpackDebian(name: string) {
  const state = join(CACHE, 'debian');
  const archives = join(state, 'archives');
  for (const folder of ['lists/partial', 'archives/partial']) await mkdir(join(state, folder), { recursive: true });
  const settings = [`Dir::State::Lists=${state}/lists`, `Dir::Cache=${state}`, 'Debug::NoLocking=1'];
  await apt(
    settings.flatMap((setting) => ['-o', setting]),
    ['--download-only', name],
  );
  for (const file of (await readdir(archives)).filter((entry) => entry.endsWith('.deb'))) {
    await sh('dpkg-deb', ['--extract', join(archives, file), DEBIAN_ROOT]);
    await rm(join(archives, file));
  }
}

export const condaPrefix = (packages: string[]) => join(CACHE, 'conda', packages.join('+').replaceAll('=', '-'));

/** Makes an environment of conda-forge packages, and gives its `bin` folder. */
export async function installConda(client: string, packages: string[]) {
  const prefix = condaPrefix(packages);
  if (!existsSync(join(prefix, 'bin'))) {
    await sh(client, ['create', '--yes', '--prefix', prefix, '--override-channels', '-c', 'conda-forge', ...packages]);
  }
  return join(prefix, 'bin');
}

async function download(url: string) {
  const response = await fetch(url, { signal: AbortSignal.timeout(300_000) });
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/** Downloads a project's own release into `folder`, and keeps it only if its checksum matches. */
export async function installRelease({ url, checksums }: Release, folder = join(CACHE, 'releases')) {
  const name = basename(url);
  const lines = String(await download(checksums))
    .trim()
    .split('\n');
  const line = lines.length === 1 ? lines[0] : lines.find((candidate) => candidate.trim().endsWith(name));
  const bytes = await download(url);
  if (createHash('sha256').update(bytes).digest('hex') !== line?.slice(0, 64)) {
    throw new Error(`${url} does not match its published checksum`);
  }
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, name), bytes, { mode: 0o755 });
  if (name.endsWith('.tar.gz')) {
    await sh('tar', ['-xzf', join(folder, name), '-C', folder, '--strip-components=1']);
    await rm(join(folder, name));
  }
}
