/** Starts that go wrong on a real kubelet. The tests play DevWorkspace Operator: they make each record and its pod. */
import { readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { beforeAll, describe, test } from 'vitest';
import { DEV_WORKSPACES } from '../../src/workspaces/platforms/devworkspace.ts';
import { startCluster } from '../cluster/cluster.ts';
import { IMAGE } from '../cluster/images.ts';
import { output } from '../lab/daemon.ts';
import { driftwatch, type Exporter, type Report, startExporter } from '../lab/exporter.ts';
import type { Kubernetes, Manifest } from '../lab/kubernetes.ts';
import { program } from '../lab/programs.ts';
import { startTcpServer } from '../lab/relay.ts';
import { suiteLab } from '../lab/scope.ts';
import { until } from '../lab/wait.ts';
import { devWorkspace, labelled, NAMESPACE } from '../workspaces/fixtures.ts';

const lab = suiteLab();
const HANGS = 'exec sleep 4321';
let kubernetes: Kubernetes;
let exporter: Exporter;

beforeAll(async () => {
  const cluster = await startCluster(lab, 1);
  await cluster.namespace(NAMESPACE);
  kubernetes = cluster;
  await kubernetes.admin.installCrd(DEV_WORKSPACES);
  const clusters = [{ name: 'east', kubeconfig: kubernetes.kubeconfig }];
  const grace = { postStart: '15s', terminating: '5s', start: '15s' };
  exporter = await startExporter(lab, { workspaces: { clusters, grace } });
});

function container(name: string, hook?: string, more: object = {}) {
  return { name, image: IMAGE, lifecycle: hook && { postStart: { exec: { command: ['sh', '-c', hook] } } }, ...more };
}

/** The image's process 1 ignores SIGTERM, so the kubelet takes the whole grace period to end a container. */
async function start(id: string, spec: object) {
  await kubernetes.admin.create(devWorkspace(id, { phase: 'Starting' }));
  return kubernetes.admin.create({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: id, namespace: NAMESPACE, labels: labelled.devworkspace(id) },
    spec: { hostNetwork: true, terminationGracePeriodSeconds: 8, ...spec },
  });
}

function findingsOn(id: string, { findings }: Report) {
  return findings
    .filter(({ subject }) => subject.workspace_id === id)
    .map(({ check, reason, message }) => `${check}/${reason}: ${message}`);
}

const shown = (id: string) => async () => findingsOn(id, await exporter.report());

/** What `check` would say if nothing changed for this long. */
async function after(minutes: number, id: string) {
  const now = new Date(Date.now() + minutes * 60_000).toISOString();
  const { stdout } = await driftwatch(['check', '--config.file', exporter.configFile, '--output=json', '--now', now]);
  return findingsOn(id, JSON.parse(stdout));
}

function eventOf({ metadata }: Manifest, reason: string, name: string) {
  const selector = `involvedObject.name=${metadata.name},reason=${reason}`;
  return until(`${reason} of ${name}`, async () => {
    const { items } = await kubernetes.admin.request('GET', `/api/v1/events?fieldSelector=${selector}`);
    return items.some(({ involvedObject }: any) => involvedObject.fieldPath.endsWith(`{${name}}`));
  });
}

/** Runs those kubectl commands of a runbook that hold `word`, as they are written, and gives what they print. */
async function follow(runbook: string, section: string, variables: Record<string, string>, word = 'kubectl') {
  const text = readFileSync(`alerts/runbooks/${runbook}.md`, 'utf8').replaceAll('\\\n', '');
  const part = text.split(/^## /m).find((each) => each.startsWith(section))!;
  const commands = part.match(/^kubectl .*/gm)!.filter((command) => command.includes(word));
  if (commands.length === 0) throw new Error(`${runbook} has no command with "${word}" under ${section}`);
  const PATH = dirname(program('kubectl')) + delimiter + process.env.PATH;
  const env = { PATH, HOME: lab.folder, KUBECONFIG: kubernetes.kubeconfig, CONTEXT: 'lab', NAMESPACE, ...variables };
  return output('sh', ['-euc', commands.join('\n')], { env });
}

const hookProcess = (listing: string) => new RegExp(`^ *(\\d+) .*sleep 4321`, 'm').exec(listing)![1]!;

describe.concurrent('a real kubelet', () => {
  test.for([
    ['fails', 'exit 3', 'failed', 3],
    ['times-out', 'timeout 2 sleep 60', 'timeout', 143],
  ] as const)('a hook that %s is counted once, and keeps its reason', async ([id, hook, reason, code], { expect }) => {
    const pod = await start(id, { containers: [container('tools', hook)] });
    const expected = [expect.stringMatching(`^post-start/${reason}: .*container tools .*exit code ${code}`)];
    await expect.poll(shown(id)).toEqual(expected);

    const later = new Set<string>();
    await expect
      .poll(async () => {
        for (const finding of await shown(id)()) later.add(finding);
        const [{ restartCount, state }] = (await kubernetes.admin.get(pod))!.status.containerStatuses;
        return restartCount >= 2 && state.waiting?.reason;
      })
      .toBe('CrashLoopBackOff');
    expect([...later]).toEqual(expected);
    expect(await exporter.value('driftwatch_post_start_failures_total', { reason })).toBe(1);
    const printed = await follow('WorkspacePostStartFailing', 'Diagnosis', { POD: id });
    expect(printed).toMatch(new RegExp(`FailedPostStartHook +pod/${id}`));
  });

  test.for([
    ['first', [HANGS, 'true'], 'tools'],
    ['second', ['true', HANGS], 'db'],
  ] as const)('a hook that hangs %s is blamed on its own container', async ([id, hooks, culprit], { expect }) => {
    await start(id, { containers: [container('tools', hooks[0]), container('db', hooks[1])] });
    await expect.poll(shown(id)).toEqual([expect.stringMatching(`^post-start/hung: .*container ${culprit} `)]);
    const printed = await follow('WorkspacePostStartHung', 'Diagnosis', { ID: id, POD: id, CONTAINER: culprit });
    expect(printed).toContain(`Started container ${culprit}`);
    expect(hookProcess(printed)).not.toBe('1');
  });

  test('a hook blocks a deletion, until the runbook ends it', async ({ expect }) => {
    const pod = await start('blocks', { containers: [container('tools', HANGS)], terminationGracePeriodSeconds: 1 });
    await eventOf(pod, 'Started', 'tools');
    await kubernetes.admin.delete(pod);
    await expect.poll(shown('blocks')).toContainEqual(expect.stringMatching(/^stuck-terminating\/post-start: .*tools/));

    const names = { ID: 'blocks', POD: 'blocks', CONTAINER: 'tools' };
    expect(await follow('WorkspaceStuckTerminating', 'Diagnosis', names)).toContain('Terminating');
    const PID = hookProcess(await follow('WorkspaceStuckTerminating', 'Mitigation', names, '-- ps'));
    await follow('WorkspaceStuckTerminating', 'Mitigation', { ...names, PID }, '-- kill');
    await expect.poll(() => kubernetes.admin.get(pod)).toBeUndefined();
  });

  test('a slow pull behind a hook that returned is no finding', async ({ expect }) => {
    const registry = await startTcpServer(lab, (socket) => socket.resume());
    const slow = container('db', undefined, { image: `${registry.address}/db:1` });
    await eventOf(await start('pulls', { containers: [container('tools', 'true'), slow] }), 'Pulling', 'db');
    expect(await after(30, 'pulls')).toEqual([]);
  });

  test('an init container that never ends is not taken for a hook', async ({ expect }) => {
    const spec = { initContainers: [container('clone')], containers: [container('tools', 'true')] };
    await start('initialises', spec);
    const expected = [expect.stringMatching(/^stuck-workspace\/starting: .*init container clone/)];
    await expect.poll(shown('initialises')).toEqual(expected);
  });

  const secret = [{ name: 'data', secret: { secretName: 'absent' } }];
  const claim = [{ name: 'data', persistentVolumeClaim: { claimName: 'absent' } }];
  const mounting = { volumeMounts: [{ name: 'data', mountPath: '/data' }] };
  test.for([
    ['no-image', { image: 'Not A Name' }, [], /^stuck-workspace\/image: .*container tools.*InvalidImageName/],
    ['no-memory', { resources: { requests: { memory: '1Pi' } } }, [], /^stuck-workspace\/unschedulable: .*memory/],
    ['no-secret', mounting, secret, /^stuck-workspace\/volume: .*Secret or ConfigMap/],
    ['no-claim', mounting, claim, /^stuck-workspace\/volume: .*claim absent .*does not exist/],
  ] as const)('a start with %s names its cause', async ([id, more, volumes, expected], { expect }) => {
    await start(id, { containers: [container('tools', undefined, more)], volumes });
    await expect.poll(shown(id)).toEqual([expect.stringMatching(expected)]);
    expect(await follow('WorkspaceStuck', 'Diagnosis', { POD: id })).toMatch(new RegExp(`Name: +${id}`));
  });
});
