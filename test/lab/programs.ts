/** Finds each real program on PATH or in the cache, and installs it if it is in neither. */
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CATALOGUE, type Origin, type ProgramName } from './catalogue.ts';
import {
  CACHE,
  condaPrefix,
  DEBIAN_ROOT,
  installConda,
  installDebian,
  installRelease,
  unpackDebian,
} from './installers.ts';

export const IS_ROOT = process.getuid?.() === 0;

function children(folder: string, suffix = '') {
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name, suffix)) : [];
}

const debianFolders = (root: string) => [
  join(root, 'usr/bin'),
  join(root, 'usr/sbin'),
  ...children(join(root, 'usr/lib/postgresql'), 'bin'),
];

function find(names: string[], folders: string[]) {
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find((path) => existsSync(path));
}

export function onPath(...names: string[]) {
  return find(names, (process.env.PATH ?? '').split(delimiter).filter(Boolean));
}

export function locate(name: ProgramName) {
  const origin: Origin = CATALOGUE[name];
  const names = origin.names ?? [name];
  const conda = origin.conda ? [join(condaPrefix(origin.conda), 'bin')] : [];
  const unpacked = origin.needsInstall ? [] : debianFolders(DEBIAN_ROOT);
  return onPath(...names) ?? find(names, [...debianFolders('/'), join(CACHE, 'releases'), ...conda, ...unpacked]);
}

export const condaClient = () => onPath('micromamba', 'mamba', 'conda');

function installers({ debian, needsInstall, conda, prefersConda, release }: Origin) {
  const ways = new Map<string, () => Promise<unknown>>();
  const client = condaClient();
  if (debian && onPath('apt-get') && !(prefersConda && client)) {
    if (IS_ROOT) ways.set('apt', () => installDebian(debian));
    else if (!needsInstall) ways.set('apt, into the cache', () => unpackDebian(debian));
  }
  if (conda && client) ways.set('conda-forge', () => installConda(client, conda));
  if (release) ways.set('its official release', () => installRelease(release));
  return ways;
}

export function howToGet(name: ProgramName) {
  const { debian, conda, release, brew }: Origin = CATALOGUE[name];
  return [
    debian && `sudo apt-get install ${debian}`,
    brew && `brew install ${brew}`,
    conda && `micromamba install -c conda-forge ${conda.join(' ')}`,
    release && `download ${release.url}`,
  ]
    .filter(Boolean)
    .join(', or ');
}

/** The path of a program that is already there. The error says how to get it. */
export function program(name: ProgramName) {
  const path = locate(name);
  if (!path) throw new Error(`${name} is not installed. Put it on PATH: ${howToGet(name)}`);
  return path;
}

/** Installs those of the programs that are missing, and gives the ones that could not be had. */
export async function provide(names: ProgramName[], say: (line: string) => void) {
  for (const name of names) {
    for (const [way, install] of installers(CATALOGUE[name])) {
      if (locate(name)) break;
      say(`Installing ${name} (${way})`);
      await install().catch((error) => say(`  failed: ${String(error.message).trim().split('\n').at(-1)}`));
    }
  }
  return names.filter((name) => !locate(name));
}

/** What a program that was unpacked into the cache needs to find its libraries. */
export function environmentFor(path: string) {
  if (!path.startsWith(DEBIAN_ROOT)) return {};
  const folders = ['usr/lib', 'lib'].flatMap((lib) => [join(DEBIAN_ROOT, lib), ...children(join(DEBIAN_ROOT, lib))]);
  return { LD_LIBRARY_PATH: folders.filter((folder) => /(lib|-gnu)$/.test(folder)).join(delimiter) };
}
