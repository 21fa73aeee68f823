import { compareText, digest } from './grouping.ts';
import type { Subject, Topic } from './topic.ts';

export const SEVERITIES = ['critical', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** One way in which a check can fail. `driftwatch_findings` has a series for each. */
export interface FindingKind {
  readonly check: string;
  readonly reason: string;
  readonly severity: Severity;
}

/** How the labels of a subject are read. */
export interface ScopeLabels {
  /** Those that name what a check runs for. */
  readonly labels: readonly string[];
  /** The one whose value says what becomes unknown as a whole, such as a shard. Default: the whole target. */
  readonly unit?: string;
  /** The first of these that a subject has is what an engineer looks for. The rest says where it is. */
  readonly culprits: readonly string[];
  /** Those that tell pods apart. Alerts drop them, so that a fleet of sidecars pages once. */
  readonly podLabels?: readonly string[];
  /** Those that its dashboard has variables for. */
  readonly variables: readonly string[];
}

export interface Finding extends FindingKind, Topic {
  readonly reason: string;
  readonly alert: string;
  readonly scope: ScopeLabels;
  /** Epoch milliseconds, or null where no timestamp tells. */
  readonly since: number | null;
  /** The user's own, for routing. */
  readonly labels?: Readonly<Record<string, string>> | undefined;
  readonly details?: Details | undefined;
  /** Why it raises no alert and fails no check, where someone has said so. */
  readonly accepted?: string | undefined;
  /** When that ends, in epoch milliseconds. */
  readonly acceptedUntil?: number | undefined;
  /** The finding whose alert stands in for its own. */
  readonly explainedBy?: Finding | undefined;
  readonly page?: Page | undefined;
}

/** What only a finding's alert needs. */
export interface Page {
  /** Sentences that end the description. They become a label, so they must seldom change and hold no text of events. */
  readonly note?: string | undefined;
  /** Labels of the alert that do not tell one finding from another. */
  readonly labels?: Subject;
  /** When it ends, for a finding that only this process remembers. Its alert lasts until then through a restart. */
  readonly until?: number | undefined;
  /** It may be no fault, so it raises no alert. */
  readonly isUncertain?: boolean;
}

/** Whose a workspace is, and what it holds. What is unknown is left out. */
export interface Details {
  readonly name?: string;
  readonly owner?: string;
  readonly gpus?: number;
  readonly cpuCores?: number;
  readonly memoryBytes?: number;
  readonly storageBytes?: number;
  /** Each as `Kind/name`. */
  readonly objects?: readonly string[];
}

/** Identifies a finding across evaluations, and orders it within its severity. */
export function findingKey({ check, reason, subject }: Pick<Finding, 'check' | 'reason' | 'subject'>): string {
  return [check, reason, ...Object.values(subject)].join('\0');
}

/** The same on each instance. */
export const findingId = (finding: Finding): string => digest(findingKey(finding));

/** A problem that is still within its grace period. */
export interface Pending extends Pick<Finding, 'check' | 'reason' | 'subject'> {
  /** Epoch milliseconds. */
  readonly due: number;
}

/** Worst first, led by those that explain others, in an order that depends on neither the locale nor that of arrival. */
export function sortFindings(findings: readonly Finding[]): Finding[] {
  const causes = new Set([...new Set(findings.map(({ explainedBy }) => explainedBy))].map((one) => one?.check));
  const rankOf = ({ severity, check }: Finding): string =>
    `${SEVERITIES.indexOf(severity)}${causes.has(check) ? 0 : 1}`;
  return findings
    .map((finding) => ({ finding, key: rankOf(finding) + findingKey(finding) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ finding }) => finding);
}
