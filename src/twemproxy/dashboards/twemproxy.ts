import { ROUTING_CHECKS, TRAFFIC_CHECKS, TWEMPROXY_CHECKS } from '../checks/index.ts';
import * as metrics from '../metrics.ts';
import type { Source } from '../../bundle/promql.ts';
import { type Board, choice, chosen, graph, type Table } from '../../bundle/dashboards/board.ts';
import { containerPanels } from '../../bundle/dashboards/containers.ts';
import { failoverAnnotation } from '../../sentinel/dashboards/failovers.ts';
import { countsOf, findingsGraph, unchecked } from '../../bundle/dashboards/findings.ts';
import { findingRows, problemTable } from '../../bundle/dashboards/problems.ts';
import { standouts } from '../../bundle/dashboards/queries.ts';
import { POOL, statistics } from './statistics.ts';

const filter = { proxy: chosen('proxy'), pool: chosen('pool') };
const selection = { checks: TWEMPROXY_CHECKS, filter: { ...filter, target: filter.proxy } };

function routesTable(from: Source): Table {
  const routes = from.select(metrics.backendInfo, filter).max(...POOL, 'intent', 'track', 'shard', 'redis_server');
  return {
    type: 'table',
    title: 'Where each pool points',
    description: 'A pool that cannot be checked has no rows.',
    columns: [
      { label: 'proxy', title: 'Proxy' },
      { label: 'pool', title: 'Pool' },
      { label: 'intent', title: 'Meant for' },
      { label: 'shard', title: 'Shard' },
      { label: 'redis_server', title: 'Server' },
      { label: 'track', title: 'Track' },
    ],
    values: [{ vector: routes }],
  };
}

export function twemproxyBoard(from: Source): Board {
  const pods = from.select(metrics.podInfo, filter).relabel('namespace', 'proxy_namespace').relabel('pod', 'proxy_pod');
  const stats = from.select(metrics.statsUp, filter).max('proxy', 'proxy_pod');
  const onMaster = from.select(metrics.slaveRwUsingMasterSeconds, filter).over('rate', '$__rate_interval');
  const heading = {
    title: 'Pools in trouble',
    description: 'Under Where are the proxy, the shard, the server and the pod.',
  };
  const problems = problemTable(from, heading, [findingRows(from, selection)], unchecked(from, selection));
  const { errors, traffic, tracks } = statistics(from, filter);

  return {
    title: 'twemproxy',
    description: 'Where each pool points, and its traffic. All but the routing needs the statistics port.',
    variables: [
      choice('Proxy', from.select(metrics.proxyInfo), 'proxy'),
      choice('Pool', from.select(metrics.poolJudged, { proxy: filter.proxy }), 'pool'),
      { name: 'proxy_container', label: 'Proxy container', pattern: 'twemproxy|nutcracker' },
    ],
    annotations: [failoverAnnotation(from, {}, from.select(metrics.proxyInfo, filter).max('redis_group'))],
    counts: [
      ...countsOf(from, { ...selection, checks: ROUTING_CHECKS }),
      ...countsOf(from, { ...selection, checks: TRAFFIC_CHECKS, needsAll: true }),
    ],
    rows: {
      Routing: [
        [{ ...problems, height: 7 }],
        [
          findingsGraph(from, selection),
          graph(
            'Time on the master',
            'The share of the time that a slaves-rw pool pointed at a master.',
            'percentunit',
            ...standouts(onMaster.max(...POOL, 'shard'), 'max'),
          ),
          graph(
            'Proxies that cannot be read',
            'Processes whose statistics port does not answer.',
            'count',
            ...standouts(stats.is('== bool', 0), 'sum'),
          ),
        ],
      ],
      Errors: errors,
      Traffic: traffic,
    },
    details: {
      Routes: [[routesTable(from)]],
      'Main beside canary': tracks,
      'Sidecar containers': [
        containerPanels(
          "the proxy's container in each pod that its selector finds",
          { container: chosen('proxy_container') },
          pods.max('namespace', 'pod'),
        ),
      ],
    },
  };
}
