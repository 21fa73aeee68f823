import { describe, expect, test } from 'vitest';
import { startDuration, startFailures } from '../../src/workspaces/metrics.ts';
import * as make from './fixtures.ts';
import { ago, ahead, NOW } from './fixtures.ts';
import { serverPod } from './kubespawner.ts';
import { look, viewOf } from './look.ts';
import { PLATFORMS } from './platforms.ts';
import { Stage } from './stage.ts';

const MINUTE = 60_000;
const counted = ({ samples }: ReturnType<typeof viewOf>) =>
  Object.fromEntries(
    samples(startFailures).flatMap(({ labels, value }) => (value > 0 ? [[labels.reason, value]] : [])),
  );

test.each([
  ['Init Container init-home has state CrashLoopBackOff', 'crash'],
  ['Container tools has state ImagePullBackOff', 'image'],
  ['Detected unrecoverable event FailedMount 3 times: MountVolume.SetUp failed', 'volume'],
  ['Detected unrecoverable event FailedScheduling: 0/3 nodes are available: 3 Insufficient cpu.', 'unschedulable'],
  ['Detected unrecoverable event FailedCreate: pods "w" is forbidden: exceeded quota: team', 'quota'],
  ['Detected unrecoverable event FailedCreate: admission webhook "pods.example.com" denied the request', 'admission'],
  ["DevWorkspace failed to progress past step 'Waiting for editor' for longer than timeout (5m)", 'timeout'],
  ['Error processing devfile: the token s3cret is wrong', 'unknown'],
])('"%s" is %s', async (failure, reason) => {
  const view = await look([make.devWorkspace('w1', { phase: 'Failed', failure, since: ago('1m') })]);
  expect(view.found).toEqual([`failed-start/${reason} w1`]);
  expect(JSON.stringify(view.findings)).not.toContain('s3cret');
});

test('a failure is counted once, from zero, and not if it was there at the first look', async () => {
  const stage = new Stage({ platforms: [{ type: 'devworkspace' }] });
  const failed = (id: string, since: string) =>
    make.devWorkspace(id, { phase: 'Failed', failure: 'Container c has state ErrImagePull', since });
  const first = viewOf(await stage.show([failed('old', ago('1m'))]));
  expect(first.samples(startFailures).map(({ value }) => value)).toEqual(Array(8).fill(0));
  const later = [failed('old', ago('1m')), failed('new', ahead('1m'))];
  await stage.show(later, { now: NOW + MINUTE });
  expect(counted(viewOf(await stage.show(later, { now: NOW + 2 * MINUTE })))).toEqual({ image: 1 });
});

test('one that post-start reports is only counted', async () => {
  const stage = new Stage({ platforms: [{ type: 'devworkspace' }] });
  await stage.show([make.devWorkspace('w1', { phase: 'Starting', since: ago('1m') })]);
  const message = 'Container tools has state [postStart hook] Commands failed with exit code 2.';
  const view = viewOf(
    await stage.show([make.devWorkspace('w1', { phase: 'Failed', message, failure: message, since: ago('1s') })]),
  );
  expect([view.found, counted(view)]).toEqual([['post-start/failed w1'], { crash: 1 }]);
});

describe('a platform that removes the pod without a word', () => {
  async function endAfter(minutes: number, options: make.PodOptions) {
    const stage = new Stage({ platforms: [{ type: 'che7', ...PLATFORMS.che7!.settings }] });
    stage.list([{ id: 'ann', phase: 'starting', since: NOW }]);
    await stage.show([PLATFORMS.che7!.objects('ann', { created: ago('0s'), ...options })]);
    stage.list([{ id: 'ann', phase: 'stopped' }], NOW + minutes * MINUTE);
    return viewOf(await stage.show([], { now: NOW + minutes * MINUTE }));
  }
  const unplaced = { unschedulable: '0/3 nodes are available: 3 Insufficient nvidia.com/gpu.' };

  test('has given up after five minutes, for the cause that the pod had', async () => {
    const view = await endAfter(5, unplaced);
    expect([view.found, counted(view)]).toEqual([['failed-start/unschedulable ann'], { unschedulable: 1 }]);
  });

  test('was told to by its user after one', async () => {
    const view = await endAfter(1, unplaced);
    expect([view.found, counted(view)]).toEqual([[], {}]);
  });
});

test('a start is timed once, when its pod is first ready', async () => {
  const stage = new Stage({ platforms: [{ type: 'jupyterhub', ...PLATFORMS.jupyterhub!.settings }] }).list([
    { id: 'ann' },
    { id: 'old' },
  ]);
  const old = serverPod('old');
  await stage.show([old]);
  await stage.show([old, serverPod('ann', { created: ago('0s'), containers: [{ waiting: 'ContainerCreating' }] })]);
  await stage.show([old, serverPod('ann', { created: ago('0s'), readyAt: ahead('42s') })], { now: NOW + MINUTE });
  const view = viewOf(
    await stage.show([old, serverPod('ann', { created: ago('0s'), readyAt: ahead('2m') })], { now: NOW + 2 * MINUTE }),
  );
  expect(
    view
      .samples(startDuration)
      .filter(({ labels }) => !labels.le)
      .map(({ value }) => value),
  ).toEqual([42, 1]);
});
