/** Sentinel's replies, as values and as RESP3. */

export type Reply = Buffer | string | number | null | Reply[];

export function encode(reply: Reply): string {
  if (reply === null) return '_\r\n';
  if (typeof reply === 'number') return `:${reply}\r\n`;
  if (Array.isArray(reply)) return `*${reply.length}\r\n${reply.map(encode).join('')}`;
  return `$${Buffer.byteLength(reply)}\r\n${reply.toString()}\r\n`;
}

type Fields = Record<string, string | number | undefined>;

const entry = (fields: Fields) =>
  Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : [key, String(value)].map((text) => Buffer.from(text)),
  );

const common = (port: number) => ({
  ip: '127.0.0.1',
  port,
  runid: `run-${port}`,
  'link-pending-commands': 2,
  'last-ok-ping-reply': 957,
  'down-after-milliseconds': 1500,
  'info-refresh': 3057,
  'role-reported-time': 3071,
});

export const masterEntry = (name: string, changes: Fields = {}) =>
  entry({
    name,
    ...common(1),
    flags: 'master',
    'role-reported': 'master',
    'config-epoch': 4,
    'num-slaves': 1,
    'num-other-sentinels': 2,
    quorum: 2,
    'failover-timeout': 4000,
    'parallel-syncs': 1,
    ...changes,
  });

export const replicaEntry = (port: number, changes: Fields = {}) =>
  entry({
    name: `127.0.0.1:${port}`,
    ...common(port),
    flags: 'slave',
    'role-reported': 'slave',
    'master-link-down-time': 0,
    'master-link-status': 'ok',
    'slave-priority': 100,
    'slave-repl-offset': 1393,
    ...changes,
  });

export const infoText = (fields: Fields) =>
  Buffer.from(['# Server', ...Object.entries(fields).map(([key, value]) => `${key}:${value}`), ''].join('\r\n'));

export const SENTINEL_INFO = infoText({ redis_version: '7.0.15', redis_mode: 'sentinel', run_id: 'f00d' });
