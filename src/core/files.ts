import { createReadStream } from 'node:fs';
import { describeError } from './errors.ts';

const SECRET_LIMIT_BYTES = 64 * 1024;

/** Tells from a file's first two bytes how an editor or PowerShell saved it, with or without a byte-order mark. */
export function encodingOf([first, second]: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second !== 0) ? 'utf-16be' : 'utf-8';
}

/** Reads a whole text file. The error names the file and the cause. */
export async function readText(path: string, limitBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    // `end` is inclusive, so one byte past the limit is read, and an endless file ends there.
    for await (const chunk of createReadStream(path, { end: limitBytes })) {
      if (Buffer.isBuffer(chunk)) chunks.push(chunk);
    }
  } catch (error) {
    throw new Error(`${path}: ${describeError(error)}`, { cause: error });
  }
  const bytes = Buffer.concat(chunks);
  if (bytes.length > limitBytes) throw new Error(`${path}: larger than the limit of ${limitBytes / 1024} KiB`);
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** Reads a password or token without its line ending. Call it at each use, so that a rotation needs no restart. */
export async function readSecret(path: string): Promise<string> {
  const secret = (await readText(path, SECRET_LIMIT_BYTES)).replace(/(?<![\r\n])[\r\n]+$/, '');
  if (secret === '') throw new Error(`${path}: the file is empty`);
  return secret;
}
