/** Makes the plan of `fix orphans` for a cluster in memory. */
import { type Acceptance, AcceptList } from '../../../src/core/accept.ts';
import { identityOf } from '../../../src/kubernetes/raw.ts';
import { projectNeighbour } from '../../../src/workspaces/fixes/orphans/neighbours.ts';
import { type OrphanOptions, planOrphans } from '../../../src/workspaces/fixes/orphans/plan.ts';
import type { Step } from '../../../src/workspaces/fixes/step.ts';
import { doubtsAbout } from '../../../src/workspaces/model/doubts.ts';
import { findOrphans } from '../../../src/workspaces/model/orphans.ts';
import type { Manifest } from '../../lab/kubernetes-admin.ts';
import { NOW } from '../fixtures.ts';
import { Stage } from '../stage.ts';

export async function planFor(
  settings: object,
  objects: Manifest[],
  options: Partial<Omit<OrphanOptions, 'accept'> & { accept: Acceptance[] }> = {},
  now = NOW,
) {
  const stage = new Stage(settings);
  await stage.show(objects);
  const cluster = stage.target.snapshot();
  const snapshot = cluster.platforms[0]!;
  const neighbours = objects.map((object) =>
    projectNeighbour(snapshot.platform, object, identityOf(object, object.kind)),
  );
  const context = { cluster, now, grace: stage.target.grace };
  const all = {
    minAge: 0,
    deleteVolumes: false,
    trustRecords: false,
    ids: [],
    namespaces: [],
    ...options,
    accept: new AcceptList(options.accept),
  };
  const doubts = doubtsAbout(findOrphans(snapshot, context).orphans, snapshot, cluster);
  return planOrphans(snapshot, context, { neighbours, doubts }, all).flatMap(({ steps }) => steps);
}

export const rows = (steps: Step[]) => steps.map(({ action, object }) => `${action} ${object.name}`).join(', ');
