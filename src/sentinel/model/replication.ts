/** How well a replica that answers copies its master. */
import { isIP } from 'node:net';
import { formatAddress } from '../../core/address.ts';
import type { Server } from './consensus.ts';
import type { Degradation } from './group-view.ts';
import { MAX_LINK_DOWN_FACTOR } from './replica-state.ts';
import type { Lag } from './snapshot.ts';

interface Surroundings {
  readonly master: Server;
  readonly replicas: readonly Server[];
  /** Whether the replicas may still be on their way to a new master. */
  readonly isMoving: boolean;
  readonly maxLag: Lag;
}

const isHostName = (name: string): boolean => isIP(name.replaceAll(/^\[|\]?:\d+$/g, '')) === 0;
const namesOf = ({ name, aliases }: Server): string[] => [name, ...aliases.map(formatAddress)];

/** The name under which the master lists the replica as connected, if it does. */
function connectedAs(replica: Server, master: Server): string | undefined {
  return namesOf(replica).find((name) => master.info?.asMaster?.replicas.has(name));
}

/**
 * The master lists a replica under the host name that it announces, where Sentinel may list its address. Of several on
 * one port, the one that has the most by its own word is taken for the one that has confirmed the most.
 */
function lagByHostName(replica: Server, master: Server, replicas: readonly Server[]): Lag | undefined {
  const { port } = replica.address;
  const known = new Set(replicas.flatMap(namesOf));
  const lags = [...(master.info?.asMaster?.replicas ?? [])]
    .filter(([name]) => !known.has(name) && name.endsWith(`:${port}`) && isHostName(name))
    .flatMap(([, lag]) => lag ?? [])
    .sort((a, b) => a.bytes - b.bytes || a.time - b.time);
  const unlisted = replicas
    .filter((one) => one.link?.linkUp && one.address.port === port && connectedAs(one, master) === undefined)
    .sort((a, b) => (b.link?.offset ?? 0) - (a.link?.offset ?? 0));
  return lags[unlisted.indexOf(replica)];
}

export function findLag(replica: Server, master: Server, replicas: readonly Server[]): Lag | undefined {
  const { link } = replica;
  const own = master.info?.asMaster;
  if (!link || link.neverSynced || !own) return undefined;
  // The master's list has both offsets of one instant, so it is right under any load. It lacks those that are cut off.
  if (!link.linkUp) return { bytes: Math.max(0, own.offset - link.offset), time: link.linkDownAge };
  const name = connectedAs(replica, master);
  return name === undefined ? lagByHostName(replica, master, replicas) : own.replicas.get(name);
}

function followsAnother(replica: Server, { master, replicas }: Surroundings): boolean {
  const { follows } = replica;
  if (!follows) return false;
  const name = formatAddress(follows);
  if (namesOf(master).includes(name)) return false;
  if (replicas.some((other) => namesOf(other).includes(name))) return true;

  // An address that Sentinel does not know may still lead to the master: a host name, a Service or a forwarded port.
  if (connectedAs(replica, master) !== undefined) return false;
  const [own, masters] = [replica.info?.replicationId, master.info?.replicationId];
  if (replica.link?.linkUp && own !== undefined && masters !== undefined) return own !== masters;
  return follows.port !== master.address.port || (isIP(follows.host) !== 0 && isIP(master.address.host) !== 0);
}

/** The first cause that fits. While the master is down or no master, that is the cause of every broken link. */
export function findDegradation(replica: Server, surroundings: Surroundings): Degradation | undefined {
  const { link, lag } = replica;
  const { master, isMoving, maxLag } = surroundings;
  if (!link) return undefined;
  const isMasterSound = master.reportedRole === 'master' && !isMoving;
  if (isMasterSound && followsAnother(replica, surroundings)) return 'wrong-master';
  if (link.neverSynced) return 'never-synced';
  if (master.down || master.reportedRole === 'slave') return undefined;
  if (link.linkDownAge > MAX_LINK_DOWN_FACTOR * link.downAfter) return 'link-down';
  return lag && (lag.time > maxLag.time || lag.bytes > maxLag.bytes) ? 'lagging' : undefined;
}
