/** The settings of the places where a platform keeps its records. */
import { resolve } from 'node:path';
import * as z from 'zod';
import { duration, filePath, flag, type Parsed, parsedBy, text } from '../../core/fields.ts';
import { labelKey } from '../../kubernetes/selector.ts';

export type DatabaseConfig = z.output<z.ZodObject<ReturnType<typeof databaseFields>>>;
export type ApiConfig = z.output<z.ZodObject<ReturnType<typeof apiFields>>>;
export type OwnerConfig = Parsed<typeof ownerSchema>;

export function pollFields(interval: string) {
  const limits = { min: 100, max: 3_600_000 };
  return {
    pollInterval: duration(limits).prefault(interval).describe('How often the database or API is read.'),
    timeout: duration(limits).prefault('10s').describe('How long a query or request may take.'),
  };
}

// No message here repeats the URL, which may hold a password.
function parseUrl(input: string, schemes: readonly string[], example: string): URL {
  const url = URL.canParse(input) ? new URL(input) : undefined;
  if (url && schemes.includes(url.protocol)) return url;
  throw new Error(`is not a URL such as ${example}`);
}

export function databaseFields(folder: string) {
  function parse(input: string): string {
    const url = parseUrl(input, ['postgres:', 'postgresql:'], 'postgres://user@host:5432/database');
    if (url.password !== '' || url.searchParams.has('password')) {
      throw new Error('holds a password; put it in a file, and name that with passwordFile');
    }
    for (const key of ['sslrootcert', 'sslcert', 'sslkey']) {
      const path = url.searchParams.get(key);
      if (path !== null) url.searchParams.set(key, resolve(folder, path));
    }
    return url.href;
  }
  return {
    url: text().transform(parsedBy(parse)).describe('postgres://user@host:5432/database, with no password.'),
    passwordFile: filePath(folder).optional().describe("Holds the user's password."),
  };
}

/** An HTTP or HTTPS URL, without its last slash. */
function serverUrl(): z.ZodType<string, string> {
  return text().transform(
    parsedBy((input: string) => {
      const url = parseUrl(input, ['http:', 'https:'], 'https://example.com');
      if (url.username + url.password + url.search !== '') throw new Error('cannot hold credentials or a query');
      return url.origin + url.pathname.replace(/\/$/, '');
    }),
  );
}

export function apiFields(folder: string, interval: string, about: { readonly url: string; readonly token: string }) {
  return {
    url: serverUrl().describe(about.url),
    tokenFile: filePath(folder).describe(`Holds an API token ${about.token}.`),
    caFile: filePath(folder).optional().describe("The CA of the server's certificate, if it is a private one."),
    ...pollFields(interval),
  };
}

function fieldPath(): z.ZodType<string[], string> {
  return text()
    .regex(/^\.?[\w-]+(?:\.[\w-]+)*$/, 'is not a path of fields, such as status.phase')
    .transform((path) => path.replace(/^\./, '').split('.'));
}

export function ownerSchema() {
  return z
    .strictObject({
      apiVersion: text()
        .regex(/^(?:[a-z0-9][a-z0-9.-]*\/)?[a-z][a-z0-9-]*$/, 'is not an API version, such as kubeflow.org/v1')
        .describe('As in its manifest: kubeflow.org/v1.'),
      kind: text().describe('As in its manifest: Notebook.'),
      plural: text()
        .regex(/^[a-z][a-z0-9-]*$/, 'is not a resource name in lower case, such as notebooks')
        .refine((plural) => plural !== 'secrets', 'driftwatch never reads Secrets')
        .describe('As in `kubectl api-resources`: notebooks.'),
      namespaced: flag().prefault(true).describe('Whether it is in the namespace of its objects.'),
      idField: fieldPath().prefault('metadata.name').describe('The field that holds the workspace id.'),
      stoppedAnnotation: labelKey()
        .optional()
        .describe('An annotation that means stopped. Its value is used as the stop time, if it is a time.'),
      phaseField: fieldPath().optional().describe('The field that holds the phase, such as Running or Stopped.'),
      stoppedAtField: fieldPath().optional().describe('The field that holds the stop time.'),
    })
    .transform(({ apiVersion, kind, plural, namespaced, ...fields }) => {
      const [version = '', group = ''] = apiVersion.split('/').reverse();
      return { kind: { group, version, kind, plural, namespaced }, ...fields };
    });
}
