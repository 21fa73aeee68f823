/** A cluster of real nodes, with the controllers, pod networking, Services and DNS. isolate.sh has laid out its addresses. */
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { output } from '../lab/daemon.ts';
import { DEBIAN_ROOT } from '../lab/installers.ts';
import { type Kubernetes, startKubernetes } from '../lab/kubernetes.ts';
import type { Lab } from '../lab/lab.ts';
import { environmentFor, program } from '../lab/programs.ts';
import { until } from '../lab/wait.ts';
import { IMAGE } from './images.ts';
import { runtimeProgram } from './programs.ts';

const BRIDGE_IP = '10.244.0.1';
const SERVICES = '10.96.0.0/16';

/** Does something again and again, until the lab stops. */
export function every(lab: Lab, milliseconds: number, act: () => Promise<unknown>) {
  let isOver = false;
  lab.defer(() => (isOver = true));
  const isRunning = () => !isOver;
  void (async () => {
    // An object may go between a list and a write. The next round mends that.
    while (isRunning())
      await act()
        .catch(() => {})
        .then(() => sleep(milliseconds));
  })();
}

async function startContainerd(lab: Lab, name: string, number: number) {
  const [containerd, crun] = [runtimeProgram('containerd'), runtimeProgram('crun')];
  const socket = `/run/${name}/containerd.sock`;
  const runtime = lab.write(`${name}/crun`, `#!/bin/sh\nexec '${crun}' --cgroup-manager=disabled "$@"\n`);
  chmodSync(runtime, 0o755);
  const range = {
    subnet: '10.244.0.0/16',
    rangeStart: `10.244.${number}.2`,
    rangeEnd: `10.244.${number}.254`,
    gateway: BRIDGE_IP,
  };
  const ipam = { type: 'host-local', dataDir: `/run/${name}/ipam`, ranges: [[range]], routes: [{ dst: '0.0.0.0/0' }] };
  const plugins = [{ type: 'bridge', bridge: 'pods', isGateway: true, hairpinMode: true, ipam }];
  const network = lab.write(`${name}/cni/pods.conflist`, { cniVersion: '0.3.1', name: 'pods', plugins });
  const config = `
    version = 2
    root = "/var/lib/${name}/containerd"
    state = "/run/${name}/containerd"
    disabled_plugins = ["io.containerd.internal.v1.opt"]
    [grpc]
      address = "${socket}"
    [plugins."io.containerd.grpc.v1.cri"]
      sandbox_image = "${IMAGE}"
      disable_cgroup = true
      disable_apparmor = true
      restrict_oom_score_adj = true
      cni.conf_dir = "${dirname(network)}"
      cni.bin_dir = "${dirname(runtimeProgram('host-local'))}"
    [plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
      runtime_type = "io.containerd.runc.v2"
      options.BinaryName = "${runtime}"`;
  const env = { ...environmentFor(crun), PATH: dirname(containerd) + delimiter + process.env.PATH };
  const daemon = lab.spawn(containerd, ['--config', lab.write(`${name}/containerd.toml`, config)], { env });
  const ctr = (...words: string[]) => output(runtimeProgram('ctr'), ['-a', socket, '-n', 'k8s.io', ...words]);
  await daemon.ready(() => ctr('version'));
  for (const archive of JSON.parse(process.env.DRIFTWATCH_IMAGES!)) await ctr('images', 'import', archive);
  return socket;
}

async function startNode(lab: Lab, kubernetes: Kubernetes, number: number) {
  const [name, address] = [`n${number}`, `192.0.2.${number}`];
  const config = lab.write(`${name}/kubelet.json`, {
    apiVersion: 'kubelet.config.k8s.io/v1beta1',
    kind: 'KubeletConfiguration',
    address,
    healthzPort: 0,
    authentication: { anonymous: { enabled: true }, webhook: { enabled: false } },
    authorization: { mode: 'AlwaysAllow' },
    containerRuntimeEndpoint: `unix://${await startContainerd(lab, name, number)}`,
    podLogsDir: `/var/log/${name}`,
    volumePluginDir: join(lab.folder, 'volume-plugins'),
    featureGates: { KubeletInUserNamespace: true },
    cgroupsPerQOS: false,
    enforceNodeAllocatable: [],
    evictionHard: { 'memory.available': '1Mi' },
    failSwapOn: false,
    makeIPTablesUtilChains: false,
    localStorageCapacityIsolation: false,
    oomScoreAdj: 0,
    resolvConf: '',
    clusterDNS: [BRIDGE_IP],
    clusterDomain: 'cluster.local',
    // Or a pull that never ends would hold up the others.
    serializeImagePulls: false,
  });
  const folders = [`--root-dir=/var/lib/${name}/kubelet`, `--cert-dir=/var/lib/${name}/pki`];
  const identity = [`--kubeconfig=${kubernetes.kubeconfig}`, `--hostname-override=${name}`, `--node-ip=${address}`];
  const kubelet = lab.spawn(program('kubelet'), [`--config=${config}`, ...folders, ...identity]);
  await kubelet.ready(async () => {
    const node = await kubernetes.admin.get({ apiVersion: 'v1', kind: 'Node', metadata: { name } });
    return (
      node?.status.conditions.some(({ type, status }: any) => type === 'Ready' && status === 'True') &&
      !node.spec.taints
    );
  });
}

/** Its flags keep it from setting anything of the machine's. */
function startKubeProxy(lab: Lab, { kubeconfig }: Kubernetes) {
  const [iptables, bin] = [runtimeProgram('xtables-legacy-multi'), join(lab.folder, 'iptables')];
  mkdirSync(bin);
  for (const name of ['iptables', 'iptables-save', 'iptables-restore']) symlinkSync(iptables, join(bin, name));
  const extensions = join(DEBIAN_ROOT, `usr/lib/${process.arch === 'x64' ? 'x86_64' : 'aarch64'}-linux-gnu/xtables`);
  const env = {
    ...environmentFor(iptables),
    PATH: bin,
    ...(iptables.startsWith(DEBIAN_ROOT) && { XTABLES_LIBDIR: extensions }),
  };
  const untouched = ['max-per-core', 'min', 'tcp-timeout-established', 'tcp-timeout-close-wait'].map(
    (name) => `--conntrack-${name}=0`,
  );
  const flags = [
    '--hostname-override=n1',
    '--masquerade-all',
    '--oom-score-adj=0',
    '--iptables-localhost-nodeports=false',
  ];
  return lab.spawn(program('kube-proxy'), [`--kubeconfig=${kubeconfig}`, ...untouched, ...flags], { env });
}

/** dnsmasq, with no upstream, on a file of the Services' addresses. */
function startDns(lab: Lab, { admin }: Kubernetes) {
  const hosts = lab.write('hosts', '');
  const flags = [
    '--no-daemon',
    '--no-resolv',
    '--no-hosts',
    '--conf-file=/dev/null',
    '--local=/#/',
    '--bind-interfaces',
  ];
  const dnsmasq = lab.spawn(runtimeProgram('dnsmasq'), [
    ...flags,
    `--listen-address=${BRIDGE_IP}`,
    `--addn-hosts=${hosts}`,
  ]);
  every(lab, 1000, async () => {
    const { items } = await admin.request('GET', '/api/v1/services');
    const lines = items.map(
      ({ metadata, spec }: any) => `${spec.clusterIP} ${metadata.name}.${metadata.namespace}.svc.cluster.local\n`,
    );
    lab.write('hosts', lines.join(''));
    if (dnsmasq.log.includes('started')) dnsmasq.signal('SIGHUP');
  });
}

export async function startCluster(lab: Lab, nodes: 1 | 3) {
  if (!process.env.DRIFTWATCH_ISOLATED)
    throw new Error('A kubelet changes its machine. Use "npm run drill" or "npm run test:kubelet".');
  const kubernetes = await startKubernetes(lab, {
    hasControllers: true,
    altNames: 'IP:127.0.0.1,IP:10.96.0.1',
    args: [
      '--bind-address=0.0.0.0',
      '--advertise-address=192.0.2.1',
      '--endpoint-reconciler-type=lease',
      `--service-cluster-ip-range=${SERVICES}`,
      '--kubelet-preferred-address-types=InternalIP',
    ],
  });
  const common = [`--kubeconfig=${kubernetes.kubeconfig}`, '--secure-port=0', '--leader-elect=false'];
  lab.spawn(program('kube-scheduler'), common);
  lab.spawn(program('kube-controller-manager'), [
    ...common,
    `--root-ca-file=${kubernetes.authority.caFile}`,
    `--service-account-private-key-file=${kubernetes.signingKey}`,
    `--flex-volume-plugin-dir=${join(lab.folder, 'volume-plugins')}`,
  ]);
  // One at a time, since each makes the same socket for device plugins.
  for (let number = 1; number <= nodes; number++) await startNode(lab, kubernetes, number);
  const proxy = startKubeProxy(lab, kubernetes);
  await proxy.ready(async () => (await fetch('http://127.0.0.1:10256/healthz')).ok);
  startDns(lab, kubernetes);
  return {
    ...kubernetes,
    /** A pod is refused until its namespace has its account. */
    async namespace(name: string) {
      await kubernetes.admin.namespace(name);
      const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { namespace: name, name: 'default' } };
      await until(`the account of ${name}`, () => kubernetes.admin.get(account));
    },
  };
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
