/** `fix orphans` beside the real garbage collector and workload controllers, which act in the wake of its writes. */
import { beforeAll, describe, test } from 'vitest';
import type { Kubernetes, Manifest } from '../../lab/kubernetes.ts';
import { program } from '../../lab/programs.ts';
import { suiteLab } from '../../lab/scope.ts';
import { until } from '../../lab/wait.ts';
import { claim, deployment, devWorkspace, labelled, service } from '../../workspaces/fixtures.ts';
import { AT_ONCE, EXEMPT, openNamespace, startCluster, withVolumes } from './namespace.ts';

const lab = suiteLab();
let kubernetes: Kubernetes;

beforeAll(async () => {
  kubernetes = await startCluster(lab);
  lab.spawn(program('kube-controller-manager'), [
    `--kubeconfig=${kubernetes.kubeconfig}`,
    '--controllers=garbagecollector,deployment,replicaset,statefulset',
    '--secure-port=0',
    '--leader-elect=false',
  ]);
});

const labels = labelled.devworkspace('lost');

async function open(options: object = {}) {
  const here = await openNamespace(lab, kubernetes, options);
  const list = async (plural: string): Promise<Manifest[]> =>
    (await kubernetes.admin.request('GET', `/api/v1/namespaces/${here.name}/${plural}`)).items;
  return {
    ...here,
    pods: async () => (await list('pods')).map((item) => ({ ...item, apiVersion: 'v1', kind: 'Pod' })),
    claims: () => list('persistentvolumeclaims'),
    /** Creates a workload, and waits until its controller has made its pod and said so. */
    run: async (workload: Manifest) => {
      const [created] = await here.create([workload]);
      await until('its pod', async () => (await here.get(created!))!.status.replicas === 1);
      return created!;
    },
  };
}

function statefulSet(whenDeleted: string, whenScaled: string) {
  const set = deployment('lost', { kind: 'StatefulSet', labels });
  set.spec.volumeClaimTemplates = [{ metadata: { name: 'home' }, spec: claim('home').spec }];
  set.spec.persistentVolumeClaimRetentionPolicy = { whenDeleted, whenScaled };
  return set;
}

const withExtras = {
  platforms: [{ type: 'devworkspace', extraKinds: ['statefulsets', 'replicasets'] }],
  rights: { apply: true, deleteVolumes: true },
};

describe.concurrent('with controllers at work', () => {
  test('a mark restarts nothing, and survives its copy on the ReplicaSet and a new pod', async ({ expect }) => {
    const here = await open(withExtras);
    const objects = [
      await here.run(deployment('lost', { labels })),
      ...(await here.create([service('lost', { labels })])),
    ];
    const [pod] = await here.pods();
    expect((await here.fix('--apply')).code).toBe(0);
    await here.age(objects);
    expect((await here.pods()).map(({ metadata }) => metadata.uid)).toEqual([pod!.metadata.uid]);
    await kubernetes.admin.delete(pod!);
    await expect.poll(here.pods).toHaveLength(1);

    expect((await here.fix('--apply')).code).toBe(0);
    expect(await here.surviving(objects)).toEqual([]);
    await expect.poll(here.pods).toEqual([]);
  });

  test('a stopped workspace stays down', async ({ expect }) => {
    const here = await open();
    await here.create([devWorkspace('lost', { phase: 'Stopped' })]);
    const workload = await here.run(deployment('lost', { labels }));
    expect((await here.fix(...AT_ONCE)).code).toBe(0);
    await expect.poll(here.pods).toEqual([]);
    expect((await here.get(workload))!.spec.replicas).toBe(0);
  });

  test('a Deployment that owns a claim is stopped, and deleted only with the claim', async ({ expect }) => {
    const here = await open(withExtras);
    const owner = await here.run(deployment('lost', { labels, claims: ['data'] }));
    const objects = [owner, ...(await here.create([claim('data', { labels, owner })]))];
    const run = await here.fix(...AT_ONCE);
    expect(run.on('lost')).toMatchObject({
      action: 'scale',
      result: 'done',
      detail: expect.stringContaining('would also delete PersistentVolumeClaim data'),
    });
    await expect.poll(here.pods).toEqual([]);
    expect(await here.surviving(objects)).toEqual(['lost', 'data']);

    expect((await here.fix(...withVolumes('lost'))).code).toBe(0);
    expect(await here.surviving(objects)).toEqual([]);
  });

  test.for([
    ['Retain', 'Retain', 'delete', 0],
    ['Delete', 'Retain', 'scale', 0],
    ['Delete', 'Delete', 'keep', 1],
  ] as const)(
    'a StatefulSet with whenDeleted %s and whenScaled %s gets: %s',
    async ([whenDeleted, whenScaled, action, pods], { expect }) => {
      const here = await open(withExtras);
      await here.run(statefulSet(whenDeleted, whenScaled));
      const run = await here.fix(...AT_ONCE);
      expect({ code: run.code, action: run.on('lost').action }).toEqual({ code: 0, action });
      await expect.poll(here.pods).toHaveLength(pods);
      expect((await here.claims()).map(({ metadata }) => [metadata.name, metadata.deletionTimestamp])).toEqual([
        ['home-lost-0', undefined],
      ]);
    },
  );

  test.for(['Deployment', 'pod'])('an exempt %s keeps the other of the two', async (exempt, { expect }) => {
    const here = await open();
    const workload = await here.run(deployment('lost', { labels }));
    const [pod] = await here.pods();
    await kubernetes.admin.patch(exempt === 'pod' ? pod! : workload, { metadata: { annotations: EXEMPT } });
    expect((await here.fix(...AT_ONCE)).steps.map(({ action }) => action)).toEqual(['keep', 'keep']);
    expect(here.gate.writes()).toEqual([]);
  });
});
