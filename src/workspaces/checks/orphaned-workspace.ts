import type { AlertDeclaration } from '../../core/alert.ts';
import { IncrementalMap } from '../../core/changes.ts';
import type { Problem } from '../../core/check.ts';
import { type Size, totalSize } from '../../core/details.ts';
import { requireMemory } from '../../core/memory.ts';
import { nameSome, shellWord } from '../../core/wording.ts';
import { READ_LESS } from '../../kubernetes/cluster.ts';
import { CLAIMS } from '../../kubernetes/kinds.ts';
import type { Labels } from '../../metrics/declare.ts';
import type { Series } from '../../metrics/series.ts';
import { orphanedCpu, orphanedMemory, orphanedStorage } from '../metrics.ts';
import { sizeOf } from '../model/details.ts';
import { CHECK_THE_RECORDS, mayBeWrong, wrongRecords } from '../model/doubts.ts';
import { EXEMPT, isExempt } from '../model/metadata.ts';
import type { Orphan } from '../model/orphans.ts';
import { workspaceSubject } from '../model/workspace-object.ts';
import type { Platform } from '../platforms/platform.ts';
import { platformCheck, THE_WORKSPACE, WORKSPACE } from './check.ts';

const alert: AlertDeclaration = {
  name: 'WorkspaceOrphaned',
  for: '15m',
  threshold: { value: 1, min: 1, whole: true, meaning: 'Orphans of one cluster, platform and reason.' },
  summary: `Workspace ${THE_WORKSPACE} is orphaned ({reason})`,
  description:
    '{platform} {{ if eq $labels.reason "stopped" }}says that it is stopped, but it still runs{{ else }}has no record of it{{ end }}. What to do: {note|"driftwatch check" says how to clean up}.',
};

interface OrphanProblem extends Problem<Orphan['reason']> {
  readonly size: Size;
}

const problems = new IncrementalMap<Orphan, OrphanProblem>();

export const orphanedWorkspace = platformCheck({
  name: 'orphaned-workspace',
  title: 'Orphans',
  needs: ['records'],
  uses: ['objects'],
  subject: WORKSPACE,
  total: {
    name: 'driftwatch_orphaned_workspaces',
    help: 'Workspaces that the platform has no record of (untracked), or that run although it says they are stopped (stopped). Absent while the records are unknown.',
  },
  info: { name: 'driftwatch_orphaned_workspace_info', help: '1 per orphan.' },
  reasons: {
    untracked: { severity: 'warning', when: 'The platform has no record of a workspace that has objects.', alert },
    stopped: { severity: 'warning', when: 'The platform says that a running workspace is stopped.', alert },
  },
  find(input) {
    const { platform, doubts } = input;
    const { orphans, unconfirmed, nextRun } = input.orphans;
    const isDoubted = mayBeWrong(doubts.tally);
    const toProblem = (orphan: Orphan): OrphanProblem =>
      describe(
        orphan,
        platform.name,
        isDoubted ? distrust(platform) : advice(orphan, platform, doubts.caveatOf(orphan)),
      );
    return {
      problems: problems.map(input.index, orphans, [isDoubted], toProblem),
      unchecked: unconfirmed.length > 0 ? ['untracked'] : [],
      nextRun,
      measure,
    };
  },
});

function describe(orphan: Orphan, platform: string, note: string): OrphanProblem {
  requireMemory(READ_LESS);
  const { reason, since, home } = orphan;
  const objects = nameSome(
    orphan.objects.map(({ kind, namespace, name }) => `${kind} ${namespace === home ? '' : `${namespace}/`}${name}`),
  );
  const state =
    reason === 'untracked'
      ? `${platform} has no record of this workspace, which left ${objects}`
      : `${platform} says that this workspace is stopped, but it still runs as ${objects}`;
  return {
    reason,
    subject: workspaceSubject(orphan),
    since,
    message: `${state}; ${note}.`,
    note,
    accepted: exemption(orphan),
    size: sizeOf(orphan.objects),
  };
}

/** The annotation's value can say why. */
function exemption({ objects }: Orphan): string | undefined {
  if (!objects.every(isExempt)) return undefined;
  const why = objects.map(({ marks }) => marks[EXEMPT]).find((value) => value && value !== 'true');
  return `All of its objects are annotated ${EXEMPT}${why ? `: ${why.slice(0, 200)}` : ''}`;
}

function distrust({ name }: Platform): string {
  return `delete nothing: ${wrongRecords(name)}; ${CHECK_THE_RECORDS}`;
}

function advice({ id, reason, objects, mayStay = [] }: Orphan, { claimCaveat }: Platform, caveat?: string): string {
  const fix = `driftwatch fix orphans --id=${shellWord(id)}`;
  const onlyVolumes = objects.every(({ kind }) => kind === CLAIMS.kind);
  if (onlyVolumes && claimCaveat) return `keep the claim for now: ${claimCaveat}`;
  if (mayStay.length === objects.length)
    return 'that may be meant to keep running, so ask its owner, and stop it yourself if it is not';
  if (reason === 'stopped' && !caveat)
    return `stop ${mayStay.length > 0 ? 'what is not meant to keep running' : 'that'} with "${fix}"`;
  const first = caveat ? `${caveat}; check this first` : 'save what its owner needs';
  return `${first}, then run "${fix}${onlyVolumes ? ' --delete-volumes' : ''}"`;
}

const hasSize = (problem: Problem): problem is OrphanProblem => 'size' in problem;

function measure(series: Series, labels: Labels, counted: readonly Problem[]): void {
  const size = totalSize(counted.filter(hasSize).map((problem) => problem.size));
  series.add<string, never>(orphanedCpu, labels, size.cpuCores);
  series.add<string, never>(orphanedMemory, labels, size.memoryBytes);
  series.add<string, never>(orphanedStorage, labels, size.storageBytes);
}
