/** How a domain adds to the status page. */
import type { Metric } from '../metrics/declare.ts';
import type { Sample } from '../metrics/series.ts';
import type { Finding } from './finding.ts';
import type { Markup } from './html.ts';
import type { Subject } from './topic.ts';

export interface StatusView {
  /** The very series that `/metrics` shows. */
  readonly samples: (metric: Metric) => readonly Sample[];
  /** Worst first. */
  readonly findings: readonly Finding[];
  /** What the domains after this one add to its drawing. */
  readonly overlays: readonly Overlay[];
  readonly now: number;
}

/** Ties one domain's subjects to what another draws, such as a pool to the server that it points at. */
export interface Overlay {
  /** Adds the labels by which the other domain knows a subject. */
  readonly complete: (subject: Subject) => Subject;
  readonly badgesOf: (subject: Subject) => readonly Markup[];
}

export interface StatusPart {
  /** Its `id` is its title in lower case. */
  readonly section?: { readonly title: string; readonly markup: Markup } | undefined;
  /** What the banner should mention though it is no finding, each with no full stop. */
  readonly remarks?: readonly string[];
  /** A link to where the section draws a subject, if it does. */
  readonly linkTo?: (subject: Subject) => Markup | false;
  readonly overlay?: Overlay;
}
