import { nameSome } from '../../core/wording.ts';
import { REFUSALS } from '../model/promotion.ts';
import { median } from '../model/majority.ts';
import { liveUnannounced } from '../model/replica-state.ts';
import { shardCheck, THE_SHARD } from './check.ts';

export const tooFewReplicas = shardCheck({
  name: 'shard-at-risk',
  title: 'Too few replicas',
  reasons: {
    'too-few-replicas': {
      severity: 'warning',
      when: 'Fewer replicas than `expect.replicas` are alive.',
      alert: {
        name: 'SentinelTooFewReplicas',
        for: '10m',
        summary: `${THE_SHARD} has fewer live replicas than expected`,
        description: 'It survives fewer failures than planned. Start the missing replicas, or change expect.replicas.',
      },
    },
  },
  find({ name, replicas, listings, expect: { replicas: expected = 0 } }) {
    const listed = replicas.filter(({ down, reportedRole }) => !down && reportedRole !== 'master');
    const live = listed.length + median(listings, (one) => liveUnannounced(one).length);
    if (live >= expected) return { problems: [] };
    if (listings.every((one) => one.unannounced > 0 && one.infos.size === 0)) return { problems: [], unchecked: 'all' };
    const running = replicas.flatMap((one) => (one.refusal ? `${one.name} ${REFUSALS[one.refusal]}` : []));
    const message = `Live replicas of ${name}: ${live}, where expect.replicas is ${expected}; ${nameSome(running) || 'start the missing ones'}.`;
    return { problems: [{ reason: 'too-few-replicas', message }] };
  },
});
