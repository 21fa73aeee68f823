import { unescape } from 'node:querystring';
import { formatDuration } from '../../core/duration.ts';
import { isRecord, numberAt, booleanAt, stringAt, stringsAt, timeAt, valueAt } from '../../kubernetes/raw.ts';
import type { RawObject } from '../../kubernetes/cluster.ts';
import { serverKey, userKey, userOf } from '../model/hub-keys.ts';
import type { Answer, Phase, RecordReader, WorkspaceRecord } from '../model/record.ts';
import type { ApiConfig } from '../platforms/record-schema.ts';
import { groupBy } from '../../core/grouping.ts';
import { type Api, bodyOf, type Call, LIST_TIMEOUTS, session } from './api.ts';
import { HubFailures } from './hub-failures.ts';

const HUB: Api = {
  product: 'JupyterHub',
  root: 'hub/api',
  headers: (token) => ({ authorization: `token ${token}`, accept: 'application/jupyterhub-pagination+json' }),
};
const SCOPES = ['list:users', 'read:servers'];
/** The hub's own limit, unless it is configured otherwise. */
const PAGE_SIZE = 200;
/** The list of all users is read so seldom that it costs a poll this many requests on average. */
const USER_PAGES_PER_POLL = 5;
const MOST_USERS = 500_000;

interface User {
  readonly name: string;
  /** By name, which is empty for the default server. */
  readonly servers: RawObject;
}

interface UserList {
  readonly users: readonly User[];
  readonly pages: number;
  /** The offset of a last page that is half full. New users come last, so it will show them. */
  readonly tail: number;
}

/**
 * The hub is one thread, and most of its users have no server. So a poll reads those that have one, and only now and
 * then all of them. Stopped servers are not listed, as the hub would load each user into its memory for good.
 */
export function jupyterHubReader(config: ApiConfig): RecordReader {
  const names = new Set<string>();
  const failures = new HubFailures();
  let tail = 0;
  let pollsUntilAll = 0;

  async function list(call: Call): Promise<WorkspaceRecord[]> {
    const limit = config.timeout * LIST_TIMEOUTS;
    await requireFullView(call);
    const readsAll = pollsUntilAll === 0;
    const known = await listUsers(call, { offset: readsAll ? 0 : tail }, limit);
    const active = await listUsers(call, { offset: 0, state: 'active' }, limit);
    if (readsAll) names.clear();
    for (const { name } of [...known.users, ...active.users]) names.add(name);
    tail = known.tail;
    pollsUntilAll = (readsAll ? Math.ceil(known.pages / USER_PAGES_PER_POLL) : pollsUntilAll) - 1;
    const servers = active.users.flatMap(serverRecords);
    return [...[...names].map(userRecord), ...servers, ...(await failures.beside(servers, names, call))];
  }

  return {
    lossy: true,
    reusesIds: true,
    list: (signal) => session(HUB, config, signal, list),
    lookUp: (keys, signal) => session(HUB, config, signal, (call) => lookUp(call, keys)),
  };
}

/** A narrow token gets short lists, users without their servers, and 404s, with nothing to tell them from the truth. */
async function requireFullView(call: Call): Promise<void> {
  const response = await call('user');
  if (response.status === 403) throw new Error('the token was refused (HTTP 403); it may have expired');
  if (response.status === 404)
    throw new Error('no hub answers there (HTTP 404); give the url with its base path and without /hub');
  const granted = stringsAt(bodyOf(response, "the token's scopes"), 'scopes');
  const lacking = SCOPES.filter((scope) => !granted.includes(scope));
  if (lacking.length === 0) return;
  throw new Error(`the token cannot see every user and server: it lacks ${lacking.join(' and ')}, with no "!" filter`);
}

async function listUsers(call: Call, from: { offset: number; state?: 'active' }, limit: number): Promise<UserList> {
  const deadline = performance.now() + limit;
  const filter = from.state ? `state=${from.state}&` : '';
  const users: User[] = [];
  for (let { offset } = from, pages = 1; ; pages++) {
    const page = bodyOf(await call(`users?${filter}limit=${PAGE_SIZE}&offset=${offset}`), 'the list of users');
    const items = valueAt(page, 'items');
    const total = numberAt(page, '_pagination', 'total');
    if (!Array.isArray(items) || total === undefined) throw new Error('the answer is not a list of users');
    users.push(...items.map(toUser));
    if (Math.max(total, users.length) > MOST_USERS) throw new Error(`it has more than ${MOST_USERS} users`);
    // Not `next.url`, whose host is the one that the hub believes in.
    const next = numberAt(page, '_pagination', 'next', 'offset');
    const pageSize = numberAt(page, '_pagination', 'limit') ?? PAGE_SIZE;
    if (next === undefined) return { users, pages, tail: Math.max(0, total - Math.ceil(pageSize / 2)) };
    if (next <= offset) throw new Error('the pages of the list of users do not advance');
    if (performance.now() > deadline) throw new Error(`the list took more than ${formatDuration(limit)}`);
    offset = next;
  }
}

async function lookUp(call: Call, keys: readonly string[]): Promise<Map<string, Answer>> {
  const answers = new Map<string, Answer>();
  for (const [name, wanted] of groupBy(keys, userOf)) {
    const response = await call(`users/${encodeURIComponent(name)}?include_stopped_servers=1`);
    const user = response.status === 404 ? undefined : toUser(bodyOf(response, 'a user'));
    const records = user ? [userRecord(user.name), ...serverRecords(user)] : [];
    for (const key of wanted) answers.set(key, records.find((record) => record.key === key) ?? 'gone');
  }
  // Last, so that no 404 is believed that came from a narrowed token, or from a proxy with no hub behind it.
  await requireFullView(call);
  return answers;
}

function toUser(user: unknown): User {
  const name = stringAt(user, 'name');
  const servers = valueAt(user, 'servers');
  if (!name || !isRecord(servers)) throw new Error('the answer holds a user without a name or without servers');
  return { name, servers };
}

/** What a user's claims are joined to. No pod is. */
function userRecord(user: string): WorkspaceRecord {
  const key = userKey(user);
  return { id: key, home: '', key, phase: 'stopped', idle: true, since: undefined };
}

function serverRecords({ name, servers }: User): WorkspaceRecord[] {
  return Object.entries(servers).flatMap(([serverName, server]) => {
    const phase = phaseOf(server);
    // The hub keeps no time of a stop.
    const since = phase === 'starting' || phase === 'running' ? timeAt(server, 'started') : undefined;
    // The culler judges a server that was never used by its start.
    const lastActivity = timeAt(server, 'last_activity') ?? since;
    const workspaceName = serverName || undefined;
    const state = { home: '', phase, idle: phase === 'stopped', since, lastActivity, workspaceName, ownerName: name };
    const recordOf = (key: string, alias?: string): WorkspaceRecord => ({ id: key, key, alias, ...state });
    const [key, formerKey] = [
      serverKey(name, serverName),
      serverKey(userInUrl(server, serverName) ?? name, serverName),
    ];
    return key === formerKey || state.idle ? recordOf(key) : [recordOf(key, formerKey), recordOf(formerKey, key)];
  });
}

/** It ends in `/user/NAME/[SERVER/]`. After a rename it keeps the old name, as a running pod's annotation does. */
function userInUrl(server: unknown, serverName: string): string | undefined {
  const segments = (stringAt(server, 'url') ?? '').split('/').filter(Boolean);
  const [marker, name] = segments.slice(serverName === '' ? -2 : -3);
  return marker === 'user' && name !== undefined ? unescape(name) : undefined;
}

function phaseOf(server: unknown): Phase {
  const pending = stringAt(server, 'pending');
  if (pending === 'spawn') return 'starting';
  if (pending === 'stop') return 'stopping';
  if (booleanAt(server, 'ready')) return 'running';
  return booleanAt(server, 'stopped') ? 'stopped' : 'unknown';
}
