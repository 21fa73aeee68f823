/** The part of the chart that follows from the source: rules, the labels that they reserve, dashboards and grants. */
import { FINDING_LABELS } from '../../src/bundle/alerts/records.ts';
import { bundleFiles } from '../../src/bundle/files.ts';
import { bundleSchema } from '../../src/bundle/schema.ts';
import { grantsFile } from './grants.ts';

/** Text by path within files/. */
export async function chartFiles(): Promise<Map<string, string>> {
  const files = await bundleFiles(bundleSchema.parse({}));
  // Old alerts select these series by namespace, and OpenShift adds that label to whatever a project's rules record.
  const compat = 'alerts/compat.rules.yaml';
  const namespaced = await bundleFiles(bundleSchema.parse({ keepLabels: ['namespace'] }));
  return new Map([
    ...[...files].filter(([path]) => path === 'alerts/driftwatch.rules.yaml' || /^dashboards\/.*\.json$/.test(path)),
    ...[...namespaced].filter(([path]) => path === compat),
    ['reserved-labels.json', `${JSON.stringify(['cluster', 'job', ...FINDING_LABELS])}\n`],
    ['grants.yaml', grantsFile()],
  ]);
}
