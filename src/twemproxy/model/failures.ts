/** The recent failures of one twemproxy process, from its statistics. */
import { type PoolMetric, POOL_STATS, SERVER_STATS, type ServerMetric } from '../metrics.ts';
import type { Pool } from './pools.ts';
import type { PoolStats, Stats } from './stats.ts';

/** 30 s at the default `pollInterval`, which is also how far the statistics can lag. */
const REPLIES_PER_PERIOD = 6;
const FAILING_SHARE = 0.01;
/** A server that is tried again must fail several times before it is ejected anew. */
const RETRY_SECONDS = 60;

export interface Failing {
  readonly cause: 'errors' | 'timeouts';
  /** By their names in the file. */
  readonly servers: readonly string[];
}

const ofServer = (pool: PoolStats | undefined, server: string, metric: ServerMetric): number =>
  pool?.servers.get(server)?.get(metric) ?? 0;

/** What was counted between two replies. */
function growth(
  from: PoolStats,
  to: PoolStats,
  excused: readonly string[],
): { pool(metric: PoolMetric): number; servers(metric: ServerMetric): [string, number][] } {
  return {
    pool: (metric) => (to.values.get(metric) ?? 0) - (from.values.get(metric) ?? 0),
    servers: (metric) =>
      [...to.servers.keys()]
        .filter((name) => !excused.includes(name))
        .map((name) => [name, ofServer(to, name, metric) - ofServer(from, name, metric)]),
  };
}

const sum = (counts: readonly [string, number][]): number => counts.reduce((total, [, count]) => total + count, 0);

function isFailing(from: PoolStats, to: PoolStats, excused: readonly string[]): boolean {
  const counted = growth(from, to, excused);
  const requests = sum(counted.servers(SERVER_STATS.requests));
  let failed = counted.pool(POOL_STATS.forward_error);
  // Only the pool counts failed requests. Those of the live servers are at most what these have not answered.
  if (excused.length > 0) {
    const faults = [SERVER_STATS.server_timedout, SERVER_STATS.server_err, SERVER_STATS.server_eof];
    const unanswered = requests - sum(counted.servers(SERVER_STATS.responses));
    const errors = sum(faults.flatMap((metric) => counted.servers(metric)));
    failed = Math.min(failed, errors > 0 ? Math.max(errors, unanswered) : 0);
  }
  return failed > 0 && failed >= FAILING_SHARE * requests;
}

export class FailureLog {
  /** By pool: its statistics at the ends of the latest periods, oldest first. */
  readonly #marks = new Map<string, readonly PoolStats[]>();
  /** By pool and server: the responses that it had given when it was last ejected. */
  readonly #responsesAtEjection = new Map<string, number>();
  /** By pool and server: the last reply at which Sentinel had it down. */
  readonly #excusedAt = new Map<string, number>();
  #latest: Stats | undefined;
  #replies = 0;

  record(stats: Stats): void {
    const endsPeriod = this.#replies++ % REPLIES_PER_PERIOD === 0;
    for (const [name, pool] of stats.pools) {
      if (endsPeriod) this.#marks.set(name, [...(this.#marks.get(name) ?? []), pool].slice(-3));
      const before = this.#latest?.pools.get(name) ?? pool;
      for (const server of pool.servers.keys()) {
        const ejectedAt = (at: PoolStats): number => ofServer(at, server, SERVER_STATS.server_ejected_at);
        if (ejectedAt(pool) === ejectedAt(before)) continue;
        this.#responsesAtEjection.set(`${server} ${name}`, ofServer(pool, server, SERVER_STATS.responses));
      }
    }
    this.#latest = stats;
  }

  /** Leaves out the failures of these servers so far, which another finding explains. */
  excuse(pool: string, servers: readonly string[]): void {
    for (const server of servers) this.#excusedAt.set(`${server} ${pool}`, this.#replies);
  }

  /** Requests must fail in two periods running, which a failover or a restart does not cause. Undefined until then. */
  failing(pool: string): Failing | false | undefined {
    const [first, middle, last] = this.#marks.get(pool) ?? [];
    if (!first || !middle || !last) return undefined;
    const isExcused = (server: string): boolean =>
      this.#replies - (this.#excusedAt.get(`${server} ${pool}`) ?? -Infinity) <= 3 * REPLIES_PER_PERIOD;
    const excused = [...last.servers.keys()].filter(isExcused);
    if (!isFailing(first, middle, excused) || !isFailing(middle, last, excused)) return false;
    const counted = growth(first, last, excused);
    const timeouts = counted.servers(SERVER_STATS.server_timedout);
    const errors = [...counted.servers(SERVER_STATS.server_err), ...counted.servers(SERVER_STATS.server_eof)];
    const cause = sum(timeouts) > sum(errors) ? 'timeouts' : 'errors';
    const culprits = (cause === 'timeouts' ? timeouts : errors).filter(([, count]) => count > 0);
    return { cause, servers: culprits.map(([name]) => name) };
  }

  /** The servers that are out of the pool, or have been let in again and have not answered yet. */
  ejected({ name, retryTimeout }: Pick<Pool, 'name' | 'retryTimeout'>): string[] {
    const pool = this.#latest?.pools.get(name);
    if (!this.#latest || !pool) return [];
    const now = this.#latest.started + this.#latest.uptime;
    return [...pool.servers.keys()].filter((server) => {
      const ejectedAt = ofServer(pool, server, SERVER_STATS.server_ejected_at);
      const retryAt = ejectedAt + retryTimeout / 1000;
      const isSilent =
        this.#responsesAtEjection.get(`${server} ${name}`) === ofServer(pool, server, SERVER_STATS.responses);
      return ejectedAt > 0 && now < retryAt + (isSilent ? RETRY_SECONDS : 0);
    });
  }
}
