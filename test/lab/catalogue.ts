/** Where each real server and tool comes from when it is not on PATH. */
import { arch, platform } from 'node:process';

export interface Release {
  url: string;
  /** A file that holds the download's SHA-256, alone or beside its name. */
  checksums: string;
}

export interface Origin {
  /** The names that it goes by, where they differ from its key. */
  names?: string[];
  debian?: string;
  /** The Debian package works only when installed, not when unpacked into the cache. */
  needsInstall?: boolean;
  conda?: string[];
  /** Debian's package is much older, and is only for machines without a conda client. */
  prefersConda?: boolean;
  release?: Release;
  brew?: string;
}

const cpu = arch === 'x64' ? 'amd64' : arch;

function kubernetes(name: string): Release {
  const url = `https://dl.k8s.io/release/v1.34.3/bin/${platform}/${cpu}/${name}`;
  return { url, checksums: `${url}.sha256` };
}

function prometheus(project: string, version: string): Release {
  const folder = `https://github.com/prometheus/${project}/releases/download/v${version}`;
  return { url: `${folder}/${project}-${version}.${platform}-${cpu}.tar.gz`, checksums: `${folder}/sha256sums.txt` };
}

const helm = `https://get.helm.sh/helm-v4.2.0-${platform}-${cpu}.tar.gz`;
const prometheusOrigin = { debian: 'prometheus', release: prometheus('prometheus', '2.42.0'), brew: 'prometheus' };
const alertmanagerOrigin = { debian: 'prometheus-alertmanager', release: prometheus('alertmanager', '0.25.0') };
const postgresOrigin = { debian: 'postgresql', conda: ['postgresql'], brew: 'postgresql' };

export const CATALOGUE = {
  'redis-server': { debian: 'redis-server', conda: ['redis-server'], brew: 'redis' },
  nutcracker: { debian: 'nutcracker', brew: 'nutcracker' },
  prometheus: prometheusOrigin,
  promtool: prometheusOrigin,
  // Debian's build reads its templates from /usr/share.
  alertmanager: { ...alertmanagerOrigin, names: ['alertmanager', 'prometheus-alertmanager'], needsInstall: true },
  amtool: alertmanagerOrigin,
  etcd: { debian: 'etcd-server', conda: ['etcd'], brew: 'etcd' },
  'kube-apiserver': { conda: ['kubernetes-server=1.34'], release: kubernetes('kube-apiserver') },
  'kube-controller-manager': { conda: ['kubernetes-server=1.34'], release: kubernetes('kube-controller-manager') },
  'kube-scheduler': { conda: ['kubernetes-server=1.34'], release: kubernetes('kube-scheduler') },
  'kube-proxy': { conda: ['kubernetes-server=1.34'], release: kubernetes('kube-proxy') },
  kubelet: { conda: ['kubernetes-server=1.34'], release: kubernetes('kubelet') },
  kubectl: { conda: ['kubernetes-client=1.34'], release: kubernetes('kubectl'), brew: 'kubectl' },
  helm: { conda: ['kubernetes-helm=4'], release: { url: helm, checksums: `${helm}.sha256sum` }, brew: 'helm' },
  jupyterhub: { conda: ['jupyterhub-base=5.4'], prefersConda: true, debian: 'jupyterhub', needsInstall: true },
  postgres: postgresOrigin,
  initdb: postgresOrigin,
  chromium: { names: ['chromium', 'chromium-browser', 'google-chrome'], debian: 'chromium', needsInstall: true },
  buildah: { conda: ['buildah=1.43'] },
  ip: { debian: 'iproute2' },
  openssl: { debian: 'openssl', conda: ['openssl'], brew: 'openssl' },
  curl: { debian: 'curl', conda: ['curl'], brew: 'curl' },
} satisfies Record<string, Origin>;

export type ProgramName = keyof typeof CATALOGUE;
