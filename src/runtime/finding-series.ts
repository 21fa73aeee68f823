import { OMITTED_ALERT } from '../core/alert.ts';
import type { Moment } from '../core/clock.ts';
import { describeDetails } from '../core/details.ts';
import { type Finding, findingId, findingKey } from '../core/finding.ts';
import { digest } from '../core/grouping.ts';
import { routingOf } from '../core/labels.ts';
import { FirstCommands } from '../core/runbooks.ts';
import type { Omission } from '../core/target.ts';
import type { Subject } from '../core/topic.ts';
import { counted } from '../core/wording.ts';
import { findingNote, findingSince, findingUntil } from '../metrics/exporter.ts';
import type { Series } from '../metrics/series.ts';
import { Flicker } from './flicker.ts';
import { type TargetOutcome, unknownIn } from './outcome.ts';

interface Shown {
  readonly finding: Finding;
  readonly sinceLabels: Subject;
  readonly noteLabels: Subject;
}

interface Followed {
  readonly finding: Pick<Finding, 'check' | 'reason'>;
  readonly target: string;
  readonly id: string;
  readonly flicker: Flicker;
  /** Epoch milliseconds, as is `until`. */
  readonly firstSeen: number;
  until: number | undefined;
  /** Takes kilobytes, so it is dropped once the finding has gone and cannot be bridged. */
  shown: Shown | undefined;
}

/** The series of single findings, which are the same for every check. */
export class FindingSeries {
  readonly #commands = new FirstCommands();
  readonly #followed = new Map<string, Followed>();

  addTo(series: Series, targets: readonly TargetOutcome[], { now, monotonic }: Moment): void {
    const standing = new Set<string>();
    for (const target of targets) {
      for (const finding of target.evaluation.listed ?? []) {
        const key = findingKey(finding);
        const last = this.#followed.get(key);
        standing.add(key);
        if (last?.shown?.finding === finding && last.flicker.presence === 'standing') continue;
        this.#followed.set(key, this.#follow(finding, target, last, { now, monotonic }));
      }
      for (const omission of target.evaluation.omissions ?? []) {
        if (!omission.isDisabled) series.add(findingNote, omissionLabels(omission, target), 1);
      }
    }
    const isUnknown = unknownIn(targets);
    for (const [key, followed] of this.#followed) {
      const { shown, id, flicker, firstSeen } = followed;
      const isStanding = standing.has(key);
      flicker.observe(isStanding ? 'standing' : isUnknown(followed) ? 'unknown' : 'cleared', monotonic);
      if (flicker.isForgotten) this.#followed.delete(key);
      if (!isStanding && !flicker.hasComeBack) followed.shown = undefined;
      if (shown && isStanding) series.add(findingSince, shown.sinceLabels, seconds(shown.finding.since ?? firstSeen));
      if (shown && (isStanding || flicker.isBridged) && !shown.finding.page?.isUncertain)
        series.add(findingNote, shown.noteLabels, 1);
      if (followed.until === undefined) continue;
      if (flicker.presence === 'cleared') followed.until = Math.min(followed.until, now);
      series.add(findingUntil, { finding_id: id }, seconds(followed.until));
    }
  }

  #follow(finding: Finding, target: TargetOutcome, last: Followed | undefined, moment: Moment): Followed {
    const { check, reason, alert, severity, subject, details = {}, page } = finding;
    const id = last?.id ?? findingId(finding);
    const identity = { check, reason, target: target.name, finding_id: id, alert, severity, ...subject };
    const note = [page?.note, describeDetails(details)].filter(Boolean).join(' ');
    const command = this.#commands.of(finding);
    const goesOn = last && (last.flicker.presence !== 'cleared' || last.flicker.isBridged);
    return {
      finding: { check, reason },
      target: target.name,
      id,
      flicker: last?.flicker ?? new Flicker(moment.monotonic),
      firstSeen: goesOn ? last.firstSeen : moment.now,
      until: page?.until,
      shown: {
        finding,
        sinceLabels: { ...identity, ...whereabouts(finding), ...(details.owner && { owner: details.owner }) },
        noteLabels: { ...identity, ...pageLabels(finding, target), ...(note && { note }), ...(command && { command }) },
      },
    };
  }
}

const seconds = (time: number): number => Math.floor(time / 1000);

function pageLabels(
  about: Pick<Finding, 'scope' | 'subject' | 'labels' | 'page'>,
  { labelling }: TargetOutcome,
): Subject {
  const check_scope = about.subject[about.scope.unit ?? ''] ?? '';
  const chosen = about.scope.variables.map((label): [string, string] => [
    `var-${label}`,
    about.subject[label] || 'All',
  ]);
  return {
    check_scope,
    vars: new URLSearchParams(chosen).toString(),
    ...about.page?.labels,
    ...routingOf(about, labelling),
  };
}

/** Findings past `maxSeries` are paged as one, through the same rule, which holds and routes it like any other. */
function omissionLabels(omission: Omission, target: TargetOutcome): Subject {
  const { check, reason, severity, subject, count } = omission;
  return {
    check,
    reason,
    target: target.name,
    finding_id: digest(findingKey(omission)),
    alert: OMITTED_ALERT,
    severity,
    note: counted(count, 'finding'),
    ...subject,
    ...pageLabels(omission, target),
  };
}

/** For a table that shows the findings of every check. */
function whereabouts({ check, subject, scope }: Finding): { culprit: string; place: string } {
  const key = scope.culprits.find((label) => subject[label]);
  const rest = Object.entries(subject).filter(
    ([label, value]) => value !== '' && label !== key && label !== scope.unit,
  );
  return { culprit: subject[key ?? ''] ?? check, place: rest.map(([, value]) => value).join(' / ') };
}
