/** Finds what many failures share. A cause counts only if most of those that tried it fail. */
import { compareText, earliest, groupBy } from '../../../core/grouping.ts';
import type { OutageSettings } from '../../schema.ts';
import { parseImages } from '../metadata.ts';
import type { PlatformSnapshot } from '../snapshot.ts';
import type { Claim } from '../volume.ts';
import type { Failure } from './failures.ts';
import { hasStarted, type Success } from './history.ts';

/** On a busy platform, a new outage need not wait to outnumber a whole window of good starts, if it is this clear. */
const SUDDEN = { timesMinimum: 4, timesSuccesses: 2 };
/** Fewer images that cannot be pulled are more likely to be mistyped than their registry is to be down. */
const LEAST_IMAGES_OF_REGISTRY = 3;

export interface Outage {
  readonly reason: 'node' | 'image' | 'capacity' | 'volume' | 'admission' | 'starts';
  /** The name of the node, image or registry, resource, storage class, webhook or platform. */
  readonly cause: string;
  readonly failures: readonly [Failure, ...Failure[]];
}

/** A start that worked, with what it used. */
export interface Trial extends Pick<Success, 'node' | 'created' | 'images' | 'gpus'> {
  readonly platform: string;
  readonly claims: () => readonly (Claim | undefined)[];
}

interface Suspect {
  readonly reason: Outage['reason'];
  /** What a failure would blame. */
  readonly causeOf: (failure: Failure) => string | undefined;
  /** The causes that a good start speaks for. `ALL` speaks for each. */
  readonly clears: (trial: Trial) => readonly (string | undefined)[];
  readonly holds?: (outage: Outage, everything: Evidence) => boolean;
}

interface Evidence extends OutageSettings {
  /** How many starts fail on a node that is not lost. */
  readonly failedOnNodes: number;
  /** The good starts within the window. */
  readonly recent: readonly Trial[];
  readonly recentByNode: ReadonlyMap<string, readonly Trial[]>;
  readonly now: number;
}

const ALL = '';
const culpritIf =
  (...reasons: Failure['reason'][]): Suspect['causeOf'] =>
  ({ reason, culprit }) =>
    reasons.includes(reason) ? culprit : undefined;
const imagesOf = ({ images }: Trial): string[] => [...new Set(parseImages(images).values())];
const registryOf = (image: string): string => /^(?:[^/]*[.:][^/]*|localhost)(?=\/)/.exec(image)?.[0] ?? 'docker.io';
export const countPeople = (failures: readonly Failure[]): number => new Set(failures.map(({ person }) => person)).size;

/** The more exact first: each takes its failures from those after it. */
const SUSPECTS: readonly Suspect[] = [
  { reason: 'node', causeOf: ({ reason, node }) => (reason === 'node-lost' ? node : undefined), clears: () => [] },
  { reason: 'admission', causeOf: culpritIf('admission'), clears: () => [ALL] },
  {
    reason: 'capacity',
    causeOf: culpritIf('unschedulable'),
    clears: ({ gpus }) => (gpus > 0 ? [ALL] : ['cpu', 'memory', 'ephemeral-storage', 'pods', 'nodes']),
  },
  {
    reason: 'node',
    causeOf: ({ reason, node, wasRunning }) => (reason === 'node-lost' || wasRunning ? undefined : node),
    clears: ({ node }) => [node],
    holds: worksElsewhere,
  },
  {
    reason: 'volume',
    causeOf: culpritIf('volume'),
    // A user who comes back to a volume says nothing of whether new ones can be made.
    clears: ({ claims, created = 0 }) =>
      claims().map((claim) => ((claim?.created ?? 0) > created - 60_000 ? claim?.storageClass : undefined)),
  },
  {
    reason: 'image',
    causeOf: ({ reason, culprit }) => (reason === 'image' && culprit ? registryOf(culprit) : undefined),
    clears: (trial) => [...new Set(imagesOf(trial).map(registryOf))],
    holds({ failures }) {
      const images = [...groupBy(failures, ({ culprit }) => culprit).values()];
      return (
        images.length >= LEAST_IMAGES_OF_REGISTRY && images.every(({ length }) => length * 3 < failures.length * 2)
      );
    },
  },
  { reason: 'image', causeOf: culpritIf('image', 'crash'), clears: imagesOf },
  {
    reason: 'starts',
    causeOf: ({ reason, platform, wasRunning }) => (reason === 'node-lost' || wasRunning ? undefined : platform),
    clears: ({ platform }) => [platform],
  },
];

/** The good starts of a platform: those whose pods are ready, and those that its history remembers. */
export function trialsIn({ platform, pods = [], claims }: PlatformSnapshot, remembered: readonly Success[]): Trial[] {
  const ready = pods.filter((pod) => hasStarted(pod) && pod.mishaps.length === 0);
  return [...ready, ...remembered].map(({ namespace, node, created, images, gpus, claims: names }) => ({
    platform: platform.name,
    node,
    created,
    images,
    gpus,
    claims: () => names.map((name) => claims?.named(namespace, name)),
  }));
}

/** `trials` is asked only if enough fail. */
export function findOutages(
  failures: readonly Failure[],
  trials: () => readonly Trial[],
  settings: OutageSettings,
  now: number,
): Outage[] {
  if (failures.length < settings.minWorkspaces) return [];
  const tried = failures.flatMap(({ reason, began }) => (reason === 'node-lost' ? [] : began));
  const from = Math.min(earliest(tried) ?? now, now - settings.window);
  const relevant = tried.length < settings.minWorkspaces ? [] : trials().filter(({ created = 0 }) => created >= from);
  const recent = relevant.filter(({ created = 0 }) => created > now - settings.window);
  const failedOnNodes = failures.filter(({ node, reason }) => node !== undefined && reason !== 'node-lost').length;
  const evidence = { ...settings, failedOnNodes, recent, recentByNode: groupBy(recent, ({ node }) => node), now };
  const outages = new Map<string, Outage>();
  let open = failures;
  for (const { reason, causeOf, clears, holds } of SUSPECTS) {
    const groups = [...groupBy(open, causeOf)].filter(([, { length }]) => length >= settings.minWorkspaces);
    const worked =
      groups.length > 0
        ? timesByCause(
            relevant,
            clears,
            groups.map(([cause]) => cause),
          )
        : undefined;
    const taken = new Set<Failure>();
    for (const [cause, own] of groups) {
      const outage = { reason, cause, failures: own };
      const isLostNode = own[0].reason === 'node-lost';
      if (reason !== 'node' && countPeople(own) < 2) continue;
      if (!isLostNode && !areMost(own, worked?.get(cause) ?? [], evidence)) continue;
      if (holds?.(outage, evidence) === false) continue;
      const same = outages.get(`${reason} ${cause}`);
      outages.set(`${reason} ${cause}`, same ? { ...same, failures: [...same.failures, ...own] } : outage);
      for (const failure of own) taken.add(failure);
    }
    if (taken.size > 0) open = open.filter((failure) => !taken.has(failure));
  }
  return [...outages.values()].sort((a, b) => compareText(a.cause, b.cause));
}

/** For each cause, when the good starts that speak for it began. */
function timesByCause(
  trials: readonly Trial[],
  clears: Suspect['clears'],
  causes: readonly string[],
): Map<string, number[]> {
  const times = new Map(causes.map((cause): [string, number[]] => [cause, []]));
  for (const trial of trials) {
    const cleared = clears(trial);
    for (const cause of cleared.includes(ALL) ? causes : cleared) times.get(cause ?? ALL)?.push(trial.created ?? 0);
  }
  return times;
}

/** Whether there is a time since which most tries have failed. It lies a window back or more, unless that is very clear. */
function areMost(
  failures: readonly Failure[],
  worked: readonly number[],
  { minWorkspaces, window, now }: Evidence,
): boolean {
  const edge = now - window;
  const tries = [
    ...worked.map((time) => ({ time, failed: 0, good: 1 })),
    ...failures.map(({ began, due }) => ({ time: due > edge ? Math.max(began, edge) : began, failed: 1, good: 0 })),
    { time: edge, failed: 0, good: 0 },
  ].sort((a, b) => b.time - a.time);
  let [failed, good] = [0, 0];
  return tries.some((one, index) => {
    failed += one.failed;
    good += one.good;
    if (tries[index + 1]?.time === one.time) return false;
    if (one.time <= edge) return failed >= minWorkspaces && failed > good;
    return failed >= SUDDEN.timesMinimum * minWorkspaces && failed > SUDDEN.timesSuccesses * good;
  });
}

/** What fails on one node is the node's fault only if the same works on others. */
function worksElsewhere(
  { cause: node, failures: here }: Outage,
  { failedOnNodes, recent, recentByNode }: Evidence,
): boolean {
  const goodElsewhere = recent.length - (recentByNode.get(node)?.length ?? 0);
  if (failedOnNodes - here.length > goodElsewhere) return false;
  if (here.every(({ within }) => within === 'node')) return true;
  const [common] = [...groupBy(here, ({ culprit }) => culprit)].filter(([, { length }]) => length * 2 > here.length);
  const isShared = (trial: Trial): boolean =>
    !common || imagesOf(trial).includes(common[0]) || trial.claims().some((claim) => claim?.storageClass === common[0]);
  return countPeople(here) > 1 && recent.some((trial) => trial.node !== node && isShared(trial));
}
