/** Tells whether a failover was planned. What is not known to be planned is not. */
import { latest, type Listings } from './majority.ts';
import type { Pods } from './pods.ts';
import { isAlive } from './replica-state.ts';
import { ABORT_PREFIX, type SentinelEvent } from './snapshot.ts';

export class Intent {
  /** The master that a sentinel was asked to replace while it was well. */
  #asked: string | undefined;
  /** By master. A pod's successor can have its name and address before the failover comes. */
  readonly #pods = new Map<string, { readonly runId: string; readonly uid: string }>();

  /** Takes one sentinel's events on the shard. `wasUp` tells what it said of a server before them. */
  hear(events: readonly SentinelEvent[], wasUp: (server: string) => boolean): void {
    const down = new Set<string>();
    for (const { channel, name } of events) {
      if (channel === '+sdown' || channel === '+odown') down.add(name);
      if (channel === '+try-failover') this.#asked = wasUp(name) && !down.has(name) ? name : undefined;
      if (channel.startsWith(ABORT_PREFIX)) this.#asked = undefined;
    }
  }

  /** Notes the pod in which the master runs. */
  observe(listings: Listings, pods: Pods | undefined): void {
    const { master } = latest(listings);
    if (!pods || !isAlive(master) || this.#pods.get(master.name)?.runId === master.runId) return;
    const uid = pods.at(master.address)?.uid;
    const [previous] = [...this.#pods.keys()].slice(-2, -1);
    if (previous !== undefined) this.#pods.delete(previous);
    if (uid !== undefined) this.#pods.set(master.name, { runId: master.runId, uid });
  }

  /** Answers once for each failover. */
  wasPlanned(from: string, pods: Pods | undefined): boolean {
    const [asked, pod] = [this.#asked, this.#pods.get(from)];
    this.#asked = undefined;
    return asked === from || (pod !== undefined && pods?.isDeleted(pod.uid) === true);
  }
}
