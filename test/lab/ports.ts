import { randomInt } from 'node:crypto';
import { createSocket, type Socket } from 'node:dgram';
import { createServer } from 'node:net';

function canListen(port: number) {
  return new Promise<boolean>((resolve) => {
    const server = createServer().once('error', () => resolve(false));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve(true)));
  });
}

/**
 * Reserves a TCP port, even while its server is down. The lock is the UDP port of the same number, which every lab on
 * the machine respects and the kernel frees when the holder dies. The range lies below the ports that the kernel
 * gives to outgoing connections.
 */
export async function reservePort(): Promise<{ port: number; lock: Socket }> {
  for (let tries = 0; tries < 1000; tries++) {
    const port = randomInt(12_000, 32_000);
    const lock = createSocket('udp4').unref();
    const locked = await new Promise<boolean>((resolve) => {
      lock.once('error', () => resolve(false)).bind(port, '127.0.0.1', () => resolve(true));
    });
    if (locked && (await canListen(port))) return { port, lock };
    lock.close();
  }
  throw new Error('No free port between 12000 and 32000');
}
