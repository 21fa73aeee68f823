import { expect, test } from 'vitest';
import { readSecret, readText } from '../../src/core/files.ts';
import { suiteLab } from '../lab/scope.ts';

const lab = suiteLab();

test.each([
  ['no line ending', Buffer.from('pässword ')],
  ['LF', Buffer.from('pässword \n')],
  ['CRLF and a byte-order mark', Buffer.from('\ufeffpässword \r\n')],
  ['UTF-16 from PowerShell', Buffer.from('\ufeffpässword \r\n', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('\ufeffpässword \n', 'utf16le').swap16()],
  ['UTF-16 with no mark', Buffer.from('pässword \n', 'utf16le')],
])('reads a secret saved with %s', async (name, bytes) => {
  expect(await readSecret(lab.write(name, bytes))).toBe('pässword ');
});

test('names the file and the cause', async () => {
  await expect(readSecret(lab.write('blank', '\n'))).rejects.toThrow(/blank: the file is empty$/);
  await expect(readSecret(`${lab.folder}/none`)).rejects.toThrow(/none: no such file$/);
  await expect(readSecret(lab.folder)).rejects.toThrow(/: is a folder, not a file$/);
});

test('takes a file at the limit, and stops reading an endless one just past it', async () => {
  expect(await readText(lab.write('full', 'x'.repeat(1024)), 1024)).toHaveLength(1024);
  await expect(readText('/dev/zero', 1024)).rejects.toThrow('/dev/zero: larger than the limit of 1 KiB');
});
