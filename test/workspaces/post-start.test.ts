import { describe, expect, test } from 'vitest';
import {
  ago,
  ahead,
  type Container,
  devWorkspace,
  event,
  gitpodPod,
  gitpodWorkspace,
  hookError,
  labelled,
  manifest,
  node,
  pod,
  type PodOptions,
} from './fixtures.ts';
import { look, viewOf } from './look.ts';
import { Stage } from './stage.ts';
import { findings as findingCounts } from '../../src/metrics/exporter.ts';

const labels = labelled.devworkspace('w1');
const starting = devWorkspace('w1', { phase: 'Starting', since: ago('2h') });
const failedWith = (message: string) =>
  devWorkspace('w1', {
    phase: 'Failed',
    since: ago('1m'),
    message: `Error creating DevWorkspace deployment: ${message}`,
  });
const podWith = (container: Container, options: PodOptions = {}) =>
  pod('p', { labels, containers: [{ hook: 'make', ...container }], ...options });
const hookFailed = (code: number) => podWith({ waiting: 'PostStartHookError', message: hookError(code) });
const crashing = podWith({ waiting: 'CrashLoopBackOff' });
const creating = podWith({ waiting: 'ContainerCreating' });
const silentEvent = event(crashing, 'FailedPostStartHook', { message: 'PostStartHook failed' });
const TIMED_OUT = '[postStart hook] Commands terminated by SIGTERM (likely timed out after 30s). Exit code 143.';

test.each([
  ['exit code 143 in the pod status', [starting, hookFailed(143)], 'timeout'],
  ['exit code 124', [starting, hookFailed(124)], 'timeout'],
  ['exit code 137', [starting, hookFailed(137)], 'killed'],
  ['another exit code', [starting, hookFailed(1)], 'failed'],
  ['an event with no cause', [starting, crashing, silentEvent], 'unknown'],
  [
    'an older event with the cause',
    [starting, crashing, event(crashing, 'FailedPostStartHook', { message: hookError(2) })],
    'failed',
  ],
  ['a silent event and a telling pod status', [starting, hookFailed(137), silentEvent], 'killed'],
  [
    'a silent event and a telling workspace status',
    [failedWith(`Container tools has state ${TIMED_OUT}`), crashing, silentEvent],
    'timeout',
  ],
  [
    'a workspace status, after the pod has gone',
    [failedWith(`Detected unrecoverable event FailedPostStartHook 2 times: ${TIMED_OUT}`)],
    'timeout',
  ],
  ["an older operator's status", [failedWith('Container tools has state PostStartHookError')], 'unknown'],
  [
    'a container that started and is still being created',
    [starting, creating, event(creating, 'Started', { time: ago('5m') })],
    'hung',
  ],
  ['a failure beside the event Started', [starting, hookFailed(1), event(creating, 'Started')], 'failed'],
])('%s', async (_, objects, reason) => {
  expect((await look([objects])).found).toEqual([`post-start/${reason} w1`]);
});

test('names the container that hangs, not those that wait behind it, and dates it from Started', async () => {
  const waiting = { hook: 'make', waiting: 'PodInitializing' };
  const hanging = pod('p', {
    labels,
    containers: [{ name: 'first' }, { name: 'db', ...waiting }, { name: 'last', ...waiting }],
  });
  const started = [
    event(hanging, 'Started', { container: 'first', time: ago('21m') }),
    event(hanging, 'Started', { container: 'db', time: ago('20m') }),
  ];
  const { findings } = await look([starting, hanging, started]);
  expect(findings).toMatchObject([
    { reason: 'hung', since: ago('20m'), message: expect.stringContaining('container db in pod p') },
  ]);
});

describe('of two containers that both look as if they were being created', () => {
  const waiting = { hook: 'make', waiting: 'ContainerCreating' };
  const both = pod('p', { labels, containers: [waiting, { name: 'db', ...waiting }] });
  const of = (container: string, reason: string, time = '20m') => event(both, reason, { container, time: ago(time) });
  test.each([
    ['the first hangs', [], 'tools'],
    ['the second hangs', [of('db', 'Started', '19m')], 'db'],
    ['the second hangs, from the same second', [of('db', 'Pulling'), of('db', 'Pulled'), of('db', 'Started')], 'db'],
    ['the second hangs after the first has failed', [of('tools', 'FailedPostStartHook'), of('db', 'Started')], 'db'],
    ['the second is being pulled', [of('db', 'Pulling')], undefined],
    ['the second has been pulled', [of('db', 'Pulled')], undefined],
    ['the second has just started', [of('db', 'Started', '1m')], undefined],
    ['the first has failed, and is being killed', [of('tools', 'FailedPostStartHook')], undefined],
  ])('%s', async (_, events, culprit) => {
    const { findings } = await look([starting, both, of('tools', 'Started'), events]);
    const blamed = findings
      .filter(({ reason }) => reason === 'hung')
      .map(({ message }) => /container (\w+)/.exec(message)![1]);
    expect(blamed).toEqual(culprit ? [culprit] : []);
  });
});

test.each([
  ['hangs when its container restarts', '21m', ['post-start/hung w1']],
  ['returned before its container crashed', '19m', []],
])('a hook that %s', async (_, ended, expected) => {
  const restarted = podWith({ waiting: 'CrashLoopBackOff', ended: ago(ended) }, { phase: 'Running' });
  const { found } = await look([devWorkspace('w1'), restarted, event(restarted, 'Started', { time: ago('20m') })]);
  expect(found).toEqual(expected);
});

test("blames no hook for a node's silence", async () => {
  const stale = podWith({ waiting: 'ContainerCreating' }, { node: 'n1' });
  const { found } = await look([starting, node('n1', { ready: 'Unknown' }), stale, event(stale, 'Started')]);
  expect(found).toEqual(['stuck-workspace/starting w1']);
});

test('keeps the cause through each back-off, until the container runs', async () => {
  const stage = new Stage({ platforms: [{ type: 'devworkspace' }] });
  const reasons = [];
  for (const state of [hookFailed(143), crashing, podWith({ unreadySince: ago('1s') }), crashing]) {
    const { findings } = viewOf(await stage.show([devWorkspace('w1', { phase: 'Starting', since: ago('1m') }), state]));
    reasons.push(findings[0]?.reason);
  }
  expect(reasons).toEqual(['timeout', 'timeout', undefined, undefined]);
});

test('reads events.k8s.io events, and the latest time of a series', async () => {
  const { involvedObject: regarding } = silentEvent;
  const rest = {
    regarding,
    reason: 'FailedPostStartHook',
    note: hookError(137),
    eventTime: ago('50m'),
    series: { count: 3, lastObservedTime: ago('7m') },
  };
  const { findings } = await look([starting, crashing, manifest('events.k8s.io/v1', 'Event', 'e', {}, rest)]);
  expect(findings).toMatchObject([{ reason: 'killed', since: ago('7m') }]);
});

test('checks the pods of any platform', async () => {
  const failing = gitpodPod('g1', { containers: [{ waiting: 'PostStartHookError', message: hookError(1) }] });
  expect((await look([gitpodWorkspace('g1'), failing])).found).toEqual(['post-start/failed g1']);
});

describe('no false alarm', () => {
  const debugging = devWorkspace('w1', {
    phase: 'Failing',
    message: TIMED_OUT,
    annotations: { 'controller.devfile.io/debug-start': 'true' },
  });
  const hookless = podWith({ hook: undefined, waiting: 'ContainerCreating' });
  const leaving = podWith({ waiting: 'CrashLoopBackOff' }, { deletion: ahead('10s') });
  test.each([
    ['a slow image pull', [starting, creating, event(creating, 'Pulling')]],
    [
      'a slow image pull after another container started',
      [starting, creating, event(creating, 'Started', { container: 'init' })],
    ],
    ['a hook that is still within its time', [starting, creating, event(creating, 'Started', { time: ago('4m59s') })]],
    ['a container with no hook', [starting, hookless, event(hookless, 'Started')]],
    ['a hook that returned', [starting, podWith({}), event(creating, 'Started')]],
    ['a crash that has nothing to do with the hook', [starting, crashing, event(crashing, 'Started')]],
    ['a failure after which the container came up', [starting, podWith({}), silentEvent]],
    [
      'a failure after which the container runs, and is not yet ready',
      [starting, podWith({ unreadySince: ago('1m') }), silentEvent],
    ],
    ['the event of a pod that has gone', [devWorkspace('w1'), pod('next', { labels }), silentEvent]],
    [
      'the events of an earlier pod of the same name',
      [starting, podWith({ waiting: 'ContainerCreating' }, { uid: 'next' }), silentEvent, event(creating, 'Started')],
    ],
    [
      "an earlier start's pod beside the new one",
      [starting, hookFailed(1), pod('next', { labels, created: ago('1m') })],
    ],
    [
      "an earlier start's pod before the new one is there",
      [devWorkspace('w1', { phase: 'Starting', since: ago('2s') }), leaving, silentEvent],
    ],
    ["an earlier start's status message", [devWorkspace('w1', { phase: 'Starting', message: TIMED_OUT })]],
    ['a start that failed for another reason', [failedWith('Container tools has state ImagePullBackOff')]],
    ['a failed start kept for debugging', [debugging, creating, event(creating, 'Started')]],
  ])('%s', async (_, objects) => {
    expect((await look([objects])).found.filter((name) => name.startsWith('post-start'))).toEqual([]);
  });
});

test('leaves hung unchecked when the dump has no events', async () => {
  const { value, notes } = await look([starting, creating]);
  expect(['hung', 'failed'].map((reason) => value(findingCounts, { check: 'post-start', reason }))).toEqual([
    undefined,
    0,
  ]);
  expect(notes).toContainEqual(expect.stringContaining('the dump holds no events'));
});

test("keeps a hook's command, output and environment out of every snapshot and finding", async () => {
  const message = hookError(3, 'login --password hook-secret', 'output-secret');
  const failing = podWith({
    hook: 'hook-secret',
    env: { TOKEN: 'env-secret' },
    waiting: 'PostStartHookError',
    message,
  });
  const seen = await look([
    failedWith(`FailedPostStartHook: ${message}`),
    failing,
    event(failing, 'FailedPostStartHook', { message }),
    gitpodWorkspace('g1'),
    gitpodPod('g1'),
  ]);
  expect(seen.findings).toMatchObject([{ reason: 'failed', message: expect.stringContaining('exit code 3') }]);
  const cluster = seen.snapshot;
  const events = cluster.podEvents?.hooks.of(cluster.platforms[0]!.pods![0]!);
  expect(events).toHaveLength(1);
  expect(JSON.stringify([seen, events], (_, value) => (value instanceof Map ? [...value] : value))).not.toContain(
    'secret',
  );
});
