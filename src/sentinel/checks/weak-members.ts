/** Members of a shard that run, and would fail when they are needed. */
import { noted } from '../../core/check.ts';
import { formatBytes } from '../../core/details.ts';
import { isSameServer, type Server } from '../model/consensus.ts';
import { answersWithErrors } from '../model/replica-state.ts';
import { lacksInfoCache, nextFailoverAlert as alert, shardCheck } from './check.ts';

const severity = 'warning';

export const lockedOut = shardCheck({
  name: 'next-failover',
  title: 'Members locked out',
  optionalSubject: ['redis_server', 'sentinel'],
  reasons: {
    'locked-out': {
      severity,
      when: 'A replica runs and refuses the sentinels, or one sentinel cannot log in to the master.',
      alert,
    },
  },
  find({ name, master, replicas, listings }) {
    const servers = replicas
      .filter(({ refusal }) => refusal === 'locked-out')
      .map((replica) => ({
        subject: { redis_server: replica.name },
        message: `The replica ${replica.name} of ${name} runs, but answers the sentinels with errors, so they would not promote it; give it the password of the other servers, or end its busy script.`,
        cases: ['server'],
      }));
    const sentinels = listings
      .filter((one) => !master.down && isSameServer(one.master, master) && answersWithErrors(one.master))
      .map(({ sentinel }) => ({
        subject: { sentinel },
        message: `The sentinel ${sentinel} cannot log in to the master of ${name}, so it takes it for dead and could not lead a failover; set its auth-pass.`,
        values: { CULPRIT: sentinel },
        cases: ['sentinel'],
      }));
    return {
      problems: [...servers, ...sentinels].map((problem) => noted({ reason: 'locked-out' as const, ...problem })),
    };
  },
});

/** A cache that evicts stays a little above its limit, so a limit like the master's is never too small. */
function isTooSmall({ link, info }: Server, { info: masters }: Server): boolean {
  if (!info?.maxMemory || !masters || !link?.priority) return false;
  return info.maxMemory < masters.usedMemory && info.maxMemory < (masters.maxMemory || Infinity);
}

export const weakServers = shardCheck({
  name: 'next-failover',
  title: 'Servers that would fail',
  subject: ['redis_server'],
  reasons: {
    'cannot-save': { severity, when: "A server's last save failed.", alert },
    'replica-too-small': { severity, when: "A promotable replica's `maxmemory` is below the master's data.", alert },
  },
  find({ name, master, replicas, listings }) {
    // A master that refuses the sentinels for it is `master-down`.
    const unsaved = [master, ...replicas]
      .filter((server) => server.info?.hasSaveFailed ?? (server.refusal === 'cannot-save' && server !== master))
      .map((server) =>
        noted({
          reason: 'cannot-save' as const,
          subject: { redis_server: server.name },
          message: `The last save of ${server.name} of ${name} failed. A restart would lose its data, and unless stop-writes-on-bgsave-error is off it takes no writes; read its log, and free or repair its disk.`,
        }),
      );
    const small = replicas
      .filter((replica) => isTooSmall(replica, master))
      .map(({ name: server, info }) => {
        const note = `The replica ${server} of ${name} has a maxmemory of ${formatBytes(info?.maxMemory ?? 0)}, below the master's data`;
        const advice = 'Once promoted it would evict keys or refuse writes; raise its limit.';
        return {
          reason: 'replica-too-small' as const,
          subject: { redis_server: server },
          message: `${note} of ${formatBytes(master.info?.usedMemory ?? 0)}. ${advice}`,
          page: { note: `${note}. ${advice}` },
          values: { VALUE: String(master.info?.maxMemory) },
        };
      });
    return { problems: [...unsaved, ...small], unchecked: lacksInfoCache({ master, listings }) ? 'all' : [] };
  },
});
