import type { Reading } from '../core/reading.ts';
import type { Target } from '../core/target.ts';
import type { KubectlFlags } from './kubectl.ts';

/** The way out of a cluster that does not fit in memory. */
export const READ_LESS = 'split the cluster across several driftwatch instances with `namespaces`';

export interface ResourceKind {
  /** Empty for the core group. */
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly plural: string;
  readonly namespaced: boolean;
}

/** An object as the API server or a dump gave it. Only a projection may look at it. */
export type RawObject = Readonly<Record<string, unknown>>;

/** What every projected object keeps. Times are epoch milliseconds. */
export interface ObjectIdentity {
  readonly kind: string;
  /** Empty for a cluster-scoped object. */
  readonly namespace: string;
  readonly name: string;
  readonly uid: string;
  readonly resourceVersion: string;
  /** Its owner references as one text, so that siblings share it; empty for none. `ownersOf` reads it. */
  readonly owners: string;
  readonly created: number | undefined;
  /** `metadata.deletionTimestamp`. */
  readonly deletion: number | undefined;
}

/** The objects of one kind that match the selectors. */
export interface Selection {
  readonly kind: ResourceKind;
  /** Only this namespace, in place of the cluster's `namespaces`. A Role there is then all that is needed. */
  readonly namespace?: string | undefined;
  readonly labelSelector?: string | undefined;
  readonly fieldSelector?: string | undefined;
}

/** A selection, with each object reduced to what is read. */
export interface Query<T> extends Selection {
  /** Keeps what is read, or gives undefined to drop the object. It must accept any shape. */
  readonly project: (object: RawObject, identity: ObjectIdentity) => T | undefined;
  /** A role may lack the right to it, as one from an earlier release does. It is then absent, and the source stays up. */
  readonly optional?: boolean;
}

/** When ready, it is complete and current for the cluster's `namespaces`, and the same array until something changes. */
export type Listing<T> = Reading<readonly T[]> | Unavailable;

export interface Unavailable {
  /**
   * `absent`: the server does not serve this kind or forbids an optional query, or the dump holds no object of it.
   * `off`: the kind is cluster-scoped, and only namespaces are watched.
   */
  readonly state: 'absent' | 'off';
  /** Who may not read what, when that is why it is absent. The cluster has a note that says so. */
  readonly forbidden?: string;
  readonly value?: undefined;
  readonly error?: undefined;
}

export interface Watch<T> {
  listing(): Listing<T>;
  close(): void;
}

/** A live cluster or a dump of one. It reports the source `kubernetes`, which is down while any listing has failed. */
export interface Cluster extends Target {
  readonly name: string;
  readonly origin: 'live' | 'dump';
  /** The namespaces that are listed; undefined for all. */
  readonly namespaces: readonly string[] | undefined;
  /** What points kubectl at it, as far as that is known. */
  readonly kubectl?: KubectlFlags | undefined;
  /** The kinds that this command has no use for. */
  readonly unread?: readonly ResourceKind[];
  /** Follows a query, from before or after `start`. Callers that pass the same query object share one watch. */
  watch<T>(query: Query<T>, changed: () => void): Watch<T>;
  /** Of a dump: whether nothing in it shows that this kind was dumped from this namespace. */
  mayLack?(kind: ResourceKind, namespace: string): boolean;
}
