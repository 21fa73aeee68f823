import { formatTime } from '../core/duration.ts';
import type { ObservedEvent } from '../core/event.ts';
import type { Finding } from '../core/finding.ts';
import { jsonPieces, lazyMap } from '../core/json.ts';
import type { SourceStatus } from '../core/target.ts';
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
  readonly findings: readonly Finding[];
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
    findings: filterFindings(outcome.findings(), query),
    accepted: filterFindings(outcome.accepted(), query),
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
  return jsonPieces({ ...report, findings, accepted }, indent);
}

/** Keeps the findings that have, for each key of the query, one of its values. */
export function filterFindings(findings: readonly Finding[], query: URLSearchParams): readonly Finding[] {
  const wanted = [...new Set(query.keys())].map((key) => ({ key, values: query.getAll(key) }));
  if (wanted.length === 0) return findings;
  return findings.filter(({ check, reason, severity, subject, labels }) => {
    const own = new Map(Object.entries({ ...labels, ...subject, check, reason, severity }));
    return wanted.every(({ key, values }) => values.some((value) => value === own.get(key)));
  });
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
