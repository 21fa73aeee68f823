/**
 * A cluster in memory, whose listings and clock a test sets step by step. It answers queries with the dump reader's
 * own code. The paths of a real API server are tested in test/e2e/workspaces.
 */
import { isDeepStrictEqual } from 'node:util';
import { type Acceptance, AcceptList } from '../../src/core/accept.ts';
import type { ObservedEvent } from '../../src/core/event.ts';
import { failed, ready } from '../../src/core/reading.ts';
import type { Obtain } from '../../src/core/target.ts';
import type { Cluster, Listing, Query } from '../../src/kubernetes/cluster.ts';
import { Dump } from '../../src/kubernetes/dump/dump.ts';
import { Counters } from '../../src/metrics/counters.ts';
import { Outcome } from '../../src/runtime/outcome.ts';
import { Slot } from '../../src/runtime/slot.ts';
import { openWorkspaces } from '../../src/workspaces/index.ts';
import { byKey, type Records, type WorkspaceRecord } from '../../src/workspaces/model/record.ts';
import { workspacesSchema } from '../../src/workspaces/schema.ts';
import type { ClusterWorkspaces } from '../../src/workspaces/target.ts';
import { silentLog } from '../core/silent-log.ts';
import type { Manifest } from '../lab/kubernetes-admin.ts';
import { NOW } from './fixtures.ts';

export type Objects = (Manifest | Manifest[])[];

interface Scene {
  now?: number;
  /** By plural: listings that are not ready. */
  states?: Record<string, 'loading' | 'failed' | 'absent'>;
}

export class Stage {
  readonly watches = new Set<{ query: Query<any>; listing: Listing<any>; changed: () => void }>();
  readonly events: ObservedEvent[] = [];
  accept: readonly Acceptance[] = [];
  #accepted = new AcceptList();
  /** Stands in for a platform's database or API. */
  readonly polled = { records: undefined as Records | undefined, request() {}, lacks: () => false };
  target!: ClusterWorkspaces;
  readonly #cluster: Cluster;
  readonly #counters = new Counters();
  #slot!: Slot;

  constructor({ namespaces, ...settings }: Record<string, any> = {}, origin: Cluster['origin'] = 'live') {
    this.#cluster = {
      name: 'east',
      origin,
      namespaces,
      start() {},
      stop() {},
      evaluate: () => ({ settled: true, sources: [] }),
      watch: (query, changed) => {
        const watch = { query, changed, listing: { state: 'loading' } as Listing<any> };
        this.watches.add(watch);
        return { listing: () => watch.listing, close: () => this.watches.delete(watch) };
      },
    };
    this.load(settings);
  }

  /** Replaces the target, as a reload does. */
  load(settings: object) {
    const previous = this.target;
    const obtain: Obtain = (plan) => {
      if (plan.kind === 'platform') return this.polled as any;
      const target = plan.open(
        {
          changed() {},
          counters: this.#counters,
          record: (event) => this.events.push(event),
          log: silentLog,
          once: false,
        },
        previous as any,
      );
      this.#slot = new Slot(target, plan, this.#counters);
      return target;
    };
    this.target = openWorkspaces(workspacesSchema('.').parse(settings), [this.#cluster], obtain)[0]!;
    previous?.stop();
  }

  /** Makes these the records of the platform's database or API. As after a poll, the same ones are the same object. */
  list(records: Partial<WorkspaceRecord>[], asOf = NOW) {
    const whole = records.map(({ id = '', phase = 'running', ...rest }) => ({
      id,
      key: id,
      home: '',
      phase,
      idle: phase === 'stopped',
      since: NOW - 3_600_000,
      ...rest,
    }));
    const next = { byKey: byKey(whole), asOf };
    if (!isDeepStrictEqual(next, this.polled.records)) this.polled.records = next;
    return this;
  }

  /** Makes these the cluster's objects, and evaluates it. */
  async show(objects: Objects, { now = NOW, states = {} }: Scene = {}) {
    const queries = new Set([...this.watches].map(({ query }) => query));
    const dump = new Dump([...queries], this.#cluster.namespaces);
    for (const object of objects.flat()) dump.add(object.apiVersion, object.kind, object);
    for (const watch of this.watches) {
      const state = states[watch.query.kind.plural];
      const listing = dump.listing(watch.query);
      const isEmpty = listing.state === 'absent' && this.#cluster.origin === 'live';
      // As in a live cluster, what has not changed is the same object as before.
      const before = watch.listing.value ?? [];
      const items = (listing.value ?? []).map((item) => before.find((old) => isDeepStrictEqual(old, item)) ?? item);
      const isSame = items.length === before.length && items.every((item, index) => item === before[index]);
      watch.listing = listing.value || isEmpty ? ready(isSame ? before : items) : listing;
      if (state) watch.listing = state === 'failed' ? failed('forbidden') : { state };
      watch.changed();
    }
    return this.evaluate(now);
  }

  evaluate(now = NOW) {
    if (this.#accepted.entries !== this.accept) this.#accepted = new AcceptList(this.accept);
    this.#slot.evaluate({ now, monotonic: now }, silentLog, { accept: this.#accepted });
    if (this.#slot.failed || this.#slot.crashed.size > 0) throw new Error(this.#slot.evaluation.notes?.[0]);
    return new Outcome([this.#slot], 0);
  }

  /** When the runtime would evaluate again without a change. */
  get due() {
    return this.#slot.evaluation.nextRun!;
  }
}
