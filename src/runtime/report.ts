import type { Finding } from '../core/finding.ts';
import type { SourceStatus } from '../core/target.ts';
import type { Outcome } from './outcome.ts';

/** The JSON of `/api/v1/findings` and of `check --output json`. */
export interface Report {
  readonly findings: readonly (Omit<Finding, 'since'> & { readonly since: string | null })[];
  readonly sources: readonly (SourceStatus & { readonly up: boolean })[];
  readonly notes: readonly string[];
}

export function toReport(outcome: Outcome): Report {
  return {
    findings: outcome.findings().map(({ check, reason, severity, subject, since, message }) => ({
      check,
      reason,
      severity,
      subject,
      since: since === null ? null : formatTime(since),
      message,
    })),
    sources: reportSources(outcome.sources),
    notes: outcome.notes,
  };
}

export function reportSources(sources: readonly SourceStatus[]): Report['sources'] {
  return sources.map(({ source, target, error }) => ({ source, target, up: error === null, error }));
}

/** RFC 3339 in whole seconds, as Kubernetes writes it. */
export function formatTime(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}
