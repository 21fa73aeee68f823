/** Words what a survey found as a configuration, or as the chart's values. */
import { stringify } from 'yaml';
import { compareText, groupBy } from '../core/grouping.ts';
import { nameSome } from '../core/wording.ts';
import type { ClusterConfig } from '../kubernetes/schema.ts';
import { INSTANCE, type SeenSentinel } from '../sentinel/known.ts';
import type { SeenPlatform, Survey } from './survey.ts';

/** Lines of YAML, and the files that they name, each with what belongs in it. */
export interface Draft {
  readonly lines: readonly string[];
  readonly needs: readonly (readonly [file: string, what: string])[];
}

const yaml = (value: unknown): string =>
  stringify(value, {
    version: '1.1',
    directives: false,
    collectionStyle: 'flow',
    lineWidth: 0,
    flowCollectionPadding: false,
  }).trim();
const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const item = ([first, ...rest]: readonly string[]): string[] => [`- ${first}`, ...indented(rest)];
const fields = (values: object): string[] =>
  Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${yaml(value)}`));
const under = (key: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [`${key}:`, ...indented(lines)] : [];
const together = (drafts: readonly Draft[]): Draft => ({
  lines: drafts.flatMap(({ lines }) => lines),
  needs: drafts.flatMap(({ needs }) => needs),
});

function platformDraft({ type, namespace, release, isServer }: SeenPlatform, all: readonly SeenPlatform[]): Draft {
  if (type === 'jupyterhub') {
    const hubs = all.filter((one) => one.type === type);
    const sharesNamespace = hubs.filter((one) => one.namespace === namespace).length > 1;
    const name = hubs.length > 1 ? `hub-${namespace}${sharesNamespace ? `-${release}` : ''}` : undefined;
    const tokenFile = `${name ?? 'hub'}-token`;
    const url = `http://${sharesNamespace ? `${release}-` : ''}hub.${namespace}.svc:8081`;
    const lines = item(
      fields({ type, name, namespace, selector: sharesNamespace ? `release=${release}` : undefined, url, tokenFile }),
    );
    return {
      lines,
      needs: [
        [
          tokenFile,
          `a token of the hub in ${namespace}, with the scopes list:users and read:servers; check its url too`,
        ],
      ],
    };
  }
  if (type === 'coder') {
    const url = isServer ? `http://coder.${namespace}.svc` : 'https://coder.invalid';
    return {
      lines: item(fields({ type, url, tokenFile: 'coder-token' })),
      needs: [['coder-token', 'a Coder token that may read every workspace; check its url too']],
    };
  }
  if (type !== 'che7') return { lines: item(fields({ type })), needs: [] };
  const database = { url: 'postgres://driftwatch@postgres.invalid/dbche', passwordFile: 'che-password' };
  return {
    lines: item(fields({ type, database })),
    needs: [[database.passwordFile, "the password of a user that may read Che's database; set its url too"]],
  };
}

/** A password is sent to every pod that its entry finds, so each group that has one gets an entry of its own. */
function discoveryDraft(groups: readonly [SeenSentinel, ...SeenSentinel[]], isForChart: boolean): Draft {
  const [{ kind, group, namespace, password }] = groups;
  const passwordFile = password && `${group.replace('/', '-').toLowerCase()}-password`;
  const entry = fields({
    selector: password ? `${kind.selector},${kind.groupLabel}=${group.slice(namespace.length + 1)}` : kind.selector,
    groupLabel: kind.groupLabel === INSTANCE ? undefined : kind.groupLabel,
    namespaces: password && [namespace],
    passwordFile,
  });
  const routing = isForChart
    ? ["# namespaceLabels: { namespace: kubernetes.io/metadata.name } # pages go to the group's own namespace"]
    : [];
  const source =
    password?.secret === undefined
      ? ''
      : `, which is the key ${password.key} of the Secret ${password.secret} in ${namespace}`;
  return {
    lines: [`# ${kind.title}: ${nameSome(groups.map((one) => one.group))}`, ...item([...entry, ...routing])],
    needs: passwordFile === undefined ? [] : [[passwordFile, `the password of the sentinels of ${group}${source}`]],
  };
}

export function draftOf(
  survey: Survey,
  { kubeconfig, context, namespaces }: ClusterConfig,
  isForChart: boolean,
): Draft {
  const { platforms: seen, sentinels, monitorLabels } = survey;
  const platforms = together(seen.map((one) => platformDraft(one, seen)));
  // Of two entries that find a pod, the first has it.
  const sorted = sentinels.toSorted(
    (a, b) => Number(!a.password) - Number(!b.password) || compareText(a.group, b.group),
  );
  const entries = groupBy(sorted, ({ kind, group, password }) =>
    password ? group : `${kind.selector} ${kind.groupLabel}`,
  );
  const discovery = together([...entries.values()].map((groups) => discoveryDraft(groups, isForChart)));
  // In its pod, driftwatch reads the cluster that it runs in.
  const access = fields(isForChart ? { namespaces } : { kubeconfig, context, namespaces });
  const clusters = under('clusters', access.length > 0 ? item(['name: default', ...access]) : []);
  const isEmpty = seen.length + sentinels.length === 0;
  const config = [
    ...(seen.length > 0
      ? under('workspaces', [...clusters, ...under('platforms', platforms.lines)])
      : isEmpty
        ? []
        : clusters),
    ...(isEmpty
      ? [
          '# No platform and no sentinel was found. This watches the platforms that come later.',
          'workspaces:',
          ...indented(clusters),
        ]
      : []),
    ...under('sentinelDiscovery', discovery.lines),
  ];
  const { needs } = together([platforms, discovery]);
  const where = isForChart
    ? 'these keys of a Secret named driftwatch, in the namespace of the release'
    : 'these files, beside this one';
  const header =
    needs.length > 0 ? [`# Still needed: ${where}.`, ...needs.map(([file, what]) => `#   ${file}: ${what}`)] : [];
  if (!isForChart) return { lines: [...header, ...config], needs };

  const monitoring = monitorLabels
    ? [
        ...(Object.keys(monitorLabels).length > 0
          ? [`commonLabels: ${yaml(monitorLabels)} # Prometheus selects monitors and rules by these`]
          : []),
        'serviceMonitor: { enabled: true }',
        'prometheusRule: { enabled: true }',
      ]
    : [
        '# The Prometheus Operator was not found. Scrape port 10180 of each pod, and load the rules of `driftwatch generate`.',
      ];
  const secrets = needs.length > 0 ? ['existingSecrets: [{ name: driftwatch }]'] : [];
  return {
    lines: [
      ...header,
      ...monitoring,
      'dashboards: { configMaps: { enabled: true } }',
      ...secrets,
      ...under('config', config),
    ],
    needs,
  };
}
