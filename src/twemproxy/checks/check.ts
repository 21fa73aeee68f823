import { checksOf, type Inputs } from '../../core/check.ts';
import type { ServerView, ShardView } from '../../sentinel/model/group-view.ts';
import { BACKEND, POOL } from '../metrics.ts';
import type { Pool } from '../model/pools.ts';
import type { Process } from '../model/processes.ts';
import type { Routing } from '../model/routing.ts';

/** One Redis server that a pool points at, however many logical shards it holds. */
export interface BackendInput extends Inputs {
  readonly routing: Routing;
  /** `host:port`, or a run id. */
  readonly name: string;
  /** Empty, and `server` undefined, if Sentinel does not monitor it. */
  readonly shard: string;
  readonly server: ServerView | undefined;
  /** The shard that the pool should use in its place, if that is known. */
  readonly meant: ShardView | undefined;
}

/** Those that a check can give, besides the values of the proxy and of its Sentinel group. */
type Variable = 'POD' | 'SERVER' | 'RIGHT';

const POOL_SCOPE = { labels: POOL, unit: 'pool', culprits: ['pool'], board: 'twemproxy', variables: POOL };
const podLabels = ['proxy_pod'];

export const backendCheck = checksOf<BackendInput, Variable>({ ...POOL_SCOPE, labels: BACKEND, podLabels });

interface PoolInput extends Routing, Inputs {
  /** When an edit of the file ended a finding, if nothing can show a restart since. */
  readonly editedAt: number | undefined;
}

export const poolCheck = checksOf<PoolInput, Variable>({ ...POOL_SCOPE, podLabels });

/** One pool's requests, in all pods. The pool need have no intent. */
export interface TrafficInput extends Inputs {
  readonly proxy: string;
  readonly pool: Pick<Pool, 'name' | 'retryTimeout'> & Partial<Pick<Pool, 'servers'>>;
  /** Those whose statistics can be read now. */
  readonly processes: readonly Process[];
  readonly areAllKnown: boolean;
  /** Those that Sentinel has down, by their names in the file. That explains their own failures. */
  readonly deadServers: readonly string[];
}

export const trafficCheck = checksOf<TrafficInput, Variable>(POOL_SCOPE);

/** How an alert names its pool. */
export const THE_POOL = `Pool {pool} of proxy {proxy} of {redis_group}`;
