import { readFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { beforeAll, describe, expect, test } from 'vitest';
import { postgresReader } from '../../../src/workspaces/source/postgres.ts';
import { createAuthority } from '../../lab/certificates.ts';
import { driftwatch, startExporter } from '../../lab/exporter.ts';
import { CHE_TABLES, type Postgres, startPostgres } from '../../lab/postgres.ts';
import { startRelay, startTcpServer } from '../../lab/relay.ts';
import { suiteLab, testLab } from '../../lab/scope.ts';
import { ago, claim, configMap, deployment, labelled, pod } from '../../workspaces/fixtures.ts';
import { asList, lookAt, lookAtFile } from '../../workspaces/look.ts';

const lab = suiteLab();
let postgres: Postgres;
let che: Awaited<ReturnType<Postgres['database']>>;
let caFile: string;

const of = (id: string, meta = {}) => ({ labels: labelled.che7(id), ...meta });
const lost = deployment('lost', of('lost'));
const lookAtChe = (objects: Parameters<typeof lookAtFile>[1], database: object = che.settings, settings = {}) =>
  lookAtFile(lab, objects, { platforms: [{ type: 'che7', database, ...settings }] });

/** Che's tables, with the rights that the manual gives. */
function cheDatabase(name: string, rows: string) {
  const grants = /```sql\n([^`]+)```/.exec(readFileSync('docs/platforms.md', 'utf8'))![1]!;
  return postgres.database(name, CHE_TABLES + grants.replaceAll('driftwatch', name) + rows);
}

beforeAll(async () => {
  const authority = await createAuthority(lab);
  caFile = authority.caFile;
  postgres = await startPostgres(lab, await authority.issue('postgres'));
  const stoppedAt = (age: string) => Date.parse(ago(age));
  che = await cheDatabase(
    'che',
    `INSERT INTO workspace VALUES ('running'), ('starting'), ('stopping'), ('stopped'), ('kept'), ('recent');
     INSERT INTO che_k8s_runtime VALUES ('running', '', 'RUNNING'), ('starting', '', 'STARTING'), ('stopping', '', 'STOPPING');
     INSERT INTO che_workspace_activity VALUES ('starting', ${stoppedAt('9d')}), ('stopped', ${stoppedAt('1h')}), ('recent', ${stoppedAt('1m')});`,
  );
});

describe('che7', () => {
  test('finds what the database has forgotten or stopped, and nothing else', async () => {
    const { findings } = await lookAtChe([
      ['running', 'starting', 'stopping', 'stopped', 'recent'].map((id) => deployment(id, of(id))),
      [
        configMap('gateway', of('running', { namespace: 'che' })),
        claim('kept', of('kept')),
        claim('claim-che-workspace'),
      ],
      [
        pod('mkdir-kept', of('kept')),
        pod('mkdir-gone', of('gone')),
        pod('rm-deleted', of('deleted', { created: ago('1m') })),
      ],
      [lost, configMap('lost-gateway', of('lost', { namespace: 'che' }))],
    ]);
    expect(findings.filter(({ check }) => check !== 'stuck-workspace')).toMatchObject([
      { reason: 'stopped', since: ago('1h'), subject: { platform: 'che7', workspace_id: 'stopped' } },
      { reason: 'untracked', subject: { workspace_namespace: 'team-a', workspace_id: 'lost' } },
    ]);
  });

  test('gives names and owners once the rest of the rights in the manual are granted', async () => {
    const { settings, sql } = await cheDatabase(
      'named',
      `ALTER TABLE workspace ADD accountid text; CREATE TABLE account (id text, name text, type text);
       INSERT INTO account VALUES ('a1', 'ann'); INSERT INTO workspace VALUES ('lost', 'thesis', 'a1');`,
    );
    const details = async () => (await lookAtChe([lost], settings)).findings[0]!.details;
    expect(await details()).toEqual({ objects: ['Deployment/lost'] });
    const [, grants] = [...readFileSync('docs/platforms.md', 'utf8').matchAll(/```sql\n([^`]+)```/g)];
    await sql(grants![1]!.replaceAll('driftwatch', 'named'));
    expect(await details()).toMatchObject({ name: 'thesis', owner: 'ann' });
  });

  test('takes an old rm- pod for a blocked cleanup, unless it succeeded', async () => {
    const pods = ['Pending', 'Failed', 'Succeeded'].map((phase) => pod(`rm-${phase}`, of(phase, { phase })));
    expect((await lookAtChe([pods])).found).toEqual(['cleanup-blocked/stuck Failed', 'cleanup-blocked/stuck Pending']);
  });

  test('serves several clusters with one connection', async () => {
    let connections = 0;
    const relay = await startTcpServer(lab, (socket) => {
      connections++;
      socket.pipe(connect(postgres.port, '127.0.0.1').on('error', () => {})).pipe(socket);
    });
    const file = lab.write('shared.json', asList([lost]));
    const database = { ...che.settings, url: `postgres://che@${relay.address}/che` };
    const { findings, sources } = await lookAt({
      clusters: ['east', 'west', 'other'].map((name) => ({ name, file })),
      platforms: [{ type: 'che7', database, clusters: ['east', 'west'] }],
    });
    expect(findings.map(({ subject }) => subject.workspace_cluster)).toEqual(['east', 'west']);
    expect(sources.filter(({ source }) => source === 'platform')).toMatchObject([{ target: 'che7', up: true }]);
    expect(connections).toBe(1);
  });

  test('verifies the certificate of the server', async () => {
    const url = `${che.settings.url}?sslmode=verify-full`;
    expect((await lookAtChe([lost], { ...che.settings, url })).errors).toEqual([
      expect.stringContaining('certificate'),
    ]);
    expect((await lookAtChe([lost], { ...che.settings, url: `${url}&sslrootcert=${caFile}` })).found).toHaveLength(1);
  });

  test('takes sslmode=require as psql does, for encryption alone', async () => {
    const url = `${che.settings.url}?sslmode=require`;
    expect((await lookAtChe([lost], { ...che.settings, url })).found).toHaveLength(1);
  });

  test('believes an empty database only with allowEmpty', async () => {
    const { settings } = await cheDatabase('empty', '');
    expect(await lookAtChe([lost], settings)).toMatchObject({
      found: [],
      errors: [expect.stringContaining('allowEmpty')],
    });
    expect((await lookAtChe([lost], settings, { allowEmpty: 'true' })).found).toHaveLength(1);
  });

  test('refuses a list that row security would cut short', async () => {
    const { settings } = await cheDatabase(
      'partial',
      `INSERT INTO workspace VALUES ('a'), ('lost');
       ALTER TABLE workspace ENABLE ROW LEVEL SECURITY; CREATE POLICY few ON workspace USING (id = 'a');`,
    );
    expect(await lookAtChe([lost], settings)).toMatchObject({
      found: [],
      errors: [expect.stringContaining('row-level security')],
    });
  });

  test.each([
    ['a wrong password', () => lab.write('wrong.password', 'wrong-secret'), 'password authentication failed'],
    ['no password', () => undefined, 'set passwordFile'],
    ['a password file that is not there', () => '/nonexistent', '/nonexistent: no such file'],
  ])('check exits 3 on %s, and names the cause', async (_, passwordFile, cause) => {
    const platforms = [{ type: 'che7', database: { url: che.settings.url, passwordFile: passwordFile() } }];
    const files = [
      '--config.file',
      lab.write('check.yaml', { workspaces: { platforms } }),
      '--from-file',
      lab.write('lost.json', lost),
    ];
    const { code, stdout, stderr } = await driftwatch(['check', ...files]);
    expect([code, stderr]).toEqual([3, expect.stringContaining(cause)]);
    expect(stdout + stderr).not.toMatch(/untracked|secret/);
  });
});

describe('a custom query', () => {
  let portal: typeof che;
  beforeAll(async () => {
    portal = await postgres.database(
      'portal',
      `CREATE TABLE box (id bigint, state text, at timestamp); GRANT ALL ON box TO portal;
       INSERT INTO box VALUES (9007199254740993, 'Running', NULL), (2, 'STOPPED', '${ago('1h')}');
       ALTER USER portal SET TimeZone = 'Asia/Kolkata'; ALTER USER portal SET DateStyle = 'German';`,
    );
  });
  const boxes = ['9007199254740993', '2', '3'].map((id) => pod(`box-${id}`, { labels: { box: id } }));
  const ask = (query: string) =>
    lookAtFile(lab, boxes, {
      platforms: [{ type: 'custom', name: 'boxes', idLabel: 'box', database: { ...portal.settings, query } }],
    });

  test.each(['at', "at AT TIME ZONE 'UTC'"])('gives ids of any size, phases, and the stop time %s', async (time) => {
    expect((await ask(`SELECT id, state AS phase, ${time} AS stopped_at FROM box; \n`)).findings).toMatchObject([
      { reason: 'stopped', since: ago('1h'), subject: { workspace_id: '2' } },
      { reason: 'untracked', subject: { workspace_id: '3' } },
    ]);
  });

  test.each([
    ['SELECT state FROM box -- no id', 'no column id'],
    ['SELECT NULL AS id', 'id is NULL'],
    ['SELECT id, state AS phase, 5 AS stopped_at FROM box', 'stopped_at is not a timestamp'],
    ['SELECT id FROM boxes', 'relation "boxes" does not exist'],
    ['SELECT id FROM box FOR UPDATE', 'read-only transaction'],
    ['SELECT 1 AS id) AS a; COMMIT; DELETE FROM box; SELECT * FROM (SELECT 1 AS id', 'multiple commands'],
  ])('refuses %j', async (query, cause) => {
    expect(await ask(query)).toMatchObject({ found: [], errors: [expect.stringContaining(cause)] });
    expect((await portal.sql('SELECT * FROM box')).rowCount).toBe(2);
  });

  test('reads one record again, with the id as data', async () => {
    const reader = postgresReader(portal.settings, 'SELECT id, state AS phase FROM box', 30_000);
    const { signal } = new AbortController();
    const answers = await reader.lookUp(['2', "3' OR '1' = '1", '3,2'], signal);
    expect([...answers.values()]).toMatchObject([{ id: '2', idle: true }, 'gone', 'gone']);
  });
});

function flood(socket: Socket) {
  socket.write(Buffer.alloc(2 ** 20, 0x7f), (error) => error || flood(socket));
}

// No real server does these things.
test.each([
  [
    'sends garbage',
    (socket: Socket) => socket.write(Buffer.from('R\0\0\0\x08\0\0\x7f\x7f', 'latin1')),
    '30s',
    'not in the PostgreSQL protocol',
  ],
  ['never stops sending', flood, '1m', 'larger than 128 MiB'],
  ['says nothing', () => {}, '500ms', 'no answer within 500ms'],
])('has no orphan when the peer %s', async (_, misbehave, timeout, cause) => {
  const peer = await startTcpServer(testLab(), (socket) => socket.once('data', () => misbehave(socket)));
  const seen = await lookAtChe([lost], { url: `postgres://che@${peer.address}/che` }, { timeout });
  expect(seen).toMatchObject({ found: [], errors: [expect.stringContaining(cause)] });
  await expect.poll(() => peer.sockets.size).toBe(0);
});

test('says that the database is down, shows no orphan, and recovers, through every fault', async () => {
  const own = testLab();
  const relay = await startRelay(own, postgres.port);
  const database = { ...che.settings, url: `postgres://che@${relay.address}/che` };
  const exporter = await startExporter(own, {
    workspaces: {
      clusters: [{ name: 'east', file: own.write('dump.json', asList([lost, deployment('running', of('running'))])) }],
      platforms: [{ type: 'che7', database, pollInterval: '200ms', timeout: '2s' }],
    },
  });
  async function state() {
    const scrape = await exporter.scrape();
    const orphans = scrape
      .series('driftwatch_finding_since_timestamp_seconds', { check: 'orphaned-workspace' })
      .map(({ labels }) => labels.workspace_id);
    const total = scrape.value('driftwatch_orphaned_workspaces', { reason: 'untracked' });
    return { up: scrape.value('driftwatch_source_up', { target: 'che7' }), total, orphans };
  }
  async function through(fault: () => unknown, cause: RegExp, restore: () => unknown) {
    await fault();
    await expect
      .poll(async () => (await exporter.report()).sources.find(({ target }) => target === 'che7')?.error)
      .toMatch(cause);
    expect(await state()).toEqual({ up: 0, total: undefined, orphans: [] });
    await restore();
    await expect.poll(state).toEqual({ up: 1, total: 1, orphans: ['lost'] });
  }

  await through(postgres.kill, /PostgreSQL at 127.0.0.1:\d+\/che: /, () => postgres.start());
  await through(
    () => postgres.daemon.signal('SIGSTOP'),
    /no answer within 2s/,
    () => postgres.daemon.signal('SIGCONT'),
  );
  await through(
    () => relay.silence(),
    /no answer within 2s/,
    () => relay.restore(),
  );

  const migration = await postgres.connect('che');
  const waiting = async () =>
    (await postgres.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'")).rowCount;
  await through(
    () => migration.query('BEGIN; LOCK workspace'),
    /no answer within 2s/,
    async () => {
      await expect.poll(waiting, { message: 'the server ends the query too' }).toBe(0);
      await migration.end();
    },
  );

  await through(
    () => postgres.sql("ALTER USER che PASSWORD 'rotated-secret'"),
    /authentication failed/,
    () => lab.write('che.password', 'rotated-secret'),
  );
  expect(exporter.daemon.log).not.toContain(che.password);
  expect(exporter.daemon.log).not.toContain('rotated-secret');
});
