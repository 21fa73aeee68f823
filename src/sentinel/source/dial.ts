import { connect, isIP, type Socket } from 'node:net';
import { connect as connectTls, createSecureContext, type ConnectionOptions } from 'node:tls';
import type { Address } from '../../core/address.ts';
import { describeError, errorCode } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import type { TlsConfig } from '../schema.ts';

const PEM_LIMIT_BYTES = 1024 * 1024;
/** All sockets read into this, and each chunk is copied out at once. */
const buffer = Buffer.allocUnsafe(64 * 1024);

async function readPem(path: string | undefined): Promise<string | undefined> {
  if (path === undefined) return undefined;
  const pem = await readText(path, PEM_LIMIT_BYTES);
  // Node.js takes any text for a list of authorities, and an empty one for "use the defaults".
  if (!pem.includes('-----BEGIN ')) throw new Error(`${path}: not in PEM format`);
  return pem;
}

/** Reads the files anew for each connection, so that a rotation needs no restart. */
export async function loadTls(config: TlsConfig, configuredHost: string): Promise<ConnectionOptions> {
  const [ca, cert, key] = [await readPem(config.caFile), await readPem(config.certFile), await readPem(config.keyFile)];
  const name = config.serverName ?? configuredHost;
  try {
    return {
      secureContext: createSecureContext({ ca, cert, key }),
      servername: isIP(name) ? undefined : name,
      rejectUnauthorized: config.insecureSkipVerify !== true,
    };
  } catch (error) {
    const cause = describeSocketError(error);
    throw new Error(`${config.certFile} and ${config.keyFile} are not a usable pair: ${cause}`, { cause: error });
  }
}

/** OpenSSL's full messages hold a thread id, which would make each retry look like a new error. */
export function describeSocketError(error: unknown): string {
  const fromOpenSsl = error instanceof Error && 'library' in error && 'reason' in error;
  return fromOpenSsl ? `TLS: ${String(error.reason)}` : describeError(error);
}

/** Whether the peer answered, and one side did not accept the other's certificate or protocol. */
export function isTlsError(error: unknown): boolean {
  return /^ERR_(?:SSL|TLS)_|CERT|^UNABLE_TO_VERIFY_/.test(errorCode(error) ?? '');
}

/** Opens a socket that emits only the bytes which `inspect` has passed. What `inspect` throws destroys it. */
export function dial(address: Address, tls: ConnectionOptions | undefined, inspect: (chunk: Buffer) => void): Socket {
  const callback = (length: number): boolean => {
    const chunk = Buffer.from(buffer.subarray(0, length));
    try {
      inspect(chunk);
    } catch (error) {
      socket.destroy(error instanceof Error ? error : undefined);
      return false;
    }
    socket.push(chunk);
    return true;
  };
  const options = { host: address.host, port: address.port, onread: { buffer, callback } };
  const socket = tls ? connectTls({ ...options, ...tls }) : connect(options);
  return socket;
}
