/**
 * Reads objects of unknown shape, as in `stringAt(pod, 'spec', 'nodeName')`. A value that is missing or of another
 * type gives undefined, or an empty list or record. None of these throws.
 */
import { intern } from '../core/intern.ts';
import type { ObjectIdentity, RawObject } from './cluster.ts';
import { CLAIMS, PODS } from './kinds.ts';

const NO_FIELDS: RawObject = Object.freeze({});
const NO_ITEMS: readonly never[] = Object.freeze([]);

export function isRecord(value: unknown): value is RawObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function walk(root: unknown, path: readonly string[]): unknown {
  let value = root;
  for (const key of path) {
    // Own keys only: a label may be named `constructor`.
    if (!isRecord(value) || !Object.hasOwn(value, key)) return undefined;
    value = value[key];
  }
  return value;
}

export function valueAt(root: unknown, ...path: string[]): unknown {
  return walk(root, path);
}

export function stringAt(root: unknown, ...path: string[]): string | undefined {
  const value = walk(root, path);
  return typeof value === 'string' ? value : undefined;
}

/** Quoted digits count, as in an edited dump: `replicas: "0"` must not fall back to the default of 1. */
export function numberAt(root: unknown, ...path: string[]): number | undefined {
  const value = walk(root, path);
  if (typeof value === 'string' && /^\d{1,15}$/.test(value)) return Number(value);
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

export function booleanAt(root: unknown, ...path: string[]): boolean | undefined {
  const value = walk(root, path);
  if (value === 'true' || value === 'false') return value === 'true';
  return typeof value === 'boolean' ? value : undefined;
}

/** An RFC 3339 time, as epoch milliseconds. */
export function timeAt(root: unknown, ...path: string[]): number | undefined {
  const value = walk(root, path);
  // Date.parse alone would take "1" or "yes 5" for a date.
  if (typeof value !== 'string' || !/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)$/i.test(value)) {
    return undefined;
  }
  const time = Date.parse(value);
  return Number.isNaN(time) ? undefined : time;
}

export function recordAt(root: unknown, ...path: string[]): RawObject {
  const value = walk(root, path);
  return isRecord(value) ? value : NO_FIELDS;
}

export function listAt(root: unknown, ...path: string[]): readonly unknown[] {
  const value = walk(root, path);
  return Array.isArray(value) ? value : NO_ITEMS;
}

/** The records in a list, such as a pod's containers. */
export function recordsAt(root: unknown, ...path: string[]): readonly RawObject[] {
  return listAt(root, ...path).filter(isRecord);
}

/** The strings in a list, such as an object's finalizers. */
export function stringsAt(root: unknown, ...path: string[]): readonly string[] {
  return listAt(root, ...path).filter((item) => typeof item === 'string');
}

export function labelOf(object: RawObject, key: string): string | undefined {
  return stringAt(object, 'metadata', 'labels', key);
}

export function annotationOf(object: RawObject, key: string): string | undefined {
  return stringAt(object, 'metadata', 'annotations', key);
}

/** Undefined if it is empty, or there is no `key`. */
export function labelOrAnnotation(object: RawObject, key: string | undefined): string | undefined {
  return key === undefined ? undefined : labelOf(object, key) || annotationOf(object, key) || undefined;
}

/** `kind` is passed in because the items of a typed list have none. */
export function identityOf(object: RawObject, kind: string): ObjectIdentity {
  const metadata = recordAt(object, 'metadata');
  const owners = recordsAt(metadata, 'ownerReferences').flatMap((owner) =>
    ['kind', 'name', 'uid'].map((key) => stringAt(owner, key)?.replaceAll('\n', '') ?? ''),
  );
  const [name = '', uid = ''] = [stringAt(metadata, 'name'), stringAt(metadata, 'uid')];
  // Events and mounts name these again.
  const isRepeated = kind === PODS.kind || kind === CLAIMS.kind;
  return {
    kind,
    namespace: intern(stringAt(metadata, 'namespace') ?? ''),
    name: isRepeated ? intern(name) : name,
    uid: isRepeated ? intern(uid) : uid,
    resourceVersion: stringAt(metadata, 'resourceVersion') ?? '',
    owners: intern(owners.join('\n')),
    created: timeAt(metadata, 'creationTimestamp'),
    deletion: timeAt(metadata, 'deletionTimestamp'),
  };
}
