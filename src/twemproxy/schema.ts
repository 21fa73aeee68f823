import * as z from 'zod';
import { parseAddress } from '../core/address.ts';
import { duration, filePath, flag, number, type Parsed, parsedBy, text, uniqueNames } from '../core/fields.ts';
import { subjectLabelsField } from '../core/labels.ts';
import { labelKey, labelSelector } from '../kubernetes/selector.ts';

export const INTENTS = ['masters', 'slaves-rw'] as const;
/** What a pool is meant to point at, in saas-operator's words. */
export type Intent = (typeof INTENTS)[number];

const STATS_PORT = 22_222;

export type ProxyConfig = Parsed<typeof proxySchema>;

function proxySchema(folder: string) {
  const port = number({ min: 1, max: 65_535, whole: true });
  // These go into selectors, where a comma or an equals sign would change the meaning.
  const objectName = text().regex(/^[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?$/, 'is not a Kubernetes name');
  const pods = z.strictObject({
    selector: labelSelector()
      .optional()
      .describe('A label selector. Default: the pods that saas-operator ties to twemproxyConfig.'),
    trackLabel: labelKey()
      .optional()
      .describe('The pod label whose value is, or ends in, "canary" on a canary. Default: track, else deployment.'),
    statsPort: port.optional().describe("The port of each pod's raw statistics. Without it, none are read."),
  });
  return z.strictObject({
    name: text().describe('The label proxy.'),
    sentinel: text().describe('The name of the Sentinel group that monitors the backends.'),
    labels: subjectLabelsField,
    pools: z
      .record(z.string(), z.enum(INTENTS))
      .optional()
      .describe('What each pool is meant to point at. The routing of other pools is not checked.'),
    configFile: filePath(folder).optional().describe("The proxy's nutcracker.yml, read again when it changes."),
    statsAddress: text()
      .transform(parsedBy((address: string) => parseAddress(address, STATS_PORT)))
      .optional()
      .describe('host:port of the raw statistics of one twemproxy process. The port defaults to 22222.'),
    cluster: text().optional().describe('The name of the cluster in which to find the proxy, in place of configFile.'),
    namespace: objectName.optional().describe('The namespace of the TwemproxyConfig, the ConfigMap and the pods.'),
    twemproxyConfig: objectName.optional().describe("The saas-operator resource that gives the pools' intents."),
    configMap: objectName.optional().describe('The ConfigMap that holds the file. Default: named as twemproxyConfig.'),
    configMapKey: text().optional().describe('The key of the file in the ConfigMap. Default: nutcracker.yml.'),
    pods: pods.optional().describe('The pods that run twemproxy.'),
    probe: flag().prefault(false).describe('Ask through the proxy which backends it really uses, and check those.'),
    probeHost: text()
      .transform(parsedBy(parseHost))
      .optional()
      .describe("The host to probe, where there are no pods. Default: statsAddress's host."),
    probePorts: z
      .record(z.string(), port)
      .optional()
      .describe('The port to probe for a pool, where it is not that of its listen line.'),
    pollInterval: duration({ min: 100, max: 3_600_000 })
      .prefault('5s')
      .describe('How often to read the statistics, probe and resolve names.'),
    timeout: duration({ min: 10, max: 60_000 }).prefault('3s').describe('The deadline of each read, probe and lookup.'),
  });
}

export function twemproxySchema(folder: string): z.ZodType<ProxyConfig[]> {
  const proxy = proxySchema(folder).superRefine((config, context) => {
    for (const [key, message] of conflicts(config)) context.addIssue({ code: 'custom', path: [key], message });
  });
  return z.array(proxy).superRefine(uniqueNames).describe('Proxies, each with a configFile or in a cluster.');
}

function parseHost(input: string): string {
  const { host } = parseAddress(input, STATS_PORT);
  if (input !== host && input !== `[${host}]`) throw new Error('takes no port; give ports in probePorts');
  return host;
}

type Conflict = readonly [key: keyof ProxyConfig, message: string];

const CLUSTER_KEYS = ['namespace', 'twemproxyConfig', 'configMap', 'configMapKey', 'pods'] as const;

function* conflicts(config: ProxyConfig): Generator<Conflict> {
  yield* config.cluster === undefined ? fileConflicts(config) : clusterConflicts(config);

  if (config.twemproxyConfig !== undefined) {
    if (config.pools) yield ['pools', 'cannot be used with twemproxyConfig, which gives the intents'];
  } else if (Object.keys(config.pools ?? {}).length === 0) {
    yield ['pools', 'name at least one pool and its intent, as in { reports: slaves-rw, writes: masters }'];
  }

  for (const key of ['probeHost', 'probePorts'] as const) {
    if (config[key] !== undefined && !config.probe) yield [key, 'has no effect without probe: true'];
  }
  for (const pool of Object.keys(config.probePorts ?? {})) {
    if (config.pools && !Object.hasOwn(config.pools, pool)) yield ['probePorts', `"${pool}" is not in pools`];
  }
  if (hasPods(config)) {
    if (config.statsAddress)
      yield ['statsAddress', 'cannot be used with pods, which are read one by one; set pods.statsPort'];
    if (config.probeHost !== undefined) yield ['probeHost', 'cannot be used with pods, which are probed one by one'];
  } else if (config.probe && config.probeHost === undefined && !config.statsAddress) {
    yield ['probe', 'has no host to connect to; set probeHost or statsAddress, or pods.selector in a cluster'];
  }
}

function* fileConflicts(config: ProxyConfig): Generator<Conflict> {
  const stray = CLUSTER_KEYS.find((key) => config[key] !== undefined);
  if (stray) yield [stray, 'needs cluster, the name of the cluster to look in'];
  else if (config.configFile === undefined)
    yield ['configFile', 'give the path of nutcracker.yml, or set cluster to find it in Kubernetes'];
}

function* clusterConflicts(config: ProxyConfig): Generator<Conflict> {
  if (config.configFile !== undefined)
    yield ['configFile', 'cannot be used with cluster, where a ConfigMap holds the file'];
  if (config.namespace === undefined) yield ['namespace', 'is needed with cluster'];
  if (config.twemproxyConfig !== undefined) return;
  if (config.configMap === undefined) yield ['cluster', 'needs twemproxyConfig, or configMap and pools'];
  if (config.pods && config.pods.selector === undefined)
    yield ['pods', 'needs a selector, as there is no twemproxyConfig'];
}

function hasPods(config: ProxyConfig): boolean {
  return config.pods !== undefined || config.twemproxyConfig !== undefined;
}
