import { type ChildProcess, spawn } from 'node:child_process';
import { basename } from 'node:path';
import { environmentFor, onPath } from './programs.ts';
import { until } from './wait.ts';

export interface SpawnOptions {
  env?: Record<string, string | undefined>;
  cwd?: string;
  /** Runs it as this user and group id; for root only. */
  uid?: number;
}

const setpriv = process.platform === 'linux' ? onPath('setpriv') : undefined;

function launch(path: string, args: string[], { env, cwd, uid }: SpawnOptions) {
  // With setpriv, the kernel ends the child if this process dies, even by SIGKILL.
  const [command, words] = setpriv ? [setpriv, ['--pdeathsig', 'KILL', path, ...args]] : [path, args];
  return spawn(command, words, { cwd, uid, gid: uid, env: { ...process.env, ...environmentFor(path), ...env } });
}

/** Runs a program to its end. It does not throw for an exit status. */
export function run(path: string, args: string[], options: SpawnOptions & { input?: string | Buffer } = {}) {
  return new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve, reject) => {
    const child = launch(path, args, options);
    const seen = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (seen.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (seen.stderr += text));
    child.stdin.on('error', () => {}).end(options.input);
    child.once('error', reject).once('close', (code) => resolve({ code, ...seen }));
  });
}

/** Runs a program that must succeed, and gives its standard output. */
export async function output(...call: Parameters<typeof run>) {
  const { code, stdout, stderr } = await run(...call);
  if (code !== 0) throw new Error(`${basename(call[0])} ${call[1].join(' ')} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** A server process that can be killed, frozen and started again. */
export class Daemon {
  /** The last megabyte or so of its standard output and error. */
  log = '';
  /** Its exit status, or the signal that ended it. */
  exited!: Promise<number | string>;
  #child!: ChildProcess;

  constructor(
    readonly path: string,
    readonly args: string[],
    readonly options: SpawnOptions = {},
  ) {
    this.start();
  }

  get pid() {
    return this.#child.pid!;
  }

  get running() {
    return this.#child.pid !== undefined && this.#child.exitCode === null && this.#child.signalCode === null;
  }

  /** Starts it again after `kill`. */
  start() {
    const child = launch(this.path, this.args, this.options);
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        this.log = (this.log.length > 2 ** 21 ? this.log.slice(-(2 ** 20)) : this.log) + text;
      });
    }
    this.exited = new Promise((resolve) => {
      child.once('exit', (code, signal) => resolve(code ?? signal!)).once('error', (error) => resolve(error.message));
    });
    this.#child = child;
  }

  /** Waits until `probe` passes. If the process ends first, or time runs out, the error holds its log. */
  async ready(probe: () => unknown, timeout = 90_000) {
    const name = basename(this.path);
    try {
      await until(`${name} to be ready`, async () => !this.running || (await probe()), { timeout, interval: 50 });
      if (!this.running) throw new Error(`${name} ended with ${await this.exited}`);
    } catch (error) {
      throw new Error(`${(error as Error).message}\n${this.log.slice(-3000)}`, { cause: error });
    }
  }

  /** SIGSTOP freezes it and SIGCONT thaws it. */
  signal(signal: NodeJS.Signals) {
    this.#child.kill(signal);
  }

  kill(signal: NodeJS.Signals = 'SIGKILL') {
    this.signal(signal);
    return this.exited;
  }
}
