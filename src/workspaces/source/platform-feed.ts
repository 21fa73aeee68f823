import { isDeepStrictEqual } from 'node:util';
import type { SourceStatus } from '../../core/target.ts';
import type { ResourceKind } from '../../kubernetes/cluster.ts';
import { resourceName } from '../../kubernetes/kinds.ts';
import type { Job } from '../model/job.ts';
import { LoosePods } from '../model/loose-pods.ts';
import { Memo } from '../model/memo.ts';
import type { Pod } from '../model/pod.ts';
import { byKey, type Records, unanswered } from '../model/record.ts';
import type { PlatformSnapshot } from '../model/snapshot.ts';
import type { PodState } from '../model/pod-state.ts';
import { type Claims, indexClaims } from '../model/volume.ts';
import type { WorkspaceObject } from '../model/workspace-object.ts';
import type { Platform } from '../platforms/platform.ts';
import { type Feed, type Feeds, isUnknown, itemsOf } from './feeds.ts';
import { History } from './history.ts';
import type { PolledRecords } from './polled.ts';

const NO_RECORDS: Records = { byKey: new Map(), asOf: Infinity };
const NO_PODS: readonly Pod[] = [];
const NO_CLAIMS = indexClaims([]);

export interface OpenPlatform {
  readonly platform: Platform;
  readonly polled: PolledRecords | undefined;
  readonly takesUnplaced?: boolean;
  /** Nobody asked for it, and only its resource shows that it is here. */
  readonly isByResourceOnly?: boolean;
}

/** Follows one platform's objects in one cluster, and its records if they are there too. */
export class PlatformFeed {
  readonly platform: Platform;
  readonly history: History;
  #memo = new Memo();
  #inputsKnown = 0;
  readonly #feeds: Feeds;
  readonly #polled: PolledRecords | undefined;
  readonly #resource: Feed<Records> | undefined;
  readonly #pods: Feed<readonly Pod[]>;
  readonly #jobs: Feed<readonly Job[]> | undefined;
  readonly #objects: readonly Feed<readonly WorkspaceObject[]>[];
  readonly #claims: Feed<Claims> | undefined;
  readonly #open: OpenPlatform;
  readonly #loose = new LoosePods();
  #otherPods: Feed<readonly PodState[]> | undefined;
  #candidates: Feed<readonly Pod[]> | undefined;

  /** `replaced` are the feeds from before a reload. Asking the very same queries keeps their watches running. */
  constructor(open: OpenPlatform, feeds: Feeds, replaced: readonly PlatformFeed[]) {
    const { platform, polled } = open;
    this.#open = open;
    this.platform = platform;
    this.#feeds = feeds;
    this.#polled = polled;
    const same = replaced.find((feed) => isDeepStrictEqual(feed.platform.config, platform.config));
    // With other queries or another cluster, old pods would be taken for starts.
    this.history = same && same.#feeds.cluster === feeds.cluster ? same.history : new History(platform);
    const { records, pods, jobs, others, claims } = this.history.queries;
    this.#resource = records && feeds.view(records, (items) => ({ byKey: byKey(items), asOf: Infinity }));
    this.#pods = feeds.items(pods);
    this.#jobs = jobs && feeds.items(jobs);
    this.#objects = [this.#pods, ...(this.#jobs ? [this.#jobs] : []), ...others.map((query) => feeds.items(query))];
    this.#claims = claims && feeds.view(claims, indexClaims);
    // A dump is read once, so all that may be wanted of it is asked for now.
    const isDump = feeds.cluster.origin === 'dump';
    if ((same && same.#otherPods) || isDump) this.watchOtherPods();
    if ((same && same.#candidates) || (isDump && platform.features.includes('loose-pods'))) this.#watchCandidates();
  }

  /** Whether its resource or its label is in the cluster; undefined while that cannot be told. */
  isPresent(): boolean | undefined {
    if (this.#resource?.read() || (this.#hasObjects() && !this.#open.isByResourceOnly)) return true;
    return (this.#resource && isUnknown(this.#resource)) || isUnknown(this.#pods) ? undefined : false;
  }

  /** `once`: the records are read only now, and so after a dump was taken, whatever its timestamps say. */
  snapshot(once: boolean): PlatformSnapshot {
    const polled = this.#polled?.records;
    const current = polled && once && this.#feeds.cluster.origin === 'dump' ? { ...polled, asOf: Infinity } : polled;
    const { pods, loose } = this.#allPods();
    const lists = [...this.#objects.map(itemsOf), ...(loose === NO_PODS ? [] : [loose])];
    const records = current ?? this.#resourceRecords().records;
    const known = [records, ...lists].filter((input) => input !== undefined).length;
    // A check that cannot run would keep its last results, and with them objects that were let go.
    if (known < this.#inputsKnown) this.forget();
    this.#inputsKnown = known;
    return {
      platform: this.platform,
      records,
      objects: lists.filter((list) => list !== undefined),
      memo: this.#memo,
      complete: !lists.includes(undefined),
      pods,
      loosePods: loose,
      takesUnplaced: this.#open.takesUnplaced ?? false,
      podsMissing: !this.#pods.read() && !isUnknown(this.#pods),
      jobs: this.#jobs ? itemsOf(this.#jobs) : [],
      claims: this.#claims && isUnknown(this.#claims) ? undefined : (this.#claims?.read() ?? NO_CLAIMS),
      otherPods: this.#claims ? this.#otherPods && itemsOf(this.#otherPods) : [],
      departed: this.history.pods.departed(),
      failedBackups: this.history.backups.failed(),
    };
  }

  /** The source that the records are, where they are read from the cluster and have been tried. */
  source(): SourceStatus | undefined {
    const { records, error } = this.#resourceRecords();
    if (!records && error === undefined) return undefined;
    return { source: 'platform', target: `${this.#feeds.cluster.name}/${this.platform.name}`, error: error ?? null };
  }

  /** The kinds that the dump does not hold, or the cluster does not serve. */
  absentKinds(): ResourceKind[] {
    const feeds = [...this.#objects, ...(this.#resource && !this.source() ? [this.#resource] : [])];
    return feeds.filter((feed) => feed.listing().state === 'absent').map(({ kind }) => kind);
  }

  /** The ids of objects that a lossy list lacks, and whether each has been looked up. */
  unlisted(): { readonly ids: readonly string[]; readonly areAnswered: boolean } {
    const polled = this.#polled;
    if (!polled?.records?.confirmedGone) return { ids: [], areAnswered: true };
    // The next list will hold what has started since, so a class that logs in at once costs no request.
    const asOf = this.#feeds.cluster.origin === 'live' ? polled.records.asOf : Infinity;
    const isLacking = ({ recordKey, created = 0 }: WorkspaceObject): boolean =>
      created <= asOf && polled.lacks(recordKey);
    const lacking = this.#objects.flatMap((feed) => itemsOf(feed)?.filter(isLacking) ?? []);
    const ids = [...new Set(lacking.map(({ recordKey }) => recordKey))];
    return { ids, areAnswered: unanswered(ids, polled.records).length === 0 };
  }

  lookUp(ids: readonly string[]): void {
    if (this.#polled?.records) this.#polled.request(this, ids);
    if (this.lacksWatch) this.#watchCandidates();
  }

  /** Whether it has loose pods, and does not look for them yet. */
  get lacksWatch(): boolean {
    return !this.#candidates && this.#hasLoosePods();
  }

  get watchesOtherPods(): boolean {
    return this.#otherPods !== undefined;
  }

  /** Every pod of a cluster is much to read, and seldom needed. So the watch opens when it first is, and then stays. */
  watchOtherPods(): void {
    this.#otherPods ??= this.#feeds.items(this.history.queries.otherPods);
  }

  /** Lets go of all that evaluations have worked out. */
  forget(): void {
    this.#memo = new Memo();
  }

  close(): void {
    this.#polled?.request(this, []);
  }

  #watchCandidates(): void {
    this.#candidates = this.#feeds.items(this.history.queries.loosePods);
  }

  #hasLoosePods(): boolean {
    return this.platform.features.includes('loose-pods') && this.#loose.areIn(this.#objects.slice(1).map(itemsOf));
  }

  #allPods(): { pods: readonly Pod[] | undefined; loose: readonly Pod[] | undefined } {
    const labelled = itemsOf(this.#pods);
    if (!this.#hasLoosePods()) return { pods: labelled, loose: NO_PODS };
    const candidates = this.#candidates && itemsOf(this.#candidates);
    const joined = labelled && candidates && this.#loose.join(labelled, candidates);
    return { pods: joined?.all, loose: joined?.loose };
  }

  #hasObjects(): boolean {
    return this.#objects.some((feed) => feed.read()?.length);
  }

  #resourceRecords(): { readonly records?: Records | undefined; readonly error?: string } {
    if (!this.#resource) return {};
    const listing = this.#resource.listing();
    const resource = resourceName(this.#resource.kind);
    const isDump = this.#feeds.cluster.origin === 'dump';
    if (listing.state === 'loading') return {};
    if (listing.state === 'failed') return { error: listing.error };
    if (listing.state === 'off') return { error: `${resource} are cluster-scoped, and only namespaces are read` };
    if (listing.state === 'absent' && !isDump) {
      return {
        error: `the cluster does not serve ${resource}; if it is not meant to, give the platform its \`clusters\``,
      };
    }
    const records = this.#resource.read() ?? NO_RECORDS;
    if (records.byKey.size > 0) {
      for (const { id } of records.byKey.values()) if (id !== '') return { records };
      return { error: `none of the ${resource} has the field that idField names` };
    }
    if (!isDump || this.platform.allowEmpty) return { records };
    if (!this.#hasObjects()) return {};
    const held = `the dump holds objects labelled ${this.platform.idLabel} but no ${resource}`;
    return { error: `${held}; add them to the dump, or set allowEmpty if there are none` };
  }
}
