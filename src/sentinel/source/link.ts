import { describeError } from '../../core/errors.ts';
import { Loop } from '../../core/loop.ts';
import { failed, LOADING, type Reading, ready } from '../../core/reading.ts';
import type { SentinelEvent, Snapshot } from '../model/snapshot.ts';
import { Connection, type ConnectionSettings, LoginError } from './connection.ts';
import { CHANNELS, parseEvent } from './events.ts';
import { Poller } from './poller.ts';
import { Schedule } from './schedule.ts';

export interface LinkSettings extends ConnectionSettings {
  readonly pollInterval: number;
  /** Read once, and hear no events. */
  readonly once: boolean;
}

/** Called after each poll and each failure, with the events heard since the call before. */
export type OnReport = (link: Link, events: readonly SentinelEvent[]) => void;

/** Keeps one sentinel's snapshot current, through any number of connections. */
export class Link {
  /** The label `sentinel`. */
  readonly name: string;
  readonly #settings: LinkSettings;
  readonly #onReport: OnReport;
  readonly #loop: Loop;
  readonly #connections: Connection[] = [];
  #state: Reading<Snapshot> = LOADING;
  #loginFailed = false;
  #answered: number | undefined;
  #events: SentinelEvent[] = [];

  constructor(name: string, settings: LinkSettings, onReport: OnReport) {
    this.name = name;
    this.#settings = settings;
    this.#onReport = onReport;
    this.#loop = new Loop({
      attempt: () => this.#watch().finally(() => this.#disconnect()),
      onError: (error) => this.#report(failed(describeError(error)), error instanceof LoginError),
      once: settings.once,
      longestRetry: settings.pollInterval,
    });
  }

  get current(): Reading<Snapshot> {
    return this.#state;
  }

  /** Whether it answers, and refuses the password, the certificate or a command. */
  get loginFailed(): boolean {
    return this.#loginFailed;
  }

  /** When it last answered a poll, in epoch milliseconds. */
  get answered(): number | undefined {
    return this.#answered;
  }

  start(): void {
    this.#loop.start();
  }

  stop(): void {
    this.#loop.stop();
    this.#disconnect();
  }

  async #connect(schedule: Schedule): Promise<Connection> {
    this.#loop.signal.throwIfAborted();
    const connection = new Connection(this.#settings, () => schedule.end());
    this.#connections.push(connection);
    await connection.open();
    return connection;
  }

  #disconnect(): void {
    for (const connection of this.#connections.splice(0)) connection.close();
  }

  /** Polls until a connection fails. In RESP3 the polls are also the heartbeat of the subscription. */
  async #watch(): Promise<number> {
    const { once, pollInterval, address, configuredHost } = this.#settings;
    const schedule = new Schedule(pollInterval);
    const connection = await this.#connect(schedule);
    const subscriber = once || connection.speaksResp3 ? connection : await this.#connect(schedule);
    const onMessage = (channel: string, payload: string): void => {
      const event = parseEvent(channel, payload);
      if (event) this.#events.push(event);
      if (!schedule.noteEvent(event?.shard)) subscriber.close('sends too many events');
    };
    // Before the first poll, so that nothing falls between the two.
    if (!once) subscriber.onMessage(onMessage);
    const refusal = once ? undefined : await subscriber.subscribe(CHANNELS);
    const unheard = refusal ? [`refuses SUBSCRIBE, so aborted failovers are not counted: ${refusal.message}`] : [];

    const addresses = [address, { ...address, host: configuredHost }];
    const poller = new Poller(connection, pollInterval);
    do {
      const { full, named } = await schedule.next();
      const { process, shards, refusals } = await (once
        ? poller.pollOnce(this.#loop.signal)
        : poller.poll(full, named));
      // A heartbeat that needs no other right. Its answer also comes after every event that the poll reflects.
      if (subscriber !== connection) await subscriber.subscribe(CHANNELS.slice(0, 1));
      const snapshot = {
        process,
        shards,
        addresses,
        subscribed: !once && !refusal,
        refusals: [...unheard, ...refusals],
      };
      this.#loop.resetBackoff();
      this.#answered = Date.now();
      this.#report(ready(snapshot));
    } while (!once);
    return pollInterval;
  }

  #report(state: Reading<Snapshot>, loginFailed = false): void {
    if (this.#loop.signal.aborted) return;
    this.#state = state;
    this.#loginFailed = loginFailed;
    this.#onReport(this, this.#events.splice(0));
  }
}
