/** DevWorkspace Operator, which runs Eclipse Che and OpenShift Dev Spaces. */
import { intern } from '../../core/intern.ts';
import type { ObjectIdentity, RawObject, ResourceKind } from '../../kubernetes/cluster.ts';
import { CLAIMS, CONFIG_MAPS, DEPLOYMENTS, JOBS, PODS, REPLICA_SETS, SERVICES } from '../../kubernetes/kinds.ts';
import { annotationOf, booleanAt, labelOf, stringAt, stringsAt, timeAt } from '../../kubernetes/raw.ts';
import { ownersOf } from '../../kubernetes/owners.ts';
import { parseHookMessage } from '../model/hook-message.ts';
import { compact, conditionOf, lastSet } from '../model/metadata.ts';
import { workspaceKey, type WorkspaceObject } from '../model/workspace-object.ts';
import { phaseNamed, type Request, type WorkspaceRecord } from '../model/record.ts';
import { reportedFailure } from '../model/starts/report.ts';
import type { PlatformTraits, StopEffect } from './platform.ts';

// v1alpha1 would need the operator's conversion webhook.
export const DEV_WORKSPACES: ResourceKind = {
  group: 'workspace.devfile.io',
  version: 'v1alpha2',
  kind: 'DevWorkspace',
  plural: 'devworkspaces',
  namespaced: true,
};

/** It owns a workspace's Services, and makes them again whether or not the workspace exists. */
export const DEV_WORKSPACE_ROUTINGS: ResourceKind = {
  group: 'controller.devfile.io',
  version: 'v1alpha1',
  kind: 'DevWorkspaceRouting',
  plural: 'devworkspaceroutings',
  namespaced: true,
};

/** Che's annotation on each user's namespace. The operator's own label `creator` holds a uid. */
export const CHE_USER_NAME = 'che.eclipse.org/username';

const PHASES = { failing: 'failed', terminating: 'deleting', error: 'failed' } as const;
const COMMON_CLAIMS = ['claim-devworkspace', 'claim-che-workspace'];
const ABOUT_A_HOOK = /\[postStart hook\]|FailedPostStartHook|PostStartHookError/;

export const devworkspace: PlatformTraits = {
  idLabel: 'controller.devfile.io/devworkspace_id',
  nameLabel: 'controller.devfile.io/devworkspace_name',
  namespaceOwnerLabel: CHE_USER_NAME,
  namespacedIds: true,
  // Che keeps each workspace's gateway ConfigMap in its own namespace.
  homeAnnotation: 'che.routing.controller.devfile.io/devworkspacerouting-namespace',
  chore: (name, id) => (name.startsWith(`cleanup-${id}`) ? 'cleanup' : undefined),
  isComponent,
  kinds: [DEPLOYMENTS, JOBS, SERVICES, CONFIG_MAPS, CLAIMS],
  optionalKinds: [DEV_WORKSPACE_ROUTINGS],
  keepsWorkloads: true,
  stopEffect,
  features: ['hook-status', 'cleanup-jobs'],
  backupJobLabel: 'controller.devfile.io/backup-job',
  isCommonClaim(claim) {
    const type = labelOf(claim, 'controller.devfile.io/devworkspace_pvc_type');
    if (labelOf(claim, devworkspace.idLabel)) return false;
    return (
      type === 'per-user' || type === 'common' || COMMON_CLAIMS.includes(stringAt(claim, 'metadata', 'name') ?? '')
    );
  },
  // `storage-ID`. A StatefulSet's claim of that name would go on with its ordinal.
  isWorkspaceClaim: ({ name }) => COMMON_CLAIMS.includes(name) || /^storage-[a-z\d]+$/.test(name),
  resource: { kind: DEV_WORKSPACES, project },
};

/** A stop scales only the Deployment that is named after the id. The DevWorkspace owns its devfile's objects too. */
function isComponent(object: ObjectIdentity, id: string): boolean {
  const isMainWorkload = ({ kind, name }: Pick<ObjectIdentity, 'kind' | 'name'>): boolean => {
    if (kind === REPLICA_SETS.kind) return name.replace(/-[a-z0-9]+$/, '') === id;
    return kind === DEPLOYMENTS.kind && name === id;
  };
  const lineage = object.kind === REPLICA_SETS.kind ? ownersOf(object) : [object, ...ownersOf(object)];
  return object.owners.length > 0 && !lineage.some(isMainWorkload);
}

/** What has no owner was made by hand, or has lost it. Only its name can show it to be the operator's. */
function stopEffect({ kind, name, id, owners }: WorkspaceObject): StopEffect {
  const isMain = owners.length > 0 || name === id || (kind === PODS.kind && name.startsWith(`${id}-`));
  return isMain ? 'ends' : 'unknown';
}

function project(workspace: RawObject, { namespace, name, created, deletion }: ObjectIdentity): WorkspaceRecord {
  // One that the operator has not seen yet has no id and no objects, unless it was restored and names its old id.
  const override = annotationOf(workspace, 'controller.devfile.io/devworkspace_id_override');
  const id = intern(stringAt(workspace, 'status', 'devworkspaceId') || override || name);
  const status = stringAt(workspace, 'status', 'phase');
  const message = stringAt(workspace, 'status', 'message') ?? '';
  const started = booleanAt(workspace, 'spec', 'started') ?? false;
  const failed = status === 'Failed' || status === 'Failing';
  const failedStart = conditionOf(workspace, 'FailedStart');
  const since = (conditionOf(workspace, 'Started') ?? failedStart)?.since;
  return {
    id,
    home: namespace,
    key: intern(workspaceKey(devworkspace, namespace, id)),
    phase: deletion === undefined ? phaseNamed(status, PHASES) : 'deleting',
    idle: (status === 'Stopped' || status === 'Failed') && !started && deletion === undefined,
    since,
    workspaceName: name,
    request: deletion === undefined ? requestOf(workspace, status, started, created) : undefined,
    lastBackup: lastBackupOf(workspace),
    created,
    deletion,
    finalizers: compact(deletion === undefined ? [] : stringsAt(workspace, 'metadata', 'finalizers')),
    debugging: annotationOf(workspace, 'controller.devfile.io/debug-start') === 'true',
    failure: failed ? reportedFailure(failedStart?.message || message, failedStart?.since ?? since) : undefined,
    hookFailure: failed && ABOUT_A_HOOK.test(message) ? parseHookMessage(message) : undefined,
    cleanupFailed: status === 'Error' && message.includes('PVC cleanup job failed'),
  };
}

/** What `spec.started` asks for, where the operator has not done it yet. */
function requestOf(workspace: RawObject, status = '', started: boolean, created?: number): Request | undefined {
  const asked = lastSet(workspace, 'started');
  if (started) {
    if (status === '') return { state: 'starting', since: asked ?? created };
    // With no time to tell, this is far more often the moment before the operator acts.
    return status === 'Stopped' && asked !== undefined ? { state: 'starting', since: asked } : undefined;
  }
  if (!['Starting', 'Running', 'Stopping'].includes(status)) return undefined;
  const condition = conditionOf(workspace, 'Started');
  return { state: 'stopping', since: (condition?.status === 'True' ? undefined : condition?.since) ?? asked };
}

function lastBackupOf(workspace: RawObject): WorkspaceRecord['lastBackup'] {
  const successful = annotationOf(workspace, 'controller.devfile.io/last-backup-successful');
  if (successful === undefined) return undefined;
  const time = timeAt(annotationOf(workspace, 'controller.devfile.io/last-backup-finished-at'));
  return { failed: successful === 'false', time };
}
