import { changesBetween } from '../core/changes.ts';
import { type Finding, findingKey } from '../core/finding.ts';
import { concat } from '../core/grouping.ts';
import type { Log } from '../core/log.ts';
import type { SourceStatus } from '../core/target.ts';
import { type Outcome, sourceKey, unknownIn } from './outcome.ts';

/** A wrong database can orphan thousands of workspaces at once; past this many, one line stands for the rest. */
const FINDING_LINES_PER_ROUND = 50;

/** They may have been let go for want of memory. */
const LAST_KNOWN_KEPT = 1000;

export interface SourceHistory extends SourceStatus {
  /** For a source that is down: its last good answer before that, in epoch milliseconds. */
  readonly lastSuccess: number | undefined;
  /** How often it has gone down. */
  readonly failures: number;
  /** The latest failure, kept after a recovery. */
  readonly lastError: { readonly text: string; readonly at: number } | undefined;
}

interface SeenFinding {
  readonly target: string;
  readonly finding: Finding;
}

/** A finding that can no longer be checked. */
export interface LastKnown extends SeenFinding {
  /** Since when, in epoch milliseconds. */
  readonly at: number;
}

/** Follows the outcomes, and logs one line for each change of state. */
export class Journal {
  readonly #log: Log;
  #sources = new Map<string, SourceHistory>();
  readonly #findings = new Map<string, SeenFinding>();
  readonly #lastKnown = new Map<string, LastKnown>();
  /** Those of the last outcome. One that is the very same object in the next needs no look. */
  #recorded: readonly Finding[] = [];
  #notes = new Set<string>();

  constructor(log: Log) {
    this.#log = log;
  }

  sources(): readonly SourceHistory[] {
    return [...this.#sources.values()];
  }

  lastKnown(): readonly LastKnown[] {
    return [...this.#lastKnown.values()];
  }

  record(outcome: Outcome, now: number): void {
    this.#sources = new Map(outcome.sources.map((status) => [sourceKey(status), this.#follow(status, now)]));
    for (const note of outcome.notes) if (!this.#notes.has(note)) this.#log.info({}, note);
    this.#notes = new Set(outcome.notes);
    this.#recordFindings(outcome, now);
    const isUnknown = unknownIn(outcome.targets);
    for (const [key, last] of this.#lastKnown) if (!isUnknown(last)) this.#lastKnown.delete(key);
  }

  #follow(status: SourceStatus, now: number): SourceHistory {
    const { source, target, error } = status;
    const before = this.#sources.get(sourceKey(status));
    const hasJustFailed = error !== null && !before?.error && !status.isExpected;
    const failures = (before?.failures ?? 0) + Number(hasJustFailed);
    if (error === null) {
      if (before?.error !== null) this.#log.info({ source, target }, 'source is up');
      return { ...status, failures, lastSuccess: undefined, lastError: before?.lastError };
    }
    if (error !== before?.error) this.#log.warn({ source, target, error }, 'source is down; retrying');
    const lastSuccess = before?.error === null ? (status.answered ?? before.answered ?? now) : before?.lastSuccess;
    return { ...status, failures, lastSuccess, lastError: { text: error, at: now } };
  }

  #recordFindings({ targets }: Outcome, now: number): void {
    const all = concat(targets.map(({ evaluation }) => evaluation.findings ?? []));
    const { removed, added } = changesBetween(this.#recorded, all);
    this.#recorded = all;
    const gone = new Set(removed.map(findingKey));
    let lines = 0;
    const write = (level: 'warn' | 'info', { check, reason, subject }: Finding, message: string): void => {
      if (++lines <= FINDING_LINES_PER_ROUND) this.#log[level]({ check, reason, ...subject }, message);
    };
    const isAdded = new Set(added);
    for (const { name, evaluation } of targets) {
      for (const finding of evaluation.findings?.filter((each) => isAdded.has(each)) ?? []) {
        const key = findingKey(finding);
        const last = this.#findings.get(key);
        this.#findings.set(key, { target: name, finding });
        gone.delete(key);
        this.#lastKnown.delete(key);
        if (last && last.finding.accepted === finding.accepted) continue;
        if (finding.accepted === undefined) write('warn', finding, finding.message);
        else write('info', finding, `finding is accepted: ${finding.accepted}`);
      }
    }
    const isUnknown = unknownIn(targets);
    for (const key of gone) {
      const last = this.#findings.get(key);
      if (!last) continue;
      this.#findings.delete(key);
      const isGone = !isUnknown(last);
      if (!isGone && last.finding.accepted === undefined && this.#lastKnown.size < LAST_KNOWN_KEPT)
        this.#lastKnown.set(key, { ...last, at: now });
      write(
        'info',
        last.finding,
        isGone ? 'finding has cleared' : 'finding is no longer reported: its state is unknown',
      );
    }
    if (lines > FINDING_LINES_PER_ROUND) {
      this.#log.warn({ count: lines - FINDING_LINES_PER_ROUND }, 'more findings changed; see /api/v1/findings');
    }
  }
}
