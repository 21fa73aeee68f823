import { compareText, groupBy } from '../../core/grouping.ts';
import { nameSome } from '../../core/wording.ts';
import { CLAIMS } from '../../kubernetes/kinds.ts';
import { mayBeWrong } from '../model/doubts.ts';
import type { Pod } from '../model/pod.ts';
import type { Records } from '../model/record.ts';
import { workspaceSubject } from '../model/workspace-object.ts';
import { platformCheck, THE_WORKSPACE, WORKSPACE } from './check.ts';

export const volumeAtRisk = platformCheck({
  name: 'volume-at-risk',
  title: 'Volumes at risk',
  appliesTo: ({ platform }) => platform.kinds.includes(CLAIMS),
  needs: ['pods', 'claims'],
  uses: ['records'],
  subject: [...WORKSPACE, 'persistentvolumeclaim'],
  reasons: {
    'being-deleted': {
      severity: 'critical',
      when: 'A claim that a live workspace mounts is being deleted.',
      alert: {
        name: 'WorkspaceVolumeAtRisk',
        for: '1m',
        summary: `The claim {persistentvolumeclaim} of workspace ${THE_WORKSPACE} is being deleted`,
        description:
          "Its files are deleted when the pod ends. Do not stop the workspace; set its volume's reclaim policy to Retain first.",
      },
    },
  },
  find({ pods, claims, records, doubts }) {
    const deleted = claims.all.filter(({ deletion }) => deletion !== undefined);
    if (deleted.length === 0) return { problems: [] };
    const trusted = mayBeWrong(doubts.tally) ? undefined : records;
    const live = groupBy(pods, (pod) => (isLive(pod, trusted) ? pod.namespace : undefined));
    const problems = deleted.flatMap(({ namespace, name, deletion, volume }) => {
      const users = live.get(namespace)?.filter((pod) => pod.claims.includes(name)) ?? [];
      // The oldest, so that the subject stays as others come and go.
      const [first] = users.sort((a, b) => (a.created ?? 0) - (b.created ?? 0) || compareText(a.name, b.name));
      if (!first) return [];
      const message = `The claim ${name} is being deleted, and its files are lost when pod ${nameSome(users.map((pod) => pod.name))} ends; before anything stops it, set the reclaim policy of the claim's volume to Retain.`;
      const subject = { ...workspaceSubject(first), persistentvolumeclaim: name };
      return {
        reason: 'being-deleted' as const,
        subject,
        since: deletion,
        message,
        values: { POD: first.name, VOLUME: volume },
      };
    });
    return { problems };
  },
});

/** A workspace that is being deleted, or has been, is meant to lose its volume. */
function isLive({ key, role, deletion, node, phase }: Pod, records: Records | undefined): boolean {
  if ((role !== 'workspace' && role !== 'component') || deletion !== undefined) return false;
  if (phase === 'finished' || (node === undefined && phase === 'pending')) return false;
  const record = records?.byKey.get(key);
  return !records || (record !== undefined && record.phase !== 'deleting');
}
