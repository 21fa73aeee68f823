import type { AlertDeclaration } from '../../core/alert.ts';
import type { Problem } from '../../core/check.ts';
import { totalSize } from '../../core/details.ts';
import { requireMemory } from '../../core/memory.ts';
import { nameSome, shellWord } from '../../core/wording.ts';
import { READ_LESS } from '../../kubernetes/cluster.ts';
import { CLAIMS } from '../../kubernetes/kinds.ts';
import { asWords } from '../../kubernetes/kubectl.ts';
import { orphanedCpu, orphanedGpus, orphanedMemory, orphanedStorage, orphanedWorkspaces } from '../metrics.ts';
import { sizeOf } from '../model/details.ts';
import { CHECK_THE_RECORDS, mayBeWrong, wrongRecords } from '../model/doubts.ts';
import type { OrphanProblem } from '../model/memo.ts';
import { EXEMPT, isExempt } from '../model/metadata.ts';
import type { Orphan } from '../model/orphans.ts';
import { workspaceSubject } from '../model/workspace-object.ts';
import type { Platform } from '../platforms/platform.ts';
import { platformCheck, type PlatformInput, THE_WORKSPACE, WORKSPACE } from './check.ts';

const alert: AlertDeclaration = {
  name: 'WorkspaceOrphaned',
  for: '15m',
  threshold: { value: 1, min: 1, whole: true, meaning: 'Orphans of one cluster, platform and reason.' },
  summary: `Workspace ${THE_WORKSPACE} is orphaned ({reason})`,
  description:
    '{platform} {{ if eq $labels.reason "stopped" }}says that it is stopped, but it still runs{{ else }}has no record of it{{ end }}.',
};

export const orphanedWorkspace = platformCheck({
  name: 'orphaned-workspace',
  title: 'Orphans',
  needs: ['records'],
  uses: ['objects'],
  subject: WORKSPACE,
  reasons: {
    untracked: { severity: 'warning', when: 'The platform has no record of a workspace that has objects.', alert },
    stopped: { severity: 'warning', when: 'The platform says that a running workspace is stopped.', alert },
  },
  find(input) {
    const { cluster, platform, doubts, memo } = input;
    const { orphans, unconfirmed, waiting } = input.orphans;
    const isDoubted = mayBeWrong(doubts.tally);
    const toProblem = (orphan: Orphan): OrphanProblem =>
      describe(orphan, platform.name, isDoubted ? distrust(platform) : advice(orphan, input));
    return {
      problems: memo.orphanProblems.map(orphans, [isDoubted], toProblem),
      unchecked: unconfirmed.length > 0 ? ['untracked'] : [],
      pending: waiting.map(({ orphan, due }) => ({ reason: orphan.reason, subject: workspaceSubject(orphan), due })),
      measure(series, reason, counted) {
        const labels = { workspace_cluster: cluster.name, platform: platform.name, reason };
        const size = totalSize(counted.filter(hasSize).map((problem) => problem.size));
        series.add(orphanedWorkspaces, labels, counted.length);
        series.add(orphanedCpu, labels, size.cpuCores);
        series.add(orphanedGpus, labels, size.gpus);
        series.add(orphanedMemory, labels, size.memoryBytes);
        series.add(orphanedStorage, labels, size.storageBytes);
      },
    };
  },
});

function describe(orphan: Orphan, platform: string, { text, cases }: Advice): OrphanProblem {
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
    message: `${state}; ${text}.`,
    page: { note: `What to do: ${text}.` },
    cases,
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

interface Advice {
  readonly text: string;
  /** The section of the runbook that says the same. */
  readonly cases: readonly string[];
}

function distrust({ name }: Platform): Advice {
  return { text: `delete nothing: ${wrongRecords(name)}; ${CHECK_THE_RECORDS}`, cases: ['wrong-records'] };
}

function advice(orphan: Orphan, { cluster, platform: { claimCaveat }, doubts }: PlatformInput): Advice {
  const { id, home, reason, objects, mayStay = [] } = orphan;
  const onlyVolumes = objects.every(({ kind }) => kind === CLAIMS.kind);
  if (onlyVolumes && claimCaveat) return { text: `keep the claim for now: ${claimCaveat}`, cases: ['home'] };
  if (mayStay.length === objects.length) {
    const text = 'that may be meant to keep running, so ask its owner, and stop it yourself if it is not';
    return { text, cases: ['may-stay'] };
  }
  // A dump on the command line has no name that a configuration would know.
  const where = `${cluster.origin === 'live' ? `--cluster=${shellWord(cluster.name)} ` : ''}--namespace=${shellWord(home)}`;
  const flags = cluster.kubectl?.areFlags ? asWords(cluster.kubectl) : [];
  const fix = `driftwatch fix orphans ${[...flags, where].join(' ')} --id=${shellWord(id)}`;
  const caveat = doubts.caveatOf(orphan);
  const cases = [onlyVolumes ? 'volumes' : 'fix', ...(caveat ? ['caveat'] : [])];
  if (reason === 'stopped' && !caveat) {
    return { text: `stop ${mayStay.length > 0 ? 'what is not meant to keep running' : 'that'} with "${fix}"`, cases };
  }
  const first = caveat ? `${caveat}; check this first` : 'save what its owner needs';
  return { text: `${first}, then run "${fix}${onlyVolumes ? ' --delete-volumes' : ''}"`, cases };
}

const hasSize = (problem: Problem): problem is OrphanProblem => 'size' in problem;
