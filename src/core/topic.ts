/** What a runbook can be opened for: a finding, an event, or a server that is down. */

export type Subject = Readonly<Record<string, string>>;

/** For the variables of a runbook's commands. A command is repeated for each item of a list. */
export type Values<V extends string = string> = { readonly [Name in V]?: string | readonly string[] | undefined };

export interface Topic {
  /** The culprit, under the label names that the metrics use. */
  readonly subject: Subject;
  /** One sentence: what is wrong, and what to do. */
  readonly message: string;
  /** The name of its alert, and so of its runbook. */
  readonly alert?: string | undefined;
  readonly reason?: string | undefined;
  readonly details?: { readonly objects?: readonly string[] } | undefined;
  /** They win over those of `aim`. */
  readonly values?: Values | undefined;
  /** With the reason, they choose the sections of the runbook. */
  readonly cases?: readonly string[] | undefined;
  readonly aim?: Aim | undefined;
}

/** How commands reach one cluster, platform or Redis group. All of its topics share one. */
export interface Aim {
  readonly valuesOf: (topic: Topic) => Values;
  readonly cases?: readonly string[];
  /** Adapts a command, whose variables have these values, to where it must run. */
  readonly reach?: (command: string, values: Readonly<Record<string, string>>, isReadOnly: boolean) => string;
}
