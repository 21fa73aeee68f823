/** Runs once before the end-to-end tests: builds the exporter and installs what is missing. */
import { execFileSync } from 'node:child_process';
import { CATALOGUE, type ProgramName } from './catalogue.ts';
import { ROOT } from './installers.ts';
import { provide } from './programs.ts';

/** Only the benchmarks, the drill and the kubelet's tests use these. */
const NOT_NEEDED = ['curl', 'kube-scheduler', 'kube-proxy', 'kubelet', 'buildah', 'ip'];

export default async function setup() {
  execFileSync('npm', ['run', '--silent', 'build'], { cwd: ROOT, stdio: 'inherit' });
  const names = Object.keys(CATALOGUE).filter((name) => !NOT_NEEDED.includes(name)) as ProgramName[];
  // What cannot be had fails the tests that need it, each saying how to get it.
  await provide(names, console.log);
}
