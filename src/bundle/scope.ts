import { compareText } from '../core/grouping.ts';
import { INSTANCE_LABELS } from '../core/labels.ts';
import { Source } from './promql.ts';
import type { BundleConfig } from './schema.ts';
import type { Matcher } from './selector.ts';

export interface RuleSources {
  /** What Prometheus scraped from the exporter. */
  readonly scraped: Source;
  /** What the rules wrote. It has only the target labels that the rules keep, and those that they set. */
  readonly written: Source;
}

/** Rules keep the labels that they select by, so that each installation reads back only its own results. */
export function ruleSources(
  { selector, keepLabels }: BundleConfig,
  fixedLabels: Readonly<Record<string, string>> = {},
): RuleSources {
  const identifying = new Set(['cluster', 'job', ...selector.map(({ label }) => label), ...keepLabels]);
  const scope = [...identifying].filter(
    (label) => !INSTANCE_LABELS.includes(label) && !Object.hasOwn(fixedLabels, label),
  );
  const fixed = Object.entries(fixedLabels)
    .sort(([a], [b]) => compareText(a, b))
    .filter(([label]) => identifying.has(label))
    .map(([label, value]): Matcher => ({ label, operator: '=', value }));
  return {
    scraped: new Source(selector, scope),
    written: new Source([...selector.filter(({ label }) => scope.includes(label)), ...fixed], scope),
  };
}
