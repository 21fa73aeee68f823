/**
 * Whether the sentinels could agree on a failover. CKQUORUM counts every peer that answers PING, but one that does not
 * monitor the shard never votes, and one in TILT votes but never agrees that the master is down.
 */
import { counted, nameSome } from '../../core/wording.ts';
import { type Listings, median, most } from './majority.ts';
import type { Listing, Roster } from './snapshot.ts';

/** The sentinels of a shard as one of them would find them, itself included. */
interface Electorate {
  readonly quorum: number;
  readonly known: number;
  /** Those that answer it. */
  readonly usable: number;
  /** Those of them that monitor the shard. */
  readonly voting: number;
  /** Those of them that are not in TILT. */
  readonly acting: number;
}

export interface QuorumProblem {
  /** The cause, with no names or counts. */
  readonly kind: string;
  /** Completes "a failover …". */
  readonly cause: string;
  readonly remedy: string;
  /** The section of the runbook, and the sentinels that it is about. */
  readonly step: 'tilt' | 'not-monitoring' | 'cut-off' | 'high-quorum' | 'down';
  readonly culprits?: readonly string[];
}

function countElectorates(listings: Listings, { names, answering }: Roster): Electorate[] {
  const acting = listings.filter(({ inTilt }) => !inTilt);
  // In TILT a sentinel does not notice that a peer has died.
  const witnesses: readonly Listing[] = acting.length > 0 ? acting : listings;
  return witnesses.flatMap(({ master: { quorum, knownSentinels: known }, quorumCheck }) => {
    if (!quorumCheck) return [];
    const usable = quorumCheck.usableSentinels;
    // Peers that it reaches and driftwatch does not are taken to be in order.
    const unseen = Math.max(0, usable - answering.size, names.length - answering.size - (known - usable));
    const voting = Math.min(usable, listings.length + unseen);
    return { quorum, known, usable, voting, acting: Math.min(voting, acting.length + unseen) };
  });
}

const votesNeeded = ({ quorum, known }: Electorate): number => Math.max(quorum, Math.floor(known / 2) + 1);
const canFailOver = (one: Electorate): boolean => one.voting >= votesNeeded(one) && one.acting >= one.quorum;

function explain(electorate: Electorate, listings: Listings, { names, answering }: Roster): QuorumProblem {
  const { quorum, known, usable, voting, acting } = electorate;
  const needed = votesNeeded(electorate);
  const count = `needs ${needed} sentinels, with ${voting} of ${known} usable`;
  if (voting >= needed) {
    const tilted = listings.filter(({ inTilt }) => inTilt).map(({ sentinel }) => sentinel);
    return {
      step: 'tilt',
      culprits: tilted,
      kind: 'sentinels are in TILT',
      cause: `needs ${quorum} sentinels, with ${acting} of ${known} not in TILT (in TILT: ${nameSome(tilted)})`,
      remedy:
        'TILT ends 30 s after the last stall, so look for a DNS lookup that blocks (resolve-hostnames), CPU throttling, a slow disk or a clock that jumps',
    };
  }
  if (voting < usable) {
    const idle = [...answering.keys()].filter((name) => !listings.some(({ sentinel }) => sentinel === name));
    return {
      step: 'not-monitoring',
      culprits: idle,
      kind: 'sentinels answer but do not monitor the shard',
      cause: `${count} (answering but not monitoring it: ${nameSome(idle)})`,
      remedy: 'run SENTINEL MONITOR on those, and keep their configuration across restarts',
    };
  }
  if (usable < listings.length || known === 1) {
    const state = known < listings.length ? 'they have not met' : 'they cannot reach each other';
    return {
      step: 'cut-off',
      kind: 'sentinels cannot reach each other',
      cause: listings.length > 1 ? `${count} (${listings.length} are up, but ${state})` : count,
      remedy: 'check that each runs, and can reach the master and the others (network, announce-ip, passwords)',
    };
  }
  if (usable === known && answering.size === names.length) {
    return {
      step: 'high-quorum',
      kind: 'the quorum is above the number of sentinels',
      cause: count,
      remedy: 'add sentinels or lower the quorum',
    };
  }
  return {
    step: 'down',
    kind: 'sentinels are down',
    cause: count,
    remedy:
      'bring the others back or, if they were replaced, run SENTINEL RESET on one sentinel at a time while the master is up',
  };
}

/** Why most sentinels could not start a failover; `unknown` if none answers CKQUORUM. */
export function findQuorumProblem(listings: Listings, roster: Roster): QuorumProblem | 'unknown' | undefined {
  const electorates = countElectorates(listings, roster);
  if (electorates.length === 0) return 'unknown';
  const failing = electorates.filter((one) => !canFailOver(one)).sort((a, b) => a.voting - b.voting);
  const typical = failing[failing.length >> 1];
  return typical && most(electorates, (one) => !canFailOver(one)) ? explain(typical, listings, roster) : undefined;
}

/** Why the others could not fail over without these sentinels, if so. `cause` completes "a failover …". */
export function findQuorumProblemWithout(
  lost: readonly Listing[],
  listings: Listings,
  roster: Roster,
):
  | { readonly cause: string; readonly remedy: string; readonly step: 'forgotten' | 'strangers' | 'too-few' }
  | undefined {
  const lostActing = lost.filter(({ inTilt }) => !inTilt).length;
  const left = countElectorates(listings, roster).map((one) => ({
    ...one,
    voting: Math.max(0, one.voting - lost.length),
    acting: one.acting - lostActing,
  }));
  const typical = left.find((one) => !canFailOver(one));
  if (!typical || !most(left, (one) => !canFailOver(one))) return undefined;
  const { known, usable, voting } = typical;
  const cause = `needs ${counted(votesNeeded(typical), 'sentinel')}, and ${voting} of ${known} would be left`;
  if (known > usable) {
    const remedy = `the sentinels still count ${known - usable} that do not answer; bring those back or, if they are gone for good, run SENTINEL RESET on one sentinel at a time`;
    return { cause, remedy, step: 'forgotten' };
  }
  if (known < listings.length) {
    const remedy = `${listings.length} answer, but each knows only ${known}; check that no two share a myid, and that they can reach each other`;
    return { cause, remedy, step: 'strangers' };
  }
  return {
    cause,
    remedy: 'run three or more sentinels on separate hosts, with a majority as their quorum',
    step: 'too-few',
  };
}

/** The live sentinels that monitor the shard, configured or not; undefined if none answers CKQUORUM. */
export function countLiveSentinels(listings: Listings, roster: Roster): number | undefined {
  const electorates = countElectorates(listings, roster);
  if (electorates.length === 0) return undefined;
  return Math.max(
    listings.length,
    median(electorates, ({ voting }) => voting),
  );
}
