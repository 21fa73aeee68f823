import * as z from 'zod';
import { duration, flag, type Parsed, text } from '../../core/fields.ts';
import { subjectLabelsField } from '../../core/labels.ts';
import { CONFIG_MAPS, INGRESSES, JOBS, REPLICA_SETS, ROUTES, STATEFUL_SETS } from '../../kubernetes/kinds.ts';
import { namespaceName } from '../../kubernetes/schema.ts';
import { labelKey, labelSelector } from '../../kubernetes/selector.ts';
import { apiFields, databaseFields, ownerSchema, pollFields } from './record-schema.ts';

const EXTRA_KINDS = [CONFIG_MAPS, INGRESSES, JOBS, REPLICA_SETS, ROUTES, STATEFUL_SETS];

export type PlatformConfig = Parsed<typeof platformSchema>;
export type CoderConfig = Extract<PlatformConfig, { type: 'coder' }>;
export type JupyterHubConfig = Extract<PlatformConfig, { type: 'jupyterhub' }>;
export type CustomConfig = Extract<PlatformConfig, { type: 'custom' }>;

function sharedFields(type?: string) {
  const name = text().regex(/^[^/]*$/, 'cannot hold "/"');
  return {
    name: (type === undefined ? name : name.prefault(type)).describe(
      'The label platform. Default: the type; custom has none.',
    ),
    labels: subjectLabelsField,
    clusters: z
      .array(text())
      .min(1, 'is empty; leave the key out for all clusters')
      .optional()
      .describe('The clusters that run this platform. Default: all.'),
    protectNodes: flag()
      .prefault(type === 'gitpod')
      .describe('Whether a node with a workspace must have scale-down disabled. Default: true for gitpod alone.'),
    allowEmpty: flag()
      .prefault(false)
      .describe('Accept a database, API or dump that holds no workspace. Every object is then an orphan.'),
    maxAge: duration({ min: 1000 }).optional().describe('A workspace that has run for longer is overdue.'),
    extraKinds: z
      .array(z.enum(EXTRA_KINDS.map(({ plural }) => plural)))
      .prefault([])
      .transform((names) => EXTRA_KINDS.filter(({ plural }) => names.includes(plural)))
      .describe(
        `More kinds of object to search for the workspace id: ${EXTRA_KINDS.map(({ plural }) => plural).join(', ')}.`,
      ),
  };
}

const maxIdle = duration({ min: 1000 }).optional().describe('A workspace that has been unused for longer is overdue.');

export function platformSchema(folder: string) {
  const idLabel = 'The label whose value is the workspace id.';
  return z.discriminatedUnion('type', [
    z.strictObject({
      type: z.literal('devworkspace').describe('DevWorkspace Operator: Eclipse Che, OpenShift Dev Spaces.'),
      ...sharedFields('devworkspace'),
    }),
    z.strictObject({
      type: z.literal('gitpod').describe('Gitpod, with ws-manager-mk2.'),
      ...sharedFields('gitpod'),
      maxIdle,
    }),
    z.strictObject({
      type: z.literal('kubeflow').describe('Kubeflow Notebooks 1.'),
      ...sharedFields('kubeflow'),
      maxIdle,
    }),
    z.strictObject({
      type: z.literal('agent-sandbox').describe('The Sandboxes of agent-sandbox.'),
      ...sharedFields('agent-sandbox'),
    }),
    z.strictObject({
      type: z.literal('che7').describe('Eclipse Che 7, before DevWorkspace.'),
      ...sharedFields('che7'),
      database: z.strictObject(databaseFields(folder)).describe("Che's PostgreSQL database."),
      ...pollFields('15s'),
    }),
    z.strictObject({
      type: z.literal('coder').describe('Coder, with a Kubernetes template.'),
      ...sharedFields('coder'),
      maxIdle,
      ...apiFields(folder, '30s', { url: "Coder's access URL.", token: 'that may read every workspace' }),
      idLabel: labelKey().prefault('com.coder.workspace.id').describe(idLabel),
    }),
    z.strictObject({
      type: z.literal('jupyterhub').describe('JupyterHub, with KubeSpawner.'),
      ...sharedFields('jupyterhub'),
      maxIdle,
      ...apiFields(folder, '1m', {
        url: "The hub's URL, with its base path if it has one. /hub/api is added.",
        token: 'with the scopes list:users and read:servers',
      }),
      namespace: namespaceName().describe("Where this hub's pods and claims are."),
      selector: labelSelector()
        .optional()
        .describe(
          "A label selector for this hub's pods and claims, such as release=jhub. Hubs need it to share a namespace.",
        ),
    }),
    z
      .strictObject({
        type: z.literal('custom').describe('Any platform that labels its objects with a workspace id.'),
        ...sharedFields(),
        idLabel: labelKey().describe(idLabel),
        nameLabel: labelKey().optional().describe("The label or annotation that holds the workspace's name."),
        ownerLabel: labelKey().optional().describe("The label or annotation that holds its owner's name."),
        namespaceOwnerLabel: labelKey().optional().describe("The same, on the workspace's namespace."),
        selector: labelSelector().optional().describe('A label selector that objects must match as well.'),
        keepsWorkloads: flag()
          .prefault(true)
          .describe('Whether a stopped workspace keeps its Deployment or StatefulSet, at 0 replicas.'),
        owner: ownerSchema().optional().describe('The resource that stands for a workspace.'),
        database: z
          .strictObject({
            ...databaseFields(folder),
            query: text().describe('A SELECT with the column id, and optionally phase, stopped_at, name and owner.'),
          })
          .optional()
          .describe(
            'A PostgreSQL database that lists the workspaces, in place of `owner`. It has url and passwordFile.',
          ),
        ...pollFields('15s'),
      })
      .refine(({ owner, database }) => !owner !== !database, 'a custom platform needs one of `owner` and `database`'),
  ]);
}

export type Purpose = 'check' | 'fix';

/** Unless the configuration names them, these are watched only where their resource is served, and never fixed. */
export const BY_RESOURCE_ONLY: readonly string[] = ['kubeflow', 'agent-sandbox'];

/** The platforms that are looked for when none is configured. */
export function discoverablePlatforms(purpose: Purpose = 'check'): PlatformConfig[] {
  const types = ['devworkspace', 'gitpod', ...(purpose === 'check' ? BY_RESOURCE_ONLY : [])];
  const schema = platformSchema('.');
  return types.map((type) => schema.parse({ type }));
}
