import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { ALERTS } from '../../src/bundle/alerts/list.ts';
import { type AlertingRule, ruleGroup } from '../../src/bundle/alerts/rules.ts';
import { bundleSchema } from '../../src/bundle/schema.ts';
import { CASES } from './cases.ts';
import { alertsAt, delays, isAlert, throughout } from './expectations.ts';
import { inputSeries, type Phase, type Replica } from './simulation.ts';

const HEADER = `# Run with \`promtool test rules\`. Written from test/bundle/cases/ by \`npx vitest run --project unit --update\`.\n`;

function story(rule: AlertingRule) {
  const { culprit, fault, healthy, harmless } = CASES[rule.alert]!;
  const { toFire, toResolve } = delays(rule.alert);
  const before: Phase[] = [[1, healthy], ...harmless[1], [1, healthy]];
  const begins = before.reduce((sum, [minutes]) => sum + minutes, 0);
  const [fires, resolves] = [begins + toFire, begins + toFire + 1 + toResolve];
  const replicas: Replica[] = [{ instance: 'a', phases: [...before, [toFire + 1, fault], [1, healthy]] }];
  if (rule.alert === 'DriftwatchReplicaDown') replicas.push({ instance: 'b', phases: [[1, healthy]] });
  return {
    name: `${rule.alert} is quiet on ${harmless[0]}, fires on its fault, and resolves`,
    interval: '1m',
    input_series: inputSeries(replicas, resolves + 1),
    promql_expr_test: [throughout([0, begins - 1], rule)],
    alert_rule_test: [alertsAt(begins - 1, rule), alertsAt(fires, rule, culprit), alertsAt(resolves, rule)],
  };
}

const all = ruleGroup(bundleSchema.parse({})).rules.filter(isAlert);

test.each([...new Set(ALERTS.map(({ group }) => group))])('the promtool tests of %s are current', async (name) => {
  const rules = all.filter((rule) => ALERTS.some((alert) => alert.name === rule.alert && alert.group === name));
  const path = fileURLToPath(new URL(`../../alerts/tests/${name}.test.yaml`, import.meta.url));
  const file = {
    rule_files: ['../driftwatch.rules.yaml'],
    evaluation_interval: '1m',
    tests: rules.map(story),
  };
  const text = HEADER + stringify(file, { lineWidth: 0, aliasDuplicateObjects: false });
  await expect(await format(text, { ...(await resolveConfig(path)), parser: 'yaml' })).toMatchFileSnapshot(path);
});
