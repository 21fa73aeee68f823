/** Looking at nothing is not "all is well". A mistyped namespace or label gives an empty list, and no error. */
import { nameSome } from '../../core/wording.ts';
import { selectorOf } from '../platforms/platform.ts';
import type { ClusterSnapshot, PlatformSnapshot } from './snapshot.ts';

/** Whether workspaces run, and no object of any is seen. */
function seesNone({ platform, records, objects, complete, podsMissing, departed }: PlatformSnapshot): boolean {
  const isJoinedByUser = !platform.resource || platform.features.includes('look-alike-ids');
  if (!isJoinedByUser || !records || !complete || objects.some(({ length }) => length > 0)) return false;
  if (platform.resource && podsMissing) return false;
  for (const { key, phase } of records.byKey.values()) {
    if ((phase === 'running' || phase === 'unknown') && !departed.has(key)) return true;
  }
  return false;
}

/** Whether its workspaces must be here, as those of a hub in one cluster must, and none is seen. */
export function isBlind(snapshot: PlatformSnapshot): boolean {
  const { namespace, config } = snapshot.platform;
  return namespace !== undefined && (config.clusters?.length ?? 1) === 1 && seesNone(snapshot);
}

/** Says where nothing was found, though something was expected. */
export function blindSpots(cluster: ClusterSnapshot): string[] {
  const unseen = cluster.platforms.filter(seesNone).map((snapshot) => {
    const { platform } = snapshot;
    const namespaces = platform.namespace === undefined ? cluster.namespaces : [platform.namespace];
    const where = namespaces ? `namespace ${nameSome(namespaces)}` : 'any namespace';
    const settings = platform.namespace === undefined ? 'the label and the namespaces' : 'its namespace and selector';
    const unless = isBlind(snapshot) ? '' : 'they may run elsewhere, and if they do not, ';
    return `${platform.name} has running workspaces, but nothing in ${where} matches ${selectorOf(platform)}; ${unless}check ${settings}`;
  });
  const empty = emptyNamespaces(cluster);
  if (empty.length > 0 && unseen.length === 0) {
    unseen.push(`namespace ${nameSome(empty)} holds no workspace, or does not exist; check \`namespaces\``);
  }
  return unseen.map((text) => `cluster ${cluster.name}: ${text}`);
}

function emptyNamespaces({ namespaces = [], platforms, allPlatformsKnown }: ClusterSnapshot): string[] {
  if (!allPlatformsKnown || platforms.some(({ records, complete }) => !records || !complete)) return [];
  const empty = new Set(namespaces);
  for (const { platform, records, objects } of platforms) {
    for (const list of objects) for (const { namespace } of empty.size > 0 ? list : []) empty.delete(namespace);
    for (const { home } of (platform.resource && empty.size > 0 && records?.byKey.values()) || []) empty.delete(home);
  }
  return [...empty];
}
