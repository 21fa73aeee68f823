import type { z } from 'zod';
import type { Alert, Refinement } from './bundle/alerts/alert.ts';
import type { RuleFile } from './bundle/alerts/rules.ts';
import type { Board, Overview } from './bundle/dashboards/board.ts';
import type { Source } from './bundle/promql.ts';
import type { BundleConfig } from './bundle/schema.ts';
import type { Check } from './core/check.ts';
import type { UserLabels } from './core/labels.ts';
import type { StatusPart, StatusView } from './core/status-part.ts';
import type { Obtain } from './core/target.ts';
import type { Metric } from './metrics/declare.ts';

export interface DomainBundle {
  /** Its dashboards, by name. */
  readonly boards: Readonly<Record<string, (from: Source) => Board>>;
  /** Its part of the overview. */
  readonly overview: (from: Source) => Overview;
  readonly ruleFile?: (config: BundleConfig) => RuleFile;
}

/** All that the rest of driftwatch knows of a domain. `C` is the part of the configuration that it reads. */
export interface Domain<C> {
  /** The `kind` of the targets that run its checks. */
  readonly name: string;
  readonly title: string;
  readonly checks: readonly Check[];
  /** What it measures. Its findings need no metrics of their own. */
  readonly metrics: readonly Metric[];
  /** The `keys` of its targets' labelling. */
  readonly labelKeys: readonly string[];
  /** Alerts that stand on an event or a measurement, and on no finding. */
  readonly alerts?: readonly Alert[];
  /** By name: the alerts of its checks that need more than to fire for each finding. */
  readonly refinements?: Readonly<Record<string, Refinement>>;
  /** What only `generate` needs, and only it loads. */
  readonly bundle: () => Promise<DomainBundle>;
  /** Its part of the status page. */
  readonly status?: (view: StatusView) => StatusPart;
  readonly isConfigured: (config: C) => boolean;
  /** Each map in its sections whose keys become labels of alerts. */
  readonly labelsIn: (config: C) => readonly (UserLabels | undefined)[];
  /** Refuses names that its sections take from others, where those lack them. */
  readonly checkReferences?: (config: C, context: z.RefinementCtx) => void;
  readonly open: (config: C, obtain: Obtain) => void;
}
