/** Gives a target's findings and sources the labels of the configuration. */
import { uniqueBy } from '../core/grouping.ts';
import { type Labelling, routingOf, type UserLabels } from '../core/labels.ts';
import type { Evaluation } from '../core/target.ts';
import { subjectLabels } from '../metrics/exporter.ts';
import type { Series } from '../metrics/series.ts';

interface LabelledTarget {
  readonly kind: string;
  readonly labelling?: Labelling | undefined;
  readonly evaluation: Evaluation;
}

interface Subject {
  /** The `kind`, and the labels by which an alert is matched. */
  readonly identity: UserLabels;
  readonly labels: UserLabels;
}

/** Adds a series for each subject that has labels. Of two targets that share a source, the first labels it. */
export function addLabelSeries(series: Series, targets: readonly LabelledTarget[]): void {
  for (const { identity, labels } of uniqueBy(targets.flatMap(subjectsOf), (one) => JSON.stringify(one.identity))) {
    const all = { ...identity, ...labels };
    if (Object.keys(all).length > Object.keys(identity).length) series.add(subjectLabels, all, 1);
  }
}

function subjectsOf({ kind, labelling, evaluation }: LabelledTarget): Subject[] {
  const { sources, listed = [], command } = evaluation;
  const ofSources = sources.map(({ source, target }) => ({
    identity: { kind: 'source', source, target },
    labels: routingOf({ subject: { source, target } }, labelling),
  }));
  const own = [...(labelling?.subjects ?? []), ...listed].flatMap((about) => {
    const keys = Object.entries(about.subject).filter(([key]) => labelling?.keys?.includes(key));
    const labels = { ...routingOf(about, labelling), ...(command && { command }) };
    return keys.length > 0 ? { identity: { kind, ...Object.fromEntries(keys) }, labels } : [];
  });
  return [...ofSources, ...own];
}
