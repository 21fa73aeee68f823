/** `namespaces` multiplies a cluster's watches. This says how to run that many, or that the process cannot. */
import { descriptorLimit, SPARE_DESCRIPTORS } from '../../core/descriptors.ts';
import { MEMORY_LIMIT } from '../../core/memory.ts';
import { TooManyWatchesError } from './errors.ts';

/** Up to this many, a connection each is cheap, and lets no watch hold up another. */
const FEW_WATCHES = 100;
const RENEWALS_PER_SECOND = 100;
/** The heap that a watch takes. One with a connection of its own is also charged for its TLS buffers. */
const WATCH_BYTES = { shared: 15_000, alone: 50_000 };
const FEWER_WATCHES =
  'split `namespaces` across several driftwatch instances, or remove it and grant rights across the cluster';

/** All clusters draw on the memory and the descriptors of one process. */
const budgets = new Set<WatchBudget>();

export class WatchBudget {
  #watches = 0;
  #areShared = true;

  /** Whether the process has so many watches that they should share connections. */
  get isCrowded(): boolean {
    return WatchBudget.#total(true) + WatchBudget.#total(false) > FEW_WATCHES;
  }

  /** The shortest time for which a watch should last, so that renewals do not flood the server. In milliseconds. */
  get shortestWatch(): number {
    return (this.#watches / RENEWALS_PER_SECOND) * 1000;
  }

  plan(watches: number): void {
    this.#watches = watches;
    if (watches > 0) budgets.add(this);
    else budgets.delete(this);
  }

  /** Throws unless the planned watches fit. `areShared` is whether this cluster's can share connections. */
  require(areShared: boolean): void {
    this.#areShared = areShared;
    // Only the largest is refused, which may leave room for the others.
    if (!this.isCrowded || [...budgets].some((other) => other.#watches > this.#watches)) return;
    const [shared, alone] = [WatchBudget.#total(true), WatchBudget.#total(false)];
    const withoutHttp2 = areShared ? '' : ' (a connection each, since the way to the server has no HTTP/2)';
    const watches = `${shared + alone} watches${withoutHttp2}`;
    if (!areShared && alone + SPARE_DESCRIPTORS > descriptorLimit()) {
      const lack = `${watches} need ${alone + SPARE_DESCRIPTORS} file descriptors, and the limit is ${descriptorLimit()}`;
      throw new TooManyWatchesError(`${lack}; raise it (ulimit -n), ${FEWER_WATCHES}`);
    }
    // The other half is for the objects.
    const needed = 2 * (shared * WATCH_BYTES.shared + alone * WATCH_BYTES.alone);
    if (needed > MEMORY_LIMIT.bytes) {
      const lack = `${watches} need ${mebibytes(needed)} MiB of heap, and driftwatch has ${mebibytes(MEMORY_LIMIT.bytes)}`;
      throw new TooManyWatchesError(`${lack}; ${MEMORY_LIMIT.advice}, ${FEWER_WATCHES}`);
    }
  }

  static #total(areShared: boolean): number {
    return [...budgets].reduce((sum, each) => sum + (each.#areShared === areShared ? each.#watches : 0), 0);
  }
}

const mebibytes = (bytes: number): number => Math.round(bytes / 2 ** 20);
