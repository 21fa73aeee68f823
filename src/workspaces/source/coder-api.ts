import { formatDuration } from '../../core/duration.ts';
import { DEPLOYMENTS, PODS, STATEFUL_SETS } from '../../kubernetes/kinds.ts';
import { booleanAt, numberAt, recordsAt, stringAt, timeAt, valueAt } from '../../kubernetes/raw.ts';
import { type Answer, phaseNamed, type RecordReader, type WorkspaceRecord } from '../model/record.ts';
import { reportedFailure } from '../model/starts/report.ts';
import type { ApiConfig } from '../platforms/record-schema.ts';
import { type Api, bodyOf, type Call, LIST_TIMEOUTS, session } from './api.ts';

const CODER: Api = { product: 'Coder', root: 'api/v2', headers: (token) => ({ 'coder-session-token': token }) };
const PAGE_SIZE = 100;
const MOST_WORKSPACES = 100_000;
const LOOKUPS_AT_ONCE = 4;
const READ_ALL = { checks: { all: { object: { resource_type: 'workspace' }, action: 'read' } } };
/** By a build's status or, while it waits for a provisioner, by its transition. */
const BUILD_PHASES = {
  start: 'starting',
  stop: 'stopping',
  delete: 'deleting',
  canceling: 'stopping',
  canceled: 'failed',
  deleted: 'deleting',
} as const;

/** Terraform's types of resource. One that is in neither of these, such as a Helm release, may run anything. */
const RUNS_AS = new Map([
  ['kubernetes_deployment', DEPLOYMENTS.kind],
  ['kubernetes_stateful_set', STATEFUL_SETS.kind],
  ['kubernetes_pod', PODS.kind],
]);
const RUNS_NOTHING =
  /^(?:coder_|random_|tls_|kubernetes_(?:persistent_volume|config_map|secret|service|ingress|namespace|network_policy|role))/;

/** Coder's order shifts between pages, and it drops what has an unreadable template, so its list is lossy. */
export function coderReader(config: ApiConfig): RecordReader {
  return {
    lossy: true,
    reusesIds: false,
    list: (signal) => session(CODER, config, signal, (call) => listWorkspaces(call, config.timeout * LIST_TIMEOUTS)),
    lookUp: (ids, signal) => session(CODER, config, signal, (call) => lookUp(call, ids)),
  };
}

/** A narrow token gets a short list and 404s, with nothing to tell them from the truth. */
async function requireFullView(call: Call): Promise<void> {
  const all = booleanAt(bodyOf(await call('authcheck', READ_ALL), 'the permission check'), 'all');
  if (all !== true) throw new Error('the token may not read all workspaces; use that of a user with a site-wide role');
}

async function listWorkspaces(call: Call, limit: number): Promise<WorkspaceRecord[]> {
  const deadline = performance.now() + limit;
  await requireFullView(call);
  const records = new Map<string, WorkspaceRecord>();
  // A short page is not the last one.
  for (let offset = 0, count = 1; offset < count; offset += PAGE_SIZE) {
    const page = bodyOf(await call(`workspaces?limit=${PAGE_SIZE}&offset=${offset}`), 'the list of workspaces');
    const workspaces = valueAt(page, 'workspaces');
    count = numberAt(page, 'count') ?? -1;
    if (!Array.isArray(workspaces) || count < 0) throw new Error('the answer is not a list of workspaces');
    for (const record of workspaces.map(toRecord)) records.set(record.id, record);
    if (Math.max(count, records.size) > MOST_WORKSPACES)
      throw new Error(`it has more than ${MOST_WORKSPACES} workspaces`);
    if (performance.now() > deadline) throw new Error(`the list took more than ${formatDuration(limit)}`);
  }
  return [...records.values()];
}

async function lookUp(call: Call, ids: readonly string[]): Promise<Map<string, Answer>> {
  const answers = new Map<string, Answer>();
  for (let start = 0; start < ids.length; start += LOOKUPS_AT_ONCE) {
    const some = ids.slice(start, start + LOOKUPS_AT_ONCE);
    await Promise.all(some.map(async (id) => answers.set(id, await getWorkspace(call, id))));
  }
  // 404 is also what a token gets that has lost its rights since the list was read.
  if ([...answers.values()].includes('foreign')) await requireFullView(call);
  return answers;
}

async function getWorkspace(call: Call, id: string): Promise<Answer> {
  const response = await call(`workspaces/${encodeURIComponent(id)}`);
  const { status } = response;
  // Coder answers 410 for every workspace that it has deleted.
  if (status === 410) return 'gone';
  if (status === 404) return 'foreign';
  // 403: it exists, with a template that the token may not read. 400: the label holds no id that Coder could check.
  if (status === 403 || status === 400)
    return { id, home: '', key: id, phase: 'unknown', idle: false, since: undefined };
  return toRecord(bodyOf(response, 'a workspace'));
}

function toRecord(workspace: unknown): WorkspaceRecord {
  const id = stringAt(workspace, 'id');
  if (!id) throw new Error('the answer holds a workspace without an id');
  const build = valueAt(workspace, 'latest_build');
  const status = stringAt(build, 'status');
  const phase = phaseNamed(status === 'pending' ? (stringAt(build, 'transition') ?? 'start') : status, BUILD_PHASES);
  // A build that failed or was cancelled may leave pods that someone still uses.
  const idle = phase === 'stopped';
  const since = timeAt(build, 'job', 'completed_at') ?? timeAt(build, 'created_at');
  const hasFailedToStart = status === 'failed' && (stringAt(build, 'transition') ?? 'start') === 'start';
  return {
    id,
    home: '',
    key: id,
    phase,
    idle,
    since,
    isQueued: status === 'pending',
    failure: hasFailedToStart ? reportedFailure(stringAt(build, 'job', 'error') ?? '', since) : undefined,
    lostAgent: phase === 'running' ? lostAgentOf(build) : undefined,
    lastActivity: knownTime(workspace, 'last_used_at'),
    deadline: knownTime(build, 'deadline'),
    workspaceName: stringAt(workspace, 'name'),
    ownerName: stringAt(workspace, 'owner_name'),
    keptByStop: idle ? mayRun(build) : undefined,
  };
}

/** Go writes a time that is not set as the year 1. */
function knownTime(holder: unknown, key: string): number | undefined {
  const time = timeAt(holder, key);
  return time !== undefined && time > 0 ? time : undefined;
}

function lostAgentOf(build: unknown): WorkspaceRecord['lostAgent'] {
  const agent = recordsAt(build, 'resources')
    .flatMap((resource) => recordsAt(resource, 'agents'))
    .find(({ status, parent_id }) => !parent_id && ['connecting', 'disconnected', 'timeout'].includes(String(status)));
  const disconnected = agent?.status === 'disconnected' ? knownTime(agent, 'disconnected_at') : undefined;
  return agent && { name: stringAt(agent, 'name') ?? 'main', disconnected };
}

/** A build lists the resources that exist after it. An empty list may only mean that none was recorded. */
function mayRun(build: unknown): string[] | undefined {
  const types = recordsAt(build, 'resources').map((resource) => stringAt(resource, 'type') ?? '');
  if (types.length === 0) return undefined;
  return types
    .filter((type) => !RUNS_NOTHING.test(type))
    .map((type) => RUNS_AS.get(type.replace(/_v1$/, '')) ?? 'unknown');
}
