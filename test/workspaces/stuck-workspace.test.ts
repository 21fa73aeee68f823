import { describe, expect, test } from 'vitest';
import { PodHistory } from '../../src/workspaces/source/pod-history.ts';
import type { Manifest } from '../lab/kubernetes-admin.ts';
import {
  ago,
  ahead,
  claim,
  condition,
  type Container,
  deployment,
  devWorkspace,
  event,
  gitpodPod,
  gitpodWorkspace,
  hookError,
  labelled,
  manifest,
  node,
  NOW,
  pod,
  type PodOptions,
} from './fixtures.ts';
import { look, viewOf } from './look.ts';
import { type Objects, Stage } from './stage.ts';

const labels = labelled.devworkspace('w1');
const starting = devWorkspace('w1', { phase: 'Starting', since: ago('20m') });
const claims = ['shared'];
const creating = [{ waiting: 'ContainerCreating' }];
const own = (options: PodOptions = {}) =>
  pod('p', { labels, node: 'n1', created: ago('20m'), containers: creating, ...options });
const unplaced = (unschedulable: string, options: PodOptions = {}) =>
  own({ node: undefined, unschedulable, ...options });
const waiting = (container: Container) => own({ containers: [container] });
const mounting = own({ claims });
const holder = (options: PodOptions = {}) => pod('holder', { node: 'n2', claims, ...options });
const withStatus = (object: Manifest, status: object) => ({ ...object, status });
const unbound = withStatus(claim('shared'), { phase: 'Pending' });
const workload = deployment('w1', { labels });
const replicaSet = manifest('apps/v1', 'ReplicaSet', 'w1-7c9d8', {});
const QUOTA = 'pods "w1-7c9d8-x" is forbidden: exceeded quota: team, requested: memory=8Gi';
const at = (time: string, more = {}) => ({ time: ago(time), ...more });
const multiAttach = event(mounting, 'FailedAttachVolume', {
  message: 'Multi-Attach error for volume "pv" Volume is already exclusively attached to one node',
});
/** As a live API server tells when `spec.started` was set. */
const askedAt = (workspace: Manifest, time: string) => ({
  ...workspace,
  metadata: { ...workspace.metadata, managedFields: [{ time, fieldsV1: { 'f:spec': { 'f:started': {} } } }] },
});

/** The rest of a cluster, so that a dump lacks no kind. */
const bystander = pod('bystander');
const cluster = [node('n1'), node('n2'), node('down', { ready: 'Unknown' }), bystander, event(bystander, 'Started')];
async function said(objects: Objects, settings = {}) {
  const { findings } = await look([cluster, ...objects], settings);
  return findings.map(({ check, reason, message }) => `${check}/${reason}: ${message}`);
}
const stuck = (reason: string, words: string) => [expect.stringMatching(`^stuck-workspace/${reason}: .*${words}`)];

test.each<[string, Objects, string, string]>([
  ['a claim held on another node', [mounting, claim('shared'), holder()], 'volume', 'shared.*holder.*node n2'],
  ['a holder that is terminating', [mounting, claim('shared'), holder({ deletion: ago('1h') })], 'volume', 'holder'],
  ['a holder that only an event confirms', [mounting, multiAttach, holder()], 'volume', 'holder.*node n2'],
  ['an attachment with no holder', [mounting, claim('shared'), multiAttach], 'volume', 'shared.*VolumeAttachment'],
  [
    'a claim that only one pod may use',
    [
      unplaced('1 node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode', {
        claims,
      }),
      claim('shared', { mode: 'ReadWriteOncePod' }),
      holder(),
    ],
    'volume',
    'holder.*node n2',
  ],
  [
    'an unbound claim',
    [unplaced('pod has unbound immediate PersistentVolumeClaims', { claims }), unbound],
    'volume',
    'shared.*not bound',
  ],
  ['a missing claim', [unplaced('persistentvolumeclaim "shared" not found', { claims })], 'volume', 'does not exist'],
  ['a mount that fails', [mounting, event(mounting, 'FailedMount')], 'volume', 'cannot mount the claim shared'],
  [
    'no room, with a claim that waits for its first consumer',
    [unplaced('0/3 nodes are available: 3 Insufficient memory.', { claims }), unbound],
    'unschedulable',
    'Insufficient memory',
  ],
  [
    'several causes of the scheduler',
    [
      unplaced(
        '0/5 nodes are available: 1 Insufficient nvidia.com/gpu, 4 node(s) had untolerated taint {a: b}. preemption: 5 Insufficient cpu.',
      ),
    ],
    'unschedulable',
    String.raw`\(Insufficient nvidia.com/gpu, untolerated taint\)`,
  ],
  [
    "a quota, from the Deployment's condition",
    [withStatus(workload, { conditions: [{ ...condition('ReplicaFailure'), message: QUOTA }] })],
    'quota',
    'Deployment w1',
  ],
  [
    'a quota, from an event',
    [workload, event(replicaSet, 'FailedCreate', at('5m', { message: QUOTA }))],
    'quota',
    'w1',
  ],
  [
    "an earlier start's quota",
    [workload, event(replicaSet, 'FailedCreate', at('50m', { message: QUOTA }))],
    'starting',
    'no new pod',
  ],
  ['a webhook that refuses the pod', [workload, event(replicaSet, 'FailedCreate', at('5m'))], 'starting', 'refuses'],
  ['an image in back-off', [waiting({ waiting: 'ImagePullBackOff' })], 'image', 'container tools'],
  [
    'an image whose pull is tried again',
    [waiting({ waiting: 'ErrImagePull' }), event(own(), 'Pulling', at('1s'))],
    'image',
    'ErrImagePull',
  ],
  [
    "an init container's image",
    [own({ init: [{ name: 'clone', waiting: 'ErrImagePull' }] })],
    'image',
    'container clone',
  ],
  [
    'an init container that does not end',
    [own({ init: [{ name: 'clone', unreadySince: ago('19m') }] })],
    'starting',
    'init container clone',
  ],
  ['a container that crashes', [waiting({ waiting: 'CrashLoopBackOff' })], 'starting', 'CrashLoopBackOff'],
  ['a container that is never ready', [waiting({ unreadySince: ago('19m') })], 'starting', 'not ready'],
  [
    'a pull that has ended',
    [own(), event(own(), 'Pulling', at('19m')), event(own(), 'Pulled', at('18m'))],
    'starting',
    'no visible',
  ],
  ['a pull on a node that has died', [own({ node: 'down' }), event(own(), 'Pulling')], 'starting', 'node down'],
  [
    'a hook whose events have expired',
    [waiting({ hook: 'make', waiting: 'ContainerCreating' })],
    'starting',
    'hook of container tools',
  ],
  ['a pod that is ready', [waiting({})], 'starting', 'the platform does not say so'],
  ['a holder on the same node', [mounting, claim('shared'), holder({ node: 'n1' })], 'starting', 'no visible'],
  [
    'a claim that nodes can share',
    [mounting, claim('shared', { mode: 'ReadWriteMany' }), holder()],
    'starting',
    'no visible',
  ],
])('a start names %s', async (_, objects, reason, words) => {
  expect(await said([starting, ...objects])).toEqual(stuck(reason, words));
});

const running = own({ containers: [{}] });
const gitpodRunning = gitpodPod('g1', { node: 'n1' });
const pinned = node('n1', { protected: true });
test.each<[string, Objects, string, string]>([
  [
    'said to run, with a pod that no node fits',
    [devWorkspace('w1'), unplaced('3 Too many pods.')],
    'unschedulable',
    'Too many pods',
  ],
  ['that the operator has never seen', [withStatus(starting, {})], 'starting', 'no new pod'],
  [
    'whose start the operator ignores',
    [askedAt(devWorkspace('w1', { phase: 'Stopped', started: true }), ago('10m'))],
    'starting',
    'no new pod',
  ],
  [
    'whose stop is ignored, with no time to tell',
    [devWorkspace('w1', { started: false, since: ago('1s') }), running],
    'stopping',
    'pod p',
  ],
  [
    'whose stop has long been ignored',
    [askedAt(devWorkspace('w1', { started: false }), ago('10m')), running],
    'stopping',
    'pod p',
  ],
  [
    'that has long been stopping',
    [devWorkspace('w1', { phase: 'Stopping', since: ago('10m') }), running],
    'stopping',
    'pod p',
  ],
  ['said to run, with no pod', [devWorkspace('w1')], 'no-pod', 'has no pod'],
  ['said to run, with an evicted pod', [devWorkspace('w1'), own({ phase: 'Failed' })], 'no-pod', 'has no pod'],
  [
    'of Gitpod that has timed out',
    [pinned, gitpodWorkspace('g1', { node: 'n1', conditions: { Timeout: true } }), gitpodRunning],
    'stopping',
    'ws-g1',
  ],
  [
    'of Gitpod that is deleted',
    [pinned, gitpodWorkspace('g1', { node: 'n1', deletion: ago('10m') }), gitpodRunning],
    'deleting',
    'ws-g1',
  ],
])('a workspace %s', async (_, objects, reason, words) => {
  expect(await said(objects)).toEqual(stuck(reason, words));
});

describe('no false alarm', () => {
  const pulling = event(own(), 'Pulling', at('15m'));
  const debug = { annotations: { 'controller.devfile.io/debug-start': 'true' } };
  test.each<[string, Objects]>([
    ['a slow pull', [starting, own(), pulling]],
    ['a slow pull after the volume came free', [starting, mounting, multiAttach, claim('shared'), holder(), pulling]],
    [
      "an init container's slow pull",
      [
        starting,
        own({ init: [{ name: 'clone', waiting: 'PodInitializing' }] }),
        event(own(), 'Pulling', { container: 'clone' }),
      ],
    ],
    [
      'a short wait for a new node',
      [devWorkspace('w1', { phase: 'Starting', since: ago('9m59s') }), unplaced('Insufficient cpu')],
    ],
    ['a new pod of an old start', [starting, unplaced('Insufficient cpu', { created: ago('9m59s') })]],
    [
      'a hook within its time',
      [starting, waiting({ hook: 'make', waiting: 'ContainerCreating' }), event(own(), 'Started', at('1m'))],
    ],
    [
      'a start that is being debugged',
      [devWorkspace('w1', { phase: 'Starting', ...debug }), waiting({ waiting: 'CrashLoopBackOff' })],
    ],
    [
      'a failed start kept for debugging',
      [devWorkspace('w1', { phase: 'Failing', ...debug }), waiting({ waiting: 'ErrImagePull' })],
    ],
    ['a start that has just been asked for', [devWorkspace('w1', { phase: 'Stopped', started: true })]],
    ['a stop that has just been asked for', [askedAt(devWorkspace('w1', { started: false }), ago('9m59s')), running]],
    ['a stop whose pod is being deleted', [devWorkspace('w1', { phase: 'Stopping' }), own({ deletion: ahead('20s') })]],
    ['a pod that is being replaced', [devWorkspace('w1'), own({ deletion: ahead('20s') })]],
    ['a workspace that has just come up', [devWorkspace('w1', { since: ago('9m59s') })]],
  ])('%s', async (_, objects) => {
    expect(await said(objects)).toEqual([]);
  });

  test.each<[string, Objects]>([
    ['pods', [devWorkspace('w1'), workload]],
    ['events, which alone tell a slow pull', [starting, own()]],
  ])('a dump that lacks %s', async (_, objects) => {
    expect((await look(objects)).found).toEqual([]);
  });
});

test.each<[string, Objects, string]>([
  ['a failed hook', [starting, waiting({ waiting: 'PostStartHookError', message: hookError(1) })], 'post-start/failed'],
  [
    'its own pod that does not end',
    [starting, mounting, claim('shared'), holder({ labels, deletion: ago('1h') })],
    'stuck-terminating/unknown',
  ],
  ['a deletion that is blocked', [devWorkspace('w1', { deletion: ago('1h') }), running], 'cleanup-blocked/stuck'],
])('leaves %s to the check that explains it', async (_, objects, expected) => {
  expect(await said(objects)).toEqual([expect.stringContaining(expected)]);
});

test("shows none of the scheduler's or an event's own text", async () => {
  const text = `Insufficient memory, top-secret, Insufficient top-secret ${'x'.repeat(10_000)}`;
  const [scheduled] = await said([starting, unplaced(text)]);
  const [mounted] = await said([starting, mounting, event(mounting, 'FailedMount', { message: text })]);
  expect(`${scheduled} ${mounted}`).not.toMatch(/top-secret|xxx/);
});

test("gives the page a note that holds none of the scheduler's words", async () => {
  const { pageNotes } = await look([starting, unplaced('3 Insufficient memory.')]);
  expect(pageNotes).toEqual([expect.stringMatching(/^This workspace does not start: no node fits pod p;/)]);
});

test('does not trust a polled record from when its pod goes until the next read', async () => {
  const history = new PodHistory();
  const { snapshot } = await look([devWorkspace('w1'), running]);
  history.noteDepartures(snapshot.platforms[0]!.pods!, NOW - 1000, NOW);
  history.noteDepartures([], NOW - 1000, NOW + 1000);
  expect([...history.departed()]).toEqual(['team-a/w1']);
  history.noteDepartures([], NOW + 2000, NOW + 3000);
  expect([...history.departed()]).toEqual([]);
});

test('reads the pods of others only once a start is overdue, and names no cause until then', async () => {
  const stage = new Stage({ platforms: [{ type: 'devworkspace' }] });
  const objects = [cluster, starting, mounting, claim('shared'), holder()];
  await stage.show(objects, { now: NOW - 11 * 60_000 });
  const watches = stage.watches.size;
  expect(stage.due).toBe(NOW - 10 * 60_000);
  expect(viewOf(stage.evaluate()).found).toEqual([]);
  expect(stage.watches.size).toBe(watches + 1);
  expect(viewOf(await stage.show(objects)).findings).toMatchObject([{ reason: 'volume', since: ago('20m') }]);
});
