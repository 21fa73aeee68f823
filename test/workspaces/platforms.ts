/** For each platform: its settings, and how a workspace looks on it. */
import type { Phase } from '../../src/workspaces/model/record.ts';
import type { Manifest } from '../lab/kubernetes-admin.ts';
import * as make from './fixtures.ts';
import { serverClaim, serverPod } from './kubespawner.ts';
import type { Stage } from './stage.ts';

export interface Played {
  settings: object;
  /** Its pod comes first. */
  objects: (id: string, options?: make.PodOptions) => Manifest[];
  /** Without it, the records are in a database or API. */
  record?: (id: string, phase: Phase) => Manifest;
}

const titled = (phase: string) => phase[0]!.toUpperCase() + phase.slice(1);
const API = { url: 'http://127.0.0.1:1', tokenFile: 'token' };
const DATABASE = { url: 'postgres://reader@127.0.0.1:1/portal' };
const byLabels =
  (labelsOf: (id: string) => Record<string, string>): Played['objects'] =>
  (id, options) => [
    make.pod(`${id}-pod`, { labels: labelsOf(id), ...options }),
    make.service(id, { labels: labelsOf(id), created: options?.created }),
  ];

export const PLATFORMS: Record<string, Played> = {
  devworkspace: {
    settings: {},
    objects: (id, options) =>
      make.devWorkspaceObjects(id, options).sort((a, b) => Number(b.kind === 'Pod') - Number(a.kind === 'Pod')),
    record: (id, phase) => make.devWorkspace(id, { phase: titled(phase) }),
  },
  gitpod: {
    settings: {},
    objects: (id, options) => [make.gitpodPod(id, options)],
    record: (id, phase) => make.gitpodWorkspace(id, { phase: phase === 'starting' ? 'Creating' : titled(phase) }),
  },
  kubeflow: {
    settings: {},
    objects: make.notebookObjects,
    record: (id, phase) =>
      make.notebook(id, { stopped: phase === 'stopped' ? make.ago('1h') : undefined, ready: phase === 'running' }),
  },
  'agent-sandbox': {
    settings: {},
    objects: make.sandboxObjects,
    record: (id, phase) =>
      make.sandbox(id, { reason: { starting: 'DependenciesNotReady', stopped: 'SandboxSuspended' }[phase as string] }),
  },
  che7: { settings: { database: DATABASE }, objects: byLabels(make.labelled.che7) },
  coder: { settings: API, objects: byLabels(make.labelled.coder) },
  jupyterhub: {
    settings: { ...API, namespace: make.NAMESPACE },
    objects: (id, options) => [serverPod(id, options), serverClaim(id, { created: options?.created })],
  },
  custom: {
    settings: { name: 'lab', idLabel: 'lab/id', database: { ...DATABASE, query: 'SELECT 1' } },
    objects: byLabels((id) => ({ 'lab/id': id })),
  },
};

/** Gives the platform these records, and those of them that are objects. */
export function withRecords(stage: Stage, { record }: Played, phases: Record<string, Phase>): Manifest[] {
  const all = Object.entries(phases);
  if (!record) stage.list(all.map(([id, phase]) => ({ id, phase, ownerName: id })));
  return record ? all.map(([id, phase]) => record(id, phase)) : [];
}
