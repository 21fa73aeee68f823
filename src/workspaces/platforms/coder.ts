/** Coder, whose records come from its REST API. The objects and their label are up to the template. */
import { CLAIMS, DEPLOYMENTS, SERVICES, STATEFUL_SETS } from '../../kubernetes/kinds.ts';
import type { WorkspaceRecord } from '../model/record.ts';
import { runnerKind, runnersIn } from '../model/runners.ts';
import type { WorkspaceObject } from '../model/workspace-object.ts';
import type { PlatformTraits, StopEffect } from './platform.ts';
import type { CoderConfig } from './schema.ts';

export function coder(config: CoderConfig): PlatformTraits {
  return {
    idLabel: config.idLabel,
    nameLabel: 'com.coder.workspace.name',
    ownerLabel: 'com.coder.user.username',
    namespacedIds: false,
    kinds: [DEPLOYMENTS, STATEFUL_SETS, SERVICES, CLAIMS],
    keepsWorkloads: false,
    stopEffect,
    features: ['builds', 'loose-pods'],
    // As the official templates name it.
    isWorkspaceClaim: ({ name }) => name.startsWith('coder-') && /-(?:home|workspaces)$/.test(name),
  };
}

/** Coder names a resource as its template does, not as Kubernetes does, so only their kinds can be matched. */
function stopEffect(object: WorkspaceObject, objects: readonly WorkspaceObject[], record: WorkspaceRecord): StopEffect {
  if (record.keptByStop?.length === 0) return 'ends';
  const kind = runnerKind(object, objects);
  const kept = record.keptByStop?.filter((each) => each === kind) ?? [];
  const running = runnersIn(objects).filter((runner) => runner.running && runner.kind === kind);
  return kept.length > 0 && running.length <= kept.length ? 'stays' : 'unknown';
}
