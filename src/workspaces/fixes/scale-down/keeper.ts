import type { AcceptList } from '../../../core/accept.ts';
import { describeError } from '../../../core/errors.ts';
import type { Query } from '../../../kubernetes/cluster.ts';
import { UnreachableError } from '../../../kubernetes/live/errors.ts';
import type { ClusterConfig } from '../../../kubernetes/schema.ts';
import type { Node } from '../../model/node.ts';
import { occupancy } from '../../model/occupancy.ts';
import type { ClusterSnapshot } from '../../model/snapshot.ts';
import { destinationOf, type Executor } from '../executor.ts';
import { ATTEMPTS, conclude, type Destination, INTERRUPTED, isChange, resultOf, type Step } from '../step.ts';
import { type Holders, holdersIn, nodeQueries, otherHolders, PROTECTED_FOR } from './holders.ts';
import { type NodeContext, planNode, planNodes } from './plan.ts';
import { type NodeView, relist } from './view.ts';

/** How old a new list of the workspaces may get while nodes are unprotected on its word. */
const LIST_LIFE_MS = 2000;

const KEPT_FOR_OTHERS = 'another configuration has protected it';

/** Whether the step was not taken for the sake of workspaces that this configuration does not follow. */
export function isKeptForOthers({ outcome }: Step): boolean {
  return outcome?.why?.startsWith(KEPT_FOR_OTHERS) ?? false;
}

/** What steps are taken on the word of. */
interface Look extends NodeContext {
  /** The nodes that the holders of other configurations are on, as far as they have been listed. */
  readonly others: Map<string, Promise<string[][]>>;
}

export interface Pass {
  readonly steps: readonly Step[];
  /** Why the cluster could not be read again. The steps from there on are left. */
  readonly error?: string | undefined;
}

export interface KeeperOptions {
  readonly config: ClusterConfig;
  readonly view: NodeView;
  readonly nodes: Query<Node>;
  /** Those of every platform in the configuration, whether or not it is found. */
  readonly holders: Holders;
  /** Undefined for a dump. */
  readonly executor: Executor | undefined;
  readonly apply: boolean;
  readonly adopt: boolean;
  readonly release: boolean;
  readonly accept: AcceptList;
}

/** Plans and applies `fix scale-down` in one cluster. */
export class NodeKeeper {
  readonly view: NodeView;
  readonly #options: KeeperOptions;

  constructor(options: KeeperOptions) {
    this.view = options.view;
    this.#options = options;
  }

  get applies(): boolean {
    return this.#options.apply && this.#options.executor !== undefined;
  }

  destination(): Promise<Destination> {
    return destinationOf(this.#options.config, this.#options.executor);
  }

  plan(cluster: ClusterSnapshot = this.view.snapshot()): Step[] {
    return planNodes(cluster.nodes?.values() ?? [], this.#lookAt(cluster));
  }

  /** A snapshot from new lists of the nodes and the workspaces, whatever the watches hold. */
  async sweep(signal: AbortSignal): Promise<ClusterSnapshot> {
    const { executor, nodes } = this.#options;
    if (!executor) return this.view.snapshot();
    const listed = new Map((await executor.list(nodes, signal)).map((node) => [node.name, node]));
    return { ...(await relist(this.view.snapshot(), executor, signal)), nodes: listed };
  }

  /** Protects on the word of `cluster`, but unprotects only where a new list and the watches agree. */
  async apply(steps: readonly Step[], cluster: ClusterSnapshot, signal: AbortSignal): Promise<Pass> {
    const { executor, apply } = this.#options;
    if (!executor || !apply) return { steps };
    const seen = this.#lookAt(cluster);
    let listed = { look: seen, until: -Infinity };
    const concluded: Step[] = [];
    try {
      for (const step of steps) {
        const unprotects = step.action === 'unprotect' && !seen.release;
        if (unprotects && performance.now() > listed.until) {
          const look = this.#lookAt(await relist(cluster, executor, signal));
          listed = { look, until: performance.now() + LIST_LIFE_MS };
        }
        signal.throwIfAborted();
        const look = unprotects ? listed.look : seen;
        concluded.push(isChange(step) ? await this.#carryOut(step, look, executor, signal) : step);
      }
      return { steps: concluded };
    } catch (cause) {
      const error = signal.aborted ? undefined : describeError(cause);
      const why = error === undefined ? INTERRUPTED : `the cluster could not be read again: ${error}`;
      return { steps: steps.map((step, index) => concluded[index] ?? conclude(step, 'left', why)), error };
    }
  }

  close(): void {
    this.#options.executor?.close();
  }

  #lookAt(cluster: ClusterSnapshot): Look {
    const { adopt, release, accept } = this.#options;
    return {
      cluster: cluster.name,
      load: occupancy(cluster),
      // At an uninstall, the platform may have gone first.
      holders: new Map([...(release ? this.#options.holders : []), ...holdersIn(cluster)]),
      adopt,
      release,
      accept,
      now: Date.now(),
      others: new Map(),
    };
  }

  /** A kubelet updates its node all the time, so a conflict is usual and calls only for another look. */
  async #carryOut(step: Step, look: Look, executor: Executor, signal: AbortSignal): Promise<Step> {
    const { nodes } = this.#options;
    for (let attempt = 1; ; attempt++) {
      let node: Node | undefined;
      try {
        node = await executor.get(nodes, step.object.name);
      } catch (error) {
        // Every other node would wait out the same timeout.
        if (error instanceof UnreachableError) throw error;
        return conclude(step, 'failed', describeError(error));
      }
      if (!node) return conclude(step, 'skipped', 'it is gone');
      const current = planNode(node, look);
      const mustBeEmpty = step.action === 'unprotect' && !look.release;
      if (current?.action !== step.action || (mustBeEmpty && !this.#looksEmpty(node))) {
        return conclude(step, 'skipped', 'it is no longer needed');
      }
      const held = mustBeEmpty ? await heldByOthers(node, look, executor, signal) : undefined;
      if (held !== undefined) return conclude(step, 'skipped', `${KEPT_FOR_OTHERS} ${held}`);
      const tried = await executor.execute(current);
      if (resultOf(tried) !== 'left' || attempt === ATTEMPTS) return tried;
    }
  }

  #looksEmpty({ name }: Node): boolean {
    const { complete, byNode } = occupancy(this.view.snapshot());
    return complete && !byNode.has(name);
  }
}

/** Why the node must stay protected for a holder of another configuration, if it must. */
async function heldByOthers(
  node: Node,
  { holders, others }: Look,
  executor: Executor,
  signal: AbortSignal,
): Promise<string | undefined> {
  for (const holder of otherHolders(node, holders)) {
    try {
      const nodes =
        others.get(holder) ?? Promise.all(nodeQueries(holder).map((query) => executor.listIfServed(query, signal)));
      others.set(holder, nodes);
      if ((await nodes).flat().includes(node.name)) return `for "${holder}", and one of those is on it`;
    } catch (error) {
      signal.throwIfAborted();
      return `for "${holder}", which cannot be listed (${describeError(error)}); to release it, remove ${PROTECTED_FOR}`;
    }
  }
  return undefined;
}
