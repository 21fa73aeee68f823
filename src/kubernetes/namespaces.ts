import type { UserLabels } from '../core/labels.ts';
import type { Query } from './cluster.ts';
import { NAMESPACES } from './kinds.ts';
import { labelOrAnnotation } from './raw.ts';

/** By namespace: the values of the labels and annotations that were asked for. */
export type NamespaceValues = ReadonlyMap<string, ReadonlyMap<string, string>>;

export type NamespaceEntry = readonly [name: string, values: ReadonlyMap<string, string>];

export function namespaceQuery(keys: readonly string[]): Query<NamespaceEntry> {
  return {
    kind: NAMESPACES,
    optional: true,
    project(namespace, { name }) {
      const values = new Map<string, string>();
      for (const key of keys) {
        const value = labelOrAnnotation(namespace, key);
        if (value !== undefined) values.set(key, value);
      }
      return values.size > 0 ? [name, values] : undefined;
    },
  };
}

/** `wanted` gives, for each label of an alert, the key on the namespace. */
export function labelsFrom(values: ReadonlyMap<string, string> | undefined, wanted: UserLabels): UserLabels {
  const labels: Record<string, string> = {};
  for (const [label, key] of Object.entries(wanted)) {
    const value = values?.get(key);
    if (value !== undefined) labels[label] = value;
  }
  return labels;
}
