/** The web configuration file of Prometheus's exporter-toolkit: TLS, client certificates and basic auth. */
import { validateHeaderValue } from 'node:http';
import { dirname, resolve } from 'node:path';
import { createSecureContext, type SecureContextOptions } from 'node:tls';
import * as z from 'zod';
import { readDocument } from '../config/document.ts';
import { describeError, UsageError } from '../core/errors.ts';
import { flag, parsedBy, text } from '../core/fields.ts';
import { readText } from '../core/files.ts';

const PEM_LIMIT_BYTES = 4 * 1024 * 1024;
const VERSIONS = { TLS10: 'TLSv1', TLS11: 'TLSv1.1', TLS12: 'TLSv1.2', TLS13: 'TLSv1.3' } as const;
const CURVES = { CurveP256: 'P-256', CurveP384: 'P-384', CurveP521: 'P-521', X25519: 'X25519' } as const;
const CLIENT_AUTH = {
  NoClientCert: { request: false, require: false, verify: false },
  RequestClientCert: { request: true, require: false, verify: false },
  RequireAnyClientCert: { request: true, require: true, verify: false },
  RequireClientCert: { request: true, require: true, verify: false },
  VerifyClientCertIfGiven: { request: true, require: false, verify: true },
  RequireAndVerifyClientCert: { request: true, require: true, verify: true },
} as const;
const HEADERS = [
  'Content-Security-Policy',
  'Strict-Transport-Security',
  'X-Content-Type-Options',
  'X-Frame-Options',
  'X-XSS-Protection',
] as const;

export interface ClientPolicy {
  readonly request: boolean;
  readonly require: boolean;
  readonly verify: boolean;
  /** Undefined admits any name. An empty list admits no client, as in the exporter-toolkit. */
  readonly allowedNames: readonly string[] | undefined;
}

export interface WebConfig {
  readonly tls?: { readonly context: SecureContextOptions; readonly clients: ClientPolicy };
  /** bcrypt hashes by user name. Empty lets everyone in. */
  readonly users: ReadonlyMap<string, string>;
  readonly headers: Readonly<Record<string, string>>;
}

export const OPEN_WEB_CONFIG: WebConfig = { users: new Map(), headers: {} };

/** The value that `table` gives for one of its keys. */
function oneOf<T>(table: Readonly<Record<string, T>>): z.ZodType<T, string> {
  return z.string().transform(
    parsedBy((name: string) => {
      const value = new Map(Object.entries(table)).get(name);
      if (value === undefined) throw new Error(`must be one of: ${Object.keys(table).join(', ')}`);
      return value;
    }),
  );
}

/** From Go's name for a TLS 1.2 suite to OpenSSL's. Those of TLS 1.3 have one name in both. */
function opensslCipher(name: string): string {
  if (/^TLS_(?:AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256)$/.test(name)) return name;
  const [, signature, cipher] =
    /^TLS_ECDHE_(RSA|ECDSA)_WITH_(AES_128_GCM_SHA256|AES_256_GCM_SHA384|AES_(?:128|256)_CBC_SHA|CHACHA20_POLY1305)(?:_SHA256)?$/.exec(
      name,
    ) ?? [];
  if (cipher === undefined) throw new Error(`"${name.slice(0, 60)}" is not a supported cipher suite`);
  return `ECDHE-${signature}-${cipher.replace('AES_', 'AES').replace('_CBC', '').replaceAll('_', '-')}`;
}

function headerValue(value: string): string {
  validateHeaderValue('the value', value);
  return value;
}

const schema = z.strictObject({
  tls_server_config: z
    .strictObject({
      cert: text().optional(),
      cert_file: text().optional(),
      key: text().optional(),
      key_file: text().optional(),
      client_ca: text().optional(),
      client_ca_file: text().optional(),
      client_auth_type: oneOf<Omit<ClientPolicy, 'allowedNames'>>(CLIENT_AUTH).prefault('NoClientCert'),
      client_allowed_sans: z.array(text()).optional(),
      min_version: oneOf(VERSIONS).prefault('TLS12'),
      max_version: oneOf(VERSIONS).prefault('TLS13'),
      cipher_suites: z.array(z.string().transform(parsedBy(opensslCipher))).default([]),
      curve_preferences: z.array(oneOf(CURVES)).default([]),
      prefer_server_cipher_suites: flag().default(true),
    })
    .superRefine((tls, context) => {
      const refuse = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message });
      const hasAuthority = (tls.client_ca ?? tls.client_ca_file) !== undefined;
      if ((tls.cert ?? tls.cert_file) === undefined) refuse('cert_file', 'is required');
      if ((tls.key ?? tls.key_file) === undefined) refuse('key_file', 'is required');
      if (tls.client_auth_type.verify && !hasAuthority) refuse('client_ca_file', 'is required to verify clients');
      if ((hasAuthority || tls.client_allowed_sans) && !tls.client_auth_type.verify) {
        refuse('client_auth_type', 'verifies no client; set it to RequireAndVerifyClientCert');
      }
    })
    .optional(),
  http_server_config: z
    .strictObject({
      // Accepted so that one file can serve several exporters. Only HTTP/1.1 is spoken.
      http2: flag().optional(),
      headers: z.partialRecord(z.enum(HEADERS), text().transform(parsedBy(headerValue))).default({}),
    })
    .prefault({}),
  basic_auth_users: z
    .record(
      text(),
      z
        .string()
        .regex(
          /^\$2[aby]\$(?:0[4-9]|[12]\d|3[01])\$[./A-Za-z0-9]{53}$/,
          'is not a bcrypt hash; make one with: htpasswd -nBC 10 ""',
        ),
    )
    .default({}),
});

/** Reads the file and the certificates that it names, and proves that they can be used. */
export async function loadWebConfig(path: string): Promise<WebConfig> {
  const file = await readDocument(path, schema);
  const open = { users: new Map(Object.entries(file.basic_auth_users)), headers: file.http_server_config.headers };
  const tls = file.tls_server_config;
  if (!tls) return open;

  const pem = async (inline: string | undefined, name: string | undefined): Promise<string | undefined> =>
    name === undefined ? inline : readText(resolve(dirname(path), name), PEM_LIMIT_BYTES);
  try {
    const context = {
      cert: await pem(tls.cert, tls.cert_file),
      key: await pem(tls.key, tls.key_file),
      ca: await pem(tls.client_ca, tls.client_ca_file),
      minVersion: tls.min_version,
      maxVersion: tls.max_version,
      ciphers: tls.cipher_suites.join(':') || undefined,
      ecdhCurve: tls.curve_preferences.join(':') || undefined,
      honorCipherOrder: tls.prefer_server_cipher_suites,
    };
    // Node takes an empty file for "not given", and for the authority that means every public one.
    for (const part of ['cert', 'key', 'ca'] as const) {
      if (context[part]?.includes('-----BEGIN') === false) throw new Error(`the ${part} is not in PEM form`);
    }
    createSecureContext(context);
    const clients = { ...tls.client_auth_type, allowedNames: tls.client_allowed_sans };
    return { ...open, tls: { context, clients } };
  } catch (error) {
    throw new UsageError(`${path}: tls_server_config: the certificates cannot be used: ${describeError(error)}`);
  }
}
