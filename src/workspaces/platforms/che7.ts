/** Eclipse Che 7, whose records are in its PostgreSQL database. */
import { CLAIMS, CONFIG_MAPS, DEPLOYMENTS, SERVICES } from '../../kubernetes/kinds.ts';
import { CHE_USER_NAME } from './devworkspace.ts';
import type { PlatformTraits } from './platform.ts';

export const che7: PlatformTraits = {
  idLabel: 'che.workspace_id',
  namespaceOwnerLabel: CHE_USER_NAME,
  // Some of a workspace's ConfigMaps lie in Che's own namespace.
  namespacedIds: false,
  chore: (name, id) => (name === `rm-${id}` ? 'cleanup' : name === `mkdir-${id}` ? 'setup' : undefined),
  kinds: [DEPLOYMENTS, SERVICES, CONFIG_MAPS, CLAIMS],
  keepsWorkloads: false,
  features: ['cleanup-pods', 'silent-timeouts'],
  isWorkspaceClaim: ({ name }) => name.startsWith('claim-che-workspace'),
};
