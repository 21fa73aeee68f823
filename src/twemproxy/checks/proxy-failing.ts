import { formatAddress } from '../../core/address.ts';
import type { Problem } from '../../core/check.ts';
import { nameSome } from '../../core/wording.ts';
import { THE_POOL, trafficCheck } from './check.ts';

type Reason = 'server-ejected' | 'timeouts' | 'errors';

interface Culprit {
  readonly pod: string | undefined;
  readonly reason: Reason;
  readonly servers: readonly string[];
}

const WORDS: Readonly<Record<Reason, { readonly fault: string; readonly remedy: string }>> = {
  'server-ejected': {
    fault: 'has ejected a server, whose keys now go to the others',
    remedy: 'find out why the proxy gets no answer from it',
  },
  timeouts: {
    fault: 'keeps failing requests that are not answered within its timeout',
    remedy: 'look for slow commands on the server',
  },
  errors: {
    fault: 'keeps failing requests because it has no connection',
    remedy: 'check that the proxy can reach the server',
  },
};

export const proxyFailing = trafficCheck({
  name: 'proxy-failing',
  title: 'Failing pools',
  reasons: {
    'server-ejected': {
      severity: 'warning',
      when: 'A pool has ejected a server that Sentinel does not see as down.',
      alert: {
        name: 'TwemproxyServerEjected',
        for: '5m',
        summary: `${THE_POOL} keeps ejecting a server`,
        description: "The server's keys go to other servers, where they are missing.",
      },
    },
    timeouts: {
      severity: 'warning',
      when: "1% or more of a pool's requests keep failing, mostly by its `timeout`.",
      alert: {
        name: 'TwemproxyTimeouts',
        for: '5m',
        summary: `${THE_POOL} has requests that time out`,
        description: "1% or more of its requests fail, because a server does not answer within the pool's timeout.",
      },
    },
    errors: {
      severity: 'warning',
      when: "1% or more of a pool's requests keep failing, mostly for connections that are refused or closed.",
      alert: {
        name: 'TwemproxyErrors',
        for: '5m',
        summary: `${THE_POOL} has requests that fail`,
        description: '1% or more of its requests fail, because connections to a server are refused or closed.',
      },
    },
  },
  find({ proxy, pool, processes, areAllKnown, deadServers }) {
    const states = processes.map(({ pod, failures }) => ({
      pod,
      ejected: failures.ejected(pool).filter((server) => !deadServers.includes(server)),
      failing: failures.failing(pool.name),
    }));
    const culprits = states.flatMap(({ pod, ejected, failing }): Culprit[] => {
      if (ejected.length > 0) return [{ pod, reason: 'server-ejected', servers: ejected }];
      return failing ? [{ pod, reason: failing.cause, servers: failing.servers }] : [];
    });

    const problems = (['server-ejected', 'timeouts', 'errors'] as const).flatMap(
      (reason): Problem<Reason, never, 'POD' | 'SERVER'>[] => {
        const own = culprits.filter((culprit) => culprit.reason === reason);
        if (own.length === 0) return [];
        const pods = own.flatMap(({ pod }) => pod ?? []);
        const servers = [...new Set(own.flatMap((culprit) => culprit.servers))].sort();
        const note = servers.length > 0 ? `The fault is with ${nameSome(servers)}.` : undefined;
        const who = `The pool ${pool.name} of ${proxy}${pods.length > 0 ? ` in ${nameSome(pods)}` : ''}`;
        const { fault, remedy } = WORDS[reason];
        const addresses = pool.servers?.flatMap(({ name, address }) =>
          servers.includes(name) && typeof address === 'object' ? formatAddress(address) : [],
        );
        return [
          {
            reason,
            page: { note },
            values: { POD: pods, SERVER: addresses },
            message: `${who} ${fault}; ${remedy}. ${note ?? ''}`.trim(),
          },
        ];
      },
    );
    if (problems.length > 0) return { problems };
    if (!areAllKnown) return { problems, unchecked: 'all' };
    return { problems, unchecked: states.every(({ failing }) => failing === undefined) ? ['timeouts', 'errors'] : [] };
  },
});
