import type { Reading } from '../../core/reading.ts';
import type { Intent, ProxyConfig } from '../schema.ts';
import type { Pools } from './pools.ts';

export interface PoolIntent {
  readonly intent: Intent;
  /** The shard that each logical shard belongs on. Only a TwemproxyConfig tells. */
  readonly topology?: ReadonlyMap<string, string>;
}

export type Intents = ReadonlyMap<string, PoolIntent>;

export interface Pod {
  readonly name: string;
  readonly uid: string;
  readonly ip: string;
  readonly track: 'main' | 'canary';
  readonly isReady: boolean;
  readonly deployment?: string | undefined;
}

/** One version of nutcracker.yml. */
export interface ProxyFile {
  readonly pools: Pools;
  /** A process that started before this has read an older version. Epoch milliseconds; -Infinity if nothing tells. */
  readonly changedAt: number;
  /** Why twemproxy would not start on it. */
  readonly refusal: string | undefined;
}

/** What a proxy is meant to do, what its file says, and where it runs. */
export interface Layout {
  /** What errors call the file. */
  readonly fileName: string;
  readonly intents: Reading<Intents>;
  readonly file: Reading<ProxyFile>;
  /** Undefined where no pods are looked for. */
  readonly pods: Reading<readonly Pod[]> | undefined;
}

export type InstanceLabels = {
  readonly proxy: string;
  readonly proxy_pod?: string;
  readonly track?: string;
};

export type Answer = {
  /** The one that answered for this server before `runId`, over this connection. */
  readonly formerRunId?: string | undefined;
} &
  /** `isNew`: it started so lately that Sentinel may not have its run id yet. */
  (
    | { readonly reached: true; readonly runId: string; readonly port: number; readonly isNew: boolean }
    /** `runId` is the one that last answered for this server over this connection, and so through this very process. */
    | { readonly reached: false; readonly runId: string | undefined; readonly error: string }
  );

/** By server name. */
export type Answers = ReadonlyMap<string, Answer>;

/** Follows a proxy's layout, on disk or in a cluster, from the moment it is made. */
export interface Discovery {
  layout(): Layout;
  /** When the file was last read, in epoch milliseconds. A cluster is a source of its own, and tells that itself. */
  answered?(): number | undefined;
  stop(): void;
}

export function configuredIntents({ pools = {} }: ProxyConfig): Intents {
  return new Map(Object.entries(pools).map(([pool, intent]) => [pool, { intent }]));
}
