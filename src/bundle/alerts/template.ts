/** Turns an alert's texts into Prometheus templates. None of them runs a query. */
import { escapeUnprintable } from '../../core/json.ts';
import { CHECKS } from '../../domains.ts';
import type { Vector } from '../promql.ts';
import type { BundleConfig } from '../schema.ts';
import { quoted } from '../selector.ts';
import type { AlertContext } from './alert.ts';
import type { ListedAlert } from './list.ts';

/** The labels that are also variables of a dashboard. */
export const BOARD_VARIABLES = [...new Set(CHECKS.flatMap(({ scope }) => scope.variables))];

/** Prometheus expands labels and annotations as Go templates. */
export function asTemplate(text: string): string {
  return text.includes('{{') || escapeUnprintable(text) !== text ? `{{ ${quoted(text)} }}` : text;
}

function withLabels(words: string): string {
  return words.replaceAll(/\{(\w+)(?:\|([^}]*))?\}/g, (_, label: string, fallback?: string) =>
    fallback === undefined ? `{{ $labels.${label} }}` : `{{ or $labels.${label} ${quoted(fallback)} }}`,
  );
}

/** `texts` are the labels of text that `expr` carries. Without a base URL, a link is relative. */
export function annotationsOf(
  { name, summary, description, command = 'driftwatch check', board, check }: ListedAlert,
  expr: Vector<string>,
  texts: readonly string[],
  context: AlertContext,
  { runbookBaseUrl = 'runbooks/', grafanaUrl = '' }: BundleConfig,
): Record<string, string> {
  const words = typeof description === 'function' ? description(context) : description;
  const sentences = [words, check && texts.includes('note') && '{note}'].filter(Boolean);
  const chosen = [
    ...expr.scope.filter((label) => label === 'job' || label === 'cluster'),
    ...BOARD_VARIABLES.filter((label) => expr.labels.includes(label)),
  ];
  // A label that the summary names with no fallback is always there.
  const valueOf = (label: string): string =>
    (label === 'job' && check) || summary.includes(`{${label}}`)
      ? `urlquery $labels.${label}`
      : `or $labels.${label} "All" | urlquery`;
  const query = [
    ...chosen.map((label) => `var-${label}={{ ${valueOf(label)} }}`),
    ...(check && texts.includes('vars') ? ['{{ $labels.vars }}'] : []),
  ];
  return {
    summary: withLabels(summary),
    description: withLabels(sentences.join(' ')),
    command: texts.includes('command') ? `{{ or $labels.command ${quoted(command)} }}` : command,
    runbook_url: asTemplate(`${runbookBaseUrl}${name}.md`),
    dashboard_url: `${grafanaUrl}d/driftwatch-${board}?${query.join('&')}`,
  };
}
