/** A real PostgreSQL on loopback, which asks every user for a password. */
import { chmodSync, chownSync, copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';
import { output } from './daemon.ts';
import type { Lab } from './lab.ts';
import { IS_ROOT, program } from './programs.ts';

const NOBODY = 65_534;
const ADMIN_PASSWORD = 'lab-admin';

/** The columns of Che 7's schema that driftwatch reads. */
export const CHE_TABLES = `
  CREATE TABLE workspace (id text PRIMARY KEY, name text);
  CREATE TABLE che_k8s_runtime (workspace_id text PRIMARY KEY, namespace text, status text);
  CREATE TABLE che_workspace_activity (workspace_id text PRIMARY KEY, last_stopped bigint);`;

export async function startPostgres(lab: Lab, tls?: { certFile: string; keyFile: string }) {
  const port = await lab.port();
  const folder = join(lab.folder, `postgres-${port}`);
  const data = join(folder, 'data');
  // PostgreSQL refuses to run as root.
  const options = { cwd: folder, uid: IS_ROOT ? NOBODY : undefined };
  function own(path: string, mode: number) {
    chmodSync(path, mode);
    if (IS_ROOT) chownSync(path, NOBODY, NOBODY);
    return path;
  }
  function copy(path: string, name: string) {
    copyFileSync(path, join(folder, name));
    return own(join(folder, name), 0o600);
  }
  mkdirSync(folder);
  own(folder, 0o700);
  const passwordFile = own(lab.write(`postgres-${port}/password`, ADMIN_PASSWORD), 0o600);
  const access = ['--username=admin', `--pwfile=${passwordFile}`, '--auth=scram-sha-256'];
  await output(program('initdb'), [...access, '--no-sync', '--no-locale', '--encoding=UTF8', data], options);

  const settings = {
    listen_addresses: '127.0.0.1',
    port,
    unix_socket_directories: '',
    fsync: 'off',
    shared_buffers: '16MB',
    ...(tls && { ssl: 'on', ssl_cert_file: copy(tls.certFile, 'tls.crt'), ssl_key_file: copy(tls.keyFile, 'tls.key') }),
  };
  const flags = Object.entries(settings).map(([key, value]) => `--${key}=${value}`);
  const daemon = lab.spawn(program('postgres'), ['-D', data, ...flags], options);
  // SIGQUIT, since after SIGKILL its children and its shared memory would stay behind.
  const kill = () => daemon.kill('SIGQUIT');
  lab.defer(kill);

  /** A session of the admin, which the caller ends. */
  async function connect(database = 'postgres') {
    const client = new Client({ host: '127.0.0.1', port, user: 'admin', password: ADMIN_PASSWORD, database });
    client.on('error', () => {});
    await client.connect();
    return client;
  }
  async function sql(text: string, database?: string) {
    const client = await connect(database);
    return client.query(text).finally(() => client.end());
  }
  const ready = () => daemon.ready(() => sql('SELECT 1'));
  await ready();

  return {
    port,
    daemon,
    connect,
    sql,
    kill,
    async start() {
      daemon.start();
      await ready();
    },
    /** Makes a database, and a user of the same name with no rights but those that `setup` grants. */
    async database(name: string, setup: string) {
      const password = `${name}-p@ss w/%rd&+`;
      await sql(`CREATE DATABASE ${name}`);
      await sql(`CREATE USER ${name} PASSWORD '${password}'; ${setup}`, name);
      return {
        password,
        /** The `database` of a platform. */
        settings: {
          url: `postgres://${name}@127.0.0.1:${port}/${name}`,
          passwordFile: lab.write(`${name}.password`, `${password}\n`),
        },
        sql: (text: string) => sql(text, name),
      };
    },
  };
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;
