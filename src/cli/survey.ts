/** Looks at a cluster for what driftwatch could watch there. It reads pods and resources, and never a Secret. */
import { uniqueBy } from '../core/grouping.ts';
import type { Evaluation, Obtain, Target } from '../core/target.ts';
import type { Cluster, Query, ResourceKind, Watch } from '../kubernetes/cluster.ts';
import { PODS } from '../kubernetes/kinds.ts';
import { labelOf, recordAt } from '../kubernetes/raw.ts';
import { type SeenSentinel, seenSentinel, SENTINEL_KINDS } from '../sentinel/known.ts';
import { platformFor } from '../workspaces/platforms/catalogue.ts';
import { discoverablePlatforms } from '../workspaces/platforms/schema.ts';

/** The platforms whose records are in an API or a database, and a pod that shows one to be here. */
const BY_POD = [
  { type: 'jupyterhub', labelSelector: 'app=jupyterhub,component in (hub,singleuser-server)' },
  { type: 'coder', labelSelector: 'app.kubernetes.io/name in (coder,coder-workspace)' },
  { type: 'che7', labelSelector: 'che.workspace_id' },
] as const;

const monitoring = (kind: string, plural: string): ResourceKind => ({
  group: 'monitoring.coreos.com',
  version: 'v1',
  kind,
  plural,
  namespaced: true,
});

export interface SeenPlatform {
  readonly type: string;
  readonly namespace?: string;
  /** Of a hub. */
  readonly release?: string | undefined;
  /** Whether the pod is the platform's own, and no workspace. */
  readonly isServer?: boolean;
}

export class Survey implements Target {
  readonly #watches: Watch<unknown>[] = [];
  readonly #sentinels: readonly Watch<SeenSentinel>[];
  readonly #platforms: readonly Watch<SeenPlatform>[];
  readonly #resources: readonly (readonly [string, Watch<never>])[];
  readonly #prometheuses: Watch<object> | undefined;
  readonly #monitors: Watch<never> | undefined;

  /** A brief one asks only for the pods that have known labels. */
  constructor(cluster: Cluster, changed: () => void, depth: 'brief' | 'full') {
    const watch = <T>(query: Query<T>): Watch<T> => {
      const opened = cluster.watch({ optional: true, ...query }, changed);
      this.#watches.push(opened);
      return opened;
    };
    const isFull = depth === 'full';
    const selectors = isFull ? [undefined] : SENTINEL_KINDS.map(({ selector }) => selector);
    this.#sentinels = selectors.map((labelSelector) =>
      watch({ kind: PODS, labelSelector, optional: !isFull, project: seenSentinel }),
    );
    this.#platforms = BY_POD.map(({ type, labelSelector }) =>
      watch({
        kind: PODS,
        labelSelector,
        project: (pod, { namespace }) => ({
          type,
          namespace,
          release: labelOf(pod, 'release'),
          isServer: labelOf(pod, 'app.kubernetes.io/name') === type,
        }),
      }),
    );
    const served = (kind: ResourceKind): Watch<never> => watch<never>({ kind, project: () => undefined });
    this.#resources = (isFull ? discoverablePlatforms() : []).flatMap((config) => {
      const kind = platformFor(config).resource?.kind;
      return kind ? [[config.type, served(kind)] as const] : [];
    });
    this.#monitors = isFull ? served(monitoring('ServiceMonitor', 'servicemonitors')) : undefined;
    const project: Query<object>['project'] = (raw) => ({
      ...recordAt(raw, 'spec', 'ruleSelector', 'matchLabels'),
      ...recordAt(raw, 'spec', 'serviceMonitorSelector', 'matchLabels'),
    });
    this.#prometheuses = isFull ? watch({ kind: monitoring('Prometheus', 'prometheuses'), project }) : undefined;
  }

  start(): void {}

  stop(): void {
    for (const watch of this.#watches) watch.close();
  }

  evaluate(): Evaluation {
    return { settled: this.#watches.every((watch) => watch.listing().state !== 'loading'), sources: [] };
  }

  /** One pod of each group. */
  get sentinels(): SeenSentinel[] {
    return uniqueBy(
      this.#sentinels.flatMap((watch) => watch.listing().value ?? []),
      ({ group }) => group,
    );
  }

  /** Each hub, and each other platform once. */
  get platforms(): SeenPlatform[] {
    const byPod = this.#platforms
      .flatMap((watch) => watch.listing().value ?? [])
      .sort((a, b) => Number(b.isServer) - Number(a.isServer));
    return [
      ...this.#resources.filter(([, watch]) => watch.listing().state === 'ready').map(([type]) => ({ type })),
      ...uniqueBy(byPod, ({ type, namespace, release }) => (type === 'jupyterhub' ? `${namespace}/${release}` : type)),
    ];
  }

  /** Undefined without the Prometheus Operator. Else the labels that its Prometheus asks of monitors and rules. */
  get monitorLabels(): object | undefined {
    return this.#monitors?.listing().state === 'ready' ? (this.#prometheuses?.listing().value?.[0] ?? {}) : undefined;
  }
}

export function openSurvey(cluster: Cluster, depth: 'brief' | 'full', obtain: Obtain): Survey {
  return obtain({
    type: Survey,
    kind: 'kubernetes',
    noun: 'cluster',
    name: cluster.name,
    settings: depth,
    needs: [cluster],
    open: ({ changed }) => new Survey(cluster, changed, depth),
  });
}
