/**
 * What each component may do, asked of the source and written as data for the chart. The templates know no verb and no
 * kind: they place each grant in the namespaces, and on the object, that an entry of the configuration names.
 */
import { Document, visit } from 'yaml';
import { groupBy } from '../../src/core/grouping.ts';
import type { ResourceKind } from '../../src/kubernetes/cluster.ts';
import * as builtIn from '../../src/kubernetes/kinds.ts';
import { TWEMPROXY_CONFIGS, twemproxyKinds } from '../../src/twemproxy/source/kinds.ts';
import { objectKinds, orphanRights, type Right, scaleDownRights } from '../../src/workspaces/fixes/rights.ts';
import { kindsRead } from '../../src/workspaces/inputs.ts';
import { platformFor } from '../../src/workspaces/platforms/catalogue.ts';
import { discoverablePlatforms, type PlatformConfig } from '../../src/workspaces/platforms/schema.ts';
import { PLATFORM_TYPES, samplePlatform } from './samples.ts';

const { CONFIG_MAPS, DEPLOYMENTS, NAMESPACES, PODS, resourceName, STATEFUL_SETS } = builtIn;

/** How a grant follows an entry of the configuration: a platform, or an entry of a section. */
interface Placement {
  /** The entry must set one of these keys. `KEY=ITEM` asks for an item in a list. */
  readonly when?: readonly string[];
  /** The key that holds its namespace or namespaces. Where that is not set, those of its cluster. */
  readonly in?: string;
  /** The keys that may name the one object that it is for. The first that is set counts. */
  readonly named?: readonly string[];
  /** It is left out of a fix that only prints its plan, and kept to the namespaces that the fix may change. */
  readonly toApply?: true;
}

interface Grant extends Placement {
  readonly verbs: readonly string[];
  readonly resources: readonly string[];
  /** In this namespace, whatever the entry says. */
  readonly namespace?: string | undefined;
  /** For kinds that lie in no namespace, which are read only where the whole cluster is. */
  readonly clusterWide?: true | undefined;
}

type Need = Right & { readonly placement?: Placement };

const watching = (kinds: readonly ResourceKind[], placement: Placement = {}): Need[] =>
  kinds.flatMap((kind) => [
    { kind, verb: 'list', placement },
    { kind, verb: 'watch', placement },
  ]);

/** The needs that are not among the usual ones, each with this placement. */
function beyond(usual: readonly Need[], needs: readonly Need[], placement: Placement): Need[] {
  const identity = ({ verb, kind }: Need): string => `${verb} ${resourceName(kind)}`;
  const known = new Set(usual.map(identity));
  return needs
    .filter((need) => !known.has(identity(need)))
    .map((need) => ({ ...need, placement: { ...need.placement, ...placement } }));
}

/** A platform that names a namespace has all of its objects there. */
const IN_PLATFORM: Placement = { in: 'namespace' };

function orphanNeeds(config: PlatformConfig, apply: boolean): Need[] {
  return orphanRights(config, { apply }).map((right) => ({
    ...right,
    placement: right.kind.namespaced ? IN_PLATFORM : {},
  }));
}

/** What each component needs for a platform, with the flags that the chart gives it. */
const PLATFORM_NEEDS: Record<string, (config: PlatformConfig) => readonly Need[]> = {
  exporter: (config) => {
    const objects = objectKinds(platformFor(config));
    const read = kindsRead(config).flatMap((kind) => watching([kind], objects.includes(kind) ? IN_PLATFORM : {}));
    // `kubectl exec` runs the commands that pages advise with the exporter's account, and one of them prints a plan.
    return [...read, ...beyond(read, orphanNeeds(config, false), {})];
  },
  'fix-orphans': (config) => {
    const toPlan = orphanNeeds(config, false);
    return [...toPlan, ...beyond(toPlan, orphanNeeds(config, true), { toApply: true })];
  },
  'fix-scale-down': (config) => scaleDownRights({ ...config, protectNodes: true }, { apply: true, watch: true }),
};

/** The template puts the resource of the user's `owner` in the place of this one. */
const OWNER = { apiVersion: 'placeholder/v1', kind: 'Owner', plural: 'owner' };

/** The settings that can add to a platform's needs, by the condition that stands for each. */
const OPTIONS = new Map<string, object>([
  ['owner', { owner: OWNER, database: undefined }],
  ['namespaceOwnerLabel', { namespaceOwnerLabel: 'owner' }],
  ...Object.values(builtIn)
    .filter((kind) => typeof kind === 'object')
    .map(({ plural }): [string, object] => [`extraKinds=${plural}`, { extraKinds: [plural] }]),
]);

function platformNeeds(type: string, needsOf: (config: PlatformConfig) => readonly Need[]): Need[] {
  const needsWith = (settings: object): readonly Need[] => {
    const config = samplePlatform(type, settings);
    return config ? needsOf(config) : [];
  };
  const usual = needsWith({});
  const optional = [...OPTIONS].flatMap(([option, settings]) => beyond(usual, needsWith(settings), { when: [option] }));
  return [...usual, ...optional];
}

const PROXY_PLACEMENTS = new Map<ResourceKind, Placement>([
  [TWEMPROXY_CONFIGS, { when: ['twemproxyConfig'], named: ['twemproxyConfig'] }],
  [CONFIG_MAPS, { named: ['configMap', 'twemproxyConfig'] }],
  [PODS, { when: ['twemproxyConfig', 'pods'] }],
]);

/** What the exporter needs for each entry of a section of the configuration, by the section's key. */
const SECTION_NEEDS: Record<string, readonly Need[]> = {
  workspaces: watching([NAMESPACES], { when: ['namespaceLabels'] }),
  sentinelDiscovery: [
    ...watching([PODS, STATEFUL_SETS, DEPLOYMENTS], { in: 'namespaces' }),
    ...watching([NAMESPACES], { when: ['namespaceLabels'] }),
  ],
  twemproxy: twemproxyKinds.flatMap((kind) =>
    watching([kind], { when: ['cluster'], in: 'namespace', ...PROXY_PLACEMENTS.get(kind) }),
  ),
};

/** One grant for the resources that have the same verbs in the same place. */
function toGrants(needs: readonly Need[]): Grant[] {
  const single = needs.map(({ kind, verb, namespace, placement }) => ({
    verb,
    resource: resourceName(kind),
    place: { namespace, clusterWide: kind.namespaced ? undefined : (true as const), ...placement },
  }));
  const byResource = [...groupBy(single, ({ resource, place }) => JSON.stringify([resource, place])).values()].map(
    (same) => ({ ...same[0], verbs: [...new Set(same.map(({ verb }) => verb))].sort() }),
  );
  return [...groupBy(byResource, ({ verbs, place }) => JSON.stringify([verbs, place])).values()].map((same) => ({
    verbs: same[0].verbs,
    resources: same.map(({ resource }) => resource),
    ...same[0].place,
  }));
}

function mapValues<T, U>(record: Record<string, T>, convert: (value: T) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value)]));
}

/** The text of files/grants.yaml. */
export function grantsFile(): string {
  const platforms = PLATFORM_TYPES.map((type) => [
    type,
    {
      protectNodes: samplePlatform(type)?.protectNodes,
      grants: mapValues(PLATFORM_NEEDS, (needsOf) => toGrants(platformNeeds(type, needsOf))),
    },
  ]);
  const table = {
    discovered: Object.fromEntries(
      Object.keys(PLATFORM_NEEDS).map((component) => [
        component,
        discoverablePlatforms(component === 'exporter' ? 'check' : 'fix').map(({ type }) => ({ type })),
      ]),
    ),
    platforms: Object.fromEntries(platforms),
    sections: mapValues(SECTION_NEEDS, toGrants),
  };
  const document = new Document(table, { aliasDuplicateObjects: false });
  document.commentBefore = ' Written by `npm run generate`. The chart places these grants to make its roles.';
  // One line for each grant.
  visit(document, {
    Map(_, node) {
      node.flow = node.has('verbs');
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
