/** JupyterHub with KubeSpawner, whose records come from the hub's REST API. A workspace is one server of a user. */
import type { RawObject } from '../../kubernetes/cluster.ts';
import { CLAIMS } from '../../kubernetes/kinds.ts';
import { annotationOf, labelOf } from '../../kubernetes/raw.ts';
import { serverKey, userKey } from '../model/hub-keys.ts';
import type { Membership } from '../model/workspace-object.ts';
import type { PlatformTraits } from './platform.ts';
import type { JupyterHubConfig } from './schema.ts';

const STORAGE = 'singleuser-storage';
/** What the hub can be asked about: a URL's path cannot hold a name that is one or two dots. */
const USER_NAME = /^(?!\.\.?$)[^/]{1,255}$/u;

export function jupyterhub(config: JupyterHubConfig): PlatformTraits {
  return {
    idLabel: 'component',
    // Dask's workers, among others, carry the user's annotation too.
    selector: [`component in (singleuser-server,${STORAGE})`, config.selector].filter(Boolean).join(','),
    namespace: config.namespace,
    namespacedIds: false,
    membership: (object) => membership(object, config.selector === undefined),
    kinds: [CLAIMS],
    keepsWorkloads: false,
    features: ['silent-timeouts'],
    // The hub makes a user at each first login, and KubeSpawner finds or remembers their claim by its name.
    claimCaveat:
      'it may be the home of a user who was renamed, was culled or has not logged in yet; to tell, look for that person under a new name on the hub, and in your login provider',
    isWorkspaceClaim: ({ namespace, name }) => namespace === config.namespace && name.startsWith('claim-'),
    // A slug of the name, which is all that is left.
    ownerOfClaim: (name) => name.replace(/^claim-/, ''),
  };
}

/** The labels of the same names hold slugs, whose scheme has changed over time. */
function membership(object: RawObject, readsRelease: boolean): Membership | undefined {
  const user = annotationOf(object, 'hub.jupyter.org/username') ?? '';
  if (!USER_NAME.test(user)) return undefined;
  const server = annotationOf(object, 'hub.jupyter.org/servername') ?? '';
  return {
    id: serverKey(user, server),
    // Servers may share a claim, whichever of them made it, so it lasts as long as its user.
    recordKey: labelOf(object, 'component') === STORAGE ? userKey(user) : undefined,
    workspaceName: server || undefined,
    ownerName: user,
    release: readsRelease ? (labelOf(object, 'release') ?? labelOf(object, 'app.kubernetes.io/instance')) : undefined,
  };
}
