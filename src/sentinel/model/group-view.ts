/** What the rest of driftwatch knows of a Sentinel group: what most of its reachable sentinels say. */
import type { Address } from '../../core/address.ts';
import type { UserLabels } from '../../core/labels.ts';
import type { Reading } from '../../core/reading.ts';
import type { Target } from '../../core/target.ts';
import type { Aim } from '../../core/topic.ts';

export type Role = 'master' | 'slave';

export type Degradation = 'link-down' | 'lagging' | 'never-synced' | 'wrong-master';

export interface ServerView {
  /** `host:port`, the label `redis_server`. */
  readonly name: string;
  readonly address: Address;
  /** The other addresses under which sentinels list the same run id. */
  readonly aliases: readonly Address[];
  /** The role that the sentinels give it. */
  readonly role: Role;
  /** The role that the server says it has; undefined while it is down or has sent no INFO. */
  readonly reportedRole: Role | undefined;
  /** Empty while Sentinel has had no INFO from the server. */
  readonly runId: string;
  readonly down: boolean;
  /** Whether it refuses writes: false for one that says it is a master, undefined while Sentinel has no INFO that tells. */
  readonly readOnly: boolean | undefined;
  /** The server that it says it copies. */
  readonly follows: Address | undefined;
  /** Why a replica that answers is of no use. */
  readonly degraded: Degradation | undefined;
}

export interface ShardView {
  readonly name: string;
  /** Each server once, the master first. */
  readonly servers: readonly ServerView[];
}

/** It has failed while too few sentinels answer to tell which shards there are. */
export type GroupView = Reading<readonly ShardView[]>;

export interface SentinelGroup extends Target {
  readonly name: string;
  readonly labels: UserLabels | undefined;
  /** The view that the latest evaluation built. */
  view(): GroupView;
  /** As of that evaluation too. */
  aim(): Aim | undefined;
}
