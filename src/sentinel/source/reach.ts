/** Adapts a runbook's `redis-cli` to how a group can be reached. */
import { formatAddress } from '../../core/address.ts';
import type { Aim } from '../../core/topic.ts';
import { shellWord } from '../../core/wording.ts';
import { aimKubectl, KUBECTL, type KubectlFlags } from '../../kubernetes/kubectl.ts';
import type { DiscoveryConfig } from '../discovery-schema.ts';
import type { SentinelPod } from '../model/discovered.ts';
import type { Roster } from '../model/snapshot.ts';
import type { SentinelConfig } from '../schema.ts';

/** How every such command begins in a runbook. */
const REDIS_CLI = /redis-cli -u "redis:\/\/\$\{(\w+):\?\}"/g;

export function directly({ tls, addresses }: SentinelConfig): Aim['reach'] {
  if (!tls && !addresses.some(({ secure }) => secure)) return undefined;
  const files = Object.entries({ cacert: tls?.caFile, cert: tls?.certFile, key: tls?.keyFile, sni: tls?.serverName });
  const flags = files.flatMap(([flag, value]) => (value === undefined ? [] : `--${flag} ${shellWord(value)}`));
  const tool = ['redis-cli --tls', ...flags, ...(tls?.insecureSkipVerify ? ['--insecure'] : [])].join(' ');
  return (command) => command.replaceAll('redis-cli', () => tool);
}

/** A pod's address means nothing outside its cluster, so the command runs in a sentinel's own container. */
export function throughPods(
  pods: readonly SentinelPod[],
  { answering }: Roster,
  { passwordFile, tls }: DiscoveryConfig,
  kubectl: KubectlFlags | undefined,
): Aim['reach'] {
  return (command, values, isReadOnly) => {
    const inPods = command.replaceAll(REDIS_CLI, (written, variable: string) => {
      const named = pods.find(({ name }) => name === values[variable]);
      const pod = named ?? pods.find(({ name }) => answering.has(name));
      // The name of a group or of a pod is no address.
      if (!pod || (named && !named.address)) return written.replace(variable, `${variable}_ADDRESS`);
      const [namespace, name] = pod.name.split('/');
      const container = pod.container === undefined ? '' : ` -c ${shellWord(pod.container)}`;
      const exec = `${KUBECTL} -n ${shellWord(namespace ?? '')} exec ${shellWord(name ?? '')}${container}`;
      const tool = answering.get(pod.name)?.process.isValkey ? 'valkey-cli' : 'redis-cli';
      const url = named?.address ? shellWord(`redis://${formatAddress(named.address)}`) : `"redis://\${${variable}:?}"`;
      const call = `${tool}${tls ? ' --tls --cacert "${CA_FILE:?}"' : ''} -u ${url}`;
      // An argument of exec would put the password into the API server's audit log.
      return passwordFile === undefined
        ? `${exec} -- ${call}`
        : `printenv REDISCLI_AUTH | ${exec} -i -- ${call} --askpass`;
    });
    return aimKubectl(inPods, kubectl, isReadOnly);
  };
}
