import { findingCount } from '../bundle/dashboards/findings.ts';
import type { DomainBundle } from '../domain.ts';
import { SENTINEL_CHECKS } from './checks/index.ts';
import { failoverAnnotation, failoverCount, failoverGraph } from './dashboards/failovers.ts';
import { sentinelBoard, sentinelRows, SHARD_FINDINGS } from './dashboards/sentinel.ts';

export const bundle: DomainBundle = {
  boards: { sentinel: sentinelBoard },
  overview: (from) => ({
    counts: [
      findingCount(from, { ...SHARD_FINDINGS, link: 'sentinel' }, { checks: SENTINEL_CHECKS }),
      failoverCount(from, {}, 'sentinel'),
    ],
    rows: sentinelRows(from),
    graphs: [failoverGraph(from)],
    annotations: [failoverAnnotation(from)],
  }),
};
