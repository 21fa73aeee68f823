/** What several kinds of object say in the same way. */
import { latest } from '../../core/grouping.ts';
import { intern } from '../../core/intern.ts';
import type { RawObject } from '../../kubernetes/cluster.ts';
import { recordAt, recordsAt, stringAt, timeAt, valueAt } from '../../kubernetes/raw.ts';

export const MARK_PREFIX = 'driftwatch.io/';

/** An object's annotations that begin with MARK_PREFIX, by their full names. */
export type Marks = Readonly<Record<string, string>>;

const NO_MARKS: Marks = Object.freeze({});
const NOTHING: readonly never[] = Object.freeze([]);

export function marksOf(object: RawObject): Marks {
  let marks = NO_MARKS;
  for (const [key, value] of Object.entries(recordAt(object, 'metadata', 'annotations'))) {
    if (key.startsWith(MARK_PREFIX) && typeof value === 'string') marks = { ...marks, [key]: value };
  }
  return marks;
}

export const EXEMPT = `${MARK_PREFIX}exempt`;

/** Any value but "false" exempts, so that "True" or "until Monday" costs nobody an object. */
export function isExempt({ marks }: { readonly marks: Marks }): boolean {
  return marks[EXEMPT] !== undefined && marks[EXEMPT] !== 'false';
}

/** A list that is kept for long: without spare capacity, and one array for all that are empty. */
export function compact<T>(items: readonly T[]): readonly T[] {
  return items.length === 0 ? NOTHING : items.slice();
}

export interface Condition {
  /** `True`, `False` or `Unknown`. */
  readonly status: string | undefined;
  readonly since: number | undefined;
  readonly reason: string | undefined;
  readonly message: string | undefined;
}

export function conditionOf(object: RawObject, type: string): Condition | undefined {
  const found = recordsAt(object, 'status', 'conditions').find((condition) => stringAt(condition, 'type') === type);
  if (!found) return undefined;
  const [status, reason, message] = [stringAt(found, 'status'), stringAt(found, 'reason'), stringAt(found, 'message')];
  return { status, since: timeAt(found, 'lastTransitionTime'), reason, message };
}

/** The condition, if it is true. */
export function trueCondition(object: RawObject, type: string): Condition | undefined {
  const condition = conditionOf(object, type);
  return condition?.status === 'True' ? condition : undefined;
}

/** When whoever sets this field of the spec last wrote to the object. kubectl leaves that out of a dump. */
export function lastSet(object: RawObject, field: string): number | undefined {
  return latest(
    recordsAt(object, 'metadata', 'managedFields')
      .filter((entry) => valueAt(entry, 'fieldsV1', 'f:spec', `f:${field}`) !== undefined)
      .map((entry) => timeAt(entry, 'time')),
  );
}

/** The names of the volume claims that a pod's spec mounts. */
export function claimsOf(podSpec: RawObject): readonly string[] {
  const volumes = recordsAt(podSpec, 'volumes');
  return compact(volumes.flatMap((volume) => intern(stringAt(volume, 'persistentVolumeClaim', 'claimName')) ?? []));
}

/** The containers of a pod's spec, as `NAME=IMAGE NAME=IMAGE`. It is one text, so that a fleet shares it. */
export function imagesOf(podSpec: RawObject): string {
  const containers = [...recordsAt(podSpec, 'containers'), ...recordsAt(podSpec, 'initContainers')];
  return intern(containers.map((one) => `${stringAt(one, 'name')}=${stringAt(one, 'image') ?? ''}`).join(' '));
}

/** By container. */
export function parseImages(images: string): Map<string, string> {
  return new Map([...images.matchAll(/([^ =]+)=(\S{1,255})/g)].map(([, name = '', image = '']) => [name, image]));
}
