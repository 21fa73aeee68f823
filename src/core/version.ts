import { readFileSync } from 'node:fs';
import * as z from 'zod';

/** The installed package's folder, from `src/core` and from `dist/core` alike. */
export const PACKAGE_ROOT = new URL('../../', import.meta.url);

export const VERSION = z
  .object({ version: z.string() })
  .parse(JSON.parse(readFileSync(new URL('package.json', PACKAGE_ROOT), 'utf8'))).version;

/** The major and minor version. Rules fit every exporter of their release. */
export const RELEASE = VERSION.split('.', 2).join('.');
