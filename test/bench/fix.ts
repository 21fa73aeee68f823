/** How many objects `fix orphans` reads to clear a namespace of 200 orphans, beside as many living workspaces. */
import { AT_ONCE, openNamespace, startCluster } from '../e2e/fix/namespace.ts';
import type { Lab } from '../lab/lab.ts';
import { devWorkspace, devWorkspaceObjects } from '../workspaces/fixtures.ts';
import { progress, ratio } from './measure.ts';

const ORPHANS = 200;

export async function benchFix(lab: Lab) {
  progress(`a namespace with ${ORPHANS} orphans`);
  const here = await openNamespace(lab, await startCluster(lab));
  const numbers = Array.from({ length: ORPHANS }, (_, n) => n);
  const workspaces = numbers.map((n) => [...devWorkspaceObjects(`lost${n}`), devWorkspace(`live${n}`)]);
  const objects = await here.create(workspaces.flat());
  const { code, stderr, rows } = await here.fix(...AT_ONCE, '--trust-records', `--max=${ORPHANS}`);
  const deleted = rows.filter((row) => /^delete .*: done$/.test(row)).length;
  if (code !== 0 || deleted !== ORPHANS * 3) throw new Error(`fix deleted ${deleted} objects:\n${stderr.slice(-2000)}`);
  ratio(
    'Objects that fix orphans reads, to those in the namespace',
    here.gate.objectsRead(),
    objects.length,
    'objects',
    6,
  );
}
