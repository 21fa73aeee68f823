import { formatAddress } from '../../core/address.ts';
import type { Problem, Reason } from '../../core/check.ts';
import { nameSome } from '../../core/wording.ts';
import type { ServerView } from '../../sentinel/model/group-view.ts';
import { slaveRwUsingMaster, slaveRwUsingReadOnly } from '../metrics.ts';
import { actsAs, isTheMaster, serversFor } from '../model/roles.ts';
import type { Intent } from '../schema.ts';
import { backendCheck, type BackendInput, THE_POOL } from './check.ts';

interface Rule extends Pick<Reason, 'severity' | 'title' | 'when' | 'alert'> {
  /** A series of its own, which is 0 for each backend that is in order. */
  readonly metric?: typeof slaveRwUsingMaster;
  /** The pools that it is for; all if undefined. */
  readonly intent?: Intent;
  /** Undefined where Sentinel cannot tell. A rule without this is for the servers that Sentinel does not monitor. */
  readonly holds?: (server: ServerView) => boolean | undefined;
  readonly fault: (server: ServerView | undefined) => string;
  readonly remedy: string;
}

const STALE = 'its file has changed since it started, so check the file and restart the proxy';
const BY_FILE =
  'This is based only on the file, and clears when the file is corrected, even if the proxy is not restarted.';

const RULES: Readonly<Record<string, Rule>> = {
  'slave-rw-using-master': {
    title: 'slaves-rw on a master',
    severity: 'critical',
    when: 'A `slaves-rw` pool points at a master.',
    metric: slaveRwUsingMaster,
    intent: 'slaves-rw',
    holds: (server) => actsAs(server) === 'master',
    fault: (server) =>
      isSecondMaster(server)
        ? "a second master, which gets none of the shard's writes"
        : 'the master, where one slow command blocks the shard',
    remedy: 'point the pool at a writable replica and restart the proxy',
    alert: {
      name: 'TwemproxySlaveRwUsingMaster',
      for: '1m',
      summary: `${THE_POOL} points at the master of shard {shard}`,
      description:
        'It is meant for a writable replica, but uses {redis_server}, where one slow command blocks the whole shard.',
    },
  },
  'slave-rw-using-read-only': {
    title: 'slaves-rw on a read-only replica',
    severity: 'warning',
    when: 'A `slaves-rw` pool points at a read-only replica.',
    metric: slaveRwUsingReadOnly,
    intent: 'slaves-rw',
    holds: (server) => actsAs(server) === 'slave' && server.readOnly,
    fault: () => 'a read-only replica, so its writes fail',
    remedy: 'set replica-read-only no on it, or point the pool at a writable replica and restart the proxy',
    alert: {
      name: 'TwemproxySlaveRwUsingReadOnly',
      for: '5m',
      summary: `${THE_POOL} points at a read-only replica of shard {shard}`,
      description: '{redis_server} answers every write from this pool with READONLY.',
    },
  },
  'masters-using-replica': {
    title: 'masters on a replica',
    severity: 'critical',
    when: 'A `masters` pool points at a replica, or at a second master.',
    intent: 'masters',
    holds: (server) => !server.down && !isTheMaster(server),
    fault: (server) =>
      isSecondMaster(server)
        ? 'a second master, whose writes are lost when Sentinel demotes it'
        : 'a replica, so writes fail or are lost',
    remedy: "point the pool at the shard's master and restart the proxy",
    alert: {
      name: 'TwemproxyMastersUsingReplica',
      for: '1m',
      summary: `${THE_POOL} points at a replica of shard {shard}`,
      description: 'Writes go to {redis_server}, which refuses them or loses them at its next sync.',
    },
  },
  'backend-down': {
    title: 'Dead backends',
    severity: 'critical',
    when: 'A pool points at a dead server.',
    holds: ({ down }) => down,
    fault: () => 'which is down',
    remedy: 'bring it back, or point the pool at a live server and restart the proxy',
    alert: {
      name: 'TwemproxyBackendDown',
      for: '1m',
      summary: `${THE_POOL} points at a dead server of shard {shard}`,
      description: '{redis_server} is down, so its keys cannot be reached.',
    },
  },
  'unknown-backend': {
    title: 'Unknown backends',
    severity: 'warning',
    when: 'A pool points at a server that Sentinel does not know.',
    fault: () => 'which Sentinel does not monitor, so no failover covers it',
    remedy: 'point the pool at a monitored server and restart the proxy, or add this one to Sentinel',
    alert: {
      name: 'TwemproxyUnknownBackend',
      for: '10m',
      summary: `${THE_POOL} points at a server that Sentinel does not know`,
      description: '{redis_server} is in no shard of the group, so nothing will replace it if it fails.',
    },
  },
  'degraded-replica': {
    title: 'slaves-rw on a degraded replica',
    severity: 'warning',
    when: 'A `slaves-rw` pool reads from a replica that is `replica-degraded`.',
    intent: 'slaves-rw',
    holds: ({ degraded }) => degraded !== undefined,
    fault: (server) => `a degraded replica (${server?.degraded}), so it reads old data or none`,
    remedy: 'repair the replica, or point the pool at another and restart the proxy',
    alert: {
      name: 'TwemproxyDegradedReplica',
      for: '5m',
      summary: `${THE_POOL} reads from a degraded replica of shard {shard}`,
      description: '{redis_server} is out of sync with its master, so the pool reads old data or none.',
    },
  },
};

export const proxyMisrouted = backendCheck({
  name: 'proxy-misrouted',
  title: 'Misrouted pools',
  reasons: RULES,
  find(input) {
    const { routing, name, shard, server } = input;
    const verdicts = Object.entries(RULES)
      .filter(([, { intent = routing.intent, holds }]) => intent === routing.intent && (!holds || server))
      .map(([reason, rule]) => ({ reason, rule, holds: rule.holds && server ? rule.holds(server) : !server }));
    return {
      problems: verdicts.filter(({ holds }) => holds).map(({ reason, rule }) => problemOf(reason, rule, input)),
      unchecked: verdicts.filter(({ holds }) => holds === undefined).map(({ reason }) => reason),
      measure(series, reason, counted) {
        const metric = verdicts.find((verdict) => verdict.reason === reason)?.rule.metric;
        if (metric) series.add(metric, { ...routing.labels, shard, redis_server: name }, counted.length);
      },
    };
  },
});

function problemOf(reason: string, { fault, remedy }: Rule, input: BackendInput): Problem<string, never, 'RIGHT'> {
  const { routing, name, shard, server, meant } = input;
  const { proxy, pool, proxy_pod } = routing.labels;
  const who = `The ${routing.intent} pool ${pool} of ${proxy}${proxy_pod ? ` in pod ${proxy_pod}` : ''}`;
  const where = shard === '' ? name : `${name} of shard ${shard}`;
  const note = whatToUse(input);
  const sentences = [
    `${who} points at ${where}, ${fault(server)}; ${routing.isStale === true ? STALE : remedy}.`,
    note,
    routing.basis === 'file' && BY_FILE,
  ];
  const right = meant && serversFor(routing.intent, meant)[0]?.name;
  // The runbook's command has these in a regular expression.
  const canMove = right !== undefined && /^[\w.:-]+$/.test(pool + name + right);
  const steps = { values: { RIGHT: right }, cases: canMove ? ['can-move'] : [] };
  return { reason, message: sentences.filter(Boolean).join(' '), page: { note }, ...steps };
}

function whatToUse({ routing: { intent }, meant, server }: BackendInput): string | undefined {
  if (!meant) return undefined;
  const names = serversFor(intent, meant).map(({ name }) => name);
  if (intent === 'slaves-rw') {
    if (names.length === 0) return 'The shard has no healthy writable replica.';
    return `It should use ${names.length > 1 ? 'one of the writable replicas' : 'the writable replica'} ${nameSome(names)}.`;
  }
  if (names.length > 0) return `It should use the master, ${nameSome(names)}.`;
  return server?.follows
    ? `It should use the master that this server follows, ${formatAddress(server.follows)}.`
    : 'The shard has no working master.';
}

function isSecondMaster(server: ServerView | undefined): boolean {
  return server?.role === 'slave' && actsAs(server) === 'master';
}
