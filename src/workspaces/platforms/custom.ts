/** Any platform that labels its objects with an id, and keeps its records in a resource or in PostgreSQL. */
import { CLAIMS, DEPLOYMENTS, SERVICES, STATEFUL_SETS } from '../../kubernetes/kinds.ts';
import { ownerNamed } from '../../kubernetes/owners.ts';
import { annotationOf, labelOf, labelOrAnnotation, stringAt, timeAt, valueAt } from '../../kubernetes/raw.ts';
import { type Phase, phaseNamed } from '../model/record.ts';
import { reportedFailure } from '../model/starts/report.ts';
import { runnersIn } from '../model/runners.ts';
import { workspaceKey } from '../model/workspace-object.ts';
import type { PlatformTraits, RecordResource } from './platform.ts';
import type { OwnerConfig } from './record-schema.ts';
import type { CustomConfig } from './schema.ts';

export function custom(config: CustomConfig): PlatformTraits {
  const { idLabel, nameLabel, ownerLabel, namespaceOwnerLabel, selector, keepsWorkloads, owner } = config;
  const isNamedById = owner !== undefined && owner.idField.join('.') === 'metadata.name';
  return {
    idLabel,
    idOf: isNamedById ? (object) => ownerNamed(object, owner.kind) ?? labelOf(object, idLabel) : undefined,
    nameLabel,
    ownerLabel,
    namespaceOwnerLabel,
    selector,
    namespacedIds: owner?.kind.namespaced ?? false,
    kinds: [DEPLOYMENTS, STATEFUL_SETS, SERVICES, CLAIMS],
    keepsWorkloads,
    // Of several, nothing tells which is the workspace itself, and which a database that is meant to run on.
    stopEffect: (_, objects) => (runnersIn(objects).length > 1 ? 'unknown' : 'ends'),
    features: ['look-alike-ids', 'loose-pods'],
    resource: owner && ownerResource(owner, config),
  };
}

function ownerResource(
  { kind, idField, stoppedAnnotation, phaseField, stoppedAtField }: OwnerConfig,
  { nameLabel, ownerLabel }: CustomConfig,
): RecordResource {
  return {
    kind,
    project(owner, { namespace, name, created, deletion }) {
      const value = valueAt(owner, ...idField);
      const id = typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
      const stopped = stoppedAnnotation === undefined ? undefined : annotationOf(owner, stoppedAnnotation);
      let phase: Phase = stoppedAnnotation === undefined ? 'unknown' : 'running';
      if (phaseField) phase = phaseNamed(stringAt(owner, ...phaseField));
      if (stopped !== undefined) phase = 'stopped';
      if (deletion !== undefined) phase = 'deleting';
      const since = timeAt(stopped) ?? (stoppedAtField && timeAt(owner, ...stoppedAtField));
      return {
        id: id ?? '',
        home: namespace,
        key: workspaceKey({ namespacedIds: kind.namespaced }, namespace, id ?? name),
        phase,
        idle: phase === 'stopped' || phase === 'failed',
        since,
        failure: phase === 'failed' ? reportedFailure('', since) : undefined,
        workspaceName: labelOrAnnotation(owner, nameLabel) ?? name,
        ownerName: labelOrAnnotation(owner, ownerLabel),
        created,
        deletion,
      };
    },
  };
}
