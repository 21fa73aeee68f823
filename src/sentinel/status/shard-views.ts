/** Each shard's servers, drawn from the very series that `/metrics` shows. */
import type { Finding } from '../../core/finding.ts';
import { groupBy } from '../../core/grouping.ts';
import { compareNames, idOf, type Markup } from '../../core/html.ts';
import type { StatusView } from '../../core/status-part.ts';
import type { Subject } from '../../core/topic.ts';
import type { Metric } from '../../metrics/declare.ts';
import type { Sample } from '../../metrics/series.ts';
import * as metrics from '../metrics.ts';

interface Server {
  readonly address: string;
  readonly role: string;
  readonly states: readonly string[];
  /** What other domains say of it. */
  readonly badges: readonly Markup[];
}

export interface Shard {
  readonly id: string;
  readonly group: string;
  readonly name: string;
  readonly findings: readonly Finding[];
  readonly servers: readonly Server[];
  readonly isFailingOver: boolean;
  readonly lastFailover: { readonly from: string; readonly to: string; readonly time: number } | undefined;
}

const shardKey = ({ redis_group, shard }: Sample['labels']): string => `${redis_group}\0${shard}`;

export function shardKeyOf(subject: Subject, { overlays }: StatusView): string {
  return shardKey(overlays.reduce((labels, { complete }) => complete(labels), subject));
}

export function shardsIn(view: StatusView): Map<string, Shard> {
  const byShard = (metric: Metric): Map<string, Sample[]> =>
    groupBy(view.samples(metric), ({ labels }) => shardKey(labels));
  const findings = groupBy(view.findings, ({ subject }) => shardKeyOf(subject, view));
  const [states, failingOver] = [byShard(metrics.serverState), byShard(metrics.failoverInProgress)];
  const [failovers, failoverTimes] = [byShard(metrics.lastFailoverInfo), byShard(metrics.lastFailoverTimestamp)];

  const shards = [...byShard(metrics.serverInfo)].map(([key, servers]): [string, Shard] => {
    const { redis_group = '', shard = '' } = servers[0]?.labels ?? {};
    const serverOf = ({ labels: { redis_server = '', role = '' } }: Sample): Server => ({
      address: redis_server,
      role,
      states: (states.get(key) ?? []).flatMap(({ labels: { redis_server: own, state = 'up' } }) =>
        own === redis_server && state !== 'up' ? state : [],
      ),
      badges: view.overlays.flatMap(({ badgesOf }) => badgesOf({ redis_group, shard, redis_server })),
    });
    const { from = '', to = '' } = failovers.get(key)?.[0]?.labels ?? {};
    const seconds = failoverTimes.get(key)?.[0]?.value;
    const drawn = {
      id: idOf('shard', redis_group, shard),
      group: redis_group,
      name: shard,
      findings: findings.get(key) ?? [],
      // `master` sorts before `slave`.
      servers: servers.map(serverOf).sort((a, b) => compareNames(a.role, b.role) || compareNames(a.address, b.address)),
      isFailingOver: failingOver.get(key)?.[0]?.value === 1,
      lastFailover: seconds === undefined ? undefined : { from, to, time: seconds * 1000 },
    };
    return [key, drawn];
  });
  return new Map(shards);
}
