import { formatTime } from '../core/duration.ts';
import type { ObservedEvent } from '../core/event.ts';
import type { Finding, Pending } from '../core/finding.ts';
import { jsonPieces, lazyMap } from '../core/json.ts';
import type { SourceStatus } from '../core/target.ts';
import { matching } from './query.ts';
import type { Outcome, Unchecked } from './outcome.ts';

type Identity = Pick<Finding, 'check' | 'reason' | 'subject'>;

interface ReportedFinding extends Identity, Pick<Finding, 'severity' | 'message' | 'alert' | 'labels' | 'details'> {
  readonly explainedBy: Identity | undefined;
  readonly since: string | null;
  readonly because: string | undefined;
}

/** What `/api/v1/findings` and `check --output json` show. */
export interface Report {
  readonly complete: boolean;
  /** How many workspaces, nodes and shards were read. */
  readonly checked: Readonly<Record<string, number>>;
  readonly findings: readonly Finding[];
  /** What is still within its grace period. */
  readonly pending: readonly Pending[];
  readonly accepted: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
  readonly events: readonly (Pick<ObservedEvent, 'type' | 'subject' | 'details' | 'message'> & {
    readonly time: string;
  })[];
  readonly sources: readonly (SourceStatus & { readonly up: boolean })[];
  readonly notes: readonly string[];
}

export function toReport(outcome: Outcome, query = new URLSearchParams()): Report {
  return {
    complete: outcome.complete,
    checked: outcome.checked(),
    findings: matching(outcome.findings(), query),
    pending: outcome.pending(),
    accepted: matching(outcome.accepted(), query),
    unchecked: outcome.unchecked(),
    events: outcome.events.map(({ type, time, subject, details, message }) => ({
      type,
      time: formatTime(time),
      subject,
      details,
      message,
    })),
    sources: reportSources(outcome.sources),
    notes: outcome.notes,
  };
}

/** The report's JSON, in pieces. */
export function reportJson(report: Report, indent?: number): Iterable<string> {
  const findings = lazyMap(report.findings, reportFinding);
  const accepted = lazyMap(report.accepted, reportFinding);
  const pending = lazyMap(report.pending, ({ due, ...identity }) => ({ ...identity, due: formatTime(due) }));
  return jsonPieces({ ...report, findings, pending, accepted }, indent);
}

function reportFinding(finding: Finding): ReportedFinding {
  const { check, reason, severity, subject, message, alert, labels = {}, details = {}, accepted } = finding;
  const since = finding.since === null ? null : formatTime(finding.since);
  const explainedBy = finding.explainedBy && identityOf(finding.explainedBy);
  return { check, reason, severity, subject, since, message, alert, labels, details, because: accepted, explainedBy };
}

const identityOf = ({ check, reason, subject }: Identity): Identity => ({ check, reason, subject });

export function reportSources(sources: readonly SourceStatus[]): Report['sources'] {
  return sources.map(({ source, target, error }) => ({ source, target, up: error === null, error }));
}
