/** A new user, with a cluster and no configuration. No kubelet runs: real sentinels listen at the pods' addresses. */
import { symlinkSync } from 'node:fs';
import { connect } from 'node:net';
import { delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { beforeAll, describe, test } from 'vitest';
import { parse } from 'yaml';
import { formatTime } from '../../../src/core/duration.ts';
import { DEV_WORKSPACES } from '../../../src/workspaces/platforms/devworkspace.ts';
import { run } from '../../lab/daemon.ts';
import { driftwatch, MAIN } from '../../lab/exporter.ts';
import { type Kubernetes, startKubernetes } from '../../lab/kubernetes.ts';
import { program } from '../../lab/programs.ts';
import { startTcpServer } from '../../lab/relay.ts';
import { suiteLab } from '../../lab/scope.ts';
import { type LabGroup, startSentinelGroup } from '../../lab/sentinel.ts';
import { devWorkspace, devWorkspaceObjects, labelled, node, pod } from '../../workspaces/fixtures.ts';
import { bitnamiPod } from '../sentinel/pods.ts';

const lab = suiteLab();
const PASSWORD = 'open sesame';
let kube: Kubernetes, open: LabGroup, locked: LabGroup;

beforeAll(async () => {
  const options = { quorum: 1, downAfter: 600_000 };
  [kube, open, locked] = await Promise.all([
    startKubernetes(lab),
    startSentinelGroup(lab, { ...options, sentinels: 1 }),
    startSentinelGroup(lab, { ...options, sentinels: [{ password: PASSWORD }] }),
  ]);
  await kube.admin.installCrd(DEV_WORKSPACES);
  const secret = { name: 'REDIS_PASSWORD', valueFrom: { secretKeyRef: { name: 'vault', key: 'redis-password' } } };
  const failing = Array.from({ length: 30 }, (_, index) => {
    const [id, namespace] = [`typo${index}`, `user-${index % 3}`];
    const containers = [{ image: 'tools.invalid/typo:1', waiting: 'ImagePullBackOff' }];
    return [
      devWorkspace(id, { namespace, phase: 'Starting' }),
      pod(id, { namespace, node: `node-${1 + (index % 2)}`, labels: labelled.devworkspace(id), containers }),
    ];
  });
  const objects = [
    bitnamiPod('shop/cache-0', open.sentinels[0]!),
    bitnamiPod('bank/vault-0', locked.sentinels[0]!, { env: [secret] }),
    node('node-1'),
    node('node-2'),
    devWorkspace('sound'),
    ...devWorkspaceObjects('sound', { node: 'node-2' }),
    ...[1, 2].flatMap((n) => [
      devWorkspace(`ok${n}`, { namespace: 'ok' }),
      ...devWorkspaceObjects(`ok${n}`, { namespace: 'ok', node: `node-${n}` }),
    ]),
    pod('young', { labels: labelled.devworkspace('young') }),
    ...failing.flat(),
  ];
  await Promise.all(objects.map((object) => kube.admin.create(object)));
});

const asAdmin = (...words: string[]) => driftwatch([...words, '--kubeconfig', kube.kubeconfig]);
const later = () => ['--now', formatTime(Date.now() + 3_600_000)];

describe.concurrent('the first run', () => {
  test('check ends with what it read, what is pending, and what it does not watch', async ({ expect }) => {
    const { stdout } = await asAdmin('check');
    expect(stdout).toContain('Read 33 workspaces and 2 nodes.');
    expect(stdout).toMatch(/Within their grace periods.* 1 orphaned-workspace\/untracked \(in \d+m/);
    expect(stdout).toContain(
      `Seen, and not watched: 2 Sentinel groups (bank/vault and shop/cache). To watch them, run "driftwatch init --kubeconfig`,
    );
  });

  test('check leads with the cause, and folds what that explains', async ({ expect }) => {
    const { stdout, code } = await asAdmin('check', ...later());
    expect(stdout.split('\n')[1]).toMatch(/^critical +workspace-outage +image .*tools.invalid\/typo:1/);
    expect(stdout).toContain('It explains 30 findings: typo0, ');
    expect([code, stdout.split('\n').length < 25]).toEqual([1, true]);
  });

  test('on a terminal, check wraps and uses colour', async ({ expect }) => {
    const command = `stty cols 70; ${process.execPath} ${MAIN} check -n team-a ${later().join(' ')}`;
    const env = { KUBECONFIG: kube.kubeconfig, TERM: 'xterm-256color', NO_COLOR: undefined, CI: undefined };
    const script = 'import pty, sys; pty.spawn(["sh", "-c", sys.argv[1]])';
    const { stdout } = await run('python3', ['-c', script, command], { env });
    expect(stdout).toContain('\u001B[33mwarning');
    // A slow run shows its progress, and then writes over it.
    const lines = stripVTControlCharacters(stdout)
      .split('\r\n')
      .map((line) => line.split('\r').at(-1)!);
    expect(lines.filter((line) => line.length > 70 && !line.includes('"') && !line.startsWith('note:'))).toEqual([]);
  });

  test('check works with the rights of one namespace', async ({ expect }) => {
    const rules = [{ apiGroups: ['*'], resources: ['*'], verbs: ['get', 'list'] }];
    const { kubeconfig } = await kube.account('ann', rules, { namespaces: ['team-a'] });
    const within = await driftwatch(['check', '--kubeconfig', kubeconfig, '--context', 'lab', '-n', 'team-a']);
    expect([within.code, within.stdout]).toEqual([0, expect.stringContaining('Read 1 workspace.')]);
    const beyond = await driftwatch(['check', '--kubeconfig', kubeconfig]);
    expect([beyond.code, beyond.stderr]).toEqual([3, expect.stringMatching(/name those with -n.*may not list/s)]);
  });

  test('--id explains one workspace, sound or not', async ({ expect }) => {
    const sound = await asAdmin('check', '--id', 'sound', ...later());
    expect(sound.stdout).toMatch(/^Workspace sound in default\/team-a: devworkspace says that it is running.*node-2/s);
    expect(sound.code).toBe(0);
    const failing = await asAdmin('check', '--id', 'typo7', ...later());
    expect(failing.stdout).toMatch(/ImagePullBackOff.*workspace-outage.*stuck-workspace/s);
    expect(await asAdmin('check', '--id', 'nobody')).toMatchObject({ code: 2, stdout: '' });
  });

  test('--sentinel checks a Redis with no file and no cluster', async ({ expect }) => {
    const words = ['check', '--sentinel', locked.addresses[0]!];
    expect((await driftwatch(words, { env: { REDISCLI_AUTH: PASSWORD } })).stdout).toContain('Read 1 shard.');
    expect(await driftwatch(words)).toMatchObject({ code: 3, stderr: expect.stringContaining('REDISCLI_AUTH') });
  });

  test("kubectl's flags are refused beside a file that names its clusters", async ({ expect }) => {
    const file = lab.write('named.yaml', { workspaces: { clusters: [{ name: 'east', context: 'east' }] } });
    for (const words of [['check'], ['fix', 'orphans'], ['fix', 'scale-down']]) {
      expect(await asAdmin(...words, '--config.file', file)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('cannot stand beside a file'),
      });
    }
  });

  test('kubectl driftwatch checks', async ({ expect }) => {
    symlinkSync(MAIN, join(lab.folder, 'kubectl-driftwatch'));
    const env = { PATH: lab.folder + delimiter + process.env.PATH, KUBECONFIG: kube.kubeconfig };
    const { stdout } = await run(program('kubectl'), ['driftwatch', '-n', 'team-a'], { env });
    expect(stdout).toContain('Read 1 workspace.');
  });

  test('HTTPS_PROXY is the way to a server, unless NO_PROXY names it', async ({ expect }) => {
    const asked: string[] = [];
    const proxy = await startTcpServer(lab, (socket) => {
      socket.once('data', (head) => {
        asked.push(String(head).split(' ')[1]!);
        socket.write('HTTP/1.1 200 OK\r\n\r\n');
        socket.pipe(connect(kube.port, '127.0.0.1').on('error', () => {})).pipe(socket);
      });
    });
    const check = async (name: string, cluster: object) => {
      const kubeconfig = kube.writeKubeconfig(name, { token: kube.adminToken }, { cluster });
      const env = { HTTPS_PROXY: proxy.address, https_proxy: '', NO_PROXY: 'other.invalid', no_proxy: '' };
      return (await driftwatch(['check', '-n', 'team-a', '--kubeconfig', kubeconfig], { env })).code;
    };
    expect([await check('near', {}), asked]).toEqual([0, []]);
    expect(await check('far', { server: 'https://api.invalid', 'tls-server-name': 'localhost' })).toBe(0);
    expect(new Set(asked)).toEqual(new Set(['api.invalid:443']));
  });

  test('init prints a configuration that watches everything, and says what it still needs', async ({ expect }) => {
    const resources = ['pods', 'devworkspaces'];
    const reader = await kube.account('reader', [{ apiGroups: ['*'], resources, verbs: ['list'] }]);
    expect(await driftwatch(['init', '--kubeconfig', reader.kubeconfig])).toMatchObject({ code: 0 });

    const { stdout, stderr } = await asAdmin('init');
    expect(parse(stdout).workspaces.platforms).toEqual([{ type: 'devworkspace' }]);
    expect(stdout.split('\n').length).toBeLessThan(25);
    expect(stderr).toMatch(/still needed: bank-vault-password.* key redis-password of the Secret vault in bank/);
    lab.write('init/bank-vault-password', PASSWORD);
    const checked = await driftwatch(['check', '--config.file', lab.write('init/driftwatch.yaml', stdout)]);
    expect(checked.stdout).toContain('Read 33 workspaces, 2 nodes and 2 shards.');
    expect(checked.stdout + checked.stderr).not.toMatch(/not watched|error/);
  });

  test('init prints nothing of a cluster that it cannot read', async ({ expect }) => {
    const { kubeconfig } = await kube.account('blind', []);
    expect(await driftwatch(['init', '--kubeconfig', kubeconfig])).toMatchObject({ code: 3, stdout: '' });
  });
});
