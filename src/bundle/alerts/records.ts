/** What is recorded once for all alerts: the findings, the routing labels, and whether the exporter is out. */
import { OMITTED_ALERT } from '../../core/alert.ts';
import { compareText } from '../../core/grouping.ts';
import { onSeries, USUAL_LABELS } from '../../core/labels.ts';
import { CHECKS, LABEL_KEYS, SUBJECT_LABELS, withSubjectLabels } from '../../domains.ts';
import * as metrics from '../../metrics/exporter.ts';
import { foreign, type Match, not, type Source, TIME, up, type Vector } from '../promql.ts';
import { type BundleConfig, timing } from '../schema.ts';
import { ruleSources } from '../scope.ts';
import { ALERTS } from './list.ts';

export interface RecordingRule {
  readonly record: string;
  readonly expr: string;
  readonly labels?: Readonly<Record<string, string>>;
}

/** They can change while an alert fires. Its rule blanks them, so that only the annotations see them. */
export const TEXT_LABELS = ['note', 'command', 'vars'];
const KIND = ['check', 'reason', 'target'] as const;
export const FINDING_LABELS = [
  ...KIND,
  'check_scope',
  'finding_id',
  'alert',
  'severity',
  ...SUBJECT_LABELS,
  ...TEXT_LABELS,
];

/** Its value is when an instance last showed the finding. */
export const findingsWithText = foreign<string>('driftwatch:finding:with_text', FINDING_LABELS);
/** One series for each alert: a fleet's pods are merged, and only the labels that name the culprit are left. */
export const pageSeries = foreign<string>('driftwatch:finding:page', ['alert']);
export const routingLabels = foreign<string>('driftwatch:labels', ['kind', 'source', 'target', ...LABEL_KEYS]);
export const exporterOut = foreign('driftwatch:exporter_out');
export const alertSeries = foreign<string>('ALERTS', ['alertname', 'alertstate']);

const POD_LABELS = [...new Set(CHECKS.flatMap(({ scope }) => scope.podLabels ?? []))];
/** A pending alert is held for as long as its finding was seen, within these, so that it never fires on an outage alone. */
const PENDING_HOLD_MS = { least: 30_000, most: 5 * 60_000 };
/** No finding that one process remembers lasts longer. */
const REMEMBERED_MS = 30 * 60_000;

export const isRoutable = (name: string): boolean => !FINDING_LABELS.includes(name);

/** `configured` are the names of the labels that the configuration puts on subjects. */
export function routingNames(config: BundleConfig, configured: readonly string[]): string[] {
  const { scope } = ruleSources(config).scraped;
  const names = new Set([...USUAL_LABELS, ...configured.toSorted(compareText)]);
  return [...names].filter((name) => isRoutable(name) && !scope.includes(name));
}

export function sharedRecords(config: BundleConfig, routing: readonly string[]): RecordingRule[] {
  const { scraped: from, written } = ruleSources(config);
  const renamed = (series: Vector<string>): Vector<string> =>
    routing.reduce((all, name) => all.relabel(name, onSeries(name)), series);
  // Spelt out in each rule that reads its own past: vmalert shows a recorded series late, which would break the hold.
  const out = whileOut(from, config.forgetAfter);

  const shown = renamed(from.select(metrics.findingNote)).max(...FINDING_LABELS, ...routing);
  const current = shown.times(TIME);
  const findings = current.or(heldFindings(config, out).on('finding_id')).aggregate('topk', ['finding_id']);
  const plain = standing(written.select(findingsWithText, { alert: not(OMITTED_ALERT) }));
  const pages = oneEach(plain, ['check', 'severity', ...POD_LABELS]);

  const subjects = from.select(withSubjectLabels(metrics.subjectLabels), { workspace_namespace: '' });
  const { labels: keys } = routingLabels;
  const labels = renamed(subjects).max(...keys, 'command', ...routing);
  return [
    { record: findingsWithText.name, expr: withEnds(findings, written.select(findingsWithText)).text },
    { record: 'driftwatch:finding', expr: plain.without('group', ['check_scope', 'finding_id', ...TEXT_LABELS]).text },
    { record: pageSeries.name, expr: withEnds(pages, written.select(pageSeries)).text },
    {
      record: routingLabels.name,
      expr: labels.or(
        written
          .select(routingLabels)
          .and(out)
          .on(...keys),
      ).text,
    },
    { record: exporterOut.name, expr: out.vector.aggregate('group').text },
  ];
}

/** vmalert cannot mark a series stale whose labels hold `=` or `,`, as texts do. So one that ends is recorded as -1 once. */
function withEnds(current: Vector<string>, itself: Vector<string>): Vector<string> {
  return current.or(standing(itself).times(0).minus(1));
}

export const standing = (recorded: Vector<string>): Vector<string> => recorded.is('>=', 0);

/** Drops what only the hold needs, and these labels, and keeps one text for each series that is left. */
export function oneEach(findings: Vector<string>, dropped: readonly string[]): Vector<string> {
  return findings.without('group', ['check_scope', 'finding_id', 'target', ...dropped]).without('topk', TEXT_LABELS);
}

export function whileOut(from: Source, forgetAfter: number): Match<never> {
  const targets = from.select(up);
  const vanished = targets.over('present_over_time', forgetAfter).unless(targets.on());
  return targets.unless(from.select(metrics.ready).is('==', 1).on('instance')).or(vanished).on();
}

/** The findings of the last evaluation of which no instance can tell whether they are still there. */
function heldFindings(config: BundleConfig, out: Match<never>): Vector<string> {
  const { scraped: from, written } = ruleSources(config);
  const last = standing(written.select(findingsWithText));
  const inScope = from.select(metrics.unchecked, { state: 'unknown' });
  const inTarget = from.select(metrics.unchecked, { check_scope: '', state: 'unknown' });
  const unknown = last
    .and(inScope.on(...KIND, 'check_scope'))
    .or(last.and(inTarget.on(...KIND)))
    .or(last.and(out).unless(from.select(metrics.unchecked).on(...KIND)))
    .unless(from.select(metrics.findings).on(...KIND))
    .unless(pendingTooLong(config, last).on('finding_id'));
  const ends = from.select(metrics.findingUntil).over('last_over_time', REMEMBERED_MS).aggregate('min', ['finding_id']);
  return unknown.or(last.and(ends.is('>', TIME).on('finding_id')));
}

function pendingTooLong(config: BundleConfig, last: Vector<string>): Vector<string> {
  const { written } = ruleSources(config, config.labels);
  const identity = ['alert', ...SUBJECT_LABELS.filter((label) => !POD_LABELS.includes(label))];
  const pendingSince = written
    .select(foreign<string>('ALERTS_FOR_STATE'))
    .ignoring(['alertstate'], 'and', written.select(alertSeries, { alertstate: 'pending' }))
    .relabel('alert', 'alertname')
    .aggregate('min', identity);
  const seenFor = last.each('-', { ...pendingSince.on(...identity), scope: written.scope });
  const waits = ALERTS.map((alert) => timing(config, alert, 'for')).filter((wait) => wait > 0);
  const least = Math.min(PENDING_HOLD_MS.least, ...waits.map((wait) => wait / 2));
  return TIME.within(last.scope)
    .carrying(last.labels)
    .minus(last)
    .is('>', seenFor.call('clamp', least / 1000, PENDING_HOLD_MS.most / 1000));
}
