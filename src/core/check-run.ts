import { acceptedFindingInfo, unchecked as uncheckedSeries, unlistedFindings } from '../metrics/exporter.ts';
import { Series } from '../metrics/series.ts';
import { IncrementalMap } from './changes.ts';
import type { Check, Problem, Reason, Result } from './check.ts';
import type { Finding, Pending } from './finding.ts';
import { concat, groupBy } from './grouping.ts';
import { OutOfMemoryError } from './memory.ts';
import type { Policy } from './policy.ts';
import type { SeriesLimit } from './series-limit.ts';
import type { Checked, Crash, Lookup, Omission } from './target.ts';
import type { Aim, Subject } from './topic.ts';

/** Keeps one scope's findings, so that a problem which is the same object as last time costs no work. */
export type FindingCache = Map<Reason, IncrementalMap<Problem, Finding>>;

/** One scope, for which checks are run. */
export interface Place {
  readonly subject: Subject;
  readonly aim?: Aim | undefined;
  /** What the scope knows of a culprit. */
  readonly describe?: (subject: Subject) => Pick<Finding, 'details' | 'labels'>;
  /** Called before each check, to refuse one for which there is no memory. */
  readonly beforeEach?: () => void;
  /** `inputs` hold all that `describe` reads and that can change while a problem stays the same. */
  readonly cache?: { readonly findings: FindingCache; readonly inputs: readonly unknown[] };
}

/** What a target carries from one evaluation to the next. */
interface Carried {
  readonly limit?: SeriesLimit | undefined;
  readonly earlier?: Series | undefined;
}

type Gap = 'unknown' | 'off';

const NONE: readonly never[] = [];

const names = (reasons: Result['unchecked'], reason: string): boolean =>
  reasons === 'all' || (reasons?.includes(reason) ?? false);

/** Runs the checks of one target for one evaluation, and turns their problems into findings. */
export class CheckRun {
  readonly gauges: Series;
  readonly lookups: Lookup[] = [];
  readonly #findings: (readonly Finding[])[] = [];
  readonly #listed: (readonly Finding[])[] = [];
  readonly #pending: Pending[] = [];
  readonly #omissions: Omission[] = [];
  readonly #crashes: Crash[] = [];
  readonly #ran = new Set<Check>();
  /** For each reason, by unit: where it could be ruled neither in nor out. The empty unit is the whole target. */
  readonly #gaps = new Map<Reason, Map<string, Gap>>();
  /** For each check, by cause: the finding that explains it. */
  readonly #explanations = new Map<Check, Map<string, Finding>>();
  readonly #target: string;
  readonly #now: number;
  readonly #policy: Policy;
  readonly #limit: SeriesLimit | undefined;
  readonly #acceptedUntil: number;
  #nextRun: number;
  #open = 0;

  constructor(target: string, now: number, policy: Policy = {}, { limit, earlier }: Carried = {}) {
    this.gauges = new Series(earlier);
    this.#target = target;
    this.#now = now;
    this.#policy = policy;
    this.#limit = limit;
    this.#acceptedUntil = policy.accept?.nextEnd(now) ?? Infinity;
    this.#nextRun = this.#acceptedUntil;
  }

  /** The findings so far that are not accepted. */
  get count(): number {
    return this.#open;
  }

  /** Runs the checks that apply to one scope. Tells whether every reason could be checked. */
  run<I>(checks: readonly Check<I>[], input: I, place: Place): boolean {
    const found = new Map<Check, readonly Finding[]>();
    let isComplete = true;
    for (const check of inOrder(checks)) {
      const first = this.#findings.length;
      try {
        if (!check.appliesTo(input)) continue;
        place.beforeEach?.();
        const earlier = found.size > 0 ? concat(check.after.map((other) => found.get(other) ?? NONE)) : NONE;
        isComplete = this.#take(check, check.run(input, earlier), place) && isComplete;
      } catch (error) {
        if (error instanceof OutOfMemoryError) throw error;
        this.#crashes.push({ check: check.name, error });
        this.skip([check], 'unknown', unitOf(check, place));
        isComplete = false;
      }
      if (this.#findings.length > first) found.set(check, concat(this.#findings.slice(first)));
    }
    return isComplete;
  }

  /** For a unit of which too little is known to run anything. Without one, it is for scopes that may have been missed. */
  skip(checks: readonly Check[], gap: Gap = 'unknown', unit = ''): void {
    for (const { reasons } of checks) for (const kind of reasons) this.#noteGap(kind, gap, unit);
  }

  /** `ifNeverRun` says whether a check that applied to no scope counts as checked. */
  result(checks: readonly Check[], ifNeverRun = true): Checked {
    const kinds = checks.flatMap(({ reasons }) => reasons);
    if (!ifNeverRun) this.skip(checks.filter((check) => !this.#ran.has(check)));
    for (const [{ check, reason }, gaps] of this.#gaps) {
      for (const [check_scope, state] of gaps) {
        if (check_scope !== '' && gaps.get('') === state) continue;
        this.gauges.add(uncheckedSeries, { check, reason, target: this.#target, check_scope, state }, 1);
      }
    }
    return {
      findings: concat(this.#findings),
      listed: concat(this.#listed),
      pending: this.#pending,
      omissions: this.#omissions,
      crashes: this.#crashes,
      checked: kinds.filter((kind) => !this.#gaps.has(kind)),
      unchecked: kinds.filter((kind) => this.#gaps.has(kind)),
      gauges: this.gauges,
      nextRun: this.#nextRun,
    };
  }

  #noteGap(kind: Reason, gap: Gap, unit: string): void {
    const gaps = this.#gaps.get(kind) ?? new Map<string, Gap>();
    if (gaps.get(unit) !== 'unknown') this.#gaps.set(kind, gaps.set(unit, gap));
  }

  #take(check: Check, result: Result, place: Place): boolean {
    const { problems, pending, unchecked, off, nextRun, lookups, measure } = result;
    this.#ran.add(check);
    if (pending) this.#notePending(check, pending, place);
    if (lookups) this.lookups.push(...lookups);
    if (nextRun !== undefined) this.#nextRun = Math.min(this.#nextRun, nextRun);
    // The usual result, of which a large group has thousands at each poll.
    const isPlain =
      problems.length === 0 && !unchecked?.length && !off?.length && !measure && !this.#limit && !place.cache;
    return isPlain || this.#takeProblems(check, result, place);
  }

  #takeProblems(check: Check, { problems, unchecked, off, measure }: Result, place: Place): boolean {
    this.#notePending(check, problems, place);
    const byReason = problems.length > 0 ? groupBy(problems, (one) => this.#reasonIfDue(one)) : undefined;
    let isComplete = true;
    for (const kind of check.reasons) {
      const { reason } = kind;
      const due = byReason?.get(reason) ?? NONE;
      const isOff = names(off, reason);
      const isChecked = !isOff && !names(unchecked, reason);
      const findings = this.#findingsOf(check, kind, due, place);
      if (findings.length > 0 || this.#limit) this.#report(check, kind, findings, place, isChecked);
      if (!isChecked) this.#noteGap(kind, isOff ? 'off' : 'unknown', unitOf(check, place));
      else
        measure?.(
          this.gauges,
          reason,
          due.filter((_, index) => findings[index]?.accepted === undefined),
        );
      isComplete &&= isChecked;
    }
    return isComplete;
  }

  #reasonIfDue({ reason, due = -Infinity }: Problem): string | undefined {
    return due <= this.#now ? reason : undefined;
  }

  /** The problems whose grace period is not over set the time of the next run. */
  #notePending({ name: check }: Check, problems: readonly Omit<Problem, 'message'>[], place: Place): void {
    for (const { reason, subject, due = Infinity } of problems) {
      if (due <= this.#now || due === Infinity) continue;
      this.#nextRun = Math.min(this.#nextRun, due);
      this.#pending.push({ check, reason, subject: Object.assign({}, place.subject, subject), due });
    }
  }

  #findingsOf(check: Check, kind: Reason, problems: readonly Problem[], place: Place): readonly Finding[] {
    const { cache } = place;
    if (!cache && problems.length === 0) return NONE;
    const toFinding = (problem: Problem): Finding => this.#toFinding(check, kind, problem, place);
    // What explains a finding can change while its problem stays the same.
    if (!cache || check.explainedBy.length > 0) return problems.map(toFinding);
    const known = cache.findings.get(kind) ?? new IncrementalMap<Problem, Finding>();
    cache.findings.set(kind, known);
    return known.map(problems, [this.#policy.accept, this.#acceptedUntil, ...cache.inputs], toFinding);
  }

  #toFinding(declared: Check, { check, reason, severity, alert }: Reason, problem: Problem, place: Place): Finding {
    const { since = null, message, page, values, cases, causes = NONE, explains } = problem;
    const subject = Object.assign({}, place.subject, problem.subject);
    const entry = this.#policy.accept?.find({ check, reason, subject }, this.#now);
    const { details, labels } = place.describe?.(subject) ?? {};
    const finding = {
      check,
      reason,
      severity,
      subject,
      since,
      message,
      alert: alert.name,
      scope: declared.scope,
      labels,
      details: problem.details ? Object.assign({}, details, problem.details) : details,
      accepted: entry?.because ?? problem.accepted,
      acceptedUntil: entry?.until,
      explainedBy: severity === 'critical' ? undefined : this.#explanationOf(declared, causes),
      page,
      values,
      cases,
      aim: place.aim,
    };
    // A finding that pages nobody must not silence those that would.
    if (explains && finding.accepted === undefined && !this.#policy.alerts?.[alert.name]?.isDisabled) {
      const known = this.#explanations.get(declared) ?? new Map<string, Finding>();
      for (const cause of explains) known.set(cause, finding);
      this.#explanations.set(declared, known);
    }
    return finding;
  }

  #explanationOf({ explainedBy }: Check, causes: readonly string[]): Finding | undefined {
    if (causes.length === 0) return undefined;
    const found = explainedBy.flatMap((other) => causes.map((cause) => this.#explanations.get(other)?.get(cause)));
    return found.find((finding) => finding !== undefined);
  }

  /** Adds one reason's findings, and counts those that get no series. */
  #report({ scope }: Check, kind: Reason, findings: readonly Finding[], place: Place, areAllKnown: boolean): void {
    const { check, reason, alert } = kind;
    const choose = (list: string, some: readonly Finding[]): readonly Finding[] =>
      this.#limit?.choose([list, check, reason, ...Object.values(place.subject)].join('\0'), some, areAllKnown) ?? some;
    const open = findings.filter(({ accepted }) => accepted === undefined);
    const unexplained = open.filter(({ explainedBy }) => explainedBy === undefined);
    const listed = choose('open', unexplained);
    this.#open += open.length;
    this.#findings.push(findings);
    this.#listed.push(listed);
    const accepted = findings.filter((finding) => finding.accepted !== undefined);
    for (const { subject } of choose('accepted', accepted)) {
      this.gauges.add(acceptedFindingInfo, { check, reason, ...subject }, 1);
    }
    if (open.length === listed.length) return;

    const labels = { check, reason, severity: kind.severity, target: this.#target, ...place.subject };
    this.gauges.add(unlistedFindings, labels, open.length - listed.length);
    const { severity = alert.severity ?? kind.severity, isDisabled = false } = this.#policy.alerts?.[alert.name] ?? {};
    const count = unexplained.length - listed.length;
    // An alert with a window counts findings together, so one of them is as severe as its reason alone.
    const own = alert.window === undefined ? severity : kind.severity;
    if (count > 0)
      this.#omissions.push({ check, reason, severity: own, scope, subject: place.subject, count, isDisabled });
  }
}

function inOrder<I>(checks: readonly Check<I>[]): readonly Check<I>[] {
  const isSorted = checks.every(({ stage }, index) => stage >= (checks[index - 1]?.stage ?? 0));
  return isSorted ? checks : checks.toSorted((a, b) => a.stage - b.stage);
}

function unitOf({ scope }: Check, { subject }: Place): string {
  return subject[scope.unit ?? ''] ?? '';
}
