/** An evaluation reuses the work of the one before it. That must never show. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Outcome } from '../../src/runtime/outcome.ts';
import { allMetrics } from '../../src/domains.ts';
import type { Phase } from '../../src/workspaces/model/record.ts';
import { ago, devWorkspaceObjects, NAMESPACE, NOW } from './fixtures.ts';
import { PLATFORMS, type Played, withRecords } from './platforms.ts';
import { Stage } from './stage.ts';

const MINUTE = 60_000;
const SETTINGS = { platforms: [{ type: 'devworkspace' }], namespaceLabels: { team: 'team' } };
const accepting = (workspace_id: string) => [
  { check: 'orphaned-workspace', subject: { workspace_id }, because: 'Hold', until: NOW + MINUTE },
];

/** Mostly the first, so that most of a cluster stays as it was. */
const seldom = <T>(usual: T, ...others: T[]) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 4 }, fc.constantFrom(...others));

const workspace = fc.record({
  phase: seldom<Phase | undefined>(undefined, 'running', 'stopped'),
  created: seldom(ago('2h'), ago('3h'), ago('1m')),
  cpu: seldom('1', '2'),
  parts: seldom(4, 0, 1),
});
const scene = fc.record({
  fleet: fc.array(workspace, { minLength: 4, maxLength: 4 }),
  team: seldom('shop', 'billing'),
  accept: fc.constantFrom(accepting('w0'), accepting('w1')),
  now: seldom(NOW, NOW + 60 * MINUTE),
  states: seldom<Record<string, 'failed'>>({}, { services: 'failed' }, { devworkspaces: 'failed' }),
});
type Scene = typeof scene extends fc.Arbitrary<infer T> ? T : never;

function show(stage: Stage, platform: Played, { fleet, team, accept, now, states }: Scene) {
  const labels = { team, 'che.eclipse.org/username': team };
  const phases = Object.fromEntries(fleet.flatMap(({ phase }, index) => (phase ? [[`w${index}`, phase]] : [])));
  const objects = fleet.flatMap(({ created, cpu, parts }, index) =>
    platform.objects(`w${index}`, { created, containers: [{ requests: { cpu } }] }).slice(0, parts),
  );
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: NAMESPACE, labels } };
  stage.accept = accept;
  return stage.show([namespace, objects, withRecords(stage, platform, phases)], { now, states });
}

function shown(outcome: Outcome) {
  const gauges = allMetrics
    .filter(({ type, name }) => type === 'gauge' && !name.includes('evaluation'))
    .flatMap((metric) => outcome.samples(metric).map((sample) => JSON.stringify([metric.name, sample])));
  return [JSON.stringify([outcome.findings(), outcome.accepted()]), gauges.sort()];
}

test.each(Object.entries(PLATFORMS))(
  'on %s, findings and series after any changes are those of a fresh start',
  async (type, platform) => {
    const open = () => new Stage({ ...SETTINGS, platforms: [{ type, ...platform.settings }] });
    await fc.assert(
      fc.asyncProperty(fc.array(scene, { minLength: 2, maxLength: 6 }), async (scenes) => {
        const stage = open();
        for (const each of scenes)
          expect(shown(await show(stage, platform, each))).toEqual(shown(await show(open(), platform, each)));
      }),
      { numRuns: 15, seed: 1 },
    );
  },
);

test('an orphan that has not changed keeps its finding, so that it costs no work', async () => {
  const stage = new Stage(SETTINGS);
  const findings = async (cpu: string) => {
    const changing = devWorkspaceObjects('w2', { containers: [{ requests: { cpu } }] });
    return (await stage.show([devWorkspaceObjects('w1'), changing])).targets[0]!.evaluation.findings!;
  };
  const [before, after] = [await findings('1'), await findings('2')];
  expect(after.map((finding) => before.includes(finding))).toEqual([true, false]);
});
