/** Every alert, through everything that can happen to the exporter and its sources. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ALERTS } from '../../../src/bundle/alerts/list.ts';
import { uniqueBy } from '../../../src/core/grouping.ts';
import { CASES } from '../../bundle/cases.ts';
import { delays, ruleOf, throughout } from '../../bundle/expectations.ts';
import { inputSeries, type Phase } from '../../bundle/simulation.ts';
import { ROOT } from '../../lab/installers.ts';
import { suiteLab } from '../../lab/scope.ts';
import { ON_VMALERT } from '../../lab/victoria-metrics.ts';
import { promtool, testRules } from './promtool.ts';

const lab = suiteLab();

// Their times are exact for Prometheus.
describe.skipIf(ON_VMALERT)('the committed files', () => {
  const tests = join(ROOT, 'alerts/tests');

  // On a busy machine, promtool takes minutes over the larger files.
  test.each(readdirSync(tests))('%s passes', { timeout: 600_000 }, async (file) => {
    expect(await promtool('test', 'rules', join(tests, file))).toBe('SUCCESS');
  });

  test.each(['driftwatch', 'compat'])("%s.rules.yaml passes promtool's linter", async (name) => {
    expect(await promtool('check', 'rules', '--lint-fatal', join(ROOT, `alerts/${name}.rules.yaml`))).toBe('SUCCESS');
  });
});

/** Longer than any window and `keep_firing_for` together. */
const OUTAGE = 40;
/** Their fault is the outage; alerts.test.ts has them. */
const ABOUT_THE_EXPORTER = ['DriftwatchMissing', 'DriftwatchReplicaDown'];

/** The alerts that fire for each finding share one rule, so one for each scope stands for them all. */
const KINDS = uniqueBy(ALERTS, ({ name, check, expr }) => (check && !expr ? check.scope.labels.join() : name));

test.each(KINDS.map(({ name }) => name).filter((name) => !ABOUT_THE_EXPORTER.includes(name)))(
  '%s pages once, and resolves only on good news or a removal',
  async (name) => {
    const { culprit, fault, healthy, outages, removals } = CASES[name]!;
    const { toFire, toResolve } = delays(name);
    const rule = ruleOf(name);
    const fired = 1 + toFire;
    const firing: Phase[] = [
      [1, healthy],
      [toFire + 1, fault],
    ];
    const length = (phases: Phase[]) => phases.reduce((sum, [minutes]) => sum + minutes, 0);
    const story = (title: string, replicas: Phase[][], end: number, expectations: object[]) => ({
      name: title,
      input_series: inputSeries(
        replicas.map((phases, index) => ({ instance: `replica-${index}`, phases })),
        end + 1,
      ),
      promql_expr_test: expectations,
    });

    /** One unbroken page while the first instance's phases last, and none soon after. */
    const pagesOnce = (title: string, ending: Phase[1], first: Phase[], ...others: Phase[][]) => {
      const [last, end] = [length(first) - 1, length(first) + toResolve];
      return story(title, [[...first, [1, ending]], ...others], end, [
        throughout([fired, last], rule, culprit),
        throughout([end, end], rule),
      ]);
    };
    const restart: Phase[] = [
      [2, 'down'],
      [6, 'blank'],
      [6, 'starting'],
    ];
    const newcomer = (wait: number, state: Phase[1], minutes: number): Phase[] => [
      [wait, 'gone'],
      [2, 'starting'],
      [minutes, state],
      [1, healthy],
    ];
    const unknown = Object.entries(outages);

    const stories = [
      story(
        'two replicas, replaced one after the other',
        [
          [...firing, [4, fault], [1, 'gone']],
          [...firing, [8, fault], [1, 'gone']],
          newcomer(fired + 2, fault, 60),
          newcomer(fired + 6, fault, 60),
        ],
        fired + OUTAGE,
        [throughout([fired, fired + OUTAGE], rule, culprit)],
      ),
      pagesOnce('a restart, then a failing scrape, then no target', healthy, [
        ...firing,
        ...restart,
        [8, fault],
        [OUTAGE, 'down'],
        [8, fault],
        [OUTAGE, 'gone'],
        [8, fault],
      ]),
      pagesOnce(
        'one replica that stays down, while the other sees the cure',
        healthy,
        [...firing, [2, fault]],
        [...firing, [1, 'down']],
      ),
      story(
        'nothing is raised by a restart, a rollout or an outage',
        [
          [
            [2, healthy],
            ...restart,
            [2, healthy],
            ...unknown.map(([, world]): Phase => [OUTAGE, world]),
            [2, healthy],
            [1, 'gone'],
          ],
          newcomer(17 + OUTAGE * unknown.length, healthy, 1),
        ],
        OUTAGE * (unknown.length + 1),
        [throughout([0, OUTAGE * (unknown.length + 1)], rule)],
      ),
      ...unknown.flatMap(([what, world]) => [
        pagesOnce(`an outage of ${what}, with a restart in it`, healthy, [
          ...firing,
          [OUTAGE, world],
          ...restart,
          [10, world],
        ]),
        pagesOnce(`an outage of ${what} for one replica, while the other sees the cure`, healthy, firing, [
          ...firing,
          [1, world],
        ]),
      ]),
      ...Object.entries(removals).map(([what, world]) =>
        pagesOnce(`the removal of ${what}`, world, [...firing, [10, unknown[0]?.[1] ?? 'down']]),
      ),
    ];
    expect(await testRules(lab, [[rule]], stories)).toBe('SUCCESS');
  },
);
