import { expect, test } from 'vitest';
import { formatAddress, parseAddress } from '../../src/core/address.ts';

test.each([
  ['localhost', 'localhost:26379'],
  ['localhost:1', 'localhost:1'],
  ['::1', '[::1]:26379'],
  ['[::1]', '[::1]:26379'],
  ['[::1]:5', '[::1]:5'],
])('reads %s as %s', (text, address) => {
  expect(formatAddress(parseAddress(text, 26_379))).toBe(address);
});

test.each([
  ['localhost:', 'is not an address'],
  ['local host', 'is not an address'],
  ['[localhost]:1', 'is not an address'],
  ['localhost:70000', 'port 70000 is not between 1 and 65535'],
  ['me:hunter2@localhost', /^an address cannot hold credentials; give them with their own keys$/],
])('refuses %s', (text, message) => {
  expect(() => parseAddress(text, 1)).toThrow(message);
});
