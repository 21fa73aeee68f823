/** Runs the checks on a snapshot, and adds the gauges that describe it. */
import type { CheckRun } from '../core/check-run.ts';
import { concat } from '../core/grouping.ts';
import type { Labelling } from '../core/labels.ts';
import { requireWorkingMemory } from '../core/memory.ts';
import type { Checked } from '../core/target.ts';
import { READ_LESS } from '../kubernetes/cluster.ts';
import { CLUSTER_CHECKS, PLATFORM_CHECKS, WORKSPACE_CHECKS } from './checks/index.ts';
import { placeOf } from './describe.ts';
import { nodeScaleDownDisabled, nodeWorkspaces, omittedSeries, workspaces } from './metrics.ts';
import { aimAt } from './model/aim.ts';
import { isBlind } from './model/blind-spots.ts';
import { breakagesIn } from './model/breakage.ts';
import { doubtsAbout } from './model/doubts.ts';
import { occupancy } from './model/occupancy.ts';
import { findOrphans } from './model/orphans.ts';
import { type Phase, PHASES, type WorkspaceRecord } from './model/record.ts';
import type { CheckContext, PlatformSnapshot } from './model/snapshot.ts';
import { failuresIn } from './model/starts/failures.ts';
import type { StartHistory } from './model/starts/history.ts';
import { trialsIn } from './model/starts/outages.ts';
import { type ObstacleOf, obstaclesIn, waitsIn } from './model/starts/waits.ts';
import type { WorkspacesConfig } from './schema.ts';
import { addWaste } from './series/waste.ts';
import { addWorkspaceSeries } from './series/per-workspace.ts';

/** What a check takes for each subject at worst, before the guards of findings see it. */
const BYTES_PER_PROBLEM = 800;

export type Settings = Pick<WorkspacesConfig, 'namespaceLabels' | 'outage' | 'perWorkspaceSeries' | 'maxSeries'> & {
  readonly labelling: Labelling | undefined;
};

/** Shows a platform's history what is in the way of its starts, and gives what it then knows. */
export type Recall = (snapshot: PlatformSnapshot, obstacleOf: ObstacleOf) => Pick<StartHistory, 'failed' | 'successes'>;

export function evaluateCluster(context: CheckContext, settings: Settings, recall: Recall, checks: CheckRun): Checked {
  const { cluster } = context;
  const { namespaceLabels, outage } = settings;
  const scope = { workspace_cluster: cluster.name };
  const { gauges } = checks;

  const platforms = cluster.platforms.map((snapshot) => {
    makeRoomFor(snapshot);
    const obstacleOf = obstaclesIn(snapshot, context);
    const { failed: failedStarts, successes } = recall(snapshot, obstacleOf);
    const troubles = {
      waits: waitsIn(snapshot, context, obstacleOf),
      breakages: breakagesIn(snapshot, context),
      failedStarts,
    };
    return { snapshot, troubles, successes };
  });
  const load = occupancy(cluster);
  const isAllKnown = cluster.platforms.every((one) => one.records && one.pods && one.claims && !isBlind(one));
  const ofCluster = {
    ...cluster,
    ...context,
    unknown: isAllKnown ? cluster.unknown : new Set([...cluster.unknown, 'failures']),
    occupancy: load,
    outage,
    failures: concat(platforms.map(({ snapshot, troubles }) => failuresIn(snapshot, troubles, context, outage.window))),
    trials: () => concat(platforms.map(({ snapshot, successes }) => trialsIn(snapshot, successes))),
  };
  checks.run(CLUSTER_CHECKS, ofCluster, { subject: scope, aim: aimAt(cluster) });
  for (const { name, protections } of cluster.nodes?.values() ?? []) {
    const labels = { ...scope, node: name };
    gauges.add(nodeScaleDownDisabled, labels, protections.length > 0);
    if (load.complete) gauges.add(nodeWorkspaces, labels, load.byNode.get(name)?.workspaces ?? 0);
  }

  for (const { snapshot, troubles } of platforms) {
    const platform = snapshot.platform.name;
    for (const [phase, count] of countPhases(snapshot)) gauges.add(workspaces, { ...scope, platform, phase }, count);
    const unknown = new Set([...cluster.unknown, ...unknownInputs(snapshot)]);
    const makeRoom = (): void => makeRoomFor(snapshot);
    makeRoom();
    const orphans = findOrphans(snapshot, context);
    const doubts = doubtsAbout(orphans.orphans, snapshot, cluster);
    const input = { ...cluster, ...context, ...snapshot, ...troubles, unknown, orphans, doubts, outage };
    if (isBlind(snapshot)) checks.skip(PLATFORM_CHECKS, 'unknown', platform);
    checks.run(PLATFORM_CHECKS, input, { ...placeOf(snapshot, cluster, namespaceLabels), beforeEach: makeRoom });
  }

  // A check that applies to no platform here finds nothing, but says so only while the cluster can be read.
  const readable = cluster.platforms.length === 0 || cluster.platforms.some(({ pods }) => pods !== undefined);
  if (!cluster.allPlatformsKnown) checks.skip(WORKSPACE_CHECKS);
  const checked = checks.result(WORKSPACE_CHECKS, readable);
  addWorkspaceSeries(gauges, checked.listed, cluster, settings.perWorkspaceSeries);
  addWaste(gauges, checked.findings, settings);
  for (const check of new Set(WORKSPACE_CHECKS.map(({ name }) => name))) {
    const own = checked.omissions.filter((omission) => omission.check === check);
    gauges.add(
      omittedSeries,
      { ...scope, check },
      own.reduce((sum, { count }) => sum + count, 0),
    );
  }
  return checked;
}

function makeRoomFor({ platform, records, objects }: PlatformSnapshot): void {
  // A row of a database is a subject only where it has an object here.
  const recorded = platform.resource ? (records?.byKey.size ?? 0) : 0;
  const mostSubjects = Math.max(recorded, ...objects.map(({ length }) => length));
  requireWorkingMemory(READ_LESS, mostSubjects * BYTES_PER_PROBLEM);
}

function unknownInputs(snapshot: PlatformSnapshot): string[] {
  const unread = Object.entries(snapshot).flatMap(([input, value]) => (value === undefined ? input : []));
  return snapshot.complete ? unread : [...unread, 'objects'];
}

function countPhases({ platform, records, objects, complete }: PlatformSnapshot): Map<Phase, number> {
  const isShared = !platform.resource;
  if (!records || (isShared && !complete)) return new Map();
  const here = new Map<string, WorkspaceRecord | undefined>();
  for (const list of isShared ? objects : []) {
    for (const { key, recordKey } of list) here.set(key, records.byKey.get(key) ?? records.byKey.get(recordKey));
  }
  const counts = new Map(PHASES.map((phase) => [phase, 0]));
  for (const record of (isShared ? here : records.byKey).values()) {
    if (record) counts.set(record.phase, (counts.get(record.phase) ?? 0) + 1);
  }
  return counts;
}
