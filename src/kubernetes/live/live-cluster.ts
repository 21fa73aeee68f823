import type { Evaluation, TargetContext } from '../../core/target.ts';
import type { Cluster, Query, Watch } from '../cluster.ts';
import { describeFailures, Followers, scopesOf, sourceOf } from '../followers.ts';
import type { KubectlFlags } from '../kubectl.ts';
import type { ClusterConfig } from '../schema.ts';
import { ApiClient } from './client.ts';
import { isTooMuch } from './errors.ts';
import { notesOnLogin } from './kubeconfig.ts';
import { LiveFeed } from './live-feed.ts';

/** The wait before a cluster that did not fit is read again. It doubles, since each try is a load on the server. */
const REFUSAL_MS = { first: 30_000, longest: 600_000 };

export class LiveCluster implements Cluster {
  readonly origin = 'live';
  readonly name: string;
  readonly namespaces: readonly string[] | undefined;
  readonly #config: ClusterConfig;
  readonly #context: TargetContext;
  readonly #client: ApiClient;
  readonly #followers: Followers<LiveFeed<unknown>>;
  #loginNotes: readonly string[] = [];
  #running = false;
  #reported = false;
  #refusal: { readonly cause: string; readonly retry: NodeJS.Timeout } | undefined;
  #refusals = 0;

  constructor(config: ClusterConfig, context: TargetContext) {
    this.name = config.name;
    this.namespaces = config.namespaces;
    this.#config = config;
    this.#context = context;
    this.#client = new ApiClient(config);
    this.#followers = new Followers(() => {
      this.#planWatches();
      context.changed();
    });
  }

  get kubectl(): KubectlFlags {
    const { kubectlContext, kubeconfig, context = this.#client.context } = this.#config;
    if (kubectlContext !== undefined) return { context: kubectlContext };
    // A file in a pod is of no use to anyone outside it.
    return {
      context,
      kubeconfig: process.env.KUBERNETES_SERVICE_HOST ? undefined : kubeconfig,
      areFlags: this.#config.isFromFlags,
    };
  }

  get listed(): number {
    return this.#client.listed;
  }

  watch<T>(query: Query<T>, changed: () => void): Watch<T> {
    const { log, once } = this.#context;
    return this.#followers.follow(query, changed, (notify) => {
      const feed = new LiveFeed(query, scopesOf(query, this.namespaces), {
        client: this.#client,
        log,
        once,
        watchTimeout: this.#config.watchTimeout,
        itemsChanged: notify,
        stateChanged: this.#context.changed,
        refuse: (error) => this.#refuse(error.message),
      });
      if (this.#running) this.#start([feed]);
      return feed;
    });
  }

  start(): void {
    this.#running = true;
    this.#loginNotes = notesOnLogin(this.#config);
    this.#start(this.#followers.feeds);
  }

  evaluate(): Evaluation {
    const { feeds } = this.#followers;
    const settled = feeds.every((feed) => feed.tried);
    const failures = feeds.flatMap((feed) => feed.failuresWhere('failed'));
    this.#reported ||= failures.length > 0 || (settled && feeds.length > 0);
    const forbidden = describeFailures(feeds.flatMap((feed) => feed.failuresWhere('absent')));
    const notes = forbidden ? [`${forbidden}; what needs them is off until the role allows it`] : [];
    if (!this.namespaces && failures.some(({ resource, cause }) => resource === 'pods' && cause.includes('(403)'))) {
      notes.splice(0, 1, "with rights in some namespaces only, name those with -n, or in the cluster's namespaces");
    }
    return {
      settled,
      sources: this.#reported ? [sourceOf(this.name, failures, () => this.#client.answered)] : [],
      notes: [...this.#loginNotes, ...notes].map((note) => `cluster ${this.name}: ${note}`),
    };
  }

  stop(): void {
    this.#running = false;
    clearTimeout(this.#refusal?.retry);
    this.#followers.stop();
    this.#planWatches();
    this.#client.close();
  }

  #planWatches(): void {
    const watches = this.#followers.feeds.reduce((sum, { scopes }) => sum + scopes.length, 0);
    this.#client.budget.plan(this.#context.once || this.#refusal ? 0 : watches);
  }

  #start(feeds: readonly LiveFeed<unknown>[]): void {
    try {
      if (!this.#refusal) {
        // What does not fit even with HTTP/2 is refused before the server is asked.
        this.#client.budget.require(true);
        for (const feed of feeds) feed.start();
      }
    } catch (error) {
      if (!isTooMuch(error)) throw error;
      this.#refuse(error.message);
    }
    const cause = this.#refusal?.cause;
    if (cause !== undefined) for (const feed of feeds) feed.refuse(cause);
  }

  /** A part of a cluster would prove nothing and leave no memory for other sources, so all of it is let go. */
  #refuse(cause: string): void {
    if (this.#refusal) return;
    const wait = Math.min(REFUSAL_MS.longest, REFUSAL_MS.first * 2 ** this.#refusals++);
    const retry = setTimeout(() => {
      this.#refusal = undefined;
      this.#planWatches();
      this.#start(this.#followers.feeds);
    }, wait);
    this.#refusal = { cause, retry };
    this.#planWatches();
    for (const feed of this.#followers.feeds) feed.refuse(cause);
  }
}
