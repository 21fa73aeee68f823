// The peer: client-node's stock informer, on the same objects that driftwatch lists.
import { CoreV1Api, CustomObjectsApi, KubeConfig, makeInformer } from '@kubernetes/client-node';

const config = new KubeConfig();
config.loadFromFile(process.argv[2]);
const core = config.makeApiClient(CoreV1Api);
const custom = config.makeApiClient(CustomObjectsApi);
const resource = { group: 'workspace.devfile.io', version: 'v1alpha2', plural: 'devworkspaces' };

const informers = [
  makeInformer(config, '/api/v1/pods', () => core.listPodForAllNamespaces()),
  makeInformer(config, `/apis/${Object.values(resource).join('/')}`, () => custom.listClusterCustomObject(resource)),
];
await Promise.all(informers.map((informer) => informer.start()));
console.log(`synced ${informers.map((informer) => informer.list().length).join(' ')}`);
