/**
 * Builders of Kubernetes objects, for dumps and for a real API server alike. The server sets uids, creation and
 * deletion times itself, and ignores those given here.
 */
import { parseDuration } from '../../src/core/duration.ts';
import type { Manifest } from '../lab/kubernetes-admin.ts';

export const NOW = Date.parse('2026-03-01T12:00:00Z');
const stamp = (time: number) => new Date(time).toISOString().replace('.000Z', 'Z');
export const ago = (duration: string) => stamp(NOW - parseDuration(duration));
export const ahead = (duration: string) => stamp(NOW + parseDuration(duration));

export const NAMESPACE = 'team-a';
export const SCALE_DOWN_DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';

type Labels = Record<string, string>;

/** The labels with which each platform marks a workspace's objects. */
export const labelled = {
  devworkspace: (id: string) => ({ 'controller.devfile.io/devworkspace_id': id }),
  gitpod: (id: string) => ({ component: 'workspace', workspaceID: id }),
  che7: (id: string) => ({ 'che.workspace_id': id }),
  coder: (id: string) => ({ 'com.coder.workspace.id': id }),
};

export interface Meta {
  namespace?: string;
  uid?: string;
  /** Default: two hours before NOW. */
  created?: string;
  deletion?: string;
  labels?: Labels;
  annotations?: Labels;
  finalizers?: string[];
  owner?: Manifest;
}

export function manifest(apiVersion: string, kind: string, name: string, meta: Meta, rest: object = {}): Manifest {
  const { created = ago('2h'), deletion, labels, annotations, finalizers, owner } = meta;
  const namespace = ['Node', 'PersistentVolume'].includes(kind) ? undefined : (meta.namespace ?? NAMESPACE);
  const metadata = {
    name,
    namespace,
    uid: meta.uid ?? `${kind}.${namespace}.${name}`,
    creationTimestamp: created,
    deletionTimestamp: deletion,
    labels,
    annotations,
    finalizers,
    ownerReferences: owner && [
      { apiVersion: owner.apiVersion, kind: owner.kind, name: owner.metadata.name, uid: owner.metadata.uid },
    ],
  };
  return { apiVersion, kind, metadata, ...rest };
}

export const condition = (type: string, status = 'True', lastTransitionTime = ago('1h')) => ({
  type,
  status,
  lastTransitionTime,
});

export interface Container {
  name?: string;
  image?: string;
  /** The command of its postStart hook. */
  hook?: string;
  env?: Labels;
  requests?: Record<string, string | number>;
  /** The reason that it waits for. Without one, it runs and is ready. */
  waiting?: string;
  message?: string;
  /** It runs since then, and is not ready. */
  unreadySince?: string;
  /** When its last run ended. */
  ended?: string;
  /** When that run began, and why it ended. */
  began?: string;
  endReason?: string;
  restarts?: number;
  runningSince?: string;
}

export interface PodOptions extends Meta {
  node?: string;
  phase?: string;
  claims?: string[];
  containers?: Container[];
  /** Init containers that have not ended. */
  init?: Container[];
  /** The scheduler's message. */
  unschedulable?: string;
  readyAt?: string;
  spec?: object;
}

function containerSpec({ name = 'tools', image = 'tools.invalid/tools:1', hook, env = {}, requests }: Container) {
  return {
    name,
    image,
    env: Object.entries(env).map(([key, value]) => ({ name: key, value })),
    resources: { requests },
    lifecycle: hook === undefined ? undefined : { postStart: { exec: { command: ['/bin/sh', '-c', hook] } } },
  };
}

function podSpec({ node, claims = [], containers = [{}], init, spec }: PodOptions) {
  return {
    nodeName: node,
    initContainers: init?.map(containerSpec),
    containers: containers.map(containerSpec),
    volumes: claims.map((claimName) => ({ name: claimName, persistentVolumeClaim: { claimName } })),
    ...spec,
  };
}

export function podStatus({ phase, containers = [{}], init, unschedulable, readyAt, created = ago('2h') }: PodOptions) {
  if (unschedulable !== undefined) {
    return { phase: 'Pending', conditions: [{ ...condition('PodScheduled', 'False'), message: unschedulable }] };
  }
  const status = ({ name = 'tools', waiting, message, unreadySince, ended, ...run }: Container) => ({
    name,
    image: run.image ?? 'tools.invalid/tools:1',
    imageID: '',
    restartCount: run.restarts ?? 0,
    ready: !waiting && !unreadySince,
    state: waiting
      ? { waiting: { reason: waiting, message } }
      : { running: { startedAt: unreadySince ?? run.runningSince ?? created } },
    lastState: ended && { terminated: { exitCode: 1, reason: run.endReason, startedAt: run.began, finishedAt: ended } },
  });
  const isReady =
    !init && [undefined, 'Running'].includes(phase) && containers.every((one) => !one.waiting && !one.unreadySince);
  return {
    conditions: [condition('Ready', isReady ? 'True' : 'False', readyAt ?? created)],
    phase: phase ?? (containers.some(({ waiting }) => waiting) ? 'Pending' : 'Running'),
    initContainerStatuses: init?.map(status),
    containerStatuses: containers.map(status),
  };
}

export function pod(name: string, options: PodOptions = {}) {
  return manifest('v1', 'Pod', name, options, { spec: podSpec(options), status: podStatus(options) });
}

export function deployment(
  name: string,
  { replicas = 1, kind = 'Deployment', ...options }: PodOptions & { replicas?: number; kind?: string } = {},
) {
  const labels = { app: name, ...options.labels };
  const template = { metadata: { labels }, spec: podSpec({ ...options, node: undefined }) };
  return manifest('apps/v1', kind, name, options, { spec: { replicas, selector: { matchLabels: labels }, template } });
}

export function service(name: string, meta: Meta = {}) {
  return manifest('v1', 'Service', name, meta, { spec: { clusterIP: 'None', ports: [{ port: 3100 }] } });
}

export const configMap = (name: string, meta: Meta = {}) => manifest('v1', 'ConfigMap', name, meta, { data: {} });

export function claim(
  name: string,
  {
    size = '10Gi',
    mode = 'ReadWriteOnce',
    storageClass,
    phase,
    ...meta
  }: Meta & { size?: string; mode?: string; storageClass?: string; phase?: string } = {},
) {
  const spec = { accessModes: [mode], resources: { requests: { storage: size } }, storageClassName: storageClass };
  return manifest('v1', 'PersistentVolumeClaim', name, meta, { spec, status: phase && { phase } });
}

/** A PersistentVolume that is, or was, bound to `claimName`. */
export function volume(
  name: string,
  claimName: string,
  { phase = 'Released', since = ago('8d'), ...meta }: Meta & { phase?: string; since?: string } = {},
) {
  const spec = {
    accessModes: ['ReadWriteOnce'],
    capacity: { storage: '10Gi' },
    hostPath: { path: '/nonexistent' },
    claimRef: { namespace: meta.namespace ?? NAMESPACE, name: claimName },
  };
  return manifest('v1', 'PersistentVolume', name, meta, { spec, status: { phase, lastPhaseTransitionTime: since } });
}

export interface JobOptions extends PodOptions {
  /** The value of the hostname label that it requires. */
  pin?: string;
  outcome?: 'Failed' | 'Complete';
  ended?: string;
}

export function job(name: string, { pin, outcome, ended = ago('1h'), ...options }: JobOptions = {}) {
  const matchExpressions = [{ key: 'kubernetes.io/hostname', operator: 'In', values: [pin] }];
  const required = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions }] } };
  const spec = { ...podSpec(options), restartPolicy: 'Never', affinity: pin && { nodeAffinity: required } };
  // The API server refuses a final condition without the one that announces it.
  const conditions = outcome && [outcome === 'Failed' ? 'FailureTarget' : 'SuccessCriteriaMet', outcome];
  const status = conditions && {
    startTime: ago('2h'),
    completionTime: outcome === 'Complete' ? ended : undefined,
    conditions: conditions.map((type) => condition(type, 'True', ended)),
  };
  const template = { metadata: { labels: options.labels }, spec };
  return manifest('batch/v1', 'Job', name, options, { spec: { backoffLimit: 3, template }, status });
}

export interface NodeOptions extends Meta {
  /** Sets Cluster Autoscaler's annotation. */
  protected?: boolean;
  ready?: 'True' | 'False' | 'Unknown';
  readySince?: string;
  cordoned?: boolean;
  taints?: string[];
}

export function node(name: string, options: NodeOptions = {}) {
  const labels = { 'kubernetes.io/hostname': name, ...options.labels };
  const annotations = { ...(options.protected && { [SCALE_DOWN_DISABLED]: 'true' }), ...options.annotations };
  const spec = {
    unschedulable: options.cordoned,
    taints: options.taints?.map((key) => ({ key, effect: 'NoSchedule' })),
  };
  const status = { conditions: [condition('Ready', options.ready, options.readySince)] };
  return manifest('v1', 'Node', name, { ...options, labels, annotations }, { spec, status });
}

export function event(about: Manifest, reason: string, { container = 'tools', message = '', time = ago('30m') } = {}) {
  const { name, namespace, uid } = about.metadata;
  const involvedObject = { kind: about.kind, namespace, name, uid, fieldPath: `spec.containers{${container}}` };
  const eventName = [name, reason.toLowerCase(), container, Date.parse(time)].join('.');
  return manifest(
    'v1',
    'Event',
    eventName,
    { namespace, created: time },
    { involvedObject, reason, message, lastTimestamp: time },
  );
}

/** What the kubelet writes when a hook's command fails. */
export function hookError(code: number, command = 'make', output = '') {
  const line = `/bin/sh -c ${command}`;
  const hook = `Exec lifecycle hook ([${line}]) for Container "tools" in Pod "p_team-a(1)" failed`;
  return `${hook} - error: command '${line}' exited with ${code}: ${output}, message: "${output}"`;
}

export interface DevWorkspaceOptions extends Meta {
  phase?: string;
  started?: boolean;
  /** When it entered the phase. */
  since?: string;
  message?: string;
  /** The message of its condition FailedStart. */
  failure?: string;
}

export function devWorkspace(id: string, options: DevWorkspaceOptions = {}) {
  const { phase = 'Running', since = ago('1h'), message } = options;
  const up = ['Starting', 'Running', 'Failing'].includes(phase);
  const started = condition('Started', up ? 'True' : phase === 'Stopping' ? 'Unknown' : 'False', since);
  const failed =
    options.failure === undefined ? [] : [{ ...condition('FailedStart', 'True', since), message: options.failure }];
  return manifest('workspace.devfile.io/v1alpha2', 'DevWorkspace', `dw-${id}`, options, {
    spec: { started: options.started ?? up, template: {} },
    status: { devworkspaceId: id, phase, message, conditions: [started, ...failed] },
  });
}

/** What DevWorkspace Operator makes for a workspace. With no replicas, it is what a stopped one keeps. */
export function devWorkspaceObjects(id: string, { replicas = 1, ...options }: PodOptions & { replicas?: number } = {}) {
  const meta = { ...options, labels: labelled.devworkspace(id) };
  const mounting = { claims: [`storage-${id}`], ...meta };
  return [
    deployment(id, { ...mounting, replicas }),
    ...(replicas > 0 ? [pod(`${id}-pod`, mounting)] : []),
    service(`${id}-service`, meta),
    claim(`storage-${id}`, meta),
  ];
}

export interface GitpodOptions extends Meta {
  phase?: string;
  node?: string;
  type?: string;
  /** The conditions that are true, `false` for those that are not, and undefined for those that it lacks. */
  conditions?: Record<string, boolean | undefined>;
  stopping?: string;
}

export function gitpodWorkspace(name: string, options: GitpodOptions = {}) {
  const { phase = 'Running', type = 'Regular', stopping } = options;
  const conditions = Object.entries({ ContentReady: true, ...options.conditions }).filter(
    ([, holds]) => holds !== undefined,
  );
  return manifest('workspace.gitpod.io/v1', 'Workspace', name, options, {
    spec: { type, userEnvVars: [{ name: 'TOKEN', value: 'gitpod-user-secret' }] },
    status: {
      phase,
      ownerToken: 'gitpod-owner-secret',
      podStoppingTime: stopping,
      runtime: { nodeName: options.node, podName: `ws-${name}` },
      conditions: conditions.map(([key, holds]) => condition(key, holds ? 'True' : 'False')),
    },
  });
}

export function gitpodPod(name: string, options: PodOptions = {}) {
  return pod(`ws-${name}`, { ...options, labels: { ...labelled.gitpod(name), metaID: `meta-${name}` } });
}

export function notebook(
  name: string,
  { stopped, ready = !stopped, ...meta }: Meta & { stopped?: string; ready?: boolean } = {},
) {
  const annotations = { ...meta.annotations, ...(stopped && { 'kubeflow-resource-stopped': stopped }) };
  return manifest(
    'kubeflow.org/v1',
    'Notebook',
    name,
    { ...meta, annotations },
    { spec: {}, status: { readyReplicas: Number(ready) } },
  );
}

/** What the notebook controller makes. The pod comes first, and alone has the label. */
export function notebookObjects(
  name: string,
  { replicas = 1, owner: given, ...options }: PodOptions & { replicas?: number } = {},
) {
  const owner = given ?? notebook(name, { namespace: options.namespace });
  const set = deployment(name, { ...options, kind: 'StatefulSet', replicas, owner });
  const pods = replicas > 0 ? [pod(`${name}-0`, { ...options, owner: set, labels: { 'notebook-name': name } })] : [];
  return [...pods, set, service(name, { ...options, owner })];
}

export interface SandboxOptions extends Meta {
  /** Of its condition Ready. */
  reason?: string;
  since?: string;
  spec?: object;
}

export function sandbox(name: string, { reason = 'DependenciesReady', since, spec, ...meta }: SandboxOptions = {}) {
  const ready = { ...condition('Ready', reason === 'DependenciesReady' ? 'True' : 'False', since), reason };
  const operatingMode = reason === 'SandboxSuspended' ? 'Suspended' : 'Running';
  return manifest('agents.x-k8s.io/v1beta1', 'Sandbox', name, meta, {
    spec: { operatingMode, ...spec },
    status: { conditions: [ready] },
  });
}

/** What the sandbox controller makes, with the pod first. */
export function sandboxObjects(name: string, options: PodOptions = {}) {
  const owner = options.owner ?? sandbox(name, { namespace: options.namespace });
  const meta = { ...options, owner, labels: { 'agents.x-k8s.io/sandbox-name-hash': '0badcafe' } };
  return [pod(name, { claims: [`data-${name}`], ...meta }), service(name, meta), claim(`data-${name}`, meta)];
}
