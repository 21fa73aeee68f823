/** Redis as the common charts run it: a StatefulSet whose pods each hold a server and a sentinel, and hand over before they stop. */
import type { Cluster } from '../cluster/cluster.ts';
import { IMAGE } from '../cluster/images.ts';

export const PASSWORD = 'drill-password';

const ASK = 'master() { timeout 3 redis-cli -h "$1" -p 26379 SENTINEL GET-MASTER-ADDR-BY-NAME mymaster | head -n 1; }';

/** The pod that comes before the Service founds the group. Any other waits for a master that answers. Each gets a new address, and keeps its id. */
const CONFIGURE = `${ASK}
  until MASTER=$(master redis) && [ -n "$MASTER" ] && timeout 3 redis-cli -h "$MASTER" PING; do
    if [ -z "$REDIS_SERVICE_HOST" ]; then MASTER=$POD_IP; break; fi
    sleep 1
  done
  printf '%s\\n' 'save ""' 'dir /data' "requirepass $REDISCLI_AUTH" "masterauth $REDISCLI_AUTH" > /data/redis.conf
  [ "$MASTER" = "$POD_IP" ] || echo "replicaof $MASTER 6379" >> /data/redis.conf
  printf '%s\\n' 'port 26379' "requirepass $REDISCLI_AUTH" "sentinel myid $(hostname | sha1sum | cut -c -40)" \\
    "sentinel monitor mymaster $MASTER 6379 2" "sentinel auth-pass mymaster $REDISCLI_AUTH" \\
    'sentinel down-after-milliseconds mymaster 8000' 'sentinel failover-timeout mymaster 18000' > /data/sentinel.conf`;

const handOver = (asks: boolean) => `${ASK}
  [ -e /data/crash ] && exit
  while [ "$(master 127.0.0.1)" = "$POD_IP" ]; do ${asks ? 'redis-cli -p 26379 SENTINEL FAILOVER mymaster;' : ''} sleep 1; done`;

function statefulSet(namespace: string, replicas: number) {
  const labels = { 'app.kubernetes.io/name': 'redis', 'app.kubernetes.io/instance': 'redis' };
  const common = {
    image: IMAGE,
    env: [
      { name: 'POD_IP', valueFrom: { fieldRef: { fieldPath: 'status.podIP' } } },
      { name: 'REDISCLI_AUTH', value: PASSWORD },
    ],
    volumeMounts: [{ name: 'data', mountPath: '/data' }],
  };
  const exec = (script: string) => ({ exec: { command: ['sh', '-c', script] } });
  const isSynced = "redis-cli INFO replication | grep -Eq 'role:master|master_link_status:up'";
  const spec = {
    terminationGracePeriodSeconds: 20,
    topologySpreadConstraints: [
      {
        maxSkew: 1,
        topologyKey: 'kubernetes.io/hostname',
        whenUnsatisfiable: 'DoNotSchedule',
        nodeTaintsPolicy: 'Honor',
        labelSelector: { matchLabels: labels },
      },
    ],
    volumes: [{ name: 'data', emptyDir: {} }],
    initContainers: [{ name: 'configure', ...common, command: ['sh', '-c', CONFIGURE] }],
    containers: [
      {
        name: 'redis',
        ...common,
        command: ['redis-server', '/data/redis.conf'],
        ports: [{ name: 'redis', containerPort: 6379 }],
        readinessProbe: { ...exec(isSynced), periodSeconds: 5, timeoutSeconds: 10 },
        lifecycle: { preStop: exec(handOver(false)) },
      },
      {
        name: 'sentinel',
        ...common,
        command: ['redis-server', '/data/sentinel.conf', '--sentinel'],
        ports: [{ name: 'redis-sentinel', containerPort: 26_379 }],
        lifecycle: { preStop: exec(handOver(true)) },
      },
    ],
  };
  const metadata = { namespace, name: 'redis' };
  return [
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector: labels, ports: [{ port: 26_379 }] } },
    {
      apiVersion: 'apps/v1',
      kind: 'StatefulSet',
      metadata,
      spec: {
        replicas,
        minReadySeconds: 5,
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec },
      },
    },
  ];
}

export async function installRedis(cluster: Cluster, namespace: string, replicas: number) {
  const kubectl = (...words: string[]) => cluster.kubectl([`--namespace=${namespace}`, ...words]);
  const rolledOut = () => kubectl('rollout', 'status', 'statefulset/redis', '--timeout=5m');
  const cli = (pod: string, ...words: string[]) => kubectl('exec', pod, '-c', 'sentinel', '--', 'redis-cli', ...words);
  await cluster.namespace(namespace);
  const [service, set] = statefulSet(namespace, 1);
  await cluster.admin.create(set!);
  await rolledOut();
  await cluster.admin.create(service!);
  await kubectl('scale', 'statefulset/redis', `--replicas=${replicas}`);
  await rolledOut();
  return {
    about: { redis_group: `${namespace}/redis` },
    kubectl,
    cli,
    async masterPod() {
      const [address] = (await cli('redis-0', '-p', '26379', 'SENTINEL', 'GET-MASTER-ADDR-BY-NAME', 'mymaster')).split(
        '\n',
      );
      return (await kubectl('get', 'pods', '-o', 'name', `--field-selector=status.podIP=${address}`)).trim();
    },
    restart: () => kubectl('rollout', 'restart', 'statefulset/redis').then(rolledOut),
    async scale(to: number) {
      await kubectl('scale', 'statefulset/redis', `--replicas=${to}`);
      await rolledOut();
      await kubectl('wait', '--for=delete', `pod/redis-${to}`, '--timeout=2m');
    },
  };
}
