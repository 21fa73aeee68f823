import type { Moment } from '../../../core/clock.ts';
import type { FindingKind } from '../../../core/finding.ts';
import type { Evaluation, Obtain } from '../../../core/target.ts';
import { EVENTS, NAMESPACES } from '../../../kubernetes/kinds.ts';
import { openCluster } from '../../../kubernetes/open.ts';
import type { ClusterConfig } from '../../../kubernetes/schema.ts';
import { nodeScaleDown } from '../../checks/node-scale-down.ts';
import { ClusterWorkspaces } from '../../target.ts';
import { platformFor } from '../../platforms/catalogue.ts';
import type { PlatformConfig } from '../../platforms/schema.ts';
import { queriesOf } from '../../source/queries.ts';
import { byKey } from '../../model/record.ts';
import { platformsOf, type WorkspacesConfig } from '../../schema.ts';
import type { ClusterSnapshot, PlatformSnapshot } from '../../model/snapshot.ts';
import type { Executor } from '../executor.ts';
import { without } from '../narrow.ts';

/** A cluster's nodes and what occupies them. It has too few kinds for the checks, so only that of nodes counts. */
export class NodeView extends ClusterWorkspaces {
  override evaluate(moment: Moment): Evaluation {
    const { settled, sources, lookups, findings, unchecked } = super.evaluate(moment);
    // The controller logs what it changes, and no findings.
    if (!this.context.once) return { settled, sources, lookups };
    const isOwn = ({ check }: FindingKind): boolean => check === nodeScaleDown.name;
    return { settled, sources, lookups, findings: findings?.filter(isOwn), unchecked: unchecked?.filter(isOwn) };
  }
}

export function protectingPlatforms(config: WorkspacesConfig, cluster: ClusterConfig): PlatformConfig[] {
  return platformsOf(config, 'fix').filter(
    ({ protectNodes, clusters }) => protectNodes && (clusters?.includes(cluster.name) ?? true),
  );
}

/** No database or API is opened: where a platform has one, its pods tell which nodes are occupied. */
export function openNodeView(config: WorkspacesConfig, settings: ClusterConfig, obtain: Obtain): NodeView {
  const cluster = openCluster(settings, obtain);
  const platforms = protectingPlatforms(config, settings).map((platform) => ({
    platform: { ...platformFor(platform), kinds: [] },
    polled: undefined,
  }));
  const options = { ...config, discover: config.platforms.length === 0, labelling: undefined };
  return obtain({
    type: NodeView,
    kind: 'workspaces',
    name: cluster.name,
    settings: config,
    needs: [cluster],
    open: (context) => new NodeView(without(cluster, [EVENTS, NAMESPACES]), platforms, options, context, undefined),
  });
}

/** The snapshot with its workspaces listed anew, since a watch can be broken for a while before that shows. */
export async function relist(
  cluster: ClusterSnapshot,
  executor: Executor,
  signal: AbortSignal,
): Promise<ClusterSnapshot> {
  async function relistPlatform(snapshot: PlatformSnapshot): Promise<PlatformSnapshot> {
    const { records, pods } = queriesOf(snapshot.platform);
    const listed = { ...snapshot, pods: await executor.list(pods, signal) };
    if (!records || !snapshot.platform.features.includes('backups')) return listed;
    return { ...listed, records: { byKey: byKey(await executor.list(records, signal)), asOf: Infinity } };
  }
  return { ...cluster, platforms: await Promise.all(cluster.platforms.map(relistPlatform)) };
}
