import { randomUUID } from 'node:crypto';
import { withRecords } from '../../bundle/expectations.ts';
import { inputSeries, type Phase, type Replica } from '../../bundle/simulation.ts';
import { run } from '../../lab/daemon.ts';
import type { Lab } from '../../lab/lab.ts';
import { program } from '../../lab/programs.ts';
import { ON_VMALERT } from '../../lab/victoria-metrics.ts';
import { testOnVmalert } from './vmalert-tool.ts';

/** Gives `SUCCESS`, or all that promtool said. */
export async function promtool(...args: string[]) {
  const { code, stdout, stderr } =
    ON_VMALERT && args[0] === 'test' ? await testOnVmalert(args.at(-1)!) : await run(program('promtool'), args);
  return code === 0 ? 'SUCCESS' : stdout + stderr;
}

/** Runs tests against groups of rules, which are evaluated in their order at every `interval`. */
export function testRules(lab: Lab, groups: (readonly object[])[], tests: object[], interval = '1m') {
  const write = (content: object) =>
    lab.write(`${randomUUID()}.yaml`, JSON.stringify(content).replaceAll('\u2028', '\\u2028'));
  const named = groups.map((rules, index) => ({ name: `group-${index}`, rules: withRecords(rules) }));
  const file = {
    rule_files: [write({ groups: named })],
    evaluation_interval: interval,
    group_eval_order: named.map(({ name }) => name),
    tests: tests.map((one) => ({ interval, ...one })),
  };
  return promtool('test', 'rules', write(file));
}

/** Runs one story, a minute to a tick. An instance that is only phases is in the job `driftwatch`. */
export function check(
  lab: Lab,
  rules: object[],
  replicas: (Phase[] | Replica)[],
  ...expectations: { eval_time: string }[]
) {
  const named = replicas.map((one, index) =>
    Array.isArray(one) ? { instance: `replica-${index}`, phases: one } : one,
  );
  const end = Math.max(...expectations.map(({ eval_time }) => parseInt(eval_time)));
  const story = {
    input_series: inputSeries(named, end + 1),
    promql_expr_test: expectations.filter((one) => 'expr' in one),
    alert_rule_test: expectations.filter((one) => 'alertname' in one),
  };
  return testRules(lab, [rules], [story]);
}
