// Preloaded into the exporter, since a test cannot add names to DNS. It answers from the JSON file in $FAKE_HOSTS.
import dns from 'node:dns/promises';
import { readFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { isIP } from 'node:net';

dns.lookup = async (host) => {
  const addresses = JSON.parse(readFileSync(process.env.FAKE_HOSTS, 'utf8'))[host];
  if (addresses === 'hang') return new Promise(() => {});
  if (!addresses) throw Object.assign(new Error(`getaddrinfo ENOTFOUND ${host}`), { code: 'ENOTFOUND' });
  return addresses.map((address) => ({ address, family: isIP(address) }));
};
syncBuiltinESMExports();
