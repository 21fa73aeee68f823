import { createReadStream } from 'node:fs';
import { homedir } from 'node:os';
import { text } from 'node:stream/consumers';
import { describeError } from './errors.ts';
import { decoded, limited } from './streams.ts';

const SECRET_LIMIT_BYTES = 64 * 1024;

/** Undefined for a user with no passwd entry and no HOME, as in a container under crun. */
export function homeFolder(): string | undefined {
  try {
    return homedir();
  } catch {
    return undefined;
  }
}

/** Reads a whole text file. The error names the file and the cause. */
export async function readText(path: string, limitBytes: number): Promise<string> {
  const tooLarge = `larger than the limit of ${limitBytes / 1024} KiB`;
  try {
    return await text(decoded(limited(createReadStream(path), limitBytes, tooLarge)));
  } catch (error) {
    throw new Error(`${path}: ${describeError(error)}`, { cause: error });
  }
}

/** Reads a password or token without its line ending. Call it at each use, so that a rotation needs no restart. */
export async function readSecret(path: string): Promise<string> {
  const secret = (await readText(path, SECRET_LIMIT_BYTES)).replace(/(?<![\r\n])[\r\n]+$/, '');
  if (secret === '') throw new Error(`${path}: the file is empty`);
  return secret;
}
