import type { ResourceKind, Selection } from '../cluster.ts';

/** An `ObjectIdentity` is one. */
export interface ObjectName {
  readonly namespace?: string | undefined;
  readonly name: string;
}

/** An empty name or a dot would turn a request for one object into one for its whole collection, or its namespace. */
function segment(name: string): string {
  if (/^\.{0,2}$/.test(name)) throw new Error(`"${name}" is not a name in Kubernetes`);
  return encodeURIComponent(name);
}

export function groupPath({ group, version }: ResourceKind): string {
  return group === '' ? `/api/${segment(version)}` : `/apis/${segment(group)}/${segment(version)}`;
}

export function collectionPath(kind: ResourceKind, namespace: string | undefined): string {
  const scope = kind.namespaced && namespace !== undefined ? `/namespaces/${segment(namespace)}` : '';
  return `${groupPath(kind)}${scope}/${segment(kind.plural)}`;
}

export function objectPath(kind: ResourceKind, { namespace, name }: ObjectName): string {
  return `${collectionPath(kind, namespace ?? '')}/${segment(name)}`;
}

export function selectionPath(selection: Selection, parameters: Readonly<Record<string, string>>): string {
  const { kind, namespace, labelSelector = '', fieldSelector = '' } = selection;
  const given = Object.entries({ labelSelector, fieldSelector, ...parameters }).filter(([, value]) => value !== '');
  return `${collectionPath(kind, namespace)}?${new URLSearchParams(given).toString()}`;
}
