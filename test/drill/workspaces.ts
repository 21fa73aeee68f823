/**
 * Plays DevWorkspace Operator, which makes a record and a pod for each workspace. It also plays the kubelets of two more
 * nodes, which have room for hundreds of pods. The controllers that judge those nodes are real.
 */
import { DEV_WORKSPACES } from '../../src/workspaces/platforms/devworkspace.ts';
import { type Cluster, every } from '../cluster/cluster.ts';
import { IMAGE } from '../cluster/images.ts';
import type { Lab } from '../lab/lab.ts';
import { condition, devWorkspace, labelled, podStatus } from '../workspaces/fixtures.ts';

export const BAD_IMAGE = 'lab.invalid/ide:typo';
const PEOPLE = 20;
const now = () => new Date().toISOString();

function playKubelet(lab: Lab, { admin }: Cluster, name: string) {
  const node = {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name },
    spec: { taints: [{ key: 'played', effect: 'NoSchedule' }] },
  };
  const ready = condition('Ready', 'True', now());
  const kubelet = { isAlive: true };
  every(lab, 2000, async () => {
    if (!kubelet.isAlive) return;
    if (!(await admin.get(node))) await admin.create(node);
    await admin.setStatus(node, { conditions: [{ ...ready, lastHeartbeatTime: now() }] });
    const { items } = await admin.request('GET', `/api/v1/pods?fieldSelector=spec.nodeName=${name}`);
    for (const { metadata, spec, status } of items) {
      const [pod, [{ image }]] = [{ apiVersion: 'v1', kind: 'Pod', metadata }, spec.containers];
      if (metadata.deletionTimestamp) await admin.delete(pod, { gracePeriodSeconds: 0 });
      else if (!status.containerStatuses) {
        await admin.setStatus(
          pod,
          podStatus({
            created: now(),
            containers: [{ image, waiting: image === BAD_IMAGE ? 'ImagePullBackOff' : undefined }],
          }),
        );
      }
    }
  });
  return kubelet;
}

export async function playPlatform(lab: Lab, cluster: Cluster) {
  const { admin } = cluster;
  await admin.installCrd(DEV_WORKSPACES);
  await Promise.all(Array.from({ length: PEOPLE }, (_, person) => cluster.namespace(`user-${person}`)));

  function workspace(id: string, person: number, nodeName: string, container: object = {}) {
    const namespace = `user-${person % PEOPLE}`;
    const record = (phase: string) => devWorkspace(id, { namespace, phase, since: now() });
    const annotations = { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true' };
    const pod = {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { namespace, name: id, labels: labelled.devworkspace(id), annotations },
      spec: { nodeName, terminationGracePeriodSeconds: 1, containers: [{ name: 'tools', image: IMAGE, ...container }] },
    };
    async function enter(phase: string) {
      const { spec, status } = record(phase);
      await admin.patch(record(phase), { spec });
      await admin.setStatus(record(phase), status);
    }
    return {
      pod,
      async start(phase = 'Running') {
        await admin.create(record('Starting'));
        await admin.create(pod);
        if (phase !== 'Starting') await enter(phase);
      },
      async stop() {
        await enter('Stopping');
        await admin.delete(pod);
        await enter('Stopped');
      },
      deleteRecord: () => admin.delete(record('Running')),
    };
  }

  return {
    workspace,
    many: (count: number, prefix: string, nodeOf: (index: number) => string, container?: object) =>
      Array.from({ length: count }, (_, index) => workspace(`${prefix}${index}`, index, nodeOf(index), container)),
    kubelets: { p1: playKubelet(lab, cluster, 'p1'), p2: playKubelet(lab, cluster, 'p2') },
  };
}
