/** How a check declares itself. Its series, alerts, dashboard rows and reference rows are derived from that. */
import type { Series } from '../metrics/series.ts';
import type { AlertDeclaration } from './alert.ts';
import type { Details, Finding, FindingKind, Page, Pending, ScopeLabels, Severity } from './finding.ts';
import type { Lookup } from './target.ts';
import type { Subject, Values } from './topic.ts';

/** What a check runs once for: each platform of a cluster, each shard, and so on. */
export interface Scope extends ScopeLabels {
  /** The dashboard that shows its findings. */
  readonly board: string;
}

/** What a check is given. An input that is undefined is `unknown`, or else not to be had, and then the check is off. */
export interface Inputs {
  /** The inputs that are loading, have failed or are known only in part. */
  readonly unknown?: ReadonlySet<string> | undefined;
}

type InputName<I> = keyof I & string;
type With<I, N extends keyof I> = I & { readonly [K in N]-?: NonNullable<I[K]> };

interface Facts<R extends string, V extends string> {
  readonly reason: R;
  readonly since?: number | undefined;
  /** It is no finding before this time, when its grace period ends. */
  readonly due?: number;
  readonly message: string;
  readonly page?: Page | undefined;
  readonly details?: Details;
  /** Why it is accepted, where its own objects say so. */
  readonly accepted?: string | undefined;
  /** For the commands of its runbook. */
  readonly values?: Values<V> | undefined;
  /** With the reason, they choose the sections of its runbook. */
  readonly cases?: readonly string[];
  /** What is behind it. The finding of an `explainedBy` check that `explains` one of these stands in for it. */
  readonly causes?: readonly string[] | undefined;
  readonly explains?: readonly string[];
}

/** `S` are the labels that name the culprit within the scope, and `V` the variables of the domain's runbooks. */
export type Problem<R extends string = string, S extends string = never, V extends string = string> = Facts<R, V> &
  ([S] extends [never] ? { readonly subject?: Subject } : { readonly subject: Subject & Readonly<Record<S, string>> });

/** Makes the alert quote the message, which must then be fit for a label. */
export function noted<P extends Pick<Problem, 'message' | 'page'>>(problem: P): P {
  return { page: { note: problem.message }, ...problem };
}

export interface Result<R extends string = string, P = Problem> {
  readonly problems: readonly P[];
  /** The reasons for which a problem could have been missed, for a cause that `needs` and `uses` cannot say. */
  readonly unchecked?: readonly R[] | 'all';
  /** The reasons that cannot be checked here at all. Unlike an unchecked one, their alerts are not held. */
  readonly off?: readonly R[] | 'all';
  /** When the answer changes with no event, other than by a problem's `due`. */
  readonly nextRun?: number | undefined;
  /** Problems that are not due yet, where it would be costly to describe them. */
  readonly pending?: readonly Omit<Pending, 'check'>[];
  /** What it needs to have looked up. */
  readonly lookups?: readonly Lookup[];
  /** Adds series of its own for a reason that was checked, from the problems that count. */
  readonly measure?: (series: Series, reason: string, counted: readonly Problem[]) => void;
}

interface ReasonDeclaration<N extends string> {
  readonly severity: Severity;
  /** For the reference page. */
  readonly when: string;
  /** What a dashboard calls its findings, where it shows them apart from the check's others. */
  readonly title?: string;
  /** Inputs without which this reason cannot be ruled out. */
  readonly needs?: readonly N[];
  /** Reasons may share one. It fires for each finding, and is held while the check cannot run. */
  readonly alert: AlertDeclaration;
}

interface Declaration<I, V extends string, R extends string, N extends InputName<I>, S extends string> {
  /** Several declarations may share a name, each with reasons of its own. */
  readonly name: string;
  /** What a dashboard calls its findings. */
  readonly title: string;
  readonly appliesTo?: (input: I) => boolean;
  /** It does not run without these. */
  readonly needs?: readonly N[];
  /** It runs without these, but while one is unknown it cannot say that all is well. */
  readonly uses?: readonly InputName<I>[];
  /** The labels of each problem's `subject`. With none, the scope is the culprit. */
  readonly subject?: readonly S[];
  readonly optionalSubject?: readonly string[];
  /** Checks of the same scope that run first. `find` is given their findings. */
  readonly after?: readonly Check<I>[];
  /** Checks of this scope or a wider one, whose findings can stand in for those of this one that are not critical. */
  readonly explainedBy?: readonly Check[];
  readonly reasons: Readonly<Record<R, ReasonDeclaration<InputName<I>>>>;
  readonly find: (input: With<I, N>, earlier: readonly Finding[]) => NoInfer<Result<R, Problem<R, S, V>>>;
}

export type Reason = FindingKind & ReasonDeclaration<string>;

/** `Check` alone is one of any scope, which can be looked at but not run. */
export interface Check<I = never> {
  readonly name: string;
  readonly title: string;
  readonly scope: Scope;
  readonly reasons: readonly Reason[];
  /** Every input that it reads. */
  readonly inputs: readonly string[];
  /** Every label that the subject of one of its findings can have. */
  readonly labels: readonly string[];
  readonly after: readonly Check[];
  readonly explainedBy: readonly Check[];
  /** Above that of every check that must run before it. */
  readonly stage: number;
  readonly appliesTo: (input: I) => boolean;
  readonly run: (input: I, earlier: readonly Finding[]) => Result;
}

type Declare<I, V extends string> = <R extends string, N extends InputName<I> = never, S extends string = never>(
  declaration: Declaration<I, V, R, N, S>,
) => Check<I>;

/** Gives the function that declares the checks of a scope. `V` are the variables that its problems can give. */
export function checksOf<I extends Inputs & object, V extends string = never>(scope: Scope): Declare<I, V> {
  return (declaration) => {
    const { name, title, needs = [], uses = [], after = [], explainedBy = [], appliesTo = () => true } = declaration;
    const { subject = [], optionalSubject = [] } = declaration;
    const declared = Object.entries<ReasonDeclaration<InputName<I>>>(declaration.reasons);
    const withNeeds = declared.flatMap(([reason, { needs: own }]) => (own ? { reason, own } : []));
    return {
      name,
      title,
      scope,
      reasons: declared.map(([reason, rest]) => ({ check: name, reason, ...rest })),
      inputs: [...needs, ...uses, ...declared.flatMap(([, reason]) => reason.needs ?? [])],
      labels: [...scope.labels, ...subject, ...optionalSubject, ...(scope.podLabels ?? [])],
      after,
      explainedBy,
      stage: Math.max(-1, ...[...after, ...explainedBy].map(({ stage }) => stage)) + 1,
      appliesTo,
      run(input, earlier) {
        if (!has(input, needs)) return { problems: [], [lack(input, needs)]: 'all' };
        let result: Result = declaration.find(input, earlier);
        if (input.unknown && isAnyOf(uses, input.unknown)) return { ...result, unchecked: 'all' };
        for (const { reason, own } of withNeeds) {
          const state = has(input, own) ? undefined : lack(input, own);
          if (state && result[state] !== 'all') result = { ...result, [state]: [...(result[state] ?? []), reason] };
        }
        return result;
      },
    };
  };
}

function has<I, N extends keyof I>(input: I, names: readonly N[]): input is With<I, N> {
  for (const name of names) if (input[name] === undefined) return false;
  return true;
}

const isAnyOf = (names: readonly string[], set: ReadonlySet<string>): boolean => names.some((name) => set.has(name));

function lack<I extends Inputs>(input: I, needs: readonly InputName<I>[]): 'unchecked' | 'off' {
  return needs.every((name) => input[name] !== undefined || input.unknown?.has(name)) ? 'unchecked' : 'off';
}
