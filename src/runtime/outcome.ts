import type { ObservedEvent } from '../core/event.ts';
import { type Finding, type Pending, sortFindings } from '../core/finding.ts';
import { concat, groupBy } from '../core/grouping.ts';
import { type Labelling, labelsOf } from '../core/labels.ts';
import type { Evaluation, SourceStatus } from '../core/target.ts';
import type { Metric } from '../metrics/declare.ts';
import {
  acceptedFindings,
  checkCrashed,
  evaluationDuration,
  evaluationSuccess,
  findings,
  sourceUp,
} from '../metrics/exporter.ts';
import { type Sample, Series } from '../metrics/series.ts';
import { addLabelSeries } from './labelling.ts';
import type { Slot } from './slot.ts';

export interface TargetOutcome {
  readonly kind: string;
  readonly noun: string;
  readonly name: string;
  readonly labelling: Labelling | undefined;
  /** Whether it threw as a whole. Its one note then says why. */
  readonly failed: boolean;
  readonly evaluation: Evaluation;
  readonly counted: Slot['counted'];
}

export interface Unchecked {
  readonly target: string;
  readonly check: string;
  readonly reasons: readonly string[];
}

/** The latest evaluation of every target, as one picture. */
export class Outcome {
  readonly targets: readonly TargetOutcome[];
  /** The time that the evaluations of this round took. */
  readonly seconds: number;
  readonly settled: boolean;
  readonly sources: readonly SourceStatus[];
  /** False while a target has thrown as a whole, or may not have been found. */
  readonly hasEveryTarget: boolean;
  /** Whether every source was read in full and no check crashed. Only then does the lack of findings mean anything. */
  readonly complete: boolean;
  readonly caveats: readonly string[];
  /** With the caveats. */
  readonly notes: readonly string[];
  /** Those of the notes that are about entries of `accept`. */
  readonly acceptNotes: readonly string[];
  /** Newest first. */
  readonly events: readonly ObservedEvent[];
  readonly #summary = new Series();
  #findings: readonly Finding[] | undefined;

  constructor(
    slots: readonly Slot[],
    seconds: number,
    events: readonly ObservedEvent[] = [],
    notes: readonly string[] = [],
  ) {
    this.events = events;
    this.acceptNotes = notes;
    this.targets = slots.map(({ recipe: { kind, noun = kind, name, labelling }, failed, evaluation, counted }) => ({
      kind,
      noun,
      name,
      labelling,
      failed,
      evaluation,
      counted,
    }));
    this.seconds = seconds;
    this.settled = slots.every(({ evaluation }) => evaluation.settled);
    this.sources = distinct(slots.flatMap(({ evaluation }) => evaluation.sources));
    this.hasEveryTarget = !slots.some(({ failed, evaluation }) => failed || evaluation.mayMissTargets);
    const isAllRead =
      this.sources.every(({ error }) => error === null) && !slots.some(({ evaluation }) => evaluation.isPartial);
    this.complete = slots.length > 0 && this.settled && isAllRead && this.hasEveryTarget;
    this.caveats = slots.flatMap(({ evaluation }) => evaluation.caveats ?? []);
    this.notes = [...this.caveats, ...new Set(slots.flatMap(({ evaluation }) => evaluation.notes ?? [])), ...notes];

    for (const { source, target, error } of this.sources)
      this.#summary.add(sourceUp, { source, target }, error === null);
    for (const { recipe, failed, crashed, seconds: took } of slots) {
      const labels = { kind: recipe.kind, target: recipe.name };
      this.#summary.add(evaluationSuccess, labels, !failed && crashed.size === 0);
      for (const check of crashed) this.#summary.add(checkCrashed, { ...labels, check }, 1);
      this.#summary.add(evaluationDuration, labels, took);
    }
    for (const target of this.targets) addTotals(this.#summary, target);
    addLabelSeries(this.#summary, this.targets);
  }

  /** Worst first, without those that are accepted. */
  findings(): readonly Finding[] {
    return this.#sorted().filter(({ accepted }) => accepted === undefined);
  }

  accepted(): readonly Finding[] {
    return this.#sorted().filter(({ accepted }) => accepted !== undefined);
  }

  /** The first to be due comes first. */
  pending(): readonly Pending[] {
    return concat(this.targets.map(({ evaluation }) => evaluation.pending ?? [])).sort((a, b) => a.due - b.due);
  }

  checked(): Record<string, number> {
    const totals: Record<string, number> = { workspaces: 0, nodes: 0, shards: 0 };
    for (const { evaluation } of this.targets) {
      for (const [kind, count] of Object.entries(evaluation.counts ?? {})) totals[kind] = (totals[kind] ?? 0) + count;
    }
    return totals;
  }

  /** What could not be ruled out. While the outcome is complete, these are the checks that are off. */
  unchecked(): readonly Unchecked[] {
    return this.targets.flatMap(({ name: target, evaluation }) =>
      [...groupBy(evaluation.unchecked ?? [], ({ check }) => check)].map(([check, kinds]) => ({
        target,
        check,
        reasons: kinds.map(({ reason }) => reason),
      })),
    );
  }

  /** Labelled and sorted only when someone asks. */
  #sorted(): readonly Finding[] {
    return (this.#findings ??= sortFindings(this.targets.flatMap(labelledFindings)));
  }

  samples(metric: Metric): readonly Sample[] {
    const parts = [this.#summary.samples(metric)];
    for (const { evaluation, counted } of this.targets) {
      for (const part of [evaluation.gauges?.samples(metric), counted.get(metric)]) if (part?.length) parts.push(part);
    }
    return concat(parts);
  }
}

/** Tells whether the target of a finding that is no longer there cannot say if it has ended. */
export function unknownIn(
  targets: readonly TargetOutcome[],
): (gone: { readonly finding: Pick<Finding, 'check' | 'reason'>; readonly target: string }) => boolean {
  const byName = groupBy(targets, ({ name }) => name);
  return ({ finding, target }) =>
    (byName.get(target) ?? []).some(
      ({ failed, evaluation: { unchecked = [] } }) =>
        failed || unchecked.some(({ check, reason }) => check === finding.check && reason === finding.reason),
    );
}

export function sourceKey({ source, target }: SourceStatus): string {
  return `${source}/${target}`;
}

/** Two groups may name one sentinel. It is one source, and down if either cannot read it. */
function distinct(sources: readonly SourceStatus[]): SourceStatus[] {
  const byKey = new Map<string, SourceStatus>();
  for (const status of sources) {
    if (status.error !== null || !byKey.has(sourceKey(status))) byKey.set(sourceKey(status), status);
  }
  return [...byKey.values()];
}

function labelledFindings({ evaluation, labelling }: TargetOutcome): Finding[] {
  return (evaluation.findings ?? []).map((finding) => ({ ...finding, labels: labelsOf(finding, labelling) }));
}

function addTotals(series: Series, { name: target, evaluation }: TargetOutcome): void {
  const byCheck = groupBy(evaluation.findings ?? [], ({ check }) => check);
  for (const { check, reason } of evaluation.checked ?? []) {
    const found = byCheck.get(check)?.filter((finding) => finding.reason === reason) ?? [];
    const accepted = found.filter((finding) => finding.accepted !== undefined).length;
    series.add(findings, { check, reason, target }, found.length - accepted);
    series.add(acceptedFindings, { check, reason, target }, accepted);
  }
}
