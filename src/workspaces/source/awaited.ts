import type { Cluster, Watch } from '../../kubernetes/cluster.ts';
import type { OpenPlatform } from './platform-feed.ts';

/** Watches the resource of each of some platforms, and nothing else of theirs, until it is served and may be read. */
export class AwaitedPlatforms {
  readonly #watches = new Map<OpenPlatform, Watch<never>>();

  constructor(platforms: readonly OpenPlatform[], cluster: Cluster, changed: () => void) {
    for (const open of platforms) {
      const kind = open.platform.resource?.kind;
      if (kind)
        this.#watches.set(open, cluster.watch<never>({ kind, optional: true, project: () => undefined }, changed));
    }
  }

  get settled(): boolean {
    return this.#states().every((state) => state !== 'loading' && state !== 'ready');
  }

  get areAllAbsent(): boolean {
    return this.#states().every((state) => state === 'absent');
  }

  /** Gives those that have come, once. */
  takeServed(): OpenPlatform[] {
    const served = [...this.#watches].filter(([, watch]) => watch.listing().state === 'ready');
    for (const [open, watch] of served) {
      watch.close();
      this.#watches.delete(open);
    }
    return served.map(([open]) => open);
  }

  close(): void {
    for (const watch of this.#watches.values()) watch.close();
  }

  #states(): string[] {
    return [...this.#watches.values()].map((watch) => watch.listing().state);
  }
}
