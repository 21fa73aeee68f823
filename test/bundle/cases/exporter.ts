import { VERSION } from '../../../src/core/version.ts';
import { orphanedWorkspace } from '../../../src/workspaces/checks/orphaned-workspace.ts';
import {
  buildInfo,
  checkCrashed,
  evaluationSuccess,
  reloadSuccessful,
  sourceFailures,
} from '../../../src/metrics/exporter.ts';
import { sample } from '../simulation.ts';
import { CLUSTER, cluster } from '../worlds.ts';
import type { Case } from './case.ts';
import { outagesOf, showing } from './findings.ts';

const WORKSPACES = { kind: 'workspaces', target: 'east' };
const SOURCE = { source: 'kubernetes', target: 'east' };
const failing = (times: number) => [cluster(), sample(sourceFailures, SOURCE, times)];
const loaded = (value: boolean) => [sample(reloadSuccessful, {}, value)];

const CRASHED = { ...WORKSPACES, check: 'post-start' };
const running = (version: string) => [sample(buildInfo, { version, node_version: '20.0.0' })];
const orphans = (count: number) => {
  const problems = Array.from({ length: count }, (_, id) => ({
    reason: 'stopped',
    subject: { workspace_id: `w${id}` },
    message: '',
  }));
  return showing(orphanedWorkspace, { problems, maxSeries: 1 });
};

export const exporterCases: Record<string, Case> = {
  DriftwatchRulesOutdated: {
    culprit: { version: '0.20.0' },
    fault: running('0.20.0'),
    healthy: running(VERSION),
    harmless: ['another patch version', [[10, running(`${VERSION}1`)]]],
    outages: {},
    removals: {},
  },
  DriftwatchFindingsOmitted: {
    culprit: { ...CLUSTER, platform: 'gitpod', check: 'orphaned-workspace', reason: 'stopped' },
    given: { severity: 'warning' },
    texts: { note: '2 findings' },
    fault: orphans(3),
    healthy: orphans(0),
    harmless: ['as many findings as have series', [[5, orphans(1)]]],
    ...outagesOf(orphanedWorkspace),
  },
  DriftwatchSourceDown: {
    culprit: SOURCE,
    fault: [cluster(false)],
    healthy: [cluster()],
    harmless: ['a restart of the source', [[4, [cluster(false)]]]],
    outages: {},
    removals: { 'the source': [] },
  },
  DriftwatchSourceFlapping: {
    culprit: SOURCE,
    fault: failing(2),
    healthy: failing(0),
    harmless: ['one failure', [[1, failing(1)]]],
    outages: {},
    removals: { 'the source': [] },
  },
  DriftwatchCheckCrashed: {
    culprit: CRASHED,
    fault: [sample(evaluationSuccess, WORKSPACES, 0), sample(checkCrashed, CRASHED)],
    healthy: [sample(evaluationSuccess, WORKSPACES)],
    harmless: ['a crash on an object that soon goes', [[4, [sample(evaluationSuccess, WORKSPACES, 0)]]]],
    outages: {},
    removals: { 'the cluster': [] },
  },
  DriftwatchMissing: {
    culprit: {},
    fault: 'down',
    healthy: [],
    harmless: ['a restart', [[4, 'down']]],
    outages: {},
    removals: {},
  },
  DriftwatchReplicaDown: {
    culprit: { instance: 'a' },
    fault: 'down',
    healthy: [],
    harmless: ['a restart', [[10, 'down']]],
    outages: {},
    removals: {},
  },
  DriftwatchReloadRejected: {
    culprit: {},
    fault: loaded(false),
    healthy: loaded(true),
    harmless: ['a typo that is corrected at once', [[4, loaded(false)]]],
    outages: {},
    removals: {},
  },
};
