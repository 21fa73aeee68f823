/** Turns what each reachable sentinel says of a shard into what most of them say. */
import type { Address } from '../../core/address.ts';
import { compareText, groupBy, uniqueBy } from '../../core/grouping.ts';
import type { Claim } from './claims.ts';
import type { Role, ServerView, ShardView } from './group-view.ts';
import { count, latest, type Listings, most } from './majority.ts';
import { answersWithErrors, isReadOnly, masterOfEpoch } from './replica-state.ts';
import { findDegradation, findLag } from './replication.ts';
import { freshest, freshestInfo, runIdOf, type Sighting, sightingsByServer } from './sightings.ts';
import type { CachedInfo, ServerEntry, Lag, Listing, Master, Replica } from './snapshot.ts';

/** Sentinels hear of a failover from each other's hello messages, which come every 2 s. */
const NEWS_SPREADS_MS = 5000;

export interface Server extends ServerView {
  /** Its latest entry as a replica, and its latest INFO. Both are undefined while it is down. */
  readonly link: Replica | undefined;
  readonly info: CachedInfo | undefined;
  readonly lag: Lag | undefined;
  /** Why it counts as down though it runs: it cannot save, or it refuses the sentinels for another cause. */
  readonly refusal: 'cannot-save' | 'locked-out' | undefined;
}

export interface Shard extends ShardView {
  readonly master: Server;
  readonly replicas: readonly Server[];
  readonly listings: Listings;
  /** Whether a failover is running, or some sentinel has not heard of one that has just ended. */
  readonly failingOver: boolean;
  /** By run id: its servers that shards with other masters list too, and those shards. */
  readonly contested?: ReadonlyMap<string, readonly Claim[]> | undefined;
}

/** One sentinel may know a server by name, and another by address. */
export function isSameServer(a: Pick<ServerEntry, 'name' | 'runId'>, b: Pick<ServerEntry, 'name' | 'runId'>): boolean {
  return a.name === b.name || (a.runId !== '' && a.runId === b.runId);
}

/** Whether one sentinel lacks another's epoch, so soon after that one's switch or its own start that it may well. */
function isCatchingUp(behind: Listing, ahead: Listing): boolean {
  const switchedAt = ahead.polledAt - ahead.master.roleAge;
  const timeToHear = Math.min(behind.polledAt - switchedAt, behind.master.roleAge);
  return behind.master.epoch < ahead.master.epoch && timeToHear < NEWS_SPREADS_MS;
}

function isFailingOver(listings: Listings): boolean {
  return listings.some((one) => one.master.failoverInProgress || listings.some((other) => isCatchingUp(one, other)));
}

/** The master that most sentinels name, or among equals the one of the latest epoch. */
function electMaster(listings: Listings): ServerEntry {
  const votes = (master: Master): number => count(listings, (one) => isSameServer(one.master, master));
  const wins = (a: Master, b: Master): boolean => (votes(a) - votes(b) || a.epoch - b.epoch) > 0;
  return listings.map(({ master }) => master).reduce((best, one) => (wins(one, best) ? one : best));
}

function aliasesOf(name: string, sightings: readonly Sighting[]): Address[] {
  const others = sightings.filter(({ entry }) => entry.name !== name);
  if (others.length === 0) return [];
  return uniqueBy(others, ({ entry }) => entry.name).map(({ entry }) => entry.address);
}

/** Whether most sentinels have it down under every address that they know it by. */
function isDownForMost(votes: readonly Sighting[]): boolean {
  if (!votes.some(({ down }) => down)) return false;
  const bySentinel = [...groupBy(votes, ({ listing }) => listing.sentinel).values()];
  return most(bySentinel, (own) => own.every(({ down }) => down));
}

function isKnownToHalf(sightings: readonly Sighting[], listings: Listings): boolean {
  return count(listings, (one) => sightings.some(({ listing }) => listing === one)) * 2 >= listings.length;
}

/** A server that cannot save fails PING and still gives its INFO. One that wants another password gives neither. */
function refusalOf(votes: readonly Sighting[]): Server['refusal'] {
  if (!most(votes, ({ entry }) => answersWithErrors(entry))) return undefined;
  return freshestInfo(votes, runIdOf(votes))?.hasSaveFailed ? 'cannot-save' : 'locked-out';
}

function viewServer({ name, address }: ServerEntry, role: Role, sightings: readonly Sighting[]): Server {
  // Sentinel acts on the master's own address. A replica is alive if any of its addresses answers.
  const votes = role === 'master' ? sightings.filter(({ entry }) => entry.name === name) : sightings;
  const down = isDownForMost(votes);
  // A sentinel that has not heard of a promotion yet may hold an INFO from before it.
  const current = sightings.filter(({ listing, entry }) => role === 'slave' || entry === masterOfEpoch(listing));
  const word = down ? undefined : freshest(current)?.entry;
  const told = current.map(({ entry, listing }) => isReadOnly(entry, listing)).filter((isSo) => isSo !== undefined);
  const readOnly = told.length === 0 ? undefined : most(told, (isSo) => isSo);
  const reportedRole = word && (word.reportsMaster ? 'master' : 'slave');
  const link = word && 'follows' in word && !word.reportsMaster ? word : undefined;
  const info = word && freshestInfo(current, word.runId);
  return {
    name,
    address,
    aliases: aliasesOf(name, sightings),
    role,
    reportedRole,
    runId: runIdOf(sightings),
    down,
    readOnly: (reportedRole ?? role) === 'master' ? false : readOnly,
    follows: reportedRole === 'slave' ? (link ?? info)?.follows : undefined,
    link,
    info,
    lag: undefined,
    refusal: down ? refusalOf(votes) : undefined,
    degraded: undefined,
  };
}

/** The master of the latest epoch. Sentinels that have never met can have the same epoch, and then most decide. */
function newestMaster(listings: Listings): ServerEntry {
  const newest = latest(listings);
  const named = listings.filter(({ master }) => master.epoch === newest.master.epoch).map(masterOfEpoch);
  const votes = (master: ServerEntry): number => count(named, (one) => isSameServer(one, master));
  return named.reduce((best, one) => (votes(one) > votes(best) ? one : best), masterOfEpoch(newest));
}

export function agreeOnShard(name: string, listings: Listings, maxLag: Lag): Shard {
  const failingOver = isFailingOver(listings);
  // Following the epoch while the news spreads moves the roles once, in step with the failover counter.
  const chosen = failingOver ? newestMaster(listings) : electMaster(listings);
  const servers = sightingsByServer(listings);
  const ofMaster = servers.find((sightings) => sightings.some(({ entry }) => entry.name === chosen.name));
  const master = viewServer(chosen, 'master', ofMaster ?? []);
  const listed = servers
    .filter((sightings) => sightings !== ofMaster && isKnownToHalf(sightings, listings))
    .map((sightings) => viewServer(sightings[0].entry, 'slave', sightings))
    .sort((a, b) => compareText(a.name, b.name));

  // For a moment after a switch, a sentinel can still hold a replica's INFO from before it was moved.
  const isMoving = failingOver || listings.some((one) => one.master.roleAge < NEWS_SPREADS_MS);
  const replicas = listed.map((server) => {
    const replica = { ...server, lag: findLag(server, master, listed) };
    return { ...replica, degraded: findDegradation(replica, { master, replicas: listed, isMoving, maxLag }) };
  });
  return { name, master, replicas, servers: [master, ...replicas], listings, failingOver };
}
