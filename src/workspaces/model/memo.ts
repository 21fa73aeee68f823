import { IncrementalMap } from '../../core/changes.ts';
import type { FindingCache } from '../../core/check-run.ts';
import type { Problem } from '../../core/check.ts';
import type { Size } from '../../core/details.ts';
import type { Orphan, Suspect } from './orphans.ts';
import { type Workspace, WorkspaceIndex } from './workspace-index.ts';

export type OrphanProblem = Problem<Orphan['reason'], 'workspace_namespace' | 'workspace_id', never> & {
  readonly size: Size;
};

/** All that one evaluation of a platform keeps for the next. Each step reuses its result while its input is the same. */
export class Memo {
  readonly index = new WorkspaceIndex();
  readonly suspects = new IncrementalMap<Workspace, Suspect | null>();
  readonly orphanProblems = new IncrementalMap<Orphan, OrphanProblem>();
  readonly findings: FindingCache = new Map();
}
