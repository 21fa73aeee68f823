import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RUNBOOKS_FOLDER } from '../../src/core/runbooks.ts';

const DANGEROUS =
  /SENTINEL (?:FAILOVER|RESET|REMOVE|MONITOR|SET) |REPLICAOF|CONFIG SET|BGSAVE|--rdb|rollout restart|delete/;

test('in the runbooks for Redis, a warning stands right before each command that can cause an outage', () => {
  const dangerous = readdirSync(RUNBOOKS_FOLDER)
    .filter((file) => /^(?:Sentinel|Twemproxy)/.test(file))
    .flatMap((file) => {
      const paragraphs = readFileSync(join(RUNBOOKS_FOLDER, file), 'utf8').split('\n\n');
      return paragraphs.map((text, index) => ({ file, text, before: paragraphs[index - 1] ?? '' }));
    })
    .filter(({ text }) => text.startsWith('```sh') && DANGEROUS.test(text));
  expect(dangerous).not.toEqual([]);
  expect(dangerous.filter(({ before }) => !before.startsWith('**Warning:**'))).toEqual([]);
});
