/** What `check` saw in a cluster and does not watch. */
import type { Config } from '../config/config.ts';
import { counted, nameSome, shellWord } from '../core/wording.ts';
import { asWords } from '../kubernetes/kubectl.ts';
import { matchesLabels, parseLabelSelector } from '../kubernetes/selector.ts';
import type { ClusterFlags } from './cluster-flags.ts';
import type { Survey } from './survey.ts';

export function describeUnwatched(
  surveys: readonly Survey[],
  config: Config,
  flags: ClusterFlags,
  hasFile: boolean,
): string | undefined {
  const { sentinel, sentinelDiscovery, workspaces } = config;
  const entries = sentinelDiscovery.map(({ selector, namespaces }) => ({
    selector: parseLabelSelector(selector),
    namespaces,
  }));
  // Nothing tells which pods are behind an address.
  const groups = (sentinel.length > 0 ? [] : surveys.flatMap(({ sentinels }) => sentinels))
    .filter(
      ({ labels, namespace }) =>
        !entries.some(
          ({ selector, namespaces }) => matchesLabels(selector, labels) && (namespaces?.includes(namespace) ?? true),
        ),
    )
    .map(({ group }) => group);
  const types = new Set(surveys.flatMap(({ platforms }) => platforms).map(({ type }) => type));
  const platforms = [...types].filter((type) => !workspaces?.platforms.some((one) => one.type === type));
  const seen = [
    ...platforms,
    ...(groups.length > 0 ? [`${counted(groups.length, 'Sentinel group')} (${nameSome(groups.sort())})`] : []),
  ];
  if (seen.length === 0) return undefined;
  const init = [
    'driftwatch init',
    ...asWords(flags),
    ...(flags.namespace ?? []).map((name) => `-n ${shellWord(name)}`),
  ].join(' ');
  const how = hasFile
    ? `"${init}" prints what to add to the configuration`
    : `To watch them, run "${init} > driftwatch.yaml", and then "driftwatch check --config.file driftwatch.yaml"`;
  return `Seen, and not watched: ${nameSome(seen, Infinity)}. ${how}.`;
}
