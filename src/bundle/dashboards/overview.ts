import { findings } from '../../metrics/exporter.ts';
import * as sentinel from '../../sentinel/metrics.ts';
import * as workspaces from '../../workspaces/metrics.ts';
import type { Source } from '../promql.ts';
import { type Board, graph, table, verdict } from './board.ts';
import { sentinelDoubt, shardRisk, twemproxyDoubt, unjudgedClusters, workspaceDoubt } from './doubts.ts';
import { sourcesDownTable, sourcesDownVerdict } from './exporter.ts';
import { mismatchTable } from './nodes.ts';
import { failoverAnnotation, riskTable } from './sentinel.ts';
import { misroutedBackends, misroutedTable } from './twemproxy.ts';
import { WORKSPACE_CHECKS, workspaceTable } from './workspaces.ts';

export function overviewBoard(from: Source): Board {
  const found = from.select(findings).max('check', 'reason', 'target');
  const checks = WORKSPACE_CHECKS.map(({ check }) => check);
  const totals = WORKSPACE_CHECKS.map(({ check, total }) =>
    from.select(total).max('workspace_cluster', 'platform', 'reason').relabel('check', 'reason', { value: check }),
  );
  const failovers = from.select(sentinel.failovers).over('increase', '$__rate_interval').max('redis_group', 'shard');

  return {
    title: 'Overview',
    description: 'What is wrong now. Each number at the top links to its dashboard.',
    annotations: [failoverAnnotation(from)],
    verdicts: [
      verdict(from, {
        title: 'Workspace findings',
        description: 'Orphans, and workspaces with a backup, postStart hook, pod or cleanup in trouble.',
        faults: totals.reduce((all, next) => all.or(next)),
        doubt: workspaceDoubt(from, checks),
        colour: 'orange',
        link: 'workspaces',
      }),
      verdict(from, {
        title: 'Nodes wrongly annotated',
        description: 'Nodes that are unprotected or pinned. Unknown where nodes are not watched.',
        faults: from.select(workspaces.scaleDownMismatches).max('workspace_cluster', 'reason'),
        doubt: unjudgedClusters(from, ['node-scale-down']),
        link: 'nodes',
      }),
      verdict(from, {
        title: 'Shards at risk',
        description: 'Redis shards whose master is down, or whose next failover would fail.',
        faults: shardRisk(from),
        doubt: sentinelDoubt(from),
        link: 'sentinel',
      }),
      verdict(from, {
        title: 'Misrouted backends',
        description: 'Servers that a twemproxy pool should not be pointing at.',
        faults: misroutedBackends(from),
        doubt: twemproxyDoubt(from),
        link: 'twemproxy',
      }),
      sourcesDownVerdict(from, 'exporter'),
    ],
    rows: {
      'What is wrong now': [
        [workspaceTable(from), mismatchTable(from)],
        [riskTable(from), misroutedTable(from)],
        [
          table('Findings', 'The number of findings, by check and reason.', found.is('>', 0), ['findings', 'short']),
          sourcesDownTable(from),
        ],
      ],
      'Over time': [
        [
          graph('Findings by check', 'A gap is a time when the check had no verdict.', 'short', found.sum('check')),
          graph('Failovers', 'Above 0 around each failover.', 'short', failovers),
        ],
      ],
    },
  };
}
