/** What the commands of a proxy's runbook are given: those of its Sentinel group, and where the proxy is. */
import type { Aim } from '../../core/topic.ts';
import { aimKubectl, type KubectlFlags } from '../../kubernetes/kubectl.ts';
import type { ProxyConfig } from '../schema.ts';
import type { Pod } from './snapshot.ts';

export function aimAt(config: ProxyConfig, pods: readonly Pod[], group: Aim | undefined, kubectl?: KubectlFlags): Aim {
  const { configFile, namespace, twemproxyConfig, configMap = twemproxyConfig } = config;
  return {
    cases: [configFile === undefined ? 'in-cluster' : 'file', ...(twemproxyConfig === undefined ? [] : ['operator'])],
    reach: (command, values, isReadOnly) =>
      command.startsWith('kubectl')
        ? aimKubectl(command, kubectl, isReadOnly)
        : (group?.reach?.(command, values, isReadOnly) ?? command),
    valuesOf: (topic) => ({
      ...group?.valuesOf(topic),
      POOL: topic.subject.pool,
      FILE: configFile,
      NAMESPACE: namespace,
      CONFIG_MAP: configMap,
      TWEMPROXY_CONFIG: twemproxyConfig,
      POD: topic.subject.proxy_pod,
      DEPLOYMENT: [...new Set(pods.flatMap(({ deployment }) => deployment ?? []))],
    }),
  };
}
