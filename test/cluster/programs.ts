/** What a node runs. Debian's packages are unpacked and never installed, so the machine's own runtime is left alone. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DEBIAN_ROOT, unpackDebian } from '../lab/installers.ts';
import { onPath } from '../lab/programs.ts';

const PACKAGES = {
  containerd: 'containerd',
  ctr: 'containerd',
  crun: 'crun',
  busybox: 'busybox-static',
  netavark: 'netavark',
  'host-local': 'containernetworking-plugins',
  'xtables-legacy-multi': 'iptables',
  dnsmasq: 'dnsmasq-base',
};

const unpacked = (name: string) => under(DEBIAN_ROOT, name);

function under(root: string, name: string) {
  return ['usr/bin', 'bin', 'usr/sbin', 'usr/lib/podman', 'usr/lib/cni']
    .map((folder) => join(root, folder, name))
    .find((path) => existsSync(path));
}

export async function provideRuntime() {
  for (const [name, debian] of Object.entries(PACKAGES)) if (!unpacked(name)) await unpackDebian(debian);
}

export function runtimeProgram(name: keyof typeof PACKAGES) {
  // apt downloads nothing where the machine has the package.
  const path = unpacked(name) ?? onPath(name) ?? under('/', name);
  if (!path) throw new Error(`${name} is not installed. Put it on PATH: sudo apt-get install ${PACKAGES[name]}`);
  return path;
}
