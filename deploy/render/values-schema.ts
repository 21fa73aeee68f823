/** The chart's values.schema.json. What each value means is written once, in values.yaml. */
import { z } from 'zod';
import { configJsonSchema } from '../../src/config/json-schema.ts';
import { LOG_FORMATS, LOG_LEVELS } from '../../src/core/log.ts';

// Helm removes a key that is set to null, so whatever may be emptied is optional.
const object = z.looseObject({}).optional();
const objects = z.array(z.looseObject({})).optional();
const strings = z.record(z.string(), z.string()).optional();
const text = z.string().optional();
const name = z
  .string()
  .regex(/^([a-z0-9]([a-z0-9.-]*[a-z0-9])?)?$/)
  .optional();
const count = (min: number): z.ZodInt32 => z.int32().min(min);
const enabled = z.boolean();

const serviceAccount = z.strictObject({ create: z.boolean(), name, annotations: strings });
const existingSecrets = z
  .array(
    z.strictObject({
      name: z.string().min(1),
      items: z.array(z.strictObject({ key: z.string(), path: z.string(), mode: count(0).optional() })).optional(),
      optional: z.boolean().optional(),
      // It is part of a volume's name.
      folder: z
        .string()
        .regex(/^[a-z0-9]([a-z0-9-]{0,53}[a-z0-9])?$/)
        .optional(),
    }),
  )
  .optional();
const probe = z
  .partialRecord(z.enum(['initialDelaySeconds', 'periodSeconds', 'timeoutSeconds', 'failureThreshold']), count(0))
  .optional();
const metadata = { labels: strings, annotations: strings };
const flag = z.boolean().optional();
const limit = count(0).optional();
const names = z.array(z.string()).optional();
/** With the fields of both monitors' specs in prometheus-operator 0.93, less those that the chart sets itself. */
const monitor = z.strictObject({
  enabled,
  namespace: name,
  ...metadata,
  endpoint: object,
  attachMetadata: object,
  bodySizeLimit: text,
  convertClassicHistogramsToNHCB: flag,
  fallbackScrapeProtocol: text,
  keepDroppedTargets: limit,
  labelLimit: limit,
  labelNameLengthLimit: limit,
  labelValueLengthLimit: limit,
  nativeHistogramBucketLimit: limit,
  nativeHistogramMinBucketFactor: z.union([z.int32(), z.string()]).optional(),
  podTargetLabels: names,
  sampleLimit: limit,
  scrapeClass: text,
  scrapeClassicHistograms: flag,
  scrapeNativeHistograms: flag,
  scrapeProtocols: names,
  selectorMechanism: text,
  targetLimit: limit,
});
const duration = z.string().regex(/^(\d+(ms|[smhdwy]))+$/);
const fixer = {
  enabled,
  clusters: z.array(z.string().min(1)).optional(),
  existingSecrets,
  resources: object,
  serviceAccount,
};

const values = z.strictObject({
  image: z.strictObject({
    repository: z.string().min(1),
    tag: text,
    digest: z
      .string()
      .regex(/^(sha256:[0-9a-f]{64})?$/)
      .optional(),
    pullPolicy: z.enum(['Always', 'IfNotPresent', 'Never']),
  }),
  imagePullSecrets: z.array(z.strictObject({ name: z.string() })).optional(),
  existingSecrets,
  externalSecret: z.strictObject({
    enabled,
    apiVersion: z.string().regex(/^external-secrets\.io\/v\w+$/),
    secretStoreRef: z.strictObject({ kind: z.enum(['SecretStore', 'ClusterSecretStore']), name }),
    refreshInterval: z.string(),
    data: objects,
    dataFrom: objects,
    refreshPolicy: z.enum(['CreatedOnce', 'Periodic', 'OnChange']).optional(),
    target: z
      .strictObject({ template: object, creationPolicy: text, deletionPolicy: text, immutable: flag })
      .optional(),
  }),
  extraFiles: z.record(z.string().regex(/^[\w.-]+$/), z.string()).optional(),
  webConfig: z
    .strictObject({ tls_server_config: object, http_server_config: object, basic_auth_users: strings })
    .optional(),
  log: z.strictObject({ level: z.enum(LOG_LEVELS), format: z.enum(LOG_FORMATS) }),
  extraArgs: z.array(z.string()).optional(),
  replicaCount: count(0),
  minReadySeconds: count(0),
  resources: object,
  affinity: object,
  topologySpreadConstraints: objects,
  // With none allowed to be unavailable, no node that holds an instance could be drained.
  podDisruptionBudget: z.strictObject({
    enabled,
    maxUnavailable: z.union([count(1), z.string().regex(/^([1-9]\d?|100)%$/)]),
  }),
  startupProbe: probe,
  livenessProbe: probe,
  readinessProbe: probe,
  serviceAccount,
  rbac: z.strictObject({ create: z.boolean() }),
  service: z.strictObject({ port: count(1).max(65_535), annotations: strings }),
  // An upgrade with --reuse-values has only the keys of the chart that was installed.
  ingress: z
    .strictObject({
      enabled: flag,
      host: name,
      className: name,
      tls: z.strictObject({ enabled: flag, secretName: name }).optional(),
      ...metadata,
    })
    .optional(),
  route: z.strictObject({ enabled: flag, host: name, ...metadata }).optional(),
  networkPolicy: z.strictObject({ enabled, from: objects.nullable(), extraFrom: objects, egress: objects }),
  prometheusJob: z
    .string()
    .regex(/^[\w./-]*$/)
    .optional(),
  serviceMonitor: monitor.extend({ serviceDiscoveryRole: text, targetLabels: names }),
  podMonitor: monitor,
  prometheusRule: z.strictObject({
    enabled,
    namespace: name,
    ...metadata,
    rules: text,
    compat: z.strictObject({ enabled, rules: text }),
  }),
  dashboards: z.strictObject({
    configMaps: z.strictObject({ enabled, namespace: name, labels: strings, annotations: strings }),
    grafanaOperator: z.strictObject({
      enabled,
      instanceSelector: z.looseObject({}),
      allowCrossNamespaceImport: z.boolean(),
      namespace: name,
      ...metadata,
      folder: text,
      folderRef: z.string().min(1).optional(),
      folderUID: z.string().min(1).optional(),
      resyncPeriod: text,
      datasources: objects,
      plugins: objects,
      suspend: flag,
    }),
    files: z.record(z.string().regex(/^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/), z.string()).optional(),
  }),
  fix: z.strictObject({
    orphans: z.strictObject({
      ...fixer,
      apply: z.boolean(),
      schedule: z.string().min(1),
      timeZone: text,
      suspend: z.boolean(),
      minAge: duration,
      namespaces: z.array(z.string().regex(/^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/)).optional(),
      max: count(1),
      activeDeadlineSeconds: count(1),
    }),
    scaleDown: z.strictObject({ ...fixer, adopt: z.boolean(), sweepInterval: duration }),
  }),
  podSecurityContext: object,
  securityContext: object,
  podLabels: strings,
  podAnnotations: strings,
  nodeSelector: strings,
  tolerations: objects,
  priorityClassName: name,
  heapPercent: z.int().min(0).max(90).nullish(),
  extraEnv: objects,
  extraVolumes: objects,
  extraVolumeMounts: objects,
  commonLabels: strings,
  fullnameOverride: name,
  // A parent chart passes these two.
  global: object,
  enabled: enabled.optional(),
});

/** driftwatch takes a key with no value for one that is left out. Descriptions are dropped, as Helm shows none. */
function allowingEmptyKeys(schema: unknown, isProperty = false): unknown {
  if (Array.isArray(schema)) return schema.map((each) => allowingEmptyKeys(each));
  if (typeof schema !== 'object' || schema === null) return schema;
  const keywords = Object.entries(schema)
    .filter(([keyword]) => !['$schema', 'title', 'description', 'default'].includes(keyword))
    .map(([keyword, value]: [string, unknown]) => {
      if (keyword === 'type' && isProperty) return [keyword, [value, 'null'].flat()];
      if (keyword !== 'properties') return [keyword, allowingEmptyKeys(value)];
      const properties = Object.entries(value ?? {}).map(([key, each]) => [key, allowingEmptyKeys(each, true)]);
      return [keyword, Object.fromEntries(properties)];
    });
  return Object.fromEntries(keywords);
}

/** It holds the configuration's own schema, so that Helm refuses a misspelt key before any pod is replaced. */
export function valuesJsonSchema(): object {
  const schema = z.toJSONSchema(values, { target: 'draft-7' });
  const config = Object.assign({}, allowingEmptyKeys(configJsonSchema()), { type: ['object', 'string', 'null'] });
  return { ...schema, title: "driftwatch's chart values", properties: { config, ...schema.properties } };
}
