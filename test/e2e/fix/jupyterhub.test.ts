/** `fix orphans` on a real JupyterHub and a real API server. Only KubeSpawner is played. */
import { join } from 'node:path';
import { beforeAll, describe, test } from 'vitest';
import { driftwatch, startExporter } from '../../lab/exporter.ts';
import { type JupyterHub, startJupyterHub } from '../../lab/jupyterhub.ts';
import { type Kubernetes, startKubernetes } from '../../lab/kubernetes.ts';
import { startPrometheus } from '../../lab/prometheus.ts';
import { suiteLab } from '../../lab/scope.ts';
import { serverClaim, serverPod } from '../../workspaces/kubespawner.ts';
import { AT_ONCE, isSurvey, openNamespace, withVolumes } from './namespace.ts';

const ANN = 'Ann.Lee@example.com';

const lab = suiteLab();
let kubernetes: Kubernetes;
let hub: JupyterHub;
beforeAll(async () => {
  [kubernetes, hub] = await Promise.all([startKubernetes(lab), startJupyterHub(lab)]);
  await hub.addUsers(ANN, 'bob', 'waking');
  await Promise.all([hub.start(ANN), hub.start('bob', 'second')]);
});

async function open() {
  const platforms = [{ ...hub.settings, namespace: 'any' }];
  const rights = { apply: true, deleteVolumes: true };
  const here = await openNamespace(lab, kubernetes, { platforms, rights, siblings: ['other-hub'] });
  here.configure({ platforms: [{ ...hub.settings, namespace: here.name }] });
  return here;
}
const server = (id: string) => [serverPod(id), serverClaim(id)];

describe.concurrent('fix orphans on a hub', () => {
  test('a forgotten pod is named with its owner, pages once though it grows, and is cleaned up', async ({ expect }) => {
    const namespace = 'jhub';
    const { admin, kubeconfig } = kubernetes;
    const config = {
      workspaces: {
        clusters: [{ name: 'east', kubeconfig }],
        platforms: [{ ...hub.settings, namespace, pollInterval: '1s' }],
        grace: { orphan: '0s' },
      },
      bundle: { alerts: { WorkspaceOrphaned: { for: '0s', keepFiringFor: '0s' } } },
    };
    const id = 'O\'Neil "{{ x }}"/gpu';
    const containers = [{ requests: { cpu: '8', memory: '32Gi' } }];
    await admin.create(serverPod(id, { namespace, containers }));
    const others = await Promise.all([ANN, 'bob/second'].map((each) => admin.create(serverPod(each, { namespace }))));
    const exporter = await startExporter(lab, config);
    const run = (...words: string[]) => driftwatch([...words, `--config.file=${exporter.configFile}`]);
    const details = 'Name: gpu. Owner: O\'Neil "{{ x }}". Holds 8 cores';
    expect((await run('check')).stdout).toContain(details);

    const folder = join(lab.folder, 'bundle');
    await run('generate', `--out=${folder}`);
    const ruleFiles = [join(folder, 'alerts/driftwatch.rules.yaml')];
    const prometheus = await startPrometheus(lab, { jobs: { driftwatch: [exporter.port] }, ruleFiles });
    const pages = async () =>
      (await prometheus.alerts()).filter(({ labels }) => labels.alertname === 'WorkspaceOrphaned');
    const text = async () => (await pages()).map(({ annotations }) => annotations.description).join();
    await expect.poll(text).toContain(details);
    expect(await text()).toMatch(/^jupyterhub has no record of it\. /);
    const before = { ...(await pages())[0], annotations: expect.anything() };
    await admin.create(serverClaim(id, { namespace }));
    await expect.poll(text).toContain('10 GiB of storage');
    expect(await pages(), 'the same alert, active since the same time').toMatchObject([before]);

    expect((await run('fix', 'orphans', ...withVolumes(id))).stdout).toContain(details);
    await expect.poll(pages).toEqual([]);
    expect(await Promise.all(others.map((pod) => admin.get(pod)))).toEqual(others);
  });

  test("marks and then deletes forgotten pods, and nothing of a running server or another hub's", async ({
    expect,
  }) => {
    const here = await open();
    const forgotten = await here.create([...server('gone'), serverPod('bob/deleted')]);
    const others = [
      ...(await here.create([...server(ANN), ...server('bob/second'), serverClaim('bob'), serverClaim('bob/deleted')])),
      ...(await here.create(server('gone'), 'other-hub')),
    ];
    expect((await here.fix('--apply')).code).toBe(0);
    expect(await here.marked(forgotten)).toHaveLength(3);

    await here.age(forgotten);
    expect((await here.fix('--apply')).code).toBe(0);
    expect(await here.surviving(forgotten)).toEqual(['claim-gone']);
    expect(await Promise.all(others.map(here.get))).toEqual(others);
  });

  test.for(['Lee, Ann', '李 雷/GPU 1', '-dash'])('--id takes the id "%s", and only that', async (id, { expect }) => {
    const here = await open();
    const objects = await here.create([...server(id), ...server('gone')]);
    expect((await here.fix(...withVolumes(id))).code).toBe(0);
    expect(await here.surviving(objects)).toEqual(['jupyter-gone', 'claim-gone']);
  });

  test("--delete-volumes does not reach a living user's claim", async ({ expect }) => {
    const here = await open();
    await here.create(server('bob/deleted'));
    expect((await here.fix(...withVolumes('bob/deleted'))).rows).toEqual(['delete Pod jupyter-bob--deleted: done']);
  });

  test('a spawn that begins after the plan saves the pod', async ({ expect }) => {
    const here = await open();
    await here.create(server('waking'));
    here.gate.before(isSurvey, () => hub.hold('waking', 'start'));
    expect((await here.fix(...AT_ONCE)).rows).toEqual(['delete Pod jupyter-waking: skipped']);
    expect(here.gate.writes()).toEqual([]);
  });

  test("a user who comes back after the plan keeps a named server's claim, which loses its mark", async ({
    expect,
  }) => {
    const here = await open();
    const objects = await here.create([serverClaim('returning/gpu')]);
    await here.fix('--apply');
    here.gate.before(isSurvey, () => hub.addUsers('returning'));
    expect((await here.fix(...withVolumes('returning/gpu'))).steps[0]).toMatchObject({ result: 'skipped' });
    expect([await here.surviving(objects), await here.marked(objects)]).toEqual([['claim-returning--gpu'], []]);
  });
});
