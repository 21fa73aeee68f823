import type { AlertDeclaration } from '../../core/alert.ts';
import { AUTOSCALER_ANNOTATION } from '../model/node.ts';
import type { WorkspaceRecord } from '../model/record.ts';
import type { CheckContext, ClusterSnapshot } from '../model/snapshot.ts';
import { workspaceSubject } from '../model/workspace-object.ts';
import { platformCheck, THE_WORKSPACE, WORKSPACE, type WorkspaceProblem } from './check.ts';

type BackupProblem = WorkspaceProblem<'failed' | 'node-lost' | 'slow' | 'node-unreachable'>;

const notBackedUp: AlertDeclaration = {
  name: 'WorkspaceBackupFailed',
  for: '0s',
  summary: `Workspace ${THE_WORKSPACE} was not backed up ({reason})`,
  description: "Its owner's work since the last backup is on the node alone, if that still exists.",
};

/** Until its backup is done, a workspace's work exists only on its node. */
export const workspaceBackup = platformCheck({
  name: 'workspace-backup',
  title: 'Backups in trouble',
  appliesTo: ({ platform }) => platform.features.includes('backups'),
  needs: ['records'],
  uses: ['nodes'],
  subject: WORKSPACE,
  optionalSubject: ['node'],
  reasons: {
    failed: { severity: 'critical', when: 'A backup failed.', alert: notBackedUp },
    'node-lost': { severity: 'critical', when: 'The node disappeared before the backup was done.', alert: notBackedUp },
    slow: {
      severity: 'warning',
      when: 'A backup is not done after `grace.backup`.',
      alert: {
        name: 'WorkspaceBackupSlow',
        for: '5m',
        summary: `The backup of workspace ${THE_WORKSPACE} does not finish`,
        description: 'Until it does, its work exists only on its node. Do not drain the node or remove the finalizer.',
      },
    },
    'node-unreachable': {
      severity: 'critical',
      when: 'Work that is not backed up is on a node that has not been ready for `grace.terminating`.',
      needs: ['nodes'],
      alert: {
        name: 'WorkspaceBackupAtRisk',
        for: '1m',
        summary: `The work of workspace ${THE_WORKSPACE} is on node {node}, which is not ready`,
        description: 'It is not backed up, and is lost if the node is replaced. Keep the node, and bring it back.',
      },
    },
  },
  find(input) {
    const { byKey } = input.records;
    const deleted = input.failedBackups.filter(({ key }) => !byKey.has(key));
    const problems = [
      ...[...byKey.values()].flatMap((record) => [problemOf(record, input), stranded(record, input)]),
      ...deleted.map((record) => problemOf(record, input, record.shownUntil)),
    ];
    return { problems: problems.filter((problem) => problem !== undefined) };
  },
});

function stranded(
  record: WorkspaceRecord,
  { cluster, grace }: CheckContext,
): (BackupProblem & { due: number }) | undefined {
  const node = record.backup?.state === 'pending' ? cluster.nodes?.get(record.node ?? '') : undefined;
  if (!node?.down) return undefined;
  return {
    reason: 'node-unreachable',
    subject: { ...workspaceSubject(record), node: node.name },
    values: { ANNOTATION: node.annotation },
    since: node.downSince,
    due: (node.downSince ?? -Infinity) + grace.terminating,
    message: `This workspace's work is not backed up, and node ${node.name} is not ready; stop the node from being replaced, and bring it back.`,
  };
}

/** Whether the node is known to be gone, before the platform has noticed. */
export function hasLostNode({ node }: WorkspaceRecord, cluster: ClusterSnapshot): boolean {
  return node !== undefined && cluster.nodes?.has(node) === false;
}

function problemOf(record: WorkspaceRecord, context: CheckContext, until?: number): BackupProblem | undefined {
  const { cluster, grace, now } = context;
  if (!record.backup || record.backup.state === 'settled') return undefined;
  const { state, since } = record.backup;
  const node = record.node === undefined ? 'its node' : `node ${record.node}`;
  const problem = (reason: BackupProblem['reason'], time: number | undefined, message: string): BackupProblem => ({
    reason,
    subject: workspaceSubject(record),
    since: time,
    message,
    page: reason === 'slow' ? undefined : { note: message, until },
    values: {
      NODE: record.node,
      ANNOTATION: cluster.nodes?.get(record.node ?? '')?.annotation ?? AUTOSCALER_ANNOTATION,
    },
  });
  if (state === 'node-lost' || hasLostNode(record, cluster)) {
    const message = `This workspace lost ${node} before it was backed up, and with it the work since its last backup; tell its owner, and find out what removed the node.`;
    return problem('node-lost', state === 'pending' ? undefined : since, message);
  }
  if (state === 'failed') {
    const message = `The backup of this workspace failed; keep ${node}, where its files may still be, and read the log of ws-daemon there.`;
    return problem('failed', since, message);
  }
  if (record.phase !== 'stopping' || since === undefined) return undefined;
  if ((stranded(record, context)?.due ?? Infinity) <= now) return undefined;
  const message = `This workspace is still stopping, and its backup has not finished; keep ${node}, and read the log of ws-daemon there.`;
  return { ...problem('slow', since, message), due: since + grace.backup };
}
