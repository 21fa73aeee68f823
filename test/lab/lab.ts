import { chmodSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Daemon, type SpawnOptions } from './daemon.ts';
import { reservePort } from './ports.ts';

/** Owns a scratch folder, ports on loopback and the processes started in it. `stop` ends them all. */
export class Lab {
  readonly folder = mkdtempSync(join(tmpdir(), 'driftwatch-'));
  readonly #cleanups: (() => unknown)[] = [];

  constructor() {
    // PostgreSQL runs as another user under root, and must reach its own folder.
    chmodSync(this.folder, 0o711);
  }

  /** Registers something to undo at `stop`. The latest is undone first. */
  defer(cleanup: () => unknown) {
    this.#cleanups.push(cleanup);
  }

  async port() {
    const { port, lock } = await reservePort();
    this.defer(() => lock.close());
    return port;
  }

  /** Writes a file in the scratch folder, in one step, and gives its path. Anything but text or bytes becomes JSON. */
  write(name: string, content: unknown) {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(`${path}.new`, isRaw ? content : JSON.stringify(content, null, 2));
    renameSync(`${path}.new`, path);
    return path;
  }

  spawn(path: string, args: string[], options: SpawnOptions = {}) {
    const daemon = new Daemon(path, args, { cwd: this.folder, ...options });
    this.defer(() => daemon.kill());
    return daemon;
  }

  async stop() {
    // One at a time, so that what is still being started meanwhile is ended too.
    while (this.#cleanups.length > 0) await this.#cleanups.pop()!();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
