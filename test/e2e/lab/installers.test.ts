import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { output } from '../../lab/daemon.ts';
import { installRelease } from '../../lab/installers.ts';
import { testLab } from '../../lab/scope.ts';

// A local server stands in for the projects' release pages.
test('installs an official release only if it matches its checksum', async () => {
  const lab = testLab();
  lab.write('tool-1.0/tool', 'the program');
  await output('tar', ['-czf', 'tool.tar.gz', 'tool-1.0'], { cwd: lab.folder });
  const archive = readFileSync(join(lab.folder, 'tool.tar.gz'));
  const sum = createHash('sha256').update(archive).digest('hex');
  const files: Record<string, string | Buffer> = {
    '/tool.tar.gz': archive,
    '/good': `${'0'.repeat(64)}  other.tar.gz\n${sum}  tool.tar.gz\n`,
    '/bad': '0'.repeat(64),
  };
  const port = await lab.port();
  const server = createServer((request, response) => response.end(files[request.url!]));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  lab.defer(() => server.close().closeAllConnections());
  const install = (list: string) =>
    installRelease(
      { url: `http://127.0.0.1:${port}/tool.tar.gz`, checksums: `http://127.0.0.1:${port}/${list}` },
      join(lab.folder, list),
    );

  await install('good');
  expect(readFileSync(join(lab.folder, 'good/tool'), 'utf8')).toBe('the program');
  await expect(install('bad')).rejects.toThrow('does not match its published checksum');
  expect(existsSync(join(lab.folder, 'bad'))).toBe(false);
});
