import { expect, test } from 'vitest';
import { type Acceptance, AcceptList } from '../../../src/core/accept.ts';
import { identityOf } from '../../../src/kubernetes/raw.ts';
import { PROTECTED_FOR as FOR, PROTECTED_WITH as MARK } from '../../../src/workspaces/fixes/scale-down/holders.ts';
import { planNodes } from '../../../src/workspaces/fixes/scale-down/plan.ts';
import { KARPENTER_ANNOTATION as KARPENTER, nodeQuery } from '../../../src/workspaces/model/node.ts';
import type { Manifest } from '../../lab/kubernetes-admin.ts';
import { node, SCALE_DOWN_DISABLED as DISABLED } from '../fixtures.ts';

const [MINE, THEIRS] = ['pods -A -l mine', 'pods -A -l theirs'];
/** As 0.1.0 protected a node. */
const OURS = { [DISABLED]: 'true', [MARK]: DISABLED };
const PROTECTED = { ...OURS, [FOR]: MINE };

function plan(
  nodes: Manifest[],
  {
    busy = [] as string[],
    complete = true,
    protecting = true,
    adopt = false,
    heldByPods = false,
    accept = [] as Acceptance[],
  } = {},
) {
  const byNode = new Map(
    busy.map((name) => [name, { workspaces: 1, since: undefined, heldUntil: heldByPods ? Infinity : 0 }]),
  );
  const projected = nodes.map((each) => nodeQuery(undefined).project(each, identityOf(each, 'Node'))!);
  return planNodes(projected, {
    cluster: 'east',
    load: { protecting, complete, byNode },
    holders: new Map([[MINE, new Set(busy)]]),
    adopt,
    accept: new AcceptList(accept),
    now: 0,
  });
}

test.each<[string, Record<string, string>, object, [string, object][]]>([
  ['a value that no autoscaler honours is replaced', { [DISABLED]: 'True' }, { busy: ['a'] }, [['protect', PROTECTED]]],
  ['a node is protected while the view is incomplete', {}, { busy: ['a'], complete: false }, [['protect', PROTECTED]]],
  ['none is unprotected while the view is incomplete', OURS, { complete: false, adopt: true }, []],
  ['none is unprotected where no platform protects', OURS, { protecting: false }, []],
  [
    'ours goes, and one beside it stays',
    { ...OURS, [KARPENTER]: 'true' },
    {},
    [['unprotect', { [DISABLED]: null, [MARK]: null }]],
  ],
  [
    'a mark goes when its annotation has',
    { [MARK]: DISABLED, [DISABLED]: 'false' },
    {},
    [['unmark', { [MARK]: null }]],
  ],
  ['a mark cannot name any other annotation', { [MARK]: 'team', team: 'true' }, {}, [['unmark', { [MARK]: null }]]],
  ['a node that its pods protect needs nothing', {}, { busy: ['a'], heldByPods: true }, []],
  ['a node that is protected for us needs nothing', PROTECTED, { busy: ['a'] }, []],
  [
    'one that is protected for others gets our name too',
    { ...OURS, [FOR]: THEIRS },
    { busy: ['a'] },
    [['protect', { [FOR]: `${THEIRS}; ${MINE}` }]],
  ],
  ['all marks go with the annotation', PROTECTED, {}, [['unprotect', { [DISABLED]: null, [MARK]: null, [FOR]: null }]]],
  ['so does the one that 0.1.0 leaves behind', { [FOR]: MINE }, {}, [['unmark', { [FOR]: null }]]],
  ['what is ours is not adopted again', OURS, { busy: ['a'], adopt: true }, []],
])('%s', (_, annotations, options, expected) => {
  expect(plan([node('a', { annotations })], options).map((step) => [step.action, step.annotations])).toEqual(expected);
});

test('a node whose finding is accepted is left as it is', () => {
  const accept = [{ check: 'node-scale-down', reason: 'pinned', subject: { node: 'a' }, because: 'Warm cache' }];
  const steps = plan([node('a', { annotations: OURS }), node('b', { annotations: OURS })], { accept });
  expect(steps.map(({ action, object }) => `${action} ${object.name}`)).toEqual(['keep a', 'unprotect b']);
});

test('protection comes before release', () => {
  const steps = plan([node('a', { annotations: OURS }), node('b')], { busy: ['b'] });
  expect(steps.map(({ action, object }) => `${action} ${object.name}`)).toEqual(['protect b', 'unprotect a']);
});
