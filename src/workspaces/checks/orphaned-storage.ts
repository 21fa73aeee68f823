import type { AlertDeclaration } from '../../core/alert.ts';
import type { Problem } from '../../core/check.ts';
import { CLAIMS, PERSISTENT_VOLUMES } from '../../kubernetes/kinds.ts';
import { mayBeWrong } from '../model/doubts.ts';
import type { ClusterSnapshot } from '../model/snapshot.ts';
import { type Claim, type ReleasedVolume, volumesOf } from '../model/volume.ts';
import type { Platform } from '../platforms/platform.ts';
import { otherPodsOf, platformCheck, type PlatformInput } from './check.ts';

type Leftover = Problem<'unused-claim' | 'released-volume', 'workspace_namespace' | 'persistentvolumeclaim', never>;

const alert: AlertDeclaration = {
  name: 'WorkspaceStorageOrphaned',
  for: '15m',
  summary:
    'No workspace uses the storage of {persistentvolumeclaim} in {workspace_cluster}/{workspace_namespace} ({reason})',
  description: 'It costs money, and may be the only copy of some work. Ask its owner before you delete it.',
};
const severity = 'info';

/** It may have been kept on purpose, so `fix` never acts on this. */
export const orphanedStorage = platformCheck({
  name: 'orphaned-storage',
  title: 'Storage that nobody uses',
  appliesTo: ({ platform }) => platform.kinds.includes(CLAIMS),
  subject: ['workspace_namespace', 'persistentvolumeclaim'],
  optionalSubject: ['persistentvolume'],
  reasons: {
    'unused-claim': {
      severity,
      when: 'A common claim is in a namespace with no workspace.',
      needs: ['records', 'pods', 'claims'],
      alert,
    },
    'released-volume': {
      severity,
      when: "A volume that was a workspace's has been Released for `grace.storage`.",
      needs: ['releasedVolumes'],
      alert,
    },
  },
  find(input) {
    const { platform, cluster, claims, pods, otherPods, releasedVolumes = [], now } = input;
    const released = releasedVolumes
      .filter((volume) => ownerOf(volume, cluster) === platform)
      .map((volume) => releasedVolume(volume, input));
    // Wrong records would make every user's claim look unused.
    if (mayBeWrong(input.doubts.tally)) return { problems: released, unchecked: ['unused-claim'] };
    const candidates = claimsOfNobody(input);
    const volumes = volumesOf(claims, pods, otherPods);
    const unused = candidates
      .filter(({ namespace, name }) => volumes.mountersOf(namespace, name).length === 0)
      .map((claim) => unusedClaim(claim, input));
    const isAnyDue = unused.some(({ due = 0 }) => due <= now);
    if (otherPods !== undefined || !isAnyDue) return { problems: [...unused, ...released] };
    return { problems: released, ...otherPodsOf(platform), unchecked: ['unused-claim'] };
  },
});

function claimsOfNobody({ platform, cluster, records, pods, podsMissing, claims }: PlatformInput): Claim[] {
  if (!records || !pods || podsMissing) return [];
  const common = (claims?.all ?? []).filter((claim) => claim.common && claim.deletion === undefined);
  if (common.length === 0) return [];
  const homes = new Set([...records.byKey.values()].map(({ home }) => home));
  // DevWorkspace takes over Che 7's claim, and Che 7 does not tell in which namespace a stopped workspace is.
  const others = cluster.platforms.filter((other) => other.platform !== platform);
  return common.filter(
    (claim) => !homes.has(claim.namespace) && !others.some((other) => other.platform.isWorkspaceClaim?.(claim)),
  );
}

/** The first platform that could have made it, so that it is reported once. */
function ownerOf({ claim, labels }: ReleasedVolume, { platforms }: ClusterSnapshot): Platform | undefined {
  return platforms
    .map(({ platform }) => platform)
    .find(
      (platform) => (!platform.membership && labels.includes(platform.idLabel)) || platform.isWorkspaceClaim?.(claim),
    );
}

function whose({ namespace, name }: ReleasedVolume['claim'], { platform, cluster }: PlatformInput): { owner?: string } {
  const owner =
    cluster.namespaceValues?.get(namespace)?.get(platform.namespaceOwnerLabel ?? '') ?? platform.ownerOfClaim?.(name);
  return owner && cluster.ownerNames ? { owner } : {};
}

function unusedClaim({ namespace, name, bytes, created }: Claim, input: PlatformInput): Leftover {
  return {
    reason: 'unused-claim',
    subject: { workspace_namespace: namespace, persistentvolumeclaim: name },
    details: { ...whose({ namespace, name }, input), storageBytes: bytes, objects: [`${CLAIMS.kind}/${name}`] },
    since: created,
    due: (created ?? Infinity) + input.grace.storage,
    message: `The claim ${name} is in ${namespace}, which has no workspace; ask its owner, then delete it.`,
  };
}

function releasedVolume({ name, claim, bytes, since }: ReleasedVolume, input: PlatformInput): Leftover {
  return {
    reason: 'released-volume',
    subject: { workspace_namespace: claim.namespace, persistentvolumeclaim: claim.name, persistentvolume: name },
    details: { ...whose(claim, input), storageBytes: bytes, objects: [`${PERSISTENT_VOLUMES.kind}/${name}`] },
    since,
    due: (since ?? Infinity) + input.grace.storage,
    message: `The volume ${name} still exists, but its claim ${claim.name} was deleted; ask its owner, then delete it with its disk.`,
  };
}
