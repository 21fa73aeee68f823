/** Installs and builds what a cluster needs while there is a network, then runs the drill or the kubelet's tests where there is none. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../lab/installers.ts';
import { Lab } from '../lab/lab.ts';
import { howToGet, IS_ROOT, provide } from '../lab/programs.ts';
import { buildDriftwatch, buildTools } from './images.ts';
import { provideRuntime } from './programs.ts';

if (!IS_ROOT || process.platform !== 'linux') {
  console.error('A kubelet needs root on Linux. It runs in private namespaces, and changes nothing of the machine.');
  process.exit(2);
}

if (/^\/(run|var\/lib|var\/log)\//.test(ROOT)) {
  console.error(`The tests hide /run, /var/lib and /var/log, and so could not see ${ROOT}. Use a checkout elsewhere.`);
  process.exit(2);
}

const [what, ...flags] = process.argv.slice(2);
const isDrill = what === 'drill';
const missing = await provide(
  [
    ...([
      'etcd',
      'kube-apiserver',
      'kube-controller-manager',
      'kube-scheduler',
      'kubelet',
      'kube-proxy',
      'kubectl',
      'openssl',
      'ip',
      'redis-server',
    ] as const),
    ...(isDrill ? (['buildah', 'helm', 'prometheus', 'alertmanager'] as const) : []),
  ],
  console.log,
);
for (const name of missing) console.error(`${name} is not installed. Put it on PATH: ${howToGet(name)}`);
if (missing.length > 0) process.exit(2);
await provideRuntime();

const lab = new Lab();
try {
  const images = [await buildTools(lab), ...(isDrill ? [await buildDriftwatch(lab)] : [])];
  const command = isDrill
    ? ['tsx', 'test/drill/drill.ts']
    : ['vitest', 'run', '--config', 'test/kubelet/vitest.config.ts'];
  const env = { ...process.env, DRIFTWATCH_IMAGES: JSON.stringify(images) };
  const { status } = spawnSync(join(import.meta.dirname, 'isolate.sh'), ['npx', ...command, ...flags], {
    cwd: ROOT,
    stdio: 'inherit',
    env,
  });
  process.exitCode = status ?? 1;
} finally {
  await lab.stop();
}
