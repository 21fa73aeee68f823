import * as z from 'zod';
import { type Address, formatAddress, parseAddress } from '../core/address.ts';
import { duration, filePath, flag, number, type Parsed, parsedBy, text, uniqueNames } from '../core/fields.ts';
import { subjectLabelsField } from '../core/labels.ts';
import { parseQuantity } from '../core/quantity.ts';

export const DEFAULT_PORT = 26_379;

export interface SentinelAddress extends Address {
  /** Whether it was written with `rediss://`. */
  readonly secure: boolean;
}

export type TlsConfig = Parsed<typeof tlsSchema>;
export type SentinelConfig = Parsed<typeof sentinelSchema>[number] & { readonly password?: string | undefined };
export type GroupConfig = Omit<SentinelConfig, 'addresses'>;

/** Reads `host`, `host:port` or a `redis://` or `rediss://` URL, as other Redis tools take them. */
export function parseSentinelAddress(written: string): SentinelAddress {
  const [prefix = '', scheme = 'redis'] = /^([a-z+-]{1,20}):\/\//i.exec(written) ?? [];
  if (!/^(?:redis|valkey)s?$|^tcp$/i.test(scheme)) {
    throw new Error(`${scheme}:// is not supported; write host:port, redis://host:port or rediss://host:port`);
  }
  // Checked before any message repeats the text: a query can hold a password.
  if (written.includes('?')) throw new Error('an address takes no options; give them with their own keys');
  if (written.includes(',')) throw new Error('give each address as an item of the list, with no commas inside it');
  // A sentinel has no databases, but URLs often end in /0.
  const address = parseAddress(written.slice(prefix.length).replace(/\/0?$/, ''), DEFAULT_PORT);
  return { ...address, secure: /^(?:redis|valkey)s$/i.test(scheme) };
}

function uniqueAddresses(addresses: readonly Address[], context: z.RefinementCtx): void {
  const seen = new Set<string>();
  addresses.map(formatAddress).forEach((address, index) => {
    if (seen.has(address)) context.addIssue({ code: 'custom', path: [index], message: `${address} is listed twice` });
    seen.add(address);
  });
}

function tlsSchema(folder: string) {
  return z
    .strictObject({
      caFile: filePath(folder).optional().describe("The CA to trust, in PEM. Default: Node.js's own list."),
      certFile: filePath(folder).optional().describe('A client certificate, in PEM.'),
      keyFile: filePath(folder).optional().describe("The client certificate's key, in PEM."),
      serverName: text().optional().describe('The name that certificates must have. Default: the host of the address.'),
      insecureSkipVerify: flag().optional().describe('Accepts any certificate.'),
    })
    .refine(({ certFile, keyFile }) => (certFile === undefined) === (keyFile === undefined), {
      message: 'certFile and keyFile go together; give both or neither',
    });
}

function parseSize(size: string | number): number {
  const bytes = parseQuantity(String(size).trim()) ?? 0;
  if (bytes < 1) throw new Error(`"${String(size).slice(0, 40)}" is not a size; write it as in 64Mi, 1Gi or 500k`);
  return bytes;
}

const expectSchema = z.strictObject({
  shards: z.array(text()).optional().describe('The shards that the sentinels must monitor. They may monitor more.'),
  replicas: number({ whole: true }).optional().describe('The minimum number of live replicas of each shard.'),
  sentinels: number({ min: 1, whole: true }).optional().describe('The exact number of live sentinels of each shard.'),
});

const maxLagSchema = z.strictObject({
  time: duration({ min: 1000 }).prefault('30s').describe('Since the replica last confirmed what it has.'),
  bytes: z
    .union([z.number(), z.string()], 'expected a size, such as 64Mi')
    .transform(parsedBy(parseSize))
    .prefault('64Mi')
    .describe('Written by the master and not confirmed by the replica.'),
});

/** The keys of a group that do not say where it is. */
export function groupKeys(folder: string) {
  return {
    labels: subjectLabelsField,
    username: text().optional().describe('The ACL user. Default: the default user.'),
    passwordFile: filePath(folder).optional().describe("A file that holds the sentinels' password."),
    tls: tlsSchema(folder).optional().describe('Turns TLS on for every address.'),
    pollInterval: duration({ min: 100, max: 3_600_000 })
      .prefault('5s')
      .describe('How often each sentinel is read. An event causes a read at once.'),
    timeout: duration({ min: 100, max: 60_000 })
      .prefault('3s')
      .describe('How long a sentinel may take to connect or to answer.'),
    expect: expectSchema.prefault({}).describe('What the group should have. Only live servers and sentinels count.'),
    maxLag: maxLagSchema.prefault({}).describe('How far a replica may be behind its master.'),
    perSentinelSeries: flag().prefault(true).describe('False drops each series that has both sentinel and shard.'),
  };
}

export function usernameNeedsPassword(
  { username, passwordFile }: { username?: string; passwordFile?: string },
  context: z.RefinementCtx,
): void {
  if (username === undefined || passwordFile !== undefined) return;
  context.addIssue({ code: 'custom', path: ['username'], message: 'needs a passwordFile beside it' });
}

export function sentinelSchema(folder: string) {
  const group = z
    .strictObject({
      name: text().describe('The name of the group: the label redis_group.'),
      addresses: z
        .array(text().transform(parsedBy(parseSentinelAddress)))
        .min(1, 'needs at least one address')
        .superRefine(uniqueAddresses)
        .describe('Every sentinel, as host, host:port or a redis:// or rediss:// URL. A name may stand for several.'),
      ...groupKeys(folder),
    })
    .superRefine(usernameNeedsPassword);
  return z.array(group).superRefine(uniqueNames).describe('Groups of sentinels that monitor the same shards.');
}
