import { expect, test } from 'vitest';
import { nodeScaleDownDisabled, nodeWorkspaces } from '../../src/workspaces/metrics.ts';
import {
  ago,
  ahead,
  devWorkspace,
  devWorkspaceObjects,
  gitpodPod,
  gitpodWorkspace,
  job,
  labelled,
  node,
  type NodeOptions,
  pod,
  type PodOptions,
  SCALE_DOWN_DISABLED,
} from './fixtures.ts';
import { look } from './look.ts';
import { findings as findingCounts } from '../../src/metrics/exporter.ts';

const onNode = (options = {}) => gitpodWorkspace('g1', { node: 'n1', ...options });
const unplaced = gitpodWorkspace('unplaced', { phase: 'Pending', created: ago('1m') });
const karpenter = { 'karpenter.sh/do-not-disrupt': 'true' };
const notEvicted = { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' };
const pool = { 'karpenter.sh/nodepool': 'default' };
const UNPROTECTED = ['node-scale-down/unprotected n1'];
const PINNED = ['node-scale-down/pinned n1'];

test.each([
  ['a workspace and no annotation', [node('n1'), onNode()], UNPROTECTED],
  ['a workspace that is stopped, but still there', [node('n1'), onNode({ phase: 'Stopped' })], UNPROTECTED],
  ...['True', 'false', ''].map((value): [string, ReturnType<typeof node>[], string[]] => [
    `a workspace and the annotation "${value}"`,
    [node('n1', { annotations: { [SCALE_DOWN_DISABLED]: value } }), onNode()],
    UNPROTECTED,
  ]),
  [
    'a workspace and an annotation that came too late',
    [node('n1', { protected: true, taints: ['ToBeDeletedByClusterAutoscaler'] }), onNode()],
    UNPROTECTED,
  ],
  ['a workspace and the annotation', [node('n1', { protected: true }), onNode()], []],
  [
    "a workspace on a node of Karpenter's, with only the other autoscaler's annotation",
    [node('n1', { protected: true, labels: { 'karpenter.sh/nodepool': 'default' } }), onNode()],
    UNPROTECTED,
  ],
  ["a workspace and Karpenter's annotation", [node('n1', { annotations: karpenter, labels: pool }), onNode()], []],
  [
    "a workspace and Karpenter's annotation, but not its label",
    [node('n1', { annotations: karpenter }), onNode()],
    UNPROTECTED,
  ],
  [
    'a Gitpod pod that may not be evicted',
    [node('n1'), onNode(), gitpodPod('g1', { node: 'n1', annotations: notEvicted })],
    UNPROTECTED,
  ],
  [
    'a workspace, the annotation and the taint of a candidate',
    [node('n1', { protected: true, taints: ['DeletionCandidateOfClusterAutoscaler'] }), onNode()],
    [],
  ],
  ['a workspace younger than the grace period', [node('n1'), onNode({ created: ago('59s') })], []],
  ['a young workspace and the annotation', [node('n1', { protected: true }), onNode({ created: ago('1s') })], []],
  ['no workspace and no annotation', [node('n1'), unplaced], []],
  ['no workspace and the annotation', [node('n1', { protected: true }), unplaced], PINNED],
  ["no workspace and Karpenter's annotation", [node('n1', { annotations: karpenter, labels: pool }), unplaced], PINNED],
  [
    "no workspace and Karpenter's annotation, but not its label",
    [node('n1', { annotations: karpenter }), unplaced],
    [],
  ],
  [
    'a workspace of a platform that protects no nodes',
    [node('n1'), unplaced, devWorkspace('w1'), ...devWorkspaceObjects('w1', { node: 'n1' })],
    [],
  ],
  ['the annotation, where no platform protects nodes', [node('n1', { protected: true }), devWorkspace('w1')], []],
])('a node with %s', async (_, objects, expected) => {
  expect((await look([objects])).found).toEqual(expected);
});

test('counts the workspaces of each node, and dates the finding from the oldest', async () => {
  const { findings, value } = await look([
    [node('n1'), node('n2', { protected: true })],
    [onNode({ created: ago('10s') }), gitpodWorkspace('g2', { node: 'n1', created: ago('3h') })],
  ]);
  expect(findings[0]).toMatchObject({
    severity: 'critical',
    subject: { workspace_cluster: 'east', node: 'n1' },
    since: ago('3h'),
  });
  const gauges = (name: string) =>
    [nodeScaleDownDisabled, nodeWorkspaces].map((metric) => value(metric, { node: name }));
  expect([gauges('n1'), gauges('n2')]).toEqual([
    [0, 2],
    [1, 0],
  ]);
});

test("advises the annotation of the node's own autoscaler", async () => {
  const { findings } = await look([node('n1', { labels: { 'karpenter.sh/nodepool': 'default' } }), onNode()]);
  expect(findings[0]!.message).toContain('karpenter.sh/do-not-disrupt=true');
});

test('leaves alone the nodes that are pinned on purpose', async () => {
  const nodes = [node('n1', { protected: true }), node('infra', { protected: true, labels: { pool: 'infra' } })];
  expect((await look([nodes, unplaced], { pinnedNodeSelector: 'pool in (infra, db)' })).found).toEqual(PINNED);
});

test("with protectNodes, counts another platform's workspaces by their unfinished pods", async () => {
  const labels = labelled.devworkspace('w1');
  const backup = job('backup', { labels });
  const objects = [
    [node('n1'), node('n2'), devWorkspace('w1')],
    [pod('a', { labels, node: 'n1' }), pod('b', { labels, node: 'n1' })],
    [pod('done', { labels, node: 'n2', phase: 'Succeeded' }), pod('backup-x', { labels, node: 'n2', owner: backup })],
  ];
  const { found, value } = await look(objects, { platforms: [{ type: 'devworkspace', protectNodes: 'true' }] });
  expect(found).toEqual(UNPROTECTED);
  expect(value(nodeWorkspaces, { node: 'n1' })).toBe(1);
});

const leaving = { deletion: ahead('10s') };
test.each<[string, NodeOptions, PodOptions[], string[]]>([
  ['may not be evicted', {}, [{ annotations: notEvicted }], []],
  ['may not be evicted, beside one that may', {}, [{ annotations: notEvicted }, {}], []],
  ['may not be evicted, and is ending', {}, [{ annotations: notEvicted, ...leaving }], []],
  [
    'may not be evicted, and is ending beside one that may',
    {},
    [{ annotations: notEvicted, ...leaving }, {}],
    UNPROTECTED,
  ],
  [
    'may not be evicted, too late',
    { taints: ['ToBeDeletedByClusterAutoscaler'] },
    [{ annotations: notEvicted }],
    UNPROTECTED,
  ],
  [
    'says that it may be evicted',
    {},
    [{ annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true' } }],
    UNPROTECTED,
  ],
  ['Karpenter may not disrupt', { labels: pool }, [{ annotations: karpenter }], []],
  ["Karpenter may not disrupt, on a node that is not Karpenter's", {}, [{ annotations: karpenter }], UNPROTECTED],
  ["may not be evicted, on a node that is Karpenter's", { labels: pool }, [{ annotations: notEvicted }], UNPROTECTED],
])('a node with a pod that %s', async (_, options, pods, expected) => {
  const workspaces = pods.flatMap((each, index) => [
    devWorkspace(`w${index}`),
    pod(`p${index}`, { labels: labelled.devworkspace(`w${index}`), node: 'n1', ...each }),
  ]);
  const platforms = [{ type: 'devworkspace', protectNodes: 'true' }];
  expect((await look([node('n1', options), workspaces], { platforms })).found).toEqual(expected);
});

test('calls no node pinned while the workspaces of a protecting platform are unknown', async () => {
  const { found, errors, notes, value } = await look([node('n1', { protected: true })], {
    platforms: [{ type: 'gitpod' }],
  });
  expect({ found, errors }).toEqual({ found: [], errors: [] });
  expect(notes).toContainEqual(expect.stringContaining('workspaces.workspace.gitpod.io'));
  expect([
    value(nodeScaleDownDisabled),
    value(nodeWorkspaces),
    value(findingCounts, { check: 'node-scale-down' }),
  ]).toEqual([1, undefined, undefined]);
});

test('calls no node pinned from a dump without the pods that would occupy it', async () => {
  const platforms = [{ type: 'devworkspace', protectNodes: 'true' }];
  expect((await look([node('n1', { protected: true }), devWorkspace('w1')], { platforms })).found).toEqual([]);
});

test('says that it is off where only namespaces are read', async () => {
  const { found, notes } = await look([node('n1'), onNode()], { namespaces: ['team-a'] });
  expect(found).toEqual([]);
  expect(notes).toContainEqual(expect.stringMatching(/only namespaces are read.*node-scale-down is off/));
});
