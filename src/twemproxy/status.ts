/** Shows each pool on the status page, at the server that it points at. */
import { groupBy, uniqueBy } from '../core/grouping.ts';
import { badge } from '../core/html.ts';
import type { StatusPart, StatusView } from '../core/status-part.ts';
import type { Sample } from '../metrics/series.ts';
import { backendInfo, probeUp, proxyInfo } from './metrics.ts';

type Labels = Sample['labels'];

const poolOf = ({ proxy, pool }: Labels): string => `${proxy}/${pool}`;
const serverOf = ({ redis_group, shard, redis_server }: Labels): string =>
  [redis_group, shard, redis_server].join('\0');

export function poolsPart({ samples, findings }: StatusView): StatusPart {
  const groups = new Map(samples(proxyInfo).map(({ labels }) => [labels.proxy, labels.redis_group]));
  const probed = new Set(samples(probeUp).map(({ labels }) => poolOf(labels)));
  const routes = groupBy(
    samples(backendInfo).map(({ labels }) => labels),
    serverOf,
  );
  const troubles = groupBy(findings, ({ subject }) => subject.pool && poolOf(subject));
  return {
    overlay: {
      complete(subject) {
        const redis_group = groups.get(subject.proxy);
        return redis_group === undefined ? subject : { redis_group, ...subject };
      },
      badgesOf: (server) =>
        uniqueBy(routes.get(serverOf(server)) ?? [], poolOf).map((route) => {
          const pool = poolOf(route);
          const worst = troubles.get(pool)?.find(({ subject }) => subject.redis_server === server.redis_server);
          return badge(
            worst?.severity ?? 'quiet',
            `← ${pool} (${route.intent}, by ${probed.has(pool) ? 'probe' : 'file'})${worst ? `: ${worst.reason}` : ''}`,
          );
        }),
    },
  };
}
