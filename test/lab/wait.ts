import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Tries `probe` until it gives something truthy, and returns that. A throw counts as "not yet". */
export async function until<T>(what: string, probe: () => T | Promise<T>, { timeout = 60_000, interval = 100 } = {}) {
  const deadline = Date.now() + timeout;
  let cause: unknown;
  do {
    try {
      const value = await probe();
      if (value) return value;
      cause = undefined;
    } catch (error) {
      cause = error;
    }
    await sleep(interval);
  } while (Date.now() < deadline);
  throw new Error(`Waited ${timeout / 1000} s for ${what}${cause instanceof Error ? `: ${cause.message}` : ''}`);
}

export function accepts(port: number, host = '127.0.0.1') {
  return new Promise<boolean>((resolve) => {
    const socket = connect(port, host);
    socket.once('error', () => resolve(false));
    socket.once('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}
