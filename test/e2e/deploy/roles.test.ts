/** The chart's roles against what the source says that each command needs: no less, and no more. */
import { describe, it } from 'vitest';
import { resourceName } from '../../../src/kubernetes/kinds.ts';
import { orphanRights, type Right, scaleDownRights } from '../../../src/workspaces/fixes/rights.ts';
import { kindsRead } from '../../../src/workspaces/inputs.ts';
import { discoverablePlatforms, platformSchema } from '../../../src/workspaces/platforms/schema.ts';
import type { Manifest } from '../../lab/kubernetes.ts';
import { suiteLab } from '../../lab/scope.ts';
import { template } from './helm.ts';

const lab = suiteLab();
const sorted = (lines: string[]) => [...new Set(lines)].sort();

/** What a service account is granted, as lines of `NAMESPACE VERB RESOURCE [NAME]`. */
function granted(objects: Manifest[], account: string) {
  const bindings = objects.filter(({ subjects }) => subjects?.some(({ name }: any) => name === account));
  const lines = bindings.flatMap(({ roleRef, metadata: { namespace } }) => {
    const { rules } = objects.find(
      ({ kind, metadata }) =>
        kind === roleRef.kind && metadata.name === roleRef.name && metadata.namespace === namespace,
    )!;
    return rules.flatMap(({ apiGroups: [group], resources, verbs, resourceNames = [] }: any) =>
      resources.flatMap((plural: string) =>
        verbs.map((verb: string) =>
          [namespace ?? '*', verb, group ? `${plural}.${group}` : plural, ...resourceNames].join(' '),
        ),
      ),
    );
  });
  return sorted(lines);
}

const needed = (rights: readonly Right[], where = '*') =>
  sorted(rights.map(({ kind, verb, namespace = where }) => `${namespace} ${verb} ${resourceName(kind)}`));

const database = { url: 'postgres://che@127.0.0.1/che' };
const owner = { apiVersion: 'kubeflow.org/v1', kind: 'Notebook', plural: 'notebooks' };
const PLATFORMS = {
  'the default platforms': [],
  che7: [{ type: 'che7', database, protectNodes: true, extraKinds: ['routes', 'ingresses'] }],
  coder: [{ type: 'coder', url: 'http://127.0.0.1', tokenFile: 'token', protectNodes: 'yes' }],
  'a custom platform beside an unprotected Gitpod': [
    {
      type: 'custom',
      name: 'notebooks',
      idLabel: 'notebook-name',
      owner,
      namespaceOwnerLabel: 'owner',
      protectNodes: true,
    },
    { type: 'gitpod', protectNodes: false },
  ],
};

describe.concurrent("the chart's roles", () => {
  it.for(Object.entries(PLATFORMS))('are exactly what is needed for %s', async ([, platforms], { expect }) => {
    const fix = { orphans: { enabled: true }, scaleDown: { enabled: true } };
    const objects = await template(lab, { config: { workspaces: { platforms } }, fix });
    const configs =
      platforms.length > 0 ? platforms.map((each) => platformSchema('.').parse(each)) : discoverablePlatforms();
    const fixed = platforms.length > 0 ? configs : discoverablePlatforms('fix');
    const reads = configs
      .flatMap(kindsRead)
      .flatMap((kind) => (['list', 'watch'] as const).map((verb) => ({ kind, verb })));
    expect(granted(objects, 'driftwatch')).toEqual(
      needed([...reads, ...fixed.flatMap((config) => orphanRights(config, {}))]),
    );
    expect(granted(objects, 'driftwatch-fix-orphans')).toEqual(
      needed(fixed.flatMap((config) => orphanRights(config, { apply: true }))),
    );
    expect(granted(objects, 'driftwatch-fix-scale-down')).toEqual(
      needed(fixed.flatMap((config) => scaleDownRights(config, { apply: true, watch: true }))),
    );
  });

  it("keep a hub's pods and claims to its namespace, and read namespaces only for their labels", async ({ expect }) => {
    const platforms = [{ type: 'jupyterhub', url: 'http://127.0.0.1', tokenFile: 'token', namespace: 'jhub' }];
    const render = (more = {}) =>
      template(lab, { config: { workspaces: { platforms, ...more } }, fix: { orphans: { enabled: true } } });
    const objects = await render();
    expect(granted(objects, 'driftwatch-fix-orphans')).toEqual(
      needed(orphanRights(platformSchema('.').parse(platforms[0]), { apply: true }), 'jhub'),
    );
    const usual = granted(objects, 'driftwatch');
    expect(usual).toContain('jhub watch pods');
    const labelled = granted(await render({ namespaceLabels: { team: 'team' } }), 'driftwatch');
    expect(labelled.filter((line) => !usual.includes(line))).toEqual(['* list namespaces', '* watch namespaces']);
  });

  it('hold nothing for a cluster or platform that is elsewhere', async ({ expect }) => {
    const clusters = [
      { name: 'here', namespaces: ['a'] },
      { name: 'west', kubeconfig: 'west.kubeconfig' },
    ];
    const platforms = [{ type: 'gitpod' }, { type: 'devworkspace', clusters: ['west'] }];
    const fix = { orphans: { enabled: true, clusters: ['west'] }, scaleDown: { enabled: true } };
    const objects = await template(lab, { config: { workspaces: { clusters, platforms } }, fix });
    const lines = granted(objects, 'driftwatch');
    expect(lines).toContain('a watch workspaces.workspace.gitpod.io');
    expect(lines.filter((line) => !line.startsWith('a ') || /devfile|nodes/.test(line))).toEqual([]);
    expect(objects.filter(({ kind }) => kind.endsWith('Role'))).toHaveLength(1);
  });

  it.for([
    [{ configFile: 'nutcracker.yml' }, []],
    [{ cluster: 'default', namespace: 'a', configMap: 'file' }, ['configmaps file']],
    [{ cluster: 'default', namespace: 'a', configMap: 'file', pods: { selector: 'app' } }, ['configmaps file', 'pods']],
    [
      { cluster: 'default', namespace: 'a', twemproxyConfig: 'saas' },
      ['configmaps saas', 'pods', 'twemproxyconfigs.saas.3scale.net saas'],
    ],
  ] as const)('let the proxy %j read %j', async ([proxy, resources], { expect }) => {
    const sentinel = [{ name: 'storage', addresses: ['127.0.0.1'] }];
    const config = { sentinel, twemproxy: [{ name: 'backend', sentinel: 'storage', ...proxy }] };
    expect(granted(await template(lab, { config }), 'driftwatch')).toEqual(
      ['list', 'watch'].flatMap((verb) => resources.map((resource) => `a ${verb} ${resource}`)),
    );
  });

  it.for([
    [{ apply: false }, undefined, []],
    [{}, ['a', 'b'], ['a', 'b']],
    [{ namespaces: ['b'] }, undefined, ['b']],
    [{ namespaces: ['b', 'c'] }, ['a', 'b'], ['b']],
  ] as const)('let the CronJob with %j in %j write in %j', async ([orphans, namespaces, expected], { expect }) => {
    const config = { workspaces: { clusters: [{ name: 'here', namespaces }] } };
    const objects = await template(lab, { config, fix: { orphans: { enabled: true, ...orphans } } });
    const writes = granted(objects, 'driftwatch-fix-orphans').filter((line) => !line.includes(' list '));
    expect(sorted(writes.map((line) => line.split(' ')[0]!))).toEqual(expected);
  });
});
