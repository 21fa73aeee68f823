import type { Cluster, Query, ResourceKind, Watch } from '../../kubernetes/cluster.ts';

/** The same cluster with some kinds off: a fix needs no right to what only other checks read, nor waits for it. */
export function without(cluster: Cluster, kinds: readonly ResourceKind[]): Cluster {
  const { name, origin, namespaces } = cluster;
  return {
    name,
    origin,
    namespaces,
    unread: kinds,
    mayLack: cluster.mayLack?.bind(cluster),
    start: () => cluster.start(),
    evaluate: (moment) => cluster.evaluate(moment),
    stop: () => cluster.stop(),
    watch: <T>(query: Query<T>, changed: () => void): Watch<T> =>
      kinds.includes(query.kind) ? { listing: () => ({ state: 'off' }), close() {} } : cluster.watch(query, changed),
  };
}
