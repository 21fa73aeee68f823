/** Gitpod, with ws-manager-mk2. A Workspace lasts as long as its pod, and is backed up from the pod's node. */
import { earliest } from '../../core/grouping.ts';
import type { ObjectIdentity, RawObject, ResourceKind } from '../../kubernetes/cluster.ts';
import { stringAt, timeAt } from '../../kubernetes/raw.ts';
import { conditionOf, trueCondition } from '../model/metadata.ts';
import { workspaceKey } from '../model/workspace-object.ts';
import { type Backup, type Phase, phaseNamed, type Request, type WorkspaceRecord } from '../model/record.ts';
import { reportedFailure } from '../model/starts/report.ts';
import type { PlatformTraits } from './platform.ts';

export const GITPOD_WORKSPACES: ResourceKind = {
  group: 'workspace.gitpod.io',
  version: 'v1',
  kind: 'Workspace',
  plural: 'workspaces',
  namespaced: true,
};

const PHASES = { pending: 'starting', imagebuild: 'starting', creating: 'starting', initializing: 'starting' } as const;

const SETTLED: Backup = { state: 'settled', since: undefined };

export const gitpod: PlatformTraits = {
  // The resource's name. The label metaID is the user's workspace, which outlives it.
  idLabel: 'workspaceID',
  nameLabel: 'metaID',
  ownerLabel: 'owner',
  selector: 'component=workspace',
  namespacedIds: true,
  kinds: [],
  keepsWorkloads: false,
  features: ['backups'],
  resource: { kind: GITPOD_WORKSPACES, project },
};

function project(workspace: RawObject, { namespace, name, created, deletion }: ObjectIdentity): WorkspaceRecord {
  const phase = phaseNamed(stringAt(workspace, 'status', 'phase'), PHASES);
  return {
    id: name,
    home: namespace,
    key: workspaceKey(gitpod, namespace, name),
    phase,
    idle: false,
    since: undefined,
    workspaceName: stringAt(workspace, 'spec', 'ownership', 'workspaceID'),
    ownerName: stringAt(workspace, 'spec', 'ownership', 'owner'),
    request: deletion === undefined ? stopOf(workspace, phase) : { state: 'deleting', since: deletion },
    created,
    node: stringAt(workspace, 'status', 'runtime', 'nodeName') || undefined,
    backup: backupOf(workspace, phase),
    failure: failureOf(workspace),
    lastActivity: timeAt(workspace, 'status', 'lastActivity'),
  };
}

function failureOf(workspace: RawObject): WorkspaceRecord['failure'] {
  const [failed, timeout] = [trueCondition(workspace, 'Failed'), trueCondition(workspace, 'Timeout')];
  const hasRun = ['EverReady', 'BackupComplete', 'BackupFailure'].some((type) => trueCondition(workspace, type));
  const isRegular = (stringAt(workspace, 'spec', 'type') ?? 'Regular') === 'Regular';
  if (hasRun || !isRegular || trueCondition(workspace, 'StoppedByRequest')) return undefined;
  return failed
    ? reportedFailure(failed.message ?? '', failed.since)
    : timeout && reportedFailure('timeout', timeout.since);
}

/** Each of these conditions has ws-manager delete the pod. */
function stopOf(workspace: RawObject, phase: Phase): Request | undefined {
  const causes = ['StoppedByRequest', 'Timeout', 'Failed'].flatMap((type) => trueCondition(workspace, type) ?? []);
  if (causes.length === 0 && phase !== 'stopping') return undefined;
  const since = earliest([...causes.map((cause) => cause.since), timeAt(workspace, 'status', 'podStoppingTime')]);
  return { state: 'stopping', since };
}

function backupOf(workspace: RawObject, phase: Phase): Backup {
  const failure = trueCondition(workspace, 'BackupFailure');
  const nodeGone = trueCondition(workspace, 'NodeDisappeared');
  const content = conditionOf(workspace, 'ContentReady');
  // ws-manager sets BackupFailure for a node that went, whether or not there was anything on it.
  const hadNothing = content ? content.status !== 'True' : nodeGone !== undefined || !failure;
  if (hadNothing || stringAt(workspace, 'spec', 'type') === 'ImageBuild') return SETTLED;
  if (failure) return { state: nodeGone ? 'node-lost' : 'failed', since: (nodeGone ?? failure).since };
  if (['BackupComplete', 'Aborted', 'HeadlessTaskFailed'].some((type) => trueCondition(workspace, type)))
    return SETTLED;
  if (nodeGone) return { state: 'node-lost', since: nodeGone.since };
  return phase === 'stopped' ? SETTLED : { state: 'pending', since: timeAt(workspace, 'status', 'podStoppingTime') };
}
