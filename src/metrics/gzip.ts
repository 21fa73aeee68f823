/** Joins parts that were compressed apart into one gzip stream, so that only a part that changes is compressed again. */
import { constants, crc32, deflateRawSync } from 'node:zlib';

/** RFC 1952: the magic number, deflate, and no name, time or system. */
const HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
const LAST_BLOCK = deflateRawSync('');

/** It ends on a whole byte, and leaves the stream open. */
export function deflatePart(text: Buffer): Buffer {
  return deflateRawSync(text, { level: constants.Z_BEST_SPEED, finishFlush: constants.Z_SYNC_FLUSH });
}

export function gzipOf(parts: readonly { readonly text: Buffer; readonly deflated: Buffer }[]): Buffer {
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(parts.reduce((sum, { text }) => crc32(text, sum), 0));
  trailer.writeUInt32LE(parts.reduce((sum, { text }) => sum + text.length, 0) % 2 ** 32, 4);
  return Buffer.concat([HEADER, ...parts.map(({ deflated }) => deflated), LAST_BLOCK, trailer]);
}
