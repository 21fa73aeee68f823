import type { Moment } from '../core/clock.ts';
import { fill } from '../core/commands.ts';
import type { UserLabels } from '../core/labels.ts';
import type { Policy } from '../core/policy.ts';
import { failed, LOADING } from '../core/reading.ts';
import type { Evaluation, TargetContext } from '../core/target.ts';
import type { Aim } from '../core/topic.ts';
import type { Series } from '../metrics/series.ts';
import { evaluateGroup } from './evaluate.ts';
import { Claims } from './model/claims.ts';
import type { Shard } from './model/consensus.ts';
import type { GroupView, SentinelGroup } from './model/group-view.ts';
import { History } from './model/history.ts';
import { GroupLabels } from './model/labels.ts';
import type { Roster, SentinelEvent, Snapshot } from './model/snapshot.ts';
import type { GroupConfig } from './schema.ts';
import type { Endpoints, Listeners } from './source/endpoints.ts';
import { sourceTopicOf, topicsOf } from './topics.ts';
import type { Link } from './source/link.ts';

interface RollCall {
  readonly roster: Roster;
  readonly down: readonly string[];
  readonly unready: ReadonlySet<string>;
  /** Links to a sentinel that another link already speaks for, with the name of that one. */
  readonly aliases: ReadonlyMap<Link, string>;
}

/** driftwatch cannot tell whether a sentinel that it does not read is in TILT, or would vote. */
function noteUnconfigured(group: string, { names, answering }: Roster): string[] {
  let known = 0;
  for (const { shards } of answering.values()) {
    for (const { master } of shards.values()) known = Math.max(known, master.knownSentinels);
  }
  if (known <= names.length) return [];
  return [
    `the sentinels of ${group} know of ${known} sentinels, but only ${names.length} of them can be read at the configured addresses; add the others or, if they are gone, run SENTINEL RESET on one at a time`,
  ];
}

function infoCommand(aim: Aim): string | undefined {
  const topic = { subject: {}, message: '', aim };
  const { text, unset } = fill('redis-cli -u "redis://${SENTINEL:?}" INFO sentinel', topic, true);
  return unset.length === 0 ? text : undefined;
}

/** A group of sentinels that is being watched. */
export class WatchedGroup implements SentinelGroup {
  readonly name: string;
  readonly labels: UserLabels | undefined;
  readonly #config: GroupConfig;
  readonly #endpoints: Endpoints;
  readonly #history: History;
  readonly #labels: GroupLabels;
  readonly #changed: () => void;
  readonly #claims: Claims;
  #view: GroupView = LOADING;
  #aim: Aim | undefined;
  #gauges: Series | undefined;
  #settled = false;

  constructor(
    config: GroupConfig,
    endpointsOf: (listeners: Listeners) => Endpoints,
    context: TargetContext,
    previous?: WatchedGroup,
  ) {
    const { name } = config;
    const { changed, once } = context;
    this.name = name;
    this.labels = config.labels;
    this.#config = config;
    this.#changed = changed;
    this.#claims = context.shared(Claims);
    // An event's commands are aimed at the group as it is when they are read.
    const aim: Aim = {
      valuesOf: (topic) => this.#aim?.valuesOf(topic) ?? {},
      reach: (command, ...rest) => this.#aim?.reach?.(command, ...rest) ?? command,
    };
    const record: TargetContext['record'] = (event) => context.record({ ...event, aim });
    this.#history = new History(config, { ...context, record }, previous && previous.#history);
    this.#labels = new GroupLabels(name);
    this.#endpoints = endpointsOf({
      once,
      onReport: (link, events) => this.#onReport(link, events),
      onChange: () => this.#onChange(),
    });
  }

  start(): void {
    this.#endpoints.start();
  }

  stop(): void {
    this.#endpoints.stop();
    this.#claims.withdraw(this);
  }

  view(): GroupView {
    return this.#view;
  }

  aim(): Aim | undefined {
    return this.#aim;
  }

  evaluate(moment: Moment, policy?: Policy): Evaluation {
    // Should a check throw, no proxy may go on with the view before it.
    this.#view = failed('the group could not be checked');
    const { roster, down, unready, aliases } = this.#rollCall();
    const settled = this.#settled;
    const loginFailures = this.#endpoints.current
      .flatMap(({ links }) => links)
      .filter((link) => link.loginFailed).length;
    const state = { config: this.#config, roster, down, unready, loginFailures, settled, history: this.#history };
    const reach = this.#endpoints.reach(roster);
    const { masterLabels } = this.#endpoints;
    const claim = (shards: readonly Shard[]): Shard[] => {
      this.#claims.stake(this, this.name, shards, this.#changed);
      return shards.map((shard) => {
        const contested = this.#claims.contestedIn(shard);
        return contested ? { ...shard, contested } : shard;
      });
    };
    const { view, aim, ...checked } = evaluateGroup(
      { ...state, reach, masterLabels, claim, earlier: this.#gauges },
      this.#labels,
      moment,
      policy,
    );
    [this.#view, this.#aim, this.#gauges] = [view, aim, checked.gauges];
    const notes = [
      ...[...aliases].map(([link, first]) => `${link.name} is the same sentinel as ${first}, and counts once`),
      ...[...roster.answering].flatMap(([sentinel, { refusals, shards }]) =>
        (shards.size === 0 ? ['monitors no shard', ...refusals] : refusals).map((text) => `${sentinel} ${text}`),
      ),
      ...(settled && this.#config.expect.sentinels === undefined ? noteUnconfigured(this.name, roster) : []),
    ];
    return {
      settled,
      sources: this.#endpoints.current.flatMap((endpoint) => endpoint.status() ?? []),
      notes,
      topics: () => topicsOf(this.name, view, roster, aim),
      sourceTopic: settled ? sourceTopicOf(this.name, roster, loginFailures, aim) : undefined,
      counts: { shards: view.value?.length ?? 0 },
      command: this.#endpoints.listCommand?.() ?? infoCommand(aim),
      ...checked,
    };
  }

  /** Counts at each report, not at each evaluation, which could span two failovers. */
  #onReport(link: Link, events: readonly SentinelEvent[]): void {
    const { roster, aliases } = this.#rollCall();
    if (!aliases.has(link)) this.#history.record(link.name, events, roster);
    this.#onChange();
  }

  #onChange(): void {
    this.#settled ||= this.#endpoints.current.every(
      (endpoint) => endpoint.status() && endpoint.links.every(({ current }) => current.state !== 'loading'),
    );
    if (this.#settled) this.#history.prune(this.#rollCall().roster, this.#endpoints.departed);
    this.#changed();
  }

  #rollCall(): RollCall {
    const answering = new Map<string, Snapshot>();
    const byRunId = new Map<string, string>();
    const aliases = new Map<Link, string>();
    const names = new Set<string>();
    const down = new Set<string>();
    const unready = new Set<string>();
    const turningAway: string[] = [];
    for (const endpoint of this.#endpoints.current) {
      // A name that does not resolve stands for at least one sentinel.
      if (endpoint.links.length === 0) names.add(endpoint.name);
      if (endpoint.links.length === 0 && endpoint.status()) down.add(endpoint.name);
      for (const link of endpoint.links) {
        const { name, current } = link;
        const first = current.state === 'ready' ? byRunId.get(current.value.process.runId) : undefined;
        if (first !== undefined) {
          aliases.set(link, first);
          continue;
        }
        names.add(name);
        if (current.state === 'failed') down.add(name);
        if (current.error?.includes('max number of clients')) turningAway.push(name);
        if (endpoint.isUnready) unready.add(name);
        if (current.state !== 'ready') continue;
        answering.set(name, current.value);
        byRunId.set(current.value.process.runId, name);
      }
    }
    return {
      roster: { names: [...names], answering, turningAway, pods: this.#endpoints.pods },
      down: [...down].filter((name) => !answering.has(name)),
      unready,
      aliases,
    };
  }
}
