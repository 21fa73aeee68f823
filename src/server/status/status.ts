import type { ObservedEvent } from '../../core/event.ts';
import { type Finding, findingId } from '../../core/finding.ts';
import type { LastKnown, SourceHistory } from '../../runtime/journal.ts';
import type { Outcome } from '../../runtime/outcome.ts';
import type { Topic } from '../../core/topic.ts';
import { idOf } from '../../core/html.ts';

/** All that the pages are drawn from. */
export interface Status {
  readonly outcome: Outcome;
  readonly ready: boolean;
  readonly sources: readonly SourceHistory[];
  readonly lastKnown: readonly LastKnown[];
  /** In epoch milliseconds, as is `now`. */
  readonly startedAt: number;
  readonly reloadError: string | undefined;
  /** Where the user keeps runbooks of their own. */
  readonly runbookBaseUrl: string | undefined;
  readonly now: number;
}

export const rowId = (finding: Finding): string => `finding-${findingId(finding)}`;

export const eventId = ({ type, time, subject }: ObservedEvent): string =>
  idOf('event', type, String(time), ...Object.values(subject));

export const topicId = ({ alert, subject }: Topic): string => idOf('topic', alert, ...Object.values(subject));
