/** Everything that `generate` writes, as text by path. */
import { readFileSync } from 'node:fs';
import { Document, isMap, visit } from 'yaml';
import { readRunbook } from '../core/runbooks.ts';
import { PACKAGE_ROOT, RELEASE } from '../core/version.ts';
import { DOMAINS } from '../domains.ts';
import { ALERT_NAMES } from './alerts/list.ts';
import { type RuleFile, ruleGroup } from './alerts/rules.ts';
import { dashboards } from './dashboards/boards.ts';
import type { BundleConfig } from './schema.ts';

const TEMPLATES = 'alerts/driftwatch.tmpl';

function ruleText({ purpose, group }: RuleFile): string {
  // Kubernetes and Helm read YAML 1.1, in which an unquoted `no` or `12:30` is not text.
  const document = new Document({ groups: [group] }, { version: '1.1', aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, { key, value }) {
      if (String(key) === 'labels' && isMap(value)) value.flow = true;
    },
  });
  // The chart looks for the first words.
  const header = `# Generated for driftwatch ${RELEASE}. To change it, set \`bundle\` in the configuration and run \`driftwatch generate\`.`;
  return `${header}\n# ${purpose}\n${document.toString({ lineWidth: 0, directives: false, indentSeq: false, flowCollectionPadding: false })}`;
}

export async function bundleFiles(
  config: BundleConfig,
  labelNames: readonly string[] = [],
): Promise<Map<string, string>> {
  const domains = await Promise.all(DOMAINS.map(({ bundle }) => bundle()));
  const purpose =
    'The first rule holds findings through outages. A label that an alert blanks is for its annotations alone.';
  const ruleFiles = [
    { name: 'driftwatch', purpose, group: ruleGroup(config, labelNames) },
    ...domains.flatMap(({ ruleFile }) => ruleFile?.(config) ?? []),
  ];
  return new Map([
    ...ruleFiles.map((file) => [`alerts/${file.name}.rules.yaml`, ruleText(file)] as const),
    [TEMPLATES, readFileSync(new URL(TEMPLATES, PACKAGE_ROOT), 'utf8')],
    ...ALERT_NAMES.map((name) => [`alerts/runbooks/${name}.md`, readRunbook(name)] as const),
    ...[...dashboards(domains, config)].map(([uid, json]) => [`dashboards/${uid}.json`, json] as const),
  ]);
}
