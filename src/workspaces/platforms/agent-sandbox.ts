/** agent-sandbox. A Sandbox owns a bare pod, a Service and claims, whose label is only a hash of its name. */
import type { ObjectIdentity, RawObject, ResourceKind } from '../../kubernetes/cluster.ts';
import { CLAIMS, SERVICES } from '../../kubernetes/kinds.ts';
import { ownerNamed } from '../../kubernetes/owners.ts';
import { labelOf, stringAt, timeAt } from '../../kubernetes/raw.ts';
import { conditionOf } from '../model/metadata.ts';
import type { Phase, WorkspaceRecord } from '../model/record.ts';
import { workspaceKey } from '../model/workspace-object.ts';
import type { PlatformTraits } from './platform.ts';

export const SANDBOXES: ResourceKind = {
  group: 'agents.x-k8s.io',
  version: 'v1beta1',
  kind: 'Sandbox',
  plural: 'sandboxes',
  namespaced: true,
};

/** By the reason of the condition Ready. With any other, it is starting. */
const PHASES = new Map<string | undefined, Phase>([
  ['DependenciesReady', 'running'],
  ['SandboxExpired', 'stopped'],
  ['PodSucceeded', 'stopped'],
  ['PodFailed', 'failed'],
  ['MultiplePods', 'unknown'],
]);

export const agentSandbox: PlatformTraits = {
  idLabel: 'agents.x-k8s.io/sandbox-name-hash',
  idOf(object, { name, owners }) {
    // A pod or Service that was left without its owner is still named after it.
    const isNamesake = owners.length === 0 && labelOf(object, agentSandbox.idLabel) === nameHash(name);
    return isNamesake ? name : ownerNamed(object, SANDBOXES);
  },
  namespacedIds: true,
  kinds: [SERVICES, CLAIMS],
  keepsWorkloads: false,
  features: ['no-phase'],
  resource: { kind: SANDBOXES, project },
};

/** FNV-1a, of 32 bits. */
function nameHash(name: string): string {
  const hash = Buffer.from(name).reduce((sum, byte) => Math.imul(sum ^ byte, 0x01_00_01_93), 0x81_1c_9d_c5);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

function project(sandbox: RawObject, { namespace, name, created, deletion }: ObjectIdentity): WorkspaceRecord {
  const ready = conditionOf(sandbox, 'Ready');
  const isSuspended = stringAt(sandbox, 'spec', 'operatingMode') === 'Suspended';
  const isStopped = isSuspended && ready?.reason === 'SandboxSuspended';
  const observed = PHASES.get(ready?.reason) ?? 'starting';
  const phase = isSuspended ? (isStopped ? 'stopped' : 'stopping') : observed;
  return {
    id: name,
    home: namespace,
    key: workspaceKey(agentSandbox, namespace, name),
    phase: deletion === undefined ? phase : 'deleting',
    // One that has expired and still runs is overdue, and no orphan that `fix` would end.
    idle: isStopped && deletion === undefined,
    since: ready?.since,
    workspaceName: name,
    deadline: timeAt(sandbox, 'spec', 'shutdownTime'),
    waitsOnPurpose: labelOf(sandbox, 'agents.x-k8s.io/warm-pool-sandbox') !== undefined,
    created,
    deletion,
  };
}
