import type { AlertDeclaration } from '../../core/alert.ts';
import { groupBy, latest } from '../../core/grouping.ts';
import type { HookCause } from '../model/hook-message.ts';
import { type HookFailure, hookFailures, mostTelling, runningHook } from '../model/hooks.ts';
import { isOnDeadNode } from '../model/node.ts';
import type { Pod } from '../model/pod.ts';
import type { WorkspaceRecord } from '../model/record.ts';
import type { CheckContext } from '../model/snapshot.ts';
import { type WorkspaceRef, workspaceSubject } from '../model/workspace-object.ts';
import { platformCheck, THE_WORKSPACE, WORKSPACE, type WorkspaceProblem } from './check.ts';

type HookProblem = WorkspaceProblem<HookCause['reason'] | 'hung'>;

/** A failed hook concerns only its developer until many fail, so this has an expression of its own. */
const alert: AlertDeclaration = {
  name: 'WorkspacePostStartFailing',
  severity: 'warning',
  for: '5m',
  window: '30m',
  threshold: { value: 0.2, min: 0, max: 1, whole: false, meaning: 'Failed hooks per workspace start.' },
  minWorkspaces: 3,
  summary: 'postStart hooks are failing for many {platform} workspaces in {workspace_cluster}',
  description: ({ threshold, minWorkspaces }) =>
    `More than ${Number((threshold * 100).toFixed(4))}% of recent starts ended in a failed hook, in ${minWorkspaces} or more workspaces. Look for what they share: an image, a registry, a timeout.`,
};

export const postStart = platformCheck({
  name: 'post-start',
  title: 'Failed or hung hooks',
  uses: ['pods', 'podEvents'],
  subject: WORKSPACE,
  reasons: {
    timeout: { severity: 'info', when: 'A postStart hook timed out.', alert },
    killed: { severity: 'info', when: 'A postStart hook was killed.', alert },
    failed: { severity: 'info', when: 'A postStart hook ended in an error.', alert },
    unknown: { severity: 'info', when: 'A postStart hook failed with no cause given.', alert },
    hung: {
      severity: 'warning',
      when: 'A postStart hook has not returned after `grace.postStart`.',
      needs: ['podEvents'],
      alert: {
        name: 'WorkspacePostStartHung',
        severity: 'info',
        for: '10m',
        summary: `The postStart hook of workspace ${THE_WORKSPACE} hangs`,
        description: 'The workspace cannot start, and its pod cannot be deleted, until the hook returns.',
      },
    },
  },
  find({ platform, records, pods, ...context }) {
    const tellsOfHooks = platform.features.includes('hook-status');
    const byKey = tellsOfHooks ? records?.byKey : undefined;
    const recordsKnown = !tellsOfHooks || byKey !== undefined;
    const troubled = new Map<string, WorkspaceRef>();
    for (const pod of pods ?? []) if (pod.unready.length > 0 && pod.role === 'workspace') troubled.set(pod.key, pod);
    for (const record of byKey?.values() ?? []) if (record.hookFailure) troubled.set(record.key, record);
    const podsByKey = groupBy(troubled.size > 0 ? (pods ?? []) : [], ({ key, role }) =>
      role === 'workspace' && troubled.has(key) ? key : undefined,
    );

    const problems = [...troubled.values()].flatMap((workspace) => {
      const record = byKey?.get(workspace.key);
      if (record?.debugging) return [];
      const current = ofLatestStart(podsByKey.get(workspace.key) ?? [], record);
      // Debugging makes a failed hook sleep, and only the record tells that from a hang.
      const hang = recordsKnown && !record?.hookFailure ? hung(current, context) : undefined;
      // The kubelet goes on after a failed hook, and a later one that hangs then keeps it from retrying.
      if (hang && hang.due <= context.now) return [hang];
      return [failed(workspace, current, record, context), hang].filter((problem) => problem !== undefined);
    });
    return { problems, unchecked: recordsKnown ? [] : 'all' };
  },
});

/** The newest pod, with any of the same second, unless it is on its way out and the workspace is starting again. */
function ofLatestStart(pods: readonly Pod[], record: WorkspaceRecord | undefined): readonly Pod[] {
  const newest = latest(pods.map(({ created }) => created));
  const candidates = pods.filter(({ created }) => created === newest);
  const running = candidates.filter((pod) => pod.running);
  return running.length > 0 || record?.phase === 'starting' ? running : candidates;
}

function failed(
  workspace: WorkspaceRef,
  pods: readonly Pod[],
  record: WorkspaceRecord | undefined,
  { cluster }: CheckContext,
): HookProblem | undefined {
  const reports: HookFailure[] = pods.flatMap((pod) =>
    hookFailures(pod, cluster).filter(({ recovered }) => !recovered),
  );
  if (record?.hookFailure) reports.push({ ...record.hookFailure, container: undefined, time: record.since });
  const failure = mostTelling(reports);
  if (!failure) return undefined;
  const container = failure.container ?? reports.find((report) => report.container)?.container;
  const hook = container === undefined ? 'A postStart hook' : `The postStart hook of container ${container}`;
  const code = failure.exitCode === undefined ? '' : ` (exit code ${failure.exitCode})`;
  const messages = {
    timeout: `${hook} timed out${code}; ask the workspace's owner to shorten its commands or run them in the background, or raise the timeout.`,
    killed: `${hook} was killed${code}, because it ran out of memory or time; check the container's memory limit and the hook's commands.`,
    failed: `${hook} failed${code}; ask the workspace's owner to correct it, and start the workspace again.`,
    unknown: `${hook} failed, and no cause was recorded; ask the workspace's owner to run its commands by hand.`,
  };
  const { reason, time } = failure;
  const values = { POD: pods[0]?.name, CONTAINER: container };
  return { reason, subject: workspaceSubject(workspace), since: time, message: messages[reason], values };
}

function hung(pods: readonly Pod[], { cluster, grace }: CheckContext): (HookProblem & { due: number }) | undefined {
  for (const pod of pods) {
    const hook = isOnDeadNode(pod, cluster) ? undefined : runningHook(pod, cluster);
    if (!hook) continue;
    const message = `The postStart hook of container ${hook.container} in pod ${pod.name} has not returned, which blocks both start and deletion; ask the workspace's owner to run its long commands in the background.`;
    return {
      reason: 'hung',
      subject: workspaceSubject(pod),
      since: hook.since,
      page: { note: `It is the hook of container ${hook.container} in pod ${pod.name}.` },
      values: { POD: pod.name, CONTAINER: hook.container },
      due: hook.since + grace.postStart,
      message,
    };
  }
  return undefined;
}
