import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { bundleSchema } from '../bundle/schema.ts';
import { type ClusterConfig, DEFAULT_CLUSTER } from '../kubernetes/schema.ts';
import { sentinelSchema } from '../sentinel/schema.ts';
import { twemproxySchema } from '../twemproxy/schema.ts';
import { workspacesSchema } from '../workspaces/schema.ts';
import { readDocument } from './document.ts';

type Section<S extends (folder: string) => z.ZodType> = z.output<ReturnType<S>>;

export interface Config {
  readonly workspaces?: Section<typeof workspacesSchema>;
  readonly sentinel: Section<typeof sentinelSchema>;
  readonly twemproxy: Section<typeof twemproxySchema>;
  readonly bundle: z.output<typeof bundleSchema>;
}

export function configSchema(folder: string): z.ZodType<Config> {
  return z
    .strictObject({
      $schema: z.string().optional().describe('For editors; driftwatch does not read it.'),
      workspaces: workspacesSchema(folder).optional(),
      sentinel: sentinelSchema(folder).default([]),
      twemproxy: twemproxySchema(folder).default([]),
      bundle: bundleSchema.prefault({}),
    })
    .superRefine(checkReferences);
}

/** `workspaces:` with nothing under it still turns the section on, with its defaults. */
function withEmptyWorkspaces(data: unknown): unknown {
  const isEmpty = typeof data === 'object' && data !== null && 'workspaces' in data && data.workspaces === undefined;
  return isEmpty ? { ...data, workspaces: {} } : data;
}

export function loadConfig(path: string): Promise<Config> {
  return readDocument(path, z.preprocess(withEmptyWorkspaces, configSchema(dirname(resolve(path)))));
}

export const DEFAULT_WORKSPACES = workspacesSchema('.').parse({});

/** What applies without a configuration file. */
export const DEFAULT_CONFIG: Config = configSchema('.').parse({ workspaces: {} });

/** The clusters that a proxy may name. */
export function clustersOf({ workspaces }: Config): readonly ClusterConfig[] {
  return workspaces?.clusters ?? [DEFAULT_CLUSTER];
}

export function watchesNothing({ workspaces, sentinel }: Config): boolean {
  return workspaces === undefined && sentinel.length === 0;
}

function checkReferences(config: Config, context: z.RefinementCtx): void {
  const references = [
    { key: 'sentinel', noun: 'group', names: config.sentinel.map(({ name }) => name) },
    { key: 'cluster', noun: 'cluster', names: clustersOf(config).map(({ name }) => name) },
  ] as const;
  config.twemproxy.forEach((proxy, index) => {
    for (const { key, noun, names } of references) {
      const name = proxy[key];
      if (name === undefined || names.includes(name)) continue;
      const known = names.length > 0 ? `the ${noun}s are: ${names.join(', ')}` : `there is no ${key} section`;
      context.addIssue({ code: 'custom', path: ['twemproxy', index, key], message: `no ${noun} "${name}"; ${known}` });
    }
  });
}
