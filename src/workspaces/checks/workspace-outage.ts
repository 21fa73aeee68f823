import type { AlertDeclaration } from '../../core/alert.ts';
import { earliest, groupBy } from '../../core/grouping.ts';
import { counted } from '../../core/wording.ts';
import { asCause } from '../model/starts/failures.ts';
import { countPeople, findOutages, type Outage } from '../model/starts/outages.ts';
import { clusterCheck } from './check.ts';

const alert: AlertDeclaration = {
  name: 'WorkspaceOutage',
  for: '1m',
  summary: 'Many workspaces in {workspace_cluster} fail ({reason}: {cause})',
};
const severity = 'critical';

/** What ties the findings about a lost node's pods to its outage, whoever those pods belong to. */
export const asLostNode = (node: string | undefined): string => `node ${node}`;

export const workspaceOutage = clusterCheck({
  name: 'workspace-outage',
  title: 'Outages',
  uses: ['failures', 'nodes', 'podEvents', 'refusals'],
  subject: ['cause'],
  optionalSubject: ['platform'],
  reasons: {
    node: { severity, when: 'A node with many workspaces is lost, or breaks most starts.', alert },
    image: { severity, when: 'Most starts with one image, or from one registry, fail.', alert },
    capacity: { severity, when: 'Most starts that need a resource find no node, and none is coming.', alert },
    volume: { severity, when: 'Most starts that need a storage class wait for their volume.', alert },
    admission: { severity, when: 'One webhook or policy refuses most pods.', alert },
    starts: { severity, when: 'Most starts of a platform fail, with no shared cause in sight.', alert },
  },
  find({ cluster, failures, trials, outage: settings, now }) {
    const outages = findOutages(
      failures.filter(({ due }) => due <= now),
      trials,
      settings,
      now,
    );
    const only = cluster.platforms.length === 1 ? cluster.platforms[0]?.platform.name : undefined;
    const problems = outages.map((outage) => {
      const { reason, cause, failures: own } = outage;
      const example = own.find(({ pod }) => pod !== undefined) ?? own[0];
      const platform = reason === 'starts' ? cause : only;
      const people = countPeople(own);
      const message = `${counted(own.length, 'workspace')} of ${people} ${people === 1 ? 'person' : 'people'} ${describe(outage)}.`;
      const isLost = own[0].reason === 'node-lost';
      return {
        reason,
        subject: { ...(platform !== undefined && { platform }), cause },
        since: earliest(own.map(({ began }) => began || undefined)),
        message,
        page: { note: message },
        values: { CAUSE: cause, NAMESPACE: example.workspace.home, POD: example.pod },
        cases: [...(isLost ? ['lost'] : []), ...(example.pod === undefined ? [] : ['pod'])],
        explains: [...own.map((one) => asCause(one.platform, one.workspace)), ...(isLost ? [asLostNode(cause)] : [])],
      };
    });
    const changes = failures.flatMap(({ due }) => [due, due + settings.window]);
    return { problems, nextRun: earliest(changes.filter((time) => time > now)) };
  },
});

function describe({ reason, cause, failures }: Outage): string {
  const [commonest] = [...groupBy(failures, (one) => one.reason).values()].sort((a, b) => b.length - a.length);
  const how = commonest?.[0].reason;
  switch (reason) {
    case 'node':
      return failures[0].reason === 'node-lost'
        ? `were on node ${cause}, which is lost; bring it back, or make sure that it is off so that they can start elsewhere`
        : `do not start on node ${cause} (${how}); cordon it, and read its kubelet's log`;
    case 'image':
      return how === 'crash'
        ? `crash in the image ${cause}; go back to the one before it`
        : `cannot pull ${failures[0].culprit === cause ? 'the image' : 'their images from'} ${cause}; check the name, the registry and the pull secret`;
    case 'capacity':
      return `find no node ${cause === 'nodes' ? 'that takes them' : `with enough ${cause}`}; add one, or find out why the autoscaler does not`;
    case 'volume':
      return `get no volume of the storage class ${cause}; read the log of its driver`;
    case 'admission':
      return `are refused by the webhook or policy ${cause}; repair it, or change what it refuses`;
    case 'starts':
      return `do not start on ${cause} (mostly: ${how}), and share no cause in sight; read the platform's log`;
  }
}
