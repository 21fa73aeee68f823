/** The sentinels of a discovered group, which come and go with their pods. */
import { isDeepStrictEqual } from 'node:util';
import type { SourceStatus } from '../../core/target.ts';
import type { Aim } from '../../core/topic.ts';
import { shellWord } from '../../core/wording.ts';
import { aimKubectl, KUBECTL, type KubectlFlags } from '../../kubernetes/kubectl.ts';
import { type DiscoveryConfig, masterLabelsOf } from '../discovery-schema.ts';
import type { DiscoveredGroup, SentinelPod } from '../model/discovered.ts';
import type { Roster } from '../model/snapshot.ts';
import type { Endpoints, GroupEndpoint, Listeners } from './endpoints.ts';
import { Link, type LinkSettings, type OnReport } from './link.ts';
import { throughPods } from './reach.ts';

export type Membership = Omit<DiscoveredGroup, 'entry'>;

export interface Members {
  current(): Membership;
  around(): Roster['pods'];
  kubectl(): KubectlFlags | undefined;
  /** Calls `listener` at each change, until the function that it gives is called. */
  follow(listener: () => void): () => void;
}

type Dialling = Omit<LinkSettings, 'address' | 'configuredHost'>;

class PodEndpoint implements GroupEndpoint {
  readonly name: string;
  readonly #settings: Dialling;
  readonly #onReport: OnReport;
  #pod: SentinelPod;
  #listing: Membership['listing'] = 'loading';
  #link: Link | undefined;
  #answered: number | undefined;
  /** Whether this pod, and not only an earlier one of its name, has been up. */
  #hasBeenUp = false;

  constructor(pod: SentinelPod, settings: Dialling, onReport: OnReport) {
    this.name = pod.name;
    this.#pod = pod;
    this.#settings = settings;
    this.#onReport = onReport;
  }

  get links(): Link[] {
    return this.#link ? [this.#link] : [];
  }

  get isUnready(): boolean {
    return !this.#pod.isReady;
  }

  status(): SourceStatus | undefined {
    const error = this.#error();
    this.#hasBeenUp ||= error === null;
    const isExpected = this.#pod.isDeleted || !this.#hasBeenUp;
    return error === undefined
      ? undefined
      : { source: 'sentinel', target: this.name, error, answered: this.#answered, isExpected };
  }

  follow(pod: SentinelPod, listing: Membership['listing']): void {
    if (!isDeepStrictEqual(pod.address, this.#pod.address)) this.stop();
    if (pod.uid !== this.#pod.uid) this.#hasBeenUp = false;
    [this.#pod, this.#listing] = [pod, listing];
    // The address may since have passed to a pod that must not get the password.
    const mayDial = listing === 'ready' || this.#settings.passwordFile === undefined;
    if (!mayDial && this.#link?.current.state !== 'ready') this.stop();
    if (!mayDial || this.#link || !pod.address) return;

    const settings = { ...this.#settings, address: pod.address, configuredHost: pod.address.host };
    this.#link = new Link(this.name, settings, (link, events) => {
      this.#answered = link.answered ?? this.#answered;
      this.follow(this.#pod, this.#listing);
      this.#onReport(link, events);
    });
    this.#link.start();
  }

  stop(): void {
    this.#link?.stop();
    this.#link = undefined;
  }

  /** Undefined until it has been tried. */
  #error(): string | null | undefined {
    const { address, isReady } = this.#pod;
    if (!address) return 'its pod has no address yet';
    if (!this.#link)
      return this.#listing === 'failed' ? 'driftwatch does not connect again until the pods can be listed' : undefined;
    const { state, error } = this.#link.current;
    if (state === 'loading') return undefined;
    return [!isReady && 'its pod is not ready', error].filter(Boolean).join('; ') || null;
  }
}

export class PodEndpoints implements Endpoints {
  readonly #group: string;
  readonly #entry: DiscoveryConfig;
  readonly #members: Members;
  readonly #listeners: Listeners;
  readonly #endpoints = new Map<string, PodEndpoint>();
  /** When each pod left, on the monotonic clock. */
  readonly #departed = new Map<string, number>();
  #unfollow = (): void => {};

  constructor(group: string, entry: DiscoveryConfig, members: Members, listeners: Listeners) {
    this.#group = group;
    this.#entry = entry;
    this.#members = members;
    this.#listeners = listeners;
  }

  get current(): readonly GroupEndpoint[] {
    return this.#endpoints.size > 0 ? [...this.#endpoints.values()] : [this.#vacancy()];
  }

  get departed(): readonly string[] {
    for (const [name, time] of this.#departed) {
      if (performance.now() - time > this.#entry.forgetAfter) this.#departed.delete(name);
    }
    return [...this.#departed.keys()];
  }

  get pods(): Roster['pods'] {
    return this.#members.around();
  }

  get masterLabels(): readonly string[] {
    return masterLabelsOf(this.#entry);
  }

  reach(roster: Roster): Aim['reach'] {
    return throughPods(this.#members.current().pods, roster, this.#entry, this.#members.kubectl());
  }

  listCommand(): string {
    const [namespace = '', value] = this.#group.split('/');
    const selector = shellWord(`${this.#entry.selector},${this.#entry.groupLabel}=${value}`);
    return aimKubectl(
      `${KUBECTL} -n ${shellWord(namespace)} get pods -o wide -l ${selector}`,
      this.#members.kubectl(),
      true,
    );
  }

  start(): void {
    this.#unfollow = this.#members.follow(() => this.#update());
    this.#update();
  }

  stop(): void {
    this.#unfollow();
    for (const endpoint of this.#endpoints.values()) endpoint.stop();
  }

  #update(): void {
    const { pods, listing } = this.#members.current();
    const { username, passwordFile, tls, timeout, pollInterval } = this.#entry;
    const { once, onReport, onChange } = this.#listeners;
    for (const [name, endpoint] of this.#endpoints) {
      if (pods.some((pod) => pod.name === name)) continue;
      endpoint.stop();
      this.#endpoints.delete(name);
      this.#departed.set(name, performance.now());
    }
    for (const pod of pods) {
      const settings = { username, passwordFile, tls, timeout, pollInterval, once };
      const endpoint = this.#endpoints.get(pod.name) ?? new PodEndpoint(pod, settings, onReport);
      this.#endpoints.set(pod.name, endpoint);
      endpoint.follow(pod, listing);
    }
    onChange();
  }

  /** Stands for the sentinels of a group that has no pods, so that it is down and not empty. */
  #vacancy(): GroupEndpoint {
    const { listing, emptySince, wanted } = this.#members.current();
    const lost = emptySince === undefined ? 'no pod of this group has been found' : 'the group has no pod left';
    const error = wanted ? `the group has no pod, and its workload wants ${wanted}` : lost;
    const status = { source: 'sentinel', target: this.#group, error } as const;
    return { name: this.#group, links: [], status: () => (listing === 'loading' ? undefined : status) };
  }
}
