import { once } from 'node:events';
import { Socket } from 'node:net';
import { formatDuration } from '../../core/duration.ts';
import { describeError, errorCode } from '../../core/errors.ts';
import { readSecret } from '../../core/files.ts';
import { requireMemory } from '../../core/memory.ts';
import { stringAt, timeAt, valueAt } from '../../kubernetes/raw.ts';
import { byKey, phaseNamed, type RecordReader, type Records, type WorkspaceRecord } from '../model/record.ts';
import { reportedFailure } from '../model/starts/report.ts';
import type { DatabaseConfig } from '../platforms/record-schema.ts';

const MOST_ROWS = 1_000_000;
const MOST_BYTES = 128 * 2 ** 20;
/** What a row will need besides itself: a place in the index, and in the next list while this one is still held. */
const BYTES_AHEAD = { index: 70, nextList: 50 };
const FEWER_ROWS = 'have the database list fewer rows, such as by leaving deleted workspaces out';
const QUERY_CANCELED = '57014';

/** With `onRow`, each row is handed over as it comes, and none is kept. */
export type Select = (text: string, values?: unknown[], onRow?: (row: unknown) => void) => Promise<unknown[]>;

/** Gives the column id, and may give phase, stopped_at, name and owner. A function may ask the database first. */
type RecordQuery = string | ((select: Select) => Promise<string>);

export function postgresReader(database: DatabaseConfig, query: RecordQuery, timeout: number): RecordReader {
  async function read(
    filter: string,
    values: unknown[],
    signal: AbortSignal,
    earlier?: Records['byKey'],
  ): Promise<WorkspaceRecord[]> {
    const records: WorkspaceRecord[] = [];
    let fresh = 0;
    const take = (row: unknown): void => {
      if (records.length === MOST_ROWS) throw new Error(`the query gives more than ${MOST_ROWS} rows`);
      requireMemory(FEWER_ROWS, records.length * BYTES_AHEAD.index + fresh * BYTES_AHEAD.nextList);
      const record = toRecord(row);
      const known = earlier?.get(record.key);
      if (!known) fresh++;
      records.push(known && isSame(known, record) ? known : record);
    };
    try {
      await readOnly(database, timeout, signal, async (select) => {
        const text = typeof query === 'string' ? query : await query(select);
        // The line breaks keep a comment at the end of the query from swallowing the parenthesis.
        const table = `(\n${text.trimEnd().replace(/;$/, '')}\n) AS records`;
        await select(`SELECT * FROM ${table} ${filter} LIMIT ${MOST_ROWS + 1}`, values, take);
      });
      return records;
    } catch (error) {
      const { host, pathname } = new URL(database.url);
      const cause = errorCode(error) === QUERY_CANCELED ? late(timeout) : error;
      throw new Error(`PostgreSQL at ${host}${pathname}: ${describeError(cause)}`, { cause: error });
    }
  }
  return {
    lossy: false,
    reusesIds: true,
    list: (signal, earlier) => read('', [], signal, earlier),
    async lookUp(ids, signal) {
      const found = byKey(await read('WHERE trim(id::text) = ANY($1)', [ids], signal));
      return new Map(ids.map((id) => [id, found.get(id) ?? 'gone']));
    },
  };
}

function isSame(a: WorkspaceRecord, b: WorkspaceRecord): boolean {
  return (
    a.phase === b.phase && a.since === b.since && a.workspaceName === b.workspaceName && a.ownerName === b.ownerName
  );
}

function late(timeout: number): Error {
  return new Error(`no answer within ${formatDuration(timeout)}`);
}

/** pg parses inside the socket's events, and throws there on bytes that are not its protocol. */
class GuardedSocket extends Socket {
  override emit(event: string, ...args: unknown[]): boolean {
    if (event !== 'data') return super.emit(event, ...args);
    try {
      if (this.bytesRead <= MOST_BYTES) return super.emit(event, ...args);
      this.destroy(new Error(`the answer is larger than ${MOST_BYTES / 2 ** 20} MiB`));
    } catch {
      this.destroy(new Error('the answer is not in the PostgreSQL protocol'));
    }
    return true;
  }
}

/** Each read has a connection of its own, so a restarted server and a rotated password need no care. */
async function readOnly(
  { url, passwordFile }: DatabaseConfig,
  timeout: number,
  signal: AbortSignal,
  use: (select: Select) => Promise<void>,
): Promise<void> {
  const { Client, Query } = await import('pg');
  const address = new URL(url);
  // Without this, pg takes every sslmode for verify-full, and prints a warning.
  address.searchParams.set('uselibpqcompat', 'true');
  // pg lets the URL override its other settings, even with an empty password.
  if (passwordFile !== undefined) address.searchParams.set('password', await readSecret(passwordFile));
  signal.throwIfAborted();
  const socket = new GuardedSocket();
  const client = new Client({
    connectionString: address.href,
    fallback_application_name: 'driftwatch',
    stream: () => socket,
    // As text: a bigint id must not be rounded, nor a time read in the local zone.
    types: { getTypeParser: () => String },
  });
  let fail: (error: unknown) => void = () => {};
  const broken = new Promise<never>((_, reject) => (fail = reject));
  const abort = (): void => fail(signal.reason);
  const timer = setTimeout(() => fail(late(timeout)), timeout);
  signal.addEventListener('abort', abort);
  client.on('error', fail);

  async function run(): Promise<void> {
    await client.connect();
    // With row_security off, a policy that would hide rows is an error in place of a partial list.
    await client.query(
      `BEGIN READ ONLY; SET LOCAL statement_timeout = ${timeout}; SET LOCAL row_security = off; SET LOCAL DateStyle = ISO`,
    );
    await use(async (text, values = [], onRow) => {
      const rows: unknown[] = [];
      // The extended protocol takes a single statement, so the query cannot leave the transaction.
      const statement = { text, values, queryMode: 'extended' };
      const running = client.query(new Query(statement)).on('row', (row: unknown) => {
        try {
          if (!onRow) rows.push(row);
          else if (!socket.destroyed) onRow(row);
        } catch (error) {
          fail(error);
          socket.destroy();
        }
      });
      await once(running, 'end');
      return rows;
    });
    await client.query('ROLLBACK');
    await client.end();
  }

  try {
    await Promise.race([run(), broken]);
  } catch (error) {
    if (passwordFile !== undefined || !describeError(error).includes('client password must be')) throw error;
    throw new Error('the server asks for a password; set passwordFile', { cause: error });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
    socket.destroy();
  }
}

function toRecord(row: unknown): WorkspaceRecord {
  const id = stringAt(row, 'id')?.trim();
  if (id === undefined) {
    throw new Error(
      valueAt(row, 'id') === null ? 'the query gives a row whose id is NULL' : 'the query gives no column id',
    );
  }
  const phase = phaseNamed(stringAt(row, 'phase'));
  const idle = phase === 'stopped' || phase === 'failed';
  const since = idle ? parseTime(stringAt(row, 'stopped_at')) : undefined;
  const [workspaceName, ownerName] = [stringAt(row, 'name'), stringAt(row, 'owner')];
  const record = { id, home: '', key: id, phase, idle, since, workspaceName, ownerName };
  return phase === 'failed' ? { ...record, failure: reportedFailure('', since) } : record;
}

/** PostgreSQL's ISO style, whose offset may lack its minutes. A time without a zone is taken as UTC. */
function parseTime(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const time = timeAt(text) ?? timeAt(`${text}:00`) ?? timeAt(`${text}Z`);
  if (time === undefined) throw new Error('the column stopped_at is not a timestamp; convert it with to_timestamp()');
  return time;
}
