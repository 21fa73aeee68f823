import type { Counters } from '../metrics/counters.ts';
import type { Series } from '../metrics/series.ts';
import type { Moment } from './clock.ts';
import type { ObservedEvent } from './event.ts';
import type { Finding, FindingKind, Pending } from './finding.ts';
import type { Labelling } from './labels.ts';
import type { Log } from './log.ts';
import type { Policy } from './policy.ts';
import type { Topic } from './topic.ts';

export interface SourceStatus {
  /** Such as `kubernetes`. */
  readonly source: string;
  readonly target: string;
  /** Why the source is down, fit for a log line and a page; null while it is up. */
  readonly error: string | null;
  /** It is down for ordinary work, as a pod that is being replaced, which counts as no failure. */
  readonly isExpected?: boolean | undefined;
  /** When it last gave a good answer, in epoch milliseconds. */
  readonly answered?: number | undefined;
}

export interface Crash {
  readonly check: string;
  readonly error: unknown;
}

/** The findings of one scope and reason that are past `maxSeries`. Their severity is that of their alert. */
export interface Omission extends Pick<Finding, keyof FindingKind | 'scope' | 'subject'> {
  readonly count: number;
  readonly isDisabled: boolean;
}

/** All that is known of one target at one moment. It replaces the evaluation before it. */
export interface Evaluation {
  /** Whether every source behind this target has been tried once, with or without success. */
  readonly settled: boolean;
  /** The sources that this target owns and has tried. */
  readonly sources: readonly SourceStatus[];
  readonly findings?: readonly Finding[];
  /** Those that get series, and so alerts. */
  readonly listed?: readonly Finding[];
  readonly pending?: readonly Pending[];
  /** How many things of each kind were read, such as `shards`. */
  readonly counts?: Readonly<Record<string, number>>;
  readonly omissions?: readonly Omission[];
  /** The checks that threw. The others have run. */
  readonly crashes?: readonly Crash[];
  /** It finds other targets, and cannot tell now which there are. */
  readonly mayMissTargets?: boolean;
  /** What a runbook can be opened for, besides the findings and events. Made only when a page asks. */
  readonly topics?: () => readonly Topic[];
  /** The one of those that explains its sources that are down. */
  readonly sourceTopic?: Topic | undefined;
  /** Why checks are off, where no note says so. */
  readonly whyOff?: string | undefined;
  /** The first command for the alerts that are about the target and no finding. */
  readonly command?: string | undefined;
  /** The kinds of finding whose inputs are all known. Only these get a `driftwatch_findings` series. */
  readonly checked?: readonly FindingKind[];
  /** The others: their inputs are unknown, or the check is off. */
  readonly unchecked?: readonly FindingKind[];
  readonly gauges?: Series;
  /** What a user should know that is no failure, such as a check that is off because a right is missing. */
  readonly notes?: readonly string[];
  /** Why finding nothing may mean nothing. These are notes too, and stand beside the verdict. */
  readonly caveats?: readonly string[];
  /** A source is up, yet is known to have left something out. A note or a caveat says what. */
  readonly isPartial?: boolean;
  /** When the answer changes with no event, as at the end of a grace period. Epoch milliseconds. */
  readonly nextRun?: number;
  readonly lookups?: readonly Lookup[];
}

/** What running a domain's checks gives. */
export type Checked = Required<
  Pick<
    Evaluation,
    'findings' | 'listed' | 'pending' | 'omissions' | 'crashes' | 'checked' | 'unchecked' | 'gauges' | 'nextRun'
  >
>;

/** A name that an evaluation needs to have looked up, for as long as it keeps asking. */
export interface Lookup {
  /** Who can answer: `dns`, or a platform's name. */
  readonly source: string;
  readonly name: string;
}

/** Something that is watched: a cluster, a platform's database, a Sentinel group, a proxy. */
export interface Target {
  /** Begins reading, and retries without end. It returns at once and never throws. */
  start(): void;
  /** Runs the checks on what has been read. It does no I/O, and starts nothing. */
  evaluate(moment: Moment, policy?: Policy): Evaluation;
  /** Takes the `lookups` of each evaluation. An answer comes as a change. */
  lookUp?(lookups: readonly Lookup[]): void;
  /** Ends every connection and timer without waiting for a peer. */
  stop(): void;
}

export interface TargetContext {
  /** Asks for an evaluation. Calls are coalesced, so call it on every change. */
  readonly changed: () => void;
  /** Opens the configuration's targets again, for one that finds others. Not to be called from `start` or `evaluate`. */
  readonly reopen: () => void;
  /** The target's counters. They outlive a reload that replaces the target by one of the same class and name. */
  readonly counters: Counters;
  /** Gives the one instance of a class that all targets share. */
  readonly shared: <T extends object>(type: new () => T) => T;
  /** Keeps an event for the report and the status page. */
  readonly record: (event: ObservedEvent) => void;
  /** For events. The runtime itself logs every change of a source, a finding or a note. */
  readonly log: Log;
  /** True when only the first look is wanted, as in `check`: there is no need to watch or subscribe. */
  readonly once: boolean;
}

export interface TargetPlan<T extends Target> {
  readonly type: abstract new (...args: never[]) => T;
  /** The label `kind` of its own series. */
  readonly kind: string;
  /** What people call such a thing, if not that. Targets of one noun and name are shown as one. */
  readonly noun?: string;
  /** The `target` label of its findings; unique within `type`. */
  readonly name: string;
  /** Plain data. A reload keeps the running target while this and `needs` are unchanged. */
  readonly settings: unknown;
  readonly labelling?: Labelling | undefined;
  /** Targets that this one reads. It is evaluated after each of them, whenever they are. */
  readonly needs?: readonly Target[];
  /** Builds the target, with no I/O. `previous` is the one that it replaces, to hand over what was learned. */
  readonly open: (context: TargetContext, previous: T | undefined) => T;
}

/** Gives the running target for a plan, opening it if there is none. */
export type Obtain = <T extends Target>(plan: TargetPlan<T>) => T;
