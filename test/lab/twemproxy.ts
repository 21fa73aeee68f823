/** A real twemproxy on loopback. */
import { Redis } from 'ioredis';
import { stringify } from 'yaml';
import type { Lab } from './lab.ts';
import { program } from './programs.ts';
import { accepts, until } from './wait.ts';

/** A Redis server, or a whole line of `servers`. */
export type Backend = string | { host: string; port: number };

/** A pool's servers, alone or with more keys of nutcracker.yml. */
export type PoolPlan = Backend[] | { servers: Backend[]; [key: string]: unknown };
export type PoolPlans = Record<string, PoolPlan>;

/** A nutcracker.yml in saas-operator's manner. Servers are named `logical-1`, `logical-2` and so on. */
export function nutcrackerFile(pools: PoolPlans, listen: (pool: string) => string) {
  const entries = Object.entries(pools).map(([name, plan]) => {
    const { servers, ...settings } = Array.isArray(plan) ? { servers: plan } : plan;
    const lines = servers.map((server, index) =>
      typeof server === 'string' ? server : `${server.host}:${server.port}:1 logical-${index + 1}`,
    );
    const defaults = { hash: 'fnv1a_64', hash_tag: '{}', distribution: 'ketama', redis: true, timeout: 5000 };
    return [name, { listen: listen(name), ...defaults, ...settings, servers: lines }];
  });
  return stringify(Object.fromEntries(entries), { lineWidth: 0, aliasDuplicateObjects: false });
}

export interface TwemproxyOptions {
  /** A loopback address to listen on. */
  host?: string;
  /** Give several proxies the same ports on different hosts, as pods have them. */
  ports?: Record<string, number>;
  statsPort?: number;
}

export async function startTwemproxy(lab: Lab, pools: PoolPlans, options: TwemproxyOptions = {}) {
  const { host = '127.0.0.1' } = options;
  const statsPort = options.statsPort ?? (await lab.port());
  const ports = { ...options.ports };
  for (const name of Object.keys(pools)) ports[name] ??= await lab.port();

  /** Rewrites the file, with some or all of the same pools. The running proxy takes no notice until `restart`. */
  const write = (next: PoolPlans) =>
    lab.write(
      `nutcracker-${host}-${statsPort}.yml`,
      nutcrackerFile(next, (pool) => `${host}:${ports[pool]}`),
    );
  const configFile = write(pools);
  const stats = [`--stats-addr=${host}`, `--stats-port=${statsPort}`, '--stats-interval=100'];
  // Debian's build otherwise logs under /var/log, where only root may write.
  const files = [`--conf-file=${configFile}`, `--output=${configFile}.log`];
  const daemon = lab.spawn(program('nutcracker'), [...files, ...stats]);
  // A connection to a pool would show in its counters. The pools may listen a moment later, which `send` waits out.
  const ready = () => daemon.ready(() => accepts(statsPort, host));
  await ready();

  return {
    host,
    ports,
    statsPort,
    statsAddress: `${host}:${statsPort}`,
    configFile,
    daemon,
    write,
    kill: () => daemon.kill(),
    /** Kills it if it runs, and starts it on its file, or on `next`. */
    async restart(next?: PoolPlans) {
      await daemon.kill();
      if (next) write(next);
      daemon.start();
      await ready();
    },
    /** Sends commands through a pool, on one connection, and gives each one's reply or error. */
    async send(pool: string, commands: string[][]) {
      // twemproxy hangs up on the handshake that ioredis makes by default.
      const plain = { protocol: 2, enableReadyCheck: false, disableClientInfo: true, retryStrategy: null } as const;
      const client = new Redis({ host, port: ports[pool], ...plain, lazyConnect: true }).on('error', () => {});
      try {
        await until(`the pool ${pool} to listen`, () => client.connect().then(() => true));
        return await Promise.all(
          commands.map(([name, ...args]) => client.call(name!, ...args).catch((error) => error)),
        );
      } finally {
        client.disconnect();
      }
    },
  };
}

export type LabProxy = Awaited<ReturnType<typeof startTwemproxy>>;
