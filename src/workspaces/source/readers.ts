import type { RawObject, ResourceKind } from '../../kubernetes/cluster.ts';
import { identityOf } from '../../kubernetes/raw.ts';
import { byKey, type RecordReader, type Records, withAnswers } from '../model/record.ts';
import type { WorkspaceObject, WorkspaceRef } from '../model/workspace-object.ts';
import type { Platform } from '../platforms/platform.ts';
import type { PlatformConfig } from '../platforms/schema.ts';
import { che7Query } from './che7-query.ts';
import { coderReader } from './coder-api.ts';
import { jupyterHubReader } from './jupyterhub-api.ts';
import { postgresReader } from './postgres.ts';

/** The database or API that holds a platform's records; undefined where they are objects in the cluster. */
export function readerFor(config: PlatformConfig): RecordReader | undefined {
  switch (config.type) {
    case 'devworkspace':
    case 'gitpod':
    case 'kubeflow':
    case 'agent-sandbox':
      return undefined;
    case 'che7':
      return postgresReader(config.database, che7Query, config.timeout);
    case 'coder':
      return coderReader(config);
    case 'jupyterhub':
      return jupyterHubReader(config);
    case 'custom':
      return config.database && postgresReader(config.database, config.database.query, config.timeout);
  }
}

/** A fresh and complete list from the API server, which throws if it cannot be had. */
export type ListObjects = (kind: ResourceKind, namespace: string | undefined) => Promise<readonly RawObject[]>;

/** Reads the records that bear on one workspace and its objects from their source, past every watch and poll. */
export async function rereadRecords(
  { config, resource, features }: Platform,
  { home, key }: WorkspaceRef,
  objects: readonly WorkspaceObject[],
  list: ListObjects,
  signal: AbortSignal,
): Promise<Records> {
  const asOf = Date.now();
  if (resource) {
    // A list, since the id need not be the resource's name.
    const found = await list(resource.kind, resource.kind.namespaced ? home : undefined);
    return { byKey: byKey(found.map((each) => resource.project(each, identityOf(each, resource.kind.kind)))), asOf };
  }
  const reader = readerFor(config);
  if (!reader) throw new Error(`${config.name} has neither a resource nor a database or API`);
  if (features.includes('look-alike-ids')) return { byKey: byKey(await reader.list(signal)), asOf };
  const keys = new Set([key, ...objects.map(({ recordKey }) => recordKey)]);
  return withAnswers({ byKey: new Map(), asOf }, await reader.lookUp([...keys], signal));
}
