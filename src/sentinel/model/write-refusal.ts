/** Tells from one sentinel's successive copies of a master's INFO whether it refuses writes, and for how long. */
import type { CachedInfo, MasterInfo, Replica, ShardSnapshot, WriteRefusal } from './snapshot.ts';

type Cause = WriteRefusal['cause'];

function findCause(info: MasterInfo, earlier: MasterInfo = info): Cause | undefined {
  if (info.loading) return 'loading';
  // INFO does not give min-replicas-to-write. Above 1, only the errors tell that the good replicas are too few.
  const areTooFew = info.goodReplicas !== undefined && info.noReplicasErrors > earlier.noReplicasErrors;
  if (info.goodReplicas === 0 || areTooFew) return 'min-replicas';
  return info.outOfMemory || info.outOfMemoryErrors > earlier.outOfMemoryErrors ? 'out-of-memory' : undefined;
}

function uselessFor(replica: Replica, { infos }: ShardSnapshot): number {
  if (replica.neverSynced) return Math.min(replica.roleAge, infos.get(replica.runId)?.uptime ?? 0);
  return Math.max(replica.silence, replica.linkDownAge);
}

/** How long the refusal has lasted by the ages in one reading, which is all that a first poll has to go by. */
function durationByAges(cause: Cause, shard: ShardSnapshot, { uptime }: CachedInfo, isFirst: boolean): number {
  const asMaster = Math.min(uptime, shard.master.roleAge);
  if (cause === 'loading') return uptime;
  if (cause === 'out-of-memory') return isFirst ? asMaster : 0;
  if (shard.replicas.length === 0 && !isFirst) return 0;
  return Math.min(asMaster, ...shard.replicas.map((replica) => uselessFor(replica, shard)));
}

export function findWriteRefusal(shard: ShardSnapshot, before: ShardSnapshot | undefined): WriteRefusal | undefined {
  const { master } = shard;
  const ongoing = before?.master.name === master.name ? before.writeRefusal : undefined;
  // A RESET empties the run id until the next INFO.
  if (master.runId === '') return ongoing;
  const info = shard.infos.get(master.runId);
  if (!info?.asMaster) return undefined;

  const earlier = before?.infos.get(master.runId);
  const isSameInfo = earlier?.commandsProcessed === info.commandsProcessed;
  const cause = (isSameInfo ? ongoing?.cause : undefined) ?? findCause(info.asMaster, earlier?.asMaster);
  if (cause === undefined) return undefined;
  const byAges = durationByAges(cause, shard, info, before === undefined);
  const since = Math.min(ongoing?.since ?? info.receivedAt, shard.polledAt - byAges);
  // The ages only set a bound: a limit may have been lowered just now.
  const began = ongoing ? ongoing.began : cause === 'loading' ? since : earlier && Math.max(since, earlier.receivedAt);
  // The copy can be 10 s old. A refusal that only one INFO has shown may be long over.
  return { cause, since, began, duration: Math.max(byAges, info.receivedAt - since, ongoing?.duration ?? 0) };
}
