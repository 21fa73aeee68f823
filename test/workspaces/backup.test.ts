import { expect, test } from 'vitest';
import { ago, type GitpodOptions, gitpodWorkspace, node } from './fixtures.ts';
import { look } from './look.ts';

const stopping = { phase: 'Stopping', stopping: ago('1h') };

test.each<[string, GitpodOptions, string | undefined]>([
  ['whose backup failed', { ...stopping, conditions: { BackupFailure: true } }, 'failed'],
  ['whose backup failed, and that has stopped', { phase: 'Stopped', conditions: { BackupFailure: true } }, 'failed'],
  [
    'whose node disappeared before the backup',
    { ...stopping, conditions: { BackupFailure: true, NodeDisappeared: true } },
    'node-lost',
  ],
  ['that is told only that its node disappeared', { conditions: { NodeDisappeared: true } }, 'node-lost'],
  ['whose node is gone before Gitpod has noticed', { node: 'gone' }, 'node-lost'],
  [
    'whose backup failed on a node that is now gone',
    { node: 'gone', conditions: { BackupFailure: true } },
    'node-lost',
  ],
  ['that has been stopping for an hour', stopping, 'slow'],
  [
    'that has been stopping for less, however old it is',
    { ...stopping, stopping: ago('59m'), created: ago('9d') },
    undefined,
  ],
  ['that runs', {}, undefined],
  ['whose conditions are false', { conditions: { BackupFailure: false, NodeDisappeared: false } }, undefined],
  [
    'whose node went after the backup',
    { ...stopping, node: 'gone', conditions: { BackupComplete: true, NodeDisappeared: true } },
    undefined,
  ],
  ['that was aborted', { ...stopping, node: 'gone', conditions: { Aborted: true } }, undefined],
  ['that never had content', { ...stopping, node: 'gone', conditions: { ContentReady: false } }, undefined],
  ['that builds an image', { ...stopping, node: 'gone', type: 'ImageBuild' }, undefined],
  ['that has stopped, on a node that has gone since', { phase: 'Stopped', node: 'gone' }, undefined],
])('a workspace %s', async (_, options, reason) => {
  const workspaces = [gitpodWorkspace('g1', { node: 'n1', ...options }), gitpodWorkspace('g2', { node: 'n1' })];
  const { found } = await look([node('n1', { protected: true }), workspaces]);
  expect(found).toEqual(reason ? [`workspace-backup/${reason} g1`] : []);
});

test('dates a slow backup from podStoppingTime, and names its node', async () => {
  const { findings } = await look([gitpodWorkspace('g1', { node: 'n1', phase: 'Stopping', stopping: ago('90m') })]);
  expect(findings).toMatchObject([{ since: ago('90m'), message: expect.stringContaining('node n1') }]);
});

test('takes no node for lost when the dump has no nodes', async () => {
  const { found, notes } = await look([gitpodWorkspace('g1', { node: 'n1' })]);
  expect(found).toEqual([]);
  expect(notes).toContainEqual(expect.stringContaining('the dump holds no nodes'));
});
