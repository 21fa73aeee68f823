import { groupBy } from '../../core/grouping.ts';
import type { Log } from '../../core/log.ts';
import type { TargetContext } from '../../core/target.ts';
import type { Counters } from '../../metrics/counters.ts';
import type { Metric } from '../../metrics/declare.ts';
import * as metrics from '../metrics.ts';
import { FailoverLog } from './failover-log.ts';
import type { Listings } from './majority.ts';
import { isAlive } from './replica-state.ts';
import { RestartWatch } from './restarts.ts';
import {
  ABORT_PREFIX,
  type ServerEntry,
  listingsByShard,
  mostAnswer,
  type Roster,
  type SentinelEvent,
  type ShardSnapshot,
} from './snapshot.ts';

interface ShardHistory {
  failovers: FailoverLog;
  readonly restarts: RestartWatch;
  /** By sentinel, then by server: whether an outage is open. */
  readonly outages: Map<string, Map<string, boolean>>;
}

/** An operator that promotes removes the shard from the sentinels, and has them monitor it again. */
const REMOVED_KEPT_MS = 5 * 60_000;

const COUNTED_BY_EVENT: ReadonlyMap<string, Metric<'redis_group' | 'sentinel' | 'shard'>> = new Map([
  ['server +odown', metrics.odowns],
  ['peer +sdown', metrics.peerSdowns],
  ['peer -sdown', metrics.peerSdownsCleared],
]);

const serversOf = ({ master, replicas }: ShardSnapshot): ServerEntry[] => [master, ...replicas];

/** All that a group remembers from poll to poll: its counters, and what it takes to count nothing twice. */
export class History {
  readonly #group: string;
  readonly #counters: Counters;
  /** The same, for those that have the label `sentinel`; undefined if they are turned off. */
  readonly #perSentinel: Counters | undefined;
  readonly #log: Log;
  readonly #record: TargetContext['record'];
  readonly #shards: Map<string, ShardHistory>;
  /** The servers of each shard from before a reload, until the shard is seen again. */
  readonly #inherited = new Map<string, ReadonlySet<string>>();
  /** With when each was removed, on the monotonic clock. */
  readonly #removed = new Map<string, { readonly failovers: FailoverLog; readonly at: number }>();

  constructor(
    { name, perSentinelSeries }: { readonly name: string; readonly perSentinelSeries: boolean },
    { counters, log, record }: Pick<TargetContext, 'counters' | 'log' | 'record'>,
    previous?: History,
  ) {
    this.#group = name;
    this.#counters = counters;
    this.#perSentinel = perSentinelSeries ? counters : undefined;
    this.#log = log;
    this.#record = record;
    this.#shards = new Map(previous && previous.#shards);
    for (const [shard, { outages }] of this.#shards) {
      this.#inherited.set(shard, new Set([...outages.values()].flatMap((servers) => [...servers.keys()])));
      // Counters that were off start when their sentinel is met again.
      if (previous && !previous.#perSentinel) outages.clear();
    }
    if (!perSentinelSeries) counters.retain(({ sentinel }) => sentinel === undefined);
  }

  /** Every shard that is not known to be gone. */
  get shards(): ReadonlyMap<string, Readonly<Omit<ShardHistory, 'outages'>>> {
    return this.#shards;
  }

  /** Takes in what one sentinel has just said: its snapshot in `roster`, if it answers, and the events that came too. */
  record(sentinel: string, events: readonly SentinelEvent[], roster: Roster): void {
    for (const [shard, own] of groupBy(events, (event) => event.shard)) {
      const history = this.#shards.get(shard);
      history?.failovers.intent.hear(own, (server) => history.outages.get(sentinel)?.get(server) === false);
    }
    for (const [shard, snapshot] of roster.answering.get(sentinel)?.shards ?? []) {
      const outages = this.#outages(sentinel, shard);
      for (const server of serversOf(snapshot)) {
        if (!outages.has(server.name)) this.#meetServer(sentinel, shard, server);
        // A dead master stays in the one outage as it becomes a replica, though the switch clears its flag.
        else if (server.sdown || isAlive(server)) this.#setDown(sentinel, shard, server.name, server.sdown);
      }
    }
    // Whether an event is older or newer than the snapshot, each change of state is counted once.
    for (const event of events) this.#countEvent(sentinel, event);

    const listed = listingsByShard(roster);
    for (const [shard, history] of this.#shards) {
      const listings = listed.get(shard);
      if (!listings) {
        history.failovers.mark.loseSight();
        continue;
      }
      this.#countFailover(shard, history, listings, roster);
      this.#countRestart(shard, history, listings);
    }
  }

  /** Ends the counters of sentinels that have left and are not `awaited`, and of shards and servers that most sentinels say are gone. */
  prune(roster: Roster, awaited: readonly string[] = []): void {
    const listed = mostAnswer(roster) ? listingsByShard(roster) : undefined;
    let ended = false;
    const keepOnly = (entries: Map<string, unknown>, keep: (key: string) => boolean): void => {
      for (const key of entries.keys()) if (!keep(key)) ended = entries.delete(key);
    };
    for (const [shard, { at }] of this.#removed)
      if (performance.now() - at > REMOVED_KEPT_MS) this.#removed.delete(shard);
    for (const [shard, { failovers }] of this.#shards) {
      if (listed?.has(shard) === false) this.#removed.set(shard, { failovers, at: performance.now() });
    }
    keepOnly(this.#shards, (shard) => listed?.has(shard) ?? true);
    for (const [shard, { outages }] of this.#shards) {
      keepOnly(outages, (sentinel) => roster.names.includes(sentinel) || awaited.includes(sentinel));
      if (!listed) continue;
      const names = new Set<string>();
      for (const listing of listed.get(shard) ?? []) for (const { name } of serversOf(listing)) names.add(name);
      for (const servers of outages.values()) keepOnly(servers, (server) => names.has(server));
    }
    if (!ended) return;
    this.#counters.retain(({ shard = '', sentinel, redis_server }) => {
      if (sentinel === undefined) return this.#shards.has(shard);
      const servers = this.#shards.get(shard)?.outages.get(sentinel);
      return servers !== undefined && (redis_server === undefined || servers.has(redis_server));
    });
  }

  /** The outages that a sentinel sees in a shard. The counters of both start here. */
  #outages(sentinel: string, shard: string): Map<string, boolean> {
    const redis_group = this.#group;
    let history = this.#shards.get(shard);
    if (!history) {
      const failovers = this.#removed.get(shard)?.failovers.resumed() ?? new FailoverLog();
      this.#removed.delete(shard);
      history = { failovers, restarts: new RestartWatch(), outages: new Map() };
      this.#shards.set(shard, history);
      this.#counters.add(metrics.failovers, { redis_group, shard }, failovers.total);
      this.#counters.ensure(metrics.masterRestarts, { redis_group, shard });
      for (const reason of metrics.ABORT_REASONS) {
        this.#counters.ensure(metrics.failoverAborts, { redis_group, shard, reason });
      }
    }
    let outages = history.outages.get(sentinel);
    if (!outages) {
      history.outages.set(sentinel, (outages = new Map<string, boolean>()));
      const labels = { redis_group, sentinel, shard };
      for (const metric of COUNTED_BY_EVENT.values()) this.#perSentinel?.ensure(metric, labels);
    }
    return outages;
  }

  /** A server that is down when first seen went down before anyone was counting. */
  #meetServer(sentinel: string, shard: string, { name, sdown }: ServerEntry): void {
    const labels = { redis_group: this.#group, sentinel, shard, redis_server: name };
    this.#perSentinel?.ensure(metrics.sdowns, labels);
    this.#perSentinel?.ensure(metrics.sdownsCleared, labels);
    this.#outages(sentinel, shard).set(name, sdown);
  }

  #setDown(sentinel: string, shard: string, server: string, down: boolean): void {
    const outages = this.#shards.get(shard)?.outages.get(sentinel);
    if (!outages?.has(server) || outages.get(server) === down) return;
    outages.set(server, down);
    const labels = { redis_group: this.#group, sentinel, shard, redis_server: server };
    this.#perSentinel?.add(down ? metrics.sdowns : metrics.sdownsCleared, labels);
  }

  #countEvent(sentinel: string, { channel, shard, about, name }: SentinelEvent): void {
    if (!this.#shards.get(shard)?.outages.has(sentinel)) return;
    const redis_group = this.#group;
    const metric = COUNTED_BY_EVENT.get(`${about} ${channel}`);
    const reason = metrics.ABORT_REASONS.find((known) => channel === ABORT_PREFIX + known);
    if (metric) {
      this.#perSentinel?.add(metric, { redis_group, sentinel, shard });
    } else if (channel === '+sdown' || channel === '-sdown') {
      this.#setDown(sentinel, shard, name, channel === '+sdown');
    } else if (reason) {
      this.#counters.add(metrics.failoverAborts, { redis_group, shard, reason });
      this.#log.warn({ redis_group, shard, sentinel, reason }, 'failover aborted');
      const message = `Sentinel ${sentinel} gave up a failover of ${shard} (${reason}).`;
      this.#record({
        type: 'failover-aborted',
        time: Date.now(),
        subject: { redis_group, shard },
        details: { reason },
        alert: 'SentinelFailoverAborted',
        reason,
        message,
      });
    }
  }

  #countFailover(shard: string, history: ShardHistory, listings: Listings, roster: Roster): void {
    // A reload may have pointed the group at another deployment, whose shards only share the names.
    const known = this.#inherited.get(shard);
    if (known?.size && !listings.flatMap(serversOf).some(({ name }) => known.has(name)))
      history.failovers = new FailoverLog();
    this.#inherited.delete(shard);
    const failover = history.failovers.observe(listings, roster);
    if (!failover) return;
    const labels = { redis_group: this.#group, shard };
    this.#counters.add(metrics.failovers, labels);
    const { from, to, at, isPlanned } = failover;
    const details = { from, to, planned: String(isPlanned) };
    this.#log.warn({ ...labels, ...details }, 'failover');
    const message = `Shard ${shard} failed over from ${from} to ${to}, ${isPlanned ? 'as planned' : 'unplanned'}.`;
    this.#record({
      type: 'failover',
      time: at,
      subject: labels,
      details,
      message,
      alert: 'SentinelFailover',
      values: { OLD: from },
      cases: isPlanned ? ['planned'] : [],
    });
  }

  #countRestart(shard: string, { restarts }: ShardHistory, listings: Listings): void {
    const restart = restarts.observe(listings);
    if (!restart) return;
    const labels = { redis_group: this.#group, shard };
    const subject = { ...labels, redis_server: restart.server };
    this.#counters.add(metrics.masterRestarts, labels);
    this.#log.warn(subject, 'master restarted');
    const message = `The master ${restart.server} of ${shard} restarted, with no failover.`;
    this.#record({ type: 'master-restarted', time: restart.at, subject, message });
  }
}
