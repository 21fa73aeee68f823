/** Gives each test of `fix orphans` a namespace of its own, so that they can share a server and run at once. */
import { ORPHANED_SINCE } from '../../../src/workspaces/fixes/orphans/marks.ts';
import { orphanRights } from '../../../src/workspaces/fixes/rights.ts';
import { DEV_WORKSPACES } from '../../../src/workspaces/platforms/devworkspace.ts';
import { type Kubernetes, type Manifest, startKubernetes } from '../../lab/kubernetes.ts';
import type { Lab } from '../../lab/lab.ts';
import { configMap, labelled } from '../../workspaces/fixtures.ts';
import { type Call, startGate } from './gate.ts';
import { eventsIn, parsePlatform, runFix, toRules } from './running.ts';

export const AT_ONCE = ['--apply', '--min-age=0s'];
export const withVolumes = (id: string) => [...AT_ONCE, '--delete-volumes', `--id=${id}`];
export const EXEMPT = { 'driftwatch.io/exempt': 'true' };

/** The smallest orphan. */
export const stray = (id: string, meta = {}) => configMap(id, { labels: labelled.devworkspace(id), ...meta });

let namespaces = 0;

export const rulesFor = (platforms: object[], options: Parameters<typeof orphanRights>[1]) =>
  toRules(platforms.flatMap((platform) => orphanRights(parsePlatform(platform), options)));

export async function startCluster(lab: Lab) {
  const kubernetes = await startKubernetes(lab);
  await kubernetes.admin.installCrd(DEV_WORKSPACES);
  return kubernetes;
}

interface Options {
  platforms?: object[];
  rights?: Parameters<typeof orphanRights>[1];
  moreRules?: ReturnType<typeof toRules>;
  /** More namespaces to read, as suffixes of its own. */
  siblings?: string[];
}

/** The plan's list of the pods around an orphan. It comes after the first look, and before any second one. */
export const isSurvey = ({ path }: Call) => path.includes('/pods?') && !path.includes('labelSelector');

export async function openNamespace(lab: Lab, kubernetes: Kubernetes, options: Options = {}) {
  const { platforms = [{ type: 'devworkspace' }], rights = { apply: true }, siblings = [], moreRules = [] } = options;
  const { admin } = kubernetes;
  const name = `team-${++namespaces}`;
  const listed = [name, ...siblings.map((suffix) => `${name}-${suffix}`)];
  for (const each of listed) await admin.namespace(each);
  const account = await kubernetes.account(name, [...rulesFor(platforms, rights), ...moreRules], {
    namespaces: listed,
  });
  const gate = await startGate(lab, kubernetes, account.token);
  const cluster = { name: 'east', kubeconfig: gate.kubeconfig, namespaces: listed };
  const configure = (changes: object = {}, accept: object[] = []) =>
    lab.write(`${name}.yaml`, {
      workspaces: { clusters: [cluster], platforms, grace: { orphan: '0s' }, ...changes },
      accept,
    });
  const configFile = configure();
  const get = (object: Manifest) => admin.get(object);

  return {
    name,
    account,
    gate,
    cluster,
    configFile,
    configure,
    get,
    /** Creates the objects here, or in a sibling, and gives them as the server has them. */
    async create(objects: Manifest[], sibling?: string) {
      const namespace = sibling ? `${name}-${sibling}` : name;
      const created: Manifest[] = [];
      for (const object of objects)
        created.push(await admin.create({ ...object, metadata: { ...object.metadata, namespace } }));
      return created;
    },
    fix: (...flags: string[]) => runFix('orphans', configFile, flags),
    events: () => eventsIn(kubernetes, name),
    /** The names of those that still exist. */
    surviving: async (objects: Manifest[]) =>
      (await Promise.all(objects.map(get))).flatMap((object) => object?.metadata.name ?? []),
    marked: async (objects: Manifest[]) =>
      (await Promise.all(objects.map(get))).flatMap((object) =>
        object?.metadata.annotations?.[ORPHANED_SINCE] ? object.metadata.name : [],
      ),
    /** Makes their marks 25 hours old. */
    async age(objects: Manifest[]) {
      const annotations = { [ORPHANED_SINCE]: new Date(Date.now() - 25 * 3_600_000).toISOString() };
      for (const object of objects) await admin.patch(object, { metadata: { annotations } });
    },
  };
}
