import { pino } from 'pino';
import { describeError } from './errors.ts';
import { escapeUnprintable } from './json.ts';
import { unlessUnread, writeWhole } from './stdio.ts';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error'] as const;
export const LOG_FORMATS = ['plain', 'logfmt', 'json'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];
export type LogFormat = (typeof LOG_FORMATS)[number];

export type Log = Readonly<Record<LogLevel, (fields: object, message: string) => void>>;

/** Lines wait in memory while standard error is not read. Past this many bytes, they are dropped. */
const BACKLOG_BYTES = 2 ** 20;
/** What `fix` checked before a write is stale if the write waits long for its line. */
const AUDIT_PATIENCE_MS = 5000;

let lastAuditLine: Promise<string | undefined> = Promise.resolve(undefined);

/** Waits until the audit line just logged has left the process. If it could not, it gives the cause. */
export function auditFailure(): Promise<string | undefined> {
  return lastAuditLine;
}

/** Logs to standard error, a line each. While nobody reads that, it drops lines, and says later how many. */
export function createLog(level: LogLevel, format: LogFormat): Log {
  let dropped = 0;
  const log = logger(level, format, (line) => {
    if (process.stderr.writableLength > BACKLOG_BYTES) dropped++;
    else writeWhole(process.stderr, line).then(reportDropped, () => {});
  });
  function reportDropped(): void {
    if (dropped === 0 || process.stderr.writableLength > 0) return;
    log.error({ count: dropped }, 'log lines were dropped, because standard error was not read');
    dropped = 0;
  }
  return log;
}

/** Logs at any level, and drops nothing: a line that cannot be written soon is a failure. */
export function createAuditLog(format: LogFormat, onFailure: (error: unknown) => void): Log {
  return logger('info', format, (line) => {
    lastAuditLine = unlessUnread(writeWhole(process.stderr, line), AUDIT_PATIENCE_MS).then(
      () => undefined,
      (error: unknown) => {
        onFailure(error);
        return describeError(error);
      },
    );
  });
}

/** `plain` and `logfmt` are two names of one format. */
function logger(level: LogLevel, format: LogFormat, write: (line: string) => void): Log {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    { write: (json) => write(escapeUnprintable(format === 'json' ? json : toLogfmt(json))) },
  );
}

function toLogfmt(json: string): string {
  const entry: unknown = JSON.parse(json);
  const ordered = Object.assign({ time: '', level: '', msg: '' }, entry);
  const pairs = Object.entries<unknown>(ordered).map(([key, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return `${key}=${/^[\w./:@,+-]+$/.test(text) ? text : JSON.stringify(text)}`;
  });
  return `${pairs.join(' ')}\n`;
}
