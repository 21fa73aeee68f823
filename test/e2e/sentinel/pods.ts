export const readiness = (status: string) => ({ conditions: [{ type: 'Ready', status }] });

/** A pod as the Bitnami chart makes it. `path` is NAMESPACE/RELEASE-N. */
export function bitnamiPod(
  path: string,
  { host, port }: { host: string; port: number },
  { portName = 'redis-sentinel', env = [] as object[] } = {},
) {
  const [namespace, name] = path.split('/') as [string, string];
  const labels = { 'app.kubernetes.io/name': 'redis', 'app.kubernetes.io/instance': name.replace(/-\d$/, '') };
  const ports = [{ name: portName, containerPort: port }];
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { namespace, name, labels },
    spec: { containers: [{ name: 'sentinel', image: 'redis', env, ports }] },
    status: { phase: 'Running', podIP: host, ...readiness('True') },
  };
}
