import { expect, test } from 'vitest';
import {
  ago,
  ahead,
  claim,
  devWorkspace,
  type DevWorkspaceOptions,
  event,
  job,
  type JobOptions,
  labelled,
  node,
  pod,
  type PodOptions,
} from './fixtures.ts';
import { look } from './look.ts';

const labels = labelled.devworkspace('w1');
const claims = ['claim-devworkspace'];
const deleted = (options: DevWorkspaceOptions = {}) =>
  devWorkspace('w1', {
    phase: 'Terminating',
    deletion: ago('1h'),
    finalizers: ['storage.controller.devfile.io'],
    ...options,
  });
const cleanup = (options: JobOptions = {}) => job('cleanup-w1', { labels, claims, created: ago('5m'), ...options });
const jobPod = (name: string) =>
  pod('cleanup-w1-x', { labels, claims, owner: cleanup(), node: name, phase: 'Pending' });
const holder = (options: PodOptions = {}) =>
  pod('w2-pod', { labels: labelled.devworkspace('w2'), claims, node: 'n2', ...options });
const volume = (mode = 'ReadWriteOnce') => claim('claim-devworkspace', { mode });
const attachError = (message: string) => event(jobPod('n1'), 'FailedAttachVolume', { message });
const cluster = [
  devWorkspace('w2', { since: ago('1m') }),
  ...['n1', 'n2'].map((name) => node(name)),
  node('cordoned', { cordoned: true }),
  node('down', { ready: 'Unknown' }),
  node('ip-1.internal', { labels: { 'kubernetes.io/hostname': 'ip-1' } }),
];

async function blockagesIn(objects: Parameters<typeof look>[0], settings = {}) {
  const { findings } = await look([cluster, ...objects], settings);
  return findings.map(({ check, reason, subject }) =>
    [check === 'cleanup-blocked' ? reason : check, subject.expected_node].join(' ').trim(),
  );
}

test.each([
  ['failed a moment ago', [cleanup({ outcome: 'Failed', created: ago('1m'), ended: ago('1s') })], 'job-failed'],
  ['failed on the wrong node', [cleanup({ outcome: 'Failed', pin: 'n1' }), volume(), holder()], 'job-failed n2'],
  ['is pinned away from the holder', [cleanup({ pin: 'n1' }), volume(), holder()], 'wrong-node n2'],
  [
    'is pinned away by a node selector',
    [cleanup({ spec: { nodeSelector: { 'kubernetes.io/hostname': 'n1' } } }), volume(), holder()],
    'wrong-node n2',
  ],
  ['was scheduled away from the holder', [cleanup(), jobPod('n1'), volume(), holder()], 'wrong-node n2'],
  [
    'is pinned away from a holder that is no workspace',
    [cleanup({ pin: 'n1' }), volume(), holder({ labels: {} })],
    'wrong-node n2',
  ],
  [
    'is pinned to a cordoned node, away from the holder',
    [cleanup({ pin: 'cordoned' }), volume(), holder()],
    'wrong-node n2',
  ],
  [
    'is pinned away from the holder of a single-pod volume',
    [cleanup({ pin: 'n1' }), volume('ReadWriteOncePod'), holder()],
    'wrong-node n2',
  ],
  [
    'got a Multi-Attach error',
    [
      cleanup(),
      jobPod('n1'),
      attachError('Multi-Attach error for volume "pv" Volume is already used by 1 pod(s) in different namespaces'),
    ],
    'wrong-node',
  ],
  [
    'waits for a detach',
    [
      cleanup(),
      jobPod('n1'),
      holder(),
      attachError('Waiting for detach for volume "pv" Volume is already exclusively attached to one node'),
    ],
    'wrong-node n2',
  ],
  ['is pinned to a cordoned node', [cleanup({ pin: 'cordoned' }), volume()], 'node-unavailable'],
  ['is bound to a node that is not ready', [cleanup(), jobPod('down'), volume()], 'node-unavailable'],
  ['is pinned to a node that is gone', [cleanup({ pin: 'gone' }), volume()], 'node-unavailable'],
  [
    "is pinned by the holder's node name, which is not its hostname",
    [cleanup({ pin: 'ip-1.internal' }), volume(), holder({ node: 'ip-1.internal' })],
    'node-unavailable ip-1.internal',
  ],
  [
    "is pinned by the hostname of the holder's node",
    [cleanup({ pin: 'ip-1' }), volume(), holder({ node: 'ip-1.internal' })],
    'stuck ip-1.internal',
  ],
  [
    'is pinned away from the holder of a shared volume',
    [cleanup({ pin: 'n1' }), volume('ReadWriteMany'), holder()],
    'stuck n2',
  ],
  ['is pinned away from the holder of a claim that was not seen', [cleanup({ pin: 'n1' }), holder()], 'stuck n2'],
  [
    'shares a node with the holder of a single-pod volume',
    [cleanup({ pin: 'n2' }), volume('ReadWriteOncePod'), holder()],
    'stuck n2',
  ],
  [
    'is pinned away from a pod that is not running',
    [cleanup({ pin: 'n1' }), volume(), holder({ phase: 'Pending' })],
    'stuck',
  ],
  [
    "is pinned away from another namespace's claim of that name",
    [cleanup({ pin: 'n1' }), volume(), holder({ labels: {}, namespace: 'team-b' })],
    'stuck',
  ],
  [
    'got another attach error',
    [cleanup(), jobPod('n1'), attachError('AttachVolume.Attach failed: quota exceeded')],
    'stuck',
  ],
  ['succeeded long ago', [cleanup({ outcome: 'Complete' })], 'stuck'],
  ['does not exist', [], 'stuck'],
])('a deletion whose Job %s', async (_, objects, expected) => {
  expect(await blockagesIn([deleted(), objects])).toEqual([expected]);
});

test.each([
  [
    'a Job within its time, wherever it is pinned',
    [deleted(), cleanup({ created: ago('4m59s'), pin: 'gone' }), volume(), holder()],
  ],
  ['a Job that has just succeeded', [deleted(), cleanup({ outcome: 'Complete', ended: ago('5s') })]],
  ['a failed Job that is being replaced', [deleted(), cleanup({ outcome: 'Failed', deletion: ago('1s') })]],
  ['a deletion that has just begun', [deleted({ deletion: ago('4m59s') })]],
  [
    "a deletion that waits for its pod's grace period",
    [deleted(), pod('p', { labels, node: 'n1', deletion: ahead('10m') })],
  ],
  ['a backup Job that failed', [devWorkspace('w1'), job('devworkspace-backup-x', { labels, outcome: 'Failed' })]],
])('no false alarm for %s', async (_, objects) => {
  expect(await blockagesIn([objects])).toEqual([]);
});

test("believes the workspace's status when the Job has gone", async () => {
  const message = 'DevWorkspace PVC cleanup job failed: see logs for job "cleanup-w1" for details';
  expect(await blockagesIn([deleted({ phase: 'Error', message })])).toEqual(['job-failed']);
});

test('finds the wrong node without rights to nodes, and calls none unavailable', async () => {
  const settings = { namespaces: ['team-a'] };
  expect(await blockagesIn([deleted(), cleanup({ pin: 'n1' }), volume(), holder()], settings)).toEqual([
    'wrong-node n2',
  ]);
  expect(await blockagesIn([deleted(), cleanup({ pin: 'gone' }), volume()], settings)).toEqual(['stuck']);
});

test('names both nodes and the holder, and puts expected_node on the series', async () => {
  const { findings, listed } = await look([cluster, deleted(), cleanup({ pin: 'n1' }), volume(), holder()]);
  expect(findings[0]!.message).toContain('is bound to n1, but pod w2-pod holds its volume claim-devworkspace on n2');
  expect(listed).toMatchObject([{ expected_node: 'n2' }]);
});

test("gives a failed Job's page its own advice, though a pod holds its volume", async () => {
  const { pageNotes } = await look([cluster, deleted(), cleanup({ outcome: 'Failed' }), volume(), holder()]);
  expect(pageNotes).toEqual([expect.stringContaining('its log shows')]);
});
