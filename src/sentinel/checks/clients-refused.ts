import { noted } from '../../core/check.ts';
import { nameSome } from '../../core/wording.ts';
import type { Clients, Roster } from '../model/snapshot.ts';
import { clientsAlert, lacksInfoCache, shardCheck } from './check.ts';

/** Clients come and go at the limit. Far below it, what is rejected is so for another cause, such as protected mode. */
const NEARLY_FULL = 0.8;

function isFull({ connected, limit = Infinity, rejected, isRejecting }: Clients): boolean {
  return isRejecting ? connected >= NEARLY_FULL * limit : rejected > 0 && connected >= limit;
}

function fullSentinels({ answering, turningAway = [] }: Roster): string[] {
  return [...[...answering].filter(([, { process }]) => isFull(process.clients)).map(([name]) => name), ...turningAway];
}

export const clientsRefused = shardCheck({
  name: 'shard-access',
  title: 'Clients refused',
  optionalSubject: ['redis_server'],
  reasons: {
    'clients-refused': {
      severity: 'critical',
      when: 'A master, or most sentinels, turn new clients away at `maxclients`.',
      alert: clientsAlert,
    },
  },
  find({ group, name, shards, master, listings, roster }) {
    const reason = 'clients-refused' as const;
    const advice = 'look for a client that leaks connections, or raise the limit';
    const problems = [];
    if (master.info && isFull(master.info.clients)) {
      const message = `The master ${master.name} of ${name} is at its maxclients of ${master.info.clients.limit}, and turns new clients away; ${advice}.`;
      problems.push(
        noted({
          reason,
          subject: { redis_server: master.name },
          message,
          values: { VALUE: String(2 * (master.info.clients.limit ?? 0)) },
          cases: ['master'],
        }),
      );
    }
    // The sentinels are the whole group's, so its first shard speaks for all.
    const full = name === shards[0] ? fullSentinels(roster) : [];
    if (full.length * 2 > roster.names.length) {
      const message = `The sentinels ${nameSome(full)} of ${group} are at maxclients, so new clients cannot ask for the master; ${advice}.`;
      problems.push(
        noted({
          reason,
          subject: { shard: shards.length > 1 ? '' : name },
          message,
          values: { CULPRIT: full },
          cases: ['sentinels'],
        }),
      );
    }
    return { problems, unchecked: lacksInfoCache({ master, listings }) ? 'all' : [] };
  },
});
