import { noted } from '../../core/check.ts';
import { nameSome } from '../../core/wording.ts';
import type { RedisPod } from '../model/pods.ts';
import { clientsAlert, shardCheck } from './check.ts';

const keyOf = (label: string): string => label.split('=')[0] ?? '';

export const masterLabel = shardCheck({
  name: 'shard-access',
  title: 'Wrong role labels',
  appliesTo: ({ masterLabels }) => masterLabels !== undefined,
  uses: ['pods'],
  reasons: {
    'master-label': {
      severity: 'critical',
      when: "The `masterLabel` is on another pod, or on none while the shard's pods carry its key.",
      alert: clientsAlert,
    },
  },
  find({ name, master, replicas, failingOver, masterLabels = [], pods }) {
    const own = pods?.at(master.address);
    if (!own || master.down || failingOver) return { problems: [] };
    const others = replicas.flatMap(({ address, down }) => {
      const pod = pods?.at(address);
      return pod && pod !== own && !pod.isDeleted ? { pod, down } : [];
    });
    const usesKey = (label: string, { roles }: RedisPod): boolean => roles.some((role) => keyOf(role) === keyOf(label));
    // The address of a dead replica may have passed to another installation's pod.
    const members = [own, ...others.filter(({ down }) => !down).map(({ pod }) => pod)];
    const isCarried = (label: string): boolean => members.some((pod) => usesKey(label, pod));
    const label =
      masterLabels.find(isCarried) ?? masterLabels.find((one) => others.some(({ pod }) => pod.roles.includes(one)));
    if (label === undefined) return { problems: [] };
    const isOnMaster = own.roles.includes(label);
    const wrong = others
      .filter(({ pod, down }) => pod.roles.includes(label) && !(down && isOnMaster))
      .map(({ pod }) => pod.name);
    if (isOnMaster && wrong.length === 0) return { problems: [] };

    const where = wrong.length === 0 ? 'on no pod' : `on pod ${nameSome(wrong)}${isOnMaster ? ' too' : ''}`;
    const message = `The master of ${name} is pod ${own.name}, but the label ${label} is ${where}, so the Service that selects it misses the master; check the operator, or move the label.`;
    const values = {
      NAMESPACE: own.namespace,
      MASTER_POD: own.name,
      POD: wrong,
      LABEL: label,
      LABEL_KEY: keyOf(label),
    };
    return {
      problems: [
        noted({ reason: 'master-label' as const, message, values, cases: wrong.length > 0 ? ['misplaced'] : [] }),
      ],
    };
  },
});
