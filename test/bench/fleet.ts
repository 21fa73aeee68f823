/** Workspaces of a realistic weight, for the benchmarks and the soak. */
import { createHash } from 'node:crypto';
import { devWorkspace, labelled, pod } from '../workspaces/fixtures.ts';

const NAMESPACES = 100;
const VARIABLES = 32;

export const workspaceId = (index: number) => `workspace${String(index).padStart(16, '0')}`;

/** A running DevWorkspace and its pod, which weighs about 7 KB as the API server returns it. */
export function runningWorkspace(index: number) {
  const id = workspaceId(index);
  const namespace = `team-${index % NAMESPACES}`;
  const digest = (text: string) => createHash('md5').update(`${id}${text}`).digest('hex');
  const env = Object.fromEntries(Array.from({ length: VARIABLES }, (_, n) => [`SETTING_${n}`, digest(String(n))]));
  const containers = [{ env, hook: 'make setup', requests: { cpu: '500m', memory: '1Gi' } }];
  const options = { namespace, labels: labelled.devworkspace(id), node: `node-${index % 500}`, containers };
  return { record: devWorkspace(id, { namespace }), pod: pod(`${id}-pod`, { ...options, claims: [`storage-${id}`] }) };
}

/** Runs `work` for each index in the range, several at a time. */
export async function forEachIndex(from: number, to: number, work: (index: number) => Promise<unknown>) {
  let next = from;
  const worker = async () => {
    while (next < to) await work(next++);
  };
  await Promise.all(Array.from({ length: 12 }, worker));
}
