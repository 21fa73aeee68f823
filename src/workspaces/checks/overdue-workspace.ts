import type { AlertDeclaration } from '../../core/alert.ts';
import { formatDuration, formatTime } from '../../core/duration.ts';
import { earliest, latest } from '../../core/grouping.ts';
import { type Run, runsIn } from '../model/runs.ts';
import { workspaceSubject } from '../model/workspace-object.ts';
import { platformCheck, type PlatformInput, THE_WORKSPACE, WORKSPACE, type WorkspaceProblem } from './check.ts';

type Overrun = Pick<WorkspaceProblem<'idle' | 'too-old' | 'expired'>, 'reason' | 'since' | 'message'>;

const alert: AlertDeclaration = {
  name: 'WorkspaceOverdue',
  // A culler runs every few minutes.
  for: '30m',
  summary: `Workspace ${THE_WORKSPACE} should have been stopped ({reason})`,
};
const severity = 'warning';

/** Someone may still be using it, so `fix` never acts on this. */
export const overdueWorkspace = platformCheck({
  name: 'overdue-workspace',
  title: 'Overdue workspaces',
  needs: ['records', 'pods'],
  subject: WORKSPACE,
  reasons: {
    idle: { severity, when: 'A workspace has not been used for `maxIdle`.', alert },
    'too-old': { severity, when: 'A workspace has run for more than `maxAge`.', alert },
    expired: { severity, when: "A workspace still runs `grace.stop` after the platform's own deadline.", alert },
  },
  find(input) {
    const {
      platform: { config },
      now,
    } = input;
    const maxIdle = 'maxIdle' in config ? config.maxIdle : undefined;
    const hasLimits = (config.maxAge ?? maxIdle) !== undefined;
    // One that is being stopped and still runs is stuck, or an orphan.
    const runs = runsIn(
      input,
      (record) =>
        record !== undefined &&
        (hasLimits || record.deadline !== undefined) &&
        !record.idle &&
        !record.request &&
        !['stopping', 'deleting'].includes(record.phase),
    );
    const limits = runs.map((run) => ({ pod: run.pod, all: limitsOf(run, maxIdle, input) }));
    const problems = limits.flatMap(({ pod, all }) => {
      const overrun = all.find(({ due }) => due <= now)?.describe();
      return overrun ? { ...overrun, subject: workspaceSubject(pod), values: { POD: pod.name } } : [];
    });
    const nextRun = earliest(limits.flatMap(({ all }) => all.map(({ due }) => due)).filter((due) => due > now));
    // Kubeflow notes activity only while its culler is on.
    const isBlind =
      maxIdle !== undefined && runs.length > 0 && runs.every(({ record }) => record?.lastActivity === undefined);
    return { problems, nextRun, off: isBlind ? ['idle'] : [] };
  },
});

interface Limit {
  readonly due: number;
  readonly describe: () => Overrun;
}

function limitsOf({ record, since }: Run, maxIdle: number | undefined, { platform, grace }: PlatformInput): Limit[] {
  const { deadline, lastActivity, waitsOnPurpose } = record ?? {};
  const { maxAge } = platform.config;
  const limits: Limit[] = [];
  const add = (reason: Overrun['reason'], from: number, span: number, words: () => string): void =>
    void limits.push({
      due: from + span,
      describe: () => ({ reason, since: from, message: `This workspace ${words()}.` }),
    });
  if (deadline !== undefined) {
    add(
      'expired',
      deadline,
      grace.stop,
      () =>
        `should have ended at ${formatTime(deadline)}, and still runs; check that ${platform.name}'s controller runs, and read its log`,
    );
  }
  if (waitsOnPurpose || since === undefined) return limits;
  if (maxIdle !== undefined && lastActivity !== undefined) {
    add(
      'idle',
      latest([lastActivity, since]) ?? since,
      maxIdle,
      () =>
        `has not been used for more than ${formatDuration(maxIdle)}; check that the culler runs, and ask its owner before you stop it`,
    );
  }
  if (maxAge !== undefined)
    add(
      'too-old',
      since,
      maxAge,
      () => `has run for more than ${formatDuration(maxAge)}; ask its owner before you stop it`,
    );
  return limits;
}
