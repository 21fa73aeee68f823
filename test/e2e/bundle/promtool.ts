import { randomUUID } from 'node:crypto';
import { stringify } from 'yaml';
import { run } from '../../lab/daemon.ts';
import type { Lab } from '../../lab/lab.ts';
import { program } from '../../lab/programs.ts';

/** Gives `SUCCESS`, or all that promtool said. */
export async function promtool(...args: string[]) {
  const { code, stdout, stderr } = await run(program('promtool'), args);
  return code === 0 ? 'SUCCESS' : stdout + stderr;
}

/** Runs tests against groups of rules, which are evaluated in their order at every `interval`. */
export function testRules(lab: Lab, groups: (readonly object[])[], tests: object[], interval = '1m') {
  const write = (content: object) =>
    lab.write(`${randomUUID()}.yaml`, stringify(content, { aliasDuplicateObjects: false }));
  const named = groups.map((rules, index) => ({ name: `group-${index}`, rules }));
  const file = {
    rule_files: [write({ groups: named })],
    evaluation_interval: interval,
    group_eval_order: named.map(({ name }) => name),
    tests: tests.map((one) => ({ interval, ...one })),
  };
  return promtool('test', 'rules', write(file));
}
