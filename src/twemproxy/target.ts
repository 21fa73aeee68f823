import { CheckRun } from '../core/check-run.ts';
import type { Moment } from '../core/clock.ts';
import { earliest } from '../core/grouping.ts';
import type { Policy } from '../core/policy.ts';
import type { Evaluation, Lookup, SourceStatus, Target, TargetContext } from '../core/target.ts';
import type { Cluster } from '../kubernetes/cluster.ts';
import type { Counters } from '../metrics/counters.ts';
import { Series } from '../metrics/series.ts';
import type { SentinelGroup } from '../sentinel/model/group-view.ts';
import { ROUTING_CHECKS, TWEMPROXY_CHECKS } from './checks/index.ts';
import { evaluatePool, evaluateTraffic } from './evaluate.ts';
import * as metrics from './metrics.ts';
import { aimAt } from './model/aim.ts';
import { Backends } from './model/backends.ts';
import { Edits } from './model/edits.ts';
import { probedRoutes } from './model/probed-routes.ts';
import { Processes } from './model/processes.ts';
import { type Routing, runningRoutes } from './model/routing.ts';
import { configuredIntents, type Discovery, type Layout } from './model/snapshot.ts';
import { StatsLedger } from './model/stats-series.ts';
import { pruneTimeOnMaster, TimeOnMaster } from './model/time-on-master.ts';
import { errorOfProxy, notesOfProxy } from './model/troubles.ts';
import type { ProxyConfig } from './schema.ts';
import { discoverInCluster } from './source/cluster-discovery.ts';
import { discoverInFile } from './source/file-discovery.ts';
import { Fleet } from './source/fleet.ts';
import { HostNames } from './source/host-names.ts';
import type { Pace } from './source/poller.ts';

/** One configured proxy, checked against the view of its Sentinel group. */
export class Twemproxy implements Target {
  readonly #config: ProxyConfig;
  readonly #group: SentinelGroup;
  readonly #cluster: Cluster | undefined;
  readonly #counters: Counters;
  readonly #pace: Pace;
  readonly #fleet: Fleet;
  readonly #hostNames: HostNames;
  readonly #ledger: StatsLedger;
  readonly #processes: Processes;
  readonly #edits: Edits;
  readonly #timeOnMaster = new TimeOnMaster();
  #discovery: Discovery | undefined;
  /** The one that the fleet follows. */
  #layout: Layout | undefined;
  #sightings: ReadonlyMap<string, string> = new Map();
  #settled = false;

  constructor(
    config: ProxyConfig,
    group: SentinelGroup,
    cluster: Cluster | undefined,
    { changed, counters, once }: TargetContext,
    previous: Twemproxy | undefined,
  ) {
    this.#config = config;
    this.#group = group;
    this.#cluster = cluster;
    this.#counters = counters;
    this.#pace = { interval: config.pollInterval, timeout: config.timeout, once, changed };
    this.#fleet = new Fleet(config, this.#pace);
    this.#hostNames = new HostNames(this.#pace);
    this.#ledger = previous ? previous.#ledger : new StatsLedger();
    this.#edits = previous ? previous.#edits : new Edits();
    this.#processes = previous ? previous.#processes : new Processes();
  }

  start(): void {
    const changed = (): void => {
      if (!this.#discovery) return;
      this.#layout = this.#discovery.layout();
      this.#fleet.follow(this.#layout);
      this.#pace.changed();
    };
    this.#discovery = this.#cluster
      ? discoverInCluster(this.#config, this.#cluster, changed)
      : discoverInFile(this.#config.configFile ?? '', configuredIntents(this.#config), { ...this.#pace, changed });
    changed();
  }

  stop(): void {
    this.#discovery?.stop();
    this.#discovery = undefined;
    this.#layout = undefined;
    this.#fleet.stop();
    this.#hostNames.follow([]);
  }

  evaluate(moment: Moment, policy?: Policy): Evaluation {
    const layout = this.#layout;
    if (!layout) return { settled: false, sources: [] };
    const { name, probe, pollInterval, statsAddress, pods } = this.#config;
    const { instances } = this.#fleet;
    const view = this.#group.view();
    const shards = view.value;
    const checks = new CheckRun(name, moment.now, policy);
    const { gauges } = checks;

    this.#recordProcesses(layout);
    const backends = shards && new Backends(shards, (host) => this.#hostNames.addressesOf(host), this.#sightings);
    const routings = this.#routings(layout, backends);
    if (backends) this.#sightings = backends.sightings;
    const hosts = [...(backends?.hosts ?? [])];
    const aim = aimAt(this.#config, layout.pods?.value ?? [], this.#group.aim(), this.#cluster?.kubectl);
    const hasStatistics = (statsAddress ?? pods?.statsPort) !== undefined;
    const followEdits = (pool: string, isMisrouted: boolean): number | undefined => {
      const inFile = layout.file.value?.pools.get(pool);
      return inFile && this.#edits.follow(inFile, isMisrouted, moment.now);
    };
    const setting = { checks, aim, redis_group: this.#group.name, hasStatistics, followEdits };
    for (const routing of routings) evaluatePool(routing, shards ?? [], setting);
    const processes = instances.flatMap(
      ({ pod, stats }) => (stats?.reading.value && this.#processes.of(pod?.name)) ?? [],
    );
    const areAllKnown = instances.every(
      ({ pod, stats }) => stats?.reading.value !== undefined || pod?.isReady === false,
    );
    evaluateTraffic({ proxy: name, processes, areAllKnown }, layout.file.value?.pools, routings, setting);
    const intents = layout.intents.value;
    const isDiscovered = intents !== undefined && (!probe || arePodsKnown(layout));
    gauges.add(metrics.discovered, { proxy: name }, isDiscovered);
    const isCounting = this.#timeOnMaster.count(routings, moment, this.#counters);
    if (intents)
      pruneTimeOnMaster(intents, routings, shards && new Set(shards.map((shard) => shard.name)), this.#counters);
    this.#describe(layout, gauges);

    const isLoading =
      [layout.intents, layout.file, layout.pods].some((reading) => reading?.state === 'loading') ||
      instances.some((instance) => instance.isLoading) ||
      hosts.some((host) => this.#hostNames.addressesOf(host).state === 'loading');
    this.#settled ||= !isLoading && view.state !== 'loading';
    const error = errorOfProxy(layout, instances, routings);
    if (!shards || !isDiscovered || routings.length === 0) checks.skip(ROUTING_CHECKS);
    const checked = checks.result(TWEMPROXY_CHECKS);
    return {
      ...checked,
      settled: this.#settled,
      sources: this.#settled || !isLoading || error !== null ? [this.#status(error)] : [],
      // The time on a master must keep growing, though nothing else may bring an evaluation.
      nextRun: Math.min(checked.nextRun, isCounting ? moment.now + pollInterval : Infinity),
      lookups: hosts.map((name) => ({ source: 'dns', name })),
      whyOff: hasStatistics ? undefined : "They need the proxy's statistics: set statsAddress, or pods.statsPort.",
      notes: notesOfProxy(this.#config, layout, instances, routings),
    };
  }

  lookUp(lookups: readonly Lookup[]): void {
    this.#hostNames.follow(lookups.map(({ name }) => name));
  }

  /** `answered` is asked for at each look, since a read that finds no change brings no evaluation. */
  #status(error: string | null): SourceStatus {
    const lastAnswers = (): (number | undefined)[] => [
      this.#discovery?.answered?.(),
      ...this.#fleet.instances.filter(({ pod }) => pod?.isReady !== false).map(({ answered }) => answered),
    ];
    return {
      source: 'twemproxy',
      target: this.#config.name,
      error,
      get answered() {
        return earliest(lastAnswers());
      },
    };
  }

  #recordProcesses(layout: Layout): void {
    const instances = this.#fleet.instances.filter(({ stats }) => stats);
    if (layout.file.value) this.#processes.recordFile(layout.file.value);
    for (const { pod, stats } of instances) {
      if (stats?.reading.value) this.#processes.recordStats(pod?.name, stats.reading.value);
    }
    if (arePodsKnown(layout)) this.#processes.keepOnly(instances.map(({ pod }) => pod?.name));
  }

  #routings(layout: Layout, backends: Backends | undefined): Routing[] {
    const { instances } = this.#fleet;
    const areAllKnown = instances.every(({ pod }) => this.#processes.of(pod?.name) || pod?.isReady === false);
    return [...(layout.intents.value ?? [])].flatMap(([pool, intent]): Routing[] => {
      const inFile = layout.file.value?.pools.get(pool);
      if (!this.#config.probe) {
        const routes = inFile && backends && runningRoutes(inFile, backends, this.#processes.all, areAllKnown);
        return [{ ...intent, labels: { proxy: this.#config.name, pool }, ...routes }];
      }
      return instances.map(({ labels, probes, stats }) => {
        const answers = probes.get(pool)?.reading.value;
        const routes =
          answers && backends && probedRoutes(answers, inFile, stats?.reading.value?.pools.get(pool), backends);
        return { ...intent, labels: { ...labels, pool }, ...routes };
      });
    });
  }

  /** The series that need no Sentinel: what there is, whether it answers, and its statistics. */
  #describe(layout: Layout, gauges: Series): void {
    const { name: proxy, namespace: proxy_namespace, twemproxyConfig: twemproxy_config } = this.#config;
    const { instances } = this.#fleet;
    const place = { ...(proxy_namespace && { proxy_namespace }), ...(twemproxy_config && { twemproxy_config }) };
    gauges.add(metrics.proxyInfo, { proxy, redis_group: this.#group.name, ...place }, 1);
    for (const { pod, labels, stats, probes } of instances) {
      if (pod && proxy_namespace) {
        gauges.add(metrics.podInfo, { proxy, proxy_namespace, proxy_pod: pod.name, track: pod.track }, 1);
      }
      for (const [pool, { reading }] of probes) {
        const isUp = reading.state === 'ready' && [...reading.value.values()].every(({ reached }) => reached);
        if (reading.state !== 'loading') gauges.add(metrics.probeUp, { ...labels, pool }, isUp);
      }
      if (!stats || stats.reading.state === 'loading') continue;
      gauges.add(metrics.statsUp, labels, stats.reading.state === 'ready');
      if (stats.reading.state === 'ready') this.#ledger.record(labels, stats.reading.value, gauges, this.#counters);
    }
    if (!arePodsKnown(layout)) return;
    this.#ledger.prune(
      instances.flatMap(({ stats, labels }) => (stats ? [labels] : [])),
      this.#counters,
    );
  }
}

const arePodsKnown = ({ pods }: Layout): boolean => pods === undefined || pods.state === 'ready';
