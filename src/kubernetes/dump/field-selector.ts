/** Field selectors on a dump, with the meaning that the API server gives them. */
import type { RawObject, ResourceKind } from '../cluster.ts';
import { valueAt } from '../raw.ts';

export interface FieldRequirement {
  readonly field: string;
  readonly equal: boolean;
  readonly value: string;
}

/** Fields whose name is not their path, or which are not empty when they are unset. The first path that is set counts. */
const SPECIAL_FIELDS: ReadonlyMap<string, { readonly paths: readonly string[]; readonly unset?: string }> = new Map([
  ['Event source', { paths: ['source.component', 'reportingComponent'] }],
  ['Job status.successful', { paths: ['status.succeeded'], unset: '0' }],
  ['Node spec.unschedulable', { paths: ['spec.unschedulable'], unset: 'false' }],
  ['Pod spec.hostNetwork', { paths: ['spec.hostNetwork'], unset: 'false' }],
  ['ReplicaSet status.replicas', { paths: ['status.replicas'], unset: '0' }],
]);

/** Reads `a=b,c==d,e!=f`. In a value, a backslash escapes `\`, `,` and `=`. */
export function parseFieldSelector(selector: string): FieldRequirement[] {
  const terms = [''];
  for (const [token] of selector.matchAll(/\\.?|[^\\,]+|,/gs)) {
    terms.push(token === ',' ? '' : `${terms.pop() ?? ''}${token}`);
  }
  return terms
    .filter((term) => term !== '')
    .map((term) => {
      const [, field, operator, escaped = ''] = /^([^!=]+)(!=|==|=)(.*)$/s.exec(term) ?? [];
      if (field === undefined || /[\\=]/.test(escaped.replaceAll(/\\[\\,=]/g, ''))) {
        throw new Error(`"${selector.slice(0, 200)}" is not a field selector; write field=value or field!=value`);
      }
      return { field, equal: operator !== '!=', value: escaped.replaceAll(/\\(.)/g, '$1') };
    });
}

export function matchesFields(selector: readonly FieldRequirement[], kind: ResourceKind, object: RawObject): boolean {
  return selector.every(({ field, equal, value }) => (fieldOf(kind, object, field) === value) === equal);
}

function fieldOf({ kind }: ResourceKind, object: RawObject, field: string): string {
  const { paths, unset = '' } = SPECIAL_FIELDS.get(`${kind} ${field}`) ?? { paths: [field] };
  for (const path of paths) {
    const value = valueAt(object, ...path.split('.'));
    if (typeof value === 'number' || typeof value === 'boolean') return String(value);
    if (typeof value === 'string' && value !== '') return value;
  }
  return unset;
}
