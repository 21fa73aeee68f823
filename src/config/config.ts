import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { type BundleConfig, bundleSchema } from '../bundle/schema.ts';
import type { Acceptance } from '../core/accept.ts';
import { DOMAINS, type Sections, sectionSchemas } from '../domains.ts';
import { checkClusterNames } from '../kubernetes/schema.ts';
import { acceptSchema } from './accept.ts';
import { readDocument } from './document.ts';

export interface Config extends Sections {
  readonly accept: readonly Acceptance[];
  readonly bundle: BundleConfig;
}

export function configSchema(folder: string): z.ZodType<Config> {
  return z
    .strictObject({
      $schema: z.string().optional().describe('For editors; driftwatch does not read it.'),
      ...sectionSchemas(folder),
      accept: acceptSchema,
      bundle: bundleSchema.prefault({}),
    })
    .superRefine(checkClusterNames)
    .superRefine((config, context) => DOMAINS.forEach(({ checkReferences }) => checkReferences?.(config, context)));
}

/** `workspaces:` with nothing under it still turns the section on, with its defaults. */
function withEmptyWorkspaces(data: unknown): unknown {
  const isEmpty = typeof data === 'object' && data !== null && 'workspaces' in data && data.workspaces === undefined;
  return isEmpty ? { ...data, workspaces: {} } : data;
}

export function loadConfig(path: string): Promise<Config> {
  return readDocument(path, z.preprocess(withEmptyWorkspaces, configSchema(dirname(resolve(path)))));
}

/** What applies without a configuration file. */
export const DEFAULT_CONFIG: Config = configSchema('.').parse({ workspaces: {} });
