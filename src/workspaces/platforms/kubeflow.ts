/** Kubeflow Notebooks 1. A Notebook owns a StatefulSet and a Service of its name, and only its pod has the label. */
import type { ObjectIdentity, RawObject, ResourceKind } from '../../kubernetes/cluster.ts';
import { CLAIMS, PODS, SERVICES, STATEFUL_SETS } from '../../kubernetes/kinds.ts';
import { ownerNamed } from '../../kubernetes/owners.ts';
import { annotationOf, labelOf, numberAt, timeAt } from '../../kubernetes/raw.ts';
import type { WorkspaceRecord } from '../model/record.ts';
import { workspaceKey } from '../model/workspace-object.ts';
import type { PlatformTraits } from './platform.ts';

export const NOTEBOOKS: ResourceKind = {
  group: 'kubeflow.org',
  version: 'v1',
  kind: 'Notebook',
  plural: 'notebooks',
  namespaced: true,
};

export const kubeflow: PlatformTraits = {
  idLabel: 'notebook-name',
  // Its claims belong to no Notebook: they are meant to outlive it.
  idOf: (object, { kind }) => (kind === PODS.kind ? labelOf(object, kubeflow.idLabel) : ownerNamed(object, NOTEBOOKS)),
  namespacedIds: true,
  kinds: [STATEFUL_SETS, SERVICES, CLAIMS],
  unlabelledKinds: [STATEFUL_SETS, SERVICES],
  keepsWorkloads: true,
  features: ['no-phase'],
  resource: { kind: NOTEBOOKS, project },
};

function project(notebook: RawObject, { namespace, name, created, deletion }: ObjectIdentity): WorkspaceRecord {
  const stopped = annotationOf(notebook, 'kubeflow-resource-stopped');
  const isReady = numberAt(notebook, 'status', 'readyReplicas') !== 0;
  const phase = stopped === undefined ? (isReady ? 'running' : 'starting') : 'stopped';
  return {
    id: name,
    home: namespace,
    key: workspaceKey(kubeflow, namespace, name),
    phase: deletion === undefined ? phase : 'deleting',
    idle: phase === 'stopped' && deletion === undefined,
    since: timeAt(stopped),
    workspaceName: name,
    ownerName: annotationOf(notebook, 'notebooks.kubeflow.org/creator'),
    lastActivity: timeAt(annotationOf(notebook, 'notebooks.kubeflow.org/last-activity')),
    created,
    deletion,
  };
}
