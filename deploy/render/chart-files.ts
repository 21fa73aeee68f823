/** The part of the chart that follows from the source: rules, dashboards and the kinds that each platform reads. */
import { stringify } from 'yaml';
import { bundleFiles } from '../../src/bundle/files.ts';
import { bundleSchema } from '../../src/bundle/schema.ts';
import * as builtIn from '../../src/kubernetes/kinds.ts';
import { objectKinds, surveyedKinds } from '../../src/workspaces/fixes/rights.ts';
import { platformFor } from '../../src/workspaces/platforms/catalogue.ts';
import { discoverablePlatforms, type PlatformConfig, platformSchema } from '../../src/workspaces/platforms/schema.ts';

const { resourceName } = builtIn;
const DATABASE = { url: 'postgres://user@localhost/database' };

/** The least that each type needs in order to parse. None of it bears on the kinds. */
const SETTINGS: Record<PlatformConfig['type'], object> = {
  devworkspace: {},
  gitpod: {},
  che7: { database: DATABASE },
  coder: { url: 'http://localhost', tokenFile: 'token' },
  custom: { name: 'custom', idLabel: 'id', database: { ...DATABASE, query: 'SELECT' } },
};

/** The kinds that a platform's `extraKinds` may name. */
function extraKinds(): Record<string, string> {
  const allowed = Object.values(builtIn)
    .filter((kind) => typeof kind === 'object')
    .filter(({ plural }) => platformSchema('.').safeParse({ type: 'gitpod', extraKinds: [plural] }).success);
  return Object.fromEntries(allowed.map((kind) => [kind.plural, resourceName(kind)]));
}

function kinds(): string {
  const platforms = Object.entries(SETTINGS).map(([type, settings]) => {
    const platform = platformFor(platformSchema('.').parse({ type, ...settings }));
    const { truth, protectNodes } = platform;
    const objects = objectKinds(platform).map(resourceName);
    const surveyed = surveyedKinds(platform, false).map(resourceName);
    const records = 'kind' in truth ? [resourceName(truth.kind)] : [];
    return [type, { objects, records, surveyed, protectNodes }];
  });
  const table = {
    discovered: discoverablePlatforms().map(({ type }) => ({ type })),
    platforms: Object.fromEntries(platforms),
    extraKinds: extraKinds(),
  };
  return `# Written by \`npm run generate\`. The chart works out its roles from this.\n${stringify(table)}`;
}

/** Text by path within files/. */
export async function chartFiles(): Promise<Map<string, string>> {
  const files = await bundleFiles(bundleSchema.parse({}));
  // Old alerts select these series by namespace, and OpenShift adds that label to whatever a project's rules record.
  const compat = 'alerts/compat.rules.yaml';
  const namespaced = await bundleFiles(bundleSchema.parse({ keepLabels: ['namespace'] }));
  return new Map([
    ...[...files].filter(([path]) => path === 'alerts/driftwatch.rules.yaml' || /^dashboards\/.*\.json$/.test(path)),
    ...[...namespaced].filter(([path]) => path === compat),
    ['kinds.yaml', kinds()],
  ]);
}
